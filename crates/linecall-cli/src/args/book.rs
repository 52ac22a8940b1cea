//! The command line of `linecall connect book`, which reads no records and so is no verb.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};
use linecall::connect::Rules;
use linecall_records::{Game, Options, Setting, Task};

use super::output::{force_arg, output_arg};
use super::{settings, solver};
use crate::book::BookJob;
use crate::destination::Destination;

const EXAMPLES: &str = "Examples:
  linecall connect book --rows 5 --columns 8 --plies 6 --memory 4096 --output 8x5.book";

/// The verb that a book serves, and whose settings it shares.
const TASK: Task = Task::ConnectSolve;

fn shared_settings() -> impl Iterator<Item = &'static Setting> {
    TASK.settings().filter(|setting| ["x", "rows", "columns", "threads"].contains(&setting.name))
}

pub(super) fn command() -> Command {
    let plies = Arg::new("plies").long("plies").value_name("N").value_parser(value_parser!(usize));
    Command::new("book")
        .about("Make an opening book for solve; run it again to resume")
        .after_help(EXAMPLES)
        .arg(
            output_arg("The book's file; progress is kept beside it, in PATH.partial")
                .required(true),
        )
        .arg(force_arg("Let --output replace a file that is read-only, or that is not this book"))
        .arg(plies.default_value("8").help("How many moves deep the book goes"))
        .args(shared_settings().map(|setting| settings::arg(setting, Game::Connect)))
        .arg(solver::memory_arg())
}

pub(super) fn job(matches: &ArgMatches) -> Result<BookJob, String> {
    let mut options = Options::new(TASK);
    settings::apply(shared_settings(), matches, &mut options)?;
    let path = matches.get_one::<PathBuf>("output").cloned().unwrap_or_default();
    if path.as_os_str() == "-" {
        return Err("a book needs a file, beside which its progress is kept".into());
    }
    Ok(BookJob {
        rules: Rules::new(options.boards.shape, options.boards.x),
        plies: matches.get_one("plies").copied().unwrap_or_default(),
        output: Destination { path, is_forced: matches.get_flag("force") },
        solver: solver::without_book(matches, options.threads),
        threads: options.threads,
    })
}
