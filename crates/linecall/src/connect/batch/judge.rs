//! Judges boards a block at a time.

use super::Batch;
use super::backend::Work;
use super::load::Loader;
use super::pairs::{BLOCK, copy_block};
use super::simd::Simd;
use crate::connect::{Outcome, RunLength, Shape};

/// One call of [`Batch::judge`] on boards that fit a block.
pub(super) struct Boards<'a> {
    pub(super) batch: Batch,
    pub(super) cells: &'a [u8],
    pub(super) codes: &'a mut [u8],
}

impl Work for Boards<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (Batch { shape, x, .. }, loader) = (self.batch, &mut Loader::new(simd));
        // Both branches are the same, but for 7×6 the compiler makes every offset a constant.
        if (shape, x) == (Shape::STANDARD, RunLength::FOUR) {
            self.judge_blocks(simd, loader, Shape::STANDARD, RunLength::FOUR);
        } else {
            self.judge_blocks(simd, loader, shape, x);
        }
    }
}

impl Boards<'_> {
    #[inline(always)]
    fn judge_blocks<S: Simd>(self, simd: S, loader: &mut Loader<S>, shape: Shape, x: RunLength) {
        let blocks = self.cells.chunks(BLOCK * shape.cells());
        for (boards, codes) in blocks.zip(self.codes.chunks_mut(BLOCK)) {
            let mut block = loader.load(simd, boards, shape, self.batch.encoding);
            let is_invalid = block.is_invalid(self.batch.gravity).numbers();
            let mut judged = block.lines(x).numbers();
            for board in 0..BLOCK {
                let code = if judged[board] == 0 { Outcome::Neither.code() } else { judged[board] };
                judged[board] = if is_invalid[board] & 1 == 1 { Batch::INVALID } else { code };
            }
            copy_block(&judged, codes);
        }
    }
}
