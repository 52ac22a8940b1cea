//! The flags that make a solver: its memory and its opening book.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use linecall::connect::{Book, Solver};
use linecall_records::{Input, Options, SEARCH, printable};

use super::output::is_an_input;
use crate::destination::Destination;
use crate::messages;

pub(super) fn memory_arg() -> Arg {
    let help = format!(
        "The most memory for the solver's table [default: {}]",
        Solver::DEFAULT_MEMORY >> 20
    );
    Arg::new("memory")
        .long("memory")
        .value_name("MIB")
        .value_parser(value_parser!(u32).range(1..))
        .help(help)
}

pub(super) fn args() -> [Arg; 3] {
    let book = Arg::new("book")
        .long("book")
        .value_name("PATH")
        .value_parser(value_parser!(PathBuf))
        .help("An opening book that `connect book` made, beside the one for 7×6");
    let no_book = Arg::new("no-book").long("no-book").action(ArgAction::SetTrue);
    [memory_arg(), book, no_book.conflicts_with("book").help("Use no opening book")]
        .map(|arg| arg.help_heading(SEARCH))
}

pub(super) fn without_book(matches: &ArgMatches, threads: usize) -> Solver {
    let bytes = |&mebibytes: &u32| (mebibytes as usize).saturating_mul(1 << 20);
    let memory = matches.get_one("memory").map_or(Solver::DEFAULT_MEMORY, bytes);
    Solver::new().with_memory(memory).with_threads(threads).with_book(None)
}

pub(super) fn with_book(
    matches: &ArgMatches,
    options: &Options,
    output: Option<&Destination>,
) -> Result<Solver, String> {
    let solver = without_book(matches, options.threads);
    let Some(path) = matches.get_one::<PathBuf>("book") else {
        return Ok(solver.with_book((!matches.get_flag("no-book")).then_some(Book::STANDARD)));
    };
    if output.is_some_and(|output| Input::path(path).reads(&output.path)) {
        return Err(is_an_input(path));
    }
    let name = path.to_string_lossy();
    let book = std::fs::read(path)
        .map_err(|error| error.to_string())
        .and_then(|bytes| Book::from_bytes(bytes).map_err(|error| error.to_string()))
        .map_err(|cause| format!("--book {}: {cause}", printable(&name)))?;
    if !book.is_for(options.boards.shape, options.boards.x) {
        messages::note(
            &name,
            "this book is for another size or X than the flags give, and serves only records of its own",
        );
    }
    Ok(solver.with_book(Some(book)))
}
