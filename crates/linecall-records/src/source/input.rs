//! The places that records come from.

use std::io::{Cursor, Read};
#[cfg(feature = "files")]
use std::path::PathBuf;

use crate::model::datum::Datum;
use crate::model::request::InPlace;

/// Somewhere that records come from.
pub struct Input(pub(super) Kind);

pub(super) enum Kind {
    #[cfg(feature = "files")]
    Path(PathBuf),
    Stream(String, Box<dyn Read + Send>, Option<InPlace>),
    Pipe(String, Box<dyn Read + Send>),
    Memory(String, Memory),
}

/// Records that a program holds, and that need no parsing.
pub(crate) enum Memory {
    Records(Vec<Datum>),
    Rows(Vec<String>, Box<dyn Iterator<Item = Vec<Vec<Datum>>> + Send>),
    #[cfg(feature = "arrow")]
    Batches(Box<dyn arrow_array::RecordBatchReader + Send>),
}

impl Input {
    /// A file, an archive, or a folder to walk in sorted order.
    #[cfg(feature = "files")]
    pub fn path(path: impl Into<PathBuf>) -> Input {
        Input(Kind::Path(path.into()))
    }

    /// Any stream, with the name that reports give it.
    pub fn reader(name: &str, reader: impl Read + Send + 'static) -> Input {
        Input(Kind::Stream(name.into(), Box::new(reader), None))
    }

    /// A stream whose writer may wait for the answer to each line. No sample of it is tried.
    pub fn by_line(name: &str, reader: impl Read + Send + 'static) -> Input {
        Input(Kind::Pipe(name.into(), Box::new(reader)))
    }

    /// The contents of a file.
    pub fn bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Input {
        Input::reader(name, Cursor::new(bytes.into()))
    }

    /// A record given in place. Reports name its source `argument`.
    pub fn in_place(kind: InPlace, text: &str) -> Input {
        // No text is the game with no move, which a file must write as a list.
        let text = if kind == InPlace::Moves && text.is_empty() { "[]" } else { text };
        Input(Kind::Stream("argument".into(), Box::new(Cursor::new(text.to_owned())), Some(kind)))
    }

    /// Records in memory, each as [`crate::Options::rule_on`] takes it, or rows of one move each.
    pub fn records(name: &str, records: Vec<Datum>) -> Input {
        Input(Kind::Memory(name.into(), Memory::Records(records)))
    }

    /// A table whose columns may mix types, as their names and batches of rows with a value for each.
    pub fn rows(
        name: &str,
        columns: Vec<String>,
        batches: impl Iterator<Item = Vec<Vec<Datum>>> + Send + 'static,
    ) -> Input {
        Input(Kind::Memory(name.into(), Memory::Rows(columns, Box::new(batches))))
    }

    /// A table in Arrow's batches.
    #[cfg(feature = "arrow")]
    pub fn batches(
        name: &str,
        batches: impl arrow_array::RecordBatchReader + Send + 'static,
    ) -> Input {
        Input(Kind::Memory(name.into(), Memory::Batches(Box::new(batches))))
    }
}
