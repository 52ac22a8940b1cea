//! Checks a recorded match: each hand, who leads it, and the totals.

use std::collections::BTreeSet;

use super::record::{MatchAudit, MatchRecord};
use crate::dominoes::round::audit::{Best, report};
use crate::dominoes::round::outcome::Outcome;
use crate::dominoes::{Fault, Finish, MAX_READINGS, NextLead, RoundAudit};

/// How a match may stand. Where the readings of a hand differ, there are several.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    /// The hand of each wrong leader, and who had to lead it.
    wrong_leaders: Vec<(usize, usize)>,
    unfinished: Vec<usize>,
    /// At least what each side has.
    totals: [u32; 4],
    is_unknown: [bool; 4],
    /// The winner, the hand, and the totals at that moment.
    won: Option<(usize, usize, [u32; 4])>,
    leader: Option<usize>,
}

impl Standing {
    fn add(&mut self, side: usize, points: u32, round: usize, target: Option<u32>) {
        self.totals[side] = self.totals[side].saturating_add(points);
        if self.won.is_none() && target.is_some_and(|target| self.totals[side] >= target) {
            self.won = Some((side, round, self.totals));
        }
    }

    /// `scores` are those of the hand's legal moves.
    fn after(
        mut self,
        record: &MatchRecord,
        index: usize,
        scores: impl Iterator<Item = u32>,
        outcome: &Outcome,
        audit: &RoundAudit,
    ) -> Standing {
        let (round, target) = (&record.rounds[index], record.target);
        let led = round.moves.first().map(|step| step.seat);
        self.wrong_leaders.extend(
            self.leader
                .filter(|&leader| led.is_some_and(|led| led != leader))
                .map(|leader| (index, leader)),
        );
        for (step, score) in round.moves.iter().zip(scores) {
            self.add(round.rules.side_of(step.seat), score, index, target);
        }
        let is_believed =
            !audit.faults.iter().any(|fault| matches!(fault, Fault::WrongResult { .. }));
        let claimed = round
            .claim
            .points
            .and_then(|points| u32::try_from(points).ok())
            .filter(|_| is_believed);
        match (outcome.winner.or(round.claim.winner.filter(|_| is_believed)), &outcome.points) {
            (Some(None), _) => {}
            (Some(Some(side)), Some(range)) => {
                let points = outcome.exact_points().or(claimed);
                self.is_unknown[side] |= points.is_none();
                self.add(side, points.unwrap_or(*range.start()), index, target);
            }
            (None, Some(_)) if self.won.is_none() => self.is_unknown = [true; 4],
            (_, None)
                if self.won.is_none()
                    && index + 1 < record.rounds.len()
                    && audit.faults.is_empty() =>
            {
                self.unfinished.push(index)
            }
            _ => {}
        }
        self.leader = match (record.next_lead, outcome.finish) {
            (NextLead::Winner, Some(Finish::Out(seat))) => Some(seat),
            (NextLead::Rotate, _) => led.map(|led| (led % round.players + 1) % round.players),
            _ => None,
        };
        self
    }

    fn faults(&self, record: &MatchRecord, sides: usize) -> Vec<(Option<usize>, Fault)> {
        let leaders = self
            .wrong_leaders
            .iter()
            .map(|&(round, seat)| (Some(round), Fault::WrongLeader { seat }));
        let mut faults: Vec<_> = leaders
            .chain(self.unfinished.iter().map(|&round| (Some(round), Fault::UnfinishedRound)))
            .collect();
        faults.extend(
            self.won
                .map(|won| won.1 + 1)
                .filter(|&next| next < record.rounds.len())
                .map(|next| (Some(next), Fault::RoundAfterEnd)),
        );
        let may_have_won = |side: usize| {
            self.won.is_some_and(|won| won.0 == side) || side < sides && self.is_unknown[side]
        };
        faults.extend(
            record
                .winner
                .filter(|&side| !may_have_won(side))
                .map(|_| (None, Fault::WrongResult { right_under: Vec::new() })),
        );
        // A hand in which the target is reached may be played out, and then counted to its end.
        let agrees = |claimed: &[i64], totals: [u32; 4]| {
            let is_right = |side: usize| {
                claimed[side] == totals[side].into()
                    || self.is_unknown[side] && claimed[side] > totals[side].into()
            };
            claimed.len() == sides && (0..sides).all(is_right)
        };
        let is_wrong = |claimed: &&Vec<i64>| {
            !agrees(claimed, self.totals) && !self.won.is_some_and(|won| agrees(claimed, won.2))
        };
        faults.extend(record.totals.as_ref().filter(is_wrong).map(|_| (None, Fault::WrongTotal)));
        faults
    }

