//! The moves or tiles of one game, on any number of lines.

use super::plan::{Evidence, Plan, Proposal, may_be_a_size};
use super::{moves, tiles};
use crate::schema::header;

use crate::model::game::Game;
use crate::model::place::SourceText;
use crate::model::problem::{Code, Result};
use crate::model::record::{BoardRecord, Record, Sink, refuse};
use crate::model::request::Request;
use crate::model::spelling::{is_digits, is_space, trim};
use crate::model::words::joined;
use crate::notation::moves::{Style, move_number};
use crate::notation::tiles::refuse_remark;
use crate::syntax::frames::Framing;
use crate::syntax::head::{Head, Line};
use crate::syntax::text::{self, counts_lines, is_filler, split_label, uncommented};
use crate::thresholds::LEAST_RUN;

/// It is never detected, since each of its lines is also a short game.
pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    request.options.format?;
    let (titles, lines) = match request.game() {
        Game::Connect => moves::split_titles(head, &request.options.boards),
        Game::Dominoes => tiles::split_titles(head),
    };
    let is_numbered = lines.first().is_some_and(|line| move_number(trim(line.text)).is_some());
    let has_index = counts_lines(lines.iter().map(|line| line.text), LEAST_RUN) && !is_numbered;
    let plan = if header::find(head, request).is_some() || has_index {
        let problem = Code::Ambiguous.because("this is a table, and not all its fields are moves");
        Err(problem.with_hint("keep only the column of the moves"))
    } else if head.starts_with_count(lines) || request.game() == Game::Connect && has_size(lines) {
        Err(may_be_a_size(&lines[0]))
    } else {
        let whole = |bytes: &[u8], is_complete: bool| is_complete.then_some(0..bytes.len());
        Ok(Plan::new(titles, Framing::by(whole), read))
    };
    Some(Evidence::Declared.of(plan))
}

/// Whether the first line has more numbers than each of the turns under it.
fn has_size(lines: &[Line<'_>]) -> bool {
    let mut lengths = lines.iter().map(|line| numbers(line.text).count());
    let first = lengths.next().unwrap_or(0);
    lengths.len() >= LEAST_RUN && lengths.all(|length| length < first && length <= 2)
}

fn numbers(line: &str) -> impl Iterator<Item = &str> {
    text::numbers(uncommented(line))
}

fn read(whole: SourceText<'_>, request: &Request, sink: &mut dyn Sink) -> Result<()> {
    let is_of_tiles = request.game() == Game::Dominoes;
    whole.text.lines().filter(|_| is_of_tiles).map(uncommented).try_for_each(refuse_remark)?;
    let text = without_remarks(whole.text, is_of_tiles);
    let Some(start) = text.find(|c| !is_space(c)) else { return Ok(()) };
    let kept = SourceText { text: &text, ..whole }.from(start);
    let outcome = if is_of_tiles {
        tiles::record(kept.text, request).map(|it| sink.record(kept.origin(), Record::Tiles(&it)))
    } else {
        game(kept.text, request).map(|it| sink.record(kept.origin(), Record::Board(&it)))
    };
    outcome.unwrap_or_else(|problem| refuse(problem, None, Some(kept), sink));
    Ok(())
}

/// The text with nothing but moves in it, each still in its own line and column.
fn without_remarks(text: &str, is_of_tiles: bool) -> String {
    let mut kept = String::with_capacity(text.len());
    let rows = || text.lines().filter(|line| !is_filler(line));
    let are_numbered = is_of_tiles
        && counts_lines(rows(), 2)
        && rows().all(|line| tiles_after_number(line).is_some());
    let are_halves = is_of_tiles
        && rows().all(|line| tiles::is_pair(uncommented(line), is_digits))
        && rows().flat_map(numbers).any(|number| number.len() == 1);
    for line in text.lines() {
        let line = if is_filler(line) { "" } else { uncommented(line) };
        let moves =
            tiles_after_number(line).filter(|_| are_numbered).unwrap_or(split_label(line).1);
        kept.extend(line[..line.len() - moves.len()].chars().map(|_| ' '));
        kept += &if are_halves { joined(numbers(moves), "-") } else { moves.into() };
        kept.push('\n');
    }
    kept
}

/// What follows the number in `1. 6-6` or `1:[6, 6]`, but not in `1:6`.
fn tiles_after_number(line: &str) -> Option<&str> {
    Some(move_number(line.trim_start())?.1)
        .filter(|rest| !rest.starts_with(char::is_numeric) && !rest.is_empty())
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
