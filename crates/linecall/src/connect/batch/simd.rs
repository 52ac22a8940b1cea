//! The few operations on many bytes at once that the kernel is written in.

use crate::connect::bitboard::gather_low_bits;

/// The most bytes that any back end takes at once.
pub(super) const WIDEST: usize = 32;

/// All that differs between back ends.
pub(super) trait Simd: Copy {
    type Vector: Copy;
    /// The bytes in a vector.
    const WIDTH: usize;

    /// The first [`Simd::WIDTH`] of these bytes.
    fn load(self, bytes: &[u8]) -> Self::Vector;
    fn store(self, vector: Self::Vector, bytes: &mut [u8]);
    fn and(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn or(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// The bits of `left` that `right` lacks.
    fn without(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Moves each bit two places up. In this and in `halve`, a bit may cross into another byte.
    fn quadruple(self, vector: Self::Vector) -> Self::Vector;
    fn halve(self, vector: Self::Vector) -> Self::Vector;
    /// The vector's eight-byte words, joined by OR.
    fn fold(self, vector: Self::Vector) -> u64;

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        self.load(&[byte; WIDEST])
    }

    /// One bit for each of these cells that equals `byte`.
    #[inline(always)]
    fn matches(self, cells: &[u8; 64], byte: u8) -> u64 {
        let mut flags = *cells;
        flags.iter_mut().for_each(|cell| *cell = u8::from(*cell == byte));
        let mut bits = [0; 8];
        for (bits, eight) in bits.iter_mut().zip(flags.as_chunks().0) {
            *bits = gather_low_bits(u64::from_le_bytes(*eight));
        }
        u64::from_le_bytes(bits)
    }

    /// Hints that this address will be read. Nothing is read from it, so it may be anywhere.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}
}

/// The first bytes of a slice that is known to have enough.
#[inline(always)]
pub(super) fn first<const COUNT: usize>(bytes: &[u8]) -> [u8; COUNT] {
    bytes[..COUNT].as_chunks().0[0]
}

/// Eight bytes in a plain word.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Simd for Portable {
    type Vector = u64;
    const WIDTH: usize = 8;

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> u64 {
        u64::from_ne_bytes(first(bytes))
    }
    #[inline(always)]
    fn store(self, vector: u64, bytes: &mut [u8]) {
        bytes[..Self::WIDTH].copy_from_slice(&vector.to_ne_bytes());
    }
    #[inline(always)]
    fn and(self, left: u64, right: u64) -> u64 {
        left & right
    }
    #[inline(always)]
    fn or(self, left: u64, right: u64) -> u64 {
        left | right
    }
    #[inline(always)]
    fn without(self, left: u64, right: u64) -> u64 {
        left & !right
    }
    #[inline(always)]
    fn quadruple(self, vector: u64) -> u64 {
        vector << 2
    }
    #[inline(always)]
    fn halve(self, vector: u64) -> u64 {
        vector >> 1
    }
    #[inline(always)]
    fn fold(self, vector: u64) -> u64 {
        vector
    }
}
