//! OpenSpiel's Connect Four: playthroughs, and action strings with one on each line.

use linecall::connect::{Claim, Player, Snapshot};

use super::plan::{Plan, Proposal};
use crate::limits::MAX_VALUES;
use crate::model::game_options::BoardOptions;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{BoardRecord, Record};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::{trim, unquoted, whole_number};
use crate::model::words::quote;
use crate::notation::boards::from_slashes;
use crate::notation::squares::is_action;
use crate::schema::settings::of_open_spiel;
use crate::syntax::frames::{Cut, Framing};
use crate::syntax::head::Head;
use crate::syntax::text::{has_word, is_filler};
use crate::syntax::value::Value;

const START: &str = "game: ";

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let is_start =
        |line: &str| line.strip_prefix(START).is_some_and(|game| game.starts_with("connect_four"));
    let (titles, lines) = head.split_titles(|line| has_word(line) && !is_start(line));
    let are_actions = lines.len() > 1
        && 2 * lines.iter().filter(|line| is_action(unquoted(line.text))).count() > lines.len();
    let are_playthroughs = lines.first().is_some_and(|first| is_start(first.text));
    (are_playthroughs || are_actions || request.options.format.is_some()).then_some(())?;
    let games = Framing::of_lines(move |line, is_first| match (are_playthroughs, is_first) {
        (_, true) if is_filler(line) => Cut::Filler,
        (true, false) if line.starts_with(START) => Cut::Before,
        (false, false) if trim(line).is_empty() => Cut::Before,
        (false, true) if line.split_whitespace().count() > 1 => Cut::After,
        _ => Cut::None,
    });
    let read = if are_playthroughs { playthrough } else { actions };
    let plan = Plan::new(titles, games, move |game, request, sink| {
        read(game.text, request).map(|record| sink.record(game.origin(), Record::Board(&record)))
    });
    Some(plan.declared())
}

/// OpenSpiel counts columns from 0, even where they are written as plain numbers.
fn actions(text: &str, request: &Request) -> Result<BoardRecord> {
    let options = BoardOptions { base: Some(0), ..request.options.boards.clone() };
    let lines = text.lines().filter(|line| !is_filler(line));
    let lines = lines.map(|line| Value::cell("action", trim(line).trim_end_matches(',')));
    let mut record = BoardRecord::new(&options);
    match Vec::from_iter(lines)[..] {
        [line] => drop(record.read_moves_of(line, &options)?),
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
