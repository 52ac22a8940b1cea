//! What a score sheet says that a player did: `6-1 on 6 +10`, `pass`, `draws 3-4`, or a dealt hand.

use linecall::dominoes::{Deed, End, On, Step, Tile};

use super::sheet_words::{Word, words_in};
use super::sums::Remark;
use super::tiles::{self, largest_set};
use crate::model::problem::{Code, Result};
use crate::model::spelling::{is_digits, is_space, offset_of, trim, whole_number};

pub(crate) enum Entry {
    /// One move or several draws, all as of seat 0, and what is said of the last.
    Moves(Vec<Step>, Vec<Remark>),
    Holds(Vec<Tile>),
}

pub(crate) fn is_draw_word(word: &str) -> bool {
    Word::Draw.is(word)
}

/// With the words that a table may have, which in a line of a sheet may be names.
pub(crate) fn is_play_word(word: &str) -> bool {
    Word::Plays.is(word)
        || ["play", "place", "lay"].iter().any(|own| word.eq_ignore_ascii_case(own))
}

/// Whether an entry can start with this word, which is then no part of a name.
pub(crate) fn starts_entry(word: &str) -> bool {
    [Word::Pass, Word::Draw, Word::Holds, Word::Plays].iter().any(|verb| verb.is(word))
        || !word.starts_with(char::is_alphabetic) && !is_digits(word.trim_end_matches(':'))
}

/// `left` or `right`.
pub(crate) fn named_end(text: &str) -> Option<End> {
    [(Word::Left, End::Left), (Word::Right, End::Right)]
        .iter()
        .find(|it| it.0.is(text))
        .map(|it| it.1)
}

pub(crate) fn entry(text: &str) -> Result<Entry> {
    let (mut text, mut remarks, mut score) = (trim(text), Vec::new(), None);
    // As in `pass (pase corrido +25)`, `2-1 +25 capicúa` and `2-1 dominó, capicúa!`.
    for _ in 0..3 {
        if let Some((rest, remark)) = Remark::cut_from(text).filter(|(rest, _)| !rest.is_empty()) {
            remarks.push(remark);
            text = rest;
        } else if score.is_none() && !words_in(text).next().is_some_and(is_draw_word) {
            (text, score) = without_score(text);
        }
    }
    let moves = |steps: Vec<Step>| {
        let mut steps = steps;
        steps.last_mut().into_iter().for_each(|step| step.score = score);
        Ok(Entry::Moves(steps, remarks.clone()))
    };
    let (verb, rest) =
        text.split_once(is_space).map_or((text, ""), |(verb, rest)| (verb, trim(rest)));
    if Word::Pass.is(verb) {
        if !rest.is_empty() {
            let problem = Code::BadMove.of(rest, "follows a pass");
            return Err(problem.with_hint("write a remark after `#`, and a comma between moves"));
        }
        return moves(vec![Step::new(0, Deed::Pass)]);
    }
    if is_draw_word(verb) {
        if rest.len() == 1 {
            let problem = Code::Ambiguous.of(rest, "may be a tile, or a number of tiles");
            return Err(problem.with_hint(
                "write each draw on a line of its own, with its tile as in 0-2 or with none",
            ));
        }
        let drawn = if rest.is_empty() {
            vec![None]
        } else {
            alike_tiles(rest)?.into_iter().map(Some).collect()
        };
        return moves(drawn.into_iter().map(|tile| Step::new(0, Deed::Draw(tile))).collect());
    }
    let is_bare = score.is_none() && remarks.is_empty();
    if Word::Holds.is(verb) && is_bare {
        return alike_tiles(rest).map(Entry::Holds);
    }
    let play = if Word::Plays.is(verb) { rest } else { text };
    let (played, place) = match (Word::On.split(play), words_in(play).skip(1).last()) {
        (Some((played, place)), _) => (played, Some(place)),
        (_, Some(last)) if named_end(last).is_some() => {
            (&play[..offset_of(last, play)], Some(last))
        }
        _ => (play, None),
    };
    match alike_tiles(played)?[..] {
        [tile] => {
            let named = place.and_then(named_end);
            let mut step = Step::new(
                0,
                Deed::Play(tile, place.filter(|_| named.is_none()).map(end).transpose()?),
            );
            (step.end, step.is_reversed) = (named, tiles::starts_high(played));
            moves(vec![step])
        }
        ref hand if place.is_none() && is_bare => Ok(Entry::Holds(hand.into())),
        _ => Err(Code::BadMove.because("a move has one tile").at(played)),
    }
}

/// Tiles that are all written in one way, so that a score is not taken for one.
pub(super) fn alike_tiles(text: &str) -> Result<Vec<Tile>> {
    let tiles = tiles::read(text, largest_set())?;
    let bare = || text.split(is_space).filter(|word| !word.is_empty() && is_digits(word));
    match bare().next() {
        _ if tiles.is_empty() => {
            Err(Code::BadMove.because("a tile, a pass or a draw is missing here").at(text))
        }
        Some(word) if tiles.len() > 1 && text.contains(tiles::is_join) && bare().count() == 1 => {
            let problem = Code::Ambiguous.of(word, "may be a tile or a score");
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
                .of(text, "is no one number or tile")
                .with_hint("write a score as +10")),
        },
    }
}

/// Splits off a last `+10`, `(10)`, `= 10`, `for 10`, `scores 10` or `10 points`.
fn without_score(text: &str) -> (&str, Option<i64>) {
    let inside = text.strip_suffix(')').unwrap_or(text);
    let unit = Word::Points.cut_from(inside).or_else(|| inside.strip_suffix("pts"));
    let number = trim(unit.unwrap_or(inside));
    let before = number.trim_end_matches(|c: char| c.is_ascii_digit());
    let sign = ["(+", "+", "(", "="].iter().find_map(|mark| before.trim_end().strip_suffix(mark));
    let is_told = || {
        before.ends_with(is_space) && (unit.is_some() || Remark::cut_from(trim(before)).is_some())
    };
    let start = sign
        .or_else(|| Word::Scores.cut_from(trim(before)))
        .or_else(|| is_told().then_some(before));
    let start = start.map(str::len).filter(|&start| start > 0);
    match (start, number[before.len()..].parse()) {
        (Some(start), Ok(score)) => (text[..start].trim_end_matches([' ', ',']), Some(score)),
        _ => (text, None),
    }
}
