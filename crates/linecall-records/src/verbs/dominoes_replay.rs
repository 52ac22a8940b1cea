//! Audited hands, as a page steps through them.

use linecall::dominoes::{
    AwardKind, Deed, Doubt, End, Fault, Layout, MatchAudit, PlayError, Step, Tile,
};

use super::audited_hand::{AuditedHand, WINS};
use super::hand_scores::award_in_words;
use crate::model::arrangement::{LayoutPicture, Placed};
use crate::model::bending::on_a_table;
use crate::model::replay::{HandReplay, HeldTile, LaidTile, Moment, Replay, Table, shown_name};
use crate::model::words::capitalised;

/// No set has more, so a seat with more is a wrong deal.
const MOST_HELD: usize = 190;

/// Each fault comes with its hand, if it is in one of a match, and with its explanation.
pub(super) fn replay(
    audited: &[AuditedHand<'_>],
    of_match: Option<&MatchAudit>,
    faults: &[(Option<usize>, &Fault, String)],
) -> Option<Replay> {
    let (first, last) = (audited.first()?, audited.len() - 1);
    let winner = of_match.map_or(first.audit.winner.flatten(), |audit| audit.winner);
    let none = vec![Some(0); first.sides().count()];
    let after =
        of_match.map_or(std::slice::from_ref(&first.audit.scores), |audit| &audit.totals_after);
    let totals = [&none].into_iter().chain(after).zip(after);
    let mut hands = Vec::from_iter(
        audited.iter().zip(totals).map(|(hand, (before, after))| hand.replay(before, after)),
    );
    let mut focus = Moment { hand: last, step: hands.get(last)?.remarks.len() - 1 };
    if let Some(side) = winner.filter(|_| of_match.is_some()) {
        hands[last].remarks[focus.step] +=
            &format!(" {} the match.", capitalised(first.side_does(side, WINS)));
    }
    for (round, fault, words) in faults.iter().rev() {
        let index = round.unwrap_or(last).min(last);
        let hand = &mut hands[index];
        let step = match fault {
            Fault::BadDeal(_) | Fault::RoundAfterEnd | Fault::WrongLeader { .. } => 0,
            _ => fault.move_index().map_or(usize::MAX, |index| index + 1),
        };
        focus = Moment { hand: index, step: step.min(hand.remarks.len() - 1) };
        hand.remarks[focus.step].insert_str(0, &capitalised(format!("{words} ")));
        hand.faults.splice(..0, round.map(|_| fault.code()));
    }
    let losers = first.sides().filter(|&side| winner.is_some_and(|winner| winner != side));
    let players = |side| first.members(side).iter().map(|name| shown_name(name)).collect();
    let seats =
        (0..first.record.players.min(4)).map(|seat| shown_name(&capitalised(first.seat(seat))));
    Some(Replay {
        sides: first.sides().map(players).collect(),
        faults: faults.iter().map(|fault| fault.1.code()).collect(),
        marks: losers.map(|side| ("loss".into(), side)).collect(),
        focus,
        told: Default::default(),
        table: Table::Dominoes { seats: seats.collect(), hands, is_match: of_match.is_some() },
    })
}

impl AuditedHand<'_> {
    fn legal_moves(&self) -> &[Step] {
        let moves = &self.record.moves;
        match self.audit.doubt {
            _ if !self.is_dealt_well() => &[],
            Some(Doubt::PastLimit(index)) => &moves[..=index],
            _ => &moves[..self.refused().unwrap_or(moves.len())],
        }
    }

    /// Each side's totals are those before the hand and after it.
    fn replay(&self, before: &[Option<u32>], after: &[Option<u32>]) -> HandReplay {
        let (moves, audit) = (self.legal_moves(), self.audit);
        let dealt = if self.record.is_only_a_result() { "" } else { "The tiles are dealt." };
        let mut replay = HandReplay {
            remarks: vec![dealt.into()],
            result: capitalised(self.result_in_words()),
            refused: self.refused_tile(),
            ..HandReplay::default()
        };
        let mut totals = before.to_vec();
        replay.totals.insert(0, totals.clone());
        for (index, &step) in moves.iter().enumerate() {
            let mut remark = capitalised(self.did(step, true) + ".");
            remark.extend(
                audit
                    .counts
                    .get(index)
                    .copied()
                    .flatten()
                    .map(|count| format!(" The count is {count}.")),
            );
            let in_play = audit
                .awards
                .iter()
                .filter(|it| it.kind == AwardKind::Fives || it.kind.is_for_passes());
            for award in in_play.filter(|award| award.index == Some(index)) {
                let points = match award.kind {
                    AwardKind::Fives => award.points.to_string(),
                    kind => award_in_words(kind, award.points, false),
                };
                remark += &format!(
                    " {} {points}.",
                    capitalised(self.side_does(award.side, ["scores", "score"]))
                );
                totals[award.side] =
                    totals[award.side].map(|total| total.saturating_add(award.points));
                replay.totals.insert(index + 1, totals.clone());
            }
            // Unnamed ends may leave open what this move scored.
            let is_open = self.record.rules.fives.is_some()
                && step.tile().is_some()
                && audit.counts.get(index) == Some(&None);
            if let Some(total) =
                totals.get_mut(self.record.rules.side_of(step.seat)).filter(|_| is_open)
            {
                *total = None;
                replay.totals.insert(index + 1, totals.clone());
            }
            replay.remarks.push(remark);
        }
        replay.remarks.extend(self.refused().map(|_| String::new()));
        let last = replay.remarks.len() - 1;
        replay.remarks[last] += &match self.is_taken_at_its_word() {
            true => format!("It has no moves, and is taken at its word. {}.", replay.result),
            false => format!(" {}", self.ending()),
        };
        replay.totals.insert(last, after.into());
        replay.held = self
            .deal()
            .into_iter()
            .flatten()
            .zip(0..4)
            .map(|(dealt, seat)| held(dealt, seat, moves))
            .collect();
        (replay.layout, replay.size) = laid(&audit.layout, moves);
        replay
    }
}

