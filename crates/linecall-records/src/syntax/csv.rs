//! The rows and fields of a table, with quotes as in RFC 4180.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};
use memchr::{memchr, memchr_iter, memchr2};

use super::frames::{Boundaries, Resumption};
use super::text::is_empty_row;
use crate::limits::{MAX_QUOTED_BYTES, MAX_RECORD_BYTES, MAX_VALUES};
use crate::model::problem::{Code, Problem, Result};
use crate::model::spelling::{is_space, trim};
use crate::model::words::count;

/// Stands for any run of spaces and tabs.
pub(crate) const SPACES: u8 = b' ';

/// The separator of a spreadsheet's row. A comma comes last, since it may be a decimal point.
pub(crate) fn separator(line: &str) -> Option<u8> {
    let outside_quotes = || line.split('"').step_by(2);
    b"\t;,"
        .iter()
        .copied()
        .find(|&mark| outside_quotes().any(|text| text.contains(char::from(mark))))
}

pub(crate) fn ragged(fields: usize, width: usize) -> Problem {
    let fields = count(fields, "field");
    Code::Ragged.because(format!("this row has {fields}, but the table has {width}"))
}

pub(crate) struct Splitter {
    separator: u8,
    /// Built at the first quote, since that takes longer than reading a short table.
    reader: Option<Reader>,
    /// How many fields a row has.
    width: usize,
    /// Whether the last row that was looked for had no end, since a quote in it was still open.
    is_in_quotes: bool,
}

/// A field that starts with a quote.
struct Quoted {
    /// With the separator or line end after it.
    length: usize,
    ends_row: bool,
    is_closed: bool,
}

impl Splitter {
    pub(crate) fn new(separator: u8) -> Splitter {
        Splitter::of_table(separator, 1)
    }

    /// For finding the rows of a table with so many columns.
    pub(crate) fn of_table(separator: u8, width: usize) -> Splitter {
        Splitter { separator, reader: None, width, is_in_quotes: false }
    }

    /// Whether the lines inside a quote that has long been open are rows, so that it is a stray one.
    fn are_rows(&self, quoted: &[u8]) -> bool {
        let lines = || quoted.split(|&byte| byte == b'\n').skip(1).filter(|line| !line.is_empty());
        let is_row = |line: &&[u8]| memchr_iter(self.separator, line).count() + 1 == self.width;
        2 * lines().filter(is_row).count() > lines().count()
    }

