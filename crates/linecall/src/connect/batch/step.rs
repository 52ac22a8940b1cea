//! One move on each of many boards. Boards that fit a word are packed into bitboards, one to a
//! lane, and the loops over lanes compile to a back end's vectors.

use std::hint::select_unpredictable;

use super::backend::Work;
use super::simd::Simd;
use super::{Batch, BatchError};
use crate::connect::bitboard::LineMasks;
use crate::connect::lines::Cells;
use crate::connect::{Outcome, RunLength, Shape};

const LANES: usize = 32;

/// The cells that fill a word.
const WINDOW: usize = 64;

/// What came of a move in [`Batch::step`]. The numbers go on from those of [`Batch::judge`], and
/// any below 1 is a refusal, which leaves its board as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(i8)]
#[non_exhaustive]
pub enum Stepped {
    /// Player 1 made a line.
    FirstWon = 1,
    /// Player 2 made a line.
    SecondWon = 2,
    /// The game goes on.
    Open = 4,
    /// The move filled the board, with no line.
    Draw = 5,
    /// The board has an unknown cell or a floating piece, or it is nobody's turn.
    InvalidBoard = 0,
    /// The board had a line already, or was full.
    GameOver = -1,
    /// The board has no such column.
    NoSuchColumn = -2,
    /// The column has no room.
    ColumnFull = -3,
}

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
        let moves =
            Moves { batch: self.with_gravity(true), cells, columns, movers, results: &mut results };
        if self.shape.cells() <= WINDOW {
            self.backend.run(moves);
        } else {
            moves.play_one_by_one()?;
        }
        Ok(results)
    }
}

/// The place of a move's result in [`Fate::ALL`]. It is as wide as a lane, unlike [`Stepped`].
#[derive(Clone, Copy)]
struct Fate(u64);

impl Fate {
    const ALL: [Stepped; 8] = {
        use Stepped::*;
        [FirstWon, SecondWon, Open, Draw, ColumnFull, NoSuchColumn, GameOver, InvalidBoard]
    };

    #[inline(always)]
    fn of_move(has_won: bool, turn: u64, is_full: bool) -> Fate {
        Fate(select_unpredictable(has_won, turn, 2 + u64::from(is_full)))
    }

    /// Each refusal hides those before it.
    #[inline(always)]
    fn unless(
        self,
        is_column_full: bool,
        is_off_board: bool,
        is_over: bool,
        is_invalid: bool,
    ) -> Fate {
        let place = select_unpredictable(is_column_full, 4, self.0);
        let place = select_unpredictable(is_off_board, 5, place);
        Fate(select_unpredictable(is_invalid, 7, select_unpredictable(is_over, 6, place)))
    }

    #[inline(always)]
    fn is_made(self) -> bool {
        (self.0 as i64) < 4
    }

    #[inline(always)]
    fn stepped(self) -> Stepped {
        Fate::ALL[self.0 as usize % Fate::ALL.len()]
    }
}

struct Moves<'a> {
    batch: Batch,
    cells: &'a mut [u8],
    columns: &'a [i64],
    movers: Option<&'a [u8]>,
    results: &'a mut [Stepped],
}

impl Work for Moves<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Batch { shape, x, .. } = self.batch;
        // The same code twice, once with every shift and mask a constant.
        if (shape, x) == (Shape::STANDARD, RunLength::FOUR) {
            let masks = const { LineMasks::new(Shape::STANDARD, RunLength::FOUR).unwrap() };
            self.play_in_lanes(simd, Shape::STANDARD, &masks);
        } else if let Some(masks) = LineMasks::new(shape, x) {
            self.play_in_lanes(simd, shape, &masks);
        }
    }
}

