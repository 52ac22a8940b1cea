//! The last valid move.

use std::borrow::Cow;

use linecall::dominoes::{Fives, Laid, PlayError, Verdict, count_valid, judge};

use super::ruling::Counted;
use super::ruling::{FaultReport, Report, Ruling, report};
use super::verb::{FORMS_WITH_CODES, Rule, Verb};
use crate::model::picture::{Picture, TrainPicture};
use crate::model::problem::{Code, Result};
use crate::model::record::TileRecord;
use crate::model::request::Subject;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::words::open_numbers;

pub(super) const VERB: Verb = Verb {
    about: Some("Find the last valid move of each game"),
    examples: &[r#"--tiles "01 02 31 12""#, "--set 12 games.txt --to code"],
    forms: FORMS_WITH_CODES,
    verdicts: &["valid", "invalid"],
    first_fields: 5,
    ..Verb::new(
        "dominoes judge",
        Subject::Tiles,
        TileVerdict::SCHEMA,
        Rule::Tiles(|record, context| context.deliver(&JudgedTiles::new(record)?)),
    )
};

report! {
    /// The report of `dominoes judge`.
    TileVerdict {
        /// The index of the last valid move.
        last_valid: usize,
        /// Why the next one is not.
        fault: Option<FaultReport>,
        /// One layout of the valid moves, from left to right.
        train: Vec<Laid>,
        /// Every possible pair of open ends.
        ends: Vec<[u8; 2]>,
        /// The move that a duplicate repeats.
        repeats: Option<usize>,
    }
}

pub(super) struct JudgedTiles<'a> {
    record: Cow<'a, TileRecord>,
    valid: usize,
}

impl JudgedTiles<'_> {
    /// The reader has checked each tile against the set.
    pub(super) fn new(record: &TileRecord) -> Result<JudgedTiles<'_>> {
        let hands = record.hand.iter().flat_map(|play| play.hands.all());
        if hands.filter_map(|hand| hand.rules.fives).any(|fives| fives != Fives::Muggins) {
            let cause = "this hand's layout may branch, and judge lays tiles in one line";
            return Err(Code::NoTiles.because(cause).with_hint("use dominoes audit"));
        }
        Ok(JudgedTiles { valid: count_valid(record.some_tiles()?), record: Cow::Borrowed(record) })
    }

    fn evidence(&self) -> Option<Verdict> {
        judge(self.record.set, &self.record.tiles).ok()
    }
}

impl Counted for JudgedTiles<'_> {
    fn count(&self, summary: &mut Summary) {
        let is_valid = self.status() == Status::Clean;
        summary.add_verdict(usize::from(!is_valid), 1);
        if !is_valid {
            summary
                .add_faults(self.evidence().and_then(|verdict| verdict.fault).map(PlayError::code));
        }
    }

    fn code(&self) -> Option<i64> {
        Some(self.valid as i64 - 1)
    }
}

impl Ruling for JudgedTiles<'_> {
    fn status(&self) -> Status {
        Status::faulty_if(self.valid < self.record.tiles.len())
    }

    fn report(&self) -> Box<dyn Report> {
        let (why, train, ends) =
            self.evidence().map(|found| (found.fault, found.train, found.ends)).unwrap_or_default();
        let fault = why.map(|why| FaultReport { code: why.code(), index: Some(self.valid) });
        let repeats =
            if let Some(PlayError::Duplicate { earlier }) = why { Some(earlier) } else { None };
        Box::new(TileVerdict { last_valid: self.valid - 1, fault, train, ends, repeats })
    }

    fn account(&self) -> Vec<String> {
        let (valid, tiles) = (self.valid, &self.record.tiles);
        let last = format!("the last valid move is index {}", valid - 1);
        let Some((why, ends)) = self.evidence().and_then(|found| Some((found.fault?, found.ends)))
        else {
            let all = if valid == 1 {
                "The only move is".into()
            } else {
                format!("All {valid} moves are")
            };
            return vec![format!("{all} valid: {last}.")];
        };
        let why = match why {
            PlayError::Duplicate { earlier } => format!("repeats move {}", earlier + 1),
            _ => format!("fits neither end: {}", open_numbers(&ends)),
        };
        vec![
            format!("Move {} of {} is invalid, so {last}.", valid + 1, tiles.len()),
            format!("Its tile, {}, {why}.", tiles[valid]),
        ]
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(JudgedTiles { record: Cow::Owned((*self.record).clone()), valid: self.valid })
    }

    fn picture(&self) -> Picture {
        let (train, ends) =
            self.evidence().map(|found| (found.train, found.ends)).unwrap_or_default();
        Picture::Train(TrainPicture {
            train,
            ends,
            refused: self.record.tiles.get(self.valid).map(|tile| tile.numbers()),
        })
    }
}
