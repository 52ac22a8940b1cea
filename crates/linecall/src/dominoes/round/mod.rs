//! A hand of any game, with a layout that may branch and moves that may score.

pub(super) mod audit;
pub(super) mod award;
pub(super) mod best;
mod claims;
mod hidden;
pub(super) mod mending;
pub(super) mod outcome;
pub(super) mod play;
pub(super) mod plays;
mod reading;
pub(super) mod readings;
pub(super) mod record;
mod remaining;
pub(super) mod step;
