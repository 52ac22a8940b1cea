//! One game of dominoes a line, or a list in brackets that goes on over several.

use std::ops::Range;

use super::plan::{Evidence, Plan, Proposal, Reader};
use crate::fields::header::is_lone_name;
use crate::fields::record::refuse;
use crate::model::note::Topic;
use crate::model::place::Origin;
use crate::model::problem::{Code, Result};
use crate::model::record::{Record, Sink, TileRecord};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::trim;
use crate::notation::tiles;
use crate::syntax::frames::{Boundaries, Chunk, Framing, Resumption, whole_lines};
use crate::syntax::head::{Head, Line};
use crate::syntax::text::{
    bracket_balance, counts_lines, decode, has_word, is_filler, split_label, uncommented,
};

#[derive(Clone, Copy)]
struct TileLines {
    has_long_lists: bool,
}

pub(super) fn split_titles<'h, 'a>(head: &'h Head<'a>) -> (&'h [Line<'a>], &'h [Line<'a>]) {
    head.split_titles(|line| has_word(line) && !tiles::has_tiles(line))
}

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let (titles, games) = split_titles(head);
    let is_named =
        |&role: &Role| titles.last().is_some_and(|line| is_lone_name(line.text, role, request));
    let role = [Role::Tiles, Role::Moves].into_iter().find(is_named);
    let header = role.and(titles.last().copied());
    let reader = TileLines { has_long_lists: games.iter().any(|line| goes_on(line.text)) };
    let mut plan = Plan::new(reader, &titles[..titles.len() - usize::from(header.is_some())])
        .under_name(header, role.unwrap_or(Role::Tiles));
    if request.options.format.is_some() {
        return Some(Evidence::Declared.of(Ok(plan)));
    }
    let lengths: Vec<_> = games
        .iter()
        .filter_map(|line| Some(tiles::read(line.text, tiles::largest_set()).ok()?.len()))
        .collect();
    let starts_with_digit = |line: &Line<'_>| {
        matches!(trim(line.text).as_bytes(), [b'0' | b'1', b' ' | b',' | b';' | b'\t', ..])
    };
    if lengths.len() == games.len()
        && games.first().is_some_and(starts_with_digit)
        && counts_lines(games.iter().map(|line| line.text), 3)
    {
        let problem = Code::Ambiguous
            .because("the first number of each line counts the lines, and may be no tile");
        let hint =
            format!("use {} if it is none, or --from tiles if it is one", Role::Tiles.flag("2.."));
        return Some(
            Evidence::LastResort
                .of(Err(problem.with_hint(hint).on_line(games[0].source_text().line))),
        );
    }
    if lengths.len() > 1 && lengths.iter().all(|&length| length == 1) {
        plan.notes.push(Topic::Rival.say(
            "each line has only one tile; if together they are one game, use --from one-game",
        ));
    }
    Some(Evidence::LastResort.of(Ok(plan)))
}

pub(super) fn record(text: &str, request: &Request) -> Result<TileRecord> {
    let (set, wanted) = (request.options.tiles.loose_set(), request.options.tiles.wanted);
    Ok(TileRecord { set, tiles: tiles::read(text, set)?, wanted, hand: None })
}

impl Reader for TileLines {
    fn framing(&self) -> Framing {
        if self.has_long_lists { Framing::Text(Box::new(*self)) } else { Framing::Lines }
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        chunk.for_each_record(|source_text| {
            if is_filler(source_text.text) {
                return;
            }
            // `Game 1:` tells one record from another, and `moves =` does not.
            let id = split_label(trim(source_text.text))
                .0
                .filter(|label| label.contains(char::is_numeric));
            match tiles::refuse_remark(source_text.text)
                .and_then(|()| record(source_text.text, request))
            {
                Ok(record) => {
                    sink.record(Origin { id, ..source_text.origin() }, Record::Tiles(&record))
                }
                Err(problem) => refuse(problem, id, Some(source_text), sink),
            }
        });
    }
}

/// Whether a line opens a list and stops where more must follow.
fn goes_on(line: &str) -> bool {
    let line = trim(uncommented(line));
    line.ends_with([',', '[', '{']) && bracket_balance(line) > 0 && !is_filler(line)
}

impl Boundaries for TileLines {
    fn resumption(&self) -> Resumption {
        Resumption::Never
    }

    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        let mut lines =
            whole_lines(bytes, is_complete).map(|(range, line)| (range.end, decode(line)));
        let (mut end, first) = lines.next()?;
        let mut depth = if goes_on(&first) { bracket_balance(uncommented(&first)) } else { 0 };
        while depth > 0 {
            match lines.next() {
                Some((_, line)) if is_filler(&line) || line.starts_with('{') => break,
                Some((line_end, line)) => {
                    (end, depth) = (line_end, depth + bracket_balance(uncommented(&line)))
                }
                None if is_complete => break,
                None => return None,
            }
        }
        Some(0..end)
    }
}
