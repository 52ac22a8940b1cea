//! The ruling on one grid.

use super::bitboard::{LineMasks, pack};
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
        let mut lines = Vec::new();
        match self.line_starts(x) {
            None => self.as_cells().for_each_line(x, |line| lines.push(line)),
            Some([first, second]) => {
                let mut starts = first | second;
                while starts != 0 {
                    let start = self.shape().position(starts.trailing_zeros() as usize);
                    self.as_cells().for_each_line_from(start, x, |line| lines.push(line));
                    starts &= starts - 1;
                }
            }
        }
        let has_line = |player| lines.iter().any(|line| line.player == player);
        let outcome = Outcome::of(has_line(Player::First), has_line(Player::Second));
        Verdict { outcome, lines, full: self.is_full() }
    }

    /// Who has `x` in a row, without the cost of the evidence.
    pub fn outcome(&self, x: RunLength) -> Outcome {
        match self.line_starts(x) {
            None => self.as_cells().outcome(x),
            Some([first, second]) => Outcome::of(first != 0, second != 0),
        }
    }

    /// For each player, the cells where `x` pieces begin; `None` if the grid fits no bitboard.
    fn line_starts(&self, x: RunLength) -> Option<[u128; 2]> {
        let masks = LineMasks::new(self.shape(), x)?;
        let [first, second] = pack(self.cells());
        Some([masks.line_starts(first), masks.line_starts(second)])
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
