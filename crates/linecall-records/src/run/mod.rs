//! Threads and order, for any verb.

pub(crate) mod call;
pub(crate) mod one;
pub(crate) mod referee;
mod tally;
