//! The fields that say more of a Connect X game than most records do. `convert` writes them.

use linecall::connect::{Board, Claim, Ending, GameRecord, Grid, Player, Snapshot, Starter};

use crate::model::game_options::BoardOptions;
use crate::model::problem::Result;
use crate::model::record::BoardRecord;
use crate::model::roles::Role;
use crate::notation::boards::board_of;
use crate::notation::claim::{
    AWARDED, EITHER_WON, IDLE_FORFEIT, IMPOSSIBLE, NO_WINNER, VOID, ending, winner_of,
};
use crate::schema::binding::Fields;
use crate::schema::settings::or_leave;
use crate::syntax::value::Value;

#[cold]
pub(super) fn read(
    fields: &Fields<'_>,
    record: &mut BoardRecord,
    options: &BoardOptions,
) -> Result<()> {
    let moves = record.game.moves.as_ref().map_or(0, Vec::len);
    // A piece that floats makes a wrong board, and not an unreadable one.
    let options = BoardOptions { gravity: false, ..options.clone() };
    let grid = |value| Ok(board_of(value, &options).map_err(|_| value.is_not("a board"))?.grid);
    let snapshot = |value: Value<'_>| {
        let object = value.object().map_err(|_| value.is_not("objects with moves and a board"))?;
        let grid = board_of(object.require("board")?, &options)?.grid;
        Ok(Snapshot { moves: object.require("moves")?.count()?.min(moves), grid })
    };
    for &role in Role::ALL.iter().filter(|role| role.is_rare()) {
        let Some(value) = fields.get(role) else { continue };
        let game = &mut record.game;
        match role {
            Role::Movers => each_move(value, moves, mover).map(|movers| game.movers = movers),
            Role::Heights => {
                each_move(value, moves, Value::count).map(|heights| game.heights = heights)
            }
            Role::Snapshots => value.each(snapshot).map(|mut snapshots| {
                snapshots.sort_by_key(|snapshot| snapshot.moves);
                game.snapshots = snapshots;
            }),
            Role::GivenMoves => value.count().and_then(|given| {
                record.given_moves = Some(given);
                (given <= moves).then_some(()).ok_or_else(|| value.is_not("a part of the moves"))
            }),
            Role::Log => {
                record.log = Some(value.text().into());
                Ok(())
            }
            Role::ToMove => to_move(value, record),
            Role::Loser | Role::Draw => {
                other_result(role, value, record).map(|claim| record.game.claim = claim)
            }
            Role::Claim => claim(value, game).map(|claim| {
                (game.claim, record.is_void) = (Some(claim), value.text() == VOID);
            }),
            _ => grid(value).and_then(|grid| start(value, grid, record)),
        }
        .map_err(or_leave(role))?;
    }
    Ok(())
}

fn each_move<'a, T>(
    list: Value<'a>,
    moves: usize,
    read: impl FnMut(Value<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    Some(list.each(read)?)
        .filter(|items| items.len() == moves)
        .ok_or_else(|| list.is_not("one item for each move"))
}

fn mover(value: Value<'_>) -> Result<Player> {
    u8::try_from(value.integer()?)
        .ok()
        .and_then(Player::from_number)
        .ok_or_else(|| value.is_not("1 or 2"))
}

/// Who is to move says who started.
fn to_move(value: Value<'_>, record: &mut BoardRecord) -> Result<()> {
    let (Ok(Some(Claim::Win(mover))), Some(board), None) =
        (winner_of(value, record), &record.game.board, &record.game.moves)
    else {
        return Err(value.is_not("1, 2 or a player's symbol, beside a board with no moves"));
    };
    let first = mover.after(board.count(Player::First) + board.count(Player::Second));
    (record.starter, record.game.rules.first) = (Starter::Known(first), first);
    Ok(())
}

/// The record's claim together with what a `loser` or a `draw` says.
fn other_result(role: Role, value: Value<'_>, record: &BoardRecord) -> Result<Option<Claim>> {
    let said = match role {
        Role::Loser => winner_of(value, record)?.map(|claim| match claim {
            Claim::Win(loser) => Claim::Win(loser.opponent()),
            other => other,
        }),
        _ if value.flag()? => Some(Claim::Draw),
        _ => (ending(&record.game) == Ending::Draw).then_some(Claim::Impossible),
    };
    Ok(match (record.game.claim, said) {
        (Some(Claim::Forfeit(own)), Some(Claim::Win(winner))) if own != Some(winner.opponent()) => {
            Some(Claim::Forfeit(Some(winner)))
        }
        (Some(own), Some(said)) if own != said => Some(Claim::Impossible),
        (own, said) => own.or(said),
    })
}

fn claim(value: Value<'_>, game: &GameRecord) -> Result<Claim> {
    let has_line = || ending(game) == Ending::Line;
    match (&*value.text(), game.claim) {
        (AWARDED, Some(Claim::Forfeit(Some(winner)))) if has_line() => Ok(Claim::Win(winner)),
        (NO_WINNER | VOID, None) => Ok(Claim::NoWinner),
        (EITHER_WON, None) => Ok(Claim::EitherWon),
        (IMPOSSIBLE, _) => Ok(Claim::Impossible),
        (IDLE_FORFEIT | AWARDED, Some(Claim::Forfeit(Some(winner)))) => {
            Ok(Claim::ForfeitAtAnyTime(winner))
        }
        _ => Err(value.is_not("a claim that goes with the record's winner")),
    }
}

fn start(value: Value<'_>, grid: Grid, record: &mut BoardRecord) -> Result<()> {
    let shape = record.game.rules.shape;
    if grid.shape() != shape || record.game.moves.is_none() {
        let size = format!("{} rows and {} columns", shape.rows(), shape.columns());
        return Err(value.is_not(&format!("a board of {size} before some moves")));
    }
    let board = Board::new(grid).map_err(|_| value.is_not("a board with no floating piece"))?;
    let pieces = board.count(Player::First) + board.count(Player::Second);
    (record.starter, record.game.start) =
        (Starter::Known(record.game.rules.first.after(pieces)), Some(board));
    Ok(())
}
