//! The fields that say more of a Connect X game than most records do. `convert` writes them.

use linecall::connect::{Board, Claim, Grid, Player, Starter};

use super::binding::Fields;
use super::settings::or_leave;
use crate::model::note::Topic;
use crate::model::options::BoardOptions;
use crate::model::problem::Result;
use crate::model::record::{BoardRecord, Sink};
use crate::model::roles::{Role, RoleMap};
use crate::notation::boards::board_of;
use crate::notation::claim::{EITHER_WON, IDLE_FORFEIT, IMPOSSIBLE, NO_WINNER};
use crate::syntax::value::Value;

/// A field of one of these names may mean something else, so one that does not fit is left.
#[cold]
pub(super) fn read(
    fields: &Fields<'_>,
    record: &mut BoardRecord,
    options: &BoardOptions,
    map: &RoleMap,
    sink: &mut dyn Sink,
) -> Result<()> {
    let moves = record.game.moves.as_ref().map_or(0, Vec::len);
    for role in [Role::StartBoard, Role::Movers, Role::Heights, Role::Claim] {
        let Some(value) = fields.get(role) else { continue };
        let game = &mut record.game;
        let outcome = match role {
            Role::Movers => each_move(value, moves, mover).map(|movers| game.movers = movers),
            Role::Heights => {
                each_move(value, moves, Value::count).map(|heights| game.heights = heights)
            }
            Role::Claim => claim(value, game.claim).map(|claim| game.claim = Some(claim)),
            _ => match board_of(value, &BoardOptions { gravity: false, ..options.clone() }) {
                // This is surely meant as the start, and the moves make another game without it.
                Ok(board) if game.moves.is_some() && board.grid.shape().rows() > 1 => {
                    start(value, board.grid, record).map_err(or_leave(role, map))?;
                    Ok(())
                }
                Ok(board) => start(value, board.grid, record),
                Err(_) => Err(value.is_not("a board")),
            },
        };
        if let Err(problem) = outcome {
            sink.note(Topic::Left(role), &|| Some(format!("left {}", problem.cause())));
        }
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

fn claim(value: Value<'_>, so_far: Option<Claim>) -> Result<Claim> {
    match (&*value.text(), so_far) {
        (NO_WINNER, None) => Ok(Claim::NoWinner),
        (EITHER_WON, None) => Ok(Claim::EitherWon),
        (IMPOSSIBLE, _) => Ok(Claim::Impossible),
        (IDLE_FORFEIT, Some(Claim::Forfeit(Some(winner)))) => Ok(Claim::ForfeitAtAnyTime(winner)),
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
