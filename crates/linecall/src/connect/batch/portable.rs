//! Vectors of four plain words, for any processor.

use zerocopy::transmute;

use super::simd::{HALF, Simd, WIDTH};

#[derive(Clone, Copy)]
pub(super) struct Portable;

/// The first byte of each word is its lowest.
type Words = [u64; 4];

impl Simd for Portable {
    type Vector = Words;
    const HAS_VECTORS: bool = false;

    #[inline(always)]
    fn load(self, bytes: &[u8; WIDTH]) -> Words {
        let words: Words = transmute!(*bytes);
        words.map(u64::from_le)
    }
    #[inline(always)]
    fn load_halves(self, low: &[u8; HALF], high: &[u8; HALF]) -> Words {
        self.load(&transmute!([*low, *high]))
    }
    #[inline(always)]
    fn bytes(self, vector: Words) -> [u8; WIDTH] {
        transmute!(vector.map(u64::to_le))
    }
    #[inline(always)]
    fn and(self, left: Words, right: Words) -> Words {
        std::array::from_fn(|word| left[word] & right[word])
    }
    #[inline(always)]
    fn or(self, left: Words, right: Words) -> Words {
        std::array::from_fn(|word| left[word] | right[word])
    }
    #[inline(always)]
    fn xor(self, left: Words, right: Words) -> Words {
        std::array::from_fn(|word| left[word] ^ right[word])
    }
    #[inline(always)]
    fn double(self, vector: Words) -> Words {
        vector.map(|word| word << 1)
    }
    #[inline(always)]
    fn halve(self, vector: Words) -> Words {
        vector.map(|word| word >> 1)
    }
    #[inline(always)]
    fn transpose(self, mut rows: [Words; HALF]) -> [Words; HALF] {
        for upper in 0..HALF / 2 {
            let ([a, b, c, d], [e, f, g, h]) = (rows[upper], rows[upper + HALF / 2]);
            (rows[upper], rows[upper + HALF / 2]) = ([a, e, c, g], [b, f, d, h]);
        }
        swap_corners(&mut rows, 4, 0x0000_0000_FFFF_FFFF);
        swap_corners(&mut rows, 2, 0x0000_FFFF_0000_FFFF);
        swap_corners(&mut rows, 1, 0x00FF_00FF_00FF_00FF);
        rows
    }
}

/// In each square of twice `side` bytes, swaps the upper right quarter and the lower left one.
/// `left` has the bytes of a word that are in a left quarter.
#[inline(always)]
fn swap_corners(rows: &mut [Words; HALF], side: usize, left: u64) {
    for index in 0..HALF / 2 {
        let upper = index / side * 2 * side + index % side;
        let (mut above, mut below) = (rows[upper], rows[upper + side]);
        for (above, below) in above.iter_mut().zip(&mut below) {
            let change = (*above >> (8 * side) ^ *below) & left;
            (*above, *below) = (*above ^ change << (8 * side), *below ^ change);
        }
        (rows[upper], rows[upper + side]) = (above, below);
    }
}
