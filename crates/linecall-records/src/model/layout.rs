//! How arrays hold boards and games: the layouts of planes, and padding.

use std::str::FromStr;

use super::spelling::{is_missing, whole_number};

/// How the last axes of an array hold a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// `(rows, columns)`, or those flat.
    Cells,
    /// Flat cells, as in Kaggle's `observation.board`.
    Kaggle,
    /// `(rows, columns, 2)`. Player 1 is the agent that observes.
    PettingZoo,
    /// `(3, rows, columns)` or that flat, from the bottom: player 1, player 2 and the empty cells.
    OpenSpiel,
    /// `(2 or 3, rows, columns)`, player 1's first. A third plane is not read.
    Planes,
}

impl Layout {
    pub(crate) const ALL: &[Layout] =
        &[Layout::Cells, Layout::Kaggle, Layout::PettingZoo, Layout::OpenSpiel, Layout::Planes];
    pub(crate) const NAMES: &[&str] = &["cells", "kaggle", "pettingzoo", "open_spiel", "planes"];

    pub(crate) fn has_planes(self) -> bool {
        !matches!(self, Layout::Cells | Layout::Kaggle)
    }
}

/// What fills a list after its last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pad {
    /// This number, as it is written.
    Number(i64),
    /// Null, or NaN.
    Missing,
}

impl FromStr for Pad {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Pad, &'static str> {
        let missing = || is_missing(text).then_some(Pad::Missing);
        whole_number(text)
            .map(Pad::Number)
            .or_else(missing)
            .ok_or("expected a whole number, nan or null")
    }
}
