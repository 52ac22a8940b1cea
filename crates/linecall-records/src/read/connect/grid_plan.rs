//! The head of a source, read as drawn boards and literals.

use super::grid::{self, Notation};
use super::grid_frame::GridFraming;
use super::literal;
use crate::options::BoardOptions;
use crate::problem::{Problem, Result};
use crate::read::Layout;
use crate::read::frame::Framing;
use crate::read::plan::{Head, Line, Plan};
use crate::read::text::{has_word, is_comment};

pub(super) struct Grids<'a> {
    framing: GridFraming,
    titles: &'a [Line<'a>],
    /// From the first board on.
    text: &'a str,
}

impl<'a> Grids<'a> {
    /// `gap` is the number of blank lines that end a board.
    pub(super) fn new(head: &Head<'a>, options: &BoardOptions, gap: usize) -> Grids<'a> {
        let is_sign = |c| matches!(c, '0' | '.' | '+');
        let writes_empty_cells = head
            .lines
            .iter()
            .any(|line| !has_word(line.text) && line.text.chars().skip(1).any(is_sign));
        let has_separators = head
            .lines
            .iter()
            .any(|line| !has_word(line.text) && line.text.contains([',', ';', '\t']));
        let framing = GridFraming {
            options: options.clone(),
            gap,
            bare_separators_are_blank: writes_empty_cells || !has_separators,
        };
        let is_drawing = |line: &str| matches!(grid::notation(line, options), Notation::Drawing);
        let (mut titles, rest) = head.split_titles(|line| {
            has_word(line)
                && is_drawing(line)
                && literal::find(line).is_none_or(|start| start.starts_with('('))
        });
        // A title that touches a drawing is left to the drawing's own test, and so are lines like rows.
        let mut next = rest.first().filter(|line| is_drawing(line.text));
        while let Some(title) =
            titles.last().filter(|title| next.is_some_and(|next| next.index == title.index + 1))
        {
            (next, titles) = (Some(title), &titles[..titles.len() - 1]);
        }
        let are_rows = |pair: &[Line<'_>]| {
            pair[0].text.len() == pair[1].text.len() && !pair[0].text.contains(' ')
        };
        if titles.windows(2).any(are_rows) {
            titles = &[];
        }
        let text = head.lines.get(titles.len()).map_or("", |line| head.from(line));
        Grids { framing, titles, text }
    }

    /// Whether the first record is a board, and not one only by inferring the symbols of one row.
    pub(super) fn first_reads(&self) -> bool {
        let options = &self.framing.options;
        let Some(span) = self.framing.next_record(self.text.as_bytes(), true) else { return false };
        let block = &self.text[span];
        match grid::notation(block.lines().next().unwrap_or_default(), options) {
            Notation::Drawing => match grid::read_drawing(block, options) {
                Ok(Some((board, ..))) => !board.is_inferred || board.grid.shape().rows() > 1,
                Ok(None) => false,
                Err(problem) => problem.code() == "ambiguous" && block.lines().count() > 1,
            },
            _ => true,
        }
    }

    pub(super) fn refuse_if_double_spaced(&self) -> Result<()> {
        let options = &self.framing.options;
        let spaced = GridFraming { gap: 2, options: options.clone(), ..self.framing };
        let Some(span) = spaced.next_record(self.text.as_bytes(), true) else { return Ok(()) };
        let block = &self.text[span];
        let lines: Vec<_> = block.lines().filter(|line| !is_comment(line)).collect();
        let is_spaced = lines.len() > 2
            && lines
                .iter()
                .enumerate()
                .all(|(index, line)| self.framing.is_blank(line) == (index % 2 == 1));
        if is_spaced && grid::read_drawing(block, options).is_ok() {
            let hint = "use --from grid for the one, or --from double-spaced for the other";
            let line = self.titles.last().map_or(1, |title| title.index as u64 + 2);
            return Err(Problem::new(
                "ambiguous",
                "these may be boards of one row, or one double-spaced board",
            )
            .with_hint(hint)
            .on_line(line));
        }
        Ok(())
    }

    pub(super) fn plan(self) -> Plan {
        Plan::new(Layout::Grid, Framing::Grids(self.framing), self.titles)
    }
}
