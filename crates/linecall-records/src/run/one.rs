//! Records, settings and tiles that a program holds in memory.

use std::sync::atomic::AtomicBool;

use linecall::dominoes::Tile;

use super::call::Detail;
use super::tally::Tally;
use crate::fields::binding::{Binding, Fields, Row};
use crate::fields::record::RecordReader;
use crate::fields::settings;
use crate::model::datum::Datum;
use crate::model::note::Note;
use crate::model::options::Options;
use crate::model::problem::{Code, Problem};
use crate::model::request::{InPlace, Request, Subject};
use crate::model::roles::{Game, Role, RoleMap};
use crate::notation::tiles;
use crate::syntax::value::{Kind, Object, Value};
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
        match self.task.verb().subject {
            Subject::Grids | Subject::Positions => Some(InPlace::Board),
            Subject::Games => Some(InPlace::Moves),
            Subject::Values => None,
            Subject::Tiles | Subject::LooseTiles | Subject::Hands => Some(InPlace::Tiles),
        }
    }

    /// Whether a list is rows, or as many cells as a board has. No legal game is as long in three columns.
    fn is_board(&self, list: Value<'_>) -> bool {
        let items = list.items().unwrap_or_default();
        let is_row = |item: &Value<'_>| {
            item.kind() == Kind::List || item.kind() == Kind::Text && item.text().len() > 2
        };
        let is_cell = |item: &Value<'_>| item.integer().ok().is_none_or(|number| number <= 2);
        items.iter().any(is_row)
            || items.len() == self.boards.shape.cells()
                && self.boards.shape.columns() > 3
                && items.iter().all(is_cell)
    }

    /// Rules on one record: its fields, or else what [`Options::in_place`] says. A search ends
    /// undecided once `stop` is set.
    pub fn rule_on(self, record: &Datum, stop: &AtomicBool) -> Answer {
        let (subject, whole) = (self.task.verb().subject, Value::given("the record", record));
        let role = match self.in_place() {
            Some(InPlace::Board) => Role::Board,
            None if self.is_board(whole) => Role::Board,
            Some(InPlace::Moves) | None => Role::Moves,
            Some(InPlace::Tiles) => Role::Tiles,
        };
        let request = Request::new(self.with_solver(), subject, None);
        let bare = || Object {
            whole,
            members: vec![whole.renamed(request.options.map.field(role).unwrap_or(role.name()))],
        };
        let object = (whole.kind() == Kind::Object)
            .then(|| whole.object().ok())
            .flatten()
            .unwrap_or_else(bare);
        let detail = Detail::each(|ruling| Some(ruling.detached()));
        let mut tally = Tally::new(&request, &detail, stop);
        RecordReader::new(&request).object(object, None, &mut tally);
        let mut sheet = tally.finish();
        let (ruling, id) = sheet.entries.pop().map_or_else(
            || (Err(Code::NoRecords.because("there is no record in it")), None),
            |entry| (entry.outcome, entry.id),
        );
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
}
