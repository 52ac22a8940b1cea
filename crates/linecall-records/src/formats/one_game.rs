//! The moves or tiles of one game, on any number of lines.

use std::ops::Range;

use super::plan::{Evidence, Plan, Proposal, Reader};
use super::{moves, tiles};
use crate::fields::header;
use crate::fields::record::refuse;
use crate::model::game::Game;
use crate::model::place::SourceText;
use crate::model::problem::{Code, Result};
use crate::model::record::{BoardRecord, Record, Sink};
use crate::model::request::Request;
use crate::model::spelling::{is_space, trim};
use crate::notation::moves::{Style, move_number};
use crate::notation::tiles::refuse_remark;
use crate::syntax::frames::{Boundaries, Chunk, Framing, Resumption};
use crate::syntax::head::Head;
use crate::syntax::text::{counts_lines, is_filler, split_label, uncommented};

struct OneGame;

/// It is never detected, since each of its lines is also a short game.
pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    request.options.format?;
    let (titles, lines) = match request.game() {
        Game::Connect => moves::split_titles(head, &request.options.boards),
        Game::Dominoes => tiles::split_titles(head),
    };
    let is_numbered = lines.first().is_some_and(|line| move_number(trim(line.text)).is_some());
    let has_index = counts_lines(lines.iter().map(|line| line.text), 3) && !is_numbered;
    let plan = if header::find(head, request).is_some() || has_index {
        let problem = Code::Ambiguous.because("this is a table, and not all its fields are moves");
        Err(problem.with_hint("keep only the column of the moves"))
    } else {
        Ok(Plan::new(OneGame, titles))
    };
    Some(Evidence::Declared.of(plan))
}

impl Boundaries for OneGame {
    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        is_complete.then_some(0..bytes.len())
    }

    fn resumption(&self) -> Resumption {
        Resumption::Never
    }
}

impl Reader for OneGame {
    fn framing(&self) -> Framing {
        Framing::Text(Box::new(OneGame))
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        chunk.for_each_record(|source_text| {
            let lines = source_text.text.lines().filter(|_| request.game() == Game::Dominoes);
            if let Err(problem) = lines.map(uncommented).try_for_each(refuse_remark) {
                return refuse(problem, None, Some(source_text), sink);
            }
            let text = without_remarks(source_text.text);
            let Some(start) = text.find(|c| !is_space(c)) else { return };
            let source_text = SourceText { text: &text, ..source_text }.from(start);
            let outcome = match request.game() {
                Game::Connect => game(source_text.text, request)
                    .map(|record| sink.record(source_text.origin(), Record::Board(&record))),
                Game::Dominoes => tiles::record(source_text.text, request)
                    .map(|record| sink.record(source_text.origin(), Record::Tiles(&record))),
            };
            outcome.unwrap_or_else(|problem| refuse(problem, None, Some(source_text), sink));
        });
    }
}

/// The text with nothing but moves in it, each still in its own line and column.
fn without_remarks(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for line in text.lines() {
        let line = if is_filler(line) { "" } else { uncommented(line) };
        let moves = split_label(line).1;
        kept.extend(line[..line.len() - moves.len()].chars().map(|_| ' '));
        kept.extend([moves, "\n"]);
    }
    kept
}

fn game(text: &str, request: &Request) -> Result<BoardRecord> {
    let options = &request.options.boards;
    let mut record = BoardRecord::new(options);
    let words = || text.lines().map(trim).filter(|line| !line.is_empty());
    // A move string may be wrapped, where no column has two digits.
    let is_wrapped = options.shape.columns() < 10
        && words().all(|line| line.chars().all(|c| c.is_ascii_alphanumeric()))
        && words().rev().skip(1).all(|line| line.len() > 1);
    if is_wrapped && words().nth(1).is_some() {
        record.read_moves(&words().collect::<String>(), Style::Field, options)?;
    } else {
        record.read_moves(text, Style::Field, options)?;
    }
    Ok(record)
}
