//! The result of one move in a batch.

use std::hint::select_unpredictable;

/// What came of a move in [`super::Batch::step`]. The numbers go on from those of
/// [`super::Batch::judge`], and any below 1 is a refusal, which leaves its board as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(i8)]
#[non_exhaustive]
pub enum Stepped {
    /// Player 1 made a line.
    FirstWon = 1,
    /// Player 2 made a line.
    SecondWon = 2,
    /// The game goes on.
    Open = 4,
    /// The move filled the board, with no line.
    Draw = 5,
    /// The board has an unknown cell or a floating piece, or it is nobody's turn.
    InvalidBoard = 0,
    /// The board had a line already, or was full.
    GameOver = -1,
    /// The board has no such column.
    NoSuchColumn = -2,
    /// The column has no room.
    ColumnFull = -3,
}

impl Stepped {
    /// This result, or `other` if the condition holds, with no branch.
    #[inline(always)]
    pub(super) fn unless(self, condition: bool, other: Stepped) -> Stepped {
        select_unpredictable(condition, other, self)
    }
}
