//! Records and tiles that a program holds in memory.

use std::sync::atomic::AtomicBool;

use linecall::dominoes::{Rules, Setting, Step, Tile};

use super::call::Detail;
use super::tally::Tally;
use crate::fields::hands::read_move;
use crate::fields::record::RecordReader;
use crate::model::datum::Datum;
use crate::model::note::Note;
use crate::model::options::Options;
use crate::model::problem::{Code, Problem};
use crate::model::request::InPlace;
use crate::notation::tiles;
use crate::syntax::value::Value;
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

    /// Rules on one record: its fields, or else what [`Options::in_place`] says. A search ends
    /// undecided once `stop` is set.
    pub fn rule_on(self, record: &Datum, stop: &AtomicBool) -> Answer {
        let request = self.task.verb().request(Options { only: None, ..self });
        let detail = Detail::each(|ruling| Some(ruling.detached()));
        let mut tally = Tally::new(&request, &detail, stop);
        RecordReader::new(&request).datum(record, &mut tally);
        let mut results = tally.finish();
        let (ruling, id) = results.entries.pop().map_or_else(
            || (Err(Code::NoRecords.because("there is no record in it")), None),
            |entry| (entry.outcome, entry.id),
        );
        let unfound = || request.options.map.unfound(results.found);
        let ruling = ruling.and_then(|ruling| unfound().map_or(Ok(ruling), Err));
        Answer { ruling, id, notes: results.notes }
    }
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
        read_move(&object, object.require("player")?.count()?, &rules, false)
    }
}
