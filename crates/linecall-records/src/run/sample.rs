//! Draws the positions of `connect sample`, a batch at a time.
//!
//! Each length has its own sequence of games, of which it keeps those that the solver accepts. So
//! the sample depends neither on the threads nor on the size of a batch.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use linecall::connect::{Game, RandomGames, Rules, Solver};

use super::threads::fan_out;
use crate::limits::MAX_SAMPLE_CELLS;
use crate::model::datum::Datum;
use crate::model::options::Options;
use crate::model::problem::{Code, Problem};
use crate::model::review_budget::{SOLVABLE_CELLS, steps_for_a_position};
use crate::model::task::Task;
use crate::model::words::{count, joined};
use crate::source::input::Input;
use crate::verbs::connect_sample::SampledPosition;

const DEFAULT_COUNT: usize = 1000;

/// Longer random games are nearly all won at once, on any board.
const USUAL_PLIES: [usize; 2] = [8, 21];

/// A length is given up after so many positions in a row that are no draws, or are undecided.
const MOST_UNBALANCED: usize = 20_000;
const MOST_UNDECIDED: usize = 20;

/// Batches grow until one takes about so long.
const BATCH_TIME: Duration = Duration::from_millis(500);

enum Fate {
    Kept { scores: Option<Vec<Option<i32>>>, is_proved: bool },
    Unbalanced,
    Undecided,
}

/// The positions with one number of moves.
struct Length {
    /// `None` once it has no more.
    games: Option<RandomGames>,
    kept: Vec<SampledPosition>,
    /// How many were unbalanced since the last that was kept, and how many undecided.
    misses: [usize; 2],
}

/// A sample that is being drawn.
pub struct Sample {
    options: Options,
    lengths: Vec<Length>,
    wanted: usize,
    batch: usize,
    undecided: usize,
    /// How many were kept as balanced although no draw was proved.
    unproved: usize,
}

impl Sample {
    /// Draws nothing yet. The options are those of `connect sample` or `connect grade`.
    ///
    /// # Errors
    ///
    /// If no unfinished game is that long, or the sample is past a limit.
    pub fn new(options: Options) -> Result<Sample, Problem> {
        let options = options.task.verb().request(options).options;
        let (rules, asked) = (Rules::new(options.boards.shape, options.boards.x), &options.sample);
        let (cells, wanted) = (rules.shape.cells(), asked.count.unwrap_or(DEFAULT_COUNT));
        let usual = match options.task {
            Task::ConnectGrade => cells / 10..=cells * 4 / 5,
            _ => (cells / 5).min(USUAL_PLIES[0])..=(cells / 2).min(USUAL_PLIES[1]),
        };
        let plies = asked.plies.clone().unwrap_or(usual);
        if *plies.start() >= cells {
            let cause = format!("a game on this board is over after {}", count(cells, "move"));
            return Err(Code::BadField.because(cause));
        }
        if wanted.saturating_mul(cells) > MAX_SAMPLE_CELLS {
            return Err(Problem::limit(MAX_SAMPLE_CELLS, "cells in all the boards of a sample"));
        }
        let length = |plies| {
            let games = Some(RandomGames::new(rules, plies, options.seed));
            Length { games, kept: Vec::new(), misses: [0, 0] }
        };
        let lengths = plies.take_while(|&plies| plies < cells).map(length).collect();
        Ok(Sample { batch: options.threads, options, lengths, wanted, undecided: 0, unproved: 0 })
    }

    /// How many positions it has, and how many are wanted.
    pub fn progress(&self) -> (usize, usize) {
        (self.lengths.iter().map(|length| length.kept.len()).sum(), self.wanted)
    }

    /// Draws some more, and says whether to go on. Once `stop` is set, the sample is of no use.
    pub fn advance(&mut self, stop: &AtomicBool) -> bool {
        let (start, candidates) = (Instant::now(), self.candidates());
        let (drawn, queue) = (candidates.len(), Mutex::new(candidates.into_iter().enumerate()));
        let work = || -> Vec<_> {
            let next = std::iter::from_fn(|| queue.lock().ok()?.next());
            next.map(|(place, (length, game))| (place, length, self.fate(&game, stop), game))
                .collect()
        };
        let mut judged: Vec<_> =
            fan_out(self.options.threads, work).into_iter().flatten().collect();
        judged.sort_by_key(|judged| judged.0);
        judged.into_iter().for_each(|(_, length, fate, game)| self.take(length, game, fate));
        if drawn == self.batch && start.elapsed() < BATCH_TIME {
            self.batch *= 2;
        }
        drawn > 0
    }

