//! The players of `play` and `grade`.

use clap::{Arg, ArgMatches};
use linecall_arena::Entry;
use linecall_records::{Input, OpeningSource, Options, Task};

use super::output::is_an_input;
use crate::destination::Destination;

pub(super) const ABOUT: &str = "A PLAYER is [NAME=]WHAT, and WHAT is one of these:
  agent.py                a Kaggle agent; so is a folder or an archive with a main.py
  random, greedy, solver  a yardstick; solver:0.8 is the solver 4 times in 5, and else greedy
  './bot --depth 6'       a command, which gets a line of JSON and answers with a column from 0
Players run with your rights: this is no sandbox.

";

/// `None` if the verb has no players.
pub(super) fn arg(task: Task) -> Option<Arg> {
    let arg = Arg::new("players").value_name("PLAYER").required(true);
    match task {
        Task::ConnectPlay => {
            Some(arg.num_args(1..).action(clap::ArgAction::Append).help("Two or more players"))
        }
        Task::ConnectGrade => Some(arg.help("The player to grade")),
        _ => None,
    }
}

pub(super) fn entries(
    matches: &ArgMatches,
    options: &Options,
    output: Option<&Destination>,
) -> Result<Vec<Entry>, String> {
    let written = matches.try_get_many::<String>("players").ok().flatten().into_iter().flatten();
    let entries: Vec<_> = written.map(|text| Entry::parse(text)).collect::<Result<_, _>>()?;
    let is_read = |output: &&Destination| {
        entries.iter().any(|entry| entry.is_file(&output.path))
            || matches!(&options.play.openings, OpeningSource::Read(path) if Input::path(path).reads(&output.path))
    };
    output.filter(is_read).map_or(Ok(()), |output| Err(is_an_input(&output.path)))?;
    Ok(entries)
}
