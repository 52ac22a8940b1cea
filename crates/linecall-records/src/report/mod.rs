//! The forms that both front ends give rulings and totals.

pub(crate) mod csv;
pub(crate) mod json;
pub(crate) mod svg;
pub(crate) mod terminal;
pub(crate) mod totals;
