//! How a hand stands, as far as that can be known.

use std::ops::RangeInclusive;

use super::record::{Call, RoundRecord};
use crate::dominoes::score::LastTile;
use crate::dominoes::{Claim, Finish, HandResult};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::dominoes) struct Outcome {
    /// `None` if the hand goes on or, where it has `points`, may be blocked with nothing to show it.
    pub(in crate::dominoes) finish: Option<Finish>,
    /// `Some(None)` is a tie.
    pub(in crate::dominoes) winner: Option<Option<usize>>,
    /// What a winner could have scored; `None` if the hand cannot be over.
    pub(in crate::dominoes) points: Option<RangeInclusive<u32>>,
    pub(in crate::dominoes) last_tile: LastTile,
    /// A seat that cannot have held what the record says that it was left with.
    pub(in crate::dominoes) false_remaining: Option<usize>,
}

impl Outcome {
    pub(in crate::dominoes) fn of(result: Option<HandResult>) -> Outcome {
        result.map_or(Outcome::default(), |result| Outcome {
            finish: Some(result.finish),
            winner: Some(result.winner),
            points: Some(result.points..=result.points),
            last_tile: result.last_tile,
            false_remaining: None,
        })
    }

    /// That of a hand with no moves. Anything may be true of it, but bonuses for passes do not end it.
    pub(super) fn unseen(record: &RoundRecord) -> Outcome {
        let is_over = record.claim != Claim::default()
            || record.call.is_some()
            || record.lines.iter().any(|line| !line.is_for_passes);
        Outcome { points: is_over.then_some(0..=u32::MAX), ..Outcome::default() }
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
                    && (!record.rules.scores_by_fives() || points % 5 == 0)
        };
        claim.winner.zip(self.winner).is_none_or(|(claimed, winner)| claimed == winner)
            && claim.points.map_or(may_tie || may_win, scores)
    }

    pub(super) fn allows_call(&self, call: Call) -> bool {
        let is_out = matches!(self.finish, Some(Finish::Out(_)));
        match call {
            Call::Out => is_out,
            Call::Blocked => !is_out && self.points.is_some(),
            Call::Capicua => self.last_tile.is_capicua,
            Call::Chuchazo => self.last_tile.is_chuchazo,
        }
    }

    /// Whether a claim that it allows is sure to be true.
    pub(super) fn proves(&self, claim: Claim) -> bool {
        (claim.winner.is_none() || self.winner.is_some())
            && (claim.points.is_none() || self.exact_points().is_some())
    }
}
