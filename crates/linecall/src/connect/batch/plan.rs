//! Where the kernel must look on a board of one shape.

use super::simd::WIDEST;
use crate::connect::{RunLength, Shape};

/// The most cells of a board that the kernel takes. A cell's index then fits a byte.
pub(super) const MOST_CELLS: usize = 256;

/// A byte for each cell, and room to load a vector at the last.
pub(super) type Window = [u8; MOST_CELLS + WIDEST];

/// The cells that have room for some more in one direction.
pub(super) struct Way {
    /// From a cell's index to that of the next in this direction.
    pub(super) stride: usize,
    /// All of them lie from `first` up to `end`.
    pub(super) first: usize,
    pub(super) end: usize,
    /// Every bit set for those cells, and none for the others.
    pub(super) has_room: Window,
}

impl Way {
    const fn new(shape: Shape, down: usize, across: isize, steps: usize) -> Way {
        let (rows, columns) = (shape.rows(), shape.columns());
        let stride = (down * columns).wrapping_add_signed(across);
        let mut way = Way { stride, first: 0, end: 0, has_room: [0; _] };
        let height = rows.saturating_sub(down * steps);
        let width = columns.saturating_sub(across.unsigned_abs() * steps);
        if height > 0 && width > 0 {
            way.first = if across < 0 { steps } else { 0 };
            way.end = way.first + (height - 1) * columns + width;
            let mut index = 0;
            while index < height * width {
                way.has_room[way.first + index / width * columns + index % width] = u8::MAX;
                index += 1;
            }
        }
        way
    }
}

pub(super) struct Plan {
    pub(super) cells: usize,
    pub(super) x: usize,
    /// The cells where a line may start, in each direction.
    pub(super) lines: [Way; 4],
    /// The cells that have one beneath them.
    pub(super) beneath: Way,
}

impl Plan {
    pub(super) const STANDARD: Plan = Plan::new(Shape::STANDARD, RunLength::FOUR);

    /// The board must have at most [`MOST_CELLS`].
    pub(super) const fn new(shape: Shape, x: RunLength) -> Plan {
        let steps = x.get() - 1;
        let lines = [
            Way::new(shape, 0, 1, steps),
            Way::new(shape, 1, 0, steps),
            Way::new(shape, 1, 1, steps),
            Way::new(shape, 1, -1, steps),
        ];
        Plan { cells: shape.cells(), x: x.get(), lines, beneath: Way::new(shape, 1, 0, 1) }
    }
}
