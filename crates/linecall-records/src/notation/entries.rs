//! What a score sheet says that a player did: `6-1 on 6 +10`, `pass`, `draws 3-4`, or a dealt hand.

use linecall::dominoes::{Deed, On, Tile};

use super::tiles::{self, largest_set};
use crate::model::problem::{Code, Result};
use crate::model::spelling::{is_digits, is_space, offset_of, trim, whole_number};
use crate::model::words::quote;

const PASSES: [&str; 6] = ["pass", "passes", "passed", "knock", "knocks", "paso"];
const DRAWS: [&str; 3] = ["draw", "draws", "drew"];
const HOLDS: [&str; 4] = ["holds", "has", "hand", "dealt"];
const PLAYS: [&str; 5] = ["plays", "played", "lays", "leads", "sets"];

pub(crate) enum Entry {
    /// One move or several draws, and the score that is claimed.
    Moves(Vec<Deed>, Option<i64>),
    Holds(Vec<Tile>),
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| word.trim_end_matches([':', '.']).eq_ignore_ascii_case(known))
}

pub(crate) fn is_draw_word(word: &str) -> bool {
    is_among(word, &DRAWS)
}

/// With the words that a table may have, which in a line of a sheet may be names.
pub(crate) fn is_play_word(word: &str) -> bool {
    is_among(word, &PLAYS) || is_among(word, &["play", "place", "lay"])
}

/// Whether an entry can start with this word, which is then no part of a name.
pub(crate) fn starts_entry(word: &str) -> bool {
    [&PASSES[..], &DRAWS, &HOLDS, &PLAYS].iter().any(|words| is_among(word, words))
        || !word.starts_with(char::is_alphabetic) && !is_digits(word.trim_end_matches(':'))
}

pub(crate) fn entry(text: &str) -> Result<Entry> {
    let text = trim(text);
    let (verb, rest) =
        text.split_once(is_space).map_or((text, ""), |(verb, rest)| (verb, trim(rest)));
    if is_among(verb, &PASSES) {
        if !rest.is_empty() {
            let problem = Code::BadMove.because(format!("{} follows a pass", quote(rest))).at(rest);
            return Err(problem.with_hint("write a remark after `#`, and each move by itself"));
        }
        return Ok(Entry::Moves(vec![Deed::Pass], None));
    }
    if is_draw_word(verb) {
        if rest.len() == 1 {
            let problem = Code::Ambiguous
                .because(format!("{} may be a tile, or a number of tiles", quote(rest)))
                .at(rest);
            return Err(problem.with_hint(
                "write each draw on a line of its own, with its tile as in 0-2 or with none",
            ));
        }
        let drawn = if rest.is_empty() {
            vec![None]
        } else {
            alike_tiles(rest)?.into_iter().map(Some).collect()
        };
        return Ok(Entry::Moves(drawn.into_iter().map(Deed::Draw).collect(), None));
    }
    if is_among(verb, &HOLDS) {
        return alike_tiles(rest).map(Entry::Holds);
    }
    let (play, score) = without_score(if is_among(verb, &PLAYS) { rest } else { text });
    let on = play.split(is_space).find(|word| is_among(word, &["on", "@"]));
    let (played, touched) = on.map_or((play, None), |on| {
        (&play[..offset_of(on, play)], Some(&play[offset_of(on, play) + on.len()..]))
    });
    match alike_tiles(played)?[..] {
        [tile] => Ok(Entry::Moves(vec![Deed::Play(tile, touched.map(end).transpose()?)], score)),
        ref hand if on.is_none() && score.is_none() => Ok(Entry::Holds(hand.into())),
        _ => Err(Code::BadMove.because("a move has one tile").at(played)),
    }
}

/// Tiles that are all written in one way, so that a score is not taken for one.
fn alike_tiles(text: &str) -> Result<Vec<Tile>> {
    let tiles = tiles::read(text, largest_set())?;
    let bare = || text.split(is_space).filter(|word| !word.is_empty() && is_digits(word));
    match bare().next() {
        _ if tiles.is_empty() => {
            Err(Code::BadMove.because("a tile, a pass or a draw is missing here").at(text))
        }
        Some(word) if tiles.len() > 1 && text.contains(tiles::is_join) && bare().count() == 1 => {
            let problem = Code::Ambiguous
                .because(format!("{} may be a tile or a score", quote(word)))
                .at(word);
            Err(problem.with_hint(format!("write a score as +{word}")))
        }
        _ => Ok(tiles),
    }
}

/// A number up to the largest set's is that number. Anything else is a tile.
pub(crate) fn end(text: &str) -> Result<On> {
    let text = trim(text);
    // A data frame writes `6.0` in a column that has blanks, and `05` is a tile.
    let is_padded = text.len() == 2 && text.starts_with('0');
    match whole_number(text)
        .filter(|_| !text.contains(','))
        .and_then(|number| u8::try_from(number).ok())
    {
        Some(number) if number <= largest_set().highest() && !is_padded => Ok(On::Number(number)),
        _ => match tiles::read(text, largest_set())?[..] {
            [tile] => Ok(On::Tile(tile)),
            _ => Err(Code::BadMove
                .because(format!("{} is no one number or tile", quote(text)))
                .at(text)
                .with_hint("write a score as +10")),
        },
    }
}

/// Splits off a last `+10`, `(10)`, `= 10`, `for 10`, `scores 10` or `10 points`.
fn without_score(text: &str) -> (&str, Option<i64>) {
    let ends_with = |text: &str, end: &str| {
        text.len()
            .checked_sub(end.len())
            .filter(|&at| text.get(at..).is_some_and(|own| own.eq_ignore_ascii_case(end)))
    };
    let inside = text.strip_suffix(')').unwrap_or(text);
    let unit = ["points", "pts"].iter().find_map(|unit| ends_with(inside, unit));
    let number = trim(&inside[..unit.unwrap_or(inside.len())]);
    let before = number.trim_end_matches(|c: char| c.is_ascii_digit());
    let mark = ["(+", "+", "(", "=", " for", " scores"]
        .iter()
        .find_map(|mark| ends_with(before.trim_end(), mark));
    let start = mark
        .or(unit.filter(|_| before.ends_with(is_space)).map(|_| before.len()))
        .filter(|&start| start > 0);
    match (start, number[before.len()..].parse()) {
        (Some(start), Ok(score)) => (text[..start].trim_end_matches([' ', ',']), Some(score)),
        _ => (text, None),
    }
}
