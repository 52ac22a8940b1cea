//! The line test on bitboards.

use std::ops::{BitAnd, Shr};

use super::{RunLength, Shape};

/// The most cells that a bitboard holds.
const MAX_CELLS: usize = u128::BITS as usize;

/// The bits that begin `x` set bits, each `stride` above the last. Each step doubles the run.
#[inline(always)]
pub(super) fn run_starts<B>(mut bits: B, stride: u32, x: u32) -> B
where
    B: Copy + BitAnd<Output = B> + Shr<u32, Output = B>,
{
    let mut length = 1;
    while length < x {
        let more = length.min(x - length);
        bits = bits & bits >> (more * stride);
        length += more;
    }
    bits
}

/// The lowest `count` bits.
fn low_bits(count: usize) -> u128 {
    u128::MAX.unbounded_shr((MAX_CELLS - count) as u32)
}

/// The lowest bit of each of eight bytes, gathered in one byte.
#[inline(always)]
fn gather_low_bits(bytes: u64) -> u8 {
    ((bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The bitboards of players 1 and 2, from at most [`MAX_CELLS`] cells of 0, 1 and 2.
pub(super) fn pack(cells: &[u8]) -> [u128; 2] {
    let mut padded = [0; MAX_CELLS];
    padded[..cells.len()].copy_from_slice(cells);
    let (mut first, mut second) = ([0; 16], [0; 16]);
    for (index, eight) in padded.as_chunks().0.iter().enumerate().take(cells.len().div_ceil(8)) {
        first[index] = gather_low_bits(u64::from_le_bytes(*eight));
        second[index] = gather_low_bits(u64::from_le_bytes(*eight) >> 1);
    }
    [u128::from_le_bytes(first), u128::from_le_bytes(second)]
}

/// The bits of one row, in each of the top `rows` rows.
fn repeat(row: u128, rows: usize, columns: usize) -> u128 {
    (0..rows).map(|index| row << (index * columns)).sum()
}

/// The line test for cells in reading order, one a bit.
///
/// There are no guard bits, so that bytes pack straight into bits. A run that wraps round an
/// edge is dropped instead by a mask of the cells where a line has room to start.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineMasks {
    /// The stride and the mask of each direction.
    directions: [(u32, u128); 4],
    x: u32,
}

impl LineMasks {
    /// `None` if the board has more than [`MAX_CELLS`] cells.
    pub(super) fn new(shape: Shape, x: RunLength) -> Option<LineMasks> {
        if shape.cells() > MAX_CELLS {
            return None;
        }
        let (rows, columns) = (shape.rows(), shape.columns());
        let reach = x.get() - 1;
        let (top_rows, left_columns) = (rows.saturating_sub(reach), columns.saturating_sub(reach));
        let (whole_row, left) = (low_bits(columns), low_bits(left_columns));
        let right = whole_row - low_bits(columns - left_columns);
        let width = columns as u32;
        let directions = [
            (1, repeat(left, rows, columns)),
            (width, repeat(whole_row, top_rows, columns)),
            (width + 1, repeat(left, top_rows, columns)),
            (width - 1, repeat(right, top_rows, columns)),
        ];
        // An x too large for a u32 leaves every mask empty, and is then never read.
        Some(LineMasks { directions, x: x.get() as u32 })
    }

    /// The cells where X of these pieces begin.
    pub(super) fn line_starts(&self, pieces: u128) -> u128 {
        // Where a line has room, no shift reaches past the board.
        let directions = self.directions.iter().filter(|(_, room)| *room != 0);
        directions
            .fold(0, |found, &(stride, room)| found | run_starts(pieces, stride, self.x) & room)
    }
}
