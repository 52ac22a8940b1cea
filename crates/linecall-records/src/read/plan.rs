//! Decides from the head of a source how the whole of it is read.

use std::io;
use std::sync::Arc;

use super::frame::{Framer, Framing, State, count_lines};
use super::json_frame::{JsonFraming, choose_framing, starts_with_record};
use super::text::{decode, has_word, is_filler};
use super::{Layout, NPY_MAGIC, connect, dominoes};
use crate::input::stream::Stream;
use crate::input::{self, Source};
use crate::options::{Format, Options};
use crate::problem::{Problem, Result};
use crate::show::words::quote;

/// A line of the head that is not blank and no comment.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Among all the lines, from 0.
    pub(super) index: usize,
    pub(super) text: &'a str,
}

/// The start of a source, in whole lines if it has any.
pub(super) struct Head<'a> {
    pub(super) text: &'a str,
    pub(super) lines: &'a [Line<'a>],
}

impl<'a> Head<'a> {
    /// The text from this line on.
    pub(super) fn from(&self, line: &Line<'_>) -> &'a str {
        &self.text[line.text.as_ptr().addr() - self.text.as_ptr().addr()..]
    }

    /// The lines at the start that are titles, and those after them. Titles need something under them.
    pub(super) fn split_titles(
        &self,
        is_title: impl Fn(&str) -> bool,
    ) -> (&'a [Line<'a>], &'a [Line<'a>]) {
        self.lines.split_at(self.lines.iter().position(|line| !is_title(line.text)).unwrap_or(0))
    }
}

pub(super) struct Plan {
    pub(super) layout: Layout,
    pub(super) framing: Framing,
    /// How many lines come before the records.
    pub(super) preamble: usize,
    /// What was inferred, for the user.
    pub(super) notes: Vec<String>,
}

impl Plan {
    pub(super) fn new(layout: Layout, framing: Framing, titles: &[Line<'_>]) -> Plan {
        let note = |line: &Line<'_>| {
            format!("skipped line {} as a title: {}", line.index + 1, quote(line.text))
        };
        let preamble = titles.last().map_or(0, |line| line.index + 1);
        Plan { layout, framing, preamble, notes: titles.iter().map(note).collect() }
    }

    pub(super) fn with_note(mut self, note: String) -> Plan {
        self.notes.push(note);
        self
    }
}

impl Framer {
    /// Opens a source, and says how it will be read.
    pub(crate) fn open(source: Source, options: &Options) -> Result<(Framer, Vec<String>)> {
        let mut stream = input::open(source.reader)?;
        let plan = if stream.buffered().starts_with(NPY_MAGIC)
            || options.format == Some(Format::Npy)
        {
            if !options.task.is_connect() {
                return Err(Problem::new("not_records", "an .npy file holds boards, not dominoes"));
            }
            connect::npy::plan(&mut stream, &options.boards)?
        } else {
            plan_text(&stream, source.in_place, options)?
        };
        let preamble =
            super::frame::whole_lines(stream.buffered(), true).take(plan.preamble).last();
        let line = 1 + count_lines(&stream.take_bytes(preamble.map_or(0, |(range, _)| range.end)));
        let layout = Arc::new(plan.layout);
        Ok((
            Framer { stream, framing: plan.framing, layout, line, state: State::Reading },
            plan.notes,
        ))
    }
}

fn plan_text(stream: &Stream, in_place: Option<crate::InPlace>, options: &Options) -> Result<Plan> {
    let bytes = stream.buffered();
    let last_line_end = memchr::memrchr(b'\n', bytes).filter(|_| !stream.is_complete());
    let has_lines_before = |&end: &usize| end > bytes.len() / 2;
    let text = decode(&bytes[..last_line_end.filter(has_lines_before).unwrap_or(bytes.len())]);
    let lines = text.lines().enumerate().map(|(index, text)| Line { index, text });
    let lines: Vec<_> = lines.filter(|line| !is_filler(line.text)).take(1100).collect();
    let head = Head { text: &text, lines: &lines };

    let is_json = match options.format {
        None => lines.iter().take(8).any(|line| starts_with_record(head.from(line))),
        Some(format) => matches!(format, Format::Json | Format::JsonLines),
    };
    if is_json {
        let (titles, records) =
            head.split_titles(|line| has_word(line) && !line.contains(['{', '}', '[', ']']));
        let framing = match (options.format, records.first()) {
            (Some(Format::Json), _) => Framing::Json(JsonFraming::default()),
            (None, Some(first)) => choose_framing(head.from(first)),
            _ => Framing::Lines,
        };
        Ok(Plan::new(Layout::Json, framing, titles))
    } else if options.task.is_connect() {
        connect::detect::plan(&head, in_place, options)
    } else {
        dominoes::plan(&head, options.format)
    }
}

pub(super) fn read_failure(error: &io::Error) -> Problem {
    if error.kind() == io::ErrorKind::UnexpectedEof {
        return Problem::new("cut_short", "the archive ends too soon")
            .with_hint("fetch or copy it again");
    }
    Problem::new("io", format!("cannot read on: {error}"))
}
