//! Tries other readings of a source against the rules, before the first verdict is given.

pub(crate) mod attempt;
mod rivals;
pub(crate) mod search;
