//! Takes the records of one chunk from the readers, and keeps what the view wants of each.

use std::fmt::Write;
use std::sync::atomic::AtomicBool;

use linecall::Budget;
use linecall::connect::{Batch, Outcome};

use super::connect_audit::AuditedGame;
use super::connect_judge::JudgedBoard;
use super::connect_reconstruct::ReconstructedBoard;
use super::dominoes_audit::AuditedHand;
use super::dominoes_judge::JudgedTiles;
use super::dominoes_reconstruct::ArrangedTiles;
use super::{Finding, Status};
use crate::options::{Options, Task};
use crate::problem::{Problem, Result};
use crate::read::Sink;
use crate::read::connect::BoardRecord;
use crate::read::connect::npy::Stack;
use crate::read::dominoes::TileRecord;
use crate::run::View;
use crate::show::words::symbol_name;
use crate::summary::Summary;

/// About what an item takes in memory, besides its text.
const ITEM_BYTES: usize = 256;

pub(crate) enum Item {
    /// A record's line, and what the view made of it.
    Verdict(Option<u64>, String),
    Unreadable(Problem),
}

/// What came of one chunk.
pub(crate) struct Rulings {
    pub(crate) summary: Summary,
    /// Each with the index of its record in the chunk.
    pub(crate) items: Vec<(u64, Item)>,
    pub(crate) codes: String,
    pub(crate) notes: Vec<(&'static str, String)>,
    /// About how much memory the items take.
    pub(crate) weight: usize,
}

pub(crate) struct Referee<'a> {
    options: &'a Options,
    view: &'a View,
    stop: &'a AtomicBool,
    pub(crate) rulings: Rulings,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(options: &'a Options, view: &'a View, stop: &'a AtomicBool) -> Referee<'a> {
        let (items, codes, notes, weight) = Default::default();
        Referee {
            options,
            view,
            stop,
            rulings: Rulings { summary: Summary::new(options.task), items, codes, notes, weight },
        }
    }

    fn add(&mut self, line: Option<u64>, finding: Result<impl Finding>) {
        let finding = match finding {
            Ok(finding) => finding,
            Err(problem) => return self.problem(line.into_iter().fold(problem, Problem::on_line)),
        };
        match self.view {
            View::Summary => {}
            View::Codes => {
                // Writing to a string cannot fail.
                let _ = finding.code().map(|code| writeln!(self.rulings.codes, "{code}"));
            }
            View::Each(render) => {
                if let Some(text) = render(&finding) {
                    self.rulings.weight += text.len();
                    self.keep(Item::Verdict(line, text));
                }
            }
        }
        self.rulings.summary.add_records(finding.status(), 1);
        finding.count(&mut self.rulings.summary);
    }

    fn budget(&self, steps: u64) -> Budget<'a> {
        Budget::from(steps).until(self.stop)
    }

    fn keep(&mut self, item: Item) {
        self.rulings.weight += ITEM_BYTES;
        self.rulings.items.push((self.rulings.summary.records(), item));
    }

    fn board_of_stack(&mut self, stack: &Stack<'_>, index: usize) {
        match stack.record(index) {
            Ok(record) => self.board(None, &record),
            Err(problem) => self.problem(problem),
        }
    }

    /// Counts the codes of valid boards from a batch.
    fn add_codes(&mut self, codes: &[u8]) {
        self.rulings.summary.add_records(Status::Clean, codes.len() as u64);
        for outcome in Outcome::ALL {
            let count = memchr::memchr_iter(outcome.code(), codes).count();
            self.rulings.summary.add_verdict(outcome.name(), count as u64);
        }
        if matches!(self.view, View::Codes) {
            self.rulings
                .codes
                .extend(codes.iter().flat_map(|code| [char::from(b'0' + (code & 7)), '\n']));
        }
    }
}

impl Sink for Referee<'_> {
    fn board(&mut self, line: Option<u64>, record: &BoardRecord) {
        if let Some(symbols) = record.symbols.as_ref().filter(|_| record.symbols_are_inferred) {
            self.note("symbols", || {
                let [empty, one, two] = symbols.0.each_ref().map(|symbol| symbol_name(symbol));
                format!("read {empty} as empty, {one} as player 1 and {two} as player 2; --symbols changes that")
            });
        }
        match self.options.task {
            Task::ConnectAudit => self.add(line, Ok(AuditedGame::new(record))),
            Task::ConnectReconstruct => self.add(
                line,
                ReconstructedBoard::new(record, self.budget(self.options.boards.budget)),
            ),
            _ => self.add(line, JudgedBoard::new(record)),
        }
    }

    fn tiles(&mut self, line: u64, record: TileRecord) {
        let (line, budget) = (Some(line), self.budget(self.options.tiles.budget));
        match self.options.task {
            Task::DominoesAudit => self.add(line, AuditedHand::new(record)),
            _ if record.tiles.is_empty() => self.add(
                line,
                Err::<JudgedTiles, _>(Problem::new("no_tiles", "this record has no tile")),
            ),
            Task::DominoesReconstruct => self.add(line, Ok(ArrangedTiles::new(record, None))),
            Task::DominoesLongest => self.add(line, Ok(ArrangedTiles::new(record, Some(budget)))),
            _ => self.add(line, Ok(JudgedTiles::new(record))),
        }
    }

    fn problem(&mut self, problem: Problem) {
        if matches!(self.view, View::Codes) {
            self.rulings.codes.push_str("?\n");
        }
        self.keep(Item::Unreadable(problem));
        self.rulings.summary.add_unreadable(true);
    }

    fn stack(&mut self, stack: &Stack<'_>) {
        let mut codes = vec![Batch::INVALID; stack.len()];
        if self.options.task == Task::ConnectJudge && !matches!(self.view, View::Each(_)) {
            let ((cells, encoding), options) = (stack.cells(), &self.options.boards);
            let batch = Batch::new(stack.shape(), options.x)
                .with_gravity(options.gravity)
                .with_encoding(encoding);
            // The lengths match; and if they did not, each board would be read singly below.
            let _ = batch.judge(&cells, &mut codes);
        }
        let mut start = 0;
        for index in memchr::memchr_iter(Batch::INVALID, &codes) {
            if start < index {
                self.add_codes(&codes[start..index]);
            }
            self.board_of_stack(stack, index);
            start = index + 1;
        }
        self.add_codes(&codes[start..]);
    }

    fn note(&mut self, topic: &'static str, text: impl FnOnce() -> String) {
        if self.rulings.notes.iter().all(|(known, _)| *known != topic) {
            self.rulings.notes.push((topic, text()));
        }
    }
}
