//! Vectors of 16 bytes, on 64-bit ARM.

use std::arch::aarch64::uint8x16_t;

use pulp::aarch64::Neon;

use super::simd::{Simd, first};

impl Simd for Neon {
    type Vector = uint8x16_t;
    const WIDTH: usize = 16;

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> uint8x16_t {
        pulp::cast(first::<16>(bytes))
    }
    #[inline(always)]
    fn store(self, vector: uint8x16_t, bytes: &mut [u8]) {
        bytes[..Self::WIDTH].copy_from_slice(&pulp::cast::<_, [u8; 16]>(vector));
    }
    #[inline(always)]
    fn and(self, left: uint8x16_t, right: uint8x16_t) -> uint8x16_t {
        self.neon.vandq_u8(left, right)
    }
    #[inline(always)]
    fn or(self, left: uint8x16_t, right: uint8x16_t) -> uint8x16_t {
        self.neon.vorrq_u8(left, right)
    }
    #[inline(always)]
    fn without(self, left: uint8x16_t, right: uint8x16_t) -> uint8x16_t {
        self.neon.vbicq_u8(left, right)
    }
    #[inline(always)]
    fn quadruple(self, vector: uint8x16_t) -> uint8x16_t {
        self.neon.vshlq_n_u8::<2>(vector)
    }
    #[inline(always)]
    fn halve(self, vector: uint8x16_t) -> uint8x16_t {
        self.neon.vshrq_n_u8::<1>(vector)
    }
    #[inline(always)]
    fn fold(self, vector: uint8x16_t) -> u64 {
        let [low, high]: [u64; 2] = pulp::cast(vector);
        low | high
    }
}
