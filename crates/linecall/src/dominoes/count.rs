//! The last valid move with no evidence, for speed.

use super::Tile;
use super::tile::{KEY_BASE, NUMBERS};

const KEYS: usize = (KEY_BASE * KEY_BASE) as usize;

/// What [`count_valid`] needs of each tile as bits, by its key.
struct TileBits {
    /// One bit, which no other tile of the double-nine set has. Larger sets use the bits again.
    own: [u64; KEYS],
    numbers: [u32; KEYS],
    /// The numbers that it shows an odd number of times: none, for a double.
    odd: [u32; KEYS],
}

static TILE_BITS: TileBits = {
    let mut bits = TileBits { own: [0; KEYS], numbers: [0; KEYS], odd: [0; KEYS] };
    let (mut low, mut high, mut index) = (0, 0, 0);
    while high < NUMBERS {
        let key = KEY_BASE as usize * low + high;
        bits.own[key] = 1 << (index % 64);
        (bits.numbers[key], bits.odd[key]) = ((1 << low) | (1 << high), (1 << low) ^ (1 << high));
        (low, high) = if low == high { (0, high + 1) } else { (low + 1, high) };
        index += 1;
    }
    bits
};

/// How many tiles are valid before the first that is not: [`super::judge()`] without the evidence.
///
/// No train is laid. Inside one, numbers meet in pairs, so the open numbers are those seen an odd
/// number of times; if there are none, they are the numbers of the last tile.
pub fn count_valid(tiles: &[Tile]) -> usize {
    let (mut seen, mut odd, mut open) = (0u64, 0, u32::MAX);
    let mut is_misfit = |tile: &Tile| {
        let (key, bits) = (key_of(tile), &TILE_BITS);
        if bits.numbers[key] & open == 0 {
            return true;
        }
        seen |= bits.own[key];
        odd ^= bits.odd[key];
        open = std::hint::select_unpredictable(odd == 0, bits.numbers[key], odd);
        false
    };
    let matching = 'first_misfit: {
        // By fours, since the loop's own test would be a fifth of the work.
        let (fours, rest) = tiles.as_chunks::<4>();
        for (index, four) in fours.iter().enumerate() {
            if let Some(place) = four.iter().position(&mut is_misfit) {
                break 'first_misfit 4 * index + place;
            }
        }
        4 * fours.len() + rest.iter().position(is_misfit).unwrap_or(rest.len())
    };
    // Repeats are rare, so they are looked for only if two tiles have shared a bit.
    if seen.count_ones() as usize == matching {
        return matching;
    }
    let mut is_seen = [false; KEYS];
    let is_repeat = |tile| std::mem::replace(&mut is_seen[key_of(tile)], true);
    tiles[..matching].iter().position(is_repeat).unwrap_or(matching)
}

#[inline(always)]
fn key_of(tile: &Tile) -> usize {
    usize::from(tile.key) % KEYS
}
