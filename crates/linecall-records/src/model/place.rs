//! Where a record, or a piece of text, stands.

use std::sync::Arc;

/// Where a record stands, and what it calls itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The name of the file or stream.
    pub source: Arc<str>,
    /// The record's number in that source, from 1.
    pub record: u64,
    /// The line, from 1, where the record starts or where its problem lies.
    pub line: Option<u64>,
    /// The record's own id.
    pub id: Option<String>,
    /// The line, from 1, where the record starts.
    pub source_line: Option<u64>,
}

/// The part of a place that a reader knows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin<'a> {
    pub(crate) line: Option<u64>,
    pub(crate) id: Option<&'a str>,
}

/// Text of a source, and where it starts there.
#[derive(Clone, Copy)]
pub(crate) struct SourceText<'a> {
    pub(crate) text: &'a str,
    /// From 1.
    pub(crate) line: u64,
    /// How many characters of that line come before the text.
    pub(crate) column: usize,
}

impl<'a> SourceText<'a> {
    /// The text from this byte on. It costs time in proportion to the bytes passed over.
    pub(crate) fn from(self, offset: usize) -> SourceText<'a> {
        let (passed, text) = self.text.split_at(offset);
        let (line, column) = advance((self.line, self.column), passed.as_bytes());
        SourceText { text, line, column }
    }

    /// The text from where a part of it starts; or all of it, if that is no part of it.
    pub(crate) fn starting_at(self, part: &str) -> SourceText<'a> {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if offset < self.text.len() { self.from(offset) } else { self }
    }

    pub(crate) fn origin(self) -> Origin<'static> {
        Origin { line: Some(self.line), id: None }
    }
}

/// The line and column that follow these bytes.
pub(crate) fn advance((line, column): (u64, usize), passed: &[u8]) -> (u64, usize) {
    let characters = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
    match memchr::memrchr(b'\n', passed) {
        None => (line, column + characters(passed)),
        Some(last) => (
            line + memchr::memchr_iter(b'\n', passed).count() as u64,
            characters(&passed[last + 1..]),
        ),
    }
}
