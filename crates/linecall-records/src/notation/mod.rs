//! How boards, moves, tiles and results are written, in whatever format they stand.

pub(crate) mod axes;
pub(crate) mod blocks;
pub(crate) mod boards;
pub(crate) mod cells;
pub(crate) mod claim;
pub(crate) mod drawing;
pub(crate) mod entries;
mod framed;
pub(crate) mod labels;
pub(crate) mod moves;
pub(crate) mod pad_rows;
pub(crate) mod padding;
pub(crate) mod pgn;
pub(crate) mod planes;
pub(crate) mod sheet_line;
pub(crate) mod sheet_words;
pub(crate) mod squares;
pub(crate) mod sums;
pub(crate) mod symbols;
pub(crate) mod tiles;
