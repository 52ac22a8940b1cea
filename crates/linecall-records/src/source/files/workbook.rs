//! The sheets of an `.xlsx` workbook, each as the text that saving it as CSV would give.

use std::io::{self, BufReader, Read};

use calamine::{DataRef, Reader, SheetVisible, Xlsx, XlsxError};

use super::sheet::Sheet;
use super::zipped::{WORKBOOK, Zip};
use crate::limits::{MAX_HELD_BYTES, MAX_RECORD_BYTES};
use crate::model::note::Topic;
use crate::model::problem::{Code, Result};
use crate::model::spelling::UNCALCULATED;
use crate::model::spelling::{LEAST_ROUNDED, with_exponent};
use crate::source::found::{Found, Stored};
use crate::source::guard::guarded;
use crate::source::held::Held;

struct Workbook {
    sheets: Xlsx<BufReader<Held>>,
    /// Whether its writer left the formulas for a spreadsheet to work out, as XlsxWriter does. That
    /// stores 0 for each.
    is_uncalculated: bool,
}

pub(super) fn sheets(name: &str, mut zip: Zip) -> Result<impl Iterator<Item = Found> + use<>> {
    // The workbook's parser would trust the sizes that the index gives.
    for member in &zip.members {
        member.refusal.clone().map_or(Ok(()), Err)?;
        guarded("workbook", || {
            let mut file = zip.archive.by_index(member.index)?.take(member.bytes.saturating_add(1));
            let is_as_long = io::copy(&mut file, &mut io::sink())? == member.bytes;
            is_as_long.then_some(()).ok_or(io::Error::other("a part is not as long as it says"))
        })?;
    }
    let settings = guarded("workbook", || {
        io::read_to_string(zip.archive.by_name(WORKBOOK)?.take(MAX_RECORD_BYTES as u64))
    })?;
    let recalculates = |value| settings.contains(&format!("fullCalcOnLoad=\"{value}\""));
    let mut workbook = Workbook {
        sheets: guarded("workbook", || Xlsx::new(BufReader::new(zip.held)))?,
        is_uncalculated: recalculates("1") || recalculates("true"),
    };
    let (name, mut has_found) = (name.to_owned(), false);
    let mut sheets = Vec::from(workbook.sheets.sheets_metadata()).into_iter();
    let each_sheet = std::iter::from_fn(move || {
        let Some(sheet) = sheets.next() else {
            let problem = Code::NoRecords.because("its sheets are empty or hidden");
            let is_first = !std::mem::replace(&mut has_found, true);
            return is_first.then(|| vec![Found::Unreadable(name.clone(), problem)]);
        };
        let name = format!("{name}/{}", sheet.name);
        if sheet.visible != SheetVisible::Visible {
            let note = Topic::Skipped.say("skipped this sheet, since it is hidden");
            return Some(vec![Found::Note(name, note)]);
        }
        let found = match workbook.sheet(&sheet.name) {
            Ok(None) => Vec::new(),
            Ok(Some(sheet)) => source(name, sheet),
            Err(problem) => vec![Found::Unreadable(name, problem)],
        };
        has_found |= !found.is_empty();
        Some(found)
    });
    Ok(each_sheet.flatten())
}

fn source(name: String, sheet: Sheet) -> Vec<Found> {
    let note = sheet.has(UNCALCULATED).then(|| {
        let advice = "to calculate them, open and save the workbook in a spreadsheet";
        let note = format!("read formulas with no stored value as `{UNCALCULATED}`; {advice}");
        Found::Note(name.clone(), Topic::Reading.say(note))
    });
    let stored = Stored { is_sheet: true, ..Stored::stream(sheet) };
    note.into_iter().chain([Found::Source(name, stored)]).collect()
}

impl Workbook {
    /// `None` if it has no value in it.
    fn sheet(&mut self, name: &str) -> Result<Option<Sheet>> {
        let (mut cells, mut bytes, mut formatted) = (Vec::new(), 0, None);
        let merged = guarded("sheet", || {
            let mut reader = match self.sheets.worksheet_cells_reader(name) {
                Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
                reader => reader?,
            };
            while let Some(cell) =
                reader.next_cell_with_formula_metadata()?.filter(|_| bytes <= MAX_HELD_BYTES)
            {
                let lacks_value = cell.value == DataRef::Empty
                    || self.is_uncalculated
                        && matches!(cell.value, DataRef::Int(0) | DataRef::Float(0.0));
                let is_uncalculated = cell.formula.is_some() && lacks_value;
                let field = if is_uncalculated { UNCALCULATED.into() } else { field(&cell.value) };
                let (row, column) = cell.pos;
                let [(top, left), (bottom, right)] = formatted.unwrap_or([cell.pos; 2]);
                formatted =
                    Some([(row.min(top), column.min(left)), (row.max(bottom), column.max(right))]);
                bytes += field.len();
                cells.extend((!field.is_empty()).then_some((cell.pos, field)));
            }
            drop(reader);
            self.sheets.merge_cells_by_sheet_name(name)
        })?;
        let merged = merged.iter().map(|area| [area.start, area.end]);
        formatted
            .filter(|_| !cells.is_empty())
            .map(|area| Sheet::new(cells, merged, area))
            .transpose()
    }
}

fn field(value: &DataRef<'_>) -> String {
    let quoted = |text: &str| {
        if text.contains([',', ';', '\t', '"', '\n', '\r']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.into()
        }
    };
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            quoted(text)
        }
        DataRef::SharedString(text) => quoted(text),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) if number.abs() >= LEAST_ROUNDED => with_exponent(*number),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        // Its number would pass for moves, and `6-4` in a cell of tiles often becomes a date.
        DataRef::DateTime(date) => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
        DataRef::Error(error) => error.to_string(),
    }
}
