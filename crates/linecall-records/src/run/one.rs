//! Records and tiles that a program holds in memory.

use std::sync::atomic::AtomicBool;

use linecall::connect;
use linecall::dominoes::{Rules, Setting, Step, Tile};

use super::call::Detail;
use super::tally::Tally;
use crate::fields::hands::{ENDS, read_move};
use crate::fields::record::RecordReader;
use crate::formats::memory;
use crate::model::datum::Datum;
use crate::model::note::Note;
use crate::model::options::Options;
use crate::model::place::Origin;
use crate::model::problem::{Code, Problem};
use crate::model::record::{Record, Sink};
use crate::model::request::{InPlace, Request};
use crate::model::roles::RoleMap;
use crate::model::status::Status;
use crate::notation::tiles;
use crate::syntax::value::Value;
use crate::trial::outcome::settle;
use crate::verbs::position::game_of;
use crate::verbs::ruling::Ruling;

/// What came of one record.
pub struct Answer {
    /// The ruling, or why the record cannot be read.
    pub ruling: Result<Box<dyn Ruling>, Problem>,
    /// The record's own id.
    pub id: Option<String>,
    /// Remarks on how it was read.
    pub notes: Vec<Note>,
}

impl Options {
    /// What a record with no fields is, unless the verb takes either a game or a board.
    pub fn in_place(&self) -> Option<InPlace> {
        self.task.verb().subject.in_place()
    }

    /// The rules of a Connect X record, and how many pieces its last position has. They say whether
    /// an opening book would serve it.
    pub fn last_position(&self, record: &Datum) -> Option<(connect::Rules, usize)> {
        let (request, mut position) = (self.task.verb().request(self.clone()), LastPosition(None));
        RecordReader::new(&request).datum(record, &mut position);
        position.0
    }

    /// Rules on one record: its fields, or else what [`Options::in_place`] says. A search ends
    /// undecided once `stop` is set.
    pub fn rule_on(self, record: &Datum, stop: &AtomicBool) -> Answer {
        let request = self.task.verb().request(Options { only: None, ..self });
        let mut answer = rule(record, &request, stop);
        let is_clean = answer.ruling.as_ref().is_ok_and(|ruling| ruling.status() != Status::Faulty);
        // Most records are clean, and their lookalike fields were tried as they were read.
        if !is_clean {
            let outcome = settle(&memory::sample_of(record.clone()), request);
            match outcome.refusal {
                Some(problem) => answer.ruling = Err(problem),
                None if outcome.own.changes.is_empty() => {
                    answer.ruling = answer.ruling.map_err(|it| it.with_hints(outcome.hints().1))
                }
                None => {
                    let (request, note) = outcome.request();
                    answer = rule(record, &request, stop);
                    answer.notes.extend(note);
                }
            }
        }
        answer
    }
}

fn rule(record: &Datum, request: &Request, stop: &AtomicBool) -> Answer {
    let detail = Detail::each(|ruling| Some(ruling.detached()));
    let mut tally = Tally::new(request, &detail, stop);
    RecordReader::new(request).datum(record, &mut tally);
    let mut results = tally.finish();
    if results.entries.len() > 1 {
        results.entries[0].outcome =
            Err(Code::BadField.because("this is a list of records, and not one"));
        results.entries.truncate(1);
    }
    let (ruling, id) = results.entries.pop().map_or_else(
        || (Err(Code::NoRecords.because("there is no record in it")), None),
        |entry| (entry.outcome, entry.id),
    );
    let unfound = || request.options.map.unfound(results.found);
    let ruling = ruling.and_then(|ruling| unfound().map_or(Ok(ruling), Err));
    Answer { ruling, id, notes: results.notes }
}

/// Keeps the rules of a Connect X record, and the pieces on the board after its legal moves.
struct LastPosition(Option<(connect::Rules, usize)>);

impl Sink for LastPosition {
    fn record(&mut self, _: Origin<'_>, record: Record<'_>) {
        let Record::Board(record) = record else { return };
        let (rules, game) =
            (record.game.rules, game_of(record, connect::audit(&record.game).moves));
        self.0 = game.ok().map(|game| (rules, rules.shape.cells() - game.empty_cells()));
    }

    fn problem(&mut self, _: Origin<'_>, _: Problem) {}
}

impl Datum {
    /// One tile of any set: `64`, `"6-4"` or `[6, 4]`.
    ///
    /// # Errors
    ///
    /// If it is anything else.
    pub fn to_tile(&self) -> Result<Tile, Problem> {
        tiles::tile_of(Value::given("tile", self), tiles::largest_set())
    }

    /// A move of dominoes, as a record writes it, with its seat by number.
    ///
    /// # Errors
    ///
    /// If it is anything else.
    pub fn to_step(&self) -> Result<Step, Problem> {
        let (object, rules) = (
            Value::given("the move", self).object()?,
            Rules::default().with(Setting::Set(tiles::largest_set())),
        );
        read_move(
            &object,
            object.require("player")?.count()?,
            &rules,
            [false, true],
            &RoleMap::default(),
            &ENDS,
        )
    }
}
