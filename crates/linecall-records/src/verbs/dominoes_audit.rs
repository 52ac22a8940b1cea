//! Whether a hand is legal, and its result true.

use std::borrow::Cow;

use linecall::dominoes::{
    Action, Audit, Claim, Ending, Fault, Finish, HandRecord, HandResult, Move, MoveError, Setting,
    audit,
};

use super::ruling::sealed::Counted;
use super::ruling::{FaultReport, Report, Ruling, checked, explanation, report};
use super::verb::{Rule, Verb};
use crate::model::picture::{Picture, TrainPicture};
use crate::model::problem::{Code, Result};
use crate::model::record::TileRecord;
use crate::model::replay::Replay;
use crate::model::request::Subject;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::tournament::Played;
use crate::model::words::{capitalised, count, joined, open_numbers};

const ENDINGS: [&str; 4] = ["out", "blocked", "unfinished", "ambiguous"];

pub(super) const VERB: Verb = Verb {
    name: "dominoes audit",
    subject: Subject::Hands,
    rule: Rule::Tiles(|record, context| context.deliver(&AuditedHand::new(record)?)),
    verdicts: &ENDINGS,
    fields: HandAudit::FIELDS,
    columns: HandAudit::columns,
    first_fields: 6,
    has_codes: false,
    searches: false,
};

report! {
    /// The report of `dominoes audit`.
    HandAudit {
        /// How the legal moves end: `out`, `blocked`, `unfinished` or `ambiguous`.
        ending: &'static str,
        /// The seat or team that won.
        winner: Option<usize>,
        /// What it scored.
        points: Option<u32>,
        /// A bad deal, or an illegal move and then a wrong result.
        faults: Vec<FaultReport>,
        /// The fewest flags that would make a wrong result right.
        right_under: Vec<String>,
        /// The faults in words.
        explanation: Option<String>,
        /// Which of `moves` and `result` the record had, and were checked.
        checked: Vec<&'static str>,
    }
}

pub(super) struct AuditedHand<'a> {
    record: Cow<'a, HandRecord>,
    audit: Audit,
}

impl AuditedHand<'_> {
    pub(super) fn new(record: &TileRecord) -> Result<AuditedHand<'_>> {
        let lacking = || {
            Code::MissingField
                .because("an audit needs hands and moves")
                .with_hint("for tiles alone, use dominoes judge")
        };
        let record = record.hand.as_deref().ok_or_else(lacking)?;
        Ok(AuditedHand { audit: audit(record), record: Cow::Borrowed(record) })
    }

    /// After a bad deal, nothing else is checked.
    fn is_result_checked(&self) -> bool {
        self.audit.table.is_some() && self.record.claim != Claim::default()
    }

    fn result(&self) -> Option<HandResult> {
        if let Ending::Finished(result) = self.audit.ending { Some(result) } else { None }
    }

    fn side(&self, side: usize) -> String {
        format!("{} {side}", if self.record.rules.teams { "team" } else { "seat" })
    }

    fn sides(&self) -> Vec<String> {
        (0..if self.record.rules.teams { 2 } else { self.record.hands.len() })
            .map(|side| self.side(side))
            .collect()
    }

    fn ends(&self) -> Vec<[u8; 2]> {
        self.audit.table.as_ref().map(|table| table.train().open_ends()).unwrap_or_default()
    }

    fn right_under(&self) -> &[Setting] {
        if let Some(Fault::WrongResult { right_under }) = self.audit.faults.last() {
            right_under
        } else {
            &[]
        }
    }

    fn ending(&self) -> String {
        let Some(result) = self.result() else {
            return match self.audit.ending {
                Ending::Ambiguous => {
                    "The ending is ambiguous: it depends on which end the last tile went on."
                }
                _ => "The hand is unfinished.",
            }
            .into();
        };
        let score = result.winner.map_or("it is a tie".into(), |side| {
            format!("{} wins {}", self.side(side), count(result.points as usize, "point"))
        });
        match result.finish {
            Finish::Out(seat) => format!("Seat {seat} went out: {score}."),
            Finish::Blocked => format!("The hand is blocked: {score}."),
        }
    }

    fn explain_move(&self, index: usize, why: MoveError) -> String {
        let Move { seat, action } = self.record.moves[index];
        let did = match action {
            Action::Play { tile, on: Some(number) } if why == MoveError::NoMatch => {
                format!("played {tile} on {number}")
            }
            Action::Play { tile, .. } => format!("played {tile}"),
            Action::Pass => "passed".into(),
            Action::Draw(tile) => format!("drew {tile}"),
        };
        let ends = self.ends();
        let held = |tile: linecall::dominoes::Tile| match ends
            .iter()
            .flatten()
            .find(|&&end| tile.other(end).is_some())
        {
            Some(end) => format!("held {tile}, and {end} was open"),
            None => format!("held {tile}, and could open"),
        };
        let but = match (why, action) {
            (MoveError::PassWithPlay(tile) | MoveError::DrawWithPlay(tile), _) => held(tile),
            (MoveError::OutOfTurn(skipped), _) => {
                match self.audit.table.iter().find_map(|table| table.playable(skipped).next()) {
                    Some(tile) => format!("seat {skipped} came first, {}", held(tile)),
                    None => format!("seat {skipped} came first, and had to draw"),
                }
            }
            (MoveError::NoMatch, Action::Play { tile, on: Some(number) })
                if tile.other(number).is_none() =>
            {
                format!("that tile has no {number}")
            }
            (MoveError::NoMatch, _) => open_numbers(&ends),
            (MoveError::NotInHand, _) => "did not hold it".into(),
            (MoveError::PassWithDraw, _) => "had to draw".into(),
            (MoveError::HandOver, _) => "the hand was over".into(),
            _ => why.to_string(),
        };
        format!("seat {seat} {did} at move {} but {but}.", index + 1)
    }

    fn explain_claim(&self) -> String {
        let claim = self.record.claim;
        let winner = claim.winner.map(|winner| {
            winner.map_or("a tie".into(), |side| format!("a win for {}", self.side(side)))
        });
        let points = claim.points.map(|points| format!("a score of {points}"));
        let mend = match self.right_under() {
            [] => String::new(),
            settings => format!(", which would be right with --{}", joined(settings, " --")),
        };
        format!("the record claims {}{mend}.", joined(winner.into_iter().chain(points), " and "))
    }
}

