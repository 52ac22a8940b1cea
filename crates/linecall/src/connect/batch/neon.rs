//! NEON, on 64-bit ARM. Each half of a vector is a register.

use std::arch::aarch64::uint8x16_t;

use pulp::aarch64::Neon;

use super::simd::{HALF, Simd, WIDTH, Zip};

type Halves = [uint8x16_t; 2];

impl Simd for Neon {
    type Vector = Halves;

    #[inline(always)]
    fn load(self, bytes: &[u8; WIDTH]) -> Halves {
        pulp::cast(*bytes)
    }
    #[inline(always)]
    fn load_halves(self, low: &[u8; HALF], high: &[u8; HALF]) -> Halves {
        [pulp::cast(*low), pulp::cast(*high)]
    }
    #[inline(always)]
    fn bytes(self, vector: Halves) -> [u8; WIDTH] {
        pulp::cast(vector)
    }
    #[inline(always)]
    fn and(self, left: Halves, right: Halves) -> Halves {
        [self.neon.vandq_u8(left[0], right[0]), self.neon.vandq_u8(left[1], right[1])]
    }
    #[inline(always)]
    fn or(self, left: Halves, right: Halves) -> Halves {
        [self.neon.vorrq_u8(left[0], right[0]), self.neon.vorrq_u8(left[1], right[1])]
    }
    #[inline(always)]
    fn xor(self, left: Halves, right: Halves) -> Halves {
        [self.neon.veorq_u8(left[0], right[0]), self.neon.veorq_u8(left[1], right[1])]
    }
    #[inline(always)]
    fn double(self, [low, high]: Halves) -> Halves {
        [self.neon.vshlq_n_u8::<1>(low), self.neon.vshlq_n_u8::<1>(high)]
    }
    #[inline(always)]
    fn halve(self, [low, high]: Halves) -> Halves {
        [self.neon.vshrq_n_u8::<1>(low), self.neon.vshrq_n_u8::<1>(high)]
    }
    #[inline(always)]
    fn transpose(self, rows: [Halves; HALF]) -> [Halves; HALF] {
        self.transpose_by_zipping(rows)
    }
}

impl Zip for Neon {
    #[inline(always)]
    fn zip(self, left: Halves, right: Halves) -> [Halves; 2] {
        [
            [self.neon.vzip1q_u8(left[0], right[0]), self.neon.vzip1q_u8(left[1], right[1])],
            [self.neon.vzip2q_u8(left[0], right[0]), self.neon.vzip2q_u8(left[1], right[1])],
        ]
    }
}
