//! The instruction sets that the kernel runs on, chosen at run time.

use super::kernel::{Job, Packer, WINDOW};
use crate::connect::bitboard::gather_low_bits;

/// An instruction set that this machine has.
#[derive(Clone, Copy, Debug)]
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
}

impl Backend {
    /// Every back end that runs here, the fastest first. The last is `portable`.
    pub fn available() -> impl Iterator<Item = Backend> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Kind::Avx2),
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Backend)
    }

    /// The fastest back end that runs here.
    pub fn best() -> Backend {
        Backend::available().next().unwrap_or(Backend(Kind::Portable))
    }

    /// `avx512`, `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => "avx512",
        }
    }

    pub(super) fn run(self, job: Job<'_>) {
        match self.0 {
            Kind::Portable => job.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(simd) => simd.vectorize(x86::Call(job, simd)),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(simd) => simd.vectorize(x86::Call(job, simd)),
        }
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Packer for Portable {
    #[inline(always)]
    fn matches(self, cells: &[u8; WINDOW], byte: u8) -> u64 {
        let mut flags = *cells;
        flags.iter_mut().for_each(|cell| *cell = u8::from(*cell == byte));
        let mut bits = [0; 8];
        for (bits, eight) in bits.iter_mut().zip(flags.as_chunks().0) {
            *bits = gather_low_bits(u64::from_le_bytes(*eight));
        }
        u64::from_le_bytes(bits)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m256i, _MM_HINT_T0};

    use pulp::x86::{V3, V4};

    use super::{Job, Packer, WINDOW};

    /// Unlike a closure, this is sure to be inlined into the function that enables the features.
    pub(super) struct Call<'a, P>(pub(super) Job<'a>, pub(super) P);

    impl<P: Packer> pulp::NullaryFnOnce for Call<'_, P> {
        type Output = ();

        #[inline(always)]
        fn call(self) {
            self.0.run(self.1);
        }
    }

    impl Packer for V3 {
        #[inline(always)]
        fn matches(self, cells: &[u8; WINDOW], byte: u8) -> u64 {
            let wanted = self.avx._mm256_set1_epi8(byte as i8);
            let [low, high]: [__m256i; 2] = pulp::cast(*cells);
            let low = self.avx2._mm256_movemask_epi8(self.avx2._mm256_cmpeq_epi8(low, wanted));
            let high = self.avx2._mm256_movemask_epi8(self.avx2._mm256_cmpeq_epi8(high, wanted));
            pulp::cast([low, high])
        }

        #[inline(always)]
        fn prefetch(self, address: *const u8) {
            self.sse._mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
    }

    impl Packer for V4 {
        #[inline(always)]
        fn matches(self, cells: &[u8; WINDOW], byte: u8) -> u64 {
            let wanted = self.avx512f._mm512_set1_epi8(byte as i8);
            self.avx512bw._mm512_cmpeq_epi8_mask(pulp::cast(*cells), wanted)
        }

        #[inline(always)]
        fn prefetch(self, address: *const u8) {
            self.sse._mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
    }
}
