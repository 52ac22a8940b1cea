//! Who wins with best play, how soon, and by which moves.

use super::geometry::Geometry;
use super::node::{Node, bits_of, win_leaving};
use super::solver::Solver;
use super::team::Effort;
use super::window::{Bounds, Window};
use super::{favourite, shallow};
use crate::Budget;
use crate::connect::{Game, GameResult};

/// A position under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// How the game ends.
    pub result: GameResult,
    /// For the side to move: 0 for a draw, and else 1 and half of the cells that are empty at the
    /// end, rounded down. It is negative for the loser.
    pub score: i32,
    /// How many more moves the game lasts.
    pub plies: usize,
    /// A best column: of equals the most central, and then the left one.
    pub column: usize,
}

impl Solver {
    /// Begins some questions that share one budget.
    pub fn inquiry<'a>(&'a self, budget: impl Into<Budget<'a>>) -> Inquiry<'a> {
        self.add_idle_threads(-1);
        Inquiry { solver: self, effort: Effort::new(budget.into()) }
    }

    /// As [`Inquiry::solve`].
    pub fn solve<'a>(&'a self, game: &Game, budget: impl Into<Budget<'a>>) -> Option<Solution> {
        self.inquiry(budget).solve(game)
    }

    /// As [`Inquiry::score`].
    pub fn score<'a>(&'a self, game: &Game, budget: impl Into<Budget<'a>>) -> Option<i32> {
        self.inquiry(budget).score(game)
    }
}

/// Questions to a [`Solver`] that share one budget, and take one of its threads.
pub struct Inquiry<'a> {
    solver: &'a Solver,
    effort: Effort<'a>,
}

impl Drop for Inquiry<'_> {
    fn drop(&mut self) {
        self.solver.add_idle_threads(1);
    }
}

