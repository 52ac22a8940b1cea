//! Reads a record of either game from its fields, and tells the sink of all that comes of it.

use std::borrow::Cow;

use linecall::connect::{Claim, Rules};

use super::binding::{self, Binding, Fields, Row, Series};
use super::episode::{Episode, are_steps};
use super::{advice, arena, connect, connectx, dominoes, dropped, partition, unchecked};
use crate::model::datum::Datum;
use crate::model::game::Game;
use crate::model::game_options::BoardOptions;
use crate::model::note::Topic;
use crate::model::place::{Origin, SourceText};
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{BoardRecord, Hands, ReadBoard, Record, Sink};
use crate::model::request::{InPlace, Request, Subject};
use crate::model::roles::{Role, RoleSet};
use crate::model::spelling::{UNCALCULATED, without_formula_guard};
use crate::model::words::quote;
use crate::syntax::value::{Kind, Object, Value};

/// Reads the records of one chunk.
pub(crate) struct RecordReader<'a> {
    request: &'a Request,
    /// How many records were read, and a digest of the names in the last one.
    records: usize,
    last_names: usize,
    /// The roles whose fields, which the user named, some record has had.
    found: RoleSet,
    has_partition: bool,
    /// The board of the next record, if its format had a quicker way to read it.
    pub(crate) known_board: Option<ReadBoard>,
    /// Each Connect X record is read into this one.
    board_record: BoardRecord,
}

