//! What each side scored in an audited hand: as data, and set against what its record claims.

use linecall::dominoes::{Award, AwardKind, Call, Finish, Remaining};
use serde::Serialize;

use super::audited_hand::AuditedHand;
use crate::model::column::typed_struct;
use crate::model::words::{count, joined, listed};

/// Some points of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct AwardReport {
    /// `pips`, `capicua`, `chuchazo`, `hand_bonus`, `all_pass`, `opening_pass`, `fives` or `claimed`.
    pub kind: &'static str,
    /// Who gets them.
    pub side: usize,
    /// How many.
    pub points: u32,
    /// The move at which they were earned, from 0, if that is known.
    #[serde(rename = "move")]
    pub index: Option<usize>,
}

typed_struct!(AwardReport { "kind": kind, "side": side, "points": points, "move": index });

impl AwardReport {
    /// The same awards, as a report has them.
    pub fn all(awards: &[Award]) -> Vec<AwardReport> {
        let report = |&Award { kind, side, points, index, .. }: &Award| AwardReport {
            kind: kind.name(),
            side,
            points,
            index,
        };
        awards.iter().map(report).collect()
    }
}

/// A hand of a match. With no deal, its winner and its points may be those that it claims.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RoundReport {
    /// `out`, `blocked`, `unfinished`, `ambiguous`, or `unchecked` for a result with no moves.
    pub ending: &'static str,
    /// The seat or team that won.
    pub winner: Option<usize>,
    /// What it scored at the end.
    pub points: Option<u32>,
    /// Each thing that scored.
    pub awards: Vec<AwardReport>,
    /// Each side's total after it.
    pub totals: Vec<Option<u32>>,
}

typed_struct!(RoundReport { "ending": ending, "winner": winner, "points": points, "awards": awards, "totals": totals });

/// As in `25 for capicúa`.
pub(super) fn award_in_words(kind: AwardKind, points: u32, is_rounded: bool) -> String {
    let reason = match kind {
        AwardKind::Pips if !is_rounded => return count(points as usize, "pip"),
        AwardKind::Pips => "for the pips",
        AwardKind::Capicua => "for capicúa",
        AwardKind::Chuchazo => "for chuchazo",
        AwardKind::HandBonus => "for this hand of the match",
        AwardKind::AllPass => "as all passed",
        AwardKind::OpeningPass => "for the opening pass",
        AwardKind::Fives => "in play",
        _ => "as claimed",
    };
    format!("{points} {reason}")
}

