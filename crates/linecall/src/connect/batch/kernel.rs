//! The batch algorithm: pack a block of boards into bitboards, then judge them all at once.

use super::Batch;
use super::lanes::Lanes;
use crate::connect::bitboard::{Bits, LineMasks, MAX_CELLS, low_bits};
use crate::connect::{Outcome, RunLength, Shape};

/// How many boards are packed together.
const LANES: usize = 32;

/// The cells that fill one word of a bitboard.
pub(super) const WINDOW: usize = 64;

/// How far ahead memory is asked for, in bytes: far enough to arrive while a block is judged.
const PREFETCH_DISTANCE: usize = 8192;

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
            Job { batch: Batch { shape, ..self.batch }, masks, ..self }
                .run_blocks::<1, LANES>(packer);
        } else if self.batch.shape.cells() <= WINDOW {
            self.run_blocks::<1, LANES>(packer);
        } else {
            self.run_blocks::<2, { LANES / 2 }>(packer);
        }
    }

    /// A block is judged `PART` boards at a time, so that the work stays in registers.
    #[inline(always)]
    fn run_blocks<const WORDS: usize, const PART: usize>(self, packer: impl Packer) {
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
            let judged = judge_block::<WORDS, PART>(&self.batch, &self.masks, packer, block);
            match codes.first_chunk_mut() {
                Some(whole) => *whole = judged,
                None => codes.copy_from_slice(&judged[..codes.len()]),
            }
        }
    }
}

#[inline(always)]
fn judge_block<const WORDS: usize, const PART: usize>(
    batch: &Batch,
    masks: &LineMasks,
    packer: impl Packer,
    block: &[u8],
) -> [u8; LANES] {
    let size = batch.shape.cells().min(WORDS * WINDOW);
    // Asking for a whole block at once stalls the core, and then leaves memory idle while the
    // block is judged. So the requests are spread evenly over the work.
    // There are eight rounds while packing, and in each part one for each player and direction.
    let rounds = 8 + 8 * (LANES / PART);
    let mut ahead = block.as_ptr().wrapping_add(PREFETCH_DISTANCE);
    let mut prefetch_some = || {
        for line in 0..(LANES * WORDS).div_ceil(rounds) {
            packer.prefetch(ahead.wrapping_add(line * CACHE_LINE));
        }
        ahead = ahead.wrapping_add(LANES * size / rounds);
    };

    let [mut first, mut second] = [Lanes::<WORDS, LANES>::splat(0); 2];
    for group in 0..LANES / 4 {
        prefetch_some();
        for lane in 4 * group..4 * (group + 1) {
            let (windows, _) = block[lane * size..][..WORDS * WINDOW].as_chunks::<WINDOW>();
            for (word, window) in windows.iter().enumerate() {
                first.0[word][lane] = packer.matches(window, 1);
                second.0[word][lane] = packer.matches(window, batch.encoding.second());
            }
        }
    }

    let [mut floating, mut first_lines, mut second_lines] = [[0; LANES]; 3];
    for part in 0..LANES / PART {
        let (first, second) = (first.part::<PART>(part), second.part(part));
        if batch.gravity && batch.shape.rows() != 1 {
            // The bits past a board belong to the next one. The line test masks them off too.
            let (pieces, board) = (first.or(second), Lanes::splat(low_bits(size)));
            let empty = board.combine(pieces, |board, pieces| board & !pieces);
            floating.as_chunks_mut().0[part] =
                pieces.and(empty.shift(batch.shape.columns() as u32)).any();
        }
        first_lines.as_chunks_mut().0[part] = masks.line_starts(first, &mut prefetch_some).any();
        second_lines.as_chunks_mut().0[part] = masks.line_starts(second, &mut prefetch_some).any();
    }

    let mut codes = [0; LANES];
    for lane in 0..LANES {
        let outcome = Outcome::of(first_lines[lane] != 0, second_lines[lane] != 0);
        codes[lane] = if floating[lane] == 0 { outcome.code() } else { Batch::INVALID };
    }
    // Unknown cells are rare, so the block is checked as a whole first.
    if !batch.encoding.knows(&block[..LANES * size]) {
        for (code, board) in codes.iter_mut().zip(block.chunks(size)) {
            *code = if batch.encoding.knows(board) { *code } else { Batch::INVALID };
        }
    }
    codes
}
