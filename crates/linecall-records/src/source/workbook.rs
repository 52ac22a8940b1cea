//! The sheets of an `.xlsx` workbook, each as the text that saving it as CSV would give.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::found::{Found, Stored};
use super::guard::guarded;
use super::held::Held;
use super::zipped::Zip;
use crate::limits::MAX_HELD_BYTES;
use crate::model::note::Topic;
use crate::model::problem::{Code, Problem, Result};
use crate::model::spelling::{LEAST_ROUNDED, with_exponent};

/// Stands for a formula whose value is not stored, which would otherwise pass for a blank cell.
const UNCALCULATED: &str = "=uncalculated";

type Workbook = Xlsx<BufReader<Held>>;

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
    let mut workbook = guarded("workbook", || Workbook::new(BufReader::new(zip.held)))?;
    let (name, mut sheets, mut has_found) =
        (name.to_owned(), workbook.sheet_names().into_iter(), false);
    let each_sheet = std::iter::from_fn(move || {
        let found = sheets.find_map(|sheet| {
            match (format!("{name}/{sheet}"), text_of(&mut workbook, &sheet)) {
                (_, Ok(text)) if text.is_empty() => None,
                (name, Ok(text)) => Some(source(name, text)),
                (name, Err(problem)) => Some(vec![Found::Unreadable(name, problem)]),
            }
        });
        let is_first = !std::mem::replace(&mut has_found, true);
        let empty =
            || Found::Unreadable(name.clone(), Code::NoRecords.because("its sheets are empty"));
        found.or_else(|| is_first.then(|| vec![empty()]))
    });
    Ok(each_sheet.flatten())
}

fn source(name: String, text: String) -> Vec<Found> {
    let note = text.contains(UNCALCULATED).then(|| {
        let advice = "to calculate them, open and save the workbook in a spreadsheet";
        let note = format!("read formulas with no stored value as `{UNCALCULATED}`; {advice}");
        Found::Note(name.clone(), Topic::Reading.say(note))
    });
    note.into_iter().chain([Found::Source(name, Stored::stream(Cursor::new(text)))]).collect()
}

fn text_of(workbook: &mut Workbook, sheet: &str) -> Result<String> {
    let mut bytes = 0;
    let mut cells = guarded("sheet", || {
        let (mut reader, mut cells) = match workbook.worksheet_cells_reader(sheet) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
            reader => (reader?, Vec::new()),
        };
        while let Some(cell) =
            reader.next_cell_with_formula_metadata()?.filter(|_| bytes <= MAX_HELD_BYTES)
        {
            let is_uncalculated = cell.formula.is_some() && cell.value == DataRef::Empty;
            let field = if is_uncalculated { UNCALCULATED.into() } else { field(&cell.value) };
            bytes += field.len();
            cells.extend((!field.is_empty()).then_some((cell.pos, field)));
        }
        Ok::<_, XlsxError>(cells)
    })?;
    cells.sort_by_key(|cell| cell.0);
    let columns = || cells.iter().map(|((_, column), _)| *column as usize);
    let (Some(left), Some(right), Some(&((last_row, _), _))) =
        (columns().min(), columns().max(), cells.last())
    else {
        return Ok(String::new());
    };
    if (last_row as usize + 1).saturating_mul(right - left + 1).saturating_add(bytes)
        > MAX_HELD_BYTES
    {
        return Err(Problem::limit(MAX_HELD_BYTES >> 20, "MiB for a sheet"));
    }
    let (mut text, mut line) = (String::new(), 0);
    for row in cells.chunk_by(|one, other| one.0.0 == other.0.0) {
        text.extend((std::mem::replace(&mut line, row[0].0.0)..row[0].0.0).map(|_| '\n'));
        let mut at = left;
        for ((_, column), field) in row {
            text.extend(
                (std::mem::replace(&mut at, *column as usize)..*column as usize).map(|_| ','),
            );
            text += field;
        }
        text.extend((at..right).map(|_| ','));
    }
    Ok(text)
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
