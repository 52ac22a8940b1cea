//! The fields that say more of a Connect X game than most records do. `convert` writes them.

use linecall::connect::{Board, Claim, Player, Starter};

use super::binding::Fields;
use crate::model::note::Topic;
use crate::model::options::BoardOptions;
use crate::model::problem::Result;
use crate::model::record::{BoardRecord, Sink};
use crate::model::roles::Role;
use crate::notation::boards::board_of;
use crate::notation::claim::{EITHER_WON, IDLE_FORFEIT, IMPOSSIBLE, NO_WINNER};
use crate::syntax::value::Value;

/// A field of one of these names may mean something else, so one that does not fit is left.
#[cold]
pub(super) fn read(
    fields: &Fields<'_>,
    record: &mut BoardRecord,
    options: &BoardOptions,
    sink: &mut dyn Sink,
) {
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
            _ => start(value, record, options),
        };
        if let Err(problem) = outcome {
            sink.note(Topic::Left(role), &|| Some(format!("left {}", problem.cause())));
        }
    }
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

fn start(value: Value<'_>, record: &mut BoardRecord, options: &BoardOptions) -> Result<()> {
    let grid = board_of(value, options)?.grid;
    let fits = grid.shape() == record.game.rules.shape && record.game.moves.is_some();
    let board = Board::new(grid)
        .ok()
        .filter(|_| fits)
        .ok_or_else(|| value.is_not("a board of the game's size"))?;
    let pieces = board.count(Player::First) + board.count(Player::Second);
    (record.starter, record.game.start) =
        (Starter::Known(record.game.rules.first.after(pieces)), Some(board));
    Ok(())
}
