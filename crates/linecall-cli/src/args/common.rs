//! The flags that every verb takes.

use std::io::IsTerminal;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, ValueEnum};
use linecall::connect::{Rules, RunLength, Shape};
use linecall_records::{Format, InPlace, Input, Options, Pad, Status, Task, printable};

use crate::destination::{Destination, is_standard_input};
use crate::job::{Form, Job};
use crate::messages;

#[derive(Args)]
pub(super) struct Common {
    /// Files and folders; none, or -, is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The form of the output [default: that of --output's extension; else text, or for convert jsonl]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,

    /// Write to this file, which appears only when it is whole
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Let --output replace a file that is read-only, or that this command did not write
    #[arg(long)]
    force: bool,

    /// Write only these records; the totals and the exit code still cover all
    #[arg(long, value_name = "WHICH", value_parser = only_parser())]
    only: Option<Status>,

    /// This value, at the end of a list of moves or tiles, is padding; it may be nan
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pad: Option<Pad>,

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
        let (form, output) =
            (self.form(options.task)?, self.output.filter(|path| path.as_os_str() != "-"));
        (options.only, options.boards.pad, options.tiles.pad) = (self.only, self.pad, self.pad);
        options.tournament |= form == Form::Html;
        let reads_stdin = in_place.is_none()
            && (self.paths.is_empty() || self.paths.iter().any(|path| path.as_os_str() == "-"));
        (options.threads, options.solve.draws_play) = (self.threads.count(), form == Form::Svg);
        let standard_input = || Input::reader("-", std::io::stdin());
        let input = |path: PathBuf| {
            if path.as_os_str() == "-" { standard_input() } else { Input::path(path) }
        };
        let inputs: Vec<_> = match &in_place {
            Some((kind, text)) => vec![Input::in_place(*kind, text)],
            None if self.paths.is_empty() => {
                if std::io::stdin().is_terminal() {
                    messages::note("-", "reading records from the keyboard; end them with Ctrl-D");
                }
                vec![standard_input()]
            }
            None => self.paths.iter().cloned().map(input).collect(),
        };
        let is_input = |path: &&PathBuf| {
            inputs.iter().any(|input| input.reads(path)) || reads_stdin && is_standard_input(path)
        };
        if let Some(path) = output.as_ref().filter(is_input) {
            return Err(is_an_input(path));
        }
        Ok(Job {
            inputs,
            options,
            form,
            output: output.map(|path| Destination { path, is_forced: self.force }),
            paths: self.paths,
            is_in_place: in_place.is_some(),
            is_numbered: false,
        })
    }

    fn form(&self, task: Task) -> Result<Form, clap::Error> {
        let usual = if task.writes_records() { Form::Jsonl } else { Form::Text };
        let extension = self.output.as_ref().and_then(|path| path.extension());
        let extension = extension.map(|extension| extension.to_string_lossy().to_lowercase());
        let form = match (extension.as_deref(), self.to) {
            (Some(compressed @ ("gz" | "zst" | "zstd" | "bz2" | "xz" | "zip")), _) => {
                return Err(misuse(&format!(
                    "--output does not compress, so it writes no .{compressed} file; use .parquet, or pipe the output on"
                )));
            }
            (_, Some(form)) => form,
            (None | Some("txt" | "log"), None) => usual,
            (Some("ndjson"), None) => Form::Jsonl,
            (Some("htm"), None) => Form::Html,
            #[cfg(feature = "arrow")]
            (Some("pq"), None) => Form::Parquet,
            (Some(extension), None) => Form::from_str(extension, true).map_err(|_| {
                misuse(&format!(
                    "linecall writes no .{} file; end --output in .jsonl, .csv, .parquet, .html, .svg or .txt, or give the form with --to",
                    printable(extension)
                ))
            })?,
        };
        match form {
            Form::Code if !task.has_codes() => Err(misuse("--to code is only for judge and solve")),
            Form::Text | Form::Summary | Form::Svg | Form::Html if task.writes_records() => {
                Err(misuse("convert writes jsonl, csv or parquet"))
            }
            Form::Html if !task.is_audit() => Err(misuse("--to html is only for audit and review")),
            #[cfg(feature = "arrow")]
            Form::Parquet if self.output.is_none() && std::io::stdout().is_terminal() => {
                Err(misuse("--to parquet needs --output, or a pipe"))
            }
            _ => Ok(form),
        }
    }
}

pub(super) fn is_an_input(output: &Path) -> clap::Error {
    let name = output.to_string_lossy();
    misuse(&format!("--output {} is one of the inputs; write it elsewhere", printable(&name)))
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

fn only_parser() -> impl TypedValueParser<Value = Status> {
    PossibleValuesParser::new(["clean", "faulty"])
        .map(|name| if name == "clean" { Status::Clean } else { Status::Faulty })
}

fn role_and_field(text: &str) -> Result<(String, String), &'static str> {
    let (role, field) = text.split_once('=').ok_or("expected ROLE=NAME, as in moves=history")?;
    Ok((role.into(), field.into()))
}
