//! A set of small numbers that finds the next one down in nearly constant time.

use smallvec::{SmallVec, smallvec};

/// A bit for each number and, above those, a bit for each of their words that is not zero.
pub(super) struct RankSet {
    words: SmallVec<[u64; 2]>,
    /// `None` once one word holds the whole set.
    filled_words: Option<Box<RankSet>>,
}

impl RankSet {
    /// An empty set, for the numbers below `end`.
    pub(super) fn new(end: usize) -> RankSet {
        let words = end.div_ceil(64);
        let filled_words = (words > 1).then(|| Box::new(RankSet::new(words)));
        RankSet { words: smallvec![0; words], filled_words }
    }

    /// Adds the number, or takes it out if it is there.
    #[inline]
    pub(super) fn toggle(&mut self, number: usize) {
        let word = &mut self.words[number / 64];
        let was_empty = *word == 0;
        *word ^= 1 << (number % 64);
        if let Some(filled_words) = &mut self.filled_words
            && (was_empty || *word == 0)
        {
            filled_words.toggle(number / 64);
        }
    }

    #[inline]
    pub(super) fn greatest_below(&self, end: usize) -> Option<usize> {
        let last = end.min(64 * self.words.len()).checked_sub(1)?;
        let in_word = self.words[last / 64] & (u64::MAX >> (63 - last % 64));
        if let Some(bit) = in_word.checked_ilog2() {
            return Some(last / 64 * 64 + bit as usize);
        }
        let word = self.filled_words.as_ref()?.greatest_below(last / 64)?;
        Some(word * 64 + self.words[word].ilog2() as usize)
    }
}
