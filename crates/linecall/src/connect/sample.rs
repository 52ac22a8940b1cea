//! Random positions that a seed repeats, in every release.

use rustc_hash::FxHashSet;

use super::threats::wins_in;
use super::{Game, Rules};

/// After so many tries of a column with no new position, there are taken to be no more.
const MOST_TRIES: usize = 4_000_000;

/// SplitMix64. It is written out because a library's generator may change.
fn mixed(state: u64) -> u64 {
    let bits = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
const STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// Unfinished games of one length, no two of which end in equal positions or in mirror images.
///
/// Each move is drawn evenly from those that make no line and may still lead to a new position. It
/// ends when all have been given, or when millions of moves have found no other.
///
/// ```
/// use linecall::connect::{RandomGames, Rules};
///
/// assert_eq!(RandomGames::new(Rules::default(), 1, 0).count(), 4);
/// ```
#[derive(Clone, Debug)]
pub struct RandomGames {
    rules: Rules,
    plies: usize,
    state: u64,
    /// Hashes of the positions that were given, or that lead to no new one. Two that collide cost
    /// a position, and never repeat one.
    spent: FxHashSet<u64>,
}

impl RandomGames {
    /// Each length has a sequence of its own for each seed.
    pub fn new(rules: Rules, plies: usize, seed: u64) -> RandomGames {
        let state = mixed(mixed(seed).wrapping_add(plies as u64));
        RandomGames { rules, plies, state, spent: FxHashSet::default() }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(STRIDE);
        ((u128::from(mixed(self.state)) * bound as u128) >> 64) as usize
    }

    /// Plays a column if it may lead to a new position, and gives the hashes of that and its image.
    fn try_column(&self, game: &mut Game, column: usize, hashes: [u64; 2]) -> Option<[u64; 2]> {
        let (mover, columns) = (game.to_move()?, self.rules.shape.columns());
        let height = game.board().height(column);
        let with = |hash: u64, column: usize| {
            let piece = 2 * (height * columns + column) as u64 + u64::from(mover.number());
            hash ^ mixed(piece.wrapping_mul(STRIDE))
        };
        let after = [with(hashes[0], column), with(hashes[1], columns - 1 - column)];
        let is_new = !self.spent.contains(&after[0].min(after[1])) && !wins_in(game, column, mover);
        is_new.then(|| game.play(column).ok()).flatten().map(|_| after)
    }
}

impl Iterator for RandomGames {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        let (mut game, mut tries) = (Game::new(self.rules), 0);
        let mut columns: Vec<_> = (0..self.rules.shape.columns()).collect();
        let is_possible = self.plies < self.rules.shape.cells();
        while is_possible && tries < MOST_TRIES && !self.spent.contains(&0) {
            let mut hashes = [0, 0];
            while game.moves().len() < self.plies {
                // The columns are shuffled only as far as they are tried.
                let played = (0..columns.len()).find_map(|place| {
                    let other = place + self.below(columns.len() - place);
                    columns.swap(place, other);
                    tries += 1;
                    self.try_column(&mut game, columns[place], hashes)
                });
                let Some(after) = played else { break };
                hashes = after;
            }
            self.spent.insert(hashes[0].min(hashes[1]));
            if game.moves().len() == self.plies {
                return Some(game);
            }
            while game.undo().is_some() {}
        }
        self.spent.insert(0);
        None
    }
}
