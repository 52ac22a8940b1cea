//! Tiles and sets.

use std::fmt;

/// The highest number of the largest set.
pub const MAX_NUMBER: u8 = 18;

/// How many different numbers there are.
pub(super) const NUMBERS: usize = MAX_NUMBER as usize + 1;

/// A tile as it lies in a train: its left number, then its right.
pub type Laid = [u8; 2];

/// A number above [`MAX_NUMBER`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is above {MAX_NUMBER}, the highest number of the largest set")]
pub struct TileError(pub u8);

/// A tile. It has no direction: 3-5 and 5-3 are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    low: u8,
    high: u8,
}

impl Tile {
    /// The tile with these two numbers.
    pub fn new(a: u8, b: u8) -> Result<Tile, TileError> {
        Set::new(a.max(b)).map(|_| Tile::of(a, b))
    }

    /// The tile whose numbers are the tens and the ones of a value from 0 to 99.
    pub fn from_digits(value: i64) -> Option<Tile> {
        (0..100).contains(&value).then(|| Tile::of((value / 10) as u8, (value % 10) as u8))
    }

    pub(super) fn of(a: u8, b: u8) -> Tile {
        Tile { low: a.min(b), high: a.max(b) }
    }

    /// The two numbers, the lower first.
    pub const fn numbers(self) -> [u8; 2] {
        [self.low, self.high]
    }

    /// The sum of the two numbers.
    pub const fn pips(self) -> u32 {
        self.low as u32 + self.high as u32
    }

    /// Whether the two numbers are the same.
    pub const fn is_double(self) -> bool {
        self.low == self.high
    }

    /// The number at the other half from `number`, if the tile has that number.
    pub fn other(self, number: u8) -> Option<u8> {
        self.numbers().contains(&number).then(|| self.low + self.high - number)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.low, self.high)
    }
}

/// A double-N set: one tile for each pair of numbers from 0 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u8);

impl Set {
    /// 28 tiles.
    pub const DOUBLE_SIX: Set = Set(6);
    /// 55 tiles.
    pub const DOUBLE_NINE: Set = Set(9);

    /// The set that goes up to `highest`.
    pub const fn new(highest: u8) -> Result<Set, TileError> {
        if highest > MAX_NUMBER { Err(TileError(highest)) } else { Ok(Set(highest)) }
    }

    /// N.
    pub const fn highest(self) -> u8 {
        self.0
    }

    /// Whether the tile belongs to this set.
    pub const fn contains(self, tile: Tile) -> bool {
        tile.high <= self.0
    }

    /// Every tile, in ascending order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (0..=self.0).flat_map(move |low| (low..=self.0).map(move |high| Tile { low, high }))
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "double-{}", self.0)
    }
}
