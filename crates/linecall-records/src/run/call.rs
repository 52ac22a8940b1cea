//! What a caller wants of a run, and what it gets.

use std::sync::Arc;

use crate::model::note::Note;
use crate::model::place::Place;
use crate::model::problem::Problem;
use crate::verbs::ruling::Ruling;

/// Turns a ruling into what the caller wants of it, or into nothing.
pub(super) type Present<T> = dyn Fn(&dyn Ruling) -> Option<T> + Send + Sync;

/// How much a referee tells of the records that it can read. Totals and codes need no evidence.
pub enum Detail<T> {
    /// Nothing but the totals.
    Totals,
    /// An integer for each, as [`Call::Codes`].
    Codes,
    /// Whatever this makes of each ruling, as [`Call::Verdict`]. It runs on the worker threads.
    Each(Arc<Present<T>>),
    /// The same for each ruling that is not clean. Clean ones are only counted, which is faster.
    EachFault(Arc<Present<T>>),
}

impl<T> Detail<T> {
    /// Shorthand for [`Detail::Each`].
    pub fn each(present: impl Fn(&dyn Ruling) -> Option<T> + Send + Sync + 'static) -> Detail<T> {
        Detail::Each(Arc::new(present))
    }
}

/// One thing that a referee says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Call<T> {
    /// What was made of a record's ruling.
    Verdict(Place, T),
    /// Some records' integers, one a line, with `?` for one that is unreadable or undecided.
    Codes(String),
    /// A record, or the rest of a source, could not be read.
    Unreadable(Place, Problem),
    /// A source's name, and a remark on how it was read.
    Note(Arc<str>, Note),
}
