//! AVX2, which processors with AVX-512 run too.

use std::arch::x86_64::{__m256i, _MM_HINT_T0};

use pulp::x86::V3;

use super::simd::{HALF, Simd, WIDTH, Zip};

impl Simd for V3 {
    type Vector = __m256i;

    #[inline(always)]
    fn load(self, bytes: &[u8; WIDTH]) -> __m256i {
        pulp::cast(*bytes)
    }
    #[inline(always)]
    fn load_halves(self, low: &[u8; HALF], high: &[u8; HALF]) -> __m256i {
        self.avx._mm256_set_m128i(pulp::cast(*high), pulp::cast(*low))
    }
    #[inline(always)]
    fn bytes(self, vector: __m256i) -> [u8; WIDTH] {
        pulp::cast(vector)
    }
    #[inline(always)]
    fn and(self, left: __m256i, right: __m256i) -> __m256i {
        self.avx2._mm256_and_si256(left, right)
    }
    #[inline(always)]
    fn or(self, left: __m256i, right: __m256i) -> __m256i {
        self.avx2._mm256_or_si256(left, right)
    }
    #[inline(always)]
    fn xor(self, left: __m256i, right: __m256i) -> __m256i {
        self.avx2._mm256_xor_si256(left, right)
    }
    #[inline(always)]
    fn double(self, vector: __m256i) -> __m256i {
        self.avx2._mm256_slli_epi64::<1>(vector)
    }
    #[inline(always)]
    fn halve(self, vector: __m256i) -> __m256i {
        self.avx2._mm256_srli_epi64::<1>(vector)
    }
    #[inline(always)]
    fn transpose(self, rows: [__m256i; HALF]) -> [__m256i; HALF] {
        self.transpose_by_zipping(rows)
    }
    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        self.sse._mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}

impl Zip for V3 {
    #[inline(always)]
    fn zip(self, left: __m256i, right: __m256i) -> [__m256i; 2] {
        [self.avx2._mm256_unpacklo_epi8(left, right), self.avx2._mm256_unpackhi_epi8(left, right)]
    }
}
