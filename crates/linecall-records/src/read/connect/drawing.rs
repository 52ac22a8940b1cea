//! Splits the lines of a drawn board into cells.

use unicode_segmentation::UnicodeSegmentation;

use super::labels::{self, Rows, is_pipe};
use crate::limits::MAX_SIDE;
use crate::problem::{Problem, Result};
use crate::read::text::{fields, has_word, is_space, separator, trim, unquoted, whole_number};
use crate::show::words::count;

/// A little over the widest board, to leave room for labels and still see that one is too wide.
const MAX_FIELDS: usize = MAX_SIDE + 8;

#[derive(Default)]
pub(super) struct Drawing<'a> {
    pub(super) rows: Vec<Vec<&'a str>>,
    /// The first line left out as a caption.
    pub(super) caption: Option<&'a str>,
    pub(super) has_labels: bool,
}

/// The rows of a board that has nothing around it.
pub(super) fn bare<'a>(lines: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut drawing = Drawing::default();
    drawing.split(lines, |_, _| false);
    drawing.rows
}

/// The rows of a pasted board; none if the lines are all comments.
pub(super) fn pasted(mut lines: Vec<&str>) -> Result<Drawing<'_>> {
    for line in &mut lines {
        let commented =
            line.split_once(" #").filter(|(row, note)| has_word(note) && !trim(row).is_empty());
        *line = commented.map_or(line.trim_end_matches('\r'), |(row, _)| row);
    }
    let look = Rows::among(&lines);
    lines.retain(|line| !look.is_comment(line));
    let is_caption =
        |line: &str| look.is_caption(line) && labels::column_labels(line, &lines).is_none();
    let start = lines.iter().position(|line| !is_caption(line)).unwrap_or(0);
    let end = lines.iter().rposition(|line| !is_caption(line)).map_or(0, |last| last + 1);
    let mut drawing = Drawing {
        caption: lines[..start].iter().chain(&lines[end..]).next().copied(),
        ..Default::default()
    };
    lines = lines[start..end].to_vec();

    let mut column_labels = None;
    for _ in ["top", "bottom"] {
        if let Some(labels) =
            lines.split_first().and_then(|(line, others)| labels::column_labels(line, others))
        {
            column_labels = Some((labels, lines.remove(0)));
        }
        lines.reverse();
    }
    let had_lines = lines.first().copied();
    labels::remove_rules(&mut lines);
    if let (Some(line), true) = (had_lines, lines.is_empty()) {
        return Err(Problem::new("bad_symbol", "there is a rule here, but no board").at(line));
    }
    drawing.split(&lines, |rows, index| {
        labels::are_row_labels(rows, index, column_labels.map(|labels| labels.0))
    });
    if let Some((labels, line)) = column_labels {
        drawing.has_labels = true;
        if drawing.rows.iter().all(|row| row.len() != labels) {
            let cause = format!(
                "this line looks like {}, but no row is that wide",
                count(labels, "column label")
            );
            return Err(Problem::new("ragged", cause).at(line));
        }
    }
    Ok(drawing)
}

impl<'a> Drawing<'a> {
    /// Splits at separators, then at spaces, then into characters, for as long as most rows are whole.
    fn split(&mut self, lines: &[&'a str], are_labels: impl Fn(&[Vec<&str>], usize) -> bool) {
        let most = |test: &dyn Fn(&str) -> bool| {
            2 * lines.iter().filter(|line| test(line)).count() > lines.len()
        };
        self.rows = lines.iter().map(|line| vec![without_brackets(line)]).collect();
        if most(&|line| line.contains(is_pipe)) {
            self.split_cells(|row| trim(row).split(is_pipe));
            self.trim_edges(&are_labels, true);
        } else if most(&|line| trim(line).starts_with('[') && without_brackets(line).contains('['))
        {
            self.split_cells(|row| row.split(']').map(|cell| trim(cell).trim_start_matches('[')));
        }
        let is_tab_alone = |line: &str| {
            separator(line) != Some('\t') || trim(line).contains('\t') || trim(line).len() < 2
        };
        let mut separators = lines
            .iter()
            .filter(|line| is_tab_alone(line))
            .filter_map(|line| separator(without_brackets(line)));
        if let Some(separator) = separators
            .next_back()
            .filter(|&found| self.is_unsplit() && most(&|line| line.contains(found)))
        {
            self.split_cells(|row| fields(row, separator));
            while self.trim_edges(&are_labels, self.writes_its_empty_cells()) {}
        }
        if self.is_unsplit() {
            self.split_cells(|row| unquoted(row).split(is_space).filter(|cell| !cell.is_empty()));
            self.trim_edges(&are_labels, false);
        }
        if self.is_unsplit() {
            self.split_cells(|row| row.graphemes(true));
        }
    }

    fn is_unsplit(&self) -> bool {
        2 * self.rows.iter().filter(|row| row.len() <= 1).count() > self.rows.len()
    }

    fn split_cells<I: Iterator<Item = &'a str>>(&mut self, split: impl Fn(&'a str) -> I) {
        for row in &mut self.rows {
            let cells: Vec<_> = row.iter().copied().flat_map(&split).take(MAX_FIELDS).collect();
            // A blank between two separators is a cell, even where it is the only one.
            if !cells.is_empty() {
                *row = cells;
            }
        }
    }

    /// Whether blank fields are a margin, since the empty cells have a symbol or are not split yet.
    fn writes_its_empty_cells(&self) -> bool {
        let is_sign = |cell: &str| match unquoted(cell) {
            "." | "+" | "-" | "_" => true,
            cell => whole_number(cell).map_or(cell.contains([' ', '.', '+']), |number| number == 0),
        };
        self.rows.iter().any(|row| {
            row.iter()
                .skip(usize::from(row.len() > 2 && !self.has_labels))
                .any(|cell| is_sign(cell))
        })
    }

    /// Takes labels, or a blank margin, off each side, and says whether it took any.
    fn trim_edges(
        &mut self,
        are_labels: impl Fn(&[Vec<&str>], usize) -> bool,
        blanks_too: bool,
    ) -> bool {
        let mut has_trimmed = false;
        for _ in ["left", "right"] {
            if self.rows.iter().all(|row| row.len() > 1) && !self.rows.is_empty() {
                let is_labels = are_labels(&self.rows, 0);
                if is_labels
                    || blanks_too && self.rows.iter().all(|row| unquoted(row[0]).is_empty())
                {
                    self.rows.iter_mut().for_each(|row| drop(row.drain(..1)));
                    (self.has_labels, has_trimmed) = (self.has_labels || is_labels, true);
                }
            }
            self.rows.iter_mut().for_each(|row| row.reverse());
        }
        has_trimmed
    }
}

/// A row without the brackets that Python prints round it.
fn without_brackets(line: &str) -> &str {
    let row = trim(line).trim_end_matches(',');
    row.strip_prefix(['[', '(']).and_then(|row| row.strip_suffix([']', ')'])).unwrap_or(line)
}
