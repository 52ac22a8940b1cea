//! A hand or a match of dominoes with its audit, and its faults in words.

use std::borrow::Cow;

use linecall::dominoes::{
    Award, AwardKind, Fault, History, MatchAudit, MatchRecord, NextLead, NoValue, RoundAudit,
    RoundRecord, Setting, audit_match, audit_round,
};

use super::audited_hand::AuditedHand;
use crate::model::problem::{Code, Result};
use crate::model::record::{Hands, Play, TileRecord};
use crate::model::summary::Summary;
use crate::model::words::{capitalised, joined, listed};

#[derive(Clone)]
enum Audit {
    Hand(Box<RoundAudit>),
    Match(MatchAudit),
}

#[derive(Clone)]
pub(super) struct AuditedPlay<'a> {
    play: Cow<'a, Play>,
    audit: Audit,
}

impl AuditedPlay<'_> {
    pub(super) fn new(record: &TileRecord) -> Result<AuditedPlay<'_>> {
        let lacking = || {
            Code::MissingField
                .because("an audit needs moves that say who made them")
                .with_hint("for tiles alone, use dominoes judge")
        };
        let play = record.hand.as_deref().ok_or_else(lacking)?;
        let audit = match &play.hands {
            Hands::One(hand) => Audit::Hand(Box::new(audit_round(hand))),
            Hands::Match(hands) => Audit::Match(audit_match(hands)),
        };
        Ok(AuditedPlay { play: Cow::Borrowed(play), audit })
    }

    pub(super) fn owned(&self) -> AuditedPlay<'static> {
        AuditedPlay { play: Cow::Owned((*self.play).clone()), audit: self.audit.clone() }
    }

    /// The legal moves of one of [`AuditedPlay::hands`].
    pub(super) fn history(&self, index: usize) -> std::result::Result<History, NoValue> {
        match self.of_match() {
            Some((record, audit)) => record.history(index, audit),
            None => History::of(&self.play.hands.all()[index]),
        }
    }

    pub(super) fn hand(&self, index: usize) -> Option<AuditedHand<'_>> {
        let audits = match &self.audit {
            Audit::Hand(audit) => std::slice::from_ref(&**audit),
            Audit::Match(audit) => &audit.rounds,
        };
        let (record, audit) = (self.play.hands.all().get(index)?, audits.get(index)?);
        Some(AuditedHand { record, audit, names: self.players() })
    }

    pub(super) fn hands(&self) -> impl Iterator<Item = AuditedHand<'_>> {
        (0..).map_while(|index| self.hand(index))
    }

    pub(super) fn of_match(&self) -> Option<(&MatchRecord, &MatchAudit)> {
        if let (Hands::Match(record), Audit::Match(audit)) = (&self.play.hands, &self.audit) {
            Some((record, audit))
        } else {
            None
        }
    }

    /// The move of a hand that won the match while the hand could go on.
    pub(super) fn winning_move(&self, index: usize) -> Option<usize> {
        let (record, audit) = self.of_match()?;
        let (side, target) = (audit.winner?, record.target?);
        let before = index.checked_sub(1).map_or(Some(0), |last| audit.totals_after[last][side]);
        let (mut total, awards) =
            (before.filter(|&total| total < target)?, &audit.rounds.get(index)?.awards);
        let mut in_play = awards.iter().filter(|it| it.side == side && it.kind == AwardKind::Fives);
        let reaches = |award: &&Award| {
            total = total.saturating_add(award.points);
            total >= target
        };
        in_play.find(reaches)?.index
    }

    pub(super) fn lone_hand(&self) -> Option<AuditedHand<'_>> {
        self.hands().next().filter(|_| self.of_match().is_none())
    }

    /// Each fault, with its hand if it is in one of a match.
    pub(super) fn faults(&self) -> impl Iterator<Item = (Option<usize>, &Fault)> {
        let of_hand = self
            .lone_hand()
            .into_iter()
            .flat_map(|hand| &hand.audit.faults)
            .map(|fault| (None, fault));
        of_hand.chain(
            self.of_match()
                .into_iter()
                .flat_map(|(_, audit)| &audit.faults)
                .map(|(round, fault)| (*round, fault)),
        )
    }

    pub(super) fn ending(&self) -> &'static str {
        match &self.audit {
            Audit::Match(audit) if audit.is_ambiguous => "ambiguous",
            Audit::Match(audit) if audit.winner.is_some() => "won",
            _ => self.lone_hand().map_or("unfinished", |hand| hand.ending_name()),
        }
    }

    pub(super) fn winner(&self) -> Option<usize> {
        match &self.audit {
            Audit::Hand(audit) => audit.winner.flatten(),
            Audit::Match(audit) => audit.winner,
        }
    }

    /// A match's result is checked only if no hand's points had to be taken on trust.
    pub(super) fn is_result_checked(&self) -> bool {
        let has_claim = |record: &MatchRecord| {
            record.winner.is_some()
                || record.totals.is_some()
                || record.rounds.iter().any(RoundRecord::has_claim)
        };
        let is_exact = |hand: AuditedHand<'_>| {
            let is_known = hand.deal().is_some()
                || hand.audit.points.is_some()
                || hand.audit.scores.iter().all(Option::is_some);
            is_known && !hand.record.is_only_a_result()
        };
        match self.of_match() {
            Some((record, _)) => has_claim(record) && self.hands().all(is_exact),
            None => self.hands().all(|hand| hand.audit.is_claim_checked),
        }
    }

    pub(super) fn count_faults(&self, summary: &mut Summary) {
        summary.add_checked_result(self.is_result_checked());
        summary.add_faults(self.faults().map(|(_, fault)| fault.code()));
    }

    pub(super) fn unchecked(&self) -> Vec<&'static str> {
        let mut unchecked: Vec<_> = self.hands().flat_map(|hand| hand.unchecked()).collect();
        unchecked.sort_by_key(|part| {
            ["hands", "draws", "moves", "remaining", "winner", "points"]
                .iter()
                .position(|known| known == part)
        });
        unchecked.dedup();
        unchecked
    }

    pub(super) fn right_under(&self) -> &[Setting] {
        match &self.audit {
            Audit::Hand(audit) => &audit.right_under,
            Audit::Match(audit) => &audit.right_under,
        }
    }

    pub(super) fn explain(&self, round: Option<usize>, fault: &Fault) -> Option<String> {
        let (first, Some((record, audit))) = (self.hands().next()?, self.of_match()) else {
            return Some(self.lone_hand()?.explain(fault));
        };
        let totals = |claimed: &[i64], truth: &[Option<u32>]| {
            let truth: Option<Vec<_>> = truth.iter().copied().collect();
            let but = truth.map_or("the hands cannot make those".into(), |truth| {
                format!("they are {}", listed(&truth, "and"))
            });
            format!("the record claims the totals {}, but {but}.", listed(claimed, "and"))
        };
        let Some(round) = round else {
            if *fault == Fault::WrongTotal {
                return Some(totals(record.totals.as_deref()?, &audit.totals));
            }
            let who = audit.winner.map_or("that side had not".into(), |side| {
                format!("{} had first", first.side(side))
            });
            return Some(format!(
                "the record claims a win for {}, but {who} reached the target.",
                first.side(record.winner?)
            ));
        };
        let words = match *fault {
            Fault::RoundAfterEnd => {
                return Some(format!("hand {} follows the end of the match.", round + 1));
            }
            Fault::WrongTotal => {
                let totals =
                    totals(record.rounds[round].totals.as_deref()?, &audit.totals_after[round]);
                return Some(format!("after hand {}, {totals}", round + 1));
            }
            Fault::WrongLeader { seat } if record.next_lead == NextLead::WinningSide => {
                format!("{} had to lead.", first.side(first.record.rules.side_of(seat)))
            }
            _ => self.hand(round)?.explain(fault),
        };
        Some(format!("in hand {}, {words}", round + 1))
    }

    pub(super) fn explanations(&self) -> impl Iterator<Item = String> {
        let remedy = |whole: &str, settings: &[Setting]| {
            (!settings.is_empty())
                .then(|| format!("{whole} would be right with --{}.", joined(settings, " --")))
        };
        let faults =
            self.faults().filter_map(|(round, fault)| self.explain(round, fault).map(capitalised));
        let of_hands = self
            .hands()
            .zip(1..)
            .filter(|_| self.of_match().is_some() && self.right_under().is_empty());
        let of_hands = of_hands.filter_map(move |(hand, number)| {
            remedy(&format!("Hand {number}"), &hand.audit.right_under)
        });
        faults
            .chain(remedy(
                if self.of_match().is_some() { "The match" } else { "That" },
                self.right_under(),
            ))
            .chain(of_hands)
    }

    pub(super) fn players(&self) -> Option<&[String]> {
        self.play.players.as_deref()
    }

    /// A sentence for each hand of a match, with the totals after it.
    pub(super) fn hand_by_hand(&self, audit: &MatchAudit) -> Vec<String> {
        let line = |((hand, totals), number): ((AuditedHand<'_>, &Vec<Option<u32>>), usize)| {
            let totals =
                totals.iter().map(|total| total.map_or("?".into(), |total| total.to_string()));
            format!("Hand {number} ({}): {}.", joined(totals, " to "), hand.result_in_words())
        };
        self.hands().zip(&audit.totals_after).zip(1..).map(line).collect()
    }
}
