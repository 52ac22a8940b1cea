//! Lines, tables, JSON, literals and arrays. No game is known here.

#[cfg(feature = "arrow")]
mod arrow;
#[cfg(feature = "arrow")]
pub(crate) mod arrow_rows;
#[cfg(feature = "arrow")]
pub(crate) mod class_labels;
pub(crate) mod csv;
pub(crate) mod frames;
pub(crate) mod head;
pub(crate) mod json;
pub(crate) mod json_datum;
pub(crate) mod json_frames;
pub(crate) mod literal;
pub(crate) mod npy;
pub(crate) mod npy_blocks;
pub(crate) mod rows;
pub(crate) mod text;
pub(crate) mod value;
