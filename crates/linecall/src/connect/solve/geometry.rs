//! A board as bits: column by column from the bottom, with a guard bit above each column.

use super::word::Word;
use crate::connect::{RunLength, Shape};

/// The most bits, guards included, of a board that can be searched.
pub(super) const MOST_BITS: usize = u128::BITS as usize;

/// The masks of one size of board. They are as wide as the widest word, so that they can be constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Geometry {
    pub(super) rows: u32,
    pub(super) columns: u32,
    /// X, capped at one more than the longer side: no such line fits, so any greater X plays the
    /// same.
    pub(super) x: u32,
    /// Whether a line is known to have room in every direction, for which there is shorter code.
    pub(super) is_roomy: bool,
    bottom: u128,
    board: u128,
    /// The top row, and every second one below it. Whoever answers each move in the same column
    /// gets these cells.
    late: u128,
}

impl Geometry {
    pub(super) const STANDARD: Geometry = Geometry::new(Shape::STANDARD, RunLength::FOUR).unwrap();

    /// `None` if the board has more than [`MOST_BITS`].
    pub(super) const fn new(shape: Shape, x: RunLength) -> Option<Geometry> {
        let (rows, columns) = (shape.rows(), shape.columns());
        if columns * (rows + 1) > MOST_BITS {
            return None;
        }
        let (mut bottom, mut column) = (0, 0);
        while column < columns {
            bottom += 1 << (column * (rows + 1));
            column += 1;
        }
        let late_in_column = (u128::MAX / 3 * 2) >> (MOST_BITS - rows);
        let longer = if rows > columns { rows } else { columns };
        Some(Geometry {
            rows: rows as u32,
            columns: columns as u32,
            x: if x.get() > longer { longer + 1 } else { x.get() } as u32,
            is_roomy: x.get() <= rows && x.get() <= columns,
            bottom,
            board: (bottom << rows) - bottom,
            late: bottom * late_in_column,
        })
    }

    /// The same board, with an X that the compiler can build in. `None` builds in only that the
    /// shorter code is not used.
    #[inline(always)]
    pub(super) fn knowing(self, x: Option<u32>) -> Geometry {
        Geometry { x: x.unwrap_or(self.x), is_roomy: x.is_some(), ..self }
    }

    pub(super) const fn bits(&self) -> u32 {
        self.columns * (self.rows + 1)
    }

    pub(super) const fn cells(&self) -> i32 {
        (self.columns * self.rows) as i32
    }

    #[inline(always)]
    pub(super) fn bottom<W: Word>(&self) -> W {
        W::of(self.bottom)
    }

    #[inline(always)]
    pub(super) fn board<W: Word>(&self) -> W {
        W::of(self.board)
    }

    #[inline(always)]
    pub(super) fn late<W: Word>(&self) -> W {
        W::of(self.late)
    }

    /// The cells of a column; none off the board.
    pub(super) fn column<W: Word>(&self, column: usize) -> W {
        let cells = ((1u128 << self.rows) - 1).unbounded_shl(column as u32 * (self.rows + 1));
        W::of(cells & self.board)
    }

    /// These cells, column by column: the most central first, and of two such the left one.
    pub(super) fn by_centre<W: Word>(&self, cells: W) -> impl Iterator<Item = W> {
        let columns = self.columns as usize;
        let column = move |turn: usize| {
            let from_edge = (columns - 1 - turn) / 2;
            if (columns - turn).is_multiple_of(2) { from_edge } else { columns - 1 - from_edge }
        };
        (0..columns)
            .map(move |turn| cells & self.column(column(turn)))
            .filter(|&cell| cell != W::NONE)
    }

    /// The cells that have at least so many above them.
    #[inline(always)]
    pub(super) fn below<W: Word>(&self, depth: u32) -> W {
        let height = self.rows.saturating_sub(depth);
        if W::BITS == 64 {
            (self.bottom::<W>() << height).minus(self.bottom())
        } else {
            W::of((self.bottom << height) - self.bottom)
        }
    }

    /// The lowest empty cell of each column that has one.
    #[inline(always)]
    pub(super) fn playable<W: Word>(&self, pieces: W) -> W {
        pieces.plus(self.bottom()) & self.board()
    }

    /// The distance in bits from cell to cell going up, across and along each diagonal, and
    /// whether a line has room that way. Where it has, no shift along it passes the word.
    #[inline(always)]
    pub(super) fn directions(&self) -> [(u32, bool); 4] {
        let is_tall = self.is_roomy || self.x <= self.rows;
        let is_wide = self.is_roomy || self.x <= self.columns;
        let height = self.rows + 1;
        [
            (1, is_tall),
            (height, is_wide),
            (height - 1, is_tall && is_wide),
            (height + 1, is_tall && is_wide),
        ]
    }

    /// The first cells of the lines that these cells hold in one direction.
    #[inline(always)]
    pub(super) fn line_starts<W: Word>(&self, mut cells: W, (step, has_room): (u32, bool)) -> W {
        if !has_room {
            return W::NONE;
        }
        // A build for size would not unroll the loop.
        if self.is_roomy && self.x == 4 {
            let pairs = cells & cells >> step;
            return pairs & pairs >> (2 * step);
        }
        let (x, mut length) = (self.x, 1);
        while length < x {
            let more = length.min(x - length);
            cells = cells & cells >> (more * step);
            length += more;
        }
        cells
    }

