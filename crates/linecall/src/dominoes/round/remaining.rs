//! The tiles that were left at the end of a hand, which may stand in for its deal.

use std::ops::RangeInclusive;

use super::record::{Call, Remaining, RoundRecord};
use super::step::Deed;
use crate::dominoes::score::{LastTile, pips_won};
use crate::dominoes::seats::{Seats, pips_of, tiles_undealt};
use crate::dominoes::{Claim, Points, Tile};

/// The deal that the moves and the remaining tiles show, if they show one that the rules allow.
pub(super) fn deal_shown(record: &RoundRecord) -> Option<Vec<Vec<Tile>>> {
    if record.hands.is_some() || record.remaining.len() != record.players || record.moves.is_empty()
    {
        return None;
    }
    let (undealt, size) = (
        tiles_undealt(&record.rules, record.players).ok()?,
        record.rules.tiles_each(record.players),
    );
    let mut hands = vec![Vec::new(); record.players];
    for (hand, remaining) in hands.iter_mut().zip(&record.remaining) {
        if let Remaining::Tiles(tiles) = remaining {
            hand.clone_from(tiles);
        }
    }
    for step in record.moves.iter().rev() {
        let hand = hands.get_mut(step.seat)?;
        match step.deed {
            Deed::Play(tile, _) => hand.push(tile),
            Deed::Draw(tile) => _ = hand.remove(hand.iter().position(|&held| Some(held) == tile)?),
            Deed::Pass => {}
        }
    }
    // With no boneyard, one seat that is not told of holds the rest.
    let is_untold = |&seat: &usize| {
        hands[seat].len() < size && !matches!(record.remaining[seat], Remaining::Tiles(_))
    };
    if let Some(seat) = (0..record.players).find(is_untold).filter(|_| undealt == 0) {
        let seen = hands.concat();
        hands[seat].extend(record.rules.set.tiles().filter(|tile| !seen.contains(tile)));
    }
    let may_have_drawn = record.rules.drawing
        && record.remaining.iter().any(|held| !matches!(held, Remaining::Tiles(_)));
    hands.iter_mut().for_each(|hand| hand.sort_unstable());
    (!may_have_drawn && Seats::deal(record.rules, &hands).is_ok()).then_some(hands)
}

/// The first seat that does not hold what the record says.
pub(super) fn first_false(seats: &Seats, remaining: &[Remaining]) -> Option<usize> {
    remaining.iter().enumerate().position(|(seat, said)| {
        let held = seats.held(seat);
        match said {
            Remaining::Unknown => false,
            Remaining::Pips(pips) => *pips != pips_of(held),
            Remaining::Tiles(tiles) => {
                tiles.len() != held.len() || !held.iter().all(|tile| tiles.contains(tile))
            }
        }
    })
}

/// In a hand with no moves, the first seat with a tile that is told of twice.
pub(super) fn first_repeated(remaining: &[Remaining]) -> Option<usize> {
    let mut is_seen = [false; 256];
    let mut is_repeated =
        |tile: &Tile| std::mem::replace(&mut is_seen[usize::from(tile.key)], true);
    remaining.iter().position(
        |said| matches!(said, Remaining::Tiles(tiles) if tiles.iter().any(&mut is_repeated)),
    )
}

/// Whether the tiles that were left in a hand with no moves can make its score, with any bonuses. A
/// seat that alone is not told of went out, unless the hand is called blocked.
pub(super) fn may_make(record: &RoundRecord, claim: Claim) -> bool {
    let (rules, Some((Some(side), points))) = (&record.rules, claim.winner.zip(claim.points))
    else {
        return true;
    };
    let told = |said: &Remaining| match said {
        Remaining::Unknown => None,
        Remaining::Tiles(tiles) => Some(pips_of(tiles)),
        Remaining::Pips(pips) => Some(*pips),
    };
    let untold = Vec::from_iter(
        (0..record.remaining.len()).filter(|&seat| told(&record.remaining[seat]).is_none()),
    );
    let is_own = |seat: &usize| rules.side_of(*seat) == side;
    match untold[..] {
        _ if record.remaining.len() != record.players
            || record.players > 4
            || rules.fives.is_some() =>
        {
            return true;
        }
        [out] if record.call != Some(Call::Blocked) && !is_own(&out) => return false,
        [_] if record.call != Some(Call::Blocked) => {}
        _ if untold.iter().all(|seat| is_own(seat) && rules.points == Points::Opponents) => {}
        _ => return true,
    }
    let pips = Vec::from_iter(
        record.remaining.iter().map(|said| told(said).unwrap_or(0).min(u16::MAX.into())),
    );
    let beyond =
        points - i64::from(LastTile::default().points(rules, pips_won(rules, &pips, side)));
    let once = [rules.capicua, rules.chuchazo, rules.opening_pass].map(i64::from);
    let mut rests = (0..8).map(|earned| {
        beyond - (0..3).map(|bonus| (earned >> bonus & 1) * once[bonus]).sum::<i64>()
    });
    rests.any(|rest| rest == 0 || rest > 0 && rest.checked_rem(rules.all_pass.into()) == Some(0))
}

