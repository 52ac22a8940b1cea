//! What the searches share: the books, the table and the threads.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use super::book::{Book, OpenBook};
use super::engine::{Code, Engine, is_narrow};
use super::geometry::Geometry;
use super::node::Node;
use super::table::TranspositionTable;
use super::team::Effort;
use crate::connect::{RunLength, Shape};

/// A page should not have to fetch the book with the program.
const BUILT_IN: Option<Book> =
    if cfg!(target_family = "wasm") { None } else { Some(Book::STANDARD) };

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

    /// A solver on one thread, with the book for 7×6 unless it is built for WebAssembly. It takes no
    /// memory until it searches.
    pub fn new() -> Solver {
        let (idle_threads, table) = (AtomicIsize::new(1), RwLock::new(None));
        Solver {
            memory: Solver::DEFAULT_MEMORY,
            books: BUILT_IN.into_iter().map(OpenBook::new).collect(),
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
        let is_other =
            |own: &Book| book.as_ref().is_some_and(|book| !std::ptr::eq(book.bytes(), own.bytes()));
        let standard = BUILT_IN.filter(is_other);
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

    /// Counts a caller's thread as at work, or as idle again.
    pub(super) fn add_idle_threads(&self, threads: isize) {
        self.idle_threads.fetch_add(threads, Relaxed);
    }

    /// The score, if it needs no search.
    pub(super) fn known_score(&self, geometry: &Geometry, node: &Node<u128>) -> Option<i32> {
        node.plain_score(geometry).or_else(|| self.score_in_book(geometry, node))
    }

    pub(super) fn score_in_book(&self, geometry: &Geometry, node: &Node<u128>) -> Option<i32> {
        self.books.iter().find_map(|book| book.score(geometry, node))
    }

    /// A table is for one size and X, so a search of another waits until it is free and replaces it.
    /// `None` if there is no memory for one.
    pub(super) fn with_engine<T>(
        &self,
        geometry: Geometry,
        effort: &Effort<'_>,
        work: impl FnOnce(Engine<'_>) -> T,
    ) -> Option<T> {
        loop {
            if let Some((_, table)) = self
                .table
                .read()
                .unwrap_or_else(PoisonError::into_inner)
                .as_ref()
                .filter(|own| own.0 == geometry)
            {
                let (code, idle_threads) = (self.code, &self.idle_threads);
                return Some(work(Engine {
                    geometry,
                    code,
                    table,
                    effort,
                    idle_threads,
                    last_step: u64::MAX,
                }));
            }
            let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
            if table.as_ref().is_none_or(|own| own.0 != geometry) {
                *table = None;
                *table = Some((
                    geometry,
                    TranspositionTable::new(is_narrow(&geometry), self.memory, self.threads)?,
                ));
            }
        }
    }
}
