//! Prefetches the next block while this one is worked on.

use super::pairs::BLOCK;
use super::simd::Simd;

const CACHE_LINE: usize = 64;

/// The bytes between the end of a block and the first that is asked for.
const LEAD: usize = 2048;

/// A block's cells are gone over so many times: to stack, transpose and check them, and for lines.
const PASSES: usize = 4;

/// Asking for a whole block at once stalls the core, and then leaves memory idle. So the requests
/// are spread evenly over the passes.
pub(super) struct Prefetch(*const u8);

impl Prefetch {
    #[inline(always)]
    pub(super) fn after<T>(block: &[T]) -> Prefetch {
        Prefetch(block.as_ptr_range().end.cast::<u8>().wrapping_add(LEAD))
    }

    /// Asks for the share of so many cells in one pass.
    #[inline(always)]
    pub(super) fn keep_up(&mut self, simd: impl Simd, cells: usize) {
        self.ask_for(simd, cells * (BLOCK / PASSES));
    }

    #[inline(always)]
    pub(super) fn ask_for(&mut self, simd: impl Simd, bytes: usize) {
        for line in 0..bytes.div_ceil(CACHE_LINE) {
            simd.prefetch(self.0.wrapping_add(line * CACHE_LINE));
        }
        self.0 = self.0.wrapping_add(bytes);
    }
}
