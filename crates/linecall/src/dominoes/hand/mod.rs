//! A hand in a single line: a simpler view of a [`Round`](super::Round).

pub(super) mod audit;
pub(super) mod play;
