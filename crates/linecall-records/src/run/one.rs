//! Records, settings and tiles that a program holds in memory.

use std::sync::atomic::AtomicBool;

use linecall::dominoes::{Rules, Setting, Step, Tile};

use super::call::Detail;
use super::tally::Tally;
use crate::fields::binding::{Binding, Fields, Row};
use crate::fields::hands::read_move;
use crate::fields::record::RecordReader;
use crate::fields::settings;
use crate::model::datum::Datum;
use crate::model::note::Note;
use crate::model::options::Options;
use crate::model::problem::{Code, Problem};
use crate::model::request::{InPlace, Request, Subject};
use crate::model::roles::{Game, RoleMap};
use crate::notation::tiles;
use crate::syntax::value::{Object, Value};
use crate::verbs::ruling::Ruling;

/// What came of one record.
#[non_exhaustive]
pub struct Answer {
    /// The ruling, or why the record cannot be read.
    pub ruling: Result<Box<dyn Ruling>, Problem>,
    /// The record's own id.
    pub id: Option<String>,
    /// Remarks on how it was read.
    pub notes: Vec<Note>,
}

impl Options {
    /// Gives a role to the field of this name or dotted path. With an empty name, the role is not read.
    ///
    /// # Errors
    ///
    /// If the task's game has no such role, or the role was given a field already.
    pub fn map_role(&mut self, role: &str, field: &str) -> Result<(), Problem> {
        self.map.insert(role, field, self.task.verb().subject.game())
    }

    /// Takes settings from fields, by the names under which a record gives its own.
    ///
    /// # Errors
    ///
    /// If `settings` is not [`Datum::Fields`], or a setting has a value that it cannot have.
    pub fn with_settings(self, settings: &Datum) -> Result<Options, Problem> {
        self.with_members(&Value::given("the settings", settings).object()?)
    }

    pub(crate) fn with_members(mut self, object: &Object<'_>) -> Result<Options, Problem> {
        let subject = self.task.verb().subject;
        let binding = Binding::new(
            object.members.iter().map(|member| member.name),
            &RoleMap::default(),
            subject.game(),
        )?;
        let fields = Fields { binding: &binding, row: Row::Members(&object.members) };
        let is_wanted =
            |role| settings::is_used(role, subject) || settings::is_used(role, Subject::Hands);
        match subject.game() {
            Game::Connect => {
                self.boards = settings::for_boards(&fields, &self.boards, None)?.into_owned()
            }
            Game::Dominoes => {
                self.tiles =
                    settings::for_tiles(&fields, &self.tiles, is_wanted, None)?.into_owned()
            }
        }
        Ok(self)
    }

    /// What a record with no fields is, unless the verb takes either a game or a board.
    pub fn in_place(&self) -> Option<InPlace> {
        self.task.verb().subject.in_place()
    }

    /// Rules on one record: its fields, or else what [`Options::in_place`] says. A search ends
    /// undecided once `stop` is set.
    pub fn rule_on(self, record: &Datum, stop: &AtomicBool) -> Answer {
        let subject = self.task.verb().subject;
        let request = Request::new(Options { only: None, ..self }.settled(), subject, None);
        let detail = Detail::each(|ruling| Some(ruling.detached()));
        let mut tally = Tally::new(&request, &detail, stop);
        RecordReader::new(&request).datum(record, &mut tally);
        let mut sheet = tally.finish();
        let (ruling, id) = sheet.entries.pop().map_or_else(
            || (Err(Code::NoRecords.because("there is no record in it")), None),
            |entry| (entry.outcome, entry.id),
        );
        let unfound = || request.options.map.unfound(sheet.found);
        let ruling = ruling.and_then(|ruling| unfound().map_or(Ok(ruling), Err));
        Answer { ruling, id, notes: sheet.notes }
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
