//! What people write around a board: captions, rules, and the labels of rows and columns.
//!
//! Each test is strict where a line could also be a row, damaged or not: such a line stays in
//! the board, where it is read or refused.

use crate::limits::MAX_SIDE;
use crate::model::spelling::{is_dash, is_space, trim};
use crate::syntax::text::{distinct, has_word, is_comment};
use crate::thresholds::{LEAST_RUN, SAMPLE};

pub(crate) fn is_pipe(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '¦')
}

fn is_decoration(c: char) -> bool {
    is_space(c) || is_pipe(c) || matches!(c, ',' | ';' | '"' | '[' | ']' | '\u{FE0F}')
}

fn marks(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| !is_decoration(c)).map(|c| c.to_ascii_lowercase())
}

/// What the lines that are surely rows look like.
pub(super) struct Rows {
    marks: Vec<char>,
    width: Option<usize>,
    are_spaced: bool,
    have_pipes: bool,
}

impl Rows {
    pub(super) fn among(lines: &[&str]) -> Rows {
        let is_row = |line: &&&str| {
            !has_word(line) && !is_comment(line) && column_labels(line, lines).is_none()
        };
        let rows: Vec<_> = lines.iter().filter(is_row).collect();
        let rows = || rows.iter();
        let mut seen = Vec::new();
        for mark in rows().flat_map(|line| marks(line)) {
            if seen.len() < SAMPLE && !seen.contains(&mark) {
                seen.push(mark);
            }
        }
        Rows {
            are_spaced: rows().any(|line| trim(line).contains(' ')),
            have_pipes: rows().len() > 1
                && rows().all(|line| line.contains(is_pipe) || could_be_rule(line)),
            marks: seen,
            width: rows().nth(rows().len() / 2).map(|line| marks(line).count()),
        }
    }

    /// Whether a line at the top or bottom is words about the board.
    pub(super) fn is_caption(&self, line: &str) -> bool {
        if !has_word(line) || self.have_pipes && !line.contains(is_pipe) {
            return has_word(line);
        }
        let length = marks(line).count();
        let shared =
            marks(line).filter(|mark| self.marks.contains(mark) && !mark.is_ascii_digit()).count();
        let has_spaces = trim(line).contains(' ');
        let could_be_row = 2 * shared >= length || Some(length) == self.width && !has_spaces;
        self.width.is_some() && !could_be_row && !self.holds_a_row(line)
    }

    /// Whether a line has a row's worth of cells together, as a row with a remark beside it does.
    fn holds_a_row(&self, line: &str) -> bool {
        let marks: Vec<_> = marks(line).collect();
        let is_cell = |mark: &char| self.marks.contains(mark) || ".+012xo".contains(*mark);
        // Fewer may be the number of a game.
        let least = self.width.unwrap_or(0).max(LEAST_RUN);
        marks.split(|mark| !is_cell(mark)).any(|run| run.len() >= least)
    }

    /// Whether a line is a comment, and not a row whose first cell is `#`.
    pub(super) fn is_comment(&self, line: &str) -> bool {
        if !is_comment(line) {
            return false;
        }
        let unseen = marks(line).filter(|mark| *mark != '#' && !self.marks.contains(mark));
        let is_row = Some(marks(line).count()) == self.width
            && !has_word(line)
            && (self.are_spaced || !trim(line).starts_with("# "))
            && distinct(unseen, 2) <= 1;
        !is_row
    }
}

fn is_stroke(c: char) -> bool {
    is_dash(c) || matches!(c, '=' | '_' | '‾' | '¯' | '─' | '━' | '═')
}

fn could_be_rule(line: &str) -> bool {
    let is_joint = |c| matches!(c, '+' | ':' | '\\' | '/' | '\u{2500}'..='\u{257F}');
    marks(line).any(is_stroke) && marks(line).all(|c| is_stroke(c) || is_joint(c))
}

