//! The things that score in a hand.

use super::step::{Deed, Step};
use crate::dominoes::Rules;
use crate::dominoes::score::LastTile;

/// What some points were given for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AwardKind {
    /// The pips that were left at the end.
    Pips,
    /// [`Rules::capicua`].
    Capicua,
    /// [`Rules::chuchazo`].
    Chuchazo,
    /// One of [`Rules::hand_bonuses`].
    HandBonus,
    /// [`Rules::all_pass`].
    AllPass,
    /// [`Rules::opening_pass`].
    OpeningPass,
    /// A count that five divides.
    Fives,
    /// Points that a record claims, and that nothing in it can prove.
    Claimed,
}

impl AwardKind {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        [
            "pips",
            "capicua",
            "chuchazo",
            "hand_bonus",
            "all_pass",
            "opening_pass",
            "fives",
            "claimed",
        ][self as usize]
    }

    /// Whether it is for passes, and so is not paid if it would win a match.
    pub const fn is_for_passes(self) -> bool {
        matches!(self, AwardKind::AllPass | AwardKind::OpeningPass)
    }
}

/// Some points of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Award {
    /// What they are for.
    pub kind: AwardKind,
    /// Who gets them.
    pub side: usize,
    /// How many.
    pub points: u32,
    /// The move at which they were earned. For passes that are not written, it is the tile after them.
    pub index: Option<usize>,
}

/// What each side lacks of the target as a hand begins.
pub(in crate::dominoes) type Room = [u32; 4];

pub(in crate::dominoes) const NO_TARGET: Room = [u32::MAX; 4];

/// Takes a bonus for passes out of a side's room, unless it would reach the target.
pub(in crate::dominoes) fn is_paid(room: &mut u32, points: u32) -> bool {
    let is_paid = points > 0 && points < *room;
    *room -= if is_paid { points } else { 0 };
    is_paid
}

/// The bonuses for passes in some legal moves. They follow from who moved, so passes need not be
/// written. `goes_on` says that the hand is surely not over after the last move.
pub(in crate::dominoes) fn for_passes(
    rules: &Rules,
    players: usize,
    moves: &[Step],
    goes_on: bool,
    mut room: Room,
) -> Vec<Award> {
    let mut awards = Vec::new();
    let mut pay = |kind, seat: usize, points, index: usize| {
        let side = rules.side_of(seat);
        if is_paid(&mut room[side], points) {
            awards.push(Award { kind, side, points, index: Some(index) });
        }
    };
    // The seat of the last tile, and the pass of the seat before it since then.
    let (mut layer, mut last_pass, mut tiles) = (None, None, 0);
    for (index, step) in moves.iter().enumerate().filter(|_| rules.pays_passes()) {
        let next = if step.seat + 1 == players { 0 } else { step.seat + 1 };
        match step.deed {
            Deed::Pass if layer == Some(next) => last_pass = Some(index),
            Deed::Play(..) => {
                if layer == Some(step.seat) {
                    pay(AwardKind::AllPass, step.seat, rules.all_pass, last_pass.unwrap_or(index));
                } else if tiles == 1 && rules.teams && layer == Some(step.seat ^ 2) {
                    pay(AwardKind::OpeningPass, step.seat, rules.opening_pass, index);
                }
                (layer, last_pass, tiles) = (Some(step.seat), None, tiles + 1);
            }
            _ => {}
        }
    }
    if let Some((seat, index)) = layer.zip(last_pass).filter(|_| goes_on) {
        pay(AwardKind::AllPass, seat, rules.all_pass, index);
    }
    awards
}

/// The parts of what a side scored at the end. `rest` is the kind of what is no bonus, with the
/// points in all, if they are known.
pub(in crate::dominoes) fn at_the_end(
    rules: &Rules,
    moves: &[Step],
    side: usize,
    last_tile: LastTile,
    rest: Option<(AwardKind, u32)>,
) -> impl Iterator<Item = Award> + use<> {
    let (bonuses, index) =
        (last_tile.bonuses(rules), moves.iter().rposition(|step| step.tile().is_some()));
    let rest = rest.map(|(kind, all)| (kind, bonuses.into_iter().fold(all, u32::saturating_sub)));
    let bonuses =
        [AwardKind::Capicua, AwardKind::Chuchazo, AwardKind::HandBonus].into_iter().zip(bonuses);
    let parts = rest.into_iter().chain(bonuses).filter(|part| part.1 > 0);
    parts.map(move |(kind, points)| Award { kind, side, points, index })
}

/// Each side's sum.
pub(in crate::dominoes) fn sums(awards: &[Award]) -> [u32; 4] {
    let mut sums = [0u32; 4];
    awards
        .iter()
        .for_each(|award| sums[award.side] = sums[award.side].saturating_add(award.points));
    sums
}
