//! One move on each of many boards.

use super::block::MOST_CELLS;
use super::play::Moves;
use super::stepped::Stepped;
use super::{Batch, BatchError};
use crate::connect::Outcome;
use crate::connect::lines::Cells;

impl Batch {
    /// Plays one column, from 0, on each board, in place. Gravity always holds.
    ///
    /// `movers` has the number of the player to move on each board. Without it, that is player 1
    /// if both have as many pieces, and player 2 if player 1 has one more.
    ///
    /// ```
    /// use linecall::connect::{Batch, RunLength, Shape, Stepped};
    ///
    /// let batch = Batch::new(Shape::new(2, 2)?, RunLength::new(2)?);
    /// let mut cells = [0, 0, 1, 0,  0, 0, 1, 2,  2, 0, 1, 0];
    /// let found = batch.step(&mut cells, &[1, 0, 0], None)?;
    /// assert_eq!(found, [Stepped::Open, Stepped::FirstWon, Stepped::ColumnFull]);
    /// assert_eq!(cells, [0, 0, 1, 2,  1, 0, 1, 2,  2, 0, 1, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the cells are not one board for each column and each mover. Nothing is changed then.
    pub fn step(
        &self,
        cells: &mut [u8],
        columns: &[i64],
        movers: Option<&[u8]>,
    ) -> Result<Vec<Stepped>, BatchError> {
        self.check_lengths(cells, columns.len())?;
        self.check_lengths(cells, movers.map_or(columns.len(), <[u8]>::len))?;
        let mut results = vec![Stepped::InvalidBoard; columns.len()];
        let moves = Moves { batch: *self, cells, columns, movers, results: &mut results };
        if self.shape.cells() < MOST_CELLS {
            self.backend.run(moves);
        } else {
            play_one_by_one(moves);
        }
        Ok(results)
    }
}

/// For boards that are too large for a block.
fn play_one_by_one(Moves { batch, cells, columns, movers, results }: Moves<'_>) {
    for (index, board) in cells.chunks_mut(batch.shape.cells()).enumerate() {
        let mover = movers.map(|movers| movers[index]);
        results[index] = play_one(batch, board, columns[index], mover);
    }
}

fn play_one(batch: Batch, cells: &mut [u8], column: i64, mover: Option<u8>) -> Stepped {
    let Batch { shape, x, encoding, .. } = batch;
    let count = |piece| cells.iter().map(|&cell| i64::from(cell == piece)).sum::<i64>();
    let (piece, win) =
        match mover.map_or_else(|| 1 + count(1) - count(encoding.second()), i64::from) {
            1 => (1, Stepped::FirstWon),
            2 => (encoding.second(), Stepped::SecondWon),
            _ => return Stepped::InvalidBoard,
        };
    let is_full = |cells: &[u8]| !cells[..shape.columns()].contains(&0);
    match batch.with_gravity(true).judge_large(cells) {
        Batch::INVALID => return Stepped::InvalidBoard,
        code if code != Outcome::Neither.code() || is_full(cells) => return Stepped::GameOver,
        _ => {}
    }
    let Some(top) = usize::try_from(column).ok().filter(|&top| top < shape.columns()) else {
        return Stepped::NoSuchColumn;
    };
    let downward = (top..cells.len()).step_by(shape.columns());
    let Some(landing) = downward.take_while(|&at| cells[at] == 0).last() else {
        return Stepped::ColumnFull;
    };
    cells[landing] = piece;
    let has_won = Cells { bytes: cells, shape }.has_line_through(shape.position(landing), x);
    Stepped::Open.unless(is_full(cells), Stepped::Draw).unless(has_won, win)
}
