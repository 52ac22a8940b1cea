//! Pieces on a grid, with and without gravity.

use std::fmt;
use std::ops::Deref;

use super::{MoveError, Player, Position, SetupError, Shape};

/// Why some cells are no grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The grid is empty or too large.
    #[error(transparent)]
    Size(#[from] SetupError),
    /// A row is not as long as the first.
    #[error("the row at index {row} has {found} cells, but the first has {expected}")]
    RaggedRow {
        /// Which row.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// A character is not `+`, `1` or `2`.
    #[error("cell [{}, {}] is {found:?}, not '+', '1' or '2'", at.row, at.column)]
    Symbol {
        /// Where it stands.
        at: Position,
        /// The character.
        found: char,
    },
    /// A number is not 0, 1 or 2.
    #[error("cell [{}, {}] is {found}, not 0, 1 or 2", at.row, at.column)]
    Value {
        /// Where it stands.
        at: Position,
        /// The number.
        found: u8,
    },
    /// The number of cells does not match the shape.
    #[error("there are {found} cells, but the shape has {expected}")]
    CellCount {
        /// How many there are.
        found: usize,
        /// Rows times columns.
        expected: usize,
    },
}

/// A piece with an empty cell beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the piece in cell [{}, {}] is floating", .0.row, .0.column)]
pub struct FloatingPiece(pub Position);

/// Pieces in any arrangement, as in tic-tac-toe or gomoku. [`Board`] adds gravity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    cells: Vec<u8>,
}

impl Grid {
    /// A grid from its cells, row by row from the top: 0 for empty, or a player's number.
    #[inline]
    pub fn new(shape: Shape, cells: Vec<u8>) -> Result<Grid, GridError> {
        if cells.len() != shape.cells() {
            return Err(GridError::CellCount { found: cells.len(), expected: shape.cells() });
        }
        // A pass that never stops early takes many cells at a time.
        let highest = cells.iter().fold(0, |highest, &cell| highest.max(cell));
        match (highest > 2).then(|| cells.iter().position(|&cell| cell > 2)).flatten() {
            Some(index) => Err(GridError::Value { at: shape.position(index), found: cells[index] }),
            None => Ok(Grid { shape, cells }),
        }
    }

    /// A grid from rows of `+`, `1` and `2`, the top row first.
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Grid, GridError> {
        let expected = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let shape = Shape::new(rows.len(), expected)?;
        let mut cells = Vec::with_capacity(shape.cells());
        for (row, text) in rows.iter().enumerate() {
            let found = text.as_ref().chars().count();
            if found != expected {
                return Err(GridError::RaggedRow { row, found, expected });
            }
            for (column, symbol) in text.as_ref().chars().enumerate() {
                cells.push(match symbol {
                    '+' => 0,
                    '1' => 1,
                    '2' => 2,
                    found => return Err(GridError::Symbol { at: Position { row, column }, found }),
                });
            }
        }
        Ok(Grid { shape, cells })
    }

    /// The size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells, in the form that [`Grid::new`] takes.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Whose piece is there; nobody's in an empty cell or off the grid.
    pub fn get(&self, at: Position) -> Option<Player> {
        if !self.shape.contains(at) {
            return None;
        }
        Player::from_number(self.cells[self.shape.index(at)])
    }

    /// How many pieces a player has.
    pub fn count(&self, player: Player) -> usize {
        self.cells.iter().filter(|&&cell| cell == player.number()).count()
    }

    /// Whether no cell is empty.
    pub fn is_full(&self) -> bool {
        !self.cells.contains(&0)
    }

    /// Finds the first floating piece in reading order.
    #[inline]
    pub fn check_gravity(&self) -> Result<(), FloatingPiece> {
        first_floating(&self.cells, self.shape).map_or(Ok(()), |at| Err(FloatingPiece(at)))
    }
}

#[inline]
pub(super) fn first_floating(cells: &[u8], shape: Shape) -> Option<Position> {
    let beneath = &cells[shape.columns()..];
    let floats = || cells.iter().zip(beneath).map(|(&cell, &below)| (cell != 0) & (below == 0));
    // Most boards obey gravity, and a pass that never stops early takes many cells at a time.
    let index = floats()
        .fold(false, |any, floats| any | floats)
        .then(|| floats().position(|floats| floats))??;
    Some(shape.position(index))
}

/// Writes the rows that [`Grid::parse`] takes, one a line.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.cells.chunks(self.shape.columns()) {
            let text: String = row.iter().map(|&cell| ['+', '1', '2'][usize::from(cell)]).collect();
            writeln!(f, "{text}")?;
        }
        Ok(())
    }
}

/// A grid in which no piece floats. It knows nothing of turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    grid: Grid,
    heights: Vec<u16>,
}

impl Board {
    /// Checks a grid for gravity.
    pub fn new(grid: Grid) -> Result<Board, FloatingPiece> {
        grid.check_gravity()?;
        let mut heights = vec![0; grid.shape.columns()];
        for row in grid.cells.chunks(grid.shape.columns()) {
            for (height, &cell) in heights.iter_mut().zip(row) {
                *height += u16::from(cell != 0);
            }
        }
        Ok(Board { grid, heights })
    }

    /// A board with no piece.
    pub fn empty(shape: Shape) -> Board {
        let grid = Grid { shape, cells: vec![0; shape.cells()] };
        Board { grid, heights: vec![0; shape.columns()] }
    }

    /// How many pieces a column holds; 0 off the board.
    pub fn height(&self, column: usize) -> usize {
        self.heights.get(column).map_or(0, |&height| height.into())
    }

    /// Drops a piece, whatever lines there are already, and says where it lands.
    pub fn drop_piece(&mut self, column: usize, player: Player) -> Result<Position, MoveError> {
        let shape = self.grid.shape;
        let height = self.heights.get_mut(column).ok_or(MoveError::NoSuchColumn)?;
        if usize::from(*height) == shape.rows() {
            return Err(MoveError::ColumnFull);
        }
        *height += 1;
        let at = Position { row: shape.rows() - usize::from(*height), column };
        self.grid.cells[shape.index(at)] = player.number();
        Ok(at)
    }

    /// Takes the top piece off a column that has one.
    pub(super) fn lift_piece(&mut self, column: usize) {
        let shape = self.grid.shape;
        let at = Position { row: shape.rows() - self.height(column), column };
        self.grid.cells[shape.index(at)] = 0;
        self.heights[column] -= 1;
    }
}

impl Deref for Board {
    type Target = Grid;

    fn deref(&self) -> &Grid {
        &self.grid
    }
}

impl From<Board> for Grid {
    fn from(board: Board) -> Grid {
        board.grid
    }
}
