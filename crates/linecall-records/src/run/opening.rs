//! Takes a source through its trials, to the reading that is used.

use crate::detect::choice;
use crate::formats::reading::{Opened, Reading};
use crate::model::problem::Result;
use crate::model::request::Request;
use crate::schema::partition;
use crate::source::walk::Source;
use crate::trial::outcome::{Outcome, settle};

/// A source with its trials done.
pub(super) struct Tried {
    pub(super) opened: Opened,
    pub(super) outcome: Option<Outcome>,
    request: Request,
}

impl Tried {
    pub(super) fn new(
        name: &str,
        above_input: usize,
        source: Source,
        request: &Request,
    ) -> Result<Tried> {
        let mut request = partition::for_source(name, above_input, request.clone())?;
        let opened = choice::open(source, &mut request)?;
        let outcome = opened.sample.as_ref().map(|sample| settle(sample, request.clone()));
        Ok(Tried { opened, outcome, request })
    }

    /// The hints, and the index of the first record that they mend.
    pub(super) fn hints(&self) -> (u64, Vec<String>) {
        self.outcome.as_ref().map(Outcome::hints).unwrap_or_default()
    }

    pub(super) fn reading(self) -> Result<Reading> {
        if let Some(problem) = self.outcome.as_ref().and_then(|outcome| outcome.refusal.clone()) {
            return Err(problem);
        }
        let (request, note) = self.outcome.as_ref().map_or((self.request, None), Outcome::request);
        let folders = partition::notes(&request);
        let mut reading = (self.opened.read)(request)?;
        reading.notes.splice(..0, folders);
        reading.notes.extend(note);
        Ok(reading)
    }
}
