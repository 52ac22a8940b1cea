//! Cuts a stream into chunks of whole records, which any thread can then read.

use std::ops::Range;
use std::sync::Arc;

use memchr::{memchr, memchr_iter, memrchr};

use super::connect::grid_frame::GridFraming;
use super::json_frame::JsonFraming;
use super::{Layout, dominoes, text};
use crate::input::stream::Stream;
use crate::limits::MAX_RECORD_BYTES;
use crate::problem::{Problem, Result};

/// Small enough that a chunk is still in the cache when it is read.
const CHUNK_BYTES: usize = 256 << 10;

/// Where one record ends and the next begins.
pub(super) enum Framing {
    Lines,
    Grids(GridFraming),
    Json(JsonFraming),
    /// A line, or the lines of a list that is still open.
    TileLists,
    OpenSpiel,
    /// So many more records of so many bytes.
    Fixed {
        bytes: usize,
        records: u64,
    },
}

/// The lines at the start of some bytes, each with its range. A line that may go on is left out.
pub(super) fn whole_lines(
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

pub(crate) struct Chunk {
    pub(super) layout: Arc<Layout>,
    pub(super) bytes: Vec<u8>,
    first_line: u64,
    /// The records; `None` if each line is one.
    spans: Option<Vec<Range<usize>>>,
}

impl Chunk {
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Visits each record with the number of its first line.
    pub(super) fn for_each_record(&self, mut visit: impl FnMut(u64, &str)) {
        let whole = std::str::from_utf8(&self.bytes).ok();
        let mut visit =
            |line, span: Range<usize>| match whole.and_then(|text| text.get(span.clone())) {
                Some(text) => visit(line, text),
                None => visit(line, &text::decode(&self.bytes[span])),
            };
        let (mut line, mut start) = (self.first_line, 0);
        match &self.spans {
            None => {
                for end in memchr_iter(b'\n', &self.bytes).chain([self.bytes.len()]) {
                    visit(line, start..end);
                    (line, start) = (line + 1, end + 1);
                }
            }
            Some(spans) => {
                for span in spans {
                    line += count_lines(&self.bytes[start..span.start]);
                    start = span.start;
                    visit(line, span.clone());
                }
            }
        }
    }
}

pub(super) fn count_lines(bytes: &[u8]) -> u64 {
    memchr_iter(b'\n', bytes).count() as u64
}

/// The chunks of one source.
pub(crate) struct Framer {
    pub(super) stream: Stream,
    pub(super) framing: Framing,
    pub(super) layout: Arc<Layout>,
    pub(super) line: u64,
    pub(super) state: State,
}

#[derive(PartialEq)]
pub(super) enum State {
    Reading,
    InsideOversizeRecord,
    Done,
}

impl Iterator for Framer {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Result<Chunk>> {
        match std::mem::replace(&mut self.state, State::Reading) {
            State::Reading => {}
            State::InsideOversizeRecord => self.skip_oversize_record(),
            State::Done => {
                self.state = State::Done;
                return None;
            }
        }
        let mut wanted = CHUNK_BYTES;
        loop {
            self.stream.fill(wanted);
            let (length, spans) = self.whole_records();
            if length > 0 {
                let (bytes, first_line) = (self.stream.take_bytes(length), self.line);
                if !matches!(self.framing, Framing::Fixed { .. }) {
                    self.line += count_lines(&bytes);
                }
                return Some(Ok(Chunk { layout: self.layout.clone(), bytes, first_line, spans }));
            }
            if self.stream.is_spent() || matches!(self.framing, Framing::Fixed { records: 0, .. }) {
                self.state = State::Done;
                return self.problem_at_end().map(Err);
            }
            if wanted > MAX_RECORD_BYTES {
                return Some(Err(self.refuse_oversize_record()));
            }
            wanted = (wanted * 2).min(MAX_RECORD_BYTES + 1);
        }
    }
}

impl Framer {
    /// How many of the buffered bytes are whole records, and where those are.
    fn whole_records(&mut self) -> (usize, Option<Vec<Range<usize>>>) {
        let (bytes, is_complete) = (self.stream.buffered(), self.stream.is_complete());
        let (mut length, mut spans) = (0, Vec::new());
        while length < bytes.len() {
            let rest = &bytes[length..];
            // Each of these gives the next record, which is empty if there is only filler.
            let next = match &mut self.framing {
                Framing::Lines if is_complete => return (bytes.len(), None),
                Framing::Lines => return (memrchr(b'\n', bytes).map_or(0, |end| end + 1), None),
                Framing::Fixed { bytes: size, records } => {
                    let whole = ((bytes.len() / *size) as u64).min(*records);
                    *records -= whole;
                    return (whole as usize * *size, None);
                }
                Framing::Grids(grids) => grids.next_record(rest, is_complete),
                Framing::Json(json) => json.next_record(rest, is_complete),
                Framing::TileLists => dominoes::next_list(rest, is_complete),
                Framing::OpenSpiel => dominoes::open_spiel::next_record(rest, is_complete),
            };
            let Some(span) = next else { break };
            if !span.is_empty() {
                spans.push(length + span.start..length + span.end);
            }
            length += span.end;
        }
        (length, Some(spans))
    }

    fn problem_at_end(&mut self) -> Option<Problem> {
        let problem = match (self.stream.take_failure(), &self.framing) {
            (Some(error), _) => super::plan::read_failure(&error),
            (None, Framing::Fixed { records: 0, .. }) if self.stream.buffered().is_empty() => {
                return None;
            }
            (None, Framing::Fixed { records: 0, .. }) => {
                Problem::new("bad_npy", "the file holds more than its header says")
            }
            (None, Framing::Fixed { records, .. }) => Problem::new(
                "cut_short",
                format!("the header promises {records} more boards than the file holds"),
            ),
            (None, Framing::Json(json)) if json.is_in_array() => {
                Problem::new("cut_short", "the file ends before its array of records does")
            }
            (None, _) => return None,
        };
        Some(if matches!(self.framing, Framing::Fixed { .. }) {
            problem
        } else {
            problem.on_line(self.line)
        })
    }

    fn refuse_oversize_record(&mut self) -> Problem {
        let problem =
            Problem::limit(MAX_RECORD_BYTES >> 20, "MiB for one record").on_line(self.line);
        if matches!(self.framing, Framing::Lines | Framing::Grids(_)) {
            self.state = State::InsideOversizeRecord;
            return problem;
        }
        self.state = State::Done;
        problem.with_hint("the rest of the file was not read")
    }

    /// Skips to the end of the line or, among grids, to the next blank line.
    fn skip_oversize_record(&mut self) {
        let mut line_is_blank = false;
        while !self.stream.buffered().is_empty() {
            let (bytes, mut length, mut is_done) = (self.stream.buffered(), 0, false);
            while !is_done && length < bytes.len() {
                let end = memchr(b'\n', &bytes[length..]).map(|end| length + end + 1);
                line_is_blank &= bytes[length..end.unwrap_or(bytes.len())].trim_ascii().is_empty();
                length = end.unwrap_or(bytes.len());
                if end.is_some() {
                    is_done = line_is_blank || matches!(self.framing, Framing::Lines);
                    (self.line, line_is_blank) = (self.line + 1, true);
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
