//! What a hand adds to its match, in each of its readings.

use super::standing::{PointRange, Standing};
use crate::dominoes::round::audit::BestReadings;
use crate::dominoes::round::outcome::Outcome;
use crate::dominoes::{Claim, Finish, NextLead, RoundAudit, RoundRecord};

/// What the tiles of a hand of Fives scored.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Scores {
    /// Each score, with its side.
    InOrder(Vec<(usize, u32)>),
    /// Each side's sum, where readings that score in different orders were merged.
    Sums([u32; 4]),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tally {
    scores: Scores,
    /// The side that won the hand, and its points.
    win: Option<(usize, PointRange)>,
    next_leader: Option<usize>,
    pub(super) may_be_over: bool,
}

impl Tally {
    /// The different tallies of a hand's best readings. There is at least one.
    pub(super) fn all(
        round: &RoundRecord,
        best: &BestReadings,
        audit: &RoundAudit,
        next_lead: NextLead,
    ) -> Vec<Tally> {
        let (mut tallies, unended) = (Vec::new(), Outcome::of(None));
        for (reading, outcome) in &best.readings {
            // Nothing counts from a move that a later one shows to be illegal.
            let outcome = if audit.proof.is_some() { &unended } else { outcome };
            let legal = round.moves.iter().zip(&reading.made).take(audit.counts.len());
            let made = legal.map(|(step, made)| (round.rules.side_of(step.seat), made.score));
            let scores = if reading.is_order_known {
                Scores::InOrder(made.filter(|&(_, score)| score > 0).collect())
            } else {
                let mut sums = [0; 4];
                made.for_each(|(side, score)| sums[side] += score);
                Scores::Sums(sums)
            };
            let next_leader = match (next_lead, outcome.finish, round.moves.first()) {
                (NextLead::Winner, Some(Finish::Out(seat)), _) => Some(seat),
                (NextLead::Rotate, _, Some(lead)) => {
                    Some((lead.seat % round.players + 1) % round.players)
                }
                _ => None,
            };
            let may_be_over = outcome.points.is_some();
            let tally = |win| Tally { scores: scores.clone(), win, next_leader, may_be_over };
            tallies.extend(wins(round, outcome).into_iter().map(tally));
        }
        tallies.sort_unstable();
        tallies.dedup();
        tallies
    }

    /// Appends each way in which a match that was not won may stand after the hand.
    pub(super) fn add_to(&self, before: Standing, target: Option<u32>, after: &mut Vec<Standing>) {
        let (before, start) = (Standing { leader: self.next_leader, ..before }, after.len());
        let in_order = match &self.scores {
            Scores::InOrder(scores) => {
                after.push(before);
                &scores[..]
            }
            Scores::Sums(sums) => {
                after.extend(before.add_in_any_order(*sums, target));
                &[]
            }
        };
        let gains = in_order.iter().map(|&(side, score)| (side, PointRange::of(score)));
        for (side, points) in gains.chain(self.win) {
            for index in start..after.len() {
                let short = after[index].add(side, points, target);
                after.extend(short);
            }
        }
    }
}

/// Who may have won how much, with `None` for nobody. A claim that could be true is believed.
fn wins(round: &RoundRecord, outcome: &Outcome) -> Vec<Option<(usize, PointRange)>> {
    let Some(range) = &outcome.points else { return vec![None] };
    let claim = Some(round.claim).filter(|&claim| outcome.allows(claim, round));
    let claim = claim.unwrap_or_default();
    let claimed = claim.points.and_then(|points| u32::try_from(points).ok());
    let points =
        claimed.map_or(PointRange { least: *range.start(), most: *range.end() }, PointRange::of);
    let winners = (0..round.rules.sides(round.players)).map(Some).chain([None]);
    winners
        .filter(|&winner| claim.winner.is_none_or(|claimed| claimed == winner))
        .filter(|&winner| outcome.allows(Claim { winner: Some(winner), ..claim }, round))
        .map(|winner| winner.map(|side| (side, points)))
        .collect()
}
