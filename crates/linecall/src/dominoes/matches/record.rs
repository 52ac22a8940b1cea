//! A recorded match, and the ruling on it.

use std::borrow::Cow;

use super::lead::next_leader;
use crate::dominoes::round::award::NO_TARGET;
use crate::dominoes::round::best::MatchContext;
use crate::dominoes::{Fault, History, NextLead, NoValue, RoundAudit, RoundRecord, Setting};

/// A match as someone wrote it down. Nothing in it is trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchRecord {
    /// The total that wins. With none, the totals are kept and nobody wins.
    pub target: Option<u32>,
    /// Who leads each hand after the first.
    pub next_lead: NextLead,
    /// The hands, all with the same seats. The opener of their rules holds only for the first.
    pub rounds: Vec<RoundRecord>,
    /// The side that is said to have won.
    pub winner: Option<usize>,
    /// What each side is said to have in the end.
    pub totals: Option<Vec<i64>>,
}

impl MatchRecord {
    /// A record that claims no result.
    pub fn new(target: Option<u32>, next_lead: NextLead, rounds: Vec<RoundRecord>) -> MatchRecord {
        MatchRecord { target, next_lead, rounds, winner: None, totals: None }
    }

    /// The history of a hand that an audit of the match has, with the bonuses that the match gives it.
    ///
    /// # Errors
    ///
    /// If its deal is wrong, or if passes may score and the totals before it are not known.
    ///
    /// # Panics
    ///
    /// If the audit has no such hand.
    pub fn history(&self, index: usize, audit: &MatchAudit) -> Result<History, NoValue> {
        let (round, before) = (self.round(index), index.checked_sub(1));
        let total = |side: usize| {
            before.map_or(Some(0), |before| {
                audit.totals_after[before].get(side).copied().unwrap_or(Some(0))
            })
        };
        let mut room = NO_TARGET;
        for (side, room) in room.iter_mut().enumerate().filter(|_| round.rules.pays_passes()) {
            if let Some(target) = self.target {
                *room = target.saturating_sub(total(side).ok_or(NoValue::UnknownTotals)?);
            }
        }
        let leader = before.map_or(0, |before| {
            let (last, lead) = (
                &audit.rounds[before],
                self.rounds[before].moves.first().map_or(0, |lead| lead.seat),
            );
            next_leader(
                self.next_lead,
                &round.rules,
                round.players.clamp(1, 4),
                lead,
                last.finish,
                last.winner.or(last.believed.winner).flatten(),
            )
        });
        let context =
            MatchContext { is_followed: index + 1 < self.rounds.len(), room, ..MatchContext::NONE };
        History::in_match(&round, context, leader)
    }

    /// A hand under the rules that hold for it.
    pub(super) fn round(&self, index: usize) -> Cow<'_, RoundRecord> {
        let mut round = Cow::Borrowed(&self.rounds[index]);
        let rules = round.rules.of_hand(index);
        if rules != round.rules {
            round.to_mut().rules = rules;
        }
        round
    }
}

/// The ruling on a [`MatchRecord`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchAudit {
    /// The side that reached the target first.
    pub winner: Option<usize>,
    /// Whether the readings of the record differ in that, or in totals that each of them knows, and
    /// nothing chooses.
    pub is_ambiguous: bool,
    /// Each side's total when the match was won, or else at the end. A hand with no deal adds the
    /// points that it claims; if it claims none, a total that it may add to is `None`.
    pub totals: Vec<Option<u32>>,
    /// Each fault, with its hand if it is in one.
    pub faults: Vec<(Option<usize>, Fault)>,
    /// The audit of each hand, up to the one that ends the match.
    pub rounds: Vec<RoundAudit>,
    /// Each side's total after each of those hands, as in `totals`.
    pub totals_after: Vec<Vec<Option<u32>>>,
    /// Changes to the rules under which the whole match would have no fault, if some known ones would do.
    pub right_under: Vec<Setting>,
}
