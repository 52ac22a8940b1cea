//! Threads and order, for any verb.

pub(crate) mod call;
pub(crate) mod explanation;
pub(crate) mod one;
mod opening;
mod pool;
pub(crate) mod referee;
pub(crate) mod sample;
mod tally;
pub(crate) mod threads;
