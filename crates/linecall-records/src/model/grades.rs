//! How often a player's moves keep the result, beside how often chance would.

use linecall::connect::Game;
use serde::{Deserialize, Serialize};

/// Each lasts while a third of the cells are filled.
pub(crate) const PHASES: [&str; 3] = ["opening", "middle", "end"];

/// How many pieces there are at the start of the middle game, and of the end.
pub(crate) fn phase_starts(cells: usize) -> [usize; 2] {
    [1, 2].map(|thirds| (thirds * cells).div_ceil(3))
}

pub(crate) fn phase_of(game: &Game) -> &'static str {
    let cells = game.rules().shape.cells();
    PHASES[phase_starts(cells).partition_point(|&start| start <= cells - game.empty_cells())]
}

/// What the totals need of one move. It can be deserialised from the report of `connect grade`.
#[derive(Clone, Debug, Deserialize)]
pub struct Graded {
    pub(crate) phase: String,
    pub(crate) kept: Option<bool>,
    pub(crate) best: Option<bool>,
    pub(crate) forfeit_cause: Option<String>,
    pub(crate) legal: Vec<usize>,
    pub(crate) keeping: Option<Vec<usize>>,
    pub(crate) log: Option<String>,
}

/// How often something held, how often chance would have it hold, and how often it was asked.
#[derive(Clone, Copy, Debug, Default)]
struct Rate([f64; 3]);

impl Rate {
    fn new(holds: Option<bool>, chance: f64) -> Rate {
        holds.map_or(Rate::default(), |holds| Rate([u8::from(holds).into(), chance, 1.0]))
    }

    fn shares(self) -> [Option<f64>; 2] {
        let [held, by_chance, asked] = self.0;
        [held, by_chance].map(|count| (asked > 0.0).then(|| count / asked))
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    positions: u64,
    forfeits: u64,
    /// Kept, best, and kept where the choice matters.
    rates: [Rate; 3],
}

impl Counts {
    fn add(&mut self, other: &Counts) {
        self.positions += other.positions;
        self.forfeits += other.forfeits;
        let more = other.rates.iter().flat_map(|rate| rate.0);
        self.rates.iter_mut().flat_map(|rate| &mut rate.0).zip(more).for_each(|(a, b)| *a += b);
    }
}

/// The totals of one phase, or of all. A share is among the decided positions.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GradeRow {
    /// `opening`, `middle`, `end` or `all`.
    pub phase: &'static str,
    /// How many were asked.
    pub positions: u64,
    /// Those that the solver did not decide.
    pub undecided: u64,
    /// Those in which the player gave no legal move.
    pub forfeits: u64,
    /// The share of moves that kept the result.
    pub kept: Option<f64>,
    /// That of a player who takes any legal column.
    pub random_kept: Option<f64>,
    /// The share of moves that no column outscores.
    pub best: Option<f64>,
    /// The positions in which some legal column makes the result worse.
    pub critical: u64,
    /// The share of moves that kept the result there.
    pub critical_kept: Option<f64>,
    /// That of a random player there.
    pub critical_random_kept: Option<f64>,
}

/// The totals of some graded moves.
#[derive(Clone, Debug, Default)]
pub struct Grades {
    phases: [Counts; 3],
    /// What the player wrote at its first forfeit.
    pub(crate) first_log: Option<String>,
}

impl Grades {
    /// Counts a move.
    pub fn add(&mut self, graded: &Graded) {
        let keeping = graded.keeping.as_ref().map_or(0, Vec::len);
        let chance = keeping as f64 / graded.legal.len().max(1) as f64;
        let rates = [graded.kept, graded.best, graded.kept.filter(|_| chance < 1.0)];
        let counts = Counts {
            positions: 1,
            forfeits: graded.forfeit_cause.is_some().into(),
            rates: rates.map(|holds| Rate::new(holds, chance)),
        };
        let phase = PHASES.iter().position(|&phase| phase == graded.phase);
        self.phases[phase.unwrap_or(0)].add(&counts);
        self.first_log = self.first_log.take().or_else(|| graded.log.clone());
    }

    pub(crate) fn merge(&mut self, other: Grades) {
        self.phases.iter_mut().zip(&other.phases).for_each(|(counts, more)| counts.add(more));
        self.first_log = self.first_log.take().or(other.first_log);
    }

    /// A row for each phase that had a position, and one for all.
    pub fn rows(&self) -> Vec<GradeRow> {
        let mut all = Counts::default();
        self.phases.iter().for_each(|counts| all.add(counts));
        let row = |(phase, counts): (_, Counts)| {
            let [[kept, random_kept], [best, _], [critical_kept, critical_random_kept]] =
                counts.rates.map(Rate::shares);
            GradeRow {
                phase,
                positions: counts.positions,
                undecided: counts.positions - counts.rates[0].0[2] as u64,
                forfeits: counts.forfeits,
                kept,
                random_kept,
                best,
                critical: counts.rates[2].0[2] as u64,
                critical_kept,
                critical_random_kept,
            }
        };
        let rows = PHASES.into_iter().zip(self.phases).chain([("all", all)]);
        rows.filter(|(_, counts)| counts.positions > 0).map(row).collect()
    }
}
