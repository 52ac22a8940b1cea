//! Who wins with best play, how soon, and by which moves.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use super::book::{Book, OpenBook};
use super::engine::{Code, Engine};
use super::geometry::Geometry;
use super::node::{Node, bits_of, win_leaving};
use super::table::TranspositionTable;
use super::team::Effort;
use super::{shallow, window};
use crate::Budget;
use crate::connect::{Game, GameResult, RunLength, Shape};

/// Solves positions exactly, and keeps what it learns for the next ones of the same size and X.
///
/// Every method takes a budget of steps, and answers `None` if that runs out, if the board is too
/// large, or if the game is over. No answer is ever a guess, and none depends on the threads.
/// Several threads may use one solver at once.
///
/// ```
/// use linecall::connect::{Game, GameResult, Player, Rules, Solver};
///
/// let mut game = Game::new(Rules::default());
/// for column in [3, 3, 4, 4] {
///     game.play(column)?;
/// }
/// let solution = Solver::new().solve(&game, Solver::DEFAULT_BUDGET).unwrap();
/// assert_eq!((solution.result, solution.plies, solution.column), (GameResult::Win(Player::First), 3, 2));
/// # Ok::<(), linecall::connect::MoveError>(())
/// ```
pub struct Solver {
    memory: usize,
    books: Vec<OpenBook>,
    code: Code,
    threads: usize,
    idle_threads: AtomicIsize,
    /// Made by the first search, for that size and X.
    table: RwLock<Option<(Geometry, TranspositionTable)>>,
}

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

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("memory", &self.memory).finish_non_exhaustive()
    }
}

impl Solver {
    /// Steps that take some tens of seconds.
    pub const DEFAULT_BUDGET: u64 = 250_000_000;

    /// The bytes of the table. With the rest of a program, that stays within 256 MiB.
    pub const DEFAULT_MEMORY: usize = 200 << 20;

    /// A solver on one thread, with the book for 7×6. It takes no memory until it searches.
    pub fn new() -> Solver {
        let (idle_threads, table) = (AtomicIsize::new(1), RwLock::new(None));
        Solver {
            memory: Solver::DEFAULT_MEMORY,
            books: vec![OpenBook::new(Book::STANDARD)],
            code: Code::Fastest,
            threads: 1,
            idle_threads,
            table,
        }
    }

    /// Whether a board is small enough to search: columns × (rows + 1) is at most 128. On a larger
    /// one, only a game that ends within three moves is solved.
    pub fn can_search(shape: Shape) -> bool {
        Geometry::new(shape, RunLength::FOUR).is_some()
    }

    /// The most bytes for its table, from 1 MiB. It takes less if the system will not give so much.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Solver {
        Solver { memory: bytes, table: RwLock::new(None), ..self }
    }

    /// A book to use beside that for 7×6; or with `None`, no book at all.
    #[must_use]
    pub fn with_book(self, book: Option<Book>) -> Solver {
        let is_standard = |book: &Book| std::ptr::eq(book.bytes(), Book::STANDARD.bytes());
        let standard =
            book.as_ref().is_some_and(|book| !is_standard(book)).then_some(Book::STANDARD);
        Solver { books: book.into_iter().chain(standard).map(OpenBook::new).collect(), ..self }
    }

    /// How many threads may search at once, the callers' own included. A long search takes those that are idle.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Solver {
        let threads = threads.min(1024);
        Solver { threads, idle_threads: AtomicIsize::new(threads as isize), ..self }
    }

    /// Runs on other compiled code, as a test or a benchmark may want.
    #[must_use]
    pub fn with_code(self, code: Code) -> Solver {
        Solver { code, ..self }
    }

    /// Forgets what it has learnt, once no search is running.
    pub fn clear(&self) {
        if let Some((_, table)) = &mut *self.table.write().unwrap_or_else(PoisonError::into_inner) {
            table.clear();
        }
    }

    /// Begins some questions that share one budget.
    pub fn inquiry<'a>(&'a self, budget: impl Into<Budget<'a>>) -> Inquiry<'a> {
        self.idle_threads.fetch_sub(1, Relaxed);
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

    fn score_in_book(&self, geometry: &Geometry, node: &Node<u128>) -> Option<i32> {
        self.books.iter().find_map(|book| book.score(geometry, node))
    }

    /// A table is for one size and X, so a search of another waits until it is free and replaces it.
    fn with_table<T>(
        &self,
        geometry: Geometry,
        work: impl FnOnce(&TranspositionTable) -> Option<T>,
    ) -> Option<T> {
        loop {
            if let Some((_, table)) = self
                .table
                .read()
                .unwrap_or_else(PoisonError::into_inner)
                .as_ref()
                .filter(|own| own.0 == geometry)
            {
                return work(table);
            }
            let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
            if table.as_ref().is_none_or(|own| own.0 != geometry) {
                *table = None;
                *table = Some((
                    geometry,
                    TranspositionTable::new(geometry.bits(), self.memory, self.threads)?,
                ));
            }
        }
    }
}

/// Questions to a [`Solver`] that share one budget, and take one of its threads.
pub struct Inquiry<'a> {
    solver: &'a Solver,
    effort: Effort<'a>,
}

