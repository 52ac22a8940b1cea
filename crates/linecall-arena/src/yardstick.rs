//! The built-in players, by which others can be measured.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use linecall::Budget;
use linecall::connect::{Game, Solver};
use linecall_records::steps_for_a_position;

/// A search of a board that is too large to solve gets a table of its own, of so many bytes.
const OWN_TABLE_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Yardstick {
    Random,
    /// It takes the solver's move with this chance, and else a win, a block or any column.
    Greedy(f64),
}

impl Yardstick {
    /// `None` if the word is meant as something else.
    pub(crate) fn named(word: &str) -> Option<Result<Yardstick, String>> {
        let chance = match word {
            "random" => return Some(Ok(Yardstick::Random)),
            "greedy" => Some(0.0),
            "solver" => Some(1.0),
            _ => word.strip_prefix("solver:")?.parse().ok(),
        };
        let chance = chance.filter(|chance| (0.0..=1.0).contains(chance));
        let expected = "expected a chance from 0 to 1, as in solver:0.8";
        Some(chance.map(Yardstick::Greedy).ok_or(expected.into()))
    }

    /// `None` if the game is over.
    pub(crate) fn choose(
        self,
        game: &Game,
        rng: &mut Rng,
        solver: &Solver,
        stop: &AtomicBool,
    ) -> Option<usize> {
        let mover = game.to_move()?;
        let urgent = match self {
            Yardstick::Random => None,
            Yardstick::Greedy(chance) if rng.f64() < chance => suggestion(game, solver, stop),
            Yardstick::Greedy(_) => {
                game.winning_columns(mover).chain(game.winning_columns(mover.opponent())).next()
            }
        };
        urgent.or_else(|| rng.choice(game.legal_columns().collect::<Vec<_>>()))
    }
}

fn suggestion(game: &Game, shared: &Solver, stop: &AtomicBool) -> Option<usize> {
    let (steps, own) = (steps_for_a_position(game.rules()), Solver::new());
    // What a brief search finds depends on its table, which other games must then not change.
    let own = own.with_memory(OWN_TABLE_BYTES);
    let solver = if steps < Solver::DEFAULT_BUDGET { &own } else { shared };
    let inquiry = solver.inquiry(Budget::from(steps).until(stop));
    inquiry.solve(game).map(|solution| solution.column).or_else(|| inquiry.suggest(game))
}
