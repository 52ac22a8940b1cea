//! What a call of the command asks for.

use std::path::PathBuf;

use clap::ValueEnum;
use clap_complete::Shell;
use linecall_records::{Input, Options};

use crate::book::BookJob;
use crate::destination::Destination;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Form {
    // Plain comments, since doc comments would make every --help a page longer.
    Text,
    Jsonl,
    Csv,
    #[cfg(feature = "arrow")]
    Parquet,
    Summary,
    Code,
    Svg,
    Html,
}

pub(crate) enum Request {
    Rule(Box<Job>),
    Book(Box<BookJob>),
    Completions(Shell),
}

pub(crate) struct Job {
    pub(crate) inputs: Vec<Input>,
    pub(crate) options: Options,
    pub(crate) form: Form,
    /// `None` is standard output.
    pub(crate) output: Option<Destination>,
    /// The files and folders among the inputs.
    pub(crate) paths: Vec<PathBuf>,
    /// Whether the one record was given as an argument, so that its place need not be shown.
    pub(crate) is_in_place: bool,
    /// Whether SVG numbers the pieces.
    pub(crate) is_numbered: bool,
}
