//! Replays many games at once, one to a lane. The loops over lanes compile to a back end's vectors.

use std::ops::Range;

use super::Batch;
use super::backend::Work;
use super::simd::Simd;
use crate::connect::replay::{ColumnBits, replay};
use crate::connect::{GameResult, Outcome, Rules, RunLength, Shape};

const LANES: usize = 32;

/// Enough words of eight moves for any board that fits a word.
const WORDS: usize = 8;

const EACH_BYTE: u64 = u64::MAX / 0xFF;

impl Batch {
    /// Replays games that have a byte for each move, and that player 1 starts.
    ///
    /// `games` are where they lie in `bytes`, and `left` is the byte of the left column. Each gets
    /// the [`Outcome::code`] of its last board, or [`Batch::INVALID`] if any move is illegal;
    /// [`replay`] then says which. Pieces always fall, whatever [`Batch::with_gravity`] says.
    ///
    /// ```
    /// use linecall::connect::{Batch, RunLength, Shape};
    ///
    /// let batch = Batch::new(Shape::STANDARD, RunLength::FOUR);
    /// let codes = batch.judge_games(b"4455667 44 48", &[0..7, 8..10, 11..13], b'1');
    /// assert_eq!(codes, [1, 4, Batch::INVALID]);
    /// ```
    pub fn judge_games(&self, bytes: &[u8], games: &[Range<usize>], left: u8) -> Vec<u8> {
        let (rules, mut codes) = (Rules::new(self.shape, self.x), vec![0; games.len()]);
        self.backend.run(Games { rules, bytes, games, left, codes: &mut codes });
        codes
    }
}

fn one(rules: Rules, moves: &[u8], left: u8) -> u8 {
    let columns = moves.iter().map(|&byte| usize::from(byte).wrapping_sub(left.into()));
    let found = replay(rules, columns);
    match found.result {
        _ if found.refused.is_some() => Batch::INVALID,
        Some(GameResult::Win(player)) => player.number(),
        _ => Outcome::Neither.code(),
    }
}

struct Games<'a> {
    rules: Rules,
    bytes: &'a [u8],
    games: &'a [Range<usize>],
    left: u8,
    codes: &'a mut [u8],
}

impl Work for Games<'_> {
    #[cfg(target_arch = "x86_64")]
    const USES_AVX512: bool = true;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let (rules, standard) = (self.rules, Rules::new(Shape::STANDARD, RunLength::FOUR));
        // Every lane makes as many moves as the board has cells, which pays only with vectors.
        let has_lanes = S::HAS_VECTORS && self.left.is_ascii();
        match ColumnBits::new(rules).filter(|_| has_lanes) {
            // Both branches are the same, but for 7×6 the compiler makes every shift and mask a
            // constant.
            Some(_) if rules == standard => self.judge_blocks(standard),
            Some(_) => self.judge_blocks(rules),
            None => {
                for (code, game) in self.codes.iter_mut().zip(self.games) {
                    let moves = self.bytes.get(game.clone());
                    *code = moves.map_or(Batch::INVALID, |moves| one(rules, moves, self.left));
                }
            }
        }
    }
}

/// The moves of one block of games.
struct Block {
    /// Eight moves of each game in a word, the first in the lowest byte.
    words: [[u64; LANES]; WORDS],
    /// One more than the board has cells, for a game that is longer or is not in the bytes.
    lengths: [u64; LANES],
    last_columns: [u64; LANES],
}

impl Games<'_> {
    #[inline(always)]
    fn judge_blocks(self, rules: Rules) {
        let Some(board) = ColumnBits::new(rules) else { return };
        let cells = rules.shape.cells();
        let mut block = Block { words: [[0; _]; _], lengths: [0; _], last_columns: [0; _] };
        for (games, codes) in self.games.chunks(LANES).zip(self.codes.chunks_mut(LANES)) {
            for (lane, game) in games.iter().enumerate().take(LANES) {
                let moves = self.bytes.get(game.clone()).filter(|moves| moves.len() <= cells);
                block.lengths[lane] = moves.map_or(cells + 1, <[u8]>::len) as u64;
                let Some(moves @ [.., last]) = moves else { continue };
                block.last_columns[lane] = last.wrapping_sub(self.left).into();
                // Copying past the game's end saves a branch that no processor could predict.
                let mut padded = [0; 8 * WORDS];
                let window = self.bytes[game.start..].first_chunk().unwrap_or_else(|| {
                    padded[..moves.len()].copy_from_slice(moves);
                    &padded
                });
                for (word, eight) in window.as_chunks().0[..cells.div_ceil(8)].iter().enumerate() {
                    block.words[word][lane] = u64::from_le_bytes(*eight);
                }
            }
            codes.copy_from_slice(&block.judge(rules.shape, board, self.left)[..codes.len()]);
        }
    }
}

impl Block {
    /// As [`replay`] does for a clean game, it drops every piece and then looks for faults once.
    #[inline(always)]
    fn judge(&self, shape: Shape, board: ColumnBits, left: u8) -> [u8; LANES] {
        let (height, columns) = (shape.rows() as u64 + 1, shape.columns() as u64);
        let [mut occupied, mut second, mut strays] = [[0u64; LANES]; 3];
        for (word, eights) in self.words[..shape.cells().div_ceil(8)].iter().enumerate() {
            for lane in 0..LANES {
                let rest = (self.lengths[lane] as i64 - 8 * word as i64).max(0) as u64;
                let past_end = shifted(u64::MAX, 8 * rest);
                let moves = eights[lane].wrapping_sub(EACH_BYTE * u64::from(left)) & !past_end;
                // A byte that is no column has its top bit set in one of these.
                strays[lane] |= moves | moves.wrapping_add(EACH_BYTE * (0x80 - columns));
                // After its end a game drops pieces off the word, so every game makes an even
                // number of moves, and player 2 is the last mover.
                let feet = moves.wrapping_mul(height) | past_end;
                for ply in 0..8 {
                    let foot = shifted(1, feet >> (8 * ply) & 0xFF);
                    occupied[lane] |= occupied[lane].wrapping_add(foot);
                    second[lane] ^= occupied[lane];
                }
            }
        }
        let mut codes = [0; LANES];
        for lane in 0..LANES {
            let (length, occupied) = (self.lengths[lane], occupied[lane]);
            let first_was_last = (length & 1).wrapping_neg();
            let mover = second[lane] ^ occupied & first_was_last;
            let foot = shifted(1, self.last_columns[lane].wrapping_mul(height));
            let last_piece = (occupied.wrapping_add(foot) & !occupied) >> 1;
            let faults = strays[lane] & (EACH_BYTE * 0x80)
                | u64::from(length as i64 > shape.cells() as i64)
                | occupied & !board.cells()
                | board.line_starts(occupied ^ mover)
                | board.line_starts(mover & !last_piece);
            let is_won = board.line_starts(mover) != 0;
            let code = if is_won { 2 - (length & 1) } else { Outcome::Neither.code().into() };
            codes[lane] = if faults == 0 { code as u8 } else { Batch::INVALID };
        }
        codes
    }
}

/// A shift by 64 or more gives 0, as a vector's does.
#[inline(always)]
fn shifted(bits: u64, by: u64) -> u64 {
    if by < 64 { bits << by } else { 0 }
}
