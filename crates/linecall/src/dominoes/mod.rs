//! Dominoes in a single line: the last valid move, whole hands, and trains from loose tiles.
//!
//! Moves and seats count from 0.

mod count;
mod hand;
mod judge;
mod reconstruct;
mod tile;
mod train;

pub use count::count_valid;
pub use hand::audit::{Audit, Claim, Ending, Fault, HandRecord, audit};
pub use hand::errors::{DealError, MoveError};
pub use hand::rules::{BlockWinner, Opener, Points, Preset, Rules, Setting, UnknownName};
pub use hand::score::{Finish, HandResult};
pub use hand::{Action, Hand, Move};
pub use judge::{JudgeError, Verdict, judge};
pub use reconstruct::{DEFAULT_BUDGET, Longest, NoTrain, Wanted, arrange, longest};
pub use tile::{Laid, MAX_NUMBER, Set, Tile, TileError};
pub use train::{PlayError, Train};