    fn result(&self, sides: usize) -> (Option<usize>, Vec<Option<u32>>) {
        let totals = self.won.map_or(self.totals, |won| won.2);
        let winner = self
            .won
            .map(|won| won.0)
            .filter(|&winner| (0..sides).all(|side| side == winner || !self.is_unknown[side]));
        (winner, (0..sides).map(|side| (!self.is_unknown[side]).then_some(totals[side])).collect())
    }
}

/// Audits each hand, and adds up what its legal moves score. A fault stops only its own hand.
pub fn audit_match(record: &MatchRecord) -> MatchAudit {
    let sides = record.rounds.first().map_or(0, |round| round.rules.sides(round.players.min(4)));
    let (mut standings, mut rounds, mut is_past_limit) =
        (BTreeSet::from([Standing::default()]), Vec::new(), false);
    for index in 0..record.rounds.len() {
        if is_past_limit || standings.iter().all(|standing| standing.won.is_some()) {
            break;
        }
        let round = record.round(index);
        // In the last hand of a game of Fives, it matters who scored first.
        let best =
            Best::of(&round, round.rules.fives.is_some() && index + 1 == record.rounds.len());
        let audit = report(&round, &best);
        if let Ok(best) = best {
            let (legal, unended) =
                (audit.counts.len(), Outcome { finish: None, winner: None, points: None });
            let ends = |standing: Standing| {
                let (audit, unended) = (&audit, &unended);
                best.readings.iter().map(move |(reading, outcome)| match standing.won {
                    Some(_) => standing.clone(),
                    None => {
                        let scores = reading.made.iter().take(legal).map(|made| made.score);
                        standing.clone().after(
                            record,
                            index,
                            scores,
                            if audit.proof.is_some() { unended } else { outcome },
                            audit,
                        )
                    }
                })
            };
            is_past_limit = best.is_past_limit
                || standings.len().saturating_mul(best.readings.len()) > 16 * MAX_READINGS;
            if !is_past_limit {
                standings = standings.into_iter().flat_map(ends).collect();
            }
        }
        rounds.push(audit);
    }

    let fewest = standings.iter().map(|standing| standing.faults(record, sides).len()).min();
    standings.retain(|standing| Some(standing.faults(record, sides).len()) == fewest);
    let best = standings.first().cloned().unwrap_or_default();
    rounds.truncate(best.won.filter(|_| !is_past_limit).map_or(usize::MAX, |won| won.1 + 1));
    let mut faults = if is_past_limit { Vec::new() } else { best.faults(record, sides) };
    let in_hands = rounds.iter().enumerate().flat_map(|(index, audit)| {
        audit.faults.iter().map(move |fault| (Some(index), fault.clone()))
    });
    faults.extend(in_hands);
    faults.sort_by_key(|(round, _)| round.unwrap_or(usize::MAX));
    let is_ambiguous =
        is_past_limit || standings.iter().any(|other| other.result(sides) != best.result(sides));
    let (winner, totals) =
        if is_ambiguous { (None, vec![None; sides]) } else { best.result(sides) };
    MatchAudit { winner, is_ambiguous, totals, faults, rounds }
}
