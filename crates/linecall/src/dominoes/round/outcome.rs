//! How a hand stands, as far as that can be known.

use std::ops::RangeInclusive;

use crate::dominoes::{Claim, Finish, HandResult};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::dominoes) struct Outcome {
    pub(in crate::dominoes) finish: Option<Finish>,
    /// `Some(None)` is a tie.
    pub(in crate::dominoes) winner: Option<Option<usize>>,
    /// What a winner could have scored; `None` if the hand cannot be over.
    pub(in crate::dominoes) points: Option<RangeInclusive<u32>>,
}

impl Outcome {
    pub(super) fn of(result: Option<HandResult>) -> Outcome {
        Outcome {
            finish: result.map(|result| result.finish),
            winner: result.map(|result| result.winner),
            points: result.map(|result| result.points..=result.points),
        }
    }

    pub(in crate::dominoes) fn exact_points(&self) -> Option<u32> {
        self.points
            .clone()
            .filter(|points| self.winner.is_some() && points.start() == points.end())
            .map(|points| *points.end())
    }

    /// Whether the claim could be true, in a hand of so many sides.
    pub(super) fn bears_out(&self, claim: Claim, sides: usize) -> bool {
        let Some(range) = &self.points else { return claim == Claim::default() };
        let may_tie = self.winner.or(claim.winner).is_none_or(|winner| winner.is_none());
        let may_win = self
            .winner
            .or(claim.winner)
            .is_none_or(|winner| winner.is_some_and(|side| side < sides));
        let scores = |points: i64| {
            may_tie && points == 0
                || may_win && u32::try_from(points).is_ok_and(|points| range.contains(&points))
        };
        claim.winner.zip(self.winner).is_none_or(|(claimed, winner)| claimed == winner)
            && claim.points.map_or(may_tie || may_win, scores)
    }

    /// Whether a claim that it bears out is sure to be true.
    pub(super) fn proves(&self, claim: Claim) -> bool {
        (claim.winner.is_none() || self.winner.is_some())
            && (claim.points.is_none() || self.exact_points().is_some())
    }
}
