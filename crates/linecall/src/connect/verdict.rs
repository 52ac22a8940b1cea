//! The ruling on one grid.

use super::bitboard::{Bits, LineMasks};
use super::lines::Cells;
use super::{Grid, Line, Player, RunLength};

/// Who has a line. [`Outcome::Both`] is not a draw: a draw is a full board with no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Only player 1.
    First = 1,
    /// Only player 2.
    Second = 2,
    /// Both players.
    Both = 3,
    /// Neither player.
    Neither = 4,
}

impl Outcome {
    /// Every outcome, in the order of their codes.
    pub const ALL: [Outcome; 4] =
        [Outcome::First, Outcome::Second, Outcome::Both, Outcome::Neither];

    /// 1 to 4, as [`crate::ConnectX::outcome`] returns them.
    pub const fn code(self) -> u8 {
        self as u8
    }

    /// `first`, `second`, `both` or `neither`.
    pub const fn name(self) -> &'static str {
        match self {
            Outcome::First => "first",
            Outcome::Second => "second",
            Outcome::Both => "both",
            Outcome::Neither => "neither",
        }
    }

    /// The only player with a line.
    pub const fn winner(self) -> Option<Player> {
        Player::from_number(self.code())
    }

    #[inline(always)]
    pub(super) const fn of(first_has_line: bool, second_has_line: bool) -> Outcome {
        match (first_has_line, second_has_line) {
            (true, false) => Outcome::First,
            (false, true) => Outcome::Second,
            (true, true) => Outcome::Both,
            (false, false) => Outcome::Neither,
        }
    }
}

/// An outcome with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Who has a line.
    pub outcome: Outcome,
    /// Every line, by its first cell in reading order, then in the order of [`super::Direction`].
    pub lines: Vec<Line>,
    /// Whether no cell is empty.
    pub full: bool,
}

impl Grid {
    /// Who has `x` in a row, and where.
    pub fn judge(&self, x: RunLength) -> Verdict {
        let outcome = self.outcome(x);
        let mut lines = Vec::new();
        if outcome != Outcome::Neither {
            self.as_cells().for_each_line(x, |line| lines.push(line));
        }
        Verdict { outcome, lines, full: self.is_full() }
    }

    /// Who has `x` in a row, without the cost of the evidence.
    pub fn outcome(&self, x: RunLength) -> Outcome {
        let Some(masks) = LineMasks::new(self.shape(), x) else {
            return self.as_cells().outcome(x);
        };
        let [first, second] = [Player::First, Player::Second].map(|player| {
            let is_theirs = |&cell| u128::from(cell == player.number());
            let pieces = self.cells().iter().rev().fold(0, |bits, cell| bits * 2 + is_theirs(cell));
            masks.line_starts::<u128>(pieces) != u128::splat(0)
        });
        Outcome::of(first, second)
    }

    pub(super) fn as_cells(&self) -> Cells<'_> {
        Cells { bytes: self.cells(), shape: self.shape() }
    }
}

impl Cells<'_> {
    pub(super) fn outcome(self, x: RunLength) -> Outcome {
        let (mut first, mut second) = (false, false);
        self.for_each_line(x, |line| match line.player {
            Player::First => first = true,
            Player::Second => second = true,
        });
        Outcome::of(first, second)
    }
}
