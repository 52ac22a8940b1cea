//! Two bits for each board of a block, in one vector. One operation then serves the whole block.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::simd::{Simd, WIDTH};

/// The pairs of bits in a byte.
const LAYERS: usize = 4;

/// The boards in a block. Each quarter of them has one pair in every byte.
pub(super) const BLOCK: usize = LAYERS * WIDTH;

/// Copies the values of one block, or as many as both sides have.
#[inline(always)]
pub(super) fn copy_block<T: Copy>(from: &[T], to: &mut [T]) {
    // A copy of a known length needs no call.
    if let (Some(from), Some(to)) = (from.first_chunk::<BLOCK>(), to.first_chunk_mut()) {
        *to = *from;
    } else {
        let count = from.len().min(to.len());
        to[..count].copy_from_slice(&from[..count]);
    }
}

/// As a cell, the low bit of a pair is player 1's piece and the high bit is player 2's. As a flag,
/// the low bit says yes or no, and the high bit means nothing.
#[derive(Clone, Copy)]
pub(super) struct Pairs<S: Simd> {
    simd: S,
    vector: S::Vector,
}

impl<S: Simd> Pairs<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, vector: S::Vector) -> Self {
        Pairs { simd, vector }
    }

    /// The same number, from 0 to 3, for every board.
    #[inline(always)]
    pub(super) fn all(simd: S, pair: u8) -> Self {
        Pairs::new(simd, simd.load(&[pair * 0b0101_0101; WIDTH]))
    }

    /// The number 3 for each board that has `wanted`, and 0 for the others.
    #[inline(always)]
    pub(super) fn where_equal(simd: S, bytes: &[u8; BLOCK], wanted: u8) -> Self {
        let mut pairs = Pairs::all(simd, 0);
        for (layer, bytes) in bytes.as_chunks::<WIDTH>().0.iter().enumerate() {
            let mut found = [0; WIDTH];
            for index in 0..WIDTH {
                found[index] = if bytes[index] == wanted { 3 << (2 * layer) } else { 0 };
            }
            pairs = pairs | Pairs::new(simd, simd.load(&found));
        }
        pairs
    }

    /// Each board's number from 0 to 3.
    #[inline(always)]
    pub(super) fn numbers(self) -> [u8; BLOCK] {
        let (mut numbers, mut rest) = ([0; BLOCK], self);
        for layer in numbers.as_chunks_mut().0 {
            *layer = self.simd.bytes(self.simd.and(rest.vector, self.simd.load(&[3; WIDTH])));
            rest = rest.high_bit().high_bit();
        }
        numbers
    }

    /// A flag of the high bit.
    #[inline(always)]
    pub(super) fn high_bit(self) -> Self {
        Pairs::new(self.simd, self.simd.halve(self.vector))
    }

    /// A flag of whether either bit is set.
    #[inline(always)]
    pub(super) fn either_bit(self) -> Self {
        self | self.high_bit()
    }

    /// Numbers from two flags.
    #[inline(always)]
    pub(super) fn of_flags(low: Self, high: Self) -> Self {
        let (simd, low_bits) = (low.simd, Pairs::all(low.simd, 1));
        low & low_bits | Pairs::new(simd, simd.double((high & low_bits).vector))
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $operation:ident) => {
        impl<S: Simd> $operator for Pairs<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Pairs::new(self.simd, self.simd.$operation(self.vector, other.vector))
            }
        }
    };
}

operator!(BitAnd, bitand, and);
operator!(BitOr, bitor, or);
operator!(BitXor, bitxor, xor);

impl<S: Simd> Not for Pairs<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Pairs::all(self.simd, 3)
    }
}
