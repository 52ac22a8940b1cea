//! Whether a hand or a match is legal, and its result true.

use linecall::dominoes::{Fault, RoundRecord};
use serde::Serialize;

use super::audited_hand::WINS;
use super::audited_play::AuditedPlay;
use super::dominoes_replay::replay;
use super::hand_scores::{AwardReport, RoundReport};
use super::ruling::Counted;
use super::ruling::{Report, Ruling, checked, report};
use super::verb::{FORMS_OF_AN_AUDIT, Rule, Verb};
use crate::model::column::typed_struct;
use crate::model::picture::{Picture, TrainPicture};
use crate::model::replay::Replay;
use crate::model::request::Subject;
use crate::model::shares::{Keys, stable_key};
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::tournament::Played;
use crate::model::words::{capitalised, count, joined, listed};

const ENDINGS: [&str; 6] = ["out", "blocked", "unfinished", "ambiguous", "won", "unchecked"];

pub(super) const VERB: Verb = Verb {
    about: Some("Replay each hand or match: deal, turns, passes, draws and score"),
    examples: &[
        "hands.jsonl",
        "--rules all-fives --target 150 sheet.txt",
        "--rules partnership --points all hands.jsonl --to summary",
    ],
    forms: FORMS_OF_AN_AUDIT,
    verdicts: &ENDINGS,
    first_fields: 6,
    ..Verb::new(
        "dominoes audit",
        Subject::Hands,
        HandAudit::SCHEMA,
        Rule::Tiles(|record, context| context.deliver(&AuditedPlay::new(record)?)),
    )
};

report! {
    /// The report of `dominoes audit`. What the record does not show is `None`.
    HandAudit {
        /// `out` or `blocked` for a hand, `won` for a match, `unchecked` for a result with no moves, or else `unfinished` or `ambiguous`.
        ending: &'static str,
        /// The seat or team that won.
        winner: Option<usize>,
        /// What it scored at the end of the hand.
        points: Option<u32>,
        /// Hand by hand: a bad deal, or false scores, an illegal move and a wrong result.
        faults: Vec<HandFault>,
        /// The flags that would make its wrong scores right.
        right_under: Vec<String>,
        /// The faults in words.
        explanation: Option<String>,
        /// Which of `moves` and `result` the record had, and were checked.
        checked: Vec<&'static str>,
        /// In a hand of Fives, the count after each legal move that lays a tile.
        counts: Option<Vec<Option<u32>>>,
        /// Each side's total for a hand.
        scores: Option<Vec<Option<u32>>>,
        /// Each side's total for a match.
        totals: Option<Vec<Option<u32>>>,
        /// The names of the seats.
        players: Option<Vec<String>>,
        /// Which of `hands`, `draws`, `moves`, `remaining`, `winner` and `points` could not be checked.
        unchecked: Vec<&'static str>,
        /// Each thing that scored in a hand.
        awards: Option<Vec<AwardReport>>,
        /// The hands of a match.
        rounds: Option<Vec<RoundReport>>,
    }
}

/// A broken rule of a hand or a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct HandFault {
    /// Which rule.
    pub code: &'static str,
    /// The move that broke it, from 0, if one did.
    #[serde(rename = "move")]
    pub index: Option<usize>,
    /// In a match, the hand that it is in, from 0, if it is in one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<Option<usize>>,
}

typed_struct!(HandFault { "code": code, "move": index, "round": round });

impl AuditedPlay<'_> {
    pub(super) fn fields(&self) -> HandAudit {
        let (hand, of_match) = (self.lone_hand(), self.of_match());
        let fault = |(round, fault): (_, &Fault)| HandFault {
            code: fault.code(),
            index: fault.move_index(),
            round: of_match.map(|_| round),
        };
        HandAudit {
            ending: self.ending(),
            winner: self.winner(),
            points: hand.and_then(|hand| hand.audit.points),
            faults: self.faults().map(fault).collect(),
            right_under: self.right_under().iter().map(|setting| format!("--{setting}")).collect(),
            awards: hand.map(|hand| AwardReport::all(&hand.audit.awards)),
            rounds: of_match.map(|(_, audit)| {
                self.hands()
                    .zip(&audit.totals_after)
                    .map(|(hand, totals)| hand.report(totals))
                    .collect()
            }),
            explanation: Some(joined(self.explanations(), " ")).filter(|words| !words.is_empty()),
            checked: checked(
                self.hands().any(|hand| hand.is_dealt_well() && !hand.record.is_only_a_result()),
                false,
                self.is_result_checked(),
            ),
            counts: hand
                .filter(|hand| hand.record.rules.fives.is_some())
                .map(|hand| hand.audit.counts.clone()),
            scores: hand.map(|hand| hand.audit.scores.clone()),
            totals: of_match.map(|(_, audit)| audit.totals.clone()),
            players: self.players().map(Vec::from),
            unchecked: self.unchecked(),
        }
    }
}

/// The same number for hands with the same deal and the same tiles played.
fn key_of(hand: &RoundRecord) -> u64 {
    let played = hand.moves.iter().filter_map(|step| step.tile());
    let tiles = hand.hands.iter().flatten().flatten().copied().chain(played);
    stable_key(tiles.map(|tile| u16::from_le_bytes(tile.numbers()).into()))
}

