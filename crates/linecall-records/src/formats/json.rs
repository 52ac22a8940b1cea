//! JSON objects, one a line or in any layout, and long arrays of bare boards.

use super::plan::{Evidence, Plan, Proposal, Reader};
use crate::fields::record::{RecordReader, refuse};
use crate::model::game::Game;
use crate::model::place::SourceText;
use crate::model::problem::{Code, Result};
use crate::model::record::{BoardRecord, Record, Sink};
use crate::model::request::Request;
use crate::model::spelling::trim;
use crate::notation::boards;
use crate::syntax::frames::{Chunk, Framing};
use crate::syntax::head::{Head, Line};
use crate::syntax::json_frames::{JsonValues, is_json_lines, starts_with_record, value_length};
use crate::syntax::text::{has_word, is_filler};
use crate::syntax::value::{Object, Value};
use crate::syntax::{json, literal};

#[derive(PartialEq)]
enum Json {
    Lines,
    Values,
    /// An array whose items may also be bare boards.
    Boards,
}

fn split_titles<'h, 'a>(head: &'h Head<'a>) -> (&'h [Line<'a>], &'a str) {
    let (titles, records) =
        head.split_titles(|line| has_word(line) && !line.contains(['{', '}', '[', ']']));
    (titles, records.first().map_or("", |first| head.from(first)))
}

fn has_objects(head: &Head<'_>) -> bool {
    head.lines.iter().take(16).any(|line| starts_with_record(head.from(line)))
}

pub(super) fn propose_lines(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let is_found = request.options.format.is_some()
        || has_objects(head) && is_json_lines(split_titles(head).1);
    is_found.then(|| Json::Lines.proposal(head))
}

pub(super) fn propose_values(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let is_named = request.options.format.is_some();
    // A short list of boards is left to the format of literals, which knows what may follow one.
    if request.game() == Game::Connect
        && (is_named || !head.is_whole)
        && starts_list_of_boards(split_titles(head).1, is_named, request)
    {
        return Some(Json::Boards.proposal(head));
    }
    (is_named || has_objects(head)).then(|| Json::Values.proposal(head))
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
    fn proposal(self, head: &Head<'_>) -> Proposal {
        let (titles, records) = split_titles(head);
        let has_boards = self == Json::Boards || !records.contains("\"observation\"");
        Evidence::Declared.of(Ok(Plan {
            has_fields: self != Json::Boards,
            has_boards,
            ..Plan::new(self, titles)
        }))
    }
}

impl Reader for Json {
    fn framing(&self) -> Framing {
        if *self == Json::Lines {
            Framing::Lines
        } else {
            Framing::Text(Box::new(JsonValues::default()))
        }
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        let mut records = RecordReader::new(request);
        chunk.for_each_record(|source_text| {
            if is_filler(source_text.text) {
                return;
            }
            if *self == Json::Boards && source_text.text.starts_with('[') {
                return match bare_board(source_text.text, request) {
                    Ok(record) => sink.record(source_text.origin(), Record::Board(&record)),
                    Err(problem) => refuse(problem, None, Some(source_text), sink),
                };
            }
            let problem = match Object::parse(source_text.text) {
                Ok(object) => return records.object(object, Some(source_text), sink),
                Err(problem) => problem,
            };
            match (problem.kind() == Code::BadJson)
                .then(|| json::quote_non_numbers(source_text.text))
                .flatten()
            {
                None => refuse(problem, None, Some(source_text), sink),
                Some(text) => {
                    match (Object::parse(&text), Some(SourceText { text: &text, ..source_text })) {
                        (Ok(object), mended) => records.object(object, mended, sink),
                        (Err(problem), mended) => refuse(problem, None, mended, sink),
                    }
                }
            }
        });
    }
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