    #[inline(always)]
    pub(super) fn has_line<W: Word>(&self, cells: W) -> bool {
        let [up, across, falling, rising] = self.directions();
        let starts = self.line_starts(cells, up) | self.line_starts(cells, across);
        starts | self.line_starts(cells, falling) | self.line_starts(cells, rising) != W::NONE
    }

    /// The empty cells in which one more of these pieces would make a line.
    #[inline(always)]
    pub(super) fn winning_cells<W: Word>(&self, own: W, pieces: W) -> W {
        let [up, across, falling, rising] = self.directions();
        let cells = if self.is_roomy && self.x == 4 {
            own << 1 & own << 2 & own << 3
                | fourth_cells(own, across.0)
                | fourth_cells(own, falling.0)
                | fourth_cells(own, rising.0)
        } else {
            self.last_cells(own, up)
                | self.last_cells(own, across)
                | self.last_cells(own, falling)
                | self.last_cells(own, rising)
        };
        cells & self.board() & !pieces
    }

    /// The cells that would complete X of these pieces in one direction.
    #[inline(always)]
    fn last_cells<W: Word>(&self, own: W, (step, has_room): (u32, bool)) -> W {
        if !has_room {
            return W::NONE;
        }
        // For each start of a line: whether the cells so far are all own, and whether all but one are.
        let (mut whole, mut lacking_one) = (own, !W::NONE);
        for index in 1..self.x {
            let next = own >> (index * step);
            (whole, lacking_one) = (whole & next, lacking_one & next | whole);
        }
        // A start counts only if all its cells are on the board.
        self.line_cells(lacking_one & self.line_starts(self.board(), (step, true)), step)
    }

    /// The cells of the lines that start at these.
    #[inline(always)]
    fn line_cells<W: Word>(&self, mut cells: W, step: u32) -> W {
        let mut length = 1;
        while length < self.x {
            let more = length.min(self.x - length);
            cells = cells | cells << (more * step);
            length += more;
        }
        cells
    }

    /// The first cells of the lines in one direction that either side could still make.
    #[inline(always)]
    fn open_starts<W: Word>(&self, own: W, other: W, direction: (u32, bool)) -> W {
        self.line_starts(self.board::<W>() & !own, direction)
            | self.line_starts(self.board::<W>() & !other, direction)
    }

    /// The cells that lie in a line which either side could still make. No other cell's colour matters.
    #[inline(always)]
    pub(super) fn live_cells<W: Word>(&self, own: W, other: W) -> W {
        let mut live = W::NONE;
        for direction in self.directions() {
            if direction.1 {
                live = live | self.line_cells(self.open_starts(own, other, direction), direction.0);
            }
        }
        live
    }

    /// For each cell, how many lines of four or five through it either side could still make, but for
    /// those that go up. The counts are in binary, with a set of cells for each digit.
    #[inline(always)]
    pub(super) fn open_lines<W: Word>(&self, own: W, other: W) -> [W; 4] {
        let [_, across, falling, rising] = self.directions();
        let slanted = add(
            self.open_lines_along(own, other, falling),
            self.open_lines_along(own, other, rising),
        );
        add(self.open_lines_along(own, other, across), slanted)
    }

    #[inline(always)]
    fn open_lines_along<W: Word>(&self, own: W, other: W, direction: (u32, bool)) -> [W; 4] {
        let (starts, step) = (self.open_starts(own, other, direction), direction.0);
        let (ones, twos) = (starts ^ starts << step, starts & starts << step);
        let fours = add(
            [ones, twos, W::NONE, W::NONE],
            [ones << (2 * step), twos << (2 * step), W::NONE, W::NONE],
        );
        if self.x == 4 {
            fours
        } else {
            add(fours, [starts << (4 * step), W::NONE, W::NONE, W::NONE])
        }
    }

    /// The same cells with the columns in reverse order, guards and all.
    pub(super) fn mirror<W: Word>(&self, cells: W) -> W {
        let (height, last) = (self.rows + 1, self.columns - 1);
        let column = W::of(u128::MAX >> (u128::BITS - height));
        let (mut rest, mut mirror) = (cells, cells & column);
        for _ in 0..last {
            rest = rest >> height;
            mirror = mirror << height | rest & column;
        }
        mirror
    }
}

/// Adds two numbers in each cell, digit by digit.
#[inline(always)]
fn add<W: Word>(one: [W; 4], other: [W; 4]) -> [W; 4] {
    let (ones, carry) = add_digits(one[0], other[0], W::NONE);
    let (twos, carry) = add_digits(one[1], other[1], carry);
    let (fours, carry) = add_digits(one[2], other[2], carry);
    [ones, twos, fours, add_digits(one[3], other[3], carry).0]
}

/// The sum, and what is carried.
#[inline(always)]
fn add_digits<W: Word>(one: W, other: W, carry: W) -> (W, W) {
    (one ^ other ^ carry, one & other | (one ^ other) & carry)
}

#[inline(always)]
fn fourth_cells<W: Word>(own: W, step: u32) -> W {
    let (before, after) = (own << step, own >> step);
    before & own << (2 * step) & (own << (3 * step) | after)
        | after & own >> (2 * step) & (own >> (3 * step) | before)
}
