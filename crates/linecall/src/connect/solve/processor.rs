//! The instruction sets that the search is compiled for.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A step of the search. Unlike a closure, it is sure to be inlined where the instructions are enabled.
pub(super) trait Work {
    fn run(self) -> i32;
}

pub(super) trait Processor: Copy + Send + Sync {
    /// Runs the work in a function of its own, which may use this processor's instructions.
    fn run(self, work: impl Work) -> i32;

    /// WebAssembly has no instruction for it, but a load that nothing waits for does nearly as well.
    #[inline(always)]
    fn prefetch(self, word: &AtomicU64) {
        if cfg!(target_family = "wasm") {
            std::hint::black_box(word.load(Relaxed));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Processor for Portable {
    #[inline(never)]
    fn run(self, work: impl Work) -> i32 {
        work.run()
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{AtomicU64, Processor, Work};

    struct Vectorized<W>(W);

    impl<W: Work> pulp::NullaryFnOnce for Vectorized<W> {
        type Output = i32;

        #[inline(always)]
        fn call(self) -> i32 {
            self.0.run()
        }
    }

    /// AVX2, with the instructions that count bits.
    impl Processor for pulp::x86::V3 {
        #[inline(always)]
        fn run(self, work: impl Work) -> i32 {
            self.vectorize(Vectorized(work))
        }

        #[inline(always)]
        fn prefetch(self, word: &AtomicU64) {
            self.sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(word.as_ptr().cast());
        }
    }
}
