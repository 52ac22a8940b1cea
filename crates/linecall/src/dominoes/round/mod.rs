//! A hand of any game, with a layout that may branch and moves that may score.

pub(super) mod audit;
mod hidden;
pub(super) mod outcome;
pub(super) mod play;
mod reading;
pub(super) mod readings;
pub(super) mod record;
pub(super) mod step;