/// The step that ends with a tile laid, or else one past all.
fn laid_at(tile: Tile, moves: &[Step]) -> usize {
    let index =
        moves.iter().position(|step| matches!(step.deed, Deed::Play(laid, _) if laid == tile));
    index.map_or(moves.len() + 2, |index| index + 1)
}

fn held(dealt: &[Tile], seat: usize, moves: &[Step]) -> Vec<HeldTile> {
    let drawn = moves.iter().zip(1..).filter_map(|(step, from)| match step.deed {
        Deed::Draw(Some(tile)) if step.seat == seat => Some((tile, from)),
        _ => None,
    });
    let tiles = dealt.iter().map(|&tile| (tile, 0)).chain(drawn).take(MOST_HELD);
    tiles.map(|(tile, from)| HeldTile(tile.numbers(), from, laid_at(tile, moves))).collect()
}

/// The tiles in their places, and the room that they take.
fn laid(layout: &Layout, moves: &[Step]) -> (Vec<LaidTile>, [i32; 2]) {
    let plays = Vec::from_iter(
        moves.iter().zip(1..).filter(|(step, _)| matches!(step.deed, Deed::Play(..))),
    );
    let tables = Vec::from_iter((0..=layout.tiles().len()).map(|tiles| layout.after(tiles)));
    let starts_left = matches!(layout.tiles(), [lead, next, ..] if lead.numbers[0] == lead.numbers[1] && next.end == Some(End::Left));
    let (placed, size) = on_a_table(&LayoutPicture::new(layout, None), starts_left);
    let tile = |(place, (Placed { centre, is_upright, numbers, link, .. }, &(step, from))): (
        usize,
        (Placed, &(&Step, usize)),
    )| {
        let until = |number| {
            let counts = |table: &&Layout| {
                table
                    .ends()
                    .iter()
                    .any(|end| (end.place, end.number) == (place, number) && end.count().is_some())
            };
            let lasting = tables[place + 1..].iter().take_while(counts).count();
            plays.get(place + lasting).map_or(moves.len() + 2, |play| play.1)
        };
        // In a single line, the next tile shows where this one went.
        let may_differ =
            step.end.is_none() && (layout.fives().is_some() || place + 2 == tables.len());
        let unsure = may_differ
            && matches!(step.deed, Deed::Play(tile, on) if tables[place].clone().play(tile, on) == Err(PlayError::EndNotNamed));
        LaidTile {
            numbers,
            from,
            counts: numbers.map(until),
            centre,
            upright: is_upright,
            unsure,
            link,
        }
    };
    (placed.into_iter().zip(&plays).enumerate().map(tile).collect(), size)
}
