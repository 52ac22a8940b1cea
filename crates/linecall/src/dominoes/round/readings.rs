//! Follows every choice of the ends that a record does not name.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::reading::Reading;
use super::record::RoundRecord;
use super::step::{Deed, Step};
use crate::dominoes::{On, Tile};

/// The most readings of one hand that are followed at once. Those with the same future count as one.
pub const MAX_READINGS: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct SearchMode {
    /// Whether a reading is dropped as soon as another has fewer false scores.
    pub(super) is_greedy: bool,
    /// Whether readings are kept apart that score the same in another order.
    pub(super) keeps_order: bool,
}

/// The readings that stay legal for longest. An error has one of them, at the move where there were too many.
pub(super) fn longest(
    record: &RoundRecord,
    start: Reading,
    search: SearchMode,
) -> Result<Vec<Reading>, Box<Reading>> {
    let (mut readings, mut ends) = (vec![start], Vec::new());
    for (index, step) in record.moves.iter().enumerate() {
        // No hand has as many legal moves, so none past them can matter.
        let later = record.moves[index + 1..].iter().take(1024);
        let touched = |step: &Step| {
            if let Deed::Play(_, Some(On::Tile(tile))) = step.deed { Some(tile) } else { None }
        };
        let (mut forks, mut named) = (Vec::new(), None::<Vec<Tile>>);
        let is_alone = readings.len() == 1;
        for reading in &mut readings {
            ends.clear();
            if let Deed::Play(tile, on) = step.deed {
                ends.extend(reading.layout.ends_for(tile, on));
            }
            if ends.len() > 1 || !is_alone {
                let named =
                    named.get_or_insert_with(|| later.clone().filter_map(touched).collect());
                let end_class = |end: &mut _| reading.end_class(*end, |tile| named.contains(&tile));
                ends.sort_by_key(|&end| end_class(&mut { end }));
                ends.dedup_by_key(end_class);
            }
            forks.extend(ends.iter().skip(1).map(|&end| {
                let mut fork = reading.clone();
                fork.apply(record, index, Some(end));
                fork
            }));
            reading.apply(record, index, ends.first().copied());
        }
        readings.append(&mut forks);
        if readings.iter().all(|reading| reading.refused.is_some()) {
            break;
        }
        if readings.len() > 1 {
            readings.retain(|reading| reading.refused.is_none());
            let fewest = readings.iter().map(|reading| reading.false_scores).min();
            readings.retain(|reading| !search.is_greedy || Some(reading.false_scores) == fewest);
            let named = named.unwrap_or_default();
            readings = merged(readings, |tile| named.contains(&tile), search.keeps_order);
        }
        if readings.len() > MAX_READINGS {
            let mut one = readings.swap_remove(0);
            readings.iter().for_each(|other| one.share_doubts(other));
            return Err(Box::new(one));
        }
    }
    Ok(readings)
}

fn merged(
    readings: Vec<Reading>,
    is_named_later: impl Fn(Tile) -> bool + Copy,
    keeps_order: bool,
) -> Vec<Reading> {
    let (mut places, mut kept) =
        (HashMap::<_, usize>::with_capacity(readings.len()), Vec::<Reading>::new());
    for reading in readings {
        match places.entry(reading.future(is_named_later, keeps_order)) {
            Entry::Occupied(place) => kept[*place.get()].merge(reading),
            Entry::Vacant(place) => {
                place.insert(kept.len());
                kept.push(reading);
            }
        }
    }
    kept
}
