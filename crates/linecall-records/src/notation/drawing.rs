//! Splits the lines of a drawn board into cells.

use unicode_segmentation::UnicodeSegmentation;

use super::framed;
use super::labels::{self, Rows, is_pipe};
use crate::limits::MAX_SIDE;
use crate::model::game_options::BoardOptions;
use crate::model::problem::{Code, Result};
use crate::model::spelling::{is_quote, is_space, trim, unquoted, whole_number};
use crate::model::words::count;
use crate::syntax::csv::separator;
use crate::syntax::text::{has_word, is_run_of_data};

/// A little over the widest board, to leave room for labels and still see that one is too wide.
pub(crate) const MAX_FIELDS: usize = MAX_SIDE + 8;

#[derive(Default)]
pub(crate) struct Drawing<'a> {
    pub(crate) rows: Vec<Vec<&'a str>>,
    /// The lines left out above and below the board.
    pub(crate) captions: Vec<&'a str>,
    pub(crate) has_labels: bool,
    /// A line above the board that holds just two or three numbers, as its size would be given.
    pub(crate) size_line: Option<(&'a str, Vec<usize>)>,
    /// No row is split into more cells than this.
    most_cells: usize,
}

/// The rows of a board that has nothing around it, each cut off after `most_cells`.
pub(crate) fn bare<'a>(lines: &[&'a str], most_cells: usize) -> Vec<Vec<&'a str>> {
    let mut drawing = Drawing { most_cells, ..Drawing::default() };
    drawing.split(lines, |_, _| false);
    drawing.rows
}

/// The numbers of a line such as `7 6`, `6x7` or `6 7 4`, if it cannot be a row above these others.
fn size_in(line: &str, others: &[&str]) -> Option<Vec<usize>> {
    let parts = line.split(|c| is_space(c) || ",;xX×".contains(c)).filter(|part| !part.is_empty());
    let numbers: Vec<usize> = parts.take(4).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let is_size = matches!(numbers.len(), 2 | 3)
        && !numbers.contains(&0)
        && numbers.iter().any(|&side| side > 2);
    (is_size && !others.is_empty() && labels::column_labels(line, others).is_none())
        .then_some(numbers)
}

/// The rows of a pasted board; none if the lines are all comments.
pub(crate) fn pasted<'a>(mut lines: Vec<&'a str>, options: &BoardOptions) -> Result<Drawing<'a>> {
    for line in &mut lines {
        let commented =
            line.split_once(" #").filter(|(row, note)| has_word(note) && !trim(row).is_empty());
        *line = commented.map_or(*line, |(row, _)| row);
    }
    let look = Rows::among(&lines);
    lines.retain(|line| !look.is_comment(line));
    let is_caption =
        |line: &str| look.is_caption(line) && labels::column_labels(line, &lines).is_none();
    let start = lines.iter().position(|line| !is_caption(line)).unwrap_or(0);
    let end = lines.iter().rposition(|line| !is_caption(line)).map_or(0, |last| last + 1);
    let captions = [&lines[..start], &lines[end..]].concat();
    let words = if captions.is_empty() && lines.iter().all(|line| has_word(line)) {
        &lines
    } else {
        &captions
    };
    if is_run_of_data(words.iter().copied()) {
        let cause = "these lines are alike, with a number in each, so they are data and no caption";
        let hint = "if they are only remarks, start each with #";
        return Err(Code::NotRecords.because(cause).at(words[0]).with_hint(hint));
    }
    let mut drawing = Drawing { captions, most_cells: MAX_FIELDS, ..Drawing::default() };
    lines = lines[start..end].to_vec();
    if let Some(numbers) = lines.split_first().and_then(|(line, others)| size_in(line, others)) {
        drawing.size_line = Some((lines.remove(0), numbers));
    }

    let mut column_labels = None;
    for _ in ["top", "bottom"] {
        if let Some(labels) =
            lines.split_first().and_then(|(line, others)| labels::column_labels(line, others))
        {
            column_labels = Some((labels, lines.remove(0)));
        }
        lines.reverse();
    }
    if let Some(again) =
        column_labels.and_then(|(_, labels)| lines.iter().find(|it| **it == labels))
    {
        let problem = Code::Ragged.because("the labels of the columns stand again here").at(again);
        return Err(problem.with_hint("if these are several boards, put a blank line between them"));
    }
    let had_lines = lines.first().copied();
    labels::remove_rules(&mut lines);
    if let (Some(line), true) = (had_lines, lines.is_empty()) {
        return Err(Code::BadSymbol.because("there is a rule here, but no board").at(line));
    }
    let width = column_labels.map(|labels| labels.0);
    match framed::rows_with_blank_cells(&lines, width.unwrap_or(options.shape.columns()))? {
        Some(rows) => drawing.rows = rows,
        None => drawing.split(&lines, |rows, index| labels::are_row_labels(rows, index, width)),
    }
    if let Some((labels, line)) = column_labels {
        drawing.has_labels = true;
        if drawing.rows.iter().all(|row| row.len() != labels) {
            let cause = format!(
                "this line looks like {}, but no row is that wide",
                count(labels, "column label")
            );
            return Err(Code::Ragged.because(cause).at(line));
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
            separator(line) != Some(b'\t') || trim(line).contains('\t') || trim(line).len() < 2
        };
        let mut separators = lines
            .iter()
            .filter(|line| is_tab_alone(line))
            .filter_map(|line| separator(without_brackets(line)).map(char::from));
        if let Some(separator) = separators
            .next_back()
            .filter(|&found| self.is_unsplit() && most(&|line| line.contains(found)))
        {
            self.split_cells(|row| {
                // A cell of a sheet may be quoted, as `"1,0"` is.
                let mut is_quoted = false;
                row.split(move |c| {
                    is_quoted ^= c == '"';
                    c == separator && !is_quoted
                })
            });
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
            let cells: Vec<_> =
                row.iter().copied().flat_map(&split).take(self.most_cells).collect();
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

/// A row without the brackets that Python prints round it, or the comma after a quoted one.
fn without_brackets(line: &str) -> &str {
    let row = trim(line).trim_end_matches(',');
    let is_quoted =
        row.matches(is_quote).count() == 2 && row.starts_with(is_quote) && row.ends_with(is_quote);
    let inside = row.strip_prefix(['[', '(']).and_then(|row| row.strip_suffix([']', ')']));
    inside.unwrap_or(if is_quoted && row.len() > "'x'".len() { row } else { line })
}
