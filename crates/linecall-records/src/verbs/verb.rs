//! What a run must know of a verb, and what it gives the verb to work with.

use std::fmt::Write;
use std::sync::atomic::AtomicBool;

use linecall::Budget;

use super::ruling::Ruling;
use crate::model::column::Column;
use crate::model::options::Options;
use crate::model::problem::{Code, Result};
use crate::model::record::{BoardRecord, Record, TileRecord};
use crate::model::request::Subject;
use crate::model::summary::Summary;

pub(crate) struct Verb {
    pub(crate) name: &'static str,
    pub(crate) subject: Subject,
    pub(crate) rule: Rule,
    /// What the totals count.
    pub(crate) verdicts: &'static [&'static str],
    /// The fields of its report.
    pub(crate) fields: &'static [&'static str],
    /// An empty column for each of those.
    #[cfg_attr(not(feature = "arrow"), expect(dead_code))]
    pub(crate) columns: fn() -> Vec<Column>,
    /// How many of those came with the verb. Later ones stand after the columns of errors, so
    /// that a program which reads a report by position keeps working.
    pub(crate) first_fields: usize,
    pub(crate) has_codes: bool,
    pub(crate) searches: bool,
}

/// Rules on a record, and delivers that ruling to the context. An error makes the record unreadable.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    Boards(fn(&BoardRecord, &mut Context<'_>) -> Result<()>),
    Tiles(fn(&TileRecord, &mut Context<'_>) -> Result<()>),
}

impl Verb {
    #[inline]
    pub(crate) fn rule_on(&self, record: Record<'_>, context: &mut Context<'_>) -> Result<()> {
        match (self.rule, record) {
            (Rule::Boards(rule), Record::Board(record)) => rule(record, context),
            (Rule::Tiles(rule), Record::Tiles(record)) => rule(record, context),
            (Rule::Boards(_), Record::Tiles(_)) | (Rule::Tiles(_), Record::Board(_)) => {
                Err(Code::NotRecords.because("this is a record of the other game"))
            }
        }
    }

    pub(crate) fn summary(&self) -> Summary {
        Summary::new(self.subject, self.verdicts)
    }
}

/// Where a ruling goes, besides the totals.
pub(crate) enum Outlet<'a> {
    Nowhere,
    Codes(&'a mut String),
    Each(&'a mut dyn FnMut(&dyn Ruling)),
}

pub(crate) struct Context<'a> {
    pub(crate) options: &'a Options,
    pub(crate) stop: &'a AtomicBool,
    pub(crate) summary: &'a mut Summary,
    pub(crate) outlet: Outlet<'a>,
}

impl<'a> Context<'a> {
    pub(super) fn budget(&self, steps: u64) -> Budget<'a> {
        Budget::from(steps).until(self.stop)
    }

    #[inline]
    pub(super) fn deliver(&mut self, ruling: &impl Ruling) -> Result<()> {
        match &mut self.outlet {
            Outlet::Nowhere => {}
            _ if self.options.only.is_some_and(|only| only != ruling.status()) => {}
            // Writing to a string cannot fail.
            Outlet::Codes(codes) => match ruling.code() {
                Some(code) => writeln!(codes, "{code}").unwrap_or_default(),
                None => codes.push_str("?\n"),
            },
            Outlet::Each(take) => take(ruling),
        }
        self.summary.add_records(ruling.status(), 1);
        ruling.count(self.summary);
        if let Some(game) = self.options.tournament.then(|| ruling.played()).flatten() {
            self.summary.add_game(&game);
        }
        Ok(())
    }
}
