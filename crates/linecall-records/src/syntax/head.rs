//! The start of a source, which is all that detection sees, and the titles above its records.

use super::text::{is_filler, is_run_of_data};
use crate::limits::MAX_TITLES;
use crate::model::place::SourceText;
use crate::model::spelling::{offset_of, trim};
use crate::thresholds::SAMPLE;

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Among all the lines, from 0.
    pub(crate) index: usize,
    pub(crate) text: &'a str,
}

impl<'a> Line<'a> {
    pub(crate) fn source_text(self) -> SourceText<'a> {
        SourceText { text: self.text, line: self.index as u64 + 1, column: 0 }
    }
}

pub(crate) struct Head<'a> {
    /// In whole lines, if it has any.
    pub(crate) text: &'a str,
    /// Whether the source ends here.
    pub(crate) is_whole: bool,
    /// The first lines that are not blank and no comments.
    pub(crate) lines: Vec<Line<'a>>,
}

impl<'a> Head<'a> {
    pub(crate) fn new(text: &'a str, is_whole: bool) -> Head<'a> {
        let mut head = Head { text, is_whole, lines: Vec::new() };
        head.lines = head.all_lines().filter(|line| !is_filler(line.text)).take(SAMPLE).collect();
        head
    }

    pub(crate) fn all_lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        self.text.lines().enumerate().map(|(index, text)| Line { index, text })
    }

    /// The text from this line on.
    pub(crate) fn from(&self, line: &Line<'_>) -> &'a str {
        &self.text[offset_of(line.text, self.text)..]
    }

    /// Whether the first of these lines is just the number of the records under it, as in the
    /// input of a puzzle.
    pub(crate) fn starts_with_count(&self, lines: &[Line<'_>]) -> bool {
        let others =
            |first: &Line<'_>| self.from(first).lines().skip(1).filter(|it| !is_filler(it));
        lines.first().filter(|_| self.is_whole && lines.len() > 2).is_some_and(|first| {
            trim(first.text).parse().is_ok_and(|count: usize| count == others(first).count())
        })
    }

    /// The titles at the start, and the lines after them. Titles are a few lines that pass the
    /// format's test, are no run of data, and have something under them.
    pub(crate) fn split_titles(
        &self,
        is_title: impl Fn(&str) -> bool,
    ) -> (&[Line<'a>], &[Line<'a>]) {
        let first_other =
            self.lines.iter().take(MAX_TITLES + 1).position(|line| !is_title(line.text));
        let titles = &self.lines[..first_other.unwrap_or(0)];
        let is_data = is_run_of_data(titles.iter().map(|line| line.text));
        self.lines.split_at(if is_data { 0 } else { titles.len() })
    }
}
