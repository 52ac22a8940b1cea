//! How many steps a review may spend on a game, if the user gave no budget.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use linecall::connect::{Rules, RunLength, Shape, Solver};

/// Every position of a board with up to so many cells is most likely within the solver's budget.
pub(crate) const SOLVABLE_CELLS: usize = 42;

/// A few hundredths of a second, which decides the last moves of most games.
const BRIEF_STEPS: u64 = 300_000;

/// The sizes and Xs on which a whole budget was spent in vain.
#[derive(Debug, Default)]
pub(crate) struct ReviewBudget(Mutex<HashSet<(Shape, RunLength)>>);

impl ReviewBudget {
    pub(crate) fn steps(&self, rules: Rules) -> u64 {
        let has_failed = || {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).contains(&(rules.shape, rules.x))
        };
        if rules.shape.cells() > SOLVABLE_CELLS || has_failed() {
            BRIEF_STEPS
        } else {
            Solver::DEFAULT_BUDGET
        }
    }

    pub(crate) fn ran_out(&self, rules: Rules) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert((rules.shape, rules.x));
    }
}

/// The steps for one position of many, which are few on a board too large to solve from its start.
pub fn steps_for_a_position(rules: Rules) -> u64 {
    if rules.shape.cells() <= SOLVABLE_CELLS { Solver::DEFAULT_BUDGET } else { 1_000_000 }
}
