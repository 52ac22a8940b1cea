//! All that is known of a verb, and what a run gives it to work with.

use std::fmt::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use linecall::connect::{Player, Solver, Starter};
use linecall::{Budget, dominoes};

use super::flags::Flag;
use super::ruling::{Counted, Ruling, Schema};
use crate::model::form::Form;
use crate::model::game::Game;
use crate::model::layout::Layout;
use crate::model::options::Options;
use crate::model::problem::{Code, Result};
use crate::model::record::{BoardRecord, Record, TileRecord};
use crate::model::request::{Request, Subject};
use crate::model::summary::Summary;
use crate::model::task::Task;

pub(crate) struct Verb {
    pub(crate) name: &'static str,
    /// Its line in `--help`. A verb with none is reached through a flag of another.
    pub(crate) about: Option<&'static str>,
    /// The arguments of some calls, for `--help`.
    pub(crate) examples: &'static [&'static str],
    /// The flags that are its own. It also takes those of its subject, and the common ones.
    pub(crate) flags: &'static [Flag],
    /// What it can write, the default first.
    pub(crate) forms: &'static [Form],
    pub(crate) subject: Subject,
    pub(crate) rule: Rule,
    /// What the totals count.
    pub(crate) verdicts: &'static [&'static str],
    pub(crate) report: Schema,
    /// How many of the report's fields came with the verb. Later ones stand after the columns of
    /// errors, so that a program which reads a report by position keeps working.
    pub(crate) first_fields: usize,
    /// If it writes records in place of a report, the keys that one may start with after its id.
    pub(crate) record_starts: &'static [&'static [&'static str]],
    pub(crate) effort: Effort,
    /// Whether its summary has the full standings, and its text tells of clean games too.
    pub(crate) has_standings: bool,
    /// Whether a clean game may be counted in the totals without a call of `rule`.
    pub(crate) counts_clean_games: bool,
}

/// How long a verb may take over one record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// About as long as reading it.
    Slight,
    /// As long as a budget of steps allows.
    Search,
    /// The same with the solver, whose table all records share.
    Solver,
}

pub(super) const FORMS_OF_A_VERDICT: &[Form] =
    &[Form::Text, Form::Jsonl, Form::Csv, Form::Parquet, Form::Summary, Form::Svg];
pub(super) const FORMS_WITH_CODES: &[Form] =
    &[Form::Text, Form::Jsonl, Form::Csv, Form::Parquet, Form::Summary, Form::Code, Form::Svg];
pub(super) const FORMS_OF_AN_AUDIT: &[Form] =
    &[Form::Text, Form::Jsonl, Form::Csv, Form::Parquet, Form::Summary, Form::Svg, Form::Html];
pub(super) const FORMS_OF_RECORDS: &[Form] = &[Form::Jsonl, Form::Csv, Form::Parquet];

/// Rules on a record, and delivers that ruling to the context. An error makes the record unreadable.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    Boards(fn(&BoardRecord, &mut Context<'_>) -> Result<()>),
    Tiles(fn(&TileRecord, &mut Context<'_>) -> Result<()>),
    /// The verb reads no records, but makes its own.
    Nothing,
}

impl Verb {
    /// What a verb is unless it says otherwise.
    pub(super) const fn new(
        name: &'static str,
        subject: Subject,
        report: Schema,
        rule: Rule,
    ) -> Verb {
        Verb {
            name,
            about: None,
            examples: &[],
            flags: &[],
            forms: FORMS_OF_A_VERDICT,
            subject,
            rule,
            verdicts: &[],
            report,
            first_fields: report.names.len(),
            record_starts: &[],
            effort: Effort::Slight,
            has_standings: false,
            counts_clean_games: false,
        }
    }

    /// Settles what follows from the settings, such as the one solver that all records share.
    pub(crate) fn request(&self, mut options: Options) -> Request {
        // In PettingZoo's planes, player 1 is whoever observes, and may have moved second.
        if options.boards.layout == Some(Layout::PettingZoo)
            && options.boards.starter == Starter::Known(Player::First)
        {
            options.boards.starter = Starter::Either;
        }
        if self.effort == Effort::Solver && self.subject.game() == Game::Dominoes {
            let memory = options.solve.memory.unwrap_or(dominoes::Solver::DEFAULT_MEMORY);
            options.solve.tile_solver = Some(
                dominoes::Solver::new().with_memory(memory).with_threads(options.threads).into(),
            );
        } else if self.effort == Effort::Solver {
            let solver = || Arc::new(Solver::new().with_threads(options.threads));
            options.solve.solver.get_or_insert_with(solver);
        }

        let request = Request::new(options, self.subject, !self.record_starts.is_empty());
        Request { is_for_search: self.effort != Effort::Slight, ..request }
    }

    #[inline]
    pub(crate) fn rule_on(&self, record: Record<'_>, context: &mut Context<'_>) -> Result<()> {
        match (self.rule, record) {
            (Rule::Boards(rule), Record::Board(record)) => rule(record, context),
            (Rule::Tiles(rule), Record::Tiles(record)) => rule(record, context),
            _ => Err(Code::NotRecords.because("this verb reads no such record")),
        }
    }

    pub(crate) fn summary(&self) -> Summary {
        Summary::new(self.subject, self.verdicts)
    }
}

impl Task {
    /// The game and the verb, as in `connect audit`.
    pub fn name(self) -> &'static str {
        self.verb().name
    }

    /// The game that it rules on.
    pub fn game(self) -> Game {
        self.verb().subject.game()
    }

    /// Its line in `--help`, and the arguments of some calls; `None` if it is no command of its own.
    pub fn help(self) -> Option<(&'static str, &'static [&'static str])> {
        Some((self.verb().about?, self.verb().examples))
    }

    /// What it can write, the default first.
    pub fn forms(self) -> &'static [Form] {
        self.verb().forms
    }

    /// Whether its report is the record itself, with no place and no error in it.
    pub fn writes_records(self) -> bool {
        !self.verb().record_starts.is_empty()
    }

    /// Whether it has inputs.
    pub fn reads_records(self) -> bool {
        !matches!(self.verb().rule, Rule::Nothing)
    }

    /// Whether it is an audit, whose point is what is wrong with a record.
    pub fn is_audit(self) -> bool {
        self.forms() == FORMS_OF_AN_AUDIT
    }

    /// Whether its summary has the full standings, and its text tells of clean games too.
    pub fn has_standings(self) -> bool {
        self.verb().has_standings
    }

    /// Whether one record may take long.
    pub fn searches(self) -> bool {
        self.verb().effort != Effort::Slight
    }

    /// Whether it uses the solver.
    pub fn solves(self) -> bool {
        self.verb().effort == Effort::Solver
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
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
    pub(super) fn budget(&self, default: u64) -> Budget<'a> {
        self.options.search_budget(default, self.stop)
    }

    #[inline]
    pub(super) fn deliver<R: Ruling + Counted>(&mut self, ruling: &R) -> Result<()> {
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
        if cfg!(feature = "slim") {
            return Ok(());
        }
        ruling.count(self.summary);
        if self.options.standings {
            ruling.count_players(self.summary);
        }
        if self.options.tournament {
            ruling
                .played()
                .into_iter()
                .chain(ruling.meetings())
                .for_each(|game| self.summary.add_game(&game));
        }
        Ok(())
    }
}
