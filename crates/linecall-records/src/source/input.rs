//! The places that records come from.

use std::io::{Cursor, Read};
use std::path::PathBuf;

use crate::model::request::InPlace;

/// Somewhere that records come from.
pub struct Input(pub(super) Kind);

pub(super) enum Kind {
    Path(PathBuf),
    Source(Source),
}

/// One stream of records.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) reader: Box<dyn Read + Send>,
    pub(crate) in_place: Option<InPlace>,
}

impl Input {
    /// A file, or a folder to walk in sorted order.
    pub fn path(path: impl Into<PathBuf>) -> Input {
        Input(Kind::Path(path.into()))
    }

    /// Any stream, with the name that reports give it.
    pub fn reader(name: &str, reader: impl Read + Send + 'static) -> Input {
        Input(Kind::Source(Source { name: name.into(), reader: Box::new(reader), in_place: None }))
    }

    /// The contents of a file.
    pub fn bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Input {
        Input::reader(name, Cursor::new(bytes.into()))
    }

    /// A record given in place. Reports name its source `argument`.
    pub fn in_place(kind: InPlace, text: &str) -> Input {
        let reader = Box::new(Cursor::new(text.to_owned()));
        Input(Kind::Source(Source { name: "argument".into(), reader, in_place: Some(kind) }))
    }
}
