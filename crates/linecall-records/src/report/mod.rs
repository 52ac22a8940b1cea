//! The forms that both front ends give rulings and totals.

pub(crate) mod csv;
#[cfg(feature = "files")]
pub(crate) mod earlier;
#[cfg(not(feature = "slim"))]
pub(crate) mod html;
pub(crate) mod json;
#[cfg(feature = "files")]
mod npz;
mod order;
#[cfg(feature = "arrow")]
pub(crate) mod parquet;
pub(crate) mod sample;
mod standings;
pub(crate) mod svg;
#[cfg(feature = "arrow")]
pub(crate) mod table;
pub(crate) mod terminal;
mod terminal_layout;
pub(crate) mod totals;