impl Counted for AuditedPlay<'_> {
    fn count(&self, summary: &mut Summary) {
        ENDINGS
            .iter()
            .position(|&name| name == self.ending())
            .into_iter()
            .for_each(|ending| summary.add_verdict(ending, 1));
        self.count_faults(summary);
        self.hands().for_each(|hand| {
            summary.add_hand(hand.deal().is_some(), hand.record.is_only_a_result())
        });
    }

    fn count_players(&self, summary: &mut Summary) {
        for (index, hand) in self.hands().enumerate() {
            let is_last_of_match =
                self.of_match().is_some_and(|(_, audit)| index + 1 == audit.rounds.len());
            if hand.audit.finish.is_none()
                && !hand.is_taken_at_its_word()
                && !(is_last_of_match && self.winner().is_some())
            {
                continue;
            }
            let (sides, mut shares) = (hand.sides().count() as f32, Vec::new());
            for side in hand.sides() {
                let counts = [
                    1,
                    (hand.winner() == Some(Some(side))).into(),
                    hand.scored(side),
                    u64::from(is_last_of_match && self.winner() == Some(side)),
                ];
                let share = hand.winner().map(|winner| match winner {
                    Some(winner) => f32::from(winner == side),
                    None => 1.0 / sides,
                });
                for name in hand.members(side) {
                    summary.add_standing(&name, counts);
                    shares.push((name, share));
                }
            }
            let shares: Vec<_> = shares.iter().map(|(name, share)| (&**name, *share)).collect();
            summary.shares.list(
                &shares,
                Keys {
                    game: (!hand.record.moves.is_empty()).then(|| key_of(hand.record)),
                    opening: None,
                },
            );
        }
    }

    fn meetings(&self) -> Vec<Played> {
        let mut meetings = Vec::new();
        for hand in self.hands() {
            let Some(winner) = hand.winner() else { continue };
            let players = Vec::from_iter(
                hand.sides()
                    .flat_map(|side| hand.members(side).into_iter().map(move |name| (side, name))),
            );
            for (one, other) in
                players.iter().flat_map(|one| players.iter().map(move |other| (one, other)))
            {
                if winner.map_or(one.0 < other.0, |side| one.0 == side && other.0 != side) {
                    let players = Some(vec![one.1.clone(), other.1.clone()]);
                    meetings.push(Played {
                        players,
                        ending: "draw".into(),
                        winner: winner.map(|_| 1),
                        ..Played::default()
                    });
                }
            }
        }
        meetings
    }

    fn replay(&self) -> Option<Replay> {
        let of_match = self.of_match().map(|(_, audit)| audit);
        let explained =
            |(round, fault)| (round, fault, self.explain(round, fault).unwrap_or_default());
        let faults = Vec::from_iter(self.faults().map(explained));
        let mut replay = replay(&Vec::from_iter(self.hands()), of_match, &faults)?;
        replay.told.extend(of_match.into_iter().flat_map(|audit| self.hand_by_hand(audit)));
        Some(replay)
    }
}

impl Ruling for AuditedPlay<'_> {
    fn status(&self) -> Status {
        let has_fault = self.faults().next().is_some();
        if self.ending() == "ambiguous" && !has_fault {
            Status::Undecided
        } else {
            Status::faulty_if(has_fault)
        }
    }

    fn report(&self) -> Box<dyn Report> {
        Box::new(self.fields())
    }

    fn account(&self) -> Vec<String> {
        let Some(first) = self.hands().next() else { return Vec::new() };
        let (ending, numbers) = match self.of_match() {
            None => (
                first.ending(),
                first.by_side("In all", &first.audit.scores).filter(|_| {
                    first.record.rules.fives.is_some()
                        || first.audit.awards.iter().any(|award| award.kind.is_for_passes())
                }),
            ),
            Some((record, audit)) => {
                let hands = count(audit.rounds.len(), "hand");
                let ending = match audit.winner {
                    Some(side) => {
                        format!("{} the match after {hands}.", first.side_does(side, WINS))
                    }
                    None if audit.is_ambiguous => {
                        "the match is ambiguous: its totals depend on what the record leaves out."
                            .into()
                    }
                    None if record.target.is_none() => {
                        format!("the match has {hands}, and no target.")
                    }
                    None if !audit.totals.contains(&None) => {
                        format!("the match is not yet won after {hands}.")
                    }
                    None => format!("the match is not seen to be won after {hands}."),
                };
                (capitalised(ending), first.by_side("In all", &audit.totals))
            }
        };
        let words = |part: &str| match part {
            "hands" => "what each seat held",
            "draws" => "whether each draw was needed",
            "moves" if self.hands().any(|hand| hand.record.is_only_a_result()) => {
                "the moves that are not written"
            }
            "moves" => "the later moves",
            "remaining" => "the tiles that were left",
            "winner" => "the claimed winner",
            _ => "the claimed points",
        };
        let unchecked: Vec<_> = self.unchecked().into_iter().map(words).collect();
        let unchecked =
            (!unchecked.is_empty()).then(|| format!("Not checked: {}.", listed(&unchecked, "and")));
        let hands = self.of_match().map(|(_, audit)| self.hand_by_hand(audit)).unwrap_or_default();
        [ending]
            .into_iter()
            .chain(hands)
            .chain(numbers)
            .chain(self.explanations())
            .chain(unchecked)
            .collect()
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(self.owned())
    }

    /// The first hand with a fault, or else the last.
    fn picture(&self) -> Picture {
        let faulty = self.faults().find_map(|(round, _)| self.hand(round?));
        let nothing =
            || Picture::Train(TrainPicture { train: Vec::new(), ends: Vec::new(), refused: None });
        faulty.or(self.hands().last()).map_or_else(nothing, |hand| hand.picture())
    }
}
