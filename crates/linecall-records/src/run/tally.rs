//! Takes the records of one chunk from a reader, has the verb rule on them, and keeps what is wanted.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use linecall::connect::{Batch, Outcome, RunLength, Shape};

use super::call::Detail;
use crate::model::note::{Note, Topic};
use crate::model::place::Origin;
use crate::model::problem::Problem;
use crate::model::record::{
    BoardRecord, DigitLines, GameCounter, Record, Sink, Stack, SymbolsFrom,
};
use crate::model::remedy::Change;
use crate::model::request::{Request, Subject};
use crate::model::roles::{Role, RoleSet};
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::words::symbol_name;
use crate::verbs::connect_audit::count_clean_games;
use crate::verbs::ruling::Ruling;
use crate::verbs::verb::{Context, Outlet, Verb};

/// The batch kernels serve only runs over many records.
const HAS_BATCHES: bool = !cfg!(feature = "slim");

/// Boards are judged together once they have so many cells.
const BLOCK_CELLS: usize = 32 << 10;

/// A record that there is something to say of.
pub(super) struct Entry<T> {
    /// Among the records of its chunk, from 0.
    pub(super) index: u64,
    pub(super) line: Option<u64>,
    pub(super) id: Option<String>,
    pub(super) outcome: Result<T, Problem>,
}

/// What came of one chunk.
pub(super) struct JobResults<T> {
    pub(super) summary: Summary,
    pub(super) entries: Vec<Entry<T>>,
    pub(super) codes: String,
    pub(super) notes: Vec<Note>,
    /// The roles whose fields, which the user named, some record had.
    pub(super) found: RoleSet,
}

pub(super) struct Tally<'a, T> {
    verb: &'static Verb,
    request: &'a Request,
    detail: &'a Detail<T>,
    stop: &'a AtomicBool,
    results: JobResults<T>,
    /// Boards that wait for the batch kernel, which takes them when no evidence is wanted.
    block: Option<Block>,
}

struct Block {
    shape: Shape,
    x: RunLength,
    cells: Vec<u8>,
}

impl<'a, T> Tally<'a, T> {
    pub(super) fn new(
        request: &'a Request,
        detail: &'a Detail<T>,
        stop: &'a AtomicBool,
    ) -> Tally<'a, T> {
        let (verb, boards) = (request.options.task.verb(), &request.options.boards);
        let has_block =
            HAS_BATCHES && verb.subject == Subject::Grids && !matches!(detail, Detail::Each(_));
        let block =
            has_block.then(|| Block { shape: boards.shape, x: boards.x, cells: Vec::new() });
        let results = JobResults {
            summary: verb.summary(),
            entries: Vec::new(),
            codes: String::new(),
            notes: Vec::new(),
            found: RoleSet::default(),
        };
        Tally { verb, request, detail, stop, results, block }
    }

    pub(super) fn finish(mut self) -> JobResults<T> {
        self.judge_block();
        self.results
    }

    /// Whether the record's board was put in the block.
    #[inline]
    fn add_to_block(&mut self, record: &BoardRecord) -> bool {
        let (Some(block), Some(grid), x) = (&self.block, &record.game.board, record.game.rules.x)
        else {
            return false;
        };
        if (block.shape, block.x) != (grid.shape(), x) || block.cells.len() >= BLOCK_CELLS {
            self.judge_block();
        }
        if let Some(block) = &mut self.block {
            (block.shape, block.x) = (grid.shape(), x);
            block.cells.extend_from_slice(grid.cells());
        }
        true
    }

    #[inline]
    fn judge_block(&mut self) {
        let Some(block) =
            self.block.as_mut().filter(|block| HAS_BATCHES && !block.cells.is_empty())
        else {
            return;
        };
        let mut codes = vec![Batch::INVALID; block.cells.len() / block.shape.cells()];
        // The lengths match, and the readers have checked every cell and gravity.
        let _ =
            Batch::new(block.shape, block.x).with_gravity(false).judge(&block.cells, &mut codes);
        block.cells.clear();
        self.add_outcomes(&codes);
    }

    /// Counts the codes of valid boards from the batch kernel.
    fn add_outcomes(&mut self, codes: &[u8]) {
        self.results.summary.add_records(Status::Clean, codes.len() as u64);
        for (verdict, outcome) in Outcome::ALL.into_iter().enumerate() {
            self.results
                .summary
                .add_verdict(verdict, memchr::memchr_iter(outcome.code(), codes).count() as u64);
        }
        if matches!(self.detail, Detail::Codes)
            && self.request.options.only.is_none_or(|only| only == Status::Clean)
        {
            self.results
                .codes
                .extend(codes.iter().flat_map(|code| [char::from(b'0' + (code & 7)), '\n']));
        }
    }

    #[cold]
    fn note_symbols(&mut self, record: &BoardRecord) {
        let (symbols, options) = (&record.shown_symbols().0, &self.request.options);
        let is_mixed = record.symbols_from == SymbolsFrom::ThisBoard;
        self.note(if is_mixed { Topic::MixedSymbols } else { Topic::Symbols }, &|| {
            let [empty, one, two] = symbols.each_ref().map(|symbol| symbol_name(symbol));
            let reading = format!("{empty} as empty, {one} as player 1 and {two} as player 2");
            Some(if is_mixed {
                format!("its boards differ in their symbols, so each was read by itself: one with {reading}")
            } else {
                format!("read {reading}, as with {}", options.word(&[Change::set("symbols", symbols.join(","))]))
            })
        });
    }

    fn keep(&mut self, index: u64, origin: Origin<'_>, outcome: Result<T, Problem>) {
        self.results.entries.push(Entry {
            index,
            line: origin.line,
            id: origin.id.map(Into::into),
            outcome,
        });
    }
}

