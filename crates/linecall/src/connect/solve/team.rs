//! What the threads that work on one question share, besides the table.
//!
//! This is ABDADA: all threads search the same tree. A thread marks each large subtree while it is
//! in it, and the others leave a marked one until last, by when its answer is in the table. Now and
//! then each checks whether another has solved a position that it is still in, and if so abandons
//! that.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::Budget;

const MARKS: usize = 4096;

/// The steps spent on one position, by all threads and all its searches.
pub(super) struct Effort<'a> {
    budget: Budget<'a>,
    steps: AtomicU64,
}

impl<'a> Effort<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Effort<'a> {
        Effort { budget, steps: AtomicU64::new(0) }
    }

    /// Adds some steps, and says whether the budget allows more.
    pub(super) fn spend(&self, steps: u64) -> bool {
        !self.budget.is_spent_by(self.steps.fetch_add(steps, Relaxed) + steps)
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    /// How many steps may be taken before the next call of [`Effort::spend`].
    pub(super) fn allowance(&self) -> u64 {
        self.budget.steps().saturating_sub(self.steps()).min(1024)
    }
}

/// The subtrees that some thread is in. A mark may be lost or mistaken, which changes only the order of work.
pub(super) struct Marks(Box<[AtomicU64]>);

impl Marks {
    pub(super) fn new() -> Marks {
        Marks((0..MARKS).map(|_| AtomicU64::new(0)).collect())
    }

    fn place(&self, key: u128) -> (&AtomicU64, u64) {
        let hash =
            (key as u64 ^ ((key >> 64) as u64).rotate_left(29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (&self.0[(hash >> (64 - MARKS.ilog2())) as usize], hash)
    }

    pub(super) fn has(&self, key: u128) -> bool {
        let (place, hash) = self.place(key);
        place.load(Relaxed) == hash
    }

    pub(super) fn set(&self, key: u128, is_marked: bool) {
        let (place, hash) = self.place(key);
        place.store(if is_marked { hash } else { 0 }, Relaxed);
    }
}

/// One question, which any of the threads may be the first to answer.
pub(super) struct Team<'a> {
    pub(super) effort: &'a Effort<'a>,
    /// The effort's count of steps at which they give the question up.
    pub(super) last_step: u64,
    pub(super) is_answered: AtomicBool,
    /// Made when a second thread joins.
    pub(super) marks: std::sync::OnceLock<Marks>,
}
