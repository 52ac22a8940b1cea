//! A source that is ready to be read, one job at a time.

use crate::model::note::Note;
use crate::model::problem::Result;
use crate::model::record::Sink;
use crate::model::request::Request;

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
    /// The first records once more, if they may be boards with symbols to work out.
    pub(crate) sample: Option<ReadJob>,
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
            sample: None,
            may_be_empty: false,
        }
    }
}