impl<'a> RecordReader<'a> {
    pub(crate) fn new(request: &'a Request) -> RecordReader<'a> {
        RecordReader {
            request,
            records: 0,
            last_names: 0,
            found: RoleSet::default(),
            has_partition: partition::has_columns(request),
            known_board: None,
            board_record: BoardRecord::new(&request.options.boards),
        }
    }

    /// Reads a record in memory: its fields, or else just its board, moves or tiles.
    pub(crate) fn datum(&mut self, record: &Datum, sink: &mut dyn Sink) {
        let (request, whole) = (self.request, Value::given("the record", record));
        let role = match request.subject.in_place() {
            Some(InPlace::Tiles) => Role::Tiles,
            Some(InPlace::Board) => Role::Board,
            None if is_board(whole, &request.options.boards) => Role::Board,
            Some(InPlace::Moves) | None => Role::Moves,
        };
        let is_episode = matches!(record, Datum::List(_)) && are_steps(whole);
        let name = if is_episode {
            "steps"
        } else {
            request.options.map.field(role).unwrap_or(role.name())
        };
        let fields = (whole.kind() == Kind::Object).then(|| whole.object().ok()).flatten();
        self.object(
            fields.unwrap_or_else(|| Object { whole, members: vec![whole.renamed(name)] }),
            None,
            sink,
        );
    }

    /// Reads an object. `source_text` is its text, if it has any.
    #[inline]
    pub(crate) fn object(
        &mut self,
        object: Object<'_>,
        source_text: Option<SourceText<'_>>,
        sink: &mut dyn Sink,
    ) {
        let (request, written) = (self.request, object.members.len());
        let mut object = Object { members: object.members, whole: object.whole };
        for (_, path) in request.options.map.named().filter(|(_, path)| path.contains('.')) {
            if !object.members[..written].iter().any(|member| member.is_named(path)) {
                object.members.extend(object.whole.at_path(path).map(|value| value.renamed(path)));
            }
        }
        let names = object.members.iter().map(|member| member.name);
        match Binding::new(names.clone(), &request.options.map, request.game()) {
            Ok(mut binding) => {
                if !binding.has_subject() {
                    binding.series = series_among(&names.collect::<Vec<_>>(), &binding, request);
                }
                let fields = Fields { binding: &binding, row: Row::Members(&object.members) };
                self.fields(&fields, Some(&object), source_text, sink);
            }
            Err(problem) => refuse(problem, None, source_text, sink),
        }
    }

    /// Reads a row of a table, or the members of this object.
    #[inline]
    pub(crate) fn fields(
        &mut self,
        fields: &Fields<'_>,
        object: Option<&Object<'_>>,
        source_text: Option<SourceText<'_>>,
        sink: &mut dyn Sink,
    ) {
        let (binding, members, whole);
        let fields = if self.has_partition {
            (binding, members) = partition::with_columns(fields, self.request);
            whole = Fields { binding: &binding, row: Row::Members(&members) };
            &whole
        } else {
            fields
        };
        let mut digits = itoa::Buffer::new();
        let id = match fields.entry(Role::Id).and_then(Value::typed_integer) {
            Some(number) => Some(digits.format(number).into()),
            None => id_of(fields, sink),
        };
        let origin =
            Origin { line: source_text.map(|source_text| source_text.line), id: id.as_deref() };
        if let Err(problem) = self.read(fields, object, origin, sink) {
            refuse(
                object.and_then(advice::whole_frame).unwrap_or(problem),
                origin.id,
                source_text,
                sink,
            );
        }
    }

    #[inline]
    fn read(
        &mut self,
        fields: &Fields<'_>,
        object: Option<&Object<'_>>,
        origin: Origin<'_>,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let request = self.request;
        if request.is_sheet {
            refuse_uncalculated(fields)?;
        }
        for (role, field) in request.options.map.named() {
            if fields.binding.has(role) || partition::roles(request).any(|given| given == role) {
                if self.found.insert(role) {
                    sink.found(role);
                }
                continue;
            }
            let problem = || advice::absent(role, field, &names_of(fields));
            if role.is_subject() && !fields.binding.has_subject() {
                return Err(problem());
            }
            sink.note(Topic::Left(role), &|| Some(problem().to_string()));
        }
        for &role in &fields.binding.doubled {
            sink.note(Topic::Left(role), &|| {
                Some(format!("left {}, since two fields have that name", role.name()))
            });
        }
        match request.game() {
            Game::Connect => {
                if connect::read(
                    fields,
                    self.known_board.take(),
                    &mut self.board_record,
                    request,
                    sink,
                )? {
                    if self.is_time_for_advice(fields) {
                        self.advise(
                            fields,
                            Some(&self.board_record),
                            self.board_record.game.claim.is_some(),
                            sink,
                        );
                    }
                } else {
                    self.board_record = self
                        .episode(fields, object, sink)?
                        .ok_or_else(|| self.lacks("board and no moves", fields, object))?;
                }
                sink.record(origin, Record::Board(&self.board_record));
            }
            Game::Dominoes => {
                let record = dominoes::read(fields, request, sink)?
                    .ok_or_else(|| self.lacks("tiles and no hands", fields, object))?;
                if self.is_time_for_advice(fields) {
                    let has_claim = record.hand.as_ref().is_none_or(|play| match &play.hands {
                        Hands::One(hand) => hand.claim != Default::default(),
                        Hands::Match(played) => played.winner.is_some() || played.totals.is_some(),
                    });
                    self.advise(fields, None, has_claim, sink);
                }
                sink.record(origin, Record::Tiles(&record));
            }
        }
        Ok(())
    }

    /// Looking at the fields with no role is slow. So of records with the same names it is done for
    /// the first few, and then for one now and again.
    #[inline]
    fn is_time_for_advice(&mut self, fields: &Fields<'_>) -> bool {
        if fields.width() == 1 && !self.request.is_for_convert {
            return false;
        }
        let names = match fields.row {
            Row::Members(members) => members.iter().fold(0usize, |digest, member| {
                digest.rotate_left(11)
                    ^ member.name.len() << 8
                    ^ usize::from(member.name.bytes().last().unwrap_or(0))
            }),
            Row::Cells { .. } | Row::Given { .. } => 0,
        };
        let is_new = std::mem::replace(&mut self.last_names, names) != names;
        self.records += 1;
        is_new || self.records <= 8 || self.records.is_multiple_of(256)
    }

    #[cold]
    fn advise(
        &self,
        fields: &Fields<'_>,
        board: Option<&BoardRecord>,
        has_claim: bool,
        sink: &mut dyn Sink,
    ) {
        let request = self.request;
        if request.is_for_convert {
            dropped::note_spare(fields, request.game(), sink);
        }
        let is_claim_named =
            fields.binding.has(Role::Winner) || request.options.map.field(Role::Winner).is_some();
        let is_score_named =
            fields.binding.has(Role::Score) || request.options.map.field(Role::Score).is_some();
        if request.subject == Subject::Values && !is_score_named {
            unchecked::note_unchecked_score(fields, sink);
        }
        if request.subject.has_claims() && !has_claim && !is_claim_named {
            unchecked::note_unchecked_result(fields, board, sink);
        } else if request.subject == Subject::Hands && !request.options.map.is_off(Role::Score) {
            let unread = fields.spare().chain(fields.get(Role::Score));
            unchecked::note_unchecked_points(unread, unchecked::CLAIMS_OF_PLAY, sink);
        } else if request.subject.has_claims() && request.options.map.field(Role::Winner).is_none()
        {
            unchecked::note_second_result(fields, sink);
        }
        if board.is_some() {
            advice::note_likelier_game(fields, request, sink);
            advice::note_doubtful_x(fields, request, sink);
        }
        advice::note_misspelt_name(fields, request, sink);
    }

    /// `None` if the record is no episode of Kaggle's.
    fn episode(
        &self,
        fields: &Fields<'_>,
        object: Option<&Object<'_>>,
        sink: &mut dyn Sink,
    ) -> Result<Option<BoardRecord>> {
        let Some(object) = object.filter(|object| matches!(object.get("steps"), Ok(Some(_))))
        else {
            return Ok(None);
        };
        let name = object.get("name")?.map(Value::text).unwrap_or("connectx".into());
        let read = match &*name.to_ascii_lowercase() {
            "connectx" => connectx::read,
            "open_spiel_connect_four" => arena::read,
            _ if object.get("configuration")?.is_none() => return Ok(None),
            _ => {
                return Err(
                    Code::NotRecords.because(format!("this is an episode of {}", quote(&name)))
                );
            }
        };
        let Some(episode) = Episode::new(object)? else { return Ok(None) };
        let (mut record, forfeit) = read(&episode, &self.request.options.boards)?;
        if episode.configuration.members.is_empty() {
            let Rules { shape, x, .. } = record.game.rules;
            sink.note(Topic::Reading, &|| Some(format!("its steps have no configuration, so they were read as with --rows {} --columns {} -x {}", shape.rows(), shape.columns(), x.get())));
        }
        let map = &self.request.options.map;
        if self.request.is_for_convert {
            dropped::note_episode(sink);
        }
        if episode.is_void()? {
            (record.game.claim, record.is_void) = (Some(Claim::NoWinner), true);
        } else if forfeit.is_some() && !map.is_off(Role::Forfeit) || !map.is_off(Role::Winner) {
            record.game.claim = Some(episode.claim(forfeit.as_ref())?);
            record.forfeit_cause = forfeit.map(|forfeit| forfeit.cause);
        }
        if map.is_off(Role::Board) {
            record.game.snapshots.clear();
        }
        let teams = object.get("info")?.and_then(|info| info.at_path("TeamNames")?.present());
        record.players = match connect::players(fields, self.request, sink)? {
            None => teams.map(connect::two_names).transpose()?.flatten(),
            names => names,
        };
        Ok(Some(record))
    }

    fn lacks(&self, what: &str, fields: &Fields<'_>, object: Option<&Object<'_>>) -> Problem {
        let problem = object.map_or_else(
            || Code::MissingField.because(format!("this row has no {what}")),
            |object| object.lacks(what),
        );
        let is_blank = fields.binding.has_subject();
        let hint = advice::likely_subject(fields, self.request).map(|(hint, _)| hint);
        problem.with_any_hint(
            hint.or_else(|| advice::save_moves_as_table(object?, self.request))
                .or_else(|| advice::name_the_subject(&names_of(fields), self.request))
                .filter(|_| !is_blank),
        )
    }
}

#[inline]
pub(crate) fn id_of<'a>(fields: &Fields<'a>, sink: &mut dyn Sink) -> Option<Cow<'a, str>> {
    match (fields.row, fields.binding.field(Role::Id)) {
        // `convert` writes an id as it is, but for the guard against formulas.
        (Row::Cells { cells, .. }, Some(id)) if fields.binding.is_own_form() => {
            cells.get(id).filter(|id| !id.is_empty()).map(|id| without_formula_guard(id).into())
        }
        _ => connect::name(Role::Id, fields, sink),
    }
}

