//! The last valid move with no evidence, for speed.

use super::Tile;
use super::tile::NUMBERS;

const KEYS: usize = 1 << u8::BITS;

/// The key of no tile. It fits anywhere, and adds nothing.
const FILLER: u8 = u8::MAX;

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
    bits.numbers[FILLER as usize] = u32::MAX;
    let (mut low, mut high, mut index) = (0, 0, 0);
    while high < NUMBERS {
        let key = Tile::of(low as u8, high as u8).key as usize;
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
    let mut is_misfit = |key: u8| {
        let (key, bits) = (usize::from(key), &TILE_BITS);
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
            if let Some(place) = four.iter().position(|tile| is_misfit(tile.key)) {
                break 'first_misfit 4 * index + place;
            }
        }
        // Three more are always taken, which spares a branch that no processor could predict.
        let place = match tiles.last_chunk::<4>() {
            Some(last) => {
                let [a, b, c, d] = last.map(|tile| tile.key);
                let keys = u64::from_le_bytes([a, b, c, d, FILLER, FILLER, FILLER, FILLER]);
                (keys >> (32 - 8 * rest.len())).to_le_bytes()[..3]
                    .iter()
                    .position(|&key| is_misfit(key))
            }
            None => rest.iter().position(|tile| is_misfit(tile.key)),
        };
        4 * fours.len() + place.unwrap_or(rest.len())
    };
    // Repeats are rare, so they are looked for only if two tiles have shared a bit.
    if seen.count_ones() as usize == matching {
        return matching;
    }
    let mut is_seen = [false; KEYS];
    let is_repeat = |tile: &Tile| std::mem::replace(&mut is_seen[usize::from(tile.key)], true);
    tiles[..matching].iter().position(is_repeat).unwrap_or(matching)
}
