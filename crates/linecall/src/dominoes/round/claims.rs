//! What the scores that a record writes down say of a hand.

use super::award::{Award, AwardKind, Room, is_paid};
use super::outcome::Outcome;
use super::record::{RoundRecord, ScoreLine};
use super::remaining::may_make;
use super::step::Step;
use crate::dominoes::Claim;

impl ScoreLine {
    /// Whether its parts make its points.
    pub fn adds_up(&self) -> bool {
        self.parts.is_empty()
            || self.parts.iter().map(|&part| i128::from(part)).sum::<i128>() == self.points.into()
    }
}

impl RoundRecord {
    /// What a side's lines make together, if it has any.
    pub fn written_score(&self, side: usize) -> Option<i64> {
        let own = self.lines.iter().filter(|line| line.side == side);
        own.map(|line| line.points).reduce(i64::saturating_add)
    }
}

/// Both claims at once, unless they differ.
fn both(one: Claim, other: Claim) -> Option<Claim> {
    let agree = one.winner.zip(other.winner).is_none_or(|(a, b)| a == b)
        && one.points.zip(other.points).is_none_or(|(a, b)| a == b);
    agree.then_some(Claim {
        winner: one.winner.or(other.winner),
        points: one.points.or(other.points),
    })
}

/// Each thing that the lines may say of the end, where the sides scored so much in play.
fn meanings(record: &RoundRecord, in_play: [u32; 4], may_be_over: bool) -> Vec<Claim> {
    let sides = record.rules.sides(record.players).min(4);
    let written = (0..sides).filter_map(|side| Some((side, record.written_score(side)?)));
    let beyond: Vec<_> =
        written.clone().filter(|&(side, score)| score != in_play[side].into()).collect();
    let win = |side, points| Claim { winner: Some(Some(side)), points };
    match beyond[..] {
        _ if record.lines.iter().any(|line| line.side >= sides) => Vec::new(),
        [(side, score)] => vec![
            win(side, Some(score.saturating_sub(in_play[side].into()))),
            win(side, Some(score)),
        ],
        [] if !may_be_over || record.claim.points.is_some() => vec![Claim::default()],
        // Each line is what its side scored in play, so it is a bonus alone or says that nothing was added.
        [] => {
            let is_bonus = |side: &usize| {
                written.clone().count() < sides && record.written_score(*side) != Some(0)
            };
            let as_points = written.clone().map(|(side, score)| win(side, Some(score)));
            let others = (0..sides).filter(is_bonus).map(|side| win(side, None));
            as_points.chain([Claim { winner: None, points: Some(0) }]).chain(others).collect()
        }
        _ => Vec::new(),
    }
}

/// What a record claims of the end of its hand, or `None` if that cannot be true of this outcome.
pub(super) fn believed(
    record: &RoundRecord,
    outcome: &Outcome,
    in_play: [u32; 4],
) -> Option<Claim> {
    let allows = |&claim: &Claim| outcome.allows(claim, record);
    if record.moves.is_empty() {
        let scorer = scorer(record);
        let written = scorer.map_or(Claim::default(), |side| {
            let lines = record.lines.iter().filter(|line| line.side == side && !line.is_for_passes);
            let points = lines.fold(0, |sum: i64, line| sum.saturating_add(line.points));
            Claim {
                winner: if points == 0 {
                    record.claim.winner.or(Some(None))
                } else {
                    Some(Some(side))
                },
                points: Some(points),
            }
        });
        let is_sound = |line: &ScoreLine| {
            u32::try_from(line.points).is_ok()
                && line.side < record.rules.sides(record.players).min(4)
        };
        let is_possible = |claim: &Claim| {
            record.lines.iter().all(is_sound) && allows(claim) && may_make(record, *claim)
        };
        return both(record.claim, written).filter(is_possible);
    }
    if record.call.is_some_and(|call| !outcome.allows_call(call)) {
        return None;
    }
    if record.lines.is_empty() {
        return Some(record.claim).filter(allows);
    }
    let meanings = meanings(record, in_play, outcome.points.is_some());
    let mut possible =
        meanings.into_iter().filter_map(|meaning| both(record.claim, meaning)).filter(allows);
    let first = possible.next()?;
    // Only what all the possible meanings agree on is believed.
    Some(possible.fold(first, |one, other| Claim {
        winner: one.winner.filter(|_| one.winner == other.winner),
        points: one.points.filter(|_| one.points == other.points),
    }))
}

/// In a hand with no moves, the side whose lines are taken for the score at its end.
fn scorer(record: &RoundRecord) -> Option<usize> {
    let mut lines = record
        .lines
        .iter()
        .rev()
        .filter(|line| !line.is_for_passes && record.claim.points.is_none());
    let scored = lines.clone().filter(|line| line.points != 0);
    let winners = scored.clone().find(|line| record.claim.winner == Some(Some(line.side)));
    winners.or(scored.clone().next()).or(lines.next()).map(|line| line.side)
}

/// What the other lines of a hand with no moves give, and whether none is a bonus that is not paid.
pub(super) fn taken_at_their_word(record: &RoundRecord, mut room: Room) -> (Vec<Award>, bool) {
    let (scorer, mut awards, mut are_paid) = (scorer(record), Vec::new(), true);
    for line in record.lines.iter().filter(|line| line.is_for_passes || Some(line.side) != scorer) {
        let (Ok(points @ 1..), Some(room)) = (u32::try_from(line.points), room.get_mut(line.side))
        else {
            continue;
        };
        let is_capped = line.is_for_passes && record.rules.pays_passes();
        let kind = if is_capped { AwardKind::AllPass } else { AwardKind::Claimed };
        if is_capped && !is_paid(room, points) {
            are_paid = false;
        } else {
            awards.push(Award { kind, side: line.side, points, index: None });
        }
    }
    (awards, are_paid)
}

/// In a single line, the bonuses that a move may be said to score: those of the last tile up to it,
/// with the passes that followed, and those of the passes just before it.
pub(super) fn bonuses_near(moves: &[Step], index: usize, awards: &[Award]) -> Vec<u32> {
    let tile_before = |end: usize| moves[..end].iter().rposition(|step| step.tile().is_some());
    let is_near = |award: &&Award| match award.index {
        Some(at) if award.kind.is_for_passes() => {
            let next = moves[at..].iter().position(|step| step.tile().is_some());
            (tile_before(at).unwrap_or(0)..=next.map_or(moves.len(), |next| at + next))
                .contains(&index)
        }
        at => at == Some(index) && award.kind != AwardKind::Pips,
    };
    awards.iter().filter(is_near).map(|award| award.points).collect()
}
