//! The two rulings under the names, and within the ranges, of their problem statements.

use crate::connect::{Board, FloatingPiece, Grid, GridError, RunLength};
use crate::dominoes::{Tile, count_valid};

/// The dominoes ruling for one double-nine set.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameCheck;

/// The constraint of [`GameCheck::last_valid`] that its input breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameCheckError {
    /// The number of moves is not from 1 to 50.
    #[error("there must be 1 to 50 moves, not {0}")]
    MoveCount(usize),
    /// A move is not from 0 to 99.
    #[error("the move at index {index} is {value}, but a move must be from 0 to 99")]
    MoveValue {
        /// Which move, from 0.
        index: usize,
        /// What it was.
        value: i32,
    },
}

impl GameCheck {
    /// The index of the last move before the first that repeats a tile or fits neither end.
    ///
    /// A move's two decimal digits are the two halves of its tile: `8` is 0-8 and `31` is 3-1.
    pub fn last_valid(moves: &[i32]) -> Result<i32, GameCheckError> {
        if !(1..=50).contains(&moves.len()) {
            return Err(GameCheckError::MoveCount(moves.len()));
        }
        let tiles = moves
            .iter()
            .enumerate()
            .map(|(index, &value)| {
                Tile::from_digits(value.into()).ok_or(GameCheckError::MoveValue { index, value })
            })
            .collect::<Result<Vec<_>, _>>()?;
        Ok(count_valid(&tiles) as i32 - 1)
    }
}

/// The Connect X ruling for boards up to 10×10.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConnectX;

/// The constraint of [`ConnectX::outcome`] that its input breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConnectXError {
    /// The number of rows is not from 1 to 10.
    #[error("the board must have 1 to 10 rows, not {0}")]
    RowCount(usize),
    /// The length of the rows is not from 1 to 10.
    #[error("a row must have 1 to 10 cells, not {0}")]
    ColumnCount(usize),
    /// X is not from 2 to 10.
    #[error("x must be from 2 to 10, not {0}")]
    RunLength(i32),
    /// The rows differ in length, or hold a character other than `+`, `1` and `2`.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A piece has an empty cell beneath it.
    #[error(transparent)]
    Floating(#[from] FloatingPiece),
}

impl ConnectX {
    /// Who has `x` in a row: 1 or 2 for that player alone, 3 for both, 4 for neither.
    ///
    /// The rows run from the top, with `+` for an empty cell and `1` and `2` for the pieces.
    pub fn outcome(board: &[impl AsRef<str>], x: i32) -> Result<i32, ConnectXError> {
        if !(1..=10).contains(&board.len()) {
            return Err(ConnectXError::RowCount(board.len()));
        }
        let columns = board[0].as_ref().chars().count();
        if !(1..=10).contains(&columns) {
            return Err(ConnectXError::ColumnCount(columns));
        }
        let run_length = match x {
            2..=10 => RunLength::new(x as usize).ok(),
            _ => None,
        }
        .ok_or(ConnectXError::RunLength(x))?;
        let board = Board::new(Grid::parse(board)?)?;
        Ok(board.outcome(run_length).code().into())
    }
}
