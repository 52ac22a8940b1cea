//! The batch algorithm. A cell needs two bits, one for each player, so four boards are laid over
//! each other in the bytes of one. The AND of X such bytes along a line then tests that line for
//! both players on all four, and a vector tests the lines that start at many cells.

use super::backend::Work;
use super::plan::{MOST_CELLS, Plan, Way, Window};
use super::simd::Simd;
use super::{Batch, Encoding};
use crate::connect::{Outcome, RunLength, Shape};

/// The boards in a stack.
const LAYERS: usize = 4;

/// The stacks in a block. Their cells fill whole vectors, whatever the shape.
const STACKS: usize = 32;

const BLOCK: usize = LAYERS * STACKS;

/// So many stacks share each step of a loop.
const TOGETHER: usize = 4;

/// Player 1's bit in each layer. Player 2's is the next higher one.
const FIRST_BITS: u8 = 0b0101_0101;

/// How far ahead memory is asked for, in bytes: far enough to arrive while a block is judged.
const PREFETCH_DISTANCE: usize = 8192;

const CACHE_LINE: usize = 64;

/// The stacks of a block, one after the other, with room for a window at the last.
type Stacks = [u8; STACKS * MOST_CELLS + size_of::<Window>()];

/// One call of [`Batch::judge`] on boards of at most [`MOST_CELLS`].
pub(super) struct Job<'a> {
    pub(super) batch: Batch,
    pub(super) cells: &'a [u8],
    pub(super) codes: &'a mut [u8],
}

impl Work for Job<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Batch { shape, x, .. } = self.batch;
        // The same code twice, once with every offset a constant and every loop written out.
        if (shape, x) == (Shape::STANDARD, RunLength::FOUR) {
            self.judge_blocks(simd, &Plan::STANDARD);
        } else {
            self.judge_blocks(simd, &Plan::new(shape, x));
        }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn judge_blocks(self, simd: impl Simd, plan: &Plan) {
        let (Batch { encoding, gravity, .. }, size) = (self.batch, plan.cells);
        let (mut stacks, mut cleaned) = ([0; _], [0; BLOCK * MOST_CELLS]);
        for (block, codes) in self.cells.chunks(BLOCK * size).zip(self.codes.chunks_mut(BLOCK)) {
            let is_plain = encoding == Encoding::ZeroOneTwo
                && codes.len() == BLOCK
                && stack(simd, size, block, &mut stacks);
            if !is_plain {
                // A stray bit would spoil the other boards of its stack.
                cleaned.iter_mut().zip(block).for_each(|(clean, &cell)| *clean = cell.min(2));
                stack(simd, size, &cleaned, &mut stacks);
            }
            let ahead = block.as_ptr().wrapping_add(PREFETCH_DISTANCE);
            let judged = judge_stacks(simd, plan, gravity, &stacks, ahead);
            match codes.first_chunk_mut() {
                Some(whole) => *whole = judged,
                None => codes.copy_from_slice(&judged[..codes.len()]),
            }
            if !is_plain && !encoding.knows(block) {
                for (code, board) in codes.iter_mut().zip(block.chunks(size)) {
                    *code = if encoding.knows(board) { *code } else { Batch::INVALID };
                }
            }
        }
    }
}

/// Lays the quarters of a block over each other, and says whether every cell was 0, 1 or 2.
#[inline(always)]
fn stack<S: Simd>(simd: S, size: usize, block: &[u8], stacks: &mut Stacks) -> bool {
    let length = STACKS * size;
    let layer = |index: usize| block[index * length..][..length].chunks_exact(S::WIDTH);
    let layers = layer(0).zip(layer(1)).zip(layer(2)).zip(layer(3));
    let (mut seen, mut threes) = (simd.splat(0), simd.splat(0));
    for (place, (((a, b), c), d)) in stacks[..length].chunks_exact_mut(S::WIDTH).zip(layers) {
        let mut stacked = simd.splat(0);
        for layer in [d, c, b, a] {
            let cells = simd.load(layer);
            (seen, stacked) = (simd.or(seen, cells), simd.or(simd.quadruple(stacked), cells));
        }
        threes = simd.or(threes, simd.and(stacked, simd.halve(stacked)));
        simd.store(stacked, place);
    }
    any_byte(simd.fold(seen)) <= 3 && any_byte(simd.fold(threes)) & FIRST_BITS == 0
}

