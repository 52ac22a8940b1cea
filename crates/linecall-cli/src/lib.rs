//! The `linecall` command as a function, so that the Python package can ship it too. The command's
//! flags, output and exit codes are stable; this library is internal.

mod args;
mod book;
mod destination;
mod explain;
mod forms;
mod job;
mod messages;
mod output;
mod players;
mod progress;
mod sample;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};

use linecall_records::{Status, Task};

use args::Request;
use job::Job;
pub use sample::SampleFile;

const FAILURE: u8 = Status::Undecided as u8;

fn work(job: Job) -> io::Result<Status> {
    match job.options.task {
        _ if job.is_to_explain => explain::write(job),
        Task::ConnectSample => sample::write(job),
        Task::ConnectPlay => players::run_tournament(job),
        Task::ConnectGrade => players::grade(job),
        _ => forms::write(job),
    }
}

/// Runs the command with these arguments, the first of which is its name, and returns its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = match args::parse(arguments) {
        Ok(Request::Rule(job)) => work(*job).map(|status| status as u8),
        Ok(Request::Book(job)) => Ok(book::make(&job)
            .inspect_err(|cause| messages::failure(cause))
            .map_or(FAILURE, |()| 0)),
        Ok(Request::Completions(shell)) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::command(), "linecall", &mut script);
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
