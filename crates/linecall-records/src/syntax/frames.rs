//! Cuts a stream into chunks of whole records, which any thread can then read.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr};

use super::text::decode;
use crate::limits::MAX_RECORD_BYTES;
use crate::model::place::{SourceText, advance};
use crate::model::problem::{Problem, Result};
use crate::source::stream::Stream;

/// Small enough that a chunk is still in the cache when it is read.
const CHUNK_BYTES: usize = 256 << 10;

/// Where one record ends and the next begins.
pub(crate) enum Framing {
    Lines,
    Text(Box<dyn Boundaries>),
}

/// Where reading goes on after a record that is too large.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Resumption {
    NextLine,
    BlankLine,
    /// The next line that does not start inside quotes.
    OutsideQuotes,
    /// The next record cannot be found.
    Never,
}

/// Finds records that may span lines.
pub(crate) trait Boundaries: Send {
    /// The record at the start of `bytes`. An empty range stands for filler up to its end, and
    /// `None` for a record that may go on past these bytes, which cannot be if `is_complete`.
    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>>;

    fn resumption(&self) -> Resumption;

    /// Whether each line of these bytes is surely one record, which is quicker to cut.
    fn is_by_lines(&self, _bytes: &[u8]) -> bool {
        false
    }

    /// What is wrong if the source ends after the last record found.
    fn problem_at_end(&self) -> Option<Problem> {
        None
    }
}

/// The lines at the start of some bytes, each with its range. A line that may go on is left out.
pub(crate) fn whole_lines(
    bytes: &[u8],
    is_complete: bool,
) -> impl Iterator<Item = (Range<usize>, &[u8])> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &bytes[start..];
        let last_line = (is_complete && !rest.is_empty()).then_some(rest.len());
        let range = start..start + memchr(b'\n', rest).map(|end| end + 1).or(last_line)?;
        start = range.end;
        Some((range.clone(), &bytes[range]))
    })
}

/// The records among some bytes; `None` if each line is one.
type Spans = Option<Vec<Range<usize>>>;

impl Framing {
    /// How many of these bytes are whole records, and where those are.
    fn cut(&mut self, bytes: &[u8], is_complete: bool) -> (usize, Spans) {
        let boundaries = match self {
            Framing::Text(boundaries) if !boundaries.is_by_lines(bytes) => boundaries,
            _ if is_complete => return (bytes.len(), None),
            _ => return (memrchr(b'\n', bytes).map_or(0, |end| end + 1), None),
        };
        let (mut length, mut spans) = (0, Vec::new());
        while length < bytes.len() {
            let Some(span) = boundaries.next_record(&bytes[length..], is_complete) else { break };
            if !span.is_empty() {
                spans.push(length + span.start..length + span.end);
            }
            length += span.end;
        }
        (length, Some(spans))
    }

    /// The whole records at the start of some text, as a sample.
    pub(crate) fn sample(mut self, bytes: &[u8], is_complete: bool) -> Chunk {
        let (length, spans) = self.cut(bytes, is_complete);
        Chunk { bytes: bytes[..length].to_vec(), start: (1, 0), spans }
    }
}

pub(crate) struct Chunk {
    pub(crate) bytes: Vec<u8>,
    /// The line and column of the first byte.
    start: (u64, usize),
    spans: Spans,
}

impl Chunk {
    /// Where each line is, without its end.
    pub(crate) fn lines(&self) -> Vec<Range<usize>> {
        let (mut lines, mut start) = (Vec::with_capacity(self.bytes.len() / 16), 0);
        memchr_iter(b'\n', &self.bytes).chain([self.bytes.len()]).for_each(|end| {
            lines.push(start..end - usize::from(self.bytes[start..end].ends_with(b"\r")));
            start = end + 1;
        });
        lines
    }

