//! The rules that a deal or a move can break.

use super::Tile;

/// What is wrong with a deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// The rules are for another number of players.
    #[error("these rules are not for {0} players")]
    Players(usize),
    /// A seat has too many tiles or too few.
    #[error("seat {seat} was dealt {found} tiles, not {expected}")]
    HandSize {
        /// Which seat.
        seat: usize,
        /// How many it has.
        found: usize,
        /// How many it should have.
        expected: usize,
    },
    /// The rules deal no tile at all.
    #[error("a hand needs at least one tile")]
    NoTiles,
    /// A tile is not in the set.
    #[error("{0} is not in the set")]
    OutsideSet(Tile),
    /// A tile was dealt more than once.
    #[error("{0} was dealt twice")]
    Repeated(Tile),
    /// The set has too few tiles for a deal.
    #[error("the set has too few tiles for so many players")]
    SetTooSmall,
    /// The rules are those of a game of Fives, which needs a [`crate::dominoes::Round`].
    #[error("these rules are not for a single line")]
    NotALine,
}

/// Why a move is refused. Where several rules are broken, the first one listed here is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The hand has a result already.
    #[error("the hand is over")]
    HandOver,
    /// The rules say who opens, and with what.
    #[error("seat {seat} must open with {tile}")]
    WrongOpener {
        /// Who must open.
        seat: usize,
        /// With what.
        tile: Tile,
    },
    /// Nobody sits there.
    #[error("there is no such seat")]
    NoSuchSeat,
    /// It is this other seat's turn.
    #[error("it is the turn of seat {0}")]
    OutOfTurn(usize),
    /// The seat does not hold the tile.
    #[error("the seat does not hold that tile")]
    NotInHand,
    /// The tile matches no open end, or not the one named.
    #[error("the tile does not match an open end")]
    NoMatch,
    /// The tile matches several ends, and they differ. An audit tries each instead.
    #[error("the tile matches several ends, so the move must name one")]
    EndNotNamed,
    /// A pass, by a seat that can play this tile.
    #[error("a seat that can play {0} may not pass")]
    PassWithPlay(Tile),
    /// A pass, with tiles left to draw.
    #[error("a seat that can draw may not pass")]
    PassWithDraw,
    /// A draw, in a game without drawing.
    #[error("these rules have no drawing")]
    NoDrawing,
    /// A draw, by a seat that can play this tile.
    #[error("a seat that can play {0} may not draw")]
    DrawWithPlay(Tile),
    /// A draw, with nothing left but the reserve.
    #[error("no tile is left to draw")]
    BoneyardSpent,
    /// A draw of a tile that is somewhere else.
    #[error("that tile is not in the boneyard")]
    NotInBoneyard,
    /// With no deal, a tile that is on the table already.
    #[error("that tile was laid already")]
    AlreadyLaid,
    /// With no deal, a pass before the first tile.
    #[error("any tile can open")]
    MustOpen,
    /// With no deal, a draw before the first tile.
    #[error("any tile can open")]
    DrawToOpen,
}

impl MoveError {
    /// The name of the broken rule in reports.
    pub const fn code(self) -> &'static str {
        match self {
            MoveError::HandOver => "move_after_end",
            MoveError::WrongOpener { .. } => "wrong_opener",
            MoveError::NoSuchSeat | MoveError::OutOfTurn(_) => "out_of_turn",
            MoveError::NotInHand | MoveError::AlreadyLaid => "not_in_hand",
            MoveError::NoMatch => "no_match",
            MoveError::EndNotNamed => "end_not_named",
            MoveError::PassWithPlay(_) | MoveError::PassWithDraw | MoveError::MustOpen => {
                "illegal_pass"
            }
            MoveError::NoDrawing
            | MoveError::DrawWithPlay(_)
            | MoveError::BoneyardSpent
            | MoveError::DrawToOpen
            | MoveError::NotInBoneyard => "illegal_draw",
        }
    }
}
