//! Who leads the next hand of a match, where a program must choose.

use crate::dominoes::{Finish, NextLead, Rules};

/// The seat that the rules name. Where they let either partner lead, it is the one that went out, and
/// otherwise the first after the last leader that may.
pub(super) fn next_leader(
    next_lead: NextLead,
    rules: &Rules,
    players: usize,
    last_leader: usize,
    finish: Option<Finish>,
    winner: Option<usize>,
) -> usize {
    let mut seats = (1..=players).map(|step| (last_leader % players + step) % players);
    match (next_lead, finish, winner) {
        (NextLead::Winner | NextLead::WinningSide, Some(Finish::Out(seat)), _) => Some(seat),
        (NextLead::WinningSide, _, Some(side)) => seats.find(|&seat| rules.side_of(seat) == side),
        _ => seats.next(),
    }
    .unwrap_or(0)
}
