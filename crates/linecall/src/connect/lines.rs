//! Runs of pieces, found cell by cell in time linear in the cells.

use super::{Player, Position, RunLength, Shape};

/// The way a line runs from its first cell in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Along a row.
    Right,
    /// Down a column.
    Down,
    /// The falling diagonal.
    DownRight,
    /// The rising diagonal.
    DownLeft,
}

impl Direction {
    pub(super) const ALL: [Direction; 4] =
        [Direction::Right, Direction::Down, Direction::DownRight, Direction::DownLeft];

    /// The place `steps` cells along. Past the top or the left it wraps to far off any board.
    fn step(self, from: Position, steps: isize) -> Position {
        let (down, right) = match self {
            Direction::Right => (0, steps),
            Direction::Down => (steps, 0),
            Direction::DownRight => (steps, steps),
            Direction::DownLeft => (steps, -steps),
        };
        Position {
            row: from.row.wrapping_add_signed(down),
            column: from.column.wrapping_add_signed(right),
        }
    }
}

/// A run of at least X of one player's pieces that cannot be made longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Line {
    /// Whose pieces.
    pub player: Player,
    /// The first cell in reading order.
    pub start: Position,
    /// The way to the other cells.
    pub direction: Direction,
    /// The number of pieces.
    pub length: usize,
}

impl Line {
    /// The cells, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Position> + use<> {
        let Line { start, direction, length, .. } = *self;
        (0..length).map(move |steps| direction.step(start, steps as isize))
    }
}

/// Cells in reading order, where 0 is empty, 1 is player 1 and any other byte is player 2.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) shape: Shape,
}

impl Cells<'_> {
    fn holds(self, at: Position, piece: u8) -> bool {
        self.shape.contains(at) && self.bytes[self.shape.index(at)] == piece
    }

    /// How many more of the same pieces follow `from`, forwards (`way` 1) or backwards (-1).
    fn followers(self, from: Position, direction: Direction, way: isize) -> usize {
        let piece = self.bytes[self.shape.index(from)];
        (1..).take_while(|&steps| self.holds(direction.step(from, steps * way), piece)).count()
    }

    /// Whether the piece in this cell is part of a line.
    pub(super) fn has_line_through(self, at: Position, x: RunLength) -> bool {
        Direction::ALL.into_iter().any(|direction| {
            1 + self.followers(at, direction, 1) + self.followers(at, direction, -1) >= x.get()
        })
    }

    /// Visits each line once, by first cell and then by direction.
    pub(super) fn for_each_line(self, x: RunLength, mut visit: impl FnMut(Line)) {
        for (row, pieces) in self.bytes.chunks(self.shape.columns()).enumerate() {
            for (column, _) in pieces.iter().enumerate().filter(|(_, piece)| **piece != 0) {
                self.for_each_line_from(Position { row, column }, x, &mut visit);
            }
        }
    }

    /// Visits each line whose first cell is that of this piece.
    pub(super) fn for_each_line_from(
        self,
        start: Position,
        x: RunLength,
        mut visit: impl FnMut(Line),
    ) {
        let piece = self.bytes[self.shape.index(start)];
        let player = if piece == 1 { Player::First } else { Player::Second };
        // With X = 1, one piece can be a whole run in several directions.
        let mut listed_alone = false;
        for direction in Direction::ALL {
            if self.holds(direction.step(start, -1), piece) {
                continue;
            }
            let length = 1 + self.followers(start, direction, 1);
            let is_repeat = length == 1 && std::mem::replace(&mut listed_alone, true);
            if length >= x.get() && !is_repeat {
                visit(Line { player, start, direction, length });
            }
        }
    }
}
