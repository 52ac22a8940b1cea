//! What can be proved cheaply on a board that is too large to search: a win at once, a threat that
//! cannot be stopped, a move that makes such a threat, and a board with no room for a line.

use super::node::win_leaving;
use super::team::Effort;
use super::window::Bounds;
use crate::connect::Game;
use crate::connect::threats::wins_in;

fn can_win(game: &Game) -> bool {
    game.to_move().is_some_and(|mover| game.winning_columns(mover).next().is_some())
}

/// Whether every move lets the other side win at once.
fn is_lost(game: &mut Game) -> bool {
    let Some(mover) = game.to_move().filter(|_| !can_win(game)) else { return false };
    // Two threats cannot be blocked, and one must be. A move opens only the cell above it.
    let columns = match game.winning_columns(mover.opponent()).take(2).collect::<Vec<_>>()[..] {
        [] => 0..game.rules().shape.columns(),
        [threat] => threat..threat + 1,
        _ => return true,
    };
    columns.into_iter().all(|column| {
        game.play(column).is_err() || {
            let loses = wins_in(game, column, mover.opponent());
            game.undo();
            loses
        }
    })
}

/// Those of an unfinished game that take no steps.
pub(super) fn plain_bounds(game: &mut Game) -> Bounds {
    let (empty, rules) = (game.empty_cells() as i32, game.rules());
    if rules.x.get() > rules.shape.rows().max(rules.shape.columns()) {
        Bounds::exactly(0)
    } else if can_win(game) {
        Bounds::exactly(win_leaving(empty - 1))
    } else if is_lost(game) {
        Bounds::exactly(-win_leaving(empty - 2))
    } else {
        Bounds::of_quiet_game(empty)
    }
}

/// Those, after a search for a win in three moves if they do not say enough.
pub(super) fn bounds(game: &mut Game, wanted: Bounds, effort: &Effort<'_>) -> Bounds {
    let (plain, columns) = (plain_bounds(game), game.rules().shape.columns());
    if !effort.spend(columns as u64) || plain.score_within(wanted).is_some() || wanted.most <= 0 {
        return plain;
    }
    for column in 0..columns {
        if !effort.spend(columns as u64) {
            return plain;
        }
        if game.play(column).is_ok() {
            let has_won = is_lost(game);
            game.undo();
            if has_won {
                return Bounds::exactly(plain.most);
            }
        }
    }
    Bounds { most: (plain.most - 1).max(0), ..plain }
}
