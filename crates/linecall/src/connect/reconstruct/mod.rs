//! Whether fair play can reach a board, and by which moves.
//!
//! Lines never go away, so only the last piece can make one. What remains is to interleave the
//! columns so that the colours alternate, which is the job of [`search`].

mod ranks;
mod search;

use super::{Board, Line, Outcome, Player, RunLength};
use crate::Budget;

/// Steps enough for every 7×6 board: each way of searching visits each of its 7⁷ sets of column
/// heights at most once.
pub const DEFAULT_BUDGET: u64 = 4_000_000;

/// Who may have started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starter {
    /// This player.
    Known(Player),
    /// Player 1 or, failing that, player 2. Each try has the whole budget.
    Either,
}

impl Board {
    /// Whose turn the counts of pieces say that it is, if anyone's. With either starter and equal
    /// counts, it is player 1's.
    pub fn to_move(&self, starter: Starter) -> Option<Player> {
        let by = |first: Player| {
            let lead = self.count(first).checked_sub(self.count(first.opponent()))?;
            (lead <= 1).then_some(first.after(lead))
        };
        match starter {
            Starter::Known(first) => by(first),
            Starter::Either => by(Player::First).or_else(|| by(Player::Second)),
        }
    }
}

/// Why alternate play that stops at the first line cannot reach a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreachable {
    /// The starter must have as many pieces as the other player, or one more.
    Counts {
        /// The pieces of player 1.
        first: usize,
        /// The pieces of player 2.
        second: usize,
    },
    /// The game would have stopped at the earlier line.
    BothHaveLines,
    /// This player has a line, but by the counts the other moved last.
    WinnerNotLast(Player),
    /// This player still has a line when any one piece is lifted off the top of a column.
    NoLastPiece(Player),
    /// The columns cannot be filled by taking turns.
    NoOrder,
}

impl Unreachable {
    /// The name of the reason in reports.
    pub const fn code(self) -> &'static str {
        match self {
            Unreachable::Counts { .. } => "counts",
            Unreachable::BothHaveLines => "both_have_lines",
            Unreachable::WinnerNotLast(_) => "winner_not_last",
            Unreachable::NoLastPiece(_) => "no_last_piece",
            Unreachable::NoOrder => "no_order",
        }
    }
}

/// The answer of [`reconstruct`]. It is never a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reconstruction {
    /// These moves give the board.
    Reachable {
        /// Who starts.
        first: Player,
        /// The columns, in the order of play.
        moves: Vec<usize>,
    },
    /// No moves do.
    Unreachable(Unreachable),
    /// The budget ran out.
    Undecided,
}

/// Decides whether alternate play that stops at the first line reaches the board.
///
/// The search takes at most the budget's steps for each starter, and memory in proportion to them.
pub fn reconstruct<'a>(
    board: &Board,
    x: RunLength,
    starter: Starter,
    budget: impl Into<Budget<'a>>,
) -> Reconstruction {
    use Reconstruction::{Reachable, Undecided};
    let budget = budget.into();
    let attempt = |first| match find_moves(board, x, first, budget) {
        Ok(Some(moves)) => Reachable { first, moves },
        Ok(None) => Undecided,
        Err(why) => Reconstruction::Unreachable(why),
    };
    if let Starter::Known(first) = starter {
        return attempt(first);
    }
    let by_first = attempt(Player::First);
    if let Reachable { .. } = by_first {
        return by_first;
    }
    // Of two reasons, the one that holds for the likelier starter says more.
    match (by_first, attempt(Player::Second)) {
        (_, by_second @ (Reachable { .. } | Undecided)) => by_second,
        (by_first, Reconstruction::Unreachable(Unreachable::Counts { .. })) => by_first,
        (
            Reconstruction::Unreachable(Unreachable::Counts { .. } | Unreachable::WinnerNotLast(_)),
            by_second,
        ) => by_second,
        (by_first, _) => by_first,
    }
}

fn find_moves(
    board: &Board,
    x: RunLength,
    first: Player,
    budget: Budget<'_>,
) -> Result<Option<Vec<usize>>, Unreachable> {
    let (starters, others) = (board.count(first), board.count(first.opponent()));
    if starters != others && starters != others + 1 {
        let (first, second) = (board.count(Player::First), board.count(Player::Second));
        return Err(Unreachable::Counts { first, second });
    }
    let verdict = board.judge(x);
    if verdict.outcome == Outcome::Both {
        return Err(Unreachable::BothHaveLines);
    }
    let mut may_be_last = vec![true; board.shape().columns()];
    if let Some(winner) = verdict.outcome.winner() {
        if winner == first.after(starters + others) {
            return Err(Unreachable::WinnerNotLast(winner));
        }
        for line in &verdict.lines {
            keep_columns_that_break(line, board, x, &mut may_be_last);
        }
        if !may_be_last.contains(&true) {
            return Err(Unreachable::NoLastPiece(winner));
        }
    }
    search::interleave(board, first, &may_be_last, budget)
}

/// Keeps the columns whose top piece, when lifted, leaves less than X of the line on each side.
fn keep_columns_that_break(line: &Line, board: &Board, x: RunLength, columns: &mut [bool]) {
    let mut breaks = smallvec::SmallVec::<[usize; 8]>::new();
    for (before, at) in line.cells().enumerate() {
        let is_top = at.row + board.height(at.column) == board.shape().rows();
        if is_top && before < x.get() && line.length - before <= x.get() {
            breaks.push(at.column);
        }
    }
    breaks.sort_unstable();
    for (column, may_be_last) in columns.iter_mut().enumerate() {
        *may_be_last = *may_be_last && breaks.binary_search(&column).is_ok();
    }
}