impl Inquiry<'_> {
    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.effort.steps()
    }

    /// The score of the side to move, as in [`Solution::score`].
    pub fn score(&self, game: &Game) -> Option<i32> {
        self.score_within(game, Bounds::ANY)
    }

    /// The least and the most that the score may be. They are the same unless the budget runs out, or
    /// the board is too large. `None` only if the game is over.
    pub fn bounds(&self, game: &Game) -> Option<[i32; 2]> {
        self.prove(game, Bounds::ANY).map(|proved| [proved.least, proved.most])
    }

    /// The same, but the search ends when they say who wins.
    pub fn weak_bounds(&self, game: &Game) -> Option<[i32; 2]> {
        let proved = self.prove(game, Bounds::SIGN)?;
        // How much more a search happened to prove depends on its threads and its table.
        let plain = shallow::plain_bounds(&mut game.clone());
        Some(match proved.score_within(Bounds::SIGN) {
            Some(1) => [plain.least.max(1), plain.most],
            Some(-1) => [plain.least, plain.most.min(-1)],
            _ => [proved.least, proved.most],
        })
    }

    /// One of [`Game::sensible_columns`], which is no verdict: the one that is best by what has been
    /// proved so far, and by brief searches that are not charged to the budget. `None` only if the
    /// game is over.
    pub fn suggest(&self, game: &Game) -> Option<usize> {
        let columns = game.sensible_columns();
        let is_open = |(geometry, node): &(_, Node<u128>)| {
            columns.len() > 1 && node.plain_score(geometry).is_none()
        };
        let searched = node_of(game).filter(is_open);
        let favourite = searched
            .and_then(|(geometry, node)| favourite::among(&columns, self.solver, geometry, &node));
        favourite.or(columns.first().copied())
    }

    /// How the game ends with best play, which is quicker to find than the score. A game that is over has its own result.
    pub fn result(&self, game: &Game) -> Option<GameResult> {
        game.result().or_else(|| game.result_of_score(self.score_within(game, Bounds::SIGN)?))
    }

    /// The result, given that the side to move has at least a loss (−1) or a draw (0).
    pub(crate) fn result_from(&self, game: &Game, least: i32) -> Option<GameResult> {
        game.result_of_score(self.score_within(game, Bounds { least, most: 1 })?)
    }

    pub(crate) fn result_in_book(&self, game: &Game) -> Option<GameResult> {
        let (geometry, node) = node_of(game)?;
        game.result_of_score(self.solver.score_in_book(&geometry, &node)?)
    }

    /// Whether the budget has not run out.
    pub fn has_steps(&self) -> bool {
        self.effort.spend(0)
    }

    /// The score, the length of the game and a best column.
    pub fn solve(&self, game: &Game) -> Option<Solution> {
        self.solution(game, self.score(game)?)
    }

    /// The same for a game whose score is known.
    pub fn solution(&self, game: &Game, score: i32) -> Option<Solution> {
        let (result, column) = (game.result_of_score(score)?, self.column_scoring(game, score)?);
        Some(Solution { result, score, plies: plies_of(game, score), column })
    }

    /// The most central column, and then the left one, that keeps a result which best play gives.
    pub fn column_keeping(&self, game: &Game, result: GameResult) -> Option<usize> {
        match result {
            GameResult::Win(player) if Some(player) == game.to_move() => {
                self.column_scoring(game, 1)
            }
            GameResult::Win(_) => game.columns_from_centre().first().copied(),
            GameResult::Draw => self.column_scoring(game, 0),
        }
    }

    /// If a column lets the other player force a line within so many moves of theirs, one that holds out longer.
    pub(crate) fn longer_defence(&self, game: &Game, column: usize, moves: i32) -> Option<usize> {
        let mut after = Solver::can_search(game.rules().shape).then(|| game.clone())?;
        after.play(column).ok()?;
        let slowest = win_leaving((after.empty_cells() as i32 + 1 - 2 * moves).max(0));
        let score =
            self.score_of_last_move(&mut after, Bounds { most: 1 - slowest, ..Bounds::ANY })?;
        let holds_longer =
            || self.score_within(game, Bounds { least: score, most: score + 1 }) > Some(score);
        (score <= -slowest && holds_longer()).then(|| self.column_scoring(game, score + 1))?
    }

    /// The mover's score after each column, with `None` for a full one.
    pub fn column_scores(&self, game: &Game) -> Option<Vec<Option<i32>>> {
        self.scores_within(game, Bounds::ANY)
    }

    /// The signs of those, which are quicker to find.
    pub fn weak_column_scores(&self, game: &Game) -> Option<Vec<Option<i32>>> {
        self.scores_within(game, Bounds::SIGN)
    }

    fn scores_within(&self, game: &Game, wanted: Bounds) -> Option<Vec<Option<i32>>> {
        let (mut game, columns) = (game.clone(), 0..game.rules().shape.columns());
        game.to_move()?;
        let mut score = |column| match game.play(column) {
            Ok(_) => self.score_of_last_move(&mut game, wanted).map(Some),
            Err(_) => Some(None),
        };
        columns.map(&mut score).collect()
    }

    /// Best moves to the end of a game that has this score, each chosen as [`Solution::column`] is.
    pub fn best_play(&self, game: &Game, mut score: i32) -> Option<Vec<usize>> {
        let (mut game, start) = (game.clone(), game.moves().len());
        while game.result().is_none() {
            game.play(self.column_scoring(&game, score)?).ok()?;
            score = -score;
        }
        Some(game.moves()[start..].into())
    }

    /// The first column from the centre with at least this score, which best play must reach.
    fn column_scoring(&self, game: &Game, score: i32) -> Option<usize> {
        let (mut after, columns): (_, Vec<_>) = (game.clone(), game.columns_from_centre());
        let (&last, others) = columns.split_last()?;
        let is_large = !Solver::can_search(game.rules().shape);
        for &column in others {
            after.play(column).ok()?;
            match self.score_of_last_move(&mut after, Bounds { least: score - 1, most: score }) {
                Some(found) if found >= score => return Some(column),
                // On a large board a best move ends the game so soon that its score is always found.
                None if !is_large || !self.effort.spend(0) => return None,
                _ => {}
            }
        }
        Some(last)
    }

    /// As [`Inquiry::score_within`], for the player of the move just made. It takes the move back.
    fn score_of_last_move(&self, game: &mut Game, wanted: Bounds) -> Option<i32> {
        let proved = match game.result() {
            Some(GameResult::Win(_)) => {
                Some(Bounds::exactly(win_leaving(game.empty_cells() as i32)))
            }
            Some(GameResult::Draw) => Some(Bounds::exactly(0)),
            None => self.prove(game, wanted.negated()).map(Bounds::negated),
        };
        game.undo();
        proved?.score_within(wanted)
    }

    /// The score, or the end of `wanted` that it lies beyond.
    fn score_within(&self, game: &Game, wanted: Bounds) -> Option<i32> {
        self.prove(game, wanted)?.score_within(wanted)
    }

    /// Searches until the score is known as far as it is wanted, or the budget runs out.
    fn prove(&self, game: &Game, wanted: Bounds) -> Option<Bounds> {
        game.to_move()?;
        let Some((geometry, node)) = node_of(game) else {
            return Some(shallow::bounds(&mut game.clone(), wanted, &self.effort));
        };
        let search = || {
            self.solver.with_engine(geometry, &self.effort, |engine| {
                Window::new(engine, &node, wanted).narrow()
            })
        };
        let known = self.solver.known_score(&geometry, &node).map(Bounds::exactly);
        known.or_else(search).or(Some(Bounds::of_quiet_game(node.empty)))
    }
}

/// `None` if the game is over, or its board is too large to search.
fn node_of(game: &Game) -> Option<(Geometry, Node<u128>)> {
    let geometry = Geometry::new(game.rules().shape, game.rules().x)?;
    let (own, pieces) = bits_of(game.board(), game.to_move()?);
    Some((geometry, Node::new(&geometry, own, pieces)))
}

/// A score leaves two lengths of game open, and only one of them ends with the winner's move.
fn plies_of(game: &Game, score: i32) -> usize {
    let longer = game.empty_cells() - 2 * (score.unsigned_abs() as usize).saturating_sub(1);
    longer - usize::from(score != 0 && (longer % 2 == 1) != (score > 0))
}
