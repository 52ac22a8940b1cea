//! Narrows the bounds on a score, one null-window search at a time.
//!
//! MTD(f) starts at 0, and takes each bound that comes back as its next guess. But a guess near 0
//! may take for ever to settle although the game ends in a few moves. So shallow searches from the
//! ends of the scale go first, and on a large board they take turns with it.

use super::engine::Engine;
use super::node::Node;

/// On a board of up to so many cells any guess is settled soon enough, so MTD(f) has one long turn.
const SMALL_CELLS: i32 = 42;

/// The same holds on any board with at most so many cells empty.
const LATE_EMPTY: i32 = 35;

/// With at most so many cells empty, on any board, even a first turn from the ends does not pay.
const FEW_EMPTY: i32 = 28;

/// The steps of the first turn. Each later one is twice as long.
const FIRST_TURN: u64 = 1 << 10;

/// The least and the most that a score may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) least: i32,
    pub(super) most: i32,
}

impl Bounds {
    pub(super) const ANY: Bounds = Bounds { least: -i32::MAX, most: i32::MAX };
    pub(super) const SIGN: Bounds = Bounds { least: -1, most: 1 };

    pub(super) fn exactly(score: i32) -> Bounds {
        Bounds { least: score, most: score }
    }

    /// Those of a game that ends neither with this move nor with the next.
    pub(super) fn of_quiet_game(empty: i32) -> Bounds {
        Bounds { least: -((empty - 2) / 2), most: (empty - 1) / 2 }
    }

    /// For the other side.
    pub(super) fn negated(self) -> Bounds {
        Bounds { least: -self.most, most: -self.least }
    }

    /// The score, or the end of `wanted` that it lies beyond; `None` if these do not say.
    pub(super) fn score_within(self, wanted: Bounds) -> Option<i32> {
        let [least, most] =
            [self.least, self.most].map(|score| score.clamp(wanted.least, wanted.most));
        (least == most).then_some(least)
    }

    /// Asks for the quickest win or the quickest loss that is still open.
    pub(super) fn at_an_end(self) -> i32 {
        if self.most >= -self.least { self.most } else { self.least + 1 }
    }

    /// Asks what is nearest to a draw.
    pub(super) fn near_a_draw(self) -> i32 {
        0.clamp(self.least + 1, self.most)
    }
}

pub(super) struct Window<'a> {
    engine: Engine<'a>,
    node: &'a Node<u128>,
    wanted: Bounds,
    pub(super) proved: Bounds,
}

impl<'a> Window<'a> {
    /// The position must have no [`Node::plain_score`].
    pub(super) fn new(engine: Engine<'a>, node: &'a Node<u128>, wanted: Bounds) -> Window<'a> {
        Window { engine, node, wanted, proved: Bounds::of_quiet_game(node.empty) }
    }

    /// Asks whether the score is at least what `beta` says, again and again for about so many steps.
    /// It says whether the score is then known as far as it is wanted.
    pub(super) fn take_turn(&mut self, steps: u64, beta: impl Fn(Bounds) -> i32) -> bool {
        self.engine.last_step = self.engine.effort.steps().saturating_add(steps);
        while self.proved.score_within(self.wanted).is_none() {
            let beta = beta(self.proved);
            let Some(bound) = self.engine.bound(self.node, beta) else { return false };
            *(if bound >= beta { &mut self.proved.least } else { &mut self.proved.most }) = bound;
        }
        true
    }

    /// What is proved once the score is known as far as it is wanted, or the budget has run out.
    pub(super) fn narrow(mut self) -> Bounds {
        let (wanted, has_ends) = (self.wanted, self.node.empty > FEW_EMPTY);
        let is_small = self.node.empty <= LATE_EMPTY || self.engine.geometry.cells() <= SMALL_CELLS;
        let from_a_draw = |proved: Bounds| {
            // On a large board, a win that is shown is timed sooner from the quick end.
            let is_won = !is_small && (proved.least > 0 || proved.most < 0);
            let beta = if is_won { proved.at_an_end() } else { proved.near_a_draw() };
            beta.clamp(wanted.least + 1, wanted.most)
        };
        let mut turn = FIRST_TURN;
        while !(has_ends && self.take_turn(turn, Bounds::at_an_end)
            || self.take_turn(if is_small { u64::MAX } else { turn }, from_a_draw)
            || !self.engine.effort.spend(0))
        {
            turn = turn.saturating_mul(2);
        }
        self.proved
    }
}
