//! Checks a recorded hand of any game, in which ends, passes and the deal may be left out.

use std::cmp::Reverse;

use super::outcome::Outcome;
use super::reading::Reading;
use super::readings::{SearchMode, longest};
use super::record::{Doubt, RoundAudit, RoundRecord};
use super::step::Deed;
use crate::dominoes::{
    BlockWinner, Claim, DealError, Fault, Finish, Layout, Points, Rules, Setting,
};

/// The readings of a record that are as good as any, each with how it ends. There is at least one.
pub(in crate::dominoes) struct BestReadings {
    pub(in crate::dominoes) readings: Vec<(Reading, Outcome)>,
    pub(in crate::dominoes) is_past_limit: bool,
}

/// What a match adds to the record of one of its hands. The default is for a hand on its own.
#[derive(Clone, Copy, Default)]
pub(in crate::dominoes) struct MatchContext {
    /// Whether another hand follows, which says that this one is over.
    pub(in crate::dominoes) is_followed: bool,
    /// Whether it matters who scored first.
    pub(in crate::dominoes) keeps_order: bool,
}

/// Replays a record under every reading of its unnamed ends and unwritten draws, and reports what
/// the best agree on.
///
/// A reading is better if it stays legal for longer, then if fewer claimed scores are false in it,
/// then if the claimed result is true of it, then if it has a result to compare that with.
pub fn audit_round(record: &RoundRecord) -> RoundAudit {
    report(record, &BestReadings::of(record, MatchContext::default()))
}

impl BestReadings {
    /// Most records are clean, and following only the readings with no false score finds that out.
    pub(in crate::dominoes) fn of(
        record: &RoundRecord,
        MatchContext { is_followed, keeps_order }: MatchContext,
    ) -> Result<BestReadings, DealError> {
        let search = |is_greedy, keeps_order| {
            let found =
                longest(record, Reading::new(record)?, SearchMode { is_greedy, keeps_order });
            let is_past_limit = found.is_err();
            let readings = found.unwrap_or_else(|one| vec![*one]);
            Ok(BestReadings { readings: best_of(record, readings, is_followed), is_past_limit })
        };
        let greedy = match search(true, keeps_order)? {
            found if found.is_past_limit && keeps_order => search(true, false)?,
            found => found,
        };
        let has_claims =
            || record.rules.fives.is_some() && record.moves.iter().any(|step| step.score.is_some());
        if greedy.is_past_limit || greedy.is_clean(record) || !has_claims() {
            return Ok(greedy);
        }
        Ok(Some(search(false, keeps_order)?).filter(|all| !all.is_past_limit).unwrap_or(greedy))
    }

    fn is_clean(&self, record: &RoundRecord) -> bool {
        let (reading, outcome) = &self.readings[0];
        reading.refused.is_none()
            && reading.false_scores == 0
            && outcome.allows(record.claim, record)
    }
}

fn best_of(
    record: &RoundRecord,
    found: Vec<Reading>,
    is_followed: bool,
) -> Vec<(Reading, Outcome)> {
    let has_claim = record.claim != Claim::default();
    let is_followed = is_followed && found[0].refused.is_none();
    let mut readings = Vec::with_capacity(found.len());
    for reading in found {
        let (outcome, other) = reading.outcomes();
        let other = other.map(|other| (reading.clone(), other));
        readings.push((reading, outcome));
        readings.extend(other);
    }
    let merit = |(reading, outcome): &(Reading, Outcome)| {
        let has_end = (has_claim || is_followed) && outcome.points.is_some();
        (reading.false_scores, Reverse((outcome.allows(record.claim, record), has_end)))
    };
    if readings.len() > 1 {
        readings.sort_by_key(|pair| {
            (merit(pair), pair.0.refused.map(|refusal| (Reverse(refusal.index), refusal.why)))
        });
        let best = merit(&readings[0]);
        readings.retain(|pair| merit(pair) == best);
    }
    // With no deal a block cannot always be proved. If one is possible and the record claims a
    // result or goes on to another hand, believe it.
    for (_, outcome) in &mut readings {
        if outcome.finish.is_none()
            && outcome.points.is_some()
            && (is_followed || has_claim && outcome.allows(record.claim, record))
        {
            outcome.finish = Some(Finish::Blocked);
        }
    }
    readings
}

