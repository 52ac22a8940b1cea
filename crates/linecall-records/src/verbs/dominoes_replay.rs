//! Audited hands, as a page steps through them.

use linecall::dominoes::{Deed, Doubt, Fault, Tile};

use super::audited_hand::AuditedHand;
use crate::model::arrangement::LayoutPicture;
use crate::model::replay::{HandReplay, HeldTile, LaidTile, Replay, Table};
use crate::model::words::capitalised;

/// Each hand after the first starts with a step of its own, for its deal.
pub(super) fn replay(hands: &[AuditedHand<'_>], faults: Vec<&'static str>) -> Option<Replay> {
    let first = hands.first()?;
    let seats =
        (0..first.record.players.min(4)).map(|seat| (capitalised(first.seat(seat)), Vec::new()));
    let mut table = HandReplay { seats: seats.collect(), ..HandReplay::default() };
    let (mut remarks, mut focus) = (std::collections::BTreeMap::new(), None);
    for (number, hand) in hands.iter().enumerate() {
        let start = table.moves + usize::from(number > 0);
        let (record, audit) = (hand.record, hand.audit);
        let legal = match audit.doubt {
            _ if !hand.is_dealt_well() => 0,
            Some(Doubt::PastLimit(index)) => index + 1,
            _ => hand.refused().unwrap_or(record.moves.len()),
        };
        table.moves = start + legal + usize::from(hand.refused().is_some());
        let end = table.moves + 1;
        table.ends.push(end);
        remarks.insert(
            start,
            if hands.len() > 1 { format!("Hand {} is dealt.", number + 1) } else { String::new() },
        );
        let laid_at = |tile: Tile| {
            record.moves[..legal]
                .iter()
                .position(|step| matches!(step.deed, Deed::Play(laid, _) if laid == tile))
                .map(|index| start + index + 1)
        };
        let mut hold = |seat: usize, tile: Tile, from: usize| {
            let held = table.seats.get_mut(seat).filter(|_| record.hands.is_some());
            held.into_iter().for_each(|seat| {
                seat.1.push(HeldTile(tile.numbers(), from, laid_at(tile).unwrap_or(end)))
            });
        };
        for (seat, tiles) in record.hands.iter().flatten().enumerate() {
            tiles.iter().take(200).for_each(|&tile| hold(seat, tile, start));
        }
        for (index, &step) in record.moves[..legal].iter().enumerate() {
            if let Deed::Draw(Some(tile)) = step.deed {
                hold(step.seat, tile, start + index + 1);
            }
            let count = audit
                .counts
                .get(index)
                .copied()
                .flatten()
                .map_or(String::new(), |count| format!(" The count is {count}."));
            remarks.insert(
                start + index + 1,
                capitalised(format!("{}.{count}", hand.did(step, true))),
            );
        }
        for fault in &audit.faults {
            let step = fault.move_index().map_or(
                if matches!(fault, Fault::BadDeal(_)) { start } else { table.moves },
                |index| start + index + 1,
            );
            focus.get_or_insert(step);
            let remark = remarks.entry(step).or_default();
            *remark = if fault.move_index().is_some() {
                capitalised(hand.explain(fault))
            } else {
                format!("{remark} {}", capitalised(hand.explain(fault)))
            };
        }
        table.refused.extend(hand.refused_tile().map(|tile| (table.moves, tile)));

        let tile = |numbers: [u8; 2], place| {
            Some(LaidTile(numbers, laid_at(Tile::new(numbers[0], numbers[1]).ok()?)?, end, place))
        };
        if record.rules.fives.is_some() {
            let (placed, _) =
                LayoutPicture::new(&audit.layout, None).arrange([[9, 4], [4, 9]], i32::MAX);
            table.layout.extend(placed.iter().filter_map(|placed| {
                tile(placed.numbers, Some((placed.centre, placed.is_upright, placed.link)))
            }));
        } else {
            table.layout.extend(hand.line().into_iter().filter_map(|numbers| tile(numbers, None)));
        }
    }
    table.seats.retain(|seat| !seat.1.is_empty());
    let players = first.sides().flat_map(|side| first.members(side)).collect();
    Some(Replay {
        players,
        faults,
        remarks,
        focus: focus.unwrap_or(table.moves),
        table: Table::Hand(table),
    })
}