    /// The fields of a row without their quotes, in place of those in `fields`. Where they can,
    /// they are slices of the row, so that an error can point at one.
    #[inline]
    pub(crate) fn split<'a>(&mut self, row: &'a str, fields: &mut Vec<Cow<'a, str>>) -> Result<()> {
        fields.clear();
        let too_many = || Problem::limit(MAX_VALUES, "fields in one row");
        if row.len() > MAX_VALUES
            && memchr_iter(self.separator, row.as_bytes()).nth(MAX_VALUES).is_some()
        {
            return Err(too_many());
        }
        if memchr(b'"', row.as_bytes()).is_some() {
            return self.split_quoted(row, fields);
        }
        if self.separator == SPACES {
            fields.extend(row.split(is_space).filter(|field| !field.is_empty()).map(Cow::Borrowed));
            return Ok(());
        }
        let mut start = 0;
        for (index, &byte) in row.as_bytes().iter().enumerate() {
            if byte == self.separator {
                fields.push(row[start..index].into());
                start = index + 1;
            }
        }
        fields.push(row[start..].into());
        Ok(())
    }

    /// As [`Splitter::split`], with no fields for a row that is damaged.
    pub(crate) fn fields<'a>(&mut self, row: &'a str) -> Vec<Cow<'a, str>> {
        let mut fields = Vec::new();
        if self.split(row, &mut fields).is_ok() { fields } else { Vec::new() }
    }

    /// The first rows of some text, with no blank one.
    pub(crate) fn rows<'a>(&mut self, mut text: &'a str, most: usize) -> Vec<&'a str> {
        let mut rows = Vec::new();
        while rows.len() < most && !text.is_empty() {
            let Some(span) = self.next_record(text.as_bytes(), true) else { break };
            rows.extend(Some(&text[span.clone()]).filter(|row| !is_empty_row(row)));
            text = &text[span.end..];
        }
        rows
    }

    fn split_quoted<'a>(&mut self, row: &'a str, fields: &mut Vec<Cow<'a, str>>) -> Result<()> {
        let mut rest = Some(if self.separator == SPACES { trim(row) } else { row });
        while let Some(text) = rest.map(|text| text.trim_start_matches(' ')) {
            if !text.starts_with('"') {
                let parts = text.split_once(char::from(self.separator));
                fields.push(parts.map_or(text, |(field, _)| field).into());
                rest = parts.map(|(_, after)| after);
                continue;
            }
            let mut contents = Vec::new();
            let field = self.quoted(text.as_bytes(), |bytes| contents.extend_from_slice(bytes));
            if !field.is_closed {
                return Err(Code::BadField.because("this quote is never closed").at(&text[..1]));
            }
            if contents.len() > MAX_QUOTED_BYTES && contents.contains(&b'\n') {
                let most = MAX_QUOTED_BYTES >> 20;
                return Err(Problem::limit(most, "MiB for a field with a line end").at(&text[..1]));
            }
            let written = text.get(1..=contents.len()).filter(|text| text.as_bytes() == contents);
            fields.push(written.map_or_else(
                || String::from_utf8_lossy(&contents).into_owned().into(),
                Cow::Borrowed,
            ));
            rest = text.get(field.length..).filter(|_| !field.ends_row);
        }
        Ok(())
    }

    /// Reads the quoted field at the start of `bytes`, and gives its contents piece by piece.
    fn quoted(&mut self, bytes: &[u8], mut contents: impl FnMut(&[u8])) -> Quoted {
        let reader = self.reader.get_or_insert_with(|| {
            ReaderBuilder::new()
                .delimiter(self.separator)
                .terminator(Terminator::Any(b'\n'))
                .build()
        });
        reader.reset();
        let (mut length, mut piece) = (0, [0; 256]);
        while length < bytes.len() {
            let (result, read, written) = reader.read_field(&bytes[length..], &mut piece);
            contents(&piece[..written]);
            length += read;
            if let ReadFieldResult::Field { record_end } = result {
                return Quoted { length, ends_row: record_end, is_closed: true };
            }
        }
        // Inside quotes a line end would be part of the field, and would not end it.
        let is_closed =
            matches!(reader.read_field(b"\n", &mut piece).0, ReadFieldResult::Field { .. });
        Quoted { length, ends_row: true, is_closed }
    }
}

/// Whether a field ends with its closing quote, and has any other quote doubled.
fn is_well_quoted(field: &[u8]) -> bool {
    let [b'"', inside @ .., b'"'] = field.trim_ascii_end() else { return false };
    inside.split(|&byte| byte != b'"').all(|quotes| quotes.len() % 2 == 0)
}

/// A row goes on past a line end only inside quotes that close as they should. A stray quote so
/// spoils its own line, and swallows no other.
impl Boundaries for Splitter {
    fn is_by_lines(&self, bytes: &[u8]) -> bool {
        memchr(b'"', bytes).is_none()
    }

    fn resumption(&self) -> Resumption {
        if self.is_in_quotes { Resumption::OutsideQuotes } else { Resumption::NextLine }
    }

    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        // A line end is filler before the next row.
        self.is_in_quotes = false;
        let row = |end: usize| Some(if end == 0 { 1..1 } else { 0..end });
        let first_line = memchr(b'\n', bytes).or(is_complete.then_some(bytes.len()))?;
        let mut at = 0;
        while let Some(found) = memchr2(b'\n', b'"', &bytes[at..]).map(|found| at + found) {
            if bytes[found] == b'\n' {
                return row(found);
            }
            let before =
                bytes[..found].iter().rfind(|&&byte| byte != b' ' || byte == self.separator);
            if before.is_some_and(|&byte| byte != self.separator) {
                at = found + 1;
                continue;
            }
            let reach = &bytes[found..];
            let field = self.quoted(reach, |_| {});
            let is_at_edge =
                field.length == reach.len() && !(field.is_closed && reach.ends_with(b"\n"));
            if is_at_edge && !is_complete {
                self.is_in_quotes = !field.is_closed;
                let is_stray = reach.len() > MAX_RECORD_BYTES / 2 && self.are_rows(reach);
                return row(first_line).filter(|_| self.is_in_quotes && is_stray);
            }
            let end = found + field.length - usize::from(!is_at_edge || !field.ends_row);
            if bytes[found..end].contains(&b'\n') && !is_well_quoted(&bytes[found..end]) {
                return row(first_line);
            }
            at = end;
        }
        is_complete.then_some(0..bytes.len())
    }
}