pub(in crate::dominoes) fn report(
    record: &RoundRecord,
    best: &Result<BestReadings, DealError>,
) -> RoundAudit {
    let (rules, claim, sides) =
        (record.rules, record.claim, record.rules.sides(record.players.min(4)));
    let mut audit = RoundAudit {
        finish: None,
        doubt: None,
        winner: None,
        points: None,
        faults: Vec::new(),
        proof: None,
        counts: Vec::new(),
        scores: vec![None; sides],
        is_claim_checked: false,
        lacks_draws: false,
        layout: Layout::new(rules.set, rules.fives),
    };
    let best = match best {
        Ok(best) => best,
        Err(why) => return RoundAudit { faults: vec![Fault::BadDeal(*why)], ..audit },
    };
    let (reading, outcome) = &best.readings[0];
    let refused = reading.refused;
    let legal = refused.map_or(reading.made.len(), |refusal| refusal.index);
    let count = |index: usize| {
        reading.made[index].count.filter(|&count| {
            best.readings.iter().all(|(other, _)| other.made[index].count == Some(count))
        })
    };
    audit.counts = rules.fives.iter().flat_map(|_| 0..legal).map(count).collect();
    audit.lacks_draws = best.readings.iter().any(|(other, ending)| other.lacks_draws(ending));
    audit.layout = if refused.is_some_and(|refusal| refusal.proof.is_some()) {
        before(record, &reading.layout, legal)
    } else {
        reading.layout.clone()
    };
    if best.is_past_limit {
        return RoundAudit { doubt: Some(Doubt::PastLimit(legal.saturating_sub(1))), ..audit };
    }

    for (index, (step, made)) in record
        .moves
        .iter()
        .zip(&reading.made)
        .enumerate()
        .take(if reading.false_scores > 0 { legal } else { 0 })
    {
        let is_false = step.score.is_some_and(|claimed| claimed != made.score.into());
        audit.faults.extend(is_false.then_some(Fault::WrongScore { index, scored: made.score }));
    }
    audit.faults.extend(
        refused.map(|refusal| Fault::IllegalMove { index: refusal.index, why: refusal.why }),
    );
    audit.proof = refused.and_then(|refusal| refusal.proof);
    // The hand had not ended at a move that a later one shows to be illegal.
    let outcome = if audit.proof.is_some() { &Outcome::of(None) } else { outcome };
    let is_true = outcome.allows(claim, record);
    audit.faults.extend(
        (!is_true).then(|| Fault::WrongResult { right_under: settings_that_mend(record, reading) }),
    );
    audit.is_claim_checked = claim != Claim::default()
        && (!is_true || best.readings.iter().all(|(_, ending)| ending.proves(claim)));

    let differs = |(rival, ending): &(Reading, Outcome)| {
        rival.scores != reading.scores
            || (ending.finish, ending.winner, ending.exact_points())
                != (outcome.finish, outcome.winner, outcome.exact_points())
    };
    if audit.proof.is_none() && best.readings.iter().any(differs) {
        return RoundAudit { doubt: Some(Doubt::Readings), ..audit };
    }
    (audit.finish, audit.winner, audit.points) =
        (outcome.finish, outcome.winner, outcome.exact_points());
    let may_be_over = audit.finish.is_some()
        || refused.is_none() && best.readings.iter().any(|(_, ending)| ending.points.is_some());
    for (side, total) in audit.scores.iter_mut().enumerate() {
        let own = record
            .moves
            .iter()
            .zip(&reading.made)
            .take(legal)
            .filter(|(step, _)| rules.side_of(step.seat) == side);
        let at_the_end = match outcome.winner {
            Some(winner) if winner == Some(side) => audit.points,
            None if may_be_over => None,
            _ => Some(0),
        };
        *total = at_the_end.map(|points| points + own.map(|(_, made)| made.score).sum::<u32>());
    }
    audit
}

/// A layout as it was before a move.
fn before(record: &RoundRecord, later: &Layout, index: usize) -> Layout {
    let mut layout = Layout::new(record.rules.set, record.rules.fives);
    let tiles = record.moves[..index]
        .iter()
        .filter_map(|step| if let Deed::Play(tile, _) = step.deed { Some(tile) } else { None });
    for (tile, joined) in tiles.zip(later.tiles()) {
        let end = layout.ends_for(tile, None).find(|end| Some(end.place) == joined.touches);
        layout.lay(tile, end);
    }
    layout
}

fn settings_that_mend(record: &RoundRecord, reading: &Reading) -> Vec<Setting> {
    let mut candidates = Vec::new();
    for reserve in [Some(record.rules.reserve), reading.boneyard()].into_iter().flatten() {
        for &block_winner in BlockWinner::ALL {
            for &points in Points::ALL {
                let mut settings = vec![
                    Setting::Points(points),
                    Setting::BlockWinner(block_winner),
                    Setting::Reserve(reserve),
                ];
                settings.retain(|&setting| record.rules.with(setting) != record.rules);
                candidates.push(settings);
            }
        }
    }
    candidates.sort_by_key(Vec::len);
    let mends = |settings: &Vec<Setting>| {
        let changed = RoundRecord {
            rules: settings.iter().copied().fold(record.rules, Rules::with),
            ..record.clone()
        };
        // A change of rules is no help if it makes the result true but some move illegal.
        BestReadings::of(&changed, MatchContext::default()).is_ok_and(|best| {
            let (other, outcome) = &best.readings[0];
            other.refused == reading.refused
                && outcome.allows(record.claim, record)
                && outcome.proves(record.claim)
        })
    };
    candidates.into_iter().find(mends).unwrap_or_default()
}
