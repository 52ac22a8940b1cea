//! Cuts a stream into chunks of whole records, which any thread can then read.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr};

use super::text::{decode, is_comment};
use crate::limits::MAX_RECORD_BYTES;
use crate::model::place::{SourceText, advance};
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{Sink, refuse};
use crate::source::stream::Stream;

/// Small enough that a chunk is still in the cache when it is read.
const CHUNK_BYTES: usize = 256 << 10;

/// Where one record ends and the next begins.
pub(crate) enum Framing {
    Lines,
    Text(Box<dyn Boundaries>),
}

/// What a line is to the record that has the lines before it.
pub(crate) enum Cut {
    /// A part of it.
    None,
    /// Its last line.
    After,
    /// The start of the next.
    Before,
    /// No record has begun, and the lines so far are in none.
    Filler,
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

    fn resumption(&self) -> Resumption {
        Resumption::Never
    }

    /// Whether each line of these bytes is surely one record, which is quicker to cut.
    fn is_by_lines(&self, _bytes: &[u8]) -> bool {
        false
    }

    /// What is wrong if the source ends after the last record found.
    fn problem_at_end(&self) -> Option<Problem> {
        None
    }
}

impl<F: FnMut(&[u8], bool) -> Option<Range<usize>> + Send> Boundaries for F {
    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        self(bytes, is_complete)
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
    pub(crate) fn by(boundaries: impl Boundaries + 'static) -> Framing {
        Framing::Text(Box::new(boundaries))
    }

    /// Records of whole lines. For each, a fresh copy of `follow` is given its lines, and told
    /// which is the first.
    pub(crate) fn of_lines(follow: impl FnMut(&str, bool) -> Cut + Clone + Send + 'static) -> Self {
        Framing::by(move |bytes: &[u8], is_complete| {
            let mut follow = follow.clone();
            for (line, text) in whole_lines(bytes, is_complete) {
                match follow(&decode(text), line.start == 0) {
                    Cut::None => {}
                    Cut::After => return Some(0..line.end),
                    Cut::Before => return Some(0..line.start),
                    Cut::Filler => return Some(line.end..line.end),
                }
            }
            is_complete.then_some(0..bytes.len())
        })
    }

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

    /// Reads the line that has this index among [`Chunk::lines`].
    pub(crate) fn read_line(
        &self,
        index: usize,
        line: Range<usize>,
        sink: &mut dyn Sink,
        mut read: impl FnMut(SourceText<'_>, &mut dyn Sink) -> Result<()>,
    ) {
        let place = (self.start.0 + index as u64, if index == 0 { self.start.1 } else { 0 });
        read_bytes(&self.bytes[line], None, place, sink, &mut read);
    }

    /// Where each record is, with its line and column. Where each line is one, so is a blank line.
    #[inline]
    pub(crate) fn for_each_span(&self, mut visit: impl FnMut((u64, usize), Range<usize>)) {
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

    /// Has `read` give the sink each record. An error takes the record's place.
    #[inline]
    pub(crate) fn read_each(
        &self,
        sink: &mut dyn Sink,
        mut read: impl FnMut(SourceText<'_>, &mut dyn Sink) -> Result<()>,
    ) {
        let whole = str::from_utf8(&self.bytes).ok();
        self.for_each_span(|place, span| {
            let text = whole.and_then(|text| text.get(span.clone()));
            read_bytes(&self.bytes[span], text, place, sink, &mut read);
        });
    }
}

/// `text` is the bytes, if they are known to be UTF-8.
#[inline(always)]
fn read_bytes(
    bytes: &[u8],
    text: Option<&str>,
    (line, column): (u64, usize),
    sink: &mut dyn Sink,
    read: &mut impl FnMut(SourceText<'_>, &mut dyn Sink) -> Result<()>,
) {
    let text = text.map_or_else(|| decode(bytes), Cow::Borrowed);
    let source_text = SourceText { text: &text, line, column };
    let stray = matches!(text, Cow::Owned(_)).then(|| stray_byte(&text)).flatten();
    let outcome = stray.map_or_else(|| read(source_text, sink), Err);
    if let Err(problem) = outcome {
        refuse(problem, None, Some(source_text), sink);
    }
}

#[cold]
fn stray_byte(text: &str) -> Option<Problem> {
    let mut lines = text.lines().filter(|line| !is_comment(line));
    let byte = lines.find_map(|line| line.matches('\u{FFFD}').next())?;
    let problem = Code::Corrupt.because("this byte is not UTF-8, as the text above it is");
    Some(problem.at(byte).with_hint("name the file's encoding, or save it as UTF-8"))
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
        // A record of several lines must be waited for.
        stream.is_by_line &= matches!(framing, Framing::Lines);
        Chunks { stream, framing, place, interruption: None }
    }

    fn problem_at_end(&mut self) -> Option<Problem> {
        let problem = match (self.stream.failure(), &self.framing) {
            (None, Framing::Text(boundaries)) => boundaries.problem_at_end(),
            (failure, _) => failure,
        };
        Some(problem?.on_line(self.place.0))
    }

    fn refuse_oversize_record(&mut self) -> Problem {
        let resumption = match &self.framing {
            Framing::Lines => Resumption::NextLine,
            Framing::Text(boundaries) => boundaries.resumption(),
        };
        self.interruption = Some(resumption);
        let hint =
            (resumption == Resumption::Never).then(|| "the rest of the file was not read".into());
        Problem::of_large_record().on_line(self.place.0).with_hints(hint)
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