impl<T> Sink for Tally<'_, T> {
    fn record(&mut self, origin: Origin<'_>, record: Record<'_>) {
        if let Record::Board(board) = record {
            if board.symbols_from != SymbolsFrom::Rule {
                self.note_symbols(board);
            }
            if self.add_to_block(board) {
                return;
            }
        }
        self.judge_block();
        let (index, mut presented, mut present) = (self.results.summary.records(), None, None);
        let outlet = match self.detail {
            Detail::Totals => Outlet::Nowhere,
            Detail::Codes => Outlet::Codes(&mut self.results.codes),
            Detail::Each(each) | Detail::EachFault(each) => {
                let wants_clean = matches!(self.detail, Detail::Each(_));
                let presented = &mut presented;
                Outlet::Each(present.insert(move |ruling: &dyn Ruling| {
                    if wants_clean || ruling.status() != Status::Clean {
                        *presented = each(ruling);
                    }
                }))
            }
        };
        let mut context = Context {
            options: &self.request.options,
            stop: self.stop,
            summary: &mut self.results.summary,
            outlet,
        };
        match (self.verb.rule_on(record, &mut context), presented) {
            (Ok(()), None) => {}
            (Ok(()), Some(presented)) => self.keep(index, origin, Ok(presented)),
            (Err(problem), _) => {
                self.problem(origin, origin.line.into_iter().fold(problem, Problem::on_line))
            }
        }
    }

    fn problem(&mut self, origin: Origin<'_>, problem: Problem) {
        self.judge_block();
        if matches!(self.detail, Detail::Codes) && self.request.options.only.is_none() {
            self.results.codes.push_str("?\n");
        }
        self.keep(self.results.summary.records(), origin, Err(problem));
        self.results.summary.add_unreadable(true);
    }

    fn stack(&mut self, stack: &dyn Stack) {
        let mut codes = vec![Batch::INVALID; stack.boards()];
        if HAS_BATCHES && self.block.is_some() {
            let ((cells, encoding), options) = (stack.cells(), &self.request.options.boards);
            let batch = Batch::new(stack.shape(), options.x)
                .with_gravity(options.gravity)
                .with_encoding(encoding);
            // The lengths match; and if they did not, each board would be read singly below.
            let _ = batch.judge(&cells, &mut codes);
        }
        for (valid, invalid) in valid_runs(&codes) {
            if !valid.is_empty() {
                self.judge_block();
                self.add_outcomes(&codes[valid]);
            }
            if let Some(index) = invalid {
                self.board_of(stack, index);
            }
        }
    }

    fn game_counter(&mut self) -> Option<&mut dyn GameCounter> {
        let options = &self.request.options;
        let hides_clean = matches!(self.detail, Detail::Totals | Detail::EachFault(_))
            || options.only == Some(Status::Faulty);
        (HAS_BATCHES
            && hides_clean
            && options.task.verb().counts_clean_games
            && !options.tournament)
            .then_some(self)
    }

    fn note(&mut self, topic: Topic, text: &dyn Fn() -> Option<String>) {
        if self.results.notes.iter().all(|note| note.topic != topic) {
            self.results.notes.extend(text().map(|text| topic.say(text)));
        }
    }

    fn found(&mut self, role: Role) {
        self.results.found.insert(role);
    }

    fn skip(&mut self, lines: usize) {
        self.results.summary.add_skipped_lines(lines);
    }
}

impl<T> GameCounter for Tally<'_, T> {
    fn digit_lines(&mut self, digits: DigitLines<'_>, read: &mut dyn FnMut(usize, &mut dyn Sink)) {
        let DigitLines { bytes, lines, left, rules } = digits;
        let mut codes = Batch::new(rules.shape, rules.x).judge_games(bytes, lines, left);
        for (code, line) in codes.iter_mut().zip(lines) {
            // A blank line is no game.
            *code = if line.is_empty() { Batch::INVALID } else { *code };
        }
        for (valid, invalid) in valid_runs(&codes) {
            let games =
                codes[valid.clone()].iter().copied().zip(lines[valid].iter().map(Range::len));
            count_clean_games(rules, games, &mut self.results.summary);
            if let Some(index) = invalid {
                read(index, self);
            }
        }
    }
}

/// Each run of valid codes, which may be empty, and the index of the invalid one that ends it.
fn valid_runs(codes: &[u8]) -> impl Iterator<Item = (Range<usize>, Option<usize>)> {
    let mut start = 0;
    memchr::memchr_iter(Batch::INVALID, codes).map(Some).chain([None]).map(move |invalid| {
        let end = invalid.unwrap_or(codes.len());
        (std::mem::replace(&mut start, end + 1)..end, invalid)
    })
}
