//! Who wins a finished hand, and how much.

use super::layout::bits;
use super::{BlockTie, BlockWinner, CapicuaKind, Points, Rules, Tile};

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
    /// What that side scores at the end, with its bonuses; 0 for a tie.
    pub points: u32,
    pub(super) last_tile: LastTile,
}

/// The bonuses that the tile with which a seat went out may earn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct LastTile {
    pub(super) is_capicua: bool,
    pub(super) is_chuchazo: bool,
}

impl LastTile {
    /// `open` has a bit for each number that was open before the tile.
    pub(super) fn of(rules: &Rules, tile: Tile, open: u32) -> LastTile {
        let is_of_kind = match rules.capicua_kind {
            CapicuaKind::NoDouble => !tile.is_double(),
            CapicuaKind::DifferentEnds => open.count_ones() == 2,
            CapicuaKind::Any => true,
        };
        let is_line = rules.fives.is_none();
        LastTile {
            is_capicua: is_line && is_of_kind && open & !bits(tile) == 0,
            is_chuchazo: is_line && tile.pips() == 0,
        }
    }

    /// What the winner gets for a capicúa, for a chuchazo and for this hand of a match.
    pub(super) fn bonuses(self, rules: &Rules) -> [u32; 3] {
        let earned = |is_earned: bool, bonus: u32| if is_earned { bonus } else { 0 };
        let (capicua, chuchazo) = (rules.capicua, rules.chuchazo);
        [earned(self.is_capicua, capicua), earned(self.is_chuchazo, chuchazo), rules.hand_bonus]
    }

    /// What a winner scores for so many pips.
    pub(super) fn points(self, rules: &Rules, pips: u32) -> u32 {
        let for_pips = if rules.fives.is_some() { rules.worth((pips + 2) / 5 * 5) } else { pips };
        self.bonuses(rules).into_iter().fold(for_pips, u32::saturating_add)
    }
}

/// The seats that laid the first tile and the last, which decide some blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Course {
    pub(super) leader: Option<usize>,
    pub(super) last: usize,
}

impl Course {
    /// Keeps only what the rules go by, so that two hands with the same future are equal.
    pub(super) fn note_tile(&mut self, rules: &Rules, seat: usize) {
        if rules.block_tie == BlockTie::Leader {
            self.leader.get_or_insert(seat);
        }
        if rules.block_tie == BlockTie::Blocker || rules.block_winner == BlockWinner::Rival {
            self.last = seat;
        }
    }
}

fn side_pips(rules: &Rules, pips: &[u32], side: usize) -> u32 {
    (0..pips.len()).filter(|&seat| rules.side_of(seat) == side).map(|seat| pips[seat]).sum()
}

fn block_winner(rules: &Rules, pips: &[u32], course: Course) -> Option<usize> {
    let is_rival = |seat: usize| seat == course.last || seat == (course.last + 1) % pips.len();
    let count = |seat: usize| match rules.block_winner {
        BlockWinner::Team => side_pips(rules, pips, rules.side_of(seat)),
        BlockWinner::Rival if !is_rival(seat) => u32::MAX,
        BlockWinner::Individual | BlockWinner::Rival => pips[seat],
    };
    let fewest = (0..pips.len()).map(count).min();
    let lowest = (0..pips.len()).filter(|&seat| Some(count(seat)) == fewest);
    let sides = lowest.fold(0u8, |sides, seat| sides | 1 << rules.side_of(seat));
    let favoured = match rules.block_tie {
        _ if sides.is_power_of_two() => return Some(sides.trailing_zeros() as usize),
        BlockTie::None => None,
        BlockTie::Leader => course.leader,
        BlockTie::Blocker => Some(course.last),
    };
    favoured.map(|seat| rules.side_of(seat)).filter(|side| sides >> side & 1 == 1)
}

/// The pips that a side scores if it wins, where each seat is left with so many.
pub(super) fn pips_won(rules: &Rules, pips: &[u32], side: usize) -> u32 {
    let (all, own) = (pips.iter().sum::<u32>(), side_pips(rules, pips, side));
    match rules.points {
        Points::Opponents => all - own,
        Points::All => all,
        Points::Difference => (all - own).saturating_sub(own),
    }
}

/// `pips` are those that each seat is left with.
pub(super) fn score(
    rules: &Rules,
    pips: &[u32],
    finish: Finish,
    last_tile: LastTile,
    course: Course,
) -> HandResult {
    let winner = match finish {
        Finish::Out(seat) => Some(rules.side_of(seat)),
        Finish::Blocked => block_winner(rules, pips, course),
    };
    let points = winner.map_or(0, |side| last_tile.points(rules, pips_won(rules, pips, side)));
    HandResult { finish, winner, points, last_tile }
}
