//! The value of a hand when both sides see every tile and play best.

mod branching;
mod line;
mod order;
pub(super) mod search;
pub(super) mod situation;
pub(super) mod solver;
mod table;
