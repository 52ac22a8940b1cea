//! Turns the bytes of a block of boards into one vector for each cell.

use super::Encoding;
use super::block::{Block, MOST_CELLS};
use super::pairs::{BLOCK, Pairs};
use super::prefetch::Prefetch;
use super::simd::{HALF, Simd, WIDTH};
use crate::connect::Shape;

/// Both players' bits, which stand for a byte that is no cell.
const UNKNOWN: u8 = 3;

/// A stack packs four boards into the bytes of one, with two bits of each byte for each board.
/// These are [`WIDTH`] stacks in a row, with room to load half a vector at the last cell.
type Stacks = [u8; WIDTH * MOST_CELLS + HALF];

/// Scratch memory, which is reused for each block.
pub(super) struct Loader<S: Simd> {
    cleaned: [u8; BLOCK * MOST_CELLS],
    stacks: Stacks,
    cells: [Pairs<S>; MOST_CELLS],
}

impl<S: Simd> Loader<S> {
    pub(super) fn new(simd: S) -> Self {
        Loader { cleaned: [0; _], stacks: [0; _], cells: [Pairs::all(simd, 0); _] }
    }

    /// Takes at most [`BLOCK`] boards. If there are fewer, the other places hold anything.
    #[inline(always)]
    pub(super) fn load(
        &mut self,
        simd: S,
        boards: &[u8],
        shape: Shape,
        encoding: Encoding,
    ) -> Block<'_, S> {
        let (size, mut prefetch) = (shape.cells(), Prefetch::after(boards));
        let is_plain = encoding == Encoding::ZeroOneTwo
            && boards.len() == BLOCK * size
            && stack(simd, size, boards, &mut self.stacks, &mut prefetch);
        if !is_plain {
            // A stray bit would spoil the other boards of its stack.
            for (clean, &cell) in self.cleaned.iter_mut().zip(boards) {
                let other = if cell == encoding.second() { 2 } else { UNKNOWN };
                *clean = if cell < 2 { cell } else { other };
            }
            stack(simd, size, &self.cleaned, &mut self.stacks, &mut prefetch);
        }
        let groups = &mut self.cells.as_chunks_mut().0[..size.div_ceil(HALF)];
        for (index, cells) in groups.iter_mut().enumerate() {
            prefetch.keep_up(simd, HALF);
            transpose(simd, &self.stacks[index * HALF..], size, cells);
        }
        Block { simd, shape, cells: &mut self.cells[..size], prefetch }
    }
}

/// Lays the quarters of a block over each other, and says whether every byte fitted two bits.
#[inline(always)]
fn stack<S: Simd>(
    simd: S,
    size: usize,
    block: &[u8],
    stacks: &mut Stacks,
    prefetch: &mut Prefetch,
) -> bool {
    let layer = |index: usize| &block.as_chunks().0[index * size..][..size];
    let layers = [layer(3), layer(2), layer(1), layer(0)];
    let mut seen = simd.load(&[0; WIDTH]);
    for (index, place) in stacks.as_chunks_mut().0[..size].iter_mut().enumerate() {
        prefetch.keep_up(simd, 1);
        let mut stacked = simd.load(&[0; WIDTH]);
        for layer in layers {
            let cells = simd.load(&layer[index]);
            seen = simd.or(seen, cells);
            stacked = simd.or(simd.double(simd.double(stacked)), cells);
        }
        *place = simd.bytes(stacked);
    }
    simd.bytes(seen).iter().fold(0, |any, byte| any | byte) <= UNKNOWN
}

/// Makes a vector for each of the first cells of the stacks, which are `size` bytes apart.
#[inline(always)]
fn transpose<S: Simd>(simd: S, stacks: &[u8], size: usize, cells: &mut [Pairs<S>; HALF]) {
    let first_cells = |stack: usize| &stacks[stack * size..].as_chunks().0[0];
    // The compiler would leave a loop rolled up, and pass each half through memory.
    macro_rules! rows {
    ($($stack:literal)*) => { [$(simd.load_halves(first_cells($stack), first_cells($stack + HALF))),*] };
}
    let rows = rows!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    for (cell, column) in cells.iter_mut().zip(simd.transpose(rows)) {
        *cell = Pairs::new(simd, column);
    }
}