/// Even an id or a name is refused, since all such cells read alike and would merge games or players.
fn refuse_uncalculated(fields: &Fields<'_>) -> Result<()> {
    let mut values = Role::ALL.iter().filter_map(|&role| fields.get(role));
    values.find(|value| value.text() == UNCALCULATED).map_or(Ok(()), |value| {
        let problem = Code::BadField
            .because(format!("{} is a formula with no stored value", quote(value.name)));
        Err(value.blame(problem.with_hint("save the workbook again from a spreadsheet program")))
    })
}

/// Puts a problem in the place of a record, whose text is `source_text` if it has any.
pub(crate) fn refuse(
    problem: Problem,
    id: Option<&str>,
    source_text: Option<SourceText<'_>>,
    sink: &mut dyn Sink,
) {
    let origin = Origin { line: source_text.map(|source_text| source_text.line), id };
    sink.problem(origin, source_text.into_iter().fold(problem, Problem::locate));
}

/// Whether a value is rows, or as many cells as a board has. No legal game is as long in three columns.
fn is_board(value: Value<'_>, options: &BoardOptions) -> bool {
    let items = value.items().unwrap_or_default();
    let is_row = |item: &Value<'_>| {
        item.kind() == Kind::List || item.kind() == Kind::Text && item.text().len() > 2
    };
    let is_cell = |item: &Value<'_>| item.integer().ok().is_none_or(|number| number <= 2);
    value.kind() == Kind::Text && value.text().contains(['/', '\n'])
        || items.iter().any(is_row)
        || items.len() == options.shape.cells()
            && options.shape.columns() > 3
            && items.iter().all(is_cell)
}

fn names_of<'a>(fields: &Fields<'a>) -> Vec<&'a str> {
    (0..fields.width()).map(|field| fields.at(field).name).collect()
}

/// The numbered fields that hold a record's cells, moves or tiles, as a row of a data frame has them.
fn series_among(names: &[&str], binding: &Binding, request: &Request) -> Option<Series> {
    let (spare, cells) = (binding.spare(names.len()), request.options.boards.shape.cells());
    let numbered = binding::numbered(names, &spare, cells);
    let fields = if numbered.is_empty() && spare.len() == cells.max(9) { spare } else { numbered };
    let first = names[*fields.first()?];
    let role = match request.game() {
        Game::Connect if binding::names_a_move(first) => Role::Moves,
        Game::Connect if fields.len() == cells => Role::Board,
        Game::Dominoes
            if binding::names_a_move(first) || first.to_lowercase().starts_with("tile") =>
        {
            Role::Tiles
        }
        _ => return None,
    };
    request.options.map.field(role).is_none().then_some(Series { role, fields })
}
