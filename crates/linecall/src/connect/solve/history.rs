//! The history heuristic: a move that has refuted other positions is tried sooner.
//!
//! A large board falls into parts that hardly bear on one another, so the same cell is the answer
//! in many positions, whatever was played elsewhere.

use super::word::Word;

/// The credit that a cell starts with. It stays between 0 and twice this.
const NEUTRAL: i32 = 1 << 12;

/// The credit of each cell, for the side that moves with an even count of empty cells and for the other.
pub(super) struct History([[i16; 128]; 2]);

impl History {
    pub(super) fn new() -> History {
        History([[NEUTRAL as i16; 128]; 2])
    }

    /// A cell's credit, on a scale from 0 to `most`.
    #[inline(always)]
    pub(super) fn merit(&self, side: bool, cell: impl Word, most: u32) -> u32 {
        self.0[usize::from(side)][cell.index()] as u32 * most / (2 * NEUTRAL as u32)
    }

    /// Learns from a refutation that came only after so many steps were wasted on other moves. A
    /// cell that one side needs is, to a lesser degree, one that the other should take first.
    #[inline(always)]
    pub(super) fn learn<W: Word>(&mut self, side: bool, refutation: W, mut failed: W, wasted: u64) {
        let rate = (wasted + 1).ilog2().pow(2).min(256) as i32;
        self.pull(side, refutation, 2 * NEUTRAL, rate);
        self.pull(!side, refutation, 2 * NEUTRAL, rate / 4);
        while failed != W::NONE {
            self.pull(side, failed, 0, rate);
            self.pull(!side, failed, 0, rate / 4);
            failed = failed ^ failed.lowest();
        }
    }

    /// Moves a cell's credit toward `goal`, by `rate` 1024ths of the way.
    #[inline(always)]
    fn pull(&mut self, side: bool, cell: impl Word, goal: i32, rate: i32) {
        let credit = &mut self.0[usize::from(side)][cell.index()];
        *credit += ((goal - i32::from(*credit)) * rate / 1024) as i16;
    }
}
