//! Dominoes: the last valid move, whole hands, matches, and trains from loose tiles.
//!
//! [`Train`], [`Hand`] and [`audit`] are for games in a single line. [`Layout`], [`Round`] and
//! [`audit_round`] are for any game, the Fives games among them.
//!
//! [`Solver`] and [`deduce`] take the [`History`] of a hand, in play or recorded.
//!
//! Moves and seats count from 0.

mod count;
mod deduce;
mod errors;
mod fault;
mod hand;
mod history;
mod judge;
mod layout;
mod matches;
mod random;
mod reconstruct;
mod review;
mod round;
mod rules;
mod score;
mod seats;
mod solve;
mod tile;
mod train;

pub use count::count_valid;
pub use deduce::deals::DealCount;
pub use deduce::knowledge::{Deduction, NoDeduction, deduce};
pub use errors::{DealError, MoveError};
pub use fault::{Claim, Ending, Fault};
pub use hand::audit::{Audit, HandRecord, audit};
pub use hand::play::{Action, Hand, Move};
pub use history::{History, NoValue};
pub use judge::{JudgeError, Verdict, judge};
pub use layout::{End, Joined, Layout, On, OpenEnd};
pub use matches::audit::audit_match;
pub use matches::play::{Match, SeatView};
pub use matches::record::{MatchAudit, MatchRecord};
pub use reconstruct::{DEFAULT_BUDGET, Longest, NoTrain, Wanted, arrange, longest};
pub use review::{Choice, Expectation, Hindsight, Judgement, Sampling};
pub use round::award::{Award, AwardKind};
pub use round::mending::audit_round;
pub use round::play::Round;
pub use round::readings::MAX_READINGS;
pub use round::record::{Call, Doubt, Remaining, RoundAudit, RoundRecord, ScoreLine};
pub use round::step::{Deed, Step};
pub use rules::{
    BlockTie, BlockWinner, CapicuaKind, Fives, FivesUnit, HandBonuses, NextLead, Opener, Points,
    Preset, Rules, Setting, UnknownName,
};
pub use score::{Finish, HandResult};
pub use solve::search::MAX_SEARCHED_TILES;
pub use solve::solver::{Solution, Solver};
pub use tile::{Laid, MAX_NUMBER, Set, Tile, TileError};
pub use train::{PlayError, Train};