/// What the table shows of a seat's tiles.
pub(super) struct Bounds {
    pub(super) count: RangeInclusive<usize>,
    /// Those that it may hold.
    pub(super) tiles: Vec<Tile>,
}

/// Whether so many of these tiles can have so many pips.
fn can_make(tiles: &[Tile], count: &RangeInclusive<usize>, pips: u32) -> bool {
    if pips > pips_of(tiles) {
        return false;
    }
    // For each number of pips, a bit for each number of tiles that can make it.
    let mut counts = vec![[0u128; 2]; pips as usize + 1];
    counts[0][0] = 1;
    for tile in tiles {
        for sum in (tile.pips() as usize..counts.len()).rev() {
            let [low, high] = counts[sum - tile.pips() as usize];
            counts[sum] = [counts[sum][0] | low << 1, counts[sum][1] | high << 1 | low >> 127];
        }
    }
    count
        .clone()
        .take_while(|&count| count < 256)
        .any(|count| counts[pips as usize][count / 128] >> (count % 128) & 1 == 1)
}

/// The pips of each seat that the record tells of, or else a seat that cannot have held that.
/// `in_all` is what the seats hold together, if that is known.
pub(super) fn pips_left(
    remaining: &[Remaining],
    mut bounds: Vec<Bounds>,
    in_all: Option<u32>,
) -> Result<Vec<Option<u32>>, usize> {
    if remaining.len() != bounds.len() {
        return Err(remaining.len().min(bounds.len()));
    }
    for (seat, said) in remaining.iter().enumerate() {
        let Remaining::Tiles(tiles) = said else { continue };
        let count = bounds[seat].tiles.iter().filter(|tile| tiles.contains(tile)).count();
        if count != tiles.len() || !bounds[seat].count.contains(&count) {
            return Err(seat);
        }
        bounds.iter_mut().for_each(|other| other.tiles.retain(|tile| !tiles.contains(tile)));
    }
    let told = |(said, bounds): (&Remaining, &Bounds)| match said {
        Remaining::Unknown => (*bounds.count.end() == 0).then_some(0),
        Remaining::Tiles(tiles) => Some(pips_of(tiles)),
        Remaining::Pips(pips) => Some(*pips),
    };
    let mut pips: Vec<_> = remaining.iter().zip(&bounds).map(told).collect();
    let is_possible = |seat: usize, pips: u32| {
        matches!(remaining[seat], Remaining::Tiles(_))
            || can_make(&bounds[seat].tiles, &bounds[seat].count, pips)
    };
    if let Some(seat) =
        (0..pips.len()).find(|&seat| pips[seat].is_some_and(|own| !is_possible(seat, own)))
    {
        return Err(seat);
    }
    let Some(in_all) = in_all else { return Ok(pips) };
    let last_told =
        remaining.iter().rposition(|said| matches!(said, Remaining::Pips(1..))).unwrap_or(0);
    let rest = in_all.checked_sub(pips.iter().flatten().sum()).ok_or(last_told)?;
    let untold: Vec<_> = (0..pips.len()).filter(|&seat| pips[seat].is_none()).collect();
    match untold[..] {
        [] if rest > 0 => return Err(last_told),
        [seat] if !is_possible(seat, rest) => return Err(last_told),
        [seat] => pips[seat] = Some(rest),
        _ => {}
    }
    Ok(pips)
}
