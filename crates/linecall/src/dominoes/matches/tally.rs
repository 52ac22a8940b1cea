//! What a hand adds to its match, in each of its readings.

use super::standing::{PointRange, Standing};
use crate::dominoes::round::best::{BestReadings, Ended};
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
    /// Each bonus in play, with its side and whether it is for passes.
    bonuses: Vec<(usize, u32, bool)>,
    /// The side that won the hand, and its points.
    win: Option<(usize, PointRange)>,
    /// A bit for each seat that may not lead the next hand.
    barred: u8,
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
        let mut tallies = Vec::new();
        for Ended { reading, outcome, bonuses, claim } in &best.readings {
            let legal = round.moves.iter().zip(&reading.made).take(audit.counts.len());
            let made = legal.map(|(step, made)| (round.rules.side_of(step.seat), made.score));
            let scores = if reading.is_order_known {
                Scores::InOrder(made.filter(|&(_, score)| score > 0).collect())
            } else {
                let mut sums = [0; 4];
                made.for_each(|(side, score)| sums[side] += score);
                Scores::Sums(sums)
            };
            let may_lead = |seat: usize, winner: Option<usize>| match (
                next_lead,
                outcome.finish,
                round.moves.first(),
            ) {
                (NextLead::Winner, Some(Finish::Out(out)), _) => seat == out,
                (NextLead::Rotate, _, Some(lead)) => {
                    seat == (lead.seat % round.players + 1) % round.players
                }
                (NextLead::WinningSide, ..) => {
                    winner.is_none_or(|side| round.rules.side_of(seat) == side)
                }
                _ => true,
            };
            let tally = |win: Option<(usize, PointRange)>| Tally {
                scores: scores.clone(),
                bonuses: bonuses
                    .iter()
                    .map(|it| (it.side, it.points, it.kind.is_for_passes()))
                    .collect(),
                win,
                barred: (0..4)
                    .filter(|&seat| !may_lead(seat, win.map(|win| win.0)))
                    .map(|seat| 1 << seat)
                    .sum(),
                may_be_over: outcome.points.is_some(),
            };
            tallies.extend(wins(round, outcome, claim.unwrap_or_default()).into_iter().map(tally));
        }
        tallies.sort_unstable();
        tallies.dedup();
        tallies
    }

    /// Appends each way in which a match that was not won may stand after the hand.
    pub(super) fn add_to(&self, before: Standing, target: Option<u32>, after: &mut Vec<Standing>) {
        let (before, start) = (Standing { barred: self.barred, ..before }, after.len());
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
        let counts = in_order.iter().map(|&(side, score)| (side, score, false));
        let gains = counts.chain(self.bonuses.iter().copied());
        let gains = gains
            .map(|(side, points, is_for_passes)| (side, PointRange::of(points), is_for_passes));
        for (side, points, is_for_passes) in
            gains.chain(self.win.map(|(side, points)| (side, points, false)))
        {
            for index in start..after.len() {
                let other = match is_for_passes {
                    true => after[index].add_short_of(side, points.least, target),
                    false => after[index].add(side, points, target),
                };
                after.extend(other);
            }
        }
    }
}

/// Who may have won how much, with `None` for nobody. `claim` is what is believed of that.
fn wins(round: &RoundRecord, outcome: &Outcome, claim: Claim) -> Vec<Option<(usize, PointRange)>> {
    let Some(range) = &outcome.points else { return vec![None] };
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
