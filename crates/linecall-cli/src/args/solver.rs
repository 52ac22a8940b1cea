//! The flags of `linecall connect solve`, `review` and `book`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use linecall::connect::{Book, Solver};
use linecall_records::{Input, printable};

use super::common::{Threads, is_an_input, misuse, rules};
use crate::book::BookJob;
use crate::destination::Destination;
use crate::job::Job;
use crate::messages;

#[derive(Args)]
struct Memory {
    /// The most memory for the solver's table
    #[arg(long, value_name = "MIB", default_value_t = (Solver::DEFAULT_MEMORY >> 20) as u32, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl Memory {
    fn solver(&self, threads: usize) -> Solver {
        Solver::new()
            .with_memory((self.memory as usize).saturating_mul(1 << 20))
            .with_threads(threads)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct Search {
    /// Also give the score of each column, and best moves to the end
    #[arg(long)]
    all: bool,

    /// Find only who wins, and a move that keeps that, which is quicker
    #[arg(long, conflicts_with = "all")]
    weak: bool,

    /// The most steps to search for each record, before it is undecided
    #[arg(long, value_name = "STEPS", default_value_t = Solver::DEFAULT_BUDGET)]
    budget: u64,

    #[command(flatten)]
    means: Means,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct Hindsight {
    /// The most steps to search for each game [default: 250000000; 300000 on a board too large to solve]
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,

    #[command(flatten)]
    means: Means,
}

#[derive(Args)]
struct Means {
    #[command(flatten)]
    memory: Memory,

    /// An opening book that `connect book` made, beside the one for 7×6
    #[arg(long, value_name = "PATH")]
    book: Option<PathBuf>,

    /// Use no opening book
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
}

impl Means {
    fn apply(self, job: &mut Job) -> Result<(), clap::Error> {
        let options = &mut job.options;
        let book = match &self.book {
            Some(path) => {
                if job.output.as_ref().is_some_and(|output| Input::path(path).reads(&output.path)) {
                    return Err(is_an_input(path));
                }
                let name = path.to_string_lossy();
                let book = std::fs::read(path)
                    .map_err(|error| error.to_string())
                    .and_then(|bytes| Book::from_bytes(bytes).map_err(|error| error.to_string()))
                    .map_err(|cause| misuse(&format!("--book {}: {cause}", printable(&name))))?;
                if !book.is_for(options.boards.shape, options.boards.x) {
                    messages::note(
                        &name,
                        "this book is for another size or X than the flags give, and serves only records of its own",
                    );
                }
                Some(book)
            }
            None => (!self.no_book).then_some(Book::STANDARD),
        };
        options.solve.solver = Some(Arc::new(self.memory.solver(options.threads).with_book(book)));
        Ok(())
    }
}

impl Search {
    pub(super) fn apply(self, job: &mut Job) -> Result<(), clap::Error> {
        let solve = &mut job.options.solve;
        (solve.all, solve.weak, solve.budget) = (self.all, self.weak, self.budget);
        self.means.apply(job)
    }
}

impl Hindsight {
    pub(super) fn apply(self, job: &mut Job) -> Result<(), clap::Error> {
        job.options.solve.review_budget = self.budget;
        self.means.apply(job)
    }
}

#[derive(Args)]
pub(super) struct Making {
    /// The book's file; progress is kept beside it, in PATH.partial
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,

    /// Let --output replace a file that is read-only, or that is not this book
    #[arg(long)]
    force: bool,

    /// How many moves deep the book goes
    #[arg(long, value_name = "N", default_value_t = 8)]
    plies: usize,

    /// How many pieces in a row make a line
    #[arg(short, value_name = "N", default_value_t = 4)]
    x: usize,

    /// The height of the board
    #[arg(long, value_name = "N", default_value_t = 6)]
    rows: usize,

    /// The width of the board
    #[arg(long, value_name = "N", default_value_t = 7)]
    columns: usize,

    #[command(flatten)]
    memory: Memory,

    #[command(flatten)]
    threads: Threads,
}

impl Making {
    pub(super) fn into_job(self) -> Result<BookJob, clap::Error> {
        let (rules, threads) = (rules(self.rows, self.columns, self.x)?, self.threads.count());
        Ok(BookJob {
            rules,
            plies: self.plies,
            output: Destination { path: self.output, is_forced: self.force },
            solver: self.memory.solver(threads).with_book(None),
            threads,
        })
    }
}