#[inline(always)]
fn judge_stacks<S: Simd>(
    simd: S,
    plan: &Plan,
    gravity: bool,
    stacks: &Stacks,
    mut ahead: *const u8,
) -> [u8; BLOCK] {
    let [mut lines, mut floating] = [[0; STACKS]; 2];
    // Asking for a whole block at once stalls the core, and then leaves memory idle while the
    // block is judged. So a fifth of the requests go before each of the five tests.
    let share = (TOGETHER * LAYERS * plan.cells).div_ceil(5);
    let mut prefetch_some = || {
        for line in 0..share.div_ceil(CACHE_LINE) {
            simd.prefetch(ahead.wrapping_add(line * CACHE_LINE));
        }
        ahead = ahead.wrapping_add(share);
    };
    for first in (0..STACKS).step_by(TOGETHER) {
        let mut windows = [&plan.beneath.has_room; TOGETHER];
        for (index, window) in windows.iter_mut().enumerate() {
            *window = &stacks[(first + index) * plan.cells..].as_chunks().0[0];
        }
        let mut found = [simd.splat(0); TOGETHER];
        // Written out, since a loop would hide a constant shape from the compiler.
        let [across, down, falling, rising] = &plan.lines;
        prefetch_some();
        add_lines(simd, across, plan.x, windows, &mut found);
        prefetch_some();
        add_lines(simd, down, plan.x, windows, &mut found);
        prefetch_some();
        add_lines(simd, falling, plan.x, windows, &mut found);
        prefetch_some();
        add_lines(simd, rising, plan.x, windows, &mut found);
        for (lines, found) in lines[first..].iter_mut().zip(found) {
            *lines = simd.fold(found);
        }
        prefetch_some();
        if gravity {
            let found = floating_pieces(simd, &plan.beneath, windows);
            let mut any = simd.splat(0);
            for found in found {
                any = simd.or(any, found);
            }
            if simd.fold(simd.and(any, simd.splat(FIRST_BITS))) != 0 {
                for (floating, found) in floating[first..].iter_mut().zip(found) {
                    *floating = simd.fold(found);
                }
            }
        }
    }
    let [mut line_bits, mut floating_bits] = [[0; STACKS]; 2];
    for index in 0..STACKS {
        (line_bits[index], floating_bits[index]) =
            (any_byte(lines[index]), any_byte(floating[index]));
    }
    let mut codes = [0; BLOCK];
    for layer in 0..LAYERS {
        for index in 0..STACKS {
            let lines = line_bits[index] >> (2 * layer) & 3;
            let code = if lines == 0 { Outcome::Neither.code() } else { lines };
            let floats = floating_bits[index] >> (2 * layer) & 1 != 0;
            codes[layer * STACKS + index] = if floats { Batch::INVALID } else { code };
        }
    }
    codes
}

/// A vector of cells. The index is below [`MOST_CELLS`], and the compiler then needs no check.
#[inline(always)]
fn cells_at<S: Simd>(simd: S, window: &Window, index: usize) -> S::Vector {
    simd.load(&window[index % MOST_CELLS..])
}

/// Sets a player's bit in some byte if that player has a line in this direction.
#[inline(always)]
fn add_lines<S: Simd>(
    simd: S,
    way: &Way,
    x: usize,
    windows: [&Window; TOGETHER],
    found: &mut [S::Vector; TOGETHER],
) {
    for vector in 0..(way.end - way.first).div_ceil(S::WIDTH) {
        let start = way.first + vector * S::WIDTH;
        let mut runs = [cells_at(simd, &way.has_room, start); TOGETHER];
        for step in 0..x {
            for (run, window) in runs.iter_mut().zip(windows) {
                *run = simd.and(*run, cells_at(simd, window, start + step * way.stride));
            }
        }
        for (found, run) in found.iter_mut().zip(runs) {
            *found = simd.or(*found, run);
        }
    }
}

/// Player 1's bit is set in some byte if a piece floats in that layer. Player 2's means nothing.
#[inline(always)]
fn floating_pieces<S: Simd>(
    simd: S,
    way: &Way,
    windows: [&Window; TOGETHER],
) -> [S::Vector; TOGETHER] {
    let mut found = [simd.splat(0); TOGETHER];
    for vector in 0..way.end.div_ceil(S::WIDTH) {
        let start = vector * S::WIDTH;
        let has_room = cells_at(simd, &way.has_room, start);
        for (found, window) in found.iter_mut().zip(windows) {
            let above = cells_at(simd, window, start);
            let below = cells_at(simd, window, start + way.stride);
            let floats =
                simd.without(simd.or(above, simd.halve(above)), simd.or(below, simd.halve(below)));
            *found = simd.or(*found, simd.and(floats, has_room));
        }
    }
    found
}

/// The bits that are set in any byte of a word.
#[inline(always)]
fn any_byte(word: u64) -> u8 {
    let half = word | word >> 32;
    let quarter = half | half >> 16;
    (quarter | quarter >> 8) as u8
}
