//! Matches: hands that are played until a side reaches a target.

pub(super) mod audit;
mod lead;
pub(super) mod play;
pub(super) mod record;
mod standing;
mod tally;
