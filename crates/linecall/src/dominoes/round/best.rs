//! Chooses among the readings of a recorded hand.

use std::cmp::Reverse;

use super::award::{Award, NO_TARGET, Room, for_passes, sums};
use super::claims::{believed, taken_at_their_word};
use super::outcome::Outcome;
use super::reading::Reading;
use super::readings::{SearchMode, longest};
use super::record::RoundRecord;
use super::remaining::deal_shown;
use crate::dominoes::{Claim, DealError, Finish, Tile};

/// A reading, with one way in which it may end.
pub(in crate::dominoes) struct Ended {
    pub(in crate::dominoes) reading: Reading,
    pub(in crate::dominoes) outcome: Outcome,
    /// What was scored before the end, but for the counts of Fives.
    pub(in crate::dominoes) bonuses: Vec<Award>,
    /// What the record says of the end; `None` if that is false.
    pub(in crate::dominoes) claim: Option<Claim>,
}

/// The readings of a record that are as good as any. There is at least one.
pub(in crate::dominoes) struct BestReadings {
    pub(in crate::dominoes) readings: Vec<Ended>,
    pub(in crate::dominoes) is_past_limit: bool,
    /// The deal that the remaining tiles show.
    pub(in crate::dominoes) deal: Option<Vec<Vec<Tile>>>,
}

/// What a match adds to the record of one of its hands.
#[derive(Clone, Copy)]
pub(in crate::dominoes) struct MatchContext {
    /// Whether another hand follows, which says that this one is over.
    pub(in crate::dominoes) is_followed: bool,
    /// Whether it matters who scored first.
    pub(in crate::dominoes) keeps_order: bool,
    /// Whether each reading keeps the ends after every move.
    pub(in crate::dominoes) keeps_ends: bool,
    /// The most that each side may lack of the target.
    pub(in crate::dominoes) room: Room,
}

impl MatchContext {
    /// For a hand on its own.
    pub(in crate::dominoes) const NONE: MatchContext =
        MatchContext { is_followed: false, keeps_order: false, keeps_ends: false, room: NO_TARGET };
}

impl Ended {
    fn new(record: &RoundRecord, reading: Reading, mut outcome: Outcome, room: Room) -> Ended {
        // The hand had not ended at a move that a later one shows to be illegal.
        if reading.refused.is_some_and(|refusal| refusal.proof.is_some()) {
            outcome = Outcome::default();
        }
        let (moves, goes_on) = (&record.moves[..reading.legal_moves()], outcome.points.is_none());
        let (bonuses, are_paid) = match record.is_only_a_result() {
            true => taken_at_their_word(record, room),
            false => (for_passes(&record.rules, record.players, moves, goes_on, room), true),
        };
        let in_play = if record.rules.fives.is_some() { reading.scores } else { sums(&bonuses) };
        let claim = believed(record, &outcome, in_play).filter(|_| are_paid);
        Ended { reading, outcome, bonuses, claim }
    }
}

impl BestReadings {
    /// Most records are clean, and following only the readings with no false score finds that out.
    pub(in crate::dominoes) fn of(
        record: &RoundRecord,
        context: MatchContext,
    ) -> Result<BestReadings, DealError> {
        let deal = deal_shown(record);
        let search = |is_greedy, keeps_order| {
            let mut start = Reading::new(record, record.hands.as_deref().or(deal.as_deref()))?;
            start.keeps_ends = context.keeps_ends;
            let found = longest(record, start, SearchMode { is_greedy, keeps_order });
            let is_past_limit = found.is_err();
            let readings = best_of(record, found.unwrap_or_else(|one| vec![*one]), context);
            Ok(BestReadings { readings, is_past_limit, deal: deal.clone() })
        };
        let greedy = match search(true, context.keeps_order)? {
            found if found.is_past_limit && context.keeps_order => search(true, false)?,
            found => found,
        };
        let has_claims =
            || record.rules.fives.is_some() && record.moves.iter().any(|step| step.score.is_some());
        if greedy.is_past_limit || greedy.is_clean() || !has_claims() {
            return Ok(greedy);
        }
        Ok(Some(search(false, context.keeps_order)?)
            .filter(|all| !all.is_past_limit)
            .unwrap_or(greedy))
    }

    fn is_clean(&self) -> bool {
        let Ended { reading, claim, .. } = &self.readings[0];
        reading.refused.is_none() && reading.false_scores == 0 && claim.is_some()
    }
}

fn best_of(record: &RoundRecord, found: Vec<Reading>, context: MatchContext) -> Vec<Ended> {
    let has_claim = record.has_claim();
    let is_followed = context.is_followed && found[0].refused.is_none();
    let mut readings = Vec::with_capacity(found.len());
    for reading in found {
        let (outcome, other) = reading.outcomes(record);
        let other = other.map(|other| Ended::new(record, reading.clone(), other, context.room));
        readings.push(Ended::new(record, reading, outcome, context.room));
        readings.extend(other);
    }
    let merit = |Ended { reading, outcome, claim, .. }: &Ended| {
        let has_end = (has_claim || is_followed) && outcome.points.is_some();
        (
            reading.false_scores,
            outcome.false_remaining.is_some(),
            Reverse((claim.is_some(), has_end)),
        )
    };
    if readings.len() > 1 {
        readings.sort_by_key(|ended| {
            (
                merit(ended),
                ended.reading.refused.map(|refusal| (Reverse(refusal.index), refusal.why)),
            )
        });
        let best = merit(&readings[0]);
        readings.retain(|ended| merit(ended) == best);
    }
    // With no deal a block cannot always be proved. If one is possible and the record claims a
    // result or goes on to another hand, believe it.
    for Ended { outcome, claim, .. } in readings.iter_mut().filter(|_| !record.moves.is_empty()) {
        if outcome.finish.is_none()
            && outcome.points.is_some()
            && (is_followed || has_claim && claim.is_some())
        {
            outcome.finish = Some(Finish::Blocked);
        }
    }
    readings
}
