//! Every limit on input. Past one, a record is refused with the code `limit`.

pub use linecall::connect::MAX_SIDE;
pub use linecall::dominoes::{MAX_NUMBER, MAX_READINGS};

/// The target of a match of dominoes, and a bonus.
pub const MAX_POINTS: u32 = 100_000;

/// The numbers that one written score adds up.
pub const MAX_PARTS: usize = 64;

/// The bytes of one record, after decompression.
pub const MAX_RECORD_BYTES: usize = 32 << 20;

/// How deep brackets may nest.
pub const MAX_NESTING: usize = 64;

/// The cells, moves or other values of one list: twice the cells of the largest board.
pub const MAX_VALUES: usize = 2 * MAX_SIDE * MAX_SIDE;

/// The tiles or domino moves of one record.
pub const MAX_TILES: usize = 100_000;

/// The rows of one game in a table with one move a row. Their fields are at most [`MAX_VALUES`].
pub const MAX_ROWS_OF_A_GAME: usize = 250_000;

/// The bytes of a table's quoted field that has a line end in it.
pub const MAX_QUOTED_BYTES: usize = 4 << 20;

/// The lines above the records that can be skipped as titles.
pub const MAX_TITLES: usize = 12;

/// The most positions in one sample, and the most cells in all their boards.
pub const MAX_SAMPLE: usize = 10_000_000;
/// See [`MAX_SAMPLE`].
pub const MAX_SAMPLE_CELLS: usize = 1 << 30;

/// The openings of one tournament.
pub const MAX_OPENINGS: usize = 1_000_000;

/// Its games.
pub const MAX_GAMES: usize = 100_000_000;

/// The window of a zstd archive, as a power of two. It is the largest that `zstd --long` makes.
pub const MAX_ZSTD_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

/// The bytes of the header of an `.npy` file.
pub const MAX_NPY_HEADER_BYTES: usize = 4096;

/// The bytes of a source that must be held in memory: a page, a notebook or a sheet; or Parquet,
/// an Arrow file, a zip file or an array in Fortran order, if it comes from a pipe or an archive.
pub const MAX_HELD_BYTES: usize = 1 << 30;

/// How many times its compressed size a member of a zip file may grow to.
pub const MAX_ZIP_RATIO: u64 = 500;

/// The bytes by which the members of one zip file may together pass that ratio.
pub const ZIP_ALLOWANCE_BYTES: u64 = 16 << 20;

/// The arrays of one `.npz` file that are read side by side.
pub const MAX_ARRAYS: usize = 256;

/// The games on one HTML page. Past this, or the next limit, clean games are left out first.
pub const MAX_PAGE_GAMES: usize = 2000;

/// The bytes of those games.
pub const MAX_PAGE_BYTES: usize = 16 << 20;
