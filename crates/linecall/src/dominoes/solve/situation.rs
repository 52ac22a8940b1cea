//! What a search starts from, and what it may spend.

use crate::Budget;
use crate::dominoes::round::award::Room;
use crate::dominoes::{Layout, Rules, Tile};

/// A table at which a seat can lay a tile, apart from who holds what.
#[derive(Clone, Copy)]
pub(in crate::dominoes) struct Situation<'a> {
    pub(in crate::dominoes) rules: &'a Rules,
    pub(in crate::dominoes) layout: &'a Layout,
    pub(in crate::dominoes) seat: usize,
    /// The seat that laid the first tile, or that lays it now.
    pub(in crate::dominoes) leader: usize,
    /// What each side now lacks of the target.
    pub(in crate::dominoes) room: Room,
}

/// Where the tiles that are not on the table lie.
#[derive(Clone, Copy)]
pub(in crate::dominoes) struct Tiles<'a> {
    pub(in crate::dominoes) held: &'a [Vec<Tile>],
    /// Those that can be drawn, in their order.
    pub(in crate::dominoes) stock: &'a [Tile],
}

impl Situation<'_> {
    /// Whether any tile that is laid now earns the bonus for an opening pass.
    pub(super) fn earns_opening_pass(&self) -> bool {
        self.rules.teams && self.layout.tiles().len() == 1 && self.seat == self.leader ^ 2
    }
}

/// The steps that some searches have taken together.
pub(in crate::dominoes) struct Effort<'a> {
    budget: Budget<'a>,
    steps: u64,
    /// When to look at the budget next.
    checkpoint: u64,
    pub(in crate::dominoes) is_spent: bool,
}

impl<'a> Effort<'a> {
    pub(in crate::dominoes) fn new(budget: Budget<'a>) -> Effort<'a> {
        Effort { budget, steps: 0, checkpoint: 0, is_spent: false }
    }

    /// Counts a step, and says whether the budget allowed it.
    #[inline(always)]
    pub(in crate::dominoes) fn step(&mut self) -> bool {
        self.steps += 1;
        self.steps <= self.checkpoint || self.look()
    }

    #[cold]
    fn look(&mut self) -> bool {
        self.is_spent = self.is_spent || self.budget.is_spent_by(self.steps - 1);
        self.checkpoint =
            if self.is_spent { 0 } else { (self.steps + 4096).min(self.budget.steps()) };
        !self.is_spent
    }
}
