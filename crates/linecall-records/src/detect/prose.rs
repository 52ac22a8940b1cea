//! Tells a workbook's sheet of remarks from its sheets of records.

use crate::formats::reading::Reading;
use crate::model::place::Origin;
use crate::model::problem::{Problem, Result};
use crate::model::record::{Record, Sink};
use crate::notation::tiles::has_joined_digits;
use crate::syntax::csv::Splitter;
use crate::syntax::text::{has_word, is_empty_row};

/// Whether each row has one cell of words, with no tile in it that could be a damaged record's.
pub(super) fn is_only_words(sheet: &str) -> bool {
    let mut splitter = Splitter::new(b',');
    splitter.rows(sheet, usize::MAX).into_iter().all(|row| {
        let mut cells = splitter.fields(row);
        cells.retain(|cell| !is_empty_row(cell));
        // A date such as 2024-10-01 is no tile.
        let has_tile = |word: &str| word.len() <= "[12|12]".len() && has_joined_digits(word);
        matches!(&cells[..], [cell] if has_word(cell) && !cell.split(' ').any(has_tile))
    })
}

struct Records(bool);

impl Sink for Records {
    fn record(&mut self, _: Origin<'_>, _: Record<'_>) {
        self.0 = true;
    }

    fn problem(&mut self, _: Origin<'_>, _: Problem) {}
}

/// Whether any record can be read.
pub(super) fn has_records(reading: Result<Reading>) -> bool {
    let (Ok(reading), mut records) = (reading, Records(false)) else { return false };
    reading.read_jobs.flatten().for_each(|read_job| read_job.read(&reading.request, &mut records));
    records.0
}
