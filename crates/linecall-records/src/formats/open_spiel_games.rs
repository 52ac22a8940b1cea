//! OpenSpiel's Connect Four: playthroughs, and action strings with one on each line.

use std::ops::Range;

use linecall::connect::{Claim, Player, Snapshot};

use super::plan::{Evidence, Plan, Proposal, Reader};

use crate::limits::MAX_VALUES;
use crate::model::game_options::BoardOptions;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{BoardRecord, Record, Sink};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::{trim, unquoted, whole_number};
use crate::model::words::quote;
use crate::notation::boards::from_slashes;
use crate::notation::moves::Style;
use crate::notation::squares::is_action;
use crate::schema::settings::of_open_spiel;
use crate::syntax::frames::{Boundaries, Chunk, Framing, whole_lines};
use crate::syntax::head::Head;
use crate::syntax::text::{decode, has_word, is_filler};
use crate::syntax::value::Value;

const START: &str = "game: ";

#[derive(Clone, Copy, PartialEq)]
enum Games {
    Playthroughs,
    /// With a blank line between games.
    Actions,
}

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let is_start =
        |line: &str| line.strip_prefix(START).is_some_and(|game| game.starts_with("connect_four"));
    let (titles, lines) = head.split_titles(|line| has_word(line) && !is_start(line));
    let are_actions = lines.len() > 1
        && 2 * lines.iter().filter(|line| is_action(unquoted(line.text))).count() > lines.len();
    let games = match lines.first() {
        Some(first) if is_start(first.text) => Games::Playthroughs,
        _ if are_actions || request.options.format.is_some() => Games::Actions,
        _ => return None,
    };
    Some(Evidence::Declared.of(Ok(Plan::new(games, titles))))
}

impl Boundaries for Games {
    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        for (range, line) in whole_lines(bytes, is_complete) {
            let line = decode(line);
            match (*self, range.start) {
                (_, 0) if is_filler(&line) => return Some(range.end..range.end),
                (Games::Playthroughs, 1..) if line.starts_with(START) => {
                    return Some(0..range.start);
                }
                (Games::Actions, 1..) if trim(&line).is_empty() => return Some(0..range.start),
                (Games::Actions, 0) if line.split_whitespace().count() > 1 => return Some(range),
                _ => {}
            }
        }
        is_complete.then_some(0..bytes.len())
    }
}

impl Reader for Games {
    fn framing(&self) -> Framing {
        Framing::Text(Box::new(*self))
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        chunk.read_each(sink, |source_text, sink| {
            let record = match self {
                Games::Playthroughs => playthrough(source_text.text, request),
                Games::Actions => actions(source_text.text, &request.options.boards),
            };
            record.map(|record| sink.record(source_text.origin(), Record::Board(&record)))
        });
    }
}

/// OpenSpiel counts columns from 0, even where they are written as plain numbers.
fn actions(text: &str, flags: &BoardOptions) -> Result<BoardRecord> {
    let options = BoardOptions { base: Some(0), ..flags.clone() };
    let (mut record, lines) =
        (BoardRecord::new(&options), text.lines().filter(|line| !is_filler(line)));
    match lines
        .map(|line| Value::cell("action", trim(line).trim_end_matches(',')))
        .collect::<Vec<_>>()[..]
    {
        [line] => drop(
            record
                .read_moves(&line.text(), Style::Field, &options)
                .map_err(|problem| line.blame(problem))?,
        ),
        ref actions => record.read_move_list(actions, &options)?,
    }
    Ok(record)
}

fn numbers(line: &str) -> Result<Vec<i64>> {
    let list = line.split_once('[').and_then(|(_, rest)| trim(rest).strip_suffix(']'));
    let items =
        list.map(|list| list.split(',').filter(|_| !trim(list).is_empty()).take(MAX_VALUES));
    let numbers = items.and_then(|items| items.map(whole_number).collect());
    numbers.ok_or_else(|| Code::BadField.because("this is no list of whole numbers").at(line))
}

fn playthrough(text: &str, request: &Request) -> Result<BoardRecord> {
    let game = text.lines().next().and_then(|line| line.strip_prefix(START)).unwrap_or_default();
    if trim(game.split('(').next().unwrap_or_default()) != "connect_four" {
        return Err(Code::NotRecords
            .because(format!("this is a playthrough of {}", quote(game)))
            .at(game));
    }
    let options = of_open_spiel([], game, &request.options.boards)?;
    let (mut record, mut moves, mut drawn) = (BoardRecord::new(&options), Vec::new(), Vec::new());
    let (mut returns, mut is_terminal) = (None, true);
    for line in text.lines().map(trim) {
        if let Some(row) =
            line.strip_prefix("# ").filter(|row| row.chars().all(|c| ".xo".contains(c)))
        {
            drawn.push(row);
        } else if let Some(action) = line.strip_prefix("action: ") {
            moves.push(Value::cell("action", action).integer()?);
            returns = None;
        } else if line.starts_with("History()") {
            let history = numbers(line)?;
            if !history.starts_with(&moves) {
                return Err(Code::BadMove
                    .because("this history is not that of the actions before it")
                    .at(line));
            }
            moves = history;
            if !drawn.is_empty() && !request.options.map.is_off(Role::Board) {
                let grid = from_slashes(&std::mem::take(&mut drawn).join("/"), &options)?.grid;
                record.game.snapshots.push(Snapshot { moves: moves.len(), grid });
            }
        } else if line.starts_with("Returns()") {
            returns = Some(line);
        } else if line.starts_with("IsTerminal()") {
            is_terminal = line.ends_with("True");
        }
        if moves.len() > MAX_VALUES {
            return Err(Problem::limit(MAX_VALUES, "moves in one game"));
        }
    }
    if !text.contains("History()") && moves.is_empty() {
        return Err(Code::MissingField.because("this playthrough has no history and no action"));
    }
    let returns =
        returns.filter(|_| !request.options.map.is_off(Role::Winner)).map(numbers).transpose()?;
    record.game.claim = returns.map(|returns| match returns[..] {
        [1, -1] => Claim::Win(Player::First),
        [-1, 1] => Claim::Win(Player::Second),
        [0, 0] if is_terminal => Claim::Draw,
        [0, 0] => Claim::NoWinner,
        _ => Claim::Impossible,
    });
    record.game.moves = Some(moves);
    Ok(record)
}