    /// Each goes to the length that has fewest, and of equals to the shortest.
    fn candidates(&mut self) -> Vec<(usize, Game)> {
        let room = self.batch.min(self.wanted - self.progress().0);
        let counts = self.lengths.iter().map(|length| length.kept.len());
        let (mut turns, mut drawn): (BinaryHeap<Reverse<(usize, usize)>>, _) =
            (counts.zip(0..).map(Reverse).collect(), Vec::new());
        while drawn.len() < room
            && let Some(Reverse((count, length))) = turns.pop()
        {
            if let Some(game) = self.lengths[length].games.as_mut().and_then(Iterator::next) {
                drawn.push((length, game));
                turns.push(Reverse((count + 1, length)));
            }
        }
        drawn
    }

    fn fate(&self, game: &Game, stop: &AtomicBool) -> Fate {
        let (asked, rules) = (&self.options.sample, game.rules());
        let is_solvable = rules.shape.cells() <= SOLVABLE_CELLS;
        let steps = steps_for_a_position(rules);
        let Some(solver) = &self.options.solve.solver else { return Fate::Undecided };
        let inquiry = solver.inquiry(self.options.search_budget(steps, stop));
        let bounds = asked.is_balanced.then(|| inquiry.weak_bounds(game)).flatten();
        let [least, most] = bounds.unwrap_or_default();
        if least > 0 || most < 0 {
            return Fate::Unbalanced;
        }
        let scores = asked.has_labels.then(|| inquiry.column_scores(game)).flatten();
        if is_solvable && least != most || asked.has_labels && scores.is_none() {
            return Fate::Undecided;
        }
        Fate::Kept { scores, is_proved: least == most }
    }

    fn take(&mut self, length: usize, game: Game, fate: Fate) {
        let length = &mut self.lengths[length];
        match fate {
            _ if length.games.is_none() => {}
            Fate::Kept { scores, is_proved } => {
                length.kept.push(SampledPosition { game, scores });
                (length.misses, self.unproved) = ([0, 0], self.unproved + usize::from(!is_proved));
            }
            Fate::Unbalanced => length.misses[0] += 1,
            Fate::Undecided => {
                (length.misses[1], self.undecided) = (length.misses[1] + 1, self.undecided + 1)
            }
        }
        length
            .games
            .take_if(|_| length.misses[0] == MOST_UNBALANCED || length.misses[1] == MOST_UNDECIDED);
    }

    /// One of each length in turn, so that any first part is spread as evenly as the whole.
    pub fn positions(&self) -> impl Iterator<Item = &SampledPosition> + Clone {
        let most = self.lengths.iter().map(|length| length.kept.len()).max().unwrap_or(0);
        (0..most)
            .flat_map(|turn| self.lengths.iter().filter_map(move |length| length.kept.get(turn)))
    }

    /// The moves of each position.
    pub fn games(&self) -> impl Iterator<Item = &[usize]> {
        self.positions().map(|position| position.game.moves())
    }

    /// The positions as the records of a source named `sample`. Each has its moves as its id, from 1.
    pub fn input(&self) -> Input {
        let between = if self.options.boards.shape.columns() < 10 { "" } else { " " };
        let record = |moves: &[usize]| {
            let id = joined(moves.iter().map(|column| column + 1), between);
            let moves = Datum::Integers(moves.iter().map(|&column| column as i64).collect());
            let fields = [("id", Datum::Text(id)), ("moves", moves), ("base", Datum::Integer(0))];
            Datum::Fields(fields.map(|(name, value)| (name.into(), value)).into())
        };
        Input::records("sample", self.games().map(record).collect())
    }

    /// How it differs from what was asked for.
    pub fn notes(&self) -> Vec<String> {
        let (kept, wanted) = self.progress();
        let fewer =
            format!("found only {} of those lengths, and not {wanted}", count(kept, "position"));
        (0 < kept && kept < wanted).then_some(fewer).into_iter().chain(self.doubts()).collect()
    }

    /// What the solver left open.
    pub fn doubts(&self) -> Vec<String> {
        let why = if Solver::can_search(self.options.boards.shape) {
            "within the budget"
        } else {
            "on a board too large to search"
        };
        let notes = [
            (
                self.undecided > 0,
                format!("left out {}, undecided {why}", count(self.undecided, "position")),
            ),
            (
                self.unproved > 0,
                format!(
                    "took {} in which neither a draw nor a win was proved {why}",
                    count(self.unproved, "position")
                ),
            ),
        ];
        notes.into_iter().filter(|note| note.0).map(|note| note.1).collect()
    }
}
