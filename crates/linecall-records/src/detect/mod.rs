//! Decides from the head of a source how the whole of it is read.

pub(crate) mod choice;
mod prose;
