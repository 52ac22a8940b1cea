//! What a field's value reads as, whatever its name.

use crate::model::game::Game;
use crate::model::game_options::BoardOptions;
use crate::model::record::BoardRecord;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::whole_number;
use crate::notation::entries::{Entry, entry};
use crate::notation::squares::is_square;
use crate::notation::{boards, tiles};
use crate::syntax::value::Value;

/// How many moves a value has, if it reads as a game that keeps to the board, from 0 or from 1.
pub(crate) fn length_as_game(value: Value<'_>, options: &BoardOptions) -> Option<usize> {
    let mut record = BoardRecord::new(options);
    record.read_moves_of(value.present()?, options).ok()?;
    let (moves, columns) = (record.game.moves?, options.shape.columns() as i64);
    let fits = |first: i64| moves.iter().all(|column| (first..first + columns).contains(column));
    (fits(0) || record.assumed_base.is_some_and(|base| fits(1 - 2 * i64::from(base))))
        .then_some(moves.len())
}

/// Whether a value reads as several rows, moves or tiles in this role.
pub(crate) fn holds(role: Role, value: Value<'_>, request: &Request) -> bool {
    let options = BoardOptions { gravity: false, ..request.options.boards.clone() };
    let length = match (request.game(), role) {
        (Game::Dominoes, _) => {
            tiles::tiles_of(value, tiles::largest_set()).ok().map(|all| all.len())
        }
        (_, Role::Board) => boards::board_of(value, &options).ok().map(|it| it.grid.shape().rows()),
        _ => length_as_game(value, &options),
    };
    length > Some(1)
}

pub(crate) fn is_one_move(text: &str, request: &Request) -> bool {
    let is_near = |column: i64| column <= request.options.boards.shape.columns().max(9) as i64;
    match request.game() {
        Game::Connect => {
            text.len() == 1 || is_square(text) || whole_number(text).is_some_and(is_near)
        }
        Game::Dominoes => matches!(entry(text), Ok(Entry::Moves(..))),
    }
}

/// Whether more than half of some items pass a test.
pub(crate) fn most<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<isize>() > 0
}