/// Removes the ruled lines. Where `-` or `_` is the empty cell, a line of those is a row.
pub(super) fn remove_rules(lines: &mut Vec<&str>) {
    let rows: Vec<_> = lines.iter().copied().filter(|line| !could_be_rule(line)).collect();
    let width = rows.get(rows.len() / 2).map(|row| marks(row).count());
    let has_other_empty =
        rows.iter().any(|row| row.contains(['.', '+', '0']) || row.contains("| |"));
    let is_cell = |stroke: char| !has_other_empty && rows.iter().any(|row| row.contains(stroke));
    let used_as_cells = ['-', '_'].map(is_cell);
    let is_framed = lines.last().is_some_and(|line| could_be_rule(line)) && !rows.is_empty();
    let mut is_above_pieces = true;
    lines.retain(|line| {
        if !could_be_rule(line) {
            is_above_pieces = false;
            return true;
        }
        let fits = !has_other_empty && width.is_none_or(|width| width == marks(line).count());
        let is_row_of = |(stroke, is_used): (char, bool)| {
            marks(line).all(|mark| mark == stroke) && (is_used || is_above_pieces && !is_framed)
        };
        fits && ['-', '_'].into_iter().zip(used_as_cells).any(is_row_of)
    });
}

/// A label's place in its sequence, from 0 or 1: `3`, `3:`, `c3`, `3️⃣` and `c` are all 3.
fn ordinal(label: &str) -> Option<usize> {
    let label = label.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    match label.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_lowercase() - b'a') + 1)
        }
        _ => label.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_').parse().ok(),
    }
}

fn counts_up<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let mut ordinals = labels.map(ordinal);
    let Some(Some(first @ (0 | 1))) = ordinals.next() else { return false };
    // Labels of one character each go round after 9.
    ordinals
        .zip(first + 1..)
        .all(|(found, expected)| found == Some(expected) || found == Some(expected % 10))
}

/// How many column labels a line holds, if that is what it holds.
pub(super) fn column_labels(line: &str, others: &[&str]) -> Option<usize> {
    let is_label_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if !line.chars().all(|c| is_label_part(c) || is_decoration(c) || c == '\u{20E3}') {
        return None;
    }
    let mut labels: Vec<_> = line
        .split(|c| !is_label_part(c))
        .filter(|label| !label.is_empty())
        .take(2 * MAX_SIDE)
        .collect();
    if labels.len() > 2
        && ["row", "index"].iter().any(|corner| labels[0].eq_ignore_ascii_case(corner))
    {
        labels.remove(0);
    }
    if let [packed] = labels[..] {
        labels = packed.split_inclusive(|_| true).take(2 * MAX_SIDE).collect();
    }
    // Up to three digits may well be a row of a board of digits.
    let is_unlike_a_row = || match labels.len() {
        0 | 1 => false,
        2 | 3 if line.contains(|c: char| c.is_ascii_digit()) => {
            others.iter().any(|row| has_lettered_pieces(row))
        }
        2 | 3 => !others.iter().any(|row| row.contains(['a', 'A', 'b', 'B'])),
        _ => true,
    };
    (!others.is_empty() && counts_up(labels.iter().copied()) && is_unlike_a_row())
        .then_some(labels.len())
}

fn has_lettered_pieces(text: &str) -> bool {
    marks(text).any(|c| c.is_alphabetic() || !c.is_ascii())
}

/// Whether the cells at one index of every row are the rows' labels.
pub(super) fn are_row_labels(
    rows: &[Vec<&str>],
    index: usize,
    column_labels: Option<usize>,
) -> bool {
    let labels = || rows.iter().map(|row| row[index]);
    let cells =
        || rows.iter().flat_map(|row| row.iter().enumerate()).filter(|&(at, _)| at != index);
    let is_unlike_a_column = match column_labels {
        Some(columns) if columns == rows[0].len() => false,
        Some(_) => true,
        None => {
            rows.len() > LEAST_RUN
                || rows.len() > 1
                    && cells().any(|(_, cell)| has_lettered_pieces(cell))
                    && labels().all(|label| !has_lettered_pieces(label))
        }
    };
    is_unlike_a_column && (counts_up(labels()) || counts_up(labels().rev()))
}
