//! Vectors of 32 bytes. With AVX-512 they are as wide, and the compiler joins pairs of operations.

use std::arch::x86_64::{__m256i, _MM_HINT_T0};

use pulp::x86::V3;

use super::simd::{Simd, first};

impl Simd for V3 {
    type Vector = __m256i;
    const WIDTH: usize = 32;

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> __m256i {
        pulp::cast(first::<32>(bytes))
    }
    #[inline(always)]
    fn store(self, vector: __m256i, bytes: &mut [u8]) {
        bytes[..Self::WIDTH].copy_from_slice(&pulp::cast::<_, [u8; 32]>(vector));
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
    fn without(self, left: __m256i, right: __m256i) -> __m256i {
        self.avx2._mm256_andnot_si256(right, left)
    }
    #[inline(always)]
    fn quadruple(self, vector: __m256i) -> __m256i {
        self.avx2._mm256_slli_epi64::<2>(vector)
    }
    #[inline(always)]
    fn halve(self, vector: __m256i) -> __m256i {
        self.avx2._mm256_srli_epi64::<1>(vector)
    }
    #[inline(always)]
    fn fold(self, vector: __m256i) -> u64 {
        let [a, b, c, d]: [u64; 4] = pulp::cast(vector);
        a | b | c | d
    }
    #[inline(always)]
    fn matches(self, cells: &[u8; 64], byte: u8) -> u64 {
        let (wanted, [low, high]) = (self.splat(byte), pulp::cast::<_, [__m256i; 2]>(*cells));
        let low = self.avx2._mm256_movemask_epi8(self.avx2._mm256_cmpeq_epi8(low, wanted));
        let high = self.avx2._mm256_movemask_epi8(self.avx2._mm256_cmpeq_epi8(high, wanted));
        pulp::cast([low, high])
    }
    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        self.sse._mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}
