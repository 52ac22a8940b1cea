//! Who wins a finished hand, and how much.

use super::{BlockWinner, Points, Rules, Tile};

/// How a hand came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finish {
    /// This seat played its last tile.
    Out(usize),
    /// Nobody can play or draw.
    Blocked,
}

/// The result of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct HandResult {
    /// How it ended.
    pub finish: Finish,
    /// The winning side, as [`Rules::side_of`] numbers it; `None` for a tie.
    pub winner: Option<usize>,
    /// What that side scores; 0 for a tie.
    pub points: u32,
}

/// What a winner scores for so many pips.
pub(super) fn final_points(rules: &Rules, pips: u32, is_capicua: bool) -> u32 {
    match rules.fives {
        Some(_) => (pips + 2) / 5 * 5,
        None => pips.saturating_add(if is_capicua { rules.capicua } else { 0 }),
    }
}

pub(super) fn score(
    rules: &Rules,
    held: &[Vec<Tile>],
    finish: Finish,
    is_capicua: bool,
) -> HandResult {
    let seat_pips = |seat: usize| held[seat].iter().map(|tile| tile.pips()).sum::<u32>();
    let side_pips = |side: usize| {
        (0..held.len()).filter(|&seat| rules.side_of(seat) == side).map(seat_pips).sum::<u32>()
    };
    let winner = match finish {
        Finish::Out(seat) => Some(rules.side_of(seat)),
        Finish::Blocked => {
            let count = |seat| match rules.block_winner {
                BlockWinner::Team => side_pips(rules.side_of(seat)),
                BlockWinner::Individual => seat_pips(seat),
            };
            let fewest = (0..held.len()).map(count).min();
            let lowest = (0..held.len()).filter(|&seat| Some(count(seat)) == fewest);
            let mut sides = lowest.map(|seat| rules.side_of(seat));
            sides.next().filter(|&side| sides.all(|other| other == side))
        }
    };
    let points = winner.map_or(0, |side| {
        let all: u32 = (0..held.len()).map(seat_pips).sum();
        let own = side_pips(side);
        let pips = match rules.points {
            Points::Opponents => all - own,
            Points::All => all,
            Points::Difference => (all - own).saturating_sub(own),
        };
        final_points(rules, pips, is_capicua)
    });
    HandResult { finish, winner, points }
}
