//! How a hand stands, as far as that can be known.

use std::ops::RangeInclusive;

use super::record::RoundRecord;
use crate::dominoes::{Claim, Finish, HandResult};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::dominoes) struct Outcome {
    /// `None` if the hand goes on or, where it has `points`, may be blocked with nothing to show it.
    pub(in crate::dominoes) finish: Option<Finish>,
    /// `Some(None)` is a tie.
    pub(in crate::dominoes) winner: Option<Option<usize>>,
    /// What a winner could have scored; `None` if the hand cannot be over.
    pub(in crate::dominoes) points: Option<RangeInclusive<u32>>,
}

impl Outcome {
    pub(in crate::dominoes) fn of(result: Option<HandResult>) -> Outcome {
        Outcome {
            finish: result.map(|result| result.finish),
            winner: result.map(|result| result.winner),
            points: result.map(|result| result.points..=result.points),
        }
    }

    pub(super) fn exact_points(&self) -> Option<u32> {
        self.points
            .clone()
            .filter(|points| self.winner.is_some() && points.start() == points.end())
            .map(|points| *points.end())
    }

    /// Whether a claim about this hand could be true.
    pub(in crate::dominoes) fn allows(&self, claim: Claim, record: &RoundRecord) -> bool {
        let Some(range) = &self.points else { return claim == Claim::default() };
        let may_tie = self.winner.or(claim.winner).is_none_or(|winner| winner.is_none());
        let may_win = self.winner.or(claim.winner).is_none_or(|winner| {
            winner.is_some_and(|side| side < record.rules.sides(record.players))
        });
        let scores = |points: i64| {
            may_tie && points == 0
                || may_win
                    && u32::try_from(points).is_ok_and(|points| range.contains(&points))
                    && (record.rules.fives.is_none() || points % 5 == 0)
        };
        claim.winner.zip(self.winner).is_none_or(|(claimed, winner)| claimed == winner)
            && claim.points.map_or(may_tie || may_win, scores)
    }

    /// Whether a claim that it allows is sure to be true.
    pub(super) fn proves(&self, claim: Claim) -> bool {
        (claim.winner.is_none() || self.winner.is_some())
            && (claim.points.is_none() || self.exact_points().is_some())
    }
}
