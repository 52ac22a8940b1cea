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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// Its place among the tiles of the largest set, in ascending order. It indexes a table.
    pub(super) key: u8,
}

/// Each tile's numbers, by its key. With an entry for every byte, a look-up needs no check.
const NUMBERS_BY_KEY: &[[u8; 2]; 256] = &{
    let (mut table, mut index) = ([[0; 2]; 256], 0);
    while index < NUMBERS * NUMBERS {
        let (a, b) = ((index / NUMBERS) as u8, (index % NUMBERS) as u8);
        if a <= b {
            table[Tile::of(a, b).key as usize] = [a, b];
        }
        index += 1;
    }
    table
};

impl Tile {
    /// The tile with these two numbers.
    pub fn new(a: u8, b: u8) -> Result<Tile, TileError> {
        Set::new(a.max(b)).map(|_| Tile::of(a, b))
    }

    /// The tile whose numbers are the tens and the ones of a value from 0 to 99.
    pub fn from_digits(value: i64) -> Option<Tile> {
        (0..100).contains(&value).then(|| Tile::of((value / 10) as u8, (value % 10) as u8))
    }

    pub(super) const fn of(a: u8, b: u8) -> Tile {
        let (low, high) = if a < b { (a as usize, b as usize) } else { (b as usize, a as usize) };
        // Each number below `low` starts one tile fewer than the number before it.
        Tile { key: (low * (2 * NUMBERS - 1 - low) / 2 + high) as u8 }
    }

    /// The two numbers, the lower first.
    pub const fn numbers(self) -> [u8; 2] {
        NUMBERS_BY_KEY[self.key as usize]
    }

    /// The sum of the two numbers.
    pub const fn pips(self) -> u32 {
        let [low, high] = self.numbers();
        low as u32 + high as u32
    }

    /// Whether the two numbers are the same.
    pub const fn is_double(self) -> bool {
        let [low, high] = self.numbers();
        low == high
    }

    /// The number at the other half from `number`, if the tile has that number.
    pub fn other(self, number: u8) -> Option<u8> {
        let [low, high] = self.numbers();
        [low, high].contains(&number).then(|| low + high - number)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.numbers();
        write!(f, "{low}-{high}")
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
        tile.numbers()[1] <= self.0
    }

    /// Every tile, in ascending order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (0..=self.0).flat_map(move |low| (low..=self.0).map(move |high| Tile::of(low, high)))
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "double-{}", self.0)
    }
}
