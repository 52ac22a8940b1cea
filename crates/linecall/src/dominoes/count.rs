//! The last valid move with no evidence, for speed.

use super::Tile;
use super::tile::{KEY_BASE, NUMBERS};

/// What [`count_valid`] needs of a tile, as bits.
#[derive(Clone, Copy)]
struct TileBits {
    /// One bit of its own, among all the tiles of the largest set.
    own: [u64; 3],
    numbers: u32,
    /// The numbers that it shows an odd number of times: none, for a double.
    odd: u32,
}

const KEYS: usize = (KEY_BASE * KEY_BASE) as usize;

/// By a tile's key.
static TILE_BITS: [TileBits; KEYS] = {
    let mut table = [TileBits { own: [0; 3], numbers: 0, odd: 0 }; KEYS];
    let (mut low, mut high, mut index) = (0, 0, 0);
    while high < NUMBERS {
        let bits = &mut table[KEY_BASE as usize * low + high];
        bits.own[index / 64] = 1 << (index % 64);
        (bits.numbers, bits.odd) = ((1 << low) | (1 << high), (1 << low) ^ (1 << high));
        (low, high) = if low == high { (0, high + 1) } else { (low + 1, high) };
        index += 1;
    }
    table
};

/// How many tiles are valid before the first that is not: [`super::judge()`] without the evidence.
///
/// No train is laid. Inside one, numbers meet in pairs, so the open numbers are those seen an odd
/// number of times; if there are none, they are the numbers of the last tile.
pub fn count_valid(tiles: &[Tile]) -> usize {
    let (mut seen, mut odd, mut open) = (Seen::default(), 0, u32::MAX);
    let matching = tiles.iter().map(bits_of).position(|bits| {
        if bits.numbers & open == 0 {
            return true;
        }
        seen.add(bits);
        odd ^= bits.odd;
        open = std::hint::select_unpredictable(odd == 0, bits.numbers, odd);
        false
    });
    // Repeats are rare, so they are looked for only if the count shows one.
    let matching = matching.unwrap_or(tiles.len());
    if seen.count() == matching {
        return matching;
    }
    let mut seen = Seen::default();
    let is_new = |&(index, tile): &(usize, &Tile)| {
        seen.add(bits_of(tile));
        seen.count() > index
    };
    tiles.iter().enumerate().take_while(is_new).count()
}

fn bits_of(tile: &Tile) -> &'static TileBits {
    &TILE_BITS[usize::from(tile.key) % KEYS]
}

/// A set of tiles.
#[derive(Default)]
struct Seen([u64; 3]);

impl Seen {
    fn add(&mut self, tile: &TileBits) {
        self.0 = std::array::from_fn(|word| self.0[word] | tile.own[word]);
    }

    fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}
