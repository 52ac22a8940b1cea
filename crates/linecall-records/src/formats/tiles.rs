//! One game of dominoes a line, or a list in brackets that goes on over several.

use super::plan::{Evidence, Plan, Proposal, may_be_a_count};
use crate::model::place::{Origin, SourceText};
use crate::model::problem::{Code, Result};
use crate::model::record::{Record, Sink, TileRecord, refuse};
use crate::model::remedy::Change;
use crate::model::request::{Request, Subject};
use crate::model::roles::Role;
use crate::model::spelling::{is_digits, is_space, trim};
use crate::notation::tiles;
use crate::schema::header::is_lone_name;
use crate::schema::profile::most;
use crate::syntax::frames::{Cut, Framing};
use crate::syntax::head::{Head, Line};
use crate::syntax::text::{
    bracket_balance, counts_lines, has_word, is_filler, split_label, uncommented,
};
use crate::thresholds::LEAST_RUN;

pub(super) fn split_titles<'h, 'a>(head: &'h Head<'a>) -> (&'h [Line<'a>], &'h [Line<'a>]) {
    head.split_titles(|line| has_word(line) && !tiles::has_tiles(line))
}

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    // A line such as `Table: 4` is no game, though `Ann: 66` may be a part of one.
    let is_title = |line: &str| match split_label(trim(line)) {
        (Some(label), rest) if !label.contains(char::is_numeric) && is_digits(trim(rest)) => true,
        _ => has_word(line) && !tiles::has_tiles(line),
    };
    let (titles, games) = head.split_titles(is_title);
    let is_named =
        |&role: &Role| titles.last().is_some_and(|line| is_lone_name(line.text, role, request));
    let role = [Role::Tiles, Role::Moves].into_iter().find(is_named);
    let header = role.and(titles.last().copied());
    let has_long_lists = games.iter().any(|line| goes_on(line.text));
    let framing = if has_long_lists { long_lists() } else { Framing::Lines };
    let plan = Plan::new(&titles[..titles.len() - usize::from(header.is_some())], framing, read)
        .under_name(header, role.unwrap_or(Role::Tiles));
    if request.options.format.is_some() {
        return Some(plan.declared());
    }
    if head.starts_with_count(games) {
        return Some(Evidence::LastResort.of(Err(may_be_a_count(&games[0], "tiles"))));
    }
    if let Some(sentence) = sentence_of_a_log(games).or_else(|| hand_among_trains(games, request)) {
        let cause = "this is a log in words, in which a line with tiles may be no game";
        let problem = Code::NotRecords.because(cause).at(sentence.text);
        let problem = problem.with_hint("write a line of tiles, or of JSON, for each of its games");
        return Some(Evidence::LastResort.of(Err(problem.locate(sentence.source_text()))));
    }
    let lengths: Vec<_> = games
        .iter()
        .filter_map(|line| Some(tiles::read(line.text, tiles::largest_set()).ok()?.len()))
        .collect();
    let is_counted = counts_lines(games.iter().map(|line| line.text), LEAST_RUN)
        && lengths.iter().all(|&length| length > 1);
    // One line that may be the halves of a tile casts doubt on all that are like it.
    let may_be_halves = games.len() > 1
        && games.iter().all(|line| is_pair(line.text, is_digits))
        && games.iter().any(|line| is_pair(line.text, tiles::is_half));
    let (cause, other) = if may_be_halves {
        (
            "each line may be two tiles, or the halves of one, as in 1-12",
            Change::set("format", "one-game"),
        )
    } else if is_counted {
        (
            "the first number of each line counts the lines, and may be no tile",
            Change::map(Role::Tiles, "2.."),
        )
    } else if lengths.len() > 1 && most(&lengths, |&length| length == 1) {
        (
            "each line has only one tile, so together they may be one game",
            Change::set("format", "one-game"),
        )
    } else {
        return Some(Evidence::LastResort.of(Ok(plan)));
    };
    let problem = Code::Ambiguous
        .because(cause)
        .suggesting([other])
        .suggesting([Change::set("format", "one-game")])
        .suggesting([Change::set("format", "tiles")]);
    Some(Evidence::LastResort.of(Err(problem.on_line(games[0].source_text().line))))
}

/// Whether a line is just two words of this kind, as two cells of a table or with spaces between them.
pub(super) fn is_pair(line: &str, is_part: fn(&str) -> bool) -> bool {
    let parts = || line.split(|c| is_space(c) || ",;\"".contains(c)).filter(|it| !it.is_empty());
    parts().count() == 2 && parts().all(is_part)
}

/// The first of a run of lines that are words, among lines whose tiles follow labels that are no ids.
fn sentence_of_a_log<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    let is_read = |line: &&Line<'_>| {
        let read = tiles::refuse_remark(line.text)
            .and_then(|()| tiles::read(line.text, tiles::largest_set()));
        read.is_ok_and(|tiles| !tiles.is_empty())
    };
    let is_of_a_part = |line: &Line<'_>| {
        split_label(trim(line.text)).0.is_some_and(|label| !label.contains(char::is_numeric))
    };
    let mut sentences = lines.iter().filter(|line| has_word(line.text) && !is_read(line));
    let is_log =
        sentences.clone().count() >= LEAST_RUN && most(lines.iter().filter(is_read), is_of_a_part);
    sentences.next().copied().filter(|_| is_log)
}

/// The first line that is labelled as a player's hand, if others are not and their order is to be judged.
fn hand_among_trains<'a>(lines: &[Line<'a>], request: &Request) -> Option<Line<'a>> {
    let is_hand = |line: &&Line<'_>| {
        split_label(trim(line.text)).0.is_some_and(|label| label.to_lowercase().ends_with("hand"))
    };
    let are_mixed = request.subject == Subject::Tiles && !lines.iter().all(|line| is_hand(&line));
    lines.iter().find(is_hand).copied().filter(|_| are_mixed)
}

pub(super) fn record(text: &str, request: &Request) -> Result<TileRecord> {
    let (set, wanted) = (request.options.tiles.loose_set(), request.options.tiles.wanted);
    Ok(TileRecord { set, tiles: tiles::read(text, set)?, wanted, hand: None })
}

fn read(line: SourceText<'_>, request: &Request, sink: &mut dyn Sink) -> Result<()> {
    if is_filler(line.text) {
        return Ok(());
    }
    // `Game 1:` tells one record from another, and `moves =` does not.
    let id = split_label(trim(line.text)).0.filter(|label| label.contains(char::is_numeric));
    match tiles::refuse_remark(line.text).and_then(|()| record(line.text, request)) {
        Ok(record) => sink.record(Origin { id, ..line.origin() }, Record::Tiles(&record)),
        Err(problem) => refuse(problem, id, Some(line), sink),
    }
    Ok(())
}

/// Whether a line opens a list and stops where more must follow.
fn goes_on(line: &str) -> bool {
    let line = trim(uncommented(line));
    line.ends_with([',', '[', '{']) && bracket_balance(line) > 0 && !is_filler(line)
}

fn long_lists() -> Framing {
    let mut depth = 0;
    Framing::of_lines(move |line, is_first| {
        if !is_first && (is_filler(line) || line.starts_with('{')) {
            return Cut::Before;
        }
        depth += if !is_first || goes_on(line) { bracket_balance(uncommented(line)) } else { 0 };
        if depth > 0 { Cut::None } else { Cut::After }
    })
}