impl AuditedHand<'_> {
    /// The winner, or else the one that is claimed and could be true.
    pub(super) fn winner(&self) -> Option<Option<usize>> {
        self.audit.winner.or(self.audit.believed.winner)
    }

    /// Likewise.
    fn points(&self) -> Option<u32> {
        self.audit.points.or(self.audit.believed.points.and_then(|points| points.try_into().ok()))
    }

    pub(super) fn report(&self, totals: &[Option<u32>]) -> RoundReport {
        let (ending, awards) = (self.ending_name(), AwardReport::all(&self.audit.awards));
        RoundReport {
            ending,
            winner: self.winner().flatten(),
            points: self.points(),
            awards,
            totals: totals.into(),
        }
    }

    /// A side's awards; with `in_play`, those before the end too.
    fn awards_of(&self, side: usize, in_play: bool) -> impl Iterator<Item = &Award> + Clone {
        let is_of_end =
            |award: &Award| !award.kind.is_for_passes() && award.kind != AwardKind::Fives;
        self.audit
            .awards
            .iter()
            .filter(move |award| award.side == side && (in_play || is_of_end(award)))
    }

    pub(super) fn scored(&self, side: usize) -> u64 {
        self.awards_of(side, true).map(|award| u64::from(award.points)).sum()
    }

    /// The parts of a side's score, if it has several: `: 17 pips and 25 for capicúa`.
    pub(super) fn parts(&self, side: usize, in_play: bool) -> String {
        let mut parts: Vec<(AwardKind, u32)> = Vec::new();
        for award in self.awards_of(side, in_play) {
            match parts.iter_mut().find(|part| part.0 == award.kind) {
                Some(part) => part.1 = part.1.saturating_add(award.points),
                None => parts.push((award.kind, award.points)),
            }
        }
        match parts[..] {
            [] | [(AwardKind::Pips | AwardKind::Claimed, _)] => return String::new(),
            [(AwardKind::Fives, _)] => return " in play".into(),
            _ => {}
        }
        let words =
            |&(kind, points): &_| award_in_words(kind, points, self.record.rules.fives.is_some());
        format!(": {}", listed(&Vec::from_iter(parts.iter().map(words)), "and"))
    }

    /// What each side that scored did, as in `Ann scored 42: 17 pips and 25 for capicúa`.
    pub(super) fn scores_in_words(&self) -> String {
        let is_known = |side| self.winner() != Some(Some(side)) || self.points().is_some();
        let scored = |side| match is_known(side) {
            true => format!(
                "{} scored {}{}",
                self.side(side),
                self.scored(side),
                self.parts(side, true)
            ),
            false => format!("{} won", self.side(side)),
        };
        let sides =
            self.sides().filter(|&side| self.scored(side) > 0 || self.winner() == Some(Some(side)));
        Some(joined(sides.map(scored), "; "))
            .filter(|words| !words.is_empty())
            .unwrap_or("nobody scored".into())
    }

    /// The same for a line of a score sheet, with the ending if nobody went out.
    pub(super) fn result_in_words(&self) -> String {
        match (self.ending_name(), self.winner()) {
            (ending @ ("ambiguous" | "unfinished"), _) if self.audit.awards.is_empty() => {
                ending.into()
            }
            ("blocked", None) if self.audit.awards.is_empty() => "blocked".into(),
            (ending @ ("blocked" | "unfinished"), _) => {
                format!("{ending}, and {}", self.scores_in_words())
            }
            _ => self.scores_in_words(),
        }
    }

    /// What is true in place of a false claim.
    fn truth(&self) -> String {
        let (audit, record) = (self.audit, self.record);
        match (audit.winner, audit.points) {
            _ if record.is_only_a_result()
                && record.lines.iter().any(|line| line.is_for_passes)
                && record.rules.pays_passes() =>
            {
                "a bonus for passes is not paid if it would win the match".into()
            }
            _ if record.is_only_a_result() && !record.remaining.is_empty() => {
                "the tiles that are left cannot make that".into()
            }
            _ if record.is_only_a_result() => "no hand can end so".into(),
            (Some(None), _) => "it was a tie".into(),
            (Some(Some(side)), Some(points)) if record.lines.is_empty() => {
                format!("{} scored {points}{}", self.side(side), self.parts(side, false))
            }
            (Some(_), Some(_)) => self.scores_in_words(),
            (Some(Some(side)), None)
                if record.claim.winner.is_some_and(|claimed| claimed != Some(side)) =>
            {
                format!("{} went out", self.side(side))
            }
            _ if audit.finish.is_none()
                && audit.doubt.is_none()
                && !audit.scores.contains(&None) =>
            {
                "the hand is not over".into()
            }
            _ => "the tiles that are left cannot make that".into(),
        }
    }

    pub(super) fn explain_claim(&self) -> String {
        let (record, is_out) = (self.record, matches!(self.audit.finish, Some(Finish::Out(_))));
        let call = match (record.call, self.audit.is_call_true) {
            (Some(Call::Blocked), false) if is_out => "calls the hand blocked, but a seat went out",
            (Some(Call::Blocked), false) => "calls the hand blocked, but a tile can still be laid",
            (Some(_), false) if !is_out => "says that a seat went out, but each has tiles left",
            (Some(Call::Capicua), false) => "claims a capicúa, but the last tile makes none",
            (Some(_), false) => "claims a chuchazo, but the last tile is not 0-0",
            _ => "",
        };
        let is_winner_right =
            record.claim.winner.is_none() || record.claim.winner == self.audit.winner;
        let winner = record.claim.winner.filter(|_| {
            !is_winner_right || record.claim.points.is_none() && record.lines.is_empty()
        });
        let winner = winner.map(|winner| {
            winner.map_or("a tie".into(), |side| format!("a win for {}", self.side(side)))
        });
        let written = |side| {
            let is_plain = self.audit.winner == Some(Some(side))
                && record.lines.iter().all(|line| line.side == side);
            let whose = if is_plain { String::new() } else { format!(" for {}", self.side(side)) };
            Some(format!("{}{whose}", record.written_score(side)?))
        };
        let points = record.claim.points.map(|points| {
            if winner.is_some() { format!("a score of {points}") } else { points.to_string() }
        });
        let claims = joined(
            winner.into_iter().chain(points).chain(self.sides().filter_map(written)),
            " and ",
        );
        if call.is_empty() {
            format!("the record claims {claims}, but {}.", self.truth())
        } else {
            format!("the record {call}.")
        }
    }

    pub(super) fn explain_sum(&self) -> String {
        let sums = self.record.lines.iter().filter(|line| !line.adds_up()).map(|line| {
            let sum: i128 = line.parts.iter().map(|&part| i128::from(part)).sum();
            format!("{} is {sum}, and not {}", joined(&line.parts, " + "), line.points)
        });
        format!("{}.", joined(sums.take(4), "; "))
    }

    pub(super) fn explain_remaining(&self, seat: usize) -> String {
        let said = match self.record.remaining.get(seat) {
            Some(Remaining::Tiles(tiles)) if !tiles.is_empty() => {
                joined(tiles.iter().take(20), " ")
            }
            Some(Remaining::Pips(pips)) => count(*pips as usize, "pip"),
            _ => "nothing".into(),
        };
        let but = match self.held(seat, self.record.moves.len()) {
            Some(held) if held.is_empty() => "had no tile left".into(),
            Some(held) => format!("held {}", joined(held, " ")),
            None => "the moves and the other tiles that are left do not allow that".into(),
        };
        format!("{} is said to be left with {said}, but {but}.", self.seat(seat))
    }
}
