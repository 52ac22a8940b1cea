//! Finds the games whose rows stand apart, in a table with one move a row.
//!
//! Such rows may be one game that was logged beside others, or two games with one id, so each run
//! of them is refused. The table is read some way ahead, to know that of the first run too.

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::reading::ReadJob;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::Sink;
use crate::model::request::Request;
use crate::model::words::quote;
use crate::thresholds::AHEAD_BYTES;

/// Reads some games, given which of them have other rows elsewhere.
type Read = Box<dyn FnOnce(&[bool], &Request, &mut dyn Sink) + Send>;

/// Some runs of rows, each with one key.
pub(super) struct Runs {
    /// A digest of each key, so that those of a whole table fit in memory.
    keys: Vec<u64>,
    bytes: usize,
    read: Read,
}

impl Runs {
    pub(super) fn new(
        keys: &[String],
        bytes: usize,
        read: impl FnOnce(&[bool], &Request, &mut dyn Sink) + Send + 'static,
    ) -> Runs {
        let digest = |key: &String| {
            let mut hasher = DefaultHasher::new();
            key.hash(&mut hasher);
            hasher.finish()
        };
        Runs { keys: keys.iter().map(digest).collect(), bytes, read: Box::new(read) }
    }
}

pub(super) fn stand_apart(key: &str) -> Problem {
    Code::Ambiguous
        .because(format!("game {} has other rows, which do not stand beside these", quote(key)))
        .with_hint("sort the rows by game, keeping their order within each; or give each game an id of its own")
}

pub(super) fn read_jobs(
    mut runs: impl Iterator<Item = Result<Runs>>,
) -> impl Iterator<Item = Result<ReadJob>> {
    let (mut seen, mut apart) = (HashSet::new(), HashSet::new());
    let (mut ahead, mut bytes) = (VecDeque::new(), 0);
    let weight = |runs: &Result<Runs>| runs.as_ref().map_or(0, |runs| runs.bytes) + 256;
    std::iter::from_fn(move || {
        while let Some(next) = (bytes < AHEAD_BYTES).then(|| runs.next()).flatten() {
            let keys = next.iter().flat_map(|runs| &runs.keys).copied();
            apart.extend(keys.filter(|&key| !seen.insert(key)));
            bytes += weight(&next);
            ahead.push_back(next);
        }
        let next = ahead.pop_front()?;
        bytes -= weight(&next);
        Some(next.map(|Runs { keys, bytes, read }| {
            let are_apart: Vec<_> = keys.iter().map(|key| apart.contains(key)).collect();
            ReadJob::new(bytes, move |request, sink| read(&are_apart, request, sink))
        }))
    })
}
