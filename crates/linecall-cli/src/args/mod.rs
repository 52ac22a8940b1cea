//! The command line, and the job that it describes.

mod connect;
mod dominoes;

use std::io::IsTerminal;
use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use linecall_records::{Format, InPlace, Input, Options, Task};

use crate::output::Form;

const EXAMPLES: &str = r#"Examples:
  linecall connect judge -x 3 --board "+++/+1+/212"
  linecall connect audit episodes/ --to summary
  linecall dominoes judge --tiles "01 02 31 12"

Exit codes:
  0  every record was read, and none breaks a rule
  1  every record was read, and one has a fault
  2  something could not be read or decided, or the call was wrong"#;

/// A referee for Connect X and dominoes: every verdict with its evidence.
#[derive(Parser)]
#[command(name = "linecall", bin_name = "linecall", version, after_help = EXAMPLES, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Rule on Connect X boards and games
    #[command(subcommand)]
    Connect(connect::Verb),
    /// Rule on domino tiles and hands
    #[command(subcommand)]
    Dominoes(dominoes::Verb),
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  source <(linecall completions bash)")]
    Completions { shell: Shell },
}

pub(crate) enum Call {
    Rule(Box<Job>),
    Completions(Shell),
}

pub(crate) struct Job {
    pub(crate) inputs: Vec<Input>,
    pub(crate) options: Options,
    pub(crate) form: Form,
    /// Whether the one record was given as an argument, so that its place need not be shown.
    pub(crate) is_in_place: bool,
}

impl Cli {
    pub(crate) fn into_call(self) -> Result<Call, clap::Error> {
        let job = match self.command {
            Command::Completions { shell } => return Ok(Call::Completions(shell)),
            Command::Connect(verb) => verb.into_job()?,
            Command::Dominoes(verb) => verb.into_job()?,
        };
        Ok(Call::Rule(Box::new(job)))
    }
}

/// What every verb takes.
#[derive(Args)]
struct Common {
    /// Files and folders; none, or -, is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The form of the output
    #[arg(long, value_name = "FORM", default_value = "text")]
    to: Form,

    /// How many threads to use; the output is the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Common {
    fn into_job(
        self,
        mut options: Options,
        in_place: Option<(InPlace, String)>,
    ) -> Result<Job, clap::Error> {
        if self.to == Form::Code
            && !matches!(options.task, Task::ConnectJudge | Task::DominoesJudge)
        {
            return Err(misuse("--to code is only for judge"));
        }
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        options.threads = self.threads.map_or_else(cores, usize::from);
        let standard_input = || Input::reader("-", std::io::stdin());
        let input = |path: PathBuf| {
            if path.as_os_str() == "-" { standard_input() } else { Input::path(path) }
        };
        let inputs = match &in_place {
            Some((kind, text)) => vec![Input::in_place(*kind, text)],
            None if self.paths.is_empty() => {
                if std::io::stdin().is_terminal() {
                    crate::messages::note(
                        "-",
                        "reading records from the keyboard; end them with Ctrl-D",
                    );
                }
                vec![standard_input()]
            }
            None => self.paths.into_iter().map(input).collect(),
        };
        Ok(Job { inputs, options, form: self.to, is_in_place: in_place.is_some() })
    }
}

fn misuse(message: &str) -> clap::Error {
    Cli::command().error(ErrorKind::ArgumentConflict, message)
}

/// Parses `--from`, with the formats of one game.
fn format_parser(task: Task) -> impl TypedValueParser<Value = Format> {
    let names = Format::for_task(task).iter().map(|&(name, _)| name);
    PossibleValuesParser::new(names)
        .try_map(move |name| Format::named(&name, task).ok_or("no such format"))
}
