//! The command line, and the job that it describes. Verbs and their settings come from the tables
//! of `linecall-records`.

mod book;
mod output;
mod players;
mod settings;
mod solver;
mod verb;

use std::ffi::OsString;

use clap::{Arg, Command, value_parser};
use clap_complete::Shell;
use linecall_records::Task;

use crate::book::BookJob;
use crate::job::Job;

const EXAMPLES: &str = r#"Examples:
  linecall connect judge -x 3 --board "+++/+1+/212"
  linecall connect audit episodes/ --to summary
  linecall connect solve --moves 4453
  linecall connect play agent.py greedy --output games.jsonl
  linecall dominoes judge --tiles "01 02 31 12"

Exit codes:
  0  every record was read, and none breaks a rule
  1  every record was read, and one has a fault
  2  something could not be read or decided, or the call was wrong"#;

pub(crate) enum Request {
    Rule(Box<Job>),
    Book(Box<BookJob>),
    Completions(Shell),
}

fn with_commands(name: &'static str, about: &'static str) -> Command {
    Command::new(name).about(about).subcommand_required(true).arg_required_else_help(true)
}

pub(crate) fn command() -> Command {
    command_with(Task::ALL)
}

fn command_with(tasks: &[Task]) -> Command {
    let game = |name, about| {
        let verbs = tasks.iter().filter(|task| task.name().starts_with(name));
        with_commands(name, about).subcommands(verbs.filter_map(|&task| verb::command(task)))
    };
    let completions = Command::new("completions")
        .about("Print a script that completes this command in a shell")
        .after_help("Example:\n  source <(linecall completions bash)")
        .arg(Arg::new("SHELL").required(true).value_parser(value_parser!(Shell)));
    with_commands(
        "linecall",
        "A referee for Connect X and dominoes: every verdict with its evidence",
    )
    .bin_name("linecall")
    .version(env!("CARGO_PKG_VERSION"))
    .after_help(EXAMPLES)
    .max_term_width(100)
    .subcommand(game("connect", "Rule on Connect X boards and games").subcommand(book::command()))
    .subcommand(game("dominoes", "Rule on domino tiles and hands"))
    .subcommand(completions)
}

pub(crate) fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Request, clap::Error> {
    let arguments: Vec<_> = arguments.into_iter().collect();
    // Making the flags of every verb would take a third of a short call.
    let is_called = |task: &&Task| {
        task.help().is_some() && task.name().split(' ').eq(arguments.iter().skip(1).take(2))
    };
    let called = Task::ALL.iter().find(is_called);
    let mut command = command_with(called.map_or(Task::ALL, std::slice::from_ref));
    let matches = command.try_get_matches_from_mut(arguments)?;
    let (first, matches) = matches.subcommand().unwrap_or(("", &matches));
    let (second, matches) = matches.subcommand().unwrap_or(("", matches));
    let task = Task::ALL.iter().find(|task| task.name().split_once(' ') == Some((first, second)));
    let request = match (task, matches.try_get_one("SHELL")) {
        (Some(&task), _) => verb::job(task, matches).map(|job| Request::Rule(Box::new(job))),
        (None, Ok(Some(&shell))) if first == "completions" => Ok(Request::Completions(shell)),
        (None, _) => book::job(matches).map(|job| Request::Book(Box::new(job))),
    };
    request.map_err(|why| command.error(clap::error::ErrorKind::ArgumentConflict, why))
}
