//! Checks a recorded hand of any game, in which ends, passes and the deal may be left out.

use super::award::{Award, AwardKind, at_the_end, sums};
use super::best::{BestReadings, Ended, MatchContext};
use super::claims::bonuses_near;
use super::record::{Doubt, RoundAudit, RoundRecord};
use crate::dominoes::{Claim, DealError, Fault, Layout};

pub(in crate::dominoes) fn rule_on(record: &RoundRecord, context: MatchContext) -> RoundAudit {
    report(record, &BestReadings::of(record, context))
}

/// What the best readings agree on.
pub(in crate::dominoes) fn report(
    record: &RoundRecord,
    best: &Result<BestReadings, DealError>,
) -> RoundAudit {
    let rules = record.rules;
    let mut audit = RoundAudit {
        finish: None,
        doubt: None,
        winner: None,
        points: None,
        faults: Vec::new(),
        proof: None,
        counts: Vec::new(),
        scores: vec![None; rules.sides(record.players.min(4))],
        is_claim_checked: false,
        is_call_true: true,
        lacks_draws: false,
        layout: Layout::new(rules.set, rules.fives),
        awards: Vec::new(),
        believed: Claim::default(),
        deal: None,
        right_under: Vec::new(),
    };
    let best = match best {
        Ok(best) => best,
        Err(why) => return RoundAudit { faults: vec![Fault::BadDeal(*why)], ..audit },
    };
    let (all, Ended { reading, outcome, claim, .. }) = (|| best.readings.iter(), &best.readings[0]);
    let (refused, legal) = (reading.refused, reading.legal_moves());
    let count = |index: usize| {
        reading.made[index]
            .count
            .filter(|&count| all().all(|other| other.reading.made[index].count == Some(count)))
    };
    audit.counts = rules.fives.iter().flat_map(|_| 0..legal).map(count).collect();
    audit.lacks_draws =
        !record.moves.is_empty() && all().any(|other| other.reading.lacks_draws(&other.outcome));
    audit.proof = refused.and_then(|refusal| refusal.proof);
    audit.layout = match audit.proof {
        Some(_) => reading
            .layout
            .after(record.moves[..legal].iter().filter_map(|step| step.tile()).count()),
        None => reading.layout.clone(),
    };
    audit.deal.clone_from(&best.deal);
    if best.is_past_limit {
        return RoundAudit {
            doubt: Some(Doubt::PastLimit(legal.saturating_sub(1))),
            proof: None,
            ..audit
        };
    }

    audit.faults = false_scores(record, &best.readings);
    audit.faults.extend(
        refused.map(|refusal| Fault::IllegalMove { index: refusal.index, why: refusal.why }),
    );
    audit.faults.extend(outcome.false_remaining.map(|seat| Fault::WrongRemaining { seat }));
    audit.faults.extend(record.lines.iter().any(|line| !line.adds_up()).then_some(Fault::WrongSum));
    audit.faults.extend(claim.is_none().then_some(Fault::WrongResult { right_under: Vec::new() }));
    audit.is_call_true = record.moves.is_empty()
        || record.call.is_none_or(|call| all().any(|ended| ended.outcome.allows_call(call)));
    audit.is_claim_checked = record.has_claim()
        && all().all(|ended| {
            ended.claim.is_none_or(|claim| !record.moves.is_empty() && ended.outcome.proves(claim))
        });

    let differs = |Ended { reading: rival, outcome: ending, .. }: &Ended| {
        rival.scores != reading.scores
            || (ending.finish, ending.winner, ending.exact_points())
                != (outcome.finish, outcome.winner, outcome.exact_points())
    };
    if audit.proof.is_none() && all().any(differs) {
        return RoundAudit { doubt: Some(Doubt::Readings), ..audit };
    }
    (audit.finish, audit.winner, audit.points) =
        (outcome.finish, outcome.winner, outcome.exact_points());
    audit.believed = claim.filter(|_| all().all(|other| other.claim == *claim)).unwrap_or_default();
    if record.is_only_a_result() {
        (audit.winner, audit.points) =
            (audit.believed.winner, audit.believed.points.map(|points| points as u32));
    }
    add_scores(&mut audit, record, &best.readings);
    audit
}

/// The awards and each side's total, where the readings agree on the result.
fn add_scores(audit: &mut RoundAudit, record: &RoundRecord, readings: &[Ended]) {
    let (rules, Ended { reading, outcome, bonuses, .. }) = (&record.rules, &readings[0]);
    let moves = &record.moves[..reading.legal_moves()];
    audit.awards.clone_from(bonuses);
    if rules.fives.is_some() {
        let scores =
            |ended: &Ended| Vec::from_iter(ended.reading.made.iter().map(|made| made.score));
        let is_order_known = readings.iter().all(|other| other.reading.is_order_known)
            && readings[1..].iter().all(|other| scores(other) == scores(&readings[0]));
        for (index, (step, made)) in
            moves.iter().zip(&reading.made).enumerate().filter(|(_, it)| it.1.score > 0)
        {
            let (side, index) = (rules.side_of(step.seat), Some(index).filter(|_| is_order_known));
            audit.awards.push(Award { kind: AwardKind::Fives, side, points: made.score, index });
        }
    }
    let in_play = sums(&audit.awards);
    let may_be_over = audit.finish.is_some()
        || reading.refused.is_none() && readings.iter().any(|other| other.outcome.points.is_some());
    for (side, total) in audit.scores.iter_mut().enumerate() {
        let at_the_end = match audit.winner {
            Some(winner) if winner == Some(side) => audit.points,
            None if may_be_over => None,
            _ => Some(0),
        };
        *total = at_the_end.map(|points| points.saturating_add(in_play[side]));
    }

    let Some(side) = audit.winner.or(audit.believed.winner).flatten() else { return };
    let claimed = audit.believed.points.map(|points| (AwardKind::Claimed, points as u32));
    if record.is_only_a_result() {
        let claimed = claimed.filter(|claimed| claimed.1 > 0);
        return audit.awards.extend(claimed.map(|(kind, points)| Award {
            kind,
            side,
            points,
            index: None,
        }));
    }
    let is_agreed = readings.iter().all(|other| other.outcome.last_tile == outcome.last_tile);
    let last_tile = Some(outcome.last_tile).filter(|_| is_agreed).unwrap_or_default();
    let rest = audit.points.map(|points| (AwardKind::Pips, points)).or(claimed);
    audit.awards.extend(at_the_end(rules, moves, side, last_tile, rest));
}

fn false_scores(record: &RoundRecord, readings: &[Ended]) -> Vec<Fault> {
    let reading = &readings[0].reading;
    let moves = &record.moves[..reading.legal_moves()];
    let is_false = |(index, claimed): (usize, i64)| {
        if record.rules.fives.is_some() {
            let scored = reading.made[index].score;
            return (claimed != scored.into()).then_some(Fault::WrongScore { index, scored });
        }
        let of_last_tile =
            |ended: &Ended| at_the_end(&record.rules, moves, 0, ended.outcome.last_tile, None);
        let awards = |ended: &Ended| ended.bonuses.clone().into_iter().chain(of_last_tile(ended));
        let near = bonuses_near(moves, index, &Vec::from_iter(readings.iter().flat_map(awards)));
        let is_true = claimed == 0 || near.iter().any(|&bonus| claimed == bonus.into());
        (!is_true).then(|| Fault::WrongScore { index, scored: near.first().copied().unwrap_or(0) })
    };
    moves
        .iter()
        .enumerate()
        .filter_map(|(index, step)| Some((index, step.score?)))
        .filter_map(is_false)
        .collect()
}
