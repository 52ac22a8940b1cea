//! The `linecall` command as a function, so that the Python package can ship it too.

mod args;
mod book;
mod destination;
mod job;
mod messages;
mod output;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use clap::{CommandFactory, Parser};
use indicatif::{ProgressBar, ProgressStyle};
use linecall_records::{Referee, Status};

use args::Cli;
use job::{Job, Request};
use output::Printer;

const FAILURE: u8 = Status::Undecided as u8;

/// Runs the command with these arguments, the first of which is its name, and returns its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = match Cli::try_parse_from(arguments).and_then(Cli::into_request) {
        Ok(Request::Rule(job)) => rule(*job),
        Ok(Request::Book(job)) => Ok(book::make(&job)
            .inspect_err(|cause| messages::failure(cause))
            .map_or(FAILURE, |()| 0)),
        Ok(Request::Completions(shell)) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "linecall", &mut script);
            io::stdout().write_all(&script).map(|()| 0)
        }
        Err(usage) => usage.print().map(|()| if usage.use_stderr() { FAILURE } else { 0 }),
    };
    outcome.unwrap_or_else(|error| {
        if error.kind() != ErrorKind::BrokenPipe {
            messages::failure(&format!("cannot write the output: {error}"));
        }
        FAILURE
    })
}

fn rule(job: Job) -> io::Result<u8> {
    let mut printer = Printer::new(&job)?;
    let mut referee = Referee::new(job.inputs, job.options, printer.detail());
    // It draws only on a terminal.
    let progress = ProgressBar::new_spinner();
    if let Ok(style) = ProgressStyle::with_template("{spinner} {human_pos} records in {elapsed}") {
        progress.set_style(style);
    }
    let mut is_long = false;
    let printed = (|| {
        while !printer.is_overfull()
            && let Some(calls) = referee.next_calls()
        {
            if is_long {
                progress.suspend(|| printer.print(calls))?;
            } else {
                printer.print(calls)?;
            }
            is_long = progress.elapsed() > Duration::from_secs(1);
            if is_long {
                progress.set_position(referee.summary().records());
            }
        }
        io::Result::Ok(())
    })();
    progress.finish_and_clear();
    printed?;
    Ok(printer.finish(referee.summary())? as u8)
}
