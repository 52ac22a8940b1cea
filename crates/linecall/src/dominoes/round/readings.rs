//! Follows every choice of the ends that a record does not name.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::reading::{NamedLater, Reading};
use super::record::RoundRecord;
use super::step::{Deed, Step};
use crate::dominoes::{End, On};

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
    let last_named_end = record.moves.iter().rposition(|step| step.end.is_some());
    for (index, step) in record.moves.iter().enumerate() {
        let has_ends = last_named_end > Some(index);
        // No hand has as many legal moves, so none past them can matter.
        let later = record.moves[index + 1..].iter().take(1024);
        let touched = |step: &Step| {
            if let Deed::Play(_, Some(On::Tile(tile))) = step.deed { Some(tile) } else { None }
        };
        let (mut forks, mut named) = (Vec::new(), None::<NamedLater>);
        let is_alone = readings.len() == 1;
        for reading in &mut readings {
            ends.clear();
            if let Deed::Play(tile, on) = step.deed {
                for open in reading.layout.ends_for(tile, on) {
                    match (step.end, open.as_end(End::Left), open.as_end(End::Right)) {
                        (Some(end), ..) => ends.extend(open.as_end(end)),
                        (None, Some(left), Some(right)) if has_ends => ends.extend([left, right]),
                        _ => ends.push(open),
                    }
                }
            }
            if ends.len() > 1 || !is_alone {
                let named = named.get_or_insert_with(|| NamedLater {
                    tiles: later.clone().filter_map(touched).collect(),
                    has_ends,
                });
                let end_class = |end: &mut _| reading.end_class(*end, named);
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
            readings = merged(readings, &named.unwrap_or_default(), search.keeps_order);
        }
        if readings.len() > MAX_READINGS {
            let mut one = readings.swap_remove(0);
            readings.iter().for_each(|other| one.share_doubts(other));
            return Err(Box::new(one));
        }
    }
    Ok(readings)
}

fn merged(readings: Vec<Reading>, later: &NamedLater, keeps_order: bool) -> Vec<Reading> {
    let (mut places, mut kept) =
        (HashMap::<_, usize>::with_capacity(readings.len()), Vec::<Reading>::new());
    for reading in readings {
        match places.entry(reading.future(later, keeps_order)) {
            Entry::Occupied(place) => kept[*place.get()].merge(reading),
            Entry::Vacant(place) => {
                place.insert(kept.len());
                kept.push(reading);
            }
        }
    }
    kept
}
