//! A Connect X record, from its fields.

use std::borrow::Cow;

use linecall::connect::Claim;

use super::binding::{Fields, Row};
use super::{advice, settings, turns};
use crate::model::note::Topic;
use crate::model::options::BoardOptions;
use crate::model::problem::Result;
use crate::model::record::{BoardRecord, ReadBoard, Sink};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::words::quote;
use crate::notation::{boards, cells, claim};
use crate::syntax::value::{Kind, Value};

/// Reads into `record`, whose memory for moves is kept, and says whether there is a board or a game.
/// `known` is the board, if that is read already.
#[inline]
pub(super) fn read(
    fields: &Fields<'_>,
    known: Option<ReadBoard>,
    record: &mut BoardRecord,
    request: &Request,
    sink: &mut dyn Sink,
) -> Result<bool> {
    let map = &request.options.map;
    let options = settings::for_boards(fields, &request.options.boards, Some(map))?;
    let spare_moves = record.game.moves.take();
    *record = BoardRecord::new(&options);
    if let Some(board) = if known.is_some() { known } else { board(fields, &options)? } {
        record.set_board(board);
    }
    // A blank cell is a game with no move yet, unless a board beside it shows that it is just blank.
    let blank =
        || fields.entry(Role::Moves).filter(|value| value.is_cell() && record.game.board.is_none());
    let (written, mut score_after_moves) = (fields.get(Role::Moves), None);
    if let Some(series) = fields.series(Role::Moves) {
        record.read_move_list(&fields.played(series), &options)?;
    } else if let Some(moves) = written.or_else(blank)
        && !advice::is_count_of_moves(moves, fields, record, request, sink)?
    {
        if written.is_none() {
            sink.note(Topic::Left(Role::Moves), &|| {
                Some("read a blank cell of moves as a game with no move yet".into())
            });
        }
        record.game.moves = spare_moves;
        score_after_moves = record.read_moves_of(moves, &options)?;
    }
    if record.game.board.is_none() && record.game.moves.is_none() {
        return Ok(false);
    }
    if request.reads_scores() {
        let score = fields
            .get(Role::Score)
            .or(score_after_moves.as_deref().map(|score| Value::cell("score", score)));
        record.score = score.and_then(|score| claim::score_of(score, sink));
    }
    record.players = players(fields, request, sink)?;
    record.game.claim = match fields.get(Role::Winner) {
        Some(value) => {
            let hint = || advice::name_the_players(value, fields);
            winner(value, record, sink)
                .map_err(|problem| problem.with_any_hint(hint()))
                .map_err(settings::or_leave(Role::Winner, map))?
        }
        None => None,
    };
    let forfeit = fields
        .read(Role::Forfeit, claim::forfeit_of)
        .map_err(settings::or_leave(Role::Forfeit, map))?;
    if let Some(cause) = forfeit.flatten() {
        (record.game.claim, record.forfeit_cause) =
            (Some(claim::by_forfeit(record.game.claim)), cause);
    }
    if fields.binding.has_rare_roles {
        turns::read(fields, record, &options, map, sink)?;
    }
    Ok(true)
}

#[inline]
fn board(fields: &Fields<'_>, options: &BoardOptions) -> Result<Option<ReadBoard>> {
    let board = match (fields.series(Role::Board), fields.row, fields.get(Role::Board)) {
        (Some(series), Row::Cells { cells, .. }, _) => cells::from_flat(
            &series.iter().map(|&field| &*cells[field]).collect::<Vec<_>>(),
            options,
        )?,
        (Some(series), _, _) => {
            boards::of_cells(series.iter().map(|&field| fields.at(field)), options)?
        }
        (None, _, Some(value)) => boards::board_of(value, options)?,
        (None, _, None) => return Ok(None),
    };
    let shape = board.grid.shape();
    for (role, found) in [(Role::Rows, shape.rows()), (Role::Columns, shape.columns())] {
        if let Some(stated) = fields.get(role).filter(|stated| stated.count() != Ok(found)) {
            return Err(stated.is_not(&format!("{found}, as the board has")));
        }
    }
    Ok(Some(board))
}

#[inline]
fn winner(value: Value<'_>, record: &BoardRecord, sink: &mut dyn Sink) -> Result<Option<Claim>> {
    let claim = claim::winner_of(value, record)?;
    if record.players.is_some()
        && claim::by_name(&value.text(), record).is_some_and(|by_name| Some(by_name) != claim)
    {
        sink.note(Topic::Left(Role::Players), &|| {
            Some(format!(
                "the winner {} is also a player's name, but was not read as that",
                quote(&value.text())
            ))
        });
    }
    Ok(claim)
}

/// The names in `player1` and `player2`, or else in `players`.
#[inline]
pub(super) fn players(
    fields: &Fields<'_>,
    request: &Request,
    sink: &mut dyn Sink,
) -> Result<Option<Box<[String; 2]>>> {
    if ![Role::Players, Role::Player1, Role::Player2]
        .iter()
        .any(|&role| fields.binding.field(role).is_some())
    {
        return Ok(None);
    }
    let [one, two] = [Role::Player1, Role::Player2].map(|role| name(role, fields, sink));
    let are_mapped = || {
        [Role::Player1, Role::Player2].iter().any(|&role| request.options.map.field(role).is_some())
    };
    let names = match (one, two, fields.get(Role::Players)) {
        (_, _, Some(list)) if !are_mapped() && (!list.is_cell() || two_names(list).is_ok()) => {
            two_names(list).map_err(settings::or_leave(Role::Players, &request.options.map))?
        }
        (Some(one), Some(two), _) => Some(Box::new([one.into_owned(), two.into_owned()])),
        (None, None, None) => return Ok(None),
        _ => None,
    };
    if names.is_none() {
        sink.note(Topic::Left(Role::Players), &|| {
            Some("left the players of a record that does not name both".into())
        });
    }
    Ok(names)
}

/// `None` if one of the two is missing.
pub(super) fn two_names(list: Value<'_>) -> Result<Option<Box<[String; 2]>>> {
    let names = list.each(|name| Ok(name.present().map(|name| name.text().into_owned())))?;
    let [one, two]: [_; 2] = names.try_into().map_err(|_| list.is_not("two names"))?;
    Ok(one.zip(two).map(|names| Box::new(names.into())))
}

/// The text of a field that names something. A list or the like is left, since it spoils no verdict.
#[inline]
pub(super) fn name<'a>(
    role: Role,
    fields: &Fields<'a>,
    sink: &mut dyn Sink,
) -> Option<Cow<'a, str>> {
    let value = fields.get(role)?;
    if matches!(value.kind(), Kind::Text | Kind::Number) {
        return Some(value.text());
    }
    sink.note(Topic::Left(role), &|| {
        Some(format!("left {}", value.is_not("text or a number").cause()))
    });
    None
}
