//! Plays a move on each board, a block at a time.

use std::hint::select_unpredictable;

use super::backend::Work;
use super::block::{Block, MOST_CELLS};
use super::load::Loader;
use super::pairs::{BLOCK, Pairs, copy_block};
use super::prefetch::Prefetch;
use super::simd::Simd;
use super::stepped::Stepped;
use super::{Batch, turns};
use crate::connect::{RunLength, Shape};

/// One call of [`Batch::step`]. As [`Work`], its boards have fewer than [`MOST_CELLS`], so that a
/// byte has room for a column that is off the board.
pub(super) struct Moves<'a> {
    pub(super) batch: Batch,
    pub(super) cells: &'a mut [u8],
    pub(super) columns: &'a [i64],
    pub(super) movers: Option<&'a [u8]>,
    pub(super) results: &'a mut [Stepped],
}

impl Work for Moves<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (Batch { shape, x, .. }, loader) = (self.batch, &mut Loader::new(simd));
        // Both branches are the same, but for 7×6 the compiler makes every offset a constant.
        if (shape, x) == (Shape::STANDARD, RunLength::FOUR) {
            self.play_blocks(simd, loader, Shape::STANDARD, RunLength::FOUR);
        } else {
            self.play_blocks(simd, loader, shape, x);
        }
    }
}

impl Moves<'_> {
    #[inline(always)]
    fn play_blocks<S: Simd>(self, simd: S, loader: &mut Loader<S>, shape: Shape, x: RunLength) {
        let (size, encoding) = (shape.cells(), self.batch.encoding);
        let mut scratch = [Pairs::all(simd, 0); MOST_CELLS];
        let blocks = self.cells.chunks_mut(BLOCK * size).zip(self.results.chunks_mut(BLOCK));
        for (index, (boards, results)) in blocks.enumerate() {
            let mut block = loader.load(simd, boards, shape, encoding);
            let columns = columns_as_bytes(simd, &self.columns[index * BLOCK..]);
            let mover = match self.movers {
                Some(movers) => turns::as_given(simd, &movers[index * BLOCK..]),
                None => turns::by_count(simd, block.cells, &mut scratch),
            };
            let is_invalid = block.is_invalid(true) | !mover.either_bit();
            let was_over = block.lines(x).either_bit() | block.is_full();
            let (mut places, is_column_full) =
                drop_pieces(&mut block, &columns, mover, &mut scratch);
            let winners = block.lines(x).numbers();
            let before = Pairs::of_flags(is_invalid, was_over).numbers();
            let after = Pairs::of_flags(is_column_full, block.is_full()).numbers();
            let (mut found, mut pieces) = ([Stepped::Open; BLOCK], mover.numbers());
            for board in 0..BLOCK {
                // A later line overrides the earlier ones.
                found[board] = Stepped::Open
                    .unless(after[board] & 2 != 0, Stepped::Draw)
                    .unless(winners[board] == 1, Stepped::FirstWon)
                    .unless(winners[board] == 2, Stepped::SecondWon)
                    .unless(after[board] & 1 != 0, Stepped::ColumnFull)
                    .unless(columns[board] >= shape.columns() as u8, Stepped::NoSuchColumn)
                    .unless(before[board] & 2 != 0, Stepped::GameOver)
                    .unless(before[board] & 1 != 0, Stepped::InvalidBoard);
                // A refused move ORs 0 into its board's first cell, which saves a branch.
                let is_made = found[board] as i8 > 0;
                let piece = select_unpredictable(pieces[board] == 2, encoding.second(), 1);
                pieces[board] = select_unpredictable(is_made, piece, 0);
                places[board] = select_unpredictable(is_made, places[board], 0);
            }
            copy_block(&found, results);
            for ((cells, &place), &piece) in boards.chunks_exact_mut(size).zip(&places).zip(&pieces)
            {
                cells[usize::from(place)] |= piece;
            }
        }
    }
}

/// A block's columns, with 255 for any that no byte can hold. It prefetches the next block's.
#[inline(always)]
fn columns_as_bytes(simd: impl Simd, columns: &[i64]) -> [u8; BLOCK] {
    Prefetch::after(&columns[..columns.len().min(BLOCK)]).ask_for(simd, size_of::<[i64; BLOCK]>());
    let mut bytes = [0; BLOCK];
    for (byte, &column) in bytes.iter_mut().zip(columns) {
        *byte = (column as u64).min(u8::MAX.into()) as u8;
    }
    bytes
}

/// Drops each mover's piece in the block. Gives the cell where it lands, and flags the boards whose
/// column was full.
#[inline(always)]
fn drop_pieces<S: Simd>(
    block: &mut Block<'_, S>,
    columns: &[u8; BLOCK],
    mover: Pairs<S>,
    scratch: &mut [Pairs<S>],
) -> ([u8; BLOCK], Pairs<S>) {
    let (simd, width) = (block.simd, block.shape.columns());
    let chosen = &mut scratch[..width];
    for (column, chosen) in chosen.iter_mut().enumerate() {
        *chosen = Pairs::where_equal(simd, columns, column as u8);
    }
    let (mut places, mut is_supported) = (*columns, Pairs::all(simd, 1));
    for row in (0..block.shape.rows()).rev() {
        let cells = &mut block.cells[row * width..][..width];
        let mut in_column = Pairs::all(simd, 0);
        for column in 0..width {
            in_column = in_column | cells[column] & chosen[column];
        }
        let lands = is_supported & !in_column.either_bit();
        let piece = Pairs::of_flags(lands, lands) & mover;
        for column in 0..width {
            cells[column] = cells[column] | piece & chosen[column];
        }
        for (place, &piece) in places.iter_mut().zip(&piece.numbers()) {
            *place = place.wrapping_add(if piece == 0 { 0 } else { (row * width) as u8 });
        }
        is_supported = in_column.either_bit();
    }
    (places, is_supported)
}
