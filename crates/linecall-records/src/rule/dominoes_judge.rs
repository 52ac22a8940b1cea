//! The last valid move.

use linecall::dominoes::{PlayError, Verdict, count_valid, judge};

use super::{Counted, FaultField, Finding, Status, count_faults, fields};
use crate::read::dominoes::TileRecord;
use crate::show::picture::{Picture, TrainPicture};
use crate::show::words::open_numbers;
use crate::summary::Summary;

pub(super) struct JudgedTiles {
    record: TileRecord,
    valid: usize,
}

impl JudgedTiles {
    /// The record has a tile, and the reader has checked each against the set.
    pub(super) fn new(record: TileRecord) -> JudgedTiles {
        JudgedTiles { valid: count_valid(&record.tiles), record }
    }

    fn evidence(&self) -> Option<Verdict> {
        judge(self.record.set, &self.record.tiles).ok()
    }
}

impl Counted for JudgedTiles {
    fn count(&self, summary: &mut Summary) {
        let is_valid = self.status() == Status::Clean;
        summary.add_verdict(if is_valid { "valid" } else { "invalid" }, 1);
        if !is_valid {
            count_faults(
                summary,
                self.evidence().and_then(|verdict| verdict.fault).map(PlayError::code),
            );
        }
    }

    fn code(&self) -> Option<usize> {
        Some(self.valid - 1)
    }
}

impl Finding for JudgedTiles {
    fn status(&self) -> Status {
        Status::faulty_if(self.valid < self.record.tiles.len())
    }

    fn fields(&self) -> Vec<String> {
        let (why, train, ends) =
            self.evidence().map(|found| (found.fault, found.train, found.ends)).unwrap_or_default();
        let fault = why.map(|why| FaultField { code: why.code(), index: Some(self.valid) });
        let repeats =
            if let Some(PlayError::Duplicate { earlier }) = why { Some(earlier) } else { None };
        fields![self.code(), fault, train, ends, repeats]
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
