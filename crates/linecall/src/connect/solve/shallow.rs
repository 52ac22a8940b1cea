//! What can be proved cheaply on a board that is too large to search: a win at once, a threat that
//! cannot be stopped, a move that makes such a threat, and a board with no room for a line.

use super::node::win_leaving;
use super::team::Effort;
use crate::connect::{Game, GameResult};

/// Whether `test` holds after some move. Each try is a step, and `None` means that they ran out.
fn any_move(
    game: &mut Game,
    effort: &Effort<'_>,
    mut test: impl FnMut(&mut Game) -> Option<bool>,
) -> Option<bool> {
    for column in 0..game.rules().shape.columns() {
        if game.play(column).is_ok() {
            let found = effort.spend(1).then(|| test(game)).flatten();
            game.undo();
            if found? {
                return Some(true);
            }
        }
    }
    Some(false)
}

fn can_win(game: &mut Game, effort: &Effort<'_>) -> Option<bool> {
    any_move(game, effort, |game| Some(matches!(game.result(), Some(GameResult::Win(_)))))
}

/// Whether every move lets the other side win at once.
fn is_lost(game: &mut Game, effort: &Effort<'_>) -> Option<bool> {
    let is_open = game.result().is_none() && !can_win(game, effort)?;
    Some(is_open && !any_move(game, effort, |game| Some(!can_win(game, effort)?))?)
}

/// The score of an unfinished game, if it ends within three moves or cannot be won. A win in
/// three is looked for only if `is_thorough`, since that takes as many times longer as there are columns.
pub(super) fn score(game: &mut Game, is_thorough: bool, effort: &Effort<'_>) -> Option<i32> {
    let (empty, rules) = (game.empty_cells() as i32, game.rules());
    if rules.x.get() > rules.shape.rows().max(rules.shape.columns()) {
        Some(0)
    } else if can_win(game, effort)? {
        Some(win_leaving(empty - 1))
    } else if is_lost(game, effort)? {
        Some(-win_leaving(empty - 2))
    } else if !is_thorough {
        None
    } else if any_move(game, effort, |game| is_lost(game, effort))? {
        Some(win_leaving(empty - 3))
    } else {
        (empty <= 3).then_some(0)
    }
}
