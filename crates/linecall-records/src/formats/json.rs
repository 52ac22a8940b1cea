//! JSON objects, one a line or in any layout, and long arrays of bare boards.

use std::borrow::Cow;

use super::memory;
use super::plan::{Plan, Proposal};
use super::reading::{ReadJob, ReadJobs, Reading};
use crate::fields::record::RecordReader;
use crate::limits::MAX_TITLES;
use crate::model::datum::Datum;
use crate::model::game::Game;
use crate::model::place::SourceText;
use crate::model::problem::{Code, Result};
use crate::model::record::{BoardRecord, Record, Sink};
use crate::model::request::Request;
use crate::model::spelling::trim;
use crate::notation::boards;
use crate::syntax::frames::{Chunk, Chunks, Framing};
use crate::syntax::head::{Head, Line};
use crate::syntax::json_datum::datum_of;
use crate::syntax::json_frames::{JsonValues, is_json_lines, starts_with_record, value_length};
use crate::syntax::text::{decode, has_word, is_filler};
use crate::syntax::value::{Object, Value};
use crate::syntax::{json, literal};
use crate::thresholds::LONGEST_MOVE;

#[derive(PartialEq)]
enum Json {
    Lines,
    Values,
    /// An array whose items may also be bare boards.
    Boards,
}

fn split_titles<'h, 'a>(head: &'h Head<'a>) -> (&'h [Line<'a>], &'a str) {
    let (titles, records) =
        head.split_titles(|line| !line.contains(['{', '}', '[', ']']) && has_word(line));
    (titles, records.first().map_or("", |first| head.from(first)))
}

fn has_objects(head: &Head<'_>) -> bool {
    head.lines.iter().take(MAX_TITLES + 1).any(|line| starts_with_record(head.from(line)))
}

pub(super) fn propose_lines(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let is_found = request.options.format.is_some()
        || has_objects(head) && is_json_lines(split_titles(head).1);
    is_found.then(|| Json::Lines.proposal(head, request))
}

pub(super) fn propose_values(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let is_named = request.options.format.is_some();
    // A short list of boards is left to the format of literals, which knows what may follow one.
    if request.game() == Game::Connect
        && (is_named || !head.is_whole)
        && starts_list_of_boards(split_titles(head).1, is_named, request)
    {
        return Some(Json::Boards.proposal(head, request));
    }
    (is_named || has_objects(head)).then(|| Json::Values.proposal(head, request))
}

fn starts_list_of_boards(text: &str, may_be_short: bool, request: &Request) -> bool {
    let Some(first) = trim(text).strip_prefix('[').map(trim).filter(|first| first.starts_with('['))
    else {
        return false;
    };
    let is_board = match literal::parse(first) {
        Ok((item, _)) => boards::is_board(&item, &request.options.boards),
        Err(_) => trim(&first[1..]).starts_with(['[', '"']),
    };
    is_board && (may_be_short || value_length(trim(text).as_bytes()).is_none())
}

impl Json {
    fn proposal(self, head: &Head<'_>, request: &Request) -> Proposal {
        let (titles, records) = split_titles(head);
        let first = trim(trim(records).trim_start_matches('['));
        let is_one_move = |length| {
            with_object(first.get(..length).unwrap_or_default(), |it, _| {
                memory::is_one_move(it.members.iter().map(|it| it.name), request)
            })
        };
        // An episode is long, and no move.
        let length = value_length(&first.as_bytes()[..first.len().min(LONGEST_MOVE)]);
        let framing =
            if self == Json::Lines { Framing::Lines } else { Framing::by(JsonValues::default()) };
        if length.is_some_and(|length| is_one_move(length) == Ok(true)) {
            let request = request.clone();
            let plan = Plan::of_jobs(titles, framing, |chunks| move_objects(chunks, request));
            return plan.with_fields().declared();
        }
        let has_fields = self != Json::Boards;
        let read =
            move |chunk: &Chunk, request: &_, sink: &mut dyn Sink| self.read(chunk, request, sink);
        Plan { has_fields, ..Plan::of_chunks(titles, framing, read) }.declared()
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        let mut records = RecordReader::new(request);
        chunk.read_each(sink, |source_text, sink| match source_text.text {
            text if is_filler(text) => Ok(()),
            text if *self == Json::Boards && text.starts_with('[') => bare_board(text, request)
                .map(|it| sink.record(source_text.origin(), Record::Board(&it))),
            text => with_object(text, |object, text| {
                records.object(object, Some(SourceText { text, ..source_text }), sink)
            }),
        });
    }
}

/// What `read` makes of an object, and of its text with quotes round what Python writes bare.
#[inline]
fn with_object<T>(text: &str, read: impl FnOnce(Object<'_>, &str) -> T) -> Result<T> {
    let mended = match Object::parse(text) {
        Ok(object) => return Ok(read(object, text)),
        Err(problem) if problem.kind() == Code::BadJson => {
            json::quote_non_numbers(text).ok_or(problem)?
        }
        Err(problem) => return Err(problem),
    };
    Ok(read(Object::parse(&mended)?, &mended))
}

/// The item may be Python's or NumPy's and no JSON, so only JSON may take the quick way for numbers.
fn bare_board(text: &str, request: &Request) -> Result<BoardRecord> {
    let options = &request.options.boards;
    let board = if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() {
        boards::board_of(Value::json("a board", text), options)
    } else {
        boards::from_text(text, options)
    };
    Ok(BoardRecord::of_board(board?, options))
}

/// One move an object. They are read as the rows of a table.
fn move_objects(chunks: Chunks, request: Request) -> Result<ReadJobs> {
    let batches = chunks.flat_map(|it| it.map_or_else(|problem| vec![Err(problem)], objects));
    let Reading { notes, read_jobs, .. } = memory::of_objects(batches, request)?;
    let tell = ReadJob::new(0, move |_, sink| {
        notes.iter().for_each(|it| sink.note(it.topic, &|| Some(it.text().into())))
    });
    Ok(Box::new([Ok(tell)].into_iter().chain(read_jobs)))
}

/// The runs of objects in a chunk, and the problems between them.
fn objects(chunk: Chunk) -> Vec<Result<Vec<Datum>>> {
    let mut runs: Vec<Result<Vec<Datum>>> = Vec::new();
    chunk.for_each_span(|(line, column), span| {
        let text = decode(&chunk.bytes[span]);
        let object = match &text {
            text if is_filler(text) => return,
            Cow::Borrowed(text) => with_object(text, |object, _| datum_of(object.whole)).flatten(),
            Cow::Owned(_) => Err(Code::Corrupt.because("this object is not UTF-8")),
        };
        match (object, runs.last_mut()) {
            (Ok(object), Some(Ok(run))) => run.push(object),
            (Ok(object), _) => runs.push(Ok(vec![object])),
            (Err(problem), _) => {
                runs.push(Err(problem.locate(SourceText { text: &text, line, column })))
            }
        }
    });
    runs
}