impl Drop for Inquiry<'_> {
    fn drop(&mut self) {
        self.solver.idle_threads.fetch_add(1, Relaxed);
    }
}

impl Inquiry<'_> {
    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.effort.steps()
    }

    /// The score of the side to move, as in [`Solution::score`].
    pub fn score(&self, game: &Game) -> Option<i32> {
        self.score_within(game, i32::MIN, i32::MAX)
    }

    /// How the game ends with best play, which is quicker to find than the score. A game that is over has its own result.
    pub fn result(&self, game: &Game) -> Option<GameResult> {
        game.result().or_else(|| game.result_of_score(self.score_within(game, -1, 1)?))
    }

    /// The result, given that the side to move has at least a loss (−1) or a draw (0).
    pub(crate) fn result_from(&self, game: &Game, least: i32) -> Option<GameResult> {
        game.result_of_score(self.score_within(game, least, 1)?.max(least))
    }

    pub(crate) fn result_in_book(&self, game: &Game) -> Option<GameResult> {
        let geometry = Geometry::new(game.rules().shape, game.rules().x)?;
        let (own, pieces) = bits_of(game.board(), game.to_move()?);
        game.result_of_score(
            self.solver.score_in_book(&geometry, &Node::new(&geometry, own, pieces))?,
        )
    }

    /// Whether the budget has not run out.
    pub fn has_steps(&self) -> bool {
        self.effort.spend(0)
    }

    /// The score, the length of the game and a best column.
    pub fn solve(&self, game: &Game) -> Option<Solution> {
        let score = self.score(game)?;
        let (result, column) = (game.result_of_score(score)?, self.column_scoring(game, score)?);
        Some(Solution { result, score, plies: plies_of(game, score), column })
    }

    /// The most central column, and then the left one, that keeps a result which best play gives.
    pub fn column_keeping(&self, game: &Game, result: GameResult) -> Option<usize> {
        match result {
            GameResult::Win(player) if Some(player) == game.to_move() => {
                self.column_scoring(game, 1)
            }
            GameResult::Win(_) => from_centre(game).next(),
            GameResult::Draw => self.column_scoring(game, 0),
        }
    }

    /// The mover's score after each column, with `None` for a full one.
    pub fn column_scores(&self, game: &Game) -> Option<Vec<Option<i32>>> {
        let (mut game, columns) = (game.clone(), 0..game.rules().shape.columns());
        game.to_move()?;
        let mut score = |column| match game.play(column) {
            Ok(_) => self.score_of_last_move(&mut game, i32::MIN + 1, i32::MAX).map(Some),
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
        let (mut after, columns): (_, Vec<_>) = (game.clone(), from_centre(game).collect());
        let (&last, others) = columns.split_last()?;
        let is_large = !Solver::can_search(game.rules().shape);
        for &column in others {
            after.play(column).ok()?;
            match self.score_of_last_move(&mut after, score - 1, score) {
                Some(found) if found >= score => return Some(column),
                // On a large board a best move ends the game so soon that its score is always found.
                None if !is_large || !self.effort.spend(0) => return None,
                _ => {}
            }
        }
        Some(last)
    }

    /// The score of the move just made, for its player, as far as it lies within a range. It takes the move back.
    fn score_of_last_move(&self, game: &mut Game, least: i32, most: i32) -> Option<i32> {
        let score = match game.result() {
            Some(GameResult::Win(_)) => Some(win_leaving(game.empty_cells() as i32)),
            Some(GameResult::Draw) => Some(0),
            None => self.score_within(game, -most, -least).map(|score| -score),
        };
        game.undo();
        score
    }

    /// The score if it lies between `least` and `most`, and else a value on the same side of them.
    fn score_within(&self, game: &Game, least: i32, most: i32) -> Option<i32> {
        let (rules, mover, solver) = (game.rules(), game.to_move()?, self.solver);
        let Some(geometry) = Geometry::new(rules.shape, rules.x) else {
            return shallow::score(&mut game.clone(), most > 0, &self.effort);
        };
        let (own, pieces) = bits_of(game.board(), mover);
        let node = Node::new(&geometry, own, pieces);
        let known = node.plain_score(&geometry).or_else(|| solver.score_in_book(&geometry, &node));
        known.or_else(|| {
            solver.with_table(geometry, |table| {
                let engine = Engine {
                    geometry,
                    code: solver.code,
                    table,
                    effort: &self.effort,
                    idle_threads: &solver.idle_threads,
                    last_step: u64::MAX,
                };
                window::score_within(engine, &node, least, most)
            })
        })
    }
}

/// The columns that are not full: the most central first, and of two such the left one.
fn from_centre(game: &Game) -> impl Iterator<Item = usize> + use<> {
    let mut columns: Vec<_> = game.legal_columns().collect();
    columns.sort_by_key(|column| (2 * column + 1).abs_diff(game.rules().shape.columns()));
    columns.into_iter()
}

/// A score leaves two lengths of game open, and only one of them ends with the winner's move.
fn plies_of(game: &Game, score: i32) -> usize {
    let longer = game.empty_cells() - 2 * (score.unsigned_abs() as usize).saturating_sub(1);
    longer - usize::from(score != 0 && (longer % 2 == 1) != (score > 0))
}
