//! The rules on a block of boards. With a vector for each cell, the AND of X vectors tests one line
//! for both players on every board.

use super::pairs::Pairs;
use super::prefetch::Prefetch;
use super::simd::Simd;
use crate::connect::{RunLength, Shape};

/// The most cells of a board in a block. A cell's index then fits a byte.
pub(super) const MOST_CELLS: usize = 256;

pub(super) struct Block<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) shape: Shape,
    /// In reading order. An unknown cell has both bits set.
    pub(super) cells: &'a mut [Pairs<S>],
    pub(super) prefetch: Prefetch,
}

impl<S: Simd> Block<'_, S> {
    /// Flags the boards that have an unknown cell or, under gravity, a floating piece.
    #[inline(always)]
    pub(super) fn is_invalid(&mut self, gravity: bool) -> Pairs<S> {
        let (rows, columns) = (self.shape.rows(), self.shape.columns());
        let [mut unknown, mut floating] = [Pairs::all(self.simd, 0); 2];
        for column in 0..columns {
            self.prefetch.keep_up(self.simd, rows);
            let mut is_under_piece = Pairs::all(self.simd, 0);
            for row in 0..rows {
                let cell = self.cells[row * columns + column];
                unknown = unknown | cell & cell.high_bit();
                floating = floating | is_under_piece & !cell.either_bit();
                is_under_piece = cell.either_bit();
            }
        }
        if gravity { unknown | floating } else { unknown }
    }

    /// Flags the boards whose top row is full.
    #[inline(always)]
    pub(super) fn is_full(&self) -> Pairs<S> {
        let mut is_full = Pairs::all(self.simd, 1);
        for cell in &self.cells[..self.shape.columns()] {
            is_full = is_full & cell.either_bit();
        }
        is_full
    }

    /// On each board, the bits of the players who have a line.
    #[inline(always)]
    pub(super) fn lines(&mut self, x: RunLength) -> Pairs<S> {
        // The commonest lengths get code of their own, with no loop along a line.
        match x.get() {
            4 => self.lines_of_length(4),
            5 => self.lines_of_length(5),
            x => self.lines_of_length(x),
        }
    }

    #[inline(always)]
    fn lines_of_length(&mut self, x: usize) -> Pairs<S> {
        let (rows, columns) = (self.shape.rows(), self.shape.columns());
        let (top_rows, left_columns) = (rows.saturating_sub(x - 1), columns.saturating_sub(x - 1));
        let mut found = Pairs::all(self.simd, 0);
        add_lines(&mut found, self.cells, top_rows * columns, columns, x);
        for row in 0..rows {
            self.prefetch.keep_up(self.simd, columns);
            let cells = &self.cells[row * columns..];
            add_lines(&mut found, cells, left_columns, 1, x);
            if row < top_rows && x <= columns {
                add_lines(&mut found, cells, left_columns, columns + 1, x);
                add_lines(&mut found, &cells[x - 1..], left_columns, columns - 1, x);
            }
        }
        found
    }
}

/// Adds the lines that start at each of the first cells, and go on `stride` cells at a time.
#[inline(always)]
fn add_lines<S: Simd>(
    found: &mut Pairs<S>,
    cells: &[Pairs<S>],
    starts: usize,
    stride: usize,
    x: usize,
) {
    if x == 4 || x == 5 {
        // Sliced to one length beforehand, these need no bounds check in the loop.
        let along = |step: usize| &cells[if starts == 0 { 0 } else { step * stride }..][..starts];
        let [a, b, c, d, e] = [along(0), along(1), along(2), along(3), along(x - 1)];
        for start in 0..starts {
            *found = *found | a[start] & b[start] & c[start] & d[start] & e[start];
        }
        return;
    }
    for (start, mut line) in cells[..starts].iter().copied().enumerate() {
        for step in 1..x {
            // Slicing to the loop's length first lets the compiler drop the bounds checks inside
            // it.
            line = line & cells[step * stride..][..starts][start];
        }
        *found = *found | line;
    }
}