impl Counted for AuditedHand<'_> {
    fn count(&self, summary: &mut Summary) {
        let ending = ENDINGS.iter().position(|&name| name == self.audit.ending.name());
        ending.into_iter().for_each(|ending| summary.add_verdict(ending, 1));
        summary.add_checked_result(self.is_result_checked());
        summary.add_faults(self.audit.faults.iter().map(Fault::code));
        let Some(result) = self.result() else { return };
        for side in 0..if self.record.rules.teams { 2 } else { self.record.hands.len() } {
            let wins = u64::from(result.winner == Some(side));
            summary.add_standing(&self.side(side), [1, wins, wins * u64::from(result.points), 0]);
        }
    }

    fn played(&self) -> Option<Played> {
        let winner = self.result()?.winner.map(|side| side + 1);
        Some(Played {
            players: Some(self.sides()),
            ending: self.audit.ending.name().into(),
            winner,
            ..Played::default()
        })
    }

    fn replay(&self) -> Option<Replay> {
        None
    }
}

impl Ruling for AuditedHand<'_> {
    fn status(&self) -> Status {
        match self.audit.ending {
            Ending::Ambiguous => Status::Undecided,
            _ => Status::faulty_if(!self.audit.faults.is_empty()),
        }
    }

    fn report(&self) -> Box<dyn Report> {
        let faults = self.audit.faults.iter();
        Box::new(HandAudit {
            ending: self.audit.ending.name(),
            winner: self.result().and_then(|result| result.winner),
            points: self.result().map(|result| result.points),
            faults: faults
                .map(|fault| FaultReport { code: fault.code(), index: fault.move_index() })
                .collect(),
            right_under: self.right_under().iter().map(|setting| format!("--{setting}")).collect(),
            explanation: explanation(&self.account()),
            checked: checked(self.audit.table.is_some(), false, self.is_result_checked()),
        })
    }

    fn account(&self) -> Vec<String> {
        let faults = self.audit.faults.iter().map(|fault| match *fault {
            Fault::BadDeal(why) => format!("the deal is wrong: {why}."),
            Fault::IllegalMove { index, why } => self.explain_move(index, why),
            _ => self.explain_claim(),
        });
        [self.ending()].into_iter().chain(faults.map(capitalised)).collect()
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(AuditedHand {
            record: Cow::Owned((*self.record).clone()),
            audit: self.audit.clone(),
        })
    }

    fn picture(&self) -> Picture {
        let train = self.audit.table.iter().flat_map(|table| table.train().layout()).collect();
        let refused = match self
            .audit
            .faults
            .first()
            .and_then(Fault::move_index)
            .map(|index| self.record.moves[index].action)
        {
            Some(Action::Play { tile, .. }) => Some(tile.numbers()),
            _ => None,
        };
        Picture::Train(TrainPicture { train, ends: self.ends(), refused })
    }
}
