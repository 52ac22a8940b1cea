//! What passes, draws and the lead give away.

use super::deals::{DealCount, Deals};
use crate::dominoes::layout::bits;
use crate::dominoes::seats::rank;
use crate::dominoes::{Deed, History, Opener, Tile};

/// Why the unseen tiles cannot be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoDeduction {
    /// There is no such seat, or its own tiles are not known.
    #[error("the tiles of seat {0} are not known")]
    UnknownHand(usize),
    /// Draws are left out, so it is not known how many tiles each seat holds.
    #[error("draws are left out, so it is not known how many tiles each seat holds")]
    LacksDraws,
    /// A seat passed or drew after this move, whose tile may have gone on ends that differ.
    #[error("the tile of move {} may have gone on ends that differ, so it is not known what a seat then lacked", .0 + 1)]
    UnnamedEnd(usize),
    /// The passes cannot all be true.
    #[error("no deal fits these passes")]
    NoDeal,
    /// The hands are too large to count the deals of.
    #[error("these hands are past the limit for counting deals")]
    TooLarge,
}

/// What one seat, or an onlooker, can know of the tiles that it has not seen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Deduction {
    /// In how many ways those tiles can lie.
    pub deals: DealCount,
    /// For each seat, the numbers that it has shown that it lacks.
    pub lacks: Vec<Vec<u8>>,
    /// How many tiles each seat holds.
    pub tiles_held: Vec<usize>,
    /// For each unseen tile, the share of those deals in which each seat holds it. The rest is the boneyard's.
    pub chances: Vec<(Tile, Vec<f64>)>,
}

/// What a seat has shown.
#[derive(Clone, Copy, Default)]
struct Shown {
    held: usize,
    lacks: u32,
    /// Its draws in this turn.
    draws: usize,
    /// Whether it may hold a tile that it drew.
    has_drawn_tile: bool,
}

/// Counts the deals that fit what a seat has seen or, with no seat, an onlooker. Each counts alike: a choice
/// of tile is taken to give nothing away.
///
/// A seat that passes or draws lacks the open numbers. Once it keeps a tile that it drew, it is known to
/// lack only those, and what it showed before is undone.
///
/// # Errors
///
/// If the history does not show enough, or no deal fits it.
pub fn deduce(history: &History, seat: Option<usize>) -> Result<Deduction, NoDeduction> {
    let (deals, shown) = deals_after(history, history.turns.len(), seat)?;
    let (shown, highest) = (&shown[..history.players()], history.rules.set.highest());
    let chances = deals
        .tiles
        .iter()
        .zip(deals.chances())
        .map(|(tile, chances)| (tile.0, chances[..shown.len()].into()));
    Ok(Deduction {
        deals: deals.count(),
        lacks: shown
            .iter()
            .map(|seat| (0..=highest).filter(|number| seat.lacks >> number & 1 == 1).collect())
            .collect(),
        tiles_held: shown.iter().map(|seat| seat.held).collect(),
        chances: chances.collect(),
    })
}

fn shown_after(history: &History, turns: usize) -> Result<[Shown; 4], NoDeduction> {
    let mut shown = [Shown::default(); 4];
    shown[..history.players()]
        .iter_mut()
        .for_each(|seat| seat.held = history.rules.tiles_each(history.players()));
    let mut last_tile = 0;
    for (turn, layout) in history.tables().take(turns) {
        let (seat, open) = (&mut shown[turn.step.seat], layout.open_numbers());
        let is_play = turn.step.tile().is_some();
        if !is_play && !turn.are_numbers_sure {
            return Err(NoDeduction::UnnamedEnd(last_tile));
        } else if let Deed::Draw(_) = turn.step.deed {
            (seat.held, seat.draws) = (seat.held + 1, seat.draws + 1);
            continue;
        }
        // A seat draws until a tile fits, and must lay that one.
        if seat.draws > usize::from(is_play) {
            (seat.lacks, seat.has_drawn_tile) = (open, true);
        } else if seat.draws > 0 || !is_play {
            seat.lacks |= open;
        }
        seat.held = seat.held.checked_sub(is_play.into()).ok_or(NoDeduction::LacksDraws)?;
        (seat.draws, last_tile) = (0, turn.index.filter(|_| is_play).unwrap_or(last_tile));
    }
    for seat in shown.iter_mut().filter(|seat| seat.draws > 0) {
        (seat.lacks, seat.has_drawn_tile) = (0, true);
    }
    let is_blocked = history.is_over
        && turns == history.turns.len()
        && shown[..history.players()].iter().all(|seat| seat.held > 0);
    if is_blocked && history.turns.last().is_some_and(|turn| turn.are_numbers_sure) {
        shown.iter_mut().for_each(|seat| seat.lacks |= history.layout().open_numbers());
    }
    Ok(shown)
}

fn deals_after(
    history: &History,
    turns: usize,
    viewer: Option<usize>,
) -> Result<(Deals, [Shown; 4]), NoDeduction> {
    let own = viewer
        .map(|seat| history.held(seat, turns).ok_or(NoDeduction::UnknownHand(seat)))
        .transpose()?;
    let shown = if history.lacks_draws {
        Err(NoDeduction::LacksDraws)
    } else {
        shown_after(history, turns)
    }?;
    let laid = Vec::from_iter(history.turns[..turns].iter().filter_map(|turn| turn.step.tile()));
    let lead = laid.first().filter(|_| history.rules.opener == Opener::HighestDouble);
    let holders = |tile: Tile| {
        let was_not_dealt = lead.is_some_and(|&lead| rank(tile) > rank(lead));
        let may_hold = |seat: &usize| {
            shown[*seat].lacks & bits(tile) == 0 && (!was_not_dealt || shown[*seat].has_drawn_tile)
        };
        (tile, (0..4).filter(may_hold).map(|seat| 1 << seat).sum())
    };
    let is_unseen =
        |tile: &Tile| !laid.contains(tile) && !own.iter().flatten().any(|own| own == tile);
    let held = std::array::from_fn(|seat| if Some(seat) == viewer { 0 } else { shown[seat].held });
    let deals =
        Deals::new(history.rules.set.tiles().filter(is_unseen).map(holders).collect(), held)
            .ok_or(NoDeduction::TooLarge)?;
    if deals.count().exact == Some(0) { Err(NoDeduction::NoDeal) } else { Ok((deals, shown)) }
}

/// The deals that a seat cannot tell apart after so many turns. There is at least one.
pub(in crate::dominoes) fn deals_for(
    history: &History,
    turns: usize,
    seat: usize,
) -> Result<Deals, NoDeduction> {
    deals_after(history, turns, Some(seat)).map(|(deals, _)| deals)
}
