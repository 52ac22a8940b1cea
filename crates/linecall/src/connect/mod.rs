//! Connect X: who has X in a row, whether a record is true, and how a board came about.
//!
//! A [`Grid`] is any arrangement of pieces, a [`Board`] is a grid that obeys gravity, and a
//! [`Game`] is a board with turns. Rows, columns and moves count from 0, and row 0 is the top.

mod audit;
mod batch;
mod bitboard;
mod game;
mod grid;
mod key;
mod lines;
mod mistakes;
mod reconstruct;
mod replay;
mod review;
mod sample;
mod setup;
mod solve;
mod threats;
mod verdict;

pub use audit::{Audit, Claim, Ending, Fault, GameRecord, Snapshot, audit};
pub use batch::{Backend, Batch, BatchError, Encoding, Stepped};
pub use game::{Game, GameResult, MoveError};
pub use grid::{Board, FloatingPiece, Grid, GridError};
pub use key::Key;
pub use lines::{Direction, Line};
pub use mistakes::{Mistake, MistakeKind};
pub use reconstruct::{DEFAULT_BUDGET, Reconstruction, Starter, Unreachable, reconstruct};
pub use replay::{Replay, replay};
pub use review::{Blunder, Review, review};
pub use sample::RandomGames;
pub use setup::{MAX_SIDE, Player, Position, Rules, RunLength, SetupError, Shape};
pub use solve::{Book, BookError, Code, Inquiry, Openings, Solution, Solver};
pub use verdict::{Outcome, Verdict};
