//! A source that is ready to be read, one job at a time.

use crate::model::note::Note;
use crate::model::problem::Result;
use crate::model::record::Sink;
use crate::model::remedy::{Change, Rival};
use crate::model::request::Request;
use crate::source::decode::Bytes;

type Read = Box<dyn FnOnce(&Request, &mut dyn Sink) + Send>;

/// Some whole records, which any thread can read.
pub(crate) struct ReadJob {
    /// About how much memory they take.
    pub(crate) bytes: usize,
    read: Read,
}

impl ReadJob {
    /// `read` gives the sink each record, read or refused, in order.
    pub(crate) fn new(
        bytes: usize,
        read: impl FnOnce(&Request, &mut dyn Sink) + Send + 'static,
    ) -> ReadJob {
        ReadJob { bytes, read: Box::new(read) }
    }

    pub(crate) fn read(self, request: &Request, sink: &mut dyn Sink) {
        (self.read)(request, sink);
    }
}

/// An error stands for the records that it loses. There may be more after it.
pub(crate) type ReadJobs = Box<dyn Iterator<Item = Result<ReadJob>> + Send>;

pub(crate) struct Reading {
    /// The user's request, with what was assumed of the source.
    pub(crate) request: Request,
    pub(crate) read_jobs: ReadJobs,
    /// What was assumed, for the user.
    pub(crate) notes: Vec<Note>,
    /// How many lines were skipped as titles.
    pub(crate) titles: usize,
    /// What would state the choices that were made.
    pub(crate) assumed: Vec<Change>,
    pub(crate) rivals: Vec<Rival>,
    /// Whether it is no error if it has no record, as long as another source has one. That is so of
    /// a table, which may be an empty part of a data set.
    pub(crate) may_be_empty: bool,
}

impl Reading {
    pub(crate) fn new(
        request: Request,
        read_jobs: impl Iterator<Item = Result<ReadJob>> + Send + 'static,
    ) -> Reading {
        Reading {
            request,
            read_jobs: Box::new(read_jobs),
            notes: Vec::new(),
            titles: 0,
            assumed: Vec::new(),
            rivals: Vec::new(),
            may_be_empty: false,
        }
    }
}

/// A source of which nothing is decided yet.
pub(crate) struct Opened {
    pub(crate) read: Box<dyn FnOnce(Request) -> Result<Reading>>,
    pub(crate) sample: Option<Replay>,
    /// Whether its writer waits for the answer to each line.
    pub(crate) is_by_line: bool,
}

/// The start of a source, which can be read any number of times.
pub(crate) struct Replay {
    pub(crate) read: Box<dyn Fn(Request) -> Result<Reading>>,
    pub(crate) is_whole: bool,
    pub(crate) bytes: usize,
}

impl Opened {
    pub(crate) fn new(read: impl FnOnce(Request) -> Result<Reading> + 'static) -> Opened {
        Opened { read: Box::new(read), sample: None, is_by_line: false }
    }

    pub(crate) fn with_sample(
        self,
        is_whole: bool,
        bytes: usize,
        read: impl Fn(Request) -> Result<Reading> + 'static,
    ) -> Opened {
        Opened { sample: Some(Replay { read: Box::new(read), is_whole, bytes }), ..self }
    }

    pub(crate) fn of_bytes(bytes: Bytes, read: fn(Bytes, Request) -> Result<Reading>) -> Opened {
        let (head, stream) = (bytes.head(), &bytes.stream);
        let (is_whole, length) = (stream.is_complete(), stream.buffered().len());
        Opened::new(move |request| read(bytes, request)).with_sample(
            is_whole,
            length,
            move |request| read(head.head(), request),
        )
    }
}
