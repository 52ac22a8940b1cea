//! Whether a hand is legal, and its result true.

use linecall::dominoes::{
    Action, Audit, Ending, Fault, Finish, HandRecord, HandResult, Move, MoveError, Setting, audit,
};

use super::{Counted, FaultField, Finding, Status, count_faults, explanation, fields};
use crate::problem::{Problem, Result};
use crate::read::dominoes::TileRecord;
use crate::show::picture::{Picture, TrainPicture};
use crate::show::words::{capitalised, count, joined, open_numbers};
use crate::summary::Summary;

pub(super) struct AuditedHand {
    record: Box<HandRecord>,
    audit: Audit,
}

impl AuditedHand {
    pub(super) fn new(record: TileRecord) -> Result<AuditedHand> {
        let lacking = || {
            Problem::new("missing_field", "an audit needs hands and moves")
                .with_hint("for tiles alone, use dominoes judge")
        };
        let record = record.hand.ok_or_else(lacking)?;
        Ok(AuditedHand { audit: audit(&record), record })
    }

    fn result(&self) -> Option<HandResult> {
        if let Ending::Finished(result) = self.audit.ending { Some(result) } else { None }
    }

    fn side(&self, side: usize) -> String {
        format!("{} {side}", if self.record.rules.teams { "team" } else { "seat" })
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

impl Counted for AuditedHand {
    fn count(&self, summary: &mut Summary) {
        summary.add_verdict(self.audit.ending.name(), 1);
        count_faults(summary, self.audit.faults.iter().map(Fault::code));
        let Some(result) = self.result() else { return };
        for side in 0..if self.record.rules.teams { 2 } else { self.record.hands.len() } {
            let wins = u64::from(result.winner == Some(side));
            summary.add_standing(&self.side(side), [1, wins, wins * u64::from(result.points), 0]);
        }
    }
}

impl Finding for AuditedHand {
    fn status(&self) -> Status {
        match self.audit.ending {
            Ending::Ambiguous => Status::Undecided,
            _ => Status::faulty_if(!self.audit.faults.is_empty()),
        }
    }

    fn fields(&self) -> Vec<String> {
        let faults: Vec<_> = self
            .audit
            .faults
            .iter()
            .map(|fault| FaultField { code: fault.code(), index: fault.move_index() })
            .collect();
        let (winner, points) = (
            self.result().and_then(|result| result.winner),
            self.result().map(|result| result.points),
        );
        let right_under: Vec<_> =
            self.right_under().iter().map(|setting| format!("--{setting}")).collect();
        fields![
            self.audit.ending.name(),
            winner,
            points,
            faults,
            right_under,
            explanation(&self.account())
        ]
    }

    fn account(&self) -> Vec<String> {
        let faults = self.audit.faults.iter().map(|fault| match *fault {
            Fault::BadDeal(why) => format!("the deal is wrong: {why}."),
            Fault::IllegalMove { index, why } => self.explain_move(index, why),
            _ => self.explain_claim(),
        });
        [self.ending()].into_iter().chain(faults.map(capitalised)).collect()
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
