//! How far a list of moves is legal, and how it ends.

use super::bitboard::run_starts;
use super::{Game, GameResult, MoveError, Rules};

/// What came of a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// How many moves were legal.
    pub legal: usize,
    /// The result after those moves, if they end the game.
    pub result: Option<GameResult>,
    /// Why the next move was refused, if there is one.
    pub refused: Option<MoveError>,
}

/// Plays columns until one is refused, as [`Game`] would.
///
/// A clean game on a board near the standard size needs no allocation.
#[inline]
pub fn replay(rules: Rules, columns: impl ExactSizeIterator<Item = usize> + Clone) -> Replay {
    let standard = Rules::default().starting_with(rules.first);
    // The same code twice, once with every shift and mask a constant.
    let clean = if rules == standard {
        replay_if_clean(standard, columns.clone())
    } else {
        replay_if_clean(rules, columns.clone())
    };
    clean.unwrap_or_else(|| replay_move_by_move(rules, columns))
}

#[cold]
fn replay_move_by_move(rules: Rules, mut columns: impl Iterator<Item = usize>) -> Replay {
    let mut game = Game::new(rules);
    let refused = columns.find_map(|column| game.play(column).err());
    Replay { legal: game.moves().len(), result: game.result(), refused }
}

/// Both sides of a board must be shorter than this for [`FEET`] to cover it.
const TABLE_SIDE: usize = 16;

/// By rows and column: the bit of the column's lowest cell, with a guard bit above each column.
const FEET: [[u64; TABLE_SIDE]; TABLE_SIDE] = {
    let mut feet = [[0; TABLE_SIDE]; TABLE_SIDE];
    let mut index = 0;
    while index < TABLE_SIDE * TABLE_SIDE {
        let (rows, column) = (index / TABLE_SIDE, index % TABLE_SIDE);
        feet[rows][column] = 1u64.unbounded_shl((column * (rows + 1)) as u32);
        index += 1;
    }
    feet
};

/// Drops every piece unchecked and looks for faults once, at the end. That is enough because
/// neither a line nor a piece off the board ever goes away.
#[inline(always)]
fn replay_if_clean(rules: Rules, moves: impl ExactSizeIterator<Item = usize>) -> Option<Replay> {
    let board = ColumnBits::new(rules)?;
    let (rows, columns) = (rules.shape.rows(), rules.shape.columns());
    let feet = &FEET[rows][..=columns];
    let legal = moves.len();
    let (mut occupied, mut before_last, mut last_mover) = (0u64, 0u64, 0u64);
    for column in moves {
        before_last = occupied;
        occupied |= occupied.wrapping_add(feet[column.min(columns)]);
        last_mover ^= occupied;
    }
    let faults = occupied & !board.cells()
        | board.line_starts(occupied - last_mover)
        | board.line_starts(last_mover & before_last);
    if faults != 0 {
        return None;
    }
    let result = if board.line_starts(last_mover) != 0 {
        Some(GameResult::Win(rules.first.after(legal).opponent()))
    } else {
        (legal == rules.shape.cells()).then_some(GameResult::Draw)
    };
    Some(Replay { legal, result, refused: None })
}

/// A board in a word, column by column from the bottom, with a guard bit above each column.
#[derive(Clone, Copy)]
pub(super) struct ColumnBits {
    cells: u64,
    height: u32,
    x: u32,
}

impl ColumnBits {
    /// `None` if the board does not fit.
    #[inline(always)]
    pub(super) fn new(rules: Rules) -> Option<ColumnBits> {
        let (rows, columns, x) = (rules.shape.rows(), rules.shape.columns(), rules.x.get());
        // One spare bit stands for every column off the board, and no shift may pass the word.
        let fits = rows.max(columns).max(x) < TABLE_SIDE
            && columns * (rows + 1) < 64
            && x / 2 * (rows + 2) < 64;
        if !fits {
            return None;
        }
        let floor: u64 = FEET[rows][..columns].iter().sum();
        Some(ColumnBits { cells: (floor << rows) - floor, height: rows as u32 + 1, x: x as u32 })
    }

    #[inline(always)]
    pub(super) fn cells(self) -> u64 {
        self.cells
    }

    #[inline(always)]
    pub(super) fn line_starts(self, pieces: u64) -> u64 {
        let ColumnBits { height, x, .. } = self;
        run_starts(pieces, 1, x)
            | run_starts(pieces, height, x)
            | run_starts(pieces, height - 1, x)
            | run_starts(pieces, height + 1, x)
    }
}
