//! Which moves of a game threw its result away.

use super::mistakes::{LookAhead, Mistake, MistakeKind};
use super::threats::Threats;
use super::{Game, GameResult, Inquiry, Player, Solver};

/// A move that made the result under best play worse for its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blunder {
    /// Which move, from 0.
    pub index: usize,
    /// Who made it.
    pub player: Player,
    /// The result under best play before it.
    pub before: GameResult,
    /// The result after it.
    pub after: GameResult,
    /// The most central column that kept the result, and of two such the left one. If the budget
    /// ran out where the result needed no search, it is a column that wins at once, or else `None`.
    pub better: Option<usize>,
}

/// A game, move by move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The result under best play before the first move and after each; `None` if it is undecided.
    pub values: Vec<Option<GameResult>>,
    /// The blunders between two values that are both decided.
    pub blunders: Vec<Blunder>,
    /// The moves at which the mover could have made a line, and did not.
    pub missed_wins: Vec<usize>,
    /// The moves at which the mover could make no line, the other player had just one column that
    /// would, and the mover played elsewhere.
    pub missed_blocks: Vec<usize>,
    /// Those two kinds, and the others as far as they are proved, in the order of the moves.
    pub mistakes: Vec<Mistake>,
}

/// A result as 1, 0 or −1 for a player.
fn worth(result: GameResult, player: Player) -> i32 {
    match result {
        GameResult::Draw => 0,
        GameResult::Win(winner) => {
            if winner == player {
                1
            } else {
                -1
            }
        }
    }
}

/// Reviews the moves that a game has had. Missed wins and blocks are found on any board, in time
/// linear in the moves. The search works back from the end, and stops at the first position that
/// it cannot decide; before that, a position has a value only if one is plain.
///
/// ```
/// use linecall::connect::{Game, Rules, Solver, review};
///
/// let mut game = Game::new(Rules::default());
/// for column in [3, 3, 2, 2] {
///     game.play(column)?;
/// }
/// let blunders = review(&game, &Solver::new().inquiry(Solver::DEFAULT_BUDGET)).blunders;
/// assert_eq!(blunders.iter().map(|blunder| blunder.index).collect::<Vec<_>>(), [2, 3]);
/// # Ok::<(), linecall::connect::MoveError>(())
/// ```
pub fn review(game: &Game, inquiry: &Inquiry<'_>) -> Review {
    let (mut review, mut position) = (Review::default(), game.clone());
    while position.undo().is_some() {}
    let mut threats = Threats::new(&position);
    let (mut quick_wins, mut is_quiet) = (Vec::new(), Vec::new());
    for index in 0..=game.moves().len() {
        let Some(mover) = position.to_move() else {
            review.values.push(position.result());
            break;
        };
        let (own, other) = (threats.of(mover), threats.of(mover.opponent()));
        let was_won = review.values.last() == Some(&Some(GameResult::Win(mover)));
        review.values.push(match (own.len(), other.len()) {
            // The other player was lost before their move, so is lost after it.
            _ if was_won => Some(GameResult::Win(mover)),
            (1.., _) => Some(GameResult::Win(mover)),
            (0, 2..) => Some(GameResult::Win(mover.opponent())),
            _ => inquiry.result_in_book(&position),
        });
        let Some(&column) = game.moves().get(index) else { break };
        let (width, middle) =
            (position.rules().shape.columns(), position.rules().shape.columns() / 2);
        let nearest = own.range(..middle).next_back().into_iter().chain(own.range(middle..).next());
        let quick_win = nearest.copied().min_by_key(|column| (2 * column + 1).abs_diff(width));
        let missed = match (quick_win, other.first()) {
            (Some(win), _) if !own.contains(&column) => {
                Some((&mut review.missed_wins, MistakeKind::MissedWin, win))
            }
            (None, Some(&block)) if other.len() == 1 && block != column => {
                Some((&mut review.missed_blocks, MistakeKind::MissedBlock, block))
            }
            _ => None,
        };
        if let Some((moves, kind, better)) = missed {
            moves.push(index);
            review.mistakes.push(Mistake { index, player: mover, kind, better });
        }
        quick_wins.push(quick_win);
        is_quiet.push(own.is_empty() && other.is_empty());
        let Ok(at) = position.play(column) else { break };
        threats.update(&position, at, mover);
    }
    review.blunders = search_back(&mut review.values, position.clone(), &quick_wins, inquiry);

    // This comes last, so that the budget goes to the values first.
    let mut look_ahead = LookAhead::new();
    for (index, &column) in game.moves().iter().enumerate().rev() {
        position.undo();
        let Some(player) = position.to_move().filter(|_| is_quiet[index]) else { continue };
        let is_lost = review.values[index] == Some(GameResult::Win(player.opponent()));
        let found = look_ahead.mistake(&mut position, column, is_lost, inquiry);
        // A column that keeps a win or a draw avoids these mistakes too.
        let blunder = review.blunders.binary_search_by_key(&index, |blunder| blunder.index);
        let keeping = blunder.ok().and_then(|at| review.blunders[at].better);
        let mistake =
            |(kind, better)| Mistake { index, player, kind, better: keeping.unwrap_or(better) };
        review.mistakes.extend(found.map(mistake));
    }
    review.mistakes.sort_by_key(|mistake| mistake.index);
    review
}

/// Fills in the values from the last position to the first. Each bounds the one before it, since
/// the mover could have played as they did. A blunder's better column is found before any earlier
/// value, so that the budget is not spent on blunders that it cannot explain.
fn search_back(
    values: &mut [Option<GameResult>],
    mut position: Game,
    quick_wins: &[Option<usize>],
    inquiry: &Inquiry<'_>,
) -> Vec<Blunder> {
    let (mut blunders, mut is_searching) = (Vec::new(), true);
    for index in (0..values.len()).rev() {
        if let Some(player) = position.to_move() {
            let value = |index: usize| values.get(index).copied().flatten();
            let least = |index| value(index).map_or(-1, |result| worth(result, player));
            let least = least(index + 1).max(least(index.wrapping_sub(1)));
            let plain = value(index).or((least == 1).then_some(GameResult::Win(player)));
            let searched = || is_searching.then(|| inquiry.result_from(&position, least))?;
            let mut found = plain.or_else(searched);
            if let (Some(before), Some(after)) = (found, value(index + 1))
                && before != after
            {
                // With no steps left a book may still answer, but a large board is only slow to copy.
                let can_ask = inquiry.has_steps() || Solver::can_search(position.rules().shape);
                let better = can_ask.then(|| inquiry.column_keeping(&position, before)).flatten();
                let better = better.or(quick_wins[index]);
                found = found.filter(|_| better.is_some() || plain.is_some());
                blunders.extend(found.map(|_| Blunder { index, player, before, after, better }));
            }
            values[index] = found;
            is_searching &= found.is_some();
        }
        position.undo();
    }
    blunders.reverse();
    blunders
}
