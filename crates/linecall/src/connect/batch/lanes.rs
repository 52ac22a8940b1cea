//! Bitboards side by side, one board a lane.
//!
//! These are plain loops over arrays. Inlined into a back end, they compile to its vectors.

use crate::connect::bitboard::Bits;

/// Bitboards of `WORDS` 64-bit words, 1 or 2, with the low word first.
#[derive(Clone, Copy)]
pub(super) struct Lanes<const WORDS: usize, const LANES: usize>(pub(super) [[u64; LANES]; WORDS]);

#[inline(always)]
fn combine<const LANES: usize>(
    mut left: [u64; LANES],
    right: &[u64; LANES],
    with: impl Fn(u64, u64) -> u64,
) -> [u64; LANES] {
    for lane in 0..LANES {
        left[lane] = with(left[lane], right[lane]);
    }
    left
}

impl<const WORDS: usize, const LANES: usize> Lanes<WORDS, LANES> {
    /// One of the equal parts of these lanes.
    #[inline(always)]
    pub(super) fn part<const PART: usize>(&self, index: usize) -> Lanes<WORDS, PART> {
        let mut part = Lanes::splat(0);
        for word in 0..WORDS {
            part.0[word] = self.0[word].as_chunks().0[index];
        }
        part
    }

    #[inline(always)]
    pub(super) fn combine(mut self, other: Self, with: impl Fn(u64, u64) -> u64 + Copy) -> Self {
        for word in 0..WORDS {
            self.0[word] = combine(self.0[word], &other.0[word], with);
        }
        self
    }

    /// For each lane, a word that is 0 only if the lane is.
    #[inline(always)]
    pub(super) fn any(self) -> [u64; LANES] {
        combine(self.0[0], &self.0[WORDS - 1], u64::or)
    }
}

impl<const WORDS: usize, const LANES: usize> Bits for Lanes<WORDS, LANES> {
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