impl Moves<'_> {
    #[inline(always)]
    fn play_in_lanes(self, simd: impl Simd, shape: Shape, masks: &LineMasks) {
        let (size, width, encoding) =
            (shape.cells().min(WINDOW), shape.columns(), self.batch.encoding);
        let board = u64::MAX >> (WINDOW - size);
        let left_column = (0..size).step_by(width).fold(0u64, |bits, at| bits | 1 << at);
        let above = |bits: u64| bits.unbounded_shr(width as u32);
        let mut padded = [0; LANES * WINDOW];
        for (index, results) in self.results.chunks_mut(LANES).enumerate() {
            let (start, count) = (index * LANES, results.len());
            let rest = &mut self.cells[start * size..];
            // Whole windows are loaded, so a block is read past its end.
            let is_padded = rest.len() < padded.len();
            let block = match rest.first_chunk_mut() {
                Some(block) => block,
                None => {
                    padded[..rest.len()].copy_from_slice(rest);
                    &mut padded
                }
            };
            let [mut first, mut second] = [[0; LANES]; 2];
            // By fours, which the compiler writes out.
            for group in 0..LANES / 4 {
                for lane in 4 * group..4 * (group + 1) {
                    let window = &block[lane * size..].as_chunks().0[0];
                    first[lane] = simd.matches(window, 1);
                    second[lane] = simd.matches(window, encoding.second());
                }
            }
            let mut turns = turns(self.movers.map(|all| &all[start..]), [&first, &second], board);
            // Unknown cells are rare, so the block is checked as a whole first.
            if !encoding.knows(&block[..LANES * size]) {
                for (turn, cells) in turns.iter_mut().zip(block.chunks(size)) {
                    *turn = if encoding.knows(cells) { *turn } else { u64::MAX };
                }
            }
            let mut columns = [0; LANES];
            match self.columns[start..].first_chunk() {
                Some(whole) => columns = *whole,
                None => columns[..count].copy_from_slice(&self.columns[start..]),
            }
            let ([mut landings, mut dropped], mut fates) = ([[0u64; LANES]; 2], [Fate(0); LANES]);
            for lane in 0..LANES {
                let (pieces, is_first) = ((first[lane] | second[lane]) & board, turns[lane] == 0);
                let (empty, mover) =
                    (board ^ pieces, select_unpredictable(is_first, first[lane], second[lane]));
                let room = empty & left_column << (columns[lane] & 63);
                let landing = room & !above(room);
                let lines =
                    masks.word_line_starts(first[lane]) | masks.word_line_starts(second[lane]);
                let has_won = masks.word_line_starts(mover | landing) != 0;
                fates[lane] = Fate::of_move(has_won, turns[lane], landing == empty).unless(
                    room == 0,
                    columns[lane] as u64 >= width as u64,
                    (lines != 0) | (empty == 0),
                    pieces & above(empty) | turns[lane] >> 1 != 0,
                );
                let piece = select_unpredictable(is_first, 1, encoding.second().into());
                dropped[lane] = select_unpredictable(fates[lane].is_made(), piece, 0);
                landings[lane] = landing;
            }
            for (result, fate) in results.iter_mut().zip(fates) {
                *result = fate.stepped();
            }
            drop_pieces(block, size, &landings, &dropped);
            if is_padded {
                rest[..count * size].copy_from_slice(&padded[..count * size]);
            }
        }
    }

    fn play_one_by_one(self) -> Result<(), BatchError> {
        let Batch { shape, x, encoding, .. } = self.batch;
        let (width, mut codes) = (shape.columns(), vec![0; self.results.len()]);
        self.batch.judge(self.cells, &mut codes)?;
        for (index, cells) in self.cells.chunks_mut(shape.cells()).enumerate() {
            let count = |piece| cells.iter().map(|&cell| u32::from(cell == piece)).sum::<u32>();
            let turn = match self.movers {
                Some(movers) => u32::from(movers[index]).wrapping_sub(1),
                None => count(1).wrapping_sub(count(encoding.second())),
            };
            if turn > 1 || codes[index] == Batch::INVALID {
                continue;
            }
            let is_full = |cells: &[u8]| !cells[..width].contains(&0);
            let is_over = codes[index] != Outcome::Neither.code() || is_full(cells);
            let column = usize::try_from(self.columns[index]).ok().filter(|&column| column < width);
            let landing = column.and_then(|column| {
                (column..cells.len()).step_by(width).take_while(|&at| cells[at] == 0).last()
            });
            let mut made = Fate(0);
            if let Some(at) = landing.filter(|_| !is_over) {
                cells[at] = if turn == 0 { 1 } else { encoding.second() };
                let has_won = Cells { bytes: cells, shape }.has_line_through(shape.position(at), x);
                made = Fate::of_move(has_won, turn.into(), is_full(cells));
            }
            self.results[index] =
                made.unless(landing.is_none(), column.is_none(), is_over, false).stepped();
        }
        Ok(())
    }
}

/// 0 for player 1 and 1 for player 2, which is also player 1's lead in pieces. More is nobody's turn.
#[inline(always)]
fn turns(movers: Option<&[u8]>, [first, second]: [&[u64; LANES]; 2], board: u64) -> [u64; LANES] {
    let mut turns = [0; LANES];
    if let Some(movers) = movers {
        for (turn, &mover) in turns.iter_mut().zip(movers) {
            *turn = u64::from(mover).wrapping_sub(1);
        }
    } else {
        let pieces = |bits: u64| u64::from((bits & board).count_ones());
        for lane in 0..LANES {
            turns[lane] = pieces(first[lane]).wrapping_sub(pieces(second[lane]));
        }
    }
    turns
}

/// Adds each piece to the cell of its landing's lowest bit. A refused move has the piece 0, which
/// goes to its board's first cell if it has no landing.
#[inline(always)]
fn drop_pieces(
    cells: &mut [u8; LANES * WINDOW],
    size: usize,
    landings: &[u64; LANES],
    pieces: &[u64; LANES],
) {
    // Four are loaded before any is stored. On a processor that is shielded against speculation,
    // a load may wait until every earlier store has its address.
    for first in (0..LANES).step_by(4) {
        let mut writes = [(0, 0); 4];
        for (lane, write) in (first..).zip(&mut writes) {
            let place = lane * size + landings[lane].trailing_zeros() as usize % WINDOW;
            *write = (place, cells[place] | pieces[lane] as u8);
        }
        for (place, cell) in writes {
            cells[place] = cell;
        }
    }
}
