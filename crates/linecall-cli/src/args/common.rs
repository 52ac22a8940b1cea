//! The flags that every verb takes.

use std::io::IsTerminal;
use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use linecall::connect::{Rules, RunLength, Shape};
use linecall_records::{Format, InPlace, Input, Options, Task};

use crate::job::{Form, Job};
use crate::messages;

#[derive(Args)]
pub(super) struct Common {
    /// Files and folders; none, or -, is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The form of the output
    #[arg(long, value_name = "FORM", default_value = "text")]
    to: Form,

    /// Read a role, such as moves or winner, from this column, key or dotted path; with no NAME, leave it
    #[arg(long, value_name = "ROLE=NAME", value_parser = role_and_field)]
    map: Vec<(String, String)>,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Args)]
pub(super) struct Threads {
    /// How many threads to use; the output is the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn count(&self) -> usize {
        self.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, NonZero::get),
            usize::from,
        )
    }
}

impl Common {
    pub(super) fn into_job(
        self,
        mut options: Options,
        in_place: Option<(InPlace, String)>,
    ) -> Result<Job, clap::Error> {
        for (role, field) in &self.map {
            options
                .map_role(role, field)
                .map_err(|problem| misuse(&format!("--map: {problem}")))?;
        }
        if self.to == Form::Code && !options.task.has_codes() {
            return Err(misuse("--to code is only for judge and solve"));
        }
        (options.threads, options.solve.draws_play) = (self.threads.count(), self.to == Form::Svg);
        let standard_input = || Input::reader("-", std::io::stdin());
        let input = |path: PathBuf| {
            if path.as_os_str() == "-" { standard_input() } else { Input::path(path) }
        };
        let inputs = match &in_place {
            Some((kind, text)) => vec![Input::in_place(*kind, text)],
            None if self.paths.is_empty() => {
                if std::io::stdin().is_terminal() {
                    messages::note("-", "reading records from the keyboard; end them with Ctrl-D");
                }
                vec![standard_input()]
            }
            None => self.paths.into_iter().map(input).collect(),
        };
        Ok(Job { inputs, options, form: self.to, is_in_place: in_place.is_some() })
    }
}

pub(super) fn misuse(message: &str) -> clap::Error {
    clap::Error::raw(ErrorKind::ArgumentConflict, message)
}

pub(super) fn rules(rows: usize, columns: usize, x: usize) -> Result<Rules, clap::Error> {
    let shape = Shape::new(rows, columns)
        .map_err(|error| misuse(&format!("--rows and --columns have a limit: {error}")))?;
    Ok(Rules::new(shape, RunLength::new(x).map_err(|error| misuse(&format!("-{error}")))?))
}

/// Parses `--from`, with the formats of one game.
pub(super) fn format_parser(task: Task) -> impl TypedValueParser<Value = Format> {
    let names = Format::for_task(task).iter().map(|&(name, _)| name);
    PossibleValuesParser::new(names)
        .try_map(move |name| Format::named(&name, task).ok_or("no such format"))
}

fn role_and_field(text: &str) -> Result<(String, String), &'static str> {
    let (role, field) = text.split_once('=').ok_or("expected ROLE=NAME, as in moves=history")?;
    Ok((role.into(), field.into()))
}
