//! MTD(f): narrows the bounds on a score, one null-window search at a time.
//!
//! Each bound that comes back is the next guess. On a large board a guess near 0 may take for ever
//! to settle although the game ends in a few moves. So MTD(f) gets a limited turn, then shallow
//! searches for a quick win or loss get one, and so on.

use super::engine::Engine;
use super::node::Node;

/// On a board of up to so many cells any guess is settled soon enough, so there are no turns.
const SMALL_CELLS: i32 = 42;

/// The steps of the first turn. Each later one is twice as long.
const FIRST_TURN: u64 = 1 << 16;

/// A search that ran out of its turn, or else of the whole budget.
struct Unfinished;

struct Window<'a> {
    engine: Engine<'a>,
    node: &'a Node<u128>,
    lower: i32,
    upper: i32,
}

impl Window<'_> {
    fn give_turn(&mut self, steps: u64) {
        self.engine.last_step = self.engine.effort.steps().saturating_add(steps);
    }

    fn narrow(&mut self, beta: i32) -> Result<i32, Unfinished> {
        let bound = self.engine.bound(self.node, beta).ok_or(Unfinished)?;
        *(if bound >= beta { &mut self.lower } else { &mut self.upper }) = bound;
        Ok(bound)
    }

    /// Asks for the quickest win and the quickest loss that are still open, which are shallow searches.
    fn narrow_from_ends(&mut self) -> Result<(), Unfinished> {
        while self.lower < self.upper {
            self.narrow(if self.upper >= -self.lower { self.upper } else { self.lower + 1 })?;
        }
        Ok(())
    }
}

/// The score if it lies between `least` and `most`, and else a value on the same side of them.
/// `None` if the budget runs out.
pub(super) fn score_within(
    engine: Engine<'_>,
    node: &Node<u128>,
    least: i32,
    most: i32,
) -> Option<i32> {
    let mut window = Window { engine, node, lower: -node.empty, upper: node.empty };
    let mut turn = if engine.geometry.cells() > SMALL_CELLS { FIRST_TURN } else { u64::MAX };
    let mut guess = 0;
    window.give_turn(turn);
    while window.lower.max(least) < window.upper.min(most) {
        match window.narrow(guess.clamp(window.lower.max(least) + 1, window.upper.min(most))) {
            Ok(bound) => guess = bound,
            Err(Unfinished) if !engine.effort.spend(0) => return None,
            Err(Unfinished) => {
                window.give_turn(turn / 2);
                // What it proves before its turn ends is kept.
                let _ = window.narrow_from_ends();
                turn = turn.saturating_mul(2);
                window.give_turn(turn);
            }
        }
    }
    Some(if window.lower >= most { window.lower } else { window.upper })
}
