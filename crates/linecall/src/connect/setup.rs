//! The small checked values that describe a game.

use std::fmt;

/// The most rows, and the most columns, of a board.
pub const MAX_SIDE: usize = 1024;

/// A size or a run length that no game can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The number of rows is not from 1 to [`MAX_SIDE`].
    #[error("a board has 1 to {MAX_SIDE} rows, not {0}")]
    Rows(usize),
    /// The number of columns is not from 1 to [`MAX_SIDE`].
    #[error("a board has 1 to {MAX_SIDE} columns, not {0}")]
    Columns(usize),
    /// X is 0.
    #[error("x must be at least 1")]
    ZeroRunLength,
}

/// Player 1 or player 2, whoever starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Player 1.
    First = 1,
    /// Player 2.
    Second = 2,
}

impl Player {
    /// The player with this number, if it is 1 or 2.
    pub const fn from_number(number: u8) -> Option<Player> {
        match number {
            1 => Some(Player::First),
            2 => Some(Player::Second),
            _ => None,
        }
    }

    /// 1 or 2.
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The other player.
    pub const fn opponent(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }

    /// Who is to move after `moves` moves of a game that this player starts.
    pub const fn after(self, moves: usize) -> Player {
        if moves.is_multiple_of(2) { self } else { self.opponent() }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "player {}", self.number())
    }
}

/// A cell's place, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// 0 is the top row.
    pub row: usize,
    /// 0 is the left column.
    pub column: usize,
}

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: u16,
    columns: u16,
}

impl Shape {
    /// Six rows of seven columns.
    pub const STANDARD: Shape = Shape { rows: 6, columns: 7 };

    /// A size with each side from 1 to [`MAX_SIDE`].
    pub fn new(rows: usize, columns: usize) -> Result<Shape, SetupError> {
        if !(1..=MAX_SIDE).contains(&rows) {
            return Err(SetupError::Rows(rows));
        }
        if !(1..=MAX_SIDE).contains(&columns) {
            return Err(SetupError::Columns(columns));
        }
        Ok(Shape { rows: rows as u16, columns: columns as u16 })
    }

    /// The height.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The width.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// Rows times columns.
    pub const fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    pub(super) fn position(self, index: usize) -> Position {
        Position { row: index / self.columns(), column: index % self.columns() }
    }

    pub(super) fn index(self, position: Position) -> usize {
        position.row * self.columns() + position.column
    }

    pub(super) fn contains(self, position: Position) -> bool {
        position.row < self.rows() && position.column < self.columns()
    }
}

/// X: how many pieces in a row make a line. It may exceed the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunLength(usize);

impl RunLength {
    /// Connect Four.
    pub const FOUR: RunLength = RunLength(4);

    /// Any length from 1.
    pub const fn new(x: usize) -> Result<RunLength, SetupError> {
        if x == 0 { Err(SetupError::ZeroRunLength) } else { Ok(RunLength(x)) }
    }

    /// The length.
    pub const fn get(self) -> usize {
        self.0
    }
}

/// What is fixed before the first move. The default is Connect Four, with player 1 to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The size of the board.
    pub shape: Shape,
    /// The length of a line.
    pub x: RunLength,
    /// Who starts.
    pub first: Player,
}

impl Rules {
    /// Rules under which player 1 starts.
    pub const fn new(shape: Shape, x: RunLength) -> Rules {
        Rules { shape, x, first: Player::First }
    }

    /// The same rules with another starter.
    #[must_use]
    pub const fn starting_with(self, first: Player) -> Rules {
        Rules { first, ..self }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::new(Shape::STANDARD, RunLength::FOUR)
    }
}