    /// Visits the line that has this index among [`Chunk::lines`].
    pub(crate) fn visit_line(
        &self,
        index: usize,
        line: Range<usize>,
        visit: impl FnOnce(SourceText<'_>),
    ) {
        let column = if index == 0 { self.start.1 } else { 0 };
        visit(SourceText {
            text: &decode(&self.bytes[line]),
            line: self.start.0 + index as u64,
            column,
        });
    }

    /// Visits each record of text. Where each line is a record, blank ones are visited too.
    #[inline]
    pub(crate) fn for_each_record(&self, mut visit: impl FnMut(SourceText<'_>)) {
        let whole = std::str::from_utf8(&self.bytes).ok();
        let mut visit = |(line, column), span: Range<usize>| {
            let decoded;
            let text = match whole.and_then(|text| text.get(span.clone())) {
                Some(text) => text,
                None => {
                    decoded = decode(&self.bytes[span]);
                    &decoded
                }
            };
            visit(SourceText { text, line, column });
        };
        let (mut place, mut start) = (self.start, 0);
        match &self.spans {
            None => {
                for end in memchr_iter(b'\n', &self.bytes).chain([self.bytes.len()]) {
                    visit(place, start..end);
                    (place, start) = ((place.0 + 1, 0), end + 1);
                }
            }
            Some(spans) => {
                for span in spans {
                    (place, start) = (advance(place, &self.bytes[start..span.start]), span.start);
                    visit(place, span.clone());
                }
            }
        }
    }
}

/// The chunks of one source.
pub(crate) struct Chunks {
    stream: Stream,
    framing: Framing,
    /// The line and column of the next byte.
    place: (u64, usize),
    /// Set once a record is refused for its size, or the source has ended.
    interruption: Option<Resumption>,
}

impl Chunks {
    /// `preamble` is the number of bytes before the records.
    pub(crate) fn new(mut stream: Stream, framing: Framing, preamble: usize) -> Chunks {
        let place = advance((1, 0), &stream.buffered()[..preamble]);
        stream.skip(preamble);
        Chunks { stream, framing, place, interruption: None }
    }

    fn problem_at_end(&mut self) -> Option<Problem> {
        let failure = self.stream.failure();
        match &self.framing {
            Framing::Lines => Some(failure?.on_line(self.place.0)),
            Framing::Text(boundaries) => {
                Some(failure.or_else(|| boundaries.problem_at_end())?.on_line(self.place.0))
            }
        }
    }

    fn refuse_oversize_record(&mut self) -> Problem {
        let resumption = match &self.framing {
            Framing::Lines => Resumption::NextLine,
            Framing::Text(boundaries) => boundaries.resumption(),
        };
        self.interruption = Some(resumption);
        let hint =
            (resumption == Resumption::Never).then(|| "the rest of the file was not read".into());
        Problem::limit(MAX_RECORD_BYTES >> 20, "MiB for one record")
            .on_line(self.place.0)
            .with_any_hint(hint)
    }

    fn skip_to(&mut self, resumption: Resumption) {
        let (mut line_is_blank, mut is_in_quotes) = (false, false);
        while !self.stream.buffered().is_empty() {
            let (bytes, mut length, mut is_done) = (self.stream.buffered(), 0, false);
            while !is_done && length < bytes.len() {
                let end = memchr(b'\n', &bytes[length..]).map(|end| length + end + 1);
                let line = &bytes[length..end.unwrap_or(bytes.len())];
                line_is_blank &= line.trim_ascii().is_empty();
                is_in_quotes ^= memchr_iter(b'"', line).count() % 2 == 1;
                length = end.unwrap_or(bytes.len());
                if end.is_some() {
                    is_done = match resumption {
                        Resumption::BlankLine => line_is_blank,
                        Resumption::OutsideQuotes => !is_in_quotes,
                        _ => true,
                    };
                    (self.place, line_is_blank) = ((self.place.0 + 1, 0), true);
                }
            }
            self.stream.skip(length);
            if is_done {
                return;
            }
            self.stream.fill(CHUNK_BYTES);
        }
    }
}

impl Iterator for Chunks {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Result<Chunk>> {
        if self.interruption == Some(Resumption::Never) {
            return None;
        }
        if let Some(resumption) = self.interruption.take() {
            self.skip_to(resumption);
        }
        let mut wanted = CHUNK_BYTES;
        loop {
            self.stream.fill(wanted);
            // A read may overshoot, which must not let a record past the limit.
            let buffered = self.stream.buffered();
            let bytes = &buffered[..buffered.len().min(MAX_RECORD_BYTES + 1)];
            let is_all = bytes.len() == buffered.len();
            let (length, spans) = self.framing.cut(bytes, is_all && self.stream.is_complete());
            if length > 0 {
                let (bytes, start) = (self.stream.take_bytes(length), self.place);
                self.place = advance(start, &bytes);
                return Some(Ok(Chunk { bytes, start, spans }));
            }
            if is_all && self.stream.is_spent() {
                self.interruption = Some(Resumption::Never);
                return self.problem_at_end().map(Err);
            }
            if wanted > MAX_RECORD_BYTES {
                return Some(Err(self.refuse_oversize_record()));
            }
            wanted = (wanted * 2).min(MAX_RECORD_BYTES + 1);
        }
    }
}
