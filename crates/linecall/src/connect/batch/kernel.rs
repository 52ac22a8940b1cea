//! The batch algorithm: pack a block of boards into bitboards, then judge them all at once.

use super::Batch;
use super::lanes::{LANES, Lanes};
use crate::connect::bitboard::{Bits, LineMasks, MAX_CELLS, low_bits};
use crate::connect::{Outcome, RunLength, Shape};

/// The cells that fill one word of a bitboard.
pub(super) const WINDOW: usize = 64;

/// How far ahead memory is asked for, in bytes: far enough to arrive while a block is judged.
const PREFETCH_DISTANCE: usize = 4096;

/// Eight while packing a block, and one for each player and direction.
const PREFETCH_ROUNDS: usize = 16;

const CACHE_LINE: usize = 64;

/// All that differs between back ends.
pub(super) trait Packer: Copy {
    /// One bit for each cell that equals `byte`.
    fn matches(self, cells: &[u8; WINDOW], byte: u8) -> u64;

    /// Hints that this address will be read. Nothing is read from it, so it may be anywhere.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}
}

/// One call of [`Batch::judge`] on boards that fit a bitboard.
pub(super) struct Job<'a> {
    pub(super) batch: Batch,
    pub(super) masks: LineMasks,
    pub(super) cells: &'a [u8],
    pub(super) codes: &'a mut [u8],
}

impl Job<'_> {
    #[inline(always)]
    pub(super) fn run(self, packer: impl Packer) {
        let (shape, x) = (Shape::STANDARD, RunLength::FOUR);
        if (self.batch.shape, self.batch.x) == (shape, x) {
            // The same code once more, compiled with every shift and mask a constant.
            let masks = const { LineMasks::new(Shape::STANDARD, RunLength::FOUR).unwrap() };
            Job { batch: Batch { shape, ..self.batch }, masks, ..self }.run_blocks::<1>(packer);
        } else if self.batch.shape.cells() <= WINDOW {
            self.run_blocks::<1>(packer);
        } else {
            self.run_blocks::<2>(packer);
        }
    }

    #[inline(always)]
    fn run_blocks<const WORDS: usize>(self, packer: impl Packer) {
        let size = self.batch.shape.cells();
        // Whole windows are loaded, so a block is read past its end. A constant span also lets the
        // compiler drop the bounds checks.
        let span = LANES * WORDS * WINDOW;
        let mut padded = [0; LANES * MAX_CELLS];
        for (index, codes) in self.codes.chunks_mut(LANES).enumerate() {
            let rest = &self.cells[index * LANES * size..];
            let block = match rest.get(..span) {
                Some(block) => block,
                None => {
                    padded[..rest.len()].copy_from_slice(rest);
                    &padded[..span]
                }
            };
            let judged = judge_block::<WORDS>(&self.batch, &self.masks, packer, block);
            match codes.first_chunk_mut() {
                Some(whole) => *whole = judged,
                None => codes.copy_from_slice(&judged[..codes.len()]),
            }
        }
    }
}

#[inline(always)]
fn judge_block<const WORDS: usize>(
    batch: &Batch,
    masks: &LineMasks,
    packer: impl Packer,
    block: &[u8],
) -> [u8; LANES] {
    let size = batch.shape.cells().min(WORDS * WINDOW);
    // Asking for a whole block at once stalls the core, and then leaves memory idle while the
    // block is judged. So the requests are spread evenly over the work.
    let mut ahead = block.as_ptr().wrapping_add(PREFETCH_DISTANCE);
    let mut prefetch_some = || {
        for line in 0..2 * WORDS {
            packer.prefetch(ahead.wrapping_add(line * CACHE_LINE));
        }
        ahead = ahead.wrapping_add(LANES * size / PREFETCH_ROUNDS);
    };

    let [mut empty, mut first, mut second] = [Lanes::<WORDS>::splat(0); 3];
    for group in 0..LANES / 4 {
        prefetch_some();
        for lane in 4 * group..4 * (group + 1) {
            let (windows, _) = block[lane * size..][..WORDS * WINDOW].as_chunks::<WINDOW>();
            for (word, window) in windows.iter().enumerate() {
                empty.0[word][lane] = packer.matches(window, 0);
                first.0[word][lane] = packer.matches(window, 1);
                second.0[word][lane] = packer.matches(window, batch.encoding.second());
            }
        }
    }

    // The bits past a board belong to the next one; every test below masks them off.
    let board = Lanes::splat(low_bits(size));
    let pieces = first.or(second);
    let mut wrong = board.combine(pieces.or(empty), |board, known| board & !known);
    if batch.gravity && batch.shape.rows() != 1 {
        wrong = wrong.or(pieces.and(empty.and(board).shift(batch.shape.columns() as u32)));
    }
    let wrong = wrong.any();
    let first = masks.line_starts(first, &mut prefetch_some).any();
    let second = masks.line_starts(second, &mut prefetch_some).any();

    let mut codes = [0; LANES];
    for lane in 0..LANES {
        let outcome = Outcome::of(first[lane] != 0, second[lane] != 0);
        codes[lane] = if wrong[lane] == 0 { outcome.code() } else { Batch::INVALID };
    }
    codes
}
