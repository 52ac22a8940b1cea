//! Judges many boards of one shape, straight from their bytes.

mod backend;
mod block;
mod games;
mod judge;
mod load;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pairs;
mod play;
mod portable;
mod prefetch;
mod simd;
mod step;
mod stepped;
mod turns;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use backend::Backend;
pub use stepped::Stepped;

use super::grid::first_floating;
use super::lines::Cells;
use super::{RunLength, Shape};

/// The bytes that stand for an empty cell, player 1 and player 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// 0, 1 and 2.
    #[default]
    ZeroOneTwo,
    /// 0, 1 and −1 as a signed byte.
    Signed,
}

impl Encoding {
    /// The byte of player 2.
    pub const fn second(self) -> u8 {
        match self {
            Encoding::ZeroOneTwo => 2,
            Encoding::Signed => u8::MAX,
        }
    }

    /// Whether every byte is a cell. Either way, the three are neighbours.
    #[inline(always)]
    fn knows(self, bytes: &[u8]) -> bool {
        let offset = u8::from(self == Encoding::Signed);
        let mut is_unknown = false;
        for byte in bytes {
            is_unknown |= byte.wrapping_add(offset) > 2;
        }
        !is_unknown
    }
}

/// The cells are not exactly one board for each code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cells} cells are not {boards} boards of {cells_per_board}")]
#[non_exhaustive]
pub struct BatchError {
    /// The length of the input.
    pub cells: usize,
    /// The length of the output.
    pub boards: usize,
    /// Rows times columns.
    pub cells_per_board: usize,
}

/// Validates and judges boards in bulk. [`Batch::judge`] allocates nothing.
///
/// ```
/// use linecall::connect::{Batch, RunLength, Shape};
///
/// let batch = Batch::new(Shape::new(2, 2)?, RunLength::new(2)?);
/// let mut codes = [0; 3];
/// batch.judge(&[0, 0, 1, 1,  1, 0, 0, 0,  0, 0, 1, 2], &mut codes)?;
/// assert_eq!(codes, [1, Batch::INVALID, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    shape: Shape,
    x: RunLength,
    gravity: bool,
    encoding: Encoding,
    backend: Backend,
}

impl Batch {
    /// The code of a board with an unknown cell or a floating piece.
    pub const INVALID: u8 = 0;

    /// A judge of boards of 0, 1 and 2 under gravity, on the best back end of this machine.
    pub fn new(shape: Shape, x: RunLength) -> Batch {
        Batch { shape, x, gravity: true, encoding: Encoding::default(), backend: Backend::best() }
    }

    /// Whether a floating piece makes a board invalid.
    #[must_use]
    pub fn with_gravity(self, gravity: bool) -> Batch {
        Batch { gravity, ..self }
    }

    /// Takes other bytes for the cells.
    #[must_use]
    pub fn with_encoding(self, encoding: Encoding) -> Batch {
        Batch { encoding, ..self }
    }

    /// Runs on another back end. They all give the same codes.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Batch {
        Batch { backend, ..self }
    }

    /// The back end that it runs on.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Writes each board's [`super::Outcome::code`], or [`Batch::INVALID`].
    ///
    /// The boards follow each other in `cells`, each row by row from the top.
    pub fn judge(&self, cells: &[u8], codes: &mut [u8]) -> Result<(), BatchError> {
        self.check_lengths(cells, codes.len())?;
        let cells_per_board = self.shape.cells();
        if cells_per_board <= block::MOST_CELLS {
            self.backend.run(judge::Boards { batch: *self, cells, codes });
        } else {
            for (bytes, code) in cells.chunks(cells_per_board).zip(codes) {
                *code = self.judge_large(bytes);
            }
        }
        Ok(())
    }

    fn check_lengths(&self, cells: &[u8], boards: usize) -> Result<(), BatchError> {
        let cells_per_board = self.shape.cells();
        if boards.checked_mul(cells_per_board) != Some(cells.len()) {
            return Err(BatchError { cells: cells.len(), boards, cells_per_board });
        }
        Ok(())
    }

    fn judge_large(&self, bytes: &[u8]) -> u8 {
        if !self.encoding.knows(bytes)
            || self.gravity && first_floating(bytes, self.shape).is_some()
        {
            return Batch::INVALID;
        }
        Cells { bytes, shape: self.shape }.outcome(self.x).code()
    }
}
