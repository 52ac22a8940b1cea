//! Which tile a search in a single line tries first.

/// How many tiles of each seat have one number, in 16 bits for each seat.
pub(super) type Counts = u64;

const LANES: u64 = 0x0001_0001_0001_0001;

/// What speaks for a move, late in a hand and then early, where its side must lose little and where it must win much. The
/// weights were tuned for the fewest steps on random deals of `partnership`.
///
/// A row has the weights for a double and for each pip. Then, each for the mover and the three
/// seats after it: for a tile with the number that the move opens, with the one that stays open and
/// with the one that it covers; for having a move after it; and for having the number that it opens.
#[rustfmt::skip]
const WEIGHTS: [[i16; 22]; KINDS] = [
    [4, 7, 0, -69, 3, -25, -28, -36, 14, -17, -20, 23, 9, 3, 4, 4, -69, -38, -18, -15, 40, 15],
    [25, -1, -9, -46, 3, -17, 13, -42, 4, -22, -7, 27, 18, 15, 7, -19, -58, -22, -2, -29, 22, -1],
    [8, 5, 8, -62, 7, -19, -22, -66, 3, -11, -29, 20, -8, 12, -10, -7, -38, -72, -14, 5, 12, 21],
    [5, 1, 5, -67, 12, -22, -5, -47, -5, -15, -29, 18, -22, -1, -2, 111, -66, -33, 2, 12, -15, 29],
];

pub(super) const KINDS: usize = 4;

/// The row of weights for a position with so many tiles held, in which `beta` is to be reached.
#[inline(always)]
pub(super) fn kind(tiles: u32, beta: i32) -> usize {
    2 * usize::from(tiles > 16) + usize::from(beta > 0)
}

/// The weights of one seat, packed so that one multiplication sums over all the seats.
#[derive(Clone, Copy, Default)]
pub(super) struct Order {
    double: i32,
    pip: i32,
    by_seat: [u64; 5],
}

/// A 1 for each seat that has any.
#[inline(always)]
fn any(counts: Counts) -> u64 {
    ((counts + 0x7FFF * LANES) >> 15) & LANES
}

impl Order {
    pub(super) fn new(seat: usize, players: usize, kind: usize) -> Order {
        let weights = &WEIGHTS[kind];
        let packed = |feature: usize| {
            let weight =
                |other: usize| weights[2 + 4 * feature + (other + players - seat) % players];
            (0..players).fold(0u64, |sum, other| {
                sum.wrapping_add((weight(other) as u64) << (48 - 16 * other))
            })
        };
        Order {
            double: weights[0].into(),
            pip: weights[1].into(),
            by_seat: std::array::from_fn(packed),
        }
    }

    /// The counts, before a move, are of the numbers that it opens, leaves and covers.
    #[inline(always)]
    pub(super) fn merit(
        &self,
        is_double: bool,
        pips: i32,
        [opened, kept, covered]: [Counts; 3],
    ) -> i32 {
        let features = [opened, kept, covered, any(opened + kept), any(opened)];
        let sum = features
            .iter()
            .zip(self.by_seat)
            .fold(0u64, |sum, (feature, weights)| sum.wrapping_add(feature.wrapping_mul(weights)));
        (sum as i64 >> 48) as i32 + i32::from(is_double) * self.double + pips * self.pip
    }
}
