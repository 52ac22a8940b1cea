//! Bitboards side by side, one board a lane.
//!
//! These are plain loops over arrays. Inlined into a back end, they compile to its vectors.

use crate::connect::bitboard::Bits;

/// How many boards are judged together.
pub(super) const LANES: usize = 32;

pub(super) type Word = [u64; LANES];

/// Bitboards of `WORDS` 64-bit words, 1 or 2, with the low word first.
#[derive(Clone, Copy)]
pub(super) struct Lanes<const WORDS: usize>(pub(super) [Word; WORDS]);

#[inline(always)]
fn combine(mut left: Word, right: &Word, with: impl Fn(u64, u64) -> u64) -> Word {
    for lane in 0..LANES {
        left[lane] = with(left[lane], right[lane]);
    }
    left
}

impl<const WORDS: usize> Lanes<WORDS> {
    #[inline(always)]
    pub(super) fn combine(mut self, other: Self, with: impl Fn(u64, u64) -> u64 + Copy) -> Self {
        for word in 0..WORDS {
            self.0[word] = combine(self.0[word], &other.0[word], with);
        }
        self
    }

    /// For each lane, a word that is 0 only if the lane is.
    #[inline(always)]
    pub(super) fn any(self) -> Word {
        combine(self.0[0], &self.0[WORDS - 1], u64::or)
    }
}

impl<const WORDS: usize> Bits for Lanes<WORDS> {
    #[inline(always)]
    fn splat(bits: u128) -> Self {
        let mut words = [[bits as u64; LANES]; WORDS];
        if let Some(high) = words.get_mut(1) {
            *high = [(bits >> 64) as u64; LANES];
        }
        Lanes(words)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.combine(other, u64::and)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.combine(other, u64::or)
    }

    #[inline(always)]
    fn shift(self, by: u32) -> Self {
        let (low, high) = (self.0[0], self.0[WORDS - 1]);
        let mut shifted = Self::splat(0);
        if WORDS == 1 {
            shifted.0[0] = combine(low, &low, |low, _| low >> by);
        } else if by < 64 {
            shifted.0[0] = combine(low, &high, |low, high| (low >> by).or(high << (64 - by)));
            shifted.0[WORDS - 1] = combine(high, &high, |high, _| high >> by);
        } else {
            shifted.0[0] = combine(high, &high, |high, _| high >> (by - 64));
        }
        shifted
    }
}
