//! A train that grows at both ends.

use std::collections::VecDeque;

use super::tile::NUMBERS;
use super::{Laid, Set, Tile};

/// Why a tile is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The tile is not in the train's set.
    #[error("the tile is not in the set")]
    OutsideSet,
    /// The tile is in the train already.
    #[error("the tile was played already, at index {earlier}")]
    Duplicate {
        /// The move that played it.
        earlier: usize,
    },
    /// The tile matches no open end, or not the one named.
    #[error("the tile does not match an open end")]
    NoMatch,
    /// In a [`super::Layout`], the tile matches several ends that differ, and none is named.
    #[error("the tile matches several ends, so the move must name one")]
    EndNotNamed,
}

impl PlayError {
    /// `outside_set`, `duplicate`, `no_match` or `end_not_named`.
    pub const fn code(self) -> &'static str {
        match self {
            PlayError::OutsideSet => "outside_set",
            PlayError::Duplicate { .. } => "duplicate",
            PlayError::NoMatch => "no_match",
            PlayError::EndNotNamed => "end_not_named",
        }
    }
}

/// A line of tiles. Each play takes constant time, and a refused one changes nothing.
///
/// When a-b is played on the ends a and b and no end is named, the ends are now a and a, or b
/// and b. Both stay possible until the next tile, which can match only one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Train {
    set: Set,
    laid: VecDeque<Laid>,
    /// Whether the last tile, which lies at the right, could as well lie at the left.
    last_fits_either_end: bool,
    /// By a tile's low and high number: the move that played it.
    played_at: [[Option<u8>; NUMBERS]; NUMBERS],
}

impl Train {
    /// A train with no tile yet.
    pub fn new(set: Set) -> Train {
        let played_at = [[None; NUMBERS]; NUMBERS];
        Train { set, laid: VecDeque::new(), last_fits_either_end: false, played_at }
    }

    /// Plays a tile wherever it fits.
    pub fn play(&mut self, tile: Tile) -> Result<(), PlayError> {
        self.lay(tile, None)
    }

    /// Plays a tile on the end that shows `number`. A first tile need only have that number.
    pub fn play_on(&mut self, tile: Tile, number: u8) -> Result<(), PlayError> {
        self.lay(tile, Some(number))
    }

    /// Whether [`Train::play`] would accept the tile.
    pub fn fits(&self, tile: Tile) -> bool {
        self.check(tile, None).is_ok()
    }

    /// Every tile of the set that fits, in ascending order.
    pub fn fitting_tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        self.set.tiles().filter(|&tile| self.fits(tile))
    }

    /// Every possible pair of open ends, each pair and the list in ascending order.
    pub fn open_ends(&self) -> Vec<[u8; 2]> {
        match self.open_numbers() {
            None => Vec::new(),
            Some([low, high]) if self.last_fits_either_end => vec![[low, low], [high, high]],
            Some(ends) => vec![ends],
        }
    }

    /// One legal layout of the tiles, from left to right.
    pub fn layout(&self) -> impl ExactSizeIterator<Item = Laid> + '_ {
        self.laid.iter().copied()
    }

    /// The numbers that the next tile may cover, the lower first.
    fn open_numbers(&self) -> Option<[u8; 2]> {
        let (&[left, _], &[inner, right]) = (self.laid.front()?, self.laid.back()?);
        Some(Tile::of(if self.last_fits_either_end { inner } else { left }, right).numbers())
    }

    /// The number that the tile would cover; none for the first tile.
    fn check(&self, tile: Tile, named: Option<u8>) -> Result<Option<u8>, PlayError> {
        if !self.set.contains(tile) {
            return Err(PlayError::OutsideSet);
        }
        let [low, high] = tile.numbers();
        if let Some(earlier) = self.played_at[usize::from(low)][usize::from(high)] {
            return Err(PlayError::Duplicate { earlier: earlier.into() });
        }
        let open = self.open_numbers();
        let mut numbers =
            [low, high].into_iter().filter(|&number| named.is_none_or(|n| n == number));
        let covered = numbers.find(|number| open.is_none_or(|open| open.contains(number)));
        covered.map(|number| open.map(|_| number)).ok_or(PlayError::NoMatch)
    }

    fn lay(&mut self, tile: Tile, named: Option<u8>) -> Result<(), PlayError> {
        let covered = self.check(tile, named)?;
        let [low, high] = tile.numbers();
        self.played_at[usize::from(low)][usize::from(high)] = Some(self.laid.len() as u8);
        let Some(mut covered) = covered else {
            self.laid.push_back([low, high]);
            return Ok(());
        };
        let matches_both_ends = self.open_numbers() == Some([low, high]) && !tile.is_double();
        if self.last_fits_either_end && self.right_end() != covered {
            // The last tile must have gone on the other end, where it faces the same way.
            self.laid.rotate_right(1);
        }
        self.last_fits_either_end = matches_both_ends && named.is_none();
        if self.last_fits_either_end {
            covered = self.right_end();
        }
        let exposed = low + high - covered;
        if self.right_end() == covered {
            self.laid.push_back([covered, exposed]);
        } else {
            self.laid.push_front([exposed, covered]);
        }
        Ok(())
    }

    fn right_end(&self) -> u8 {
        self.laid[self.laid.len() - 1][1]
    }
}
