//! A board between two walls, with spaces for its empty cells and nothing between its columns.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::labels::is_pipe;
use crate::limits::MAX_SIDE;
use crate::model::problem::{Code, Result};
use crate::model::remedy::Change;
use crate::model::spelling::trim;
use crate::thresholds::WIDEST_PITCH;

/// The inside of one row: how wide it is, and each mark with its distance from the left wall.
struct Inside<'a> {
    width: usize,
    marks: Vec<(usize, &'a str)>,
}

fn inside(line: &str) -> Option<Inside<'_>> {
    let text = trim(line).strip_prefix(is_pipe)?.strip_suffix(is_pipe)?;
    if text.contains(is_pipe) || text.len() > 8 * MAX_SIDE {
        return None;
    }
    let mut row = Inside { width: 0, marks: Vec::new() };
    for mark in text.graphemes(true) {
        row.marks.extend((!trim(mark).is_empty()).then_some((row.width, mark)));
        row.width += mark.width();
    }
    Some(row)
}

/// The cells of such a board, which only their places can tell apart; `None` for any other drawing.
/// Where the pieces fit several spacings, the one that gives `columns` is taken.
pub(super) fn rows_with_blank_cells<'a>(
    lines: &[&'a str],
    columns: usize,
) -> Result<Option<Vec<Vec<&'a str>>>> {
    let Some(rows) = lines.iter().map(|line| inside(line)).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let Some(first) = rows.first() else { return Ok(None) };
    let marks = || rows.iter().flat_map(|row| &row.marks);
    let is_even = |row: &Inside<'_>| {
        row.marks.iter().map(|mark| mark.0).eq(first.marks.iter().map(|mark| mark.0))
    };
    // A `0` may be a piece. Where it is the empty cell, the rows are even.
    let writes_empty_cells = marks().any(|(_, mark)| [".", "+", "-", "_", "·"].contains(mark));
    if writes_empty_cells
        || rows.iter().any(|row| row.width != first.width)
        || rows.iter().all(is_even) && !first.marks.is_empty()
    {
        return Ok(None);
    }
    let spacings = (1..=WIDEST_PITCH)
        .flat_map(|pitch| (0..pitch.min(first.width)).map(move |margin| (pitch, margin)));
    let fitting = spacings.filter(|&(pitch, margin)| {
        marks().all(|mark| mark.0 % pitch == margin && mark.1.width() <= pitch)
    });
    let fitting: Vec<_> =
        fitting.map(|(pitch, margin)| (pitch, (first.width - margin).div_ceil(pitch))).collect();
    let chosen = fitting
        .iter()
        .find(|spacing| spacing.1 == columns)
        .or(fitting.first().filter(|_| fitting.len() == 1));
    let Some(&(pitch, columns)) = chosen else {
        let widths = fitting.iter().map(|spacing| vec![Change::set("columns", spacing.1)]);
        return Err(Code::Ambiguous
            .because("the spaces of this board do not show where its columns are")
            .suggesting_each(widths));
    };
    let cells = |row: &Inside<'a>| {
        let mut cells = vec![""; columns];
        row.marks.iter().for_each(|&(place, mark)| cells[(place / pitch).min(columns - 1)] = mark);
        cells
    };
    Ok(Some(rows.iter().map(cells).collect()))
}
