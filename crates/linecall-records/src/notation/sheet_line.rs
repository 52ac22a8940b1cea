//! The kinds of line that a domino score sheet has.

use linecall::dominoes::{Call, Remaining};

use super::entries::{Entry, alike_tiles, entry, starts_entry};
use super::sheet_words::{Word, members, nearest_form, words_in};
use super::sums::{Remark, Sum, plain_number, sum};
use super::tiles::{has_joined_digits, labels_a_remark};
use crate::model::datum::Datum;
use crate::model::game::Game;
use crate::model::problem::{Code, Problem, Result};
use crate::model::roles::Role;
use crate::model::spelling::{is_digits, is_space, name_key, offset_of, trim, unquoted};
use crate::syntax::text::{is_filler, uncommented};
use crate::thresholds::LONGEST_NAME;

/// More labels of remarks, whose numbers could pass for a player's tiles.
const REMARKS: [&str; 10] =
    ["table", "event", "venue", "place", "count", "boneyard", "note", "fecha", "mesa", "hora"];

pub(crate) enum SheetLine<'a> {
    Filler,
    /// A heading such as `Hand 2`. The flag is true for `Match 2`.
    Heading(bool),
    Setting(Role, &'a str),
    /// The players of each side.
    Sides(Vec<Vec<&'a str>>),
    /// Some players' names, each with what that player did. There is at least one.
    Entries(Vec<(&'a str, Entry)>),
    /// What some players were left with, each with its text.
    Remaining(Vec<(&'a str, Remaining, &'a str)>),
    /// A hand's winner and points.
    Claim(Option<&'a str>, Option<i64>),
    /// A side and its score. The flag says that it is called the winner.
    Score(&'a str, Sum, bool),
    /// Its tiles, in the order in which they are drawn.
    Boneyard(&'a str),
    Call(Call),
    Tie,
    MatchWinner(&'a str),
    Totals(Datum),
}

impl<'a> SheetLine<'a> {
    pub(crate) fn entries(&self) -> &[(&'a str, Entry)] {
        if let SheetLine::Entries(entries) = self { entries } else { &[] }
    }

    pub(crate) fn is_of_a_hand(&self) -> bool {
        !matches!(
            self,
            SheetLine::Filler
                | SheetLine::Heading(_)
                | SheetLine::Setting(..)
                | SheetLine::Sides(_)
        )
    }
}

/// A line with no remark and no stop.
fn bare<'a>(written: &'a str, names: &[String]) -> &'a str {
    // A sheet that was saved as a table has quotes and separators round its lines.
    let line =
        unquoted(uncommented(written).trim_end_matches(|c| is_space(c) || c == ',' || c == ';'));
    // A full stop may end a sentence, or a name such as `Bo Jr.`
    let ends_in_name = line.split_once(':').is_some_and(|(label, _)| Word::Players.is(trim(label)))
        || names.iter().any(|name| name.ends_with('.') && trim(line).ends_with(name));
    trim(line).strip_suffix('.').filter(|_| !ends_in_name).unwrap_or(line)
}

/// The search is slow, so it is only for a problem that will be told.
pub(crate) fn with_nearest_form(problem: Problem, written: &str, names: &[String]) -> Problem {
    let line = bare(written, names);
    let form = match nearest_form(line) {
        _ if !problem.hints().is_empty() => return problem,
        _ if line.contains('=') => "Ann & Cy 16 + 25 = 41",
        Some(form) if form != Word::And.form() => form,
        Some(_) if line.contains(char::is_numeric) => "Ann & Cy 16 + 25 = 41",
        Some(_) => Word::Versus.form(),
        None if words_in(line).last().is_some_and(is_digits) && !has_joined_digits(line) => {
            "Ann wins 41"
        }
        None => "Ann 6-6, Bo 6-1 on 6, Cy pass",
    };
    problem.with_hint(format!("the nearest form that is read is `{form}`; put a remark after `#`"))
}

fn unknown(line: &str) -> Problem {
    Code::BadMove.of(line, "is no line of a score sheet")
}

/// Splits off the longest of these names that some text starts with.
fn split_name<'a>(text: &'a str, names: &[String]) -> Option<(&'a str, &'a str)> {
    let ends = text.match_indices(|c| is_space(c) || c == ':').map(|(end, _)| end);
    let is_name = |&end: &usize| names.iter().any(|name| name_key(name) == name_key(&text[..end]));
    let end = ends.take_while(|&end| end <= LONGEST_NAME).filter(is_name).last()?;
    Some((trim(&text[..end]), &text[end..]))
}

/// The labels in some lines that end in a word of the sheet's own, and yet are names, such as
/// `Nancy Drew`: the word has a capital, and the rest of the label never stands without it.
pub(crate) fn surnames<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let label = |line: &'a str| {
        let label = trim(line.split_once(':')?.0).trim_start_matches(|c: char| !c.is_alphabetic());
        let (first, last) = label.rsplit_once(' ')?;
        let is_capitalised =
            last.starts_with(char::is_uppercase) && last.ends_with(char::is_lowercase);
        let is_verb = starts_entry(last) || Word::Wins.is(last);
        let has_other_verb = |line: &str| {
            split_name(line.trim_start_matches(|c: char| !c.is_alphabetic()), &[first.into()])
                .is_some_and(|(_, rest)| !trim(rest).starts_with(last))
        };
        (is_capitalised && is_verb && !lines.clone().any(has_other_verb)).then(|| label.to_owned())
    };
    let mut names: Vec<_> = lines.clone().filter_map(label).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// `names` are those of the players, as far as they are known. No word of one is taken for a verb.
pub(crate) fn sheet_line<'a>(written: &'a str, names: &[String]) -> Result<SheetLine<'a>> {
    if is_filler(written) {
        return Ok(SheetLine::Filler);
    }
    let line = bare(written, names);
    let is_number = |word: &&str| {
        word.strip_suffix(['.', ')']).is_some_and(|digits| plain_number(digits).is_some())
    };
    let rest = words_in(line)
        .next()
        .filter(is_number)
        .map_or(line, |number| trim(&line[offset_of(number, line) + number.len()..]));
    // In a list of results, a heading may stand before each on its line.
    let headed = rest
        .split_once(':')
        .filter(|(label, _)| matches!(heading(label), Some(SheetLine::Heading(false))));
    if let Some(result) = headed.and_then(|(_, after)| result(trim(after), names)) {
        return Ok(result);
    }
    match heading(line).or_else(|| result(rest, names)).or_else(|| sides(rest)) {
        Some(read) => Ok(read),
        None => labelled(rest).unwrap_or_else(|| {
            let entries = parts(rest).into_iter().map(|part| named_entry(part, names));
            entries.collect::<Result<_>>().map(SheetLine::Entries)
        }),
    }
}

fn heading(line: &str) -> Option<SheetLine<'_>> {
    let (kind, number) = line.split_once(is_space)?;
    plain_number(number.trim_end_matches(':'))?;
    (Word::Hand.is(kind) || Word::Match.is(kind)).then(|| SheetLine::Heading(Word::Match.is(kind)))
}

fn sides(line: &str) -> Option<SheetLine<'_>> {
    let (mut sides, mut rest) = (Vec::new(), line);
    while let Some((side, after)) = Word::Versus.split(rest).filter(|_| sides.len() < 3) {
        sides.push(members(side));
        rest = after;
    }
    sides.push(members(rest));
    let size = sides[0].len();
    let is_player = |name: &&str| is_name(name) && !name.contains(':') && !has_joined_digits(name);
    let is_side = |side: &Vec<&str>| side.len() == size && side.iter().all(is_player);
    (sides.len() > 1 && sides.len() * size <= 4 && sides.iter().all(is_side))
        .then_some(SheetLine::Sides(sides))
}

/// A line that says who won, or what a side scored.
fn result<'a>(line: &'a str, names: &[String]) -> Option<SheetLine<'a>> {
    if let Some(("", Remark::Call(call))) = Remark::cut_from(line) {
        return Some(SheetLine::Call(call));
    } else if Word::Tie.is(line) {
        return Some(SheetLine::Tie);
    }
    let name_end = split_name(line, names).map_or(1, |(name, _)| name.len());
    let mut words =
        words_in(line).take(LONGEST_NAME).filter(|word| offset_of(word, line) >= name_end);
    if let Some(wins) = words.clone().find(|word| Word::Wins.is(word)) {
        let (side, rest) = line.split_at(offset_of(wins, line));
        let (side, rest) = (trim(side), trim(&rest[wins.len()..]));
        return match sum(rest) {
            _ if rest.is_empty() => Some(SheetLine::Claim(Some(side), None)),
            _ if Word::TheMatch.is(rest) => Some(SheetLine::MatchWinner(side)),
            Some(Sum { points, call: None, ref parts, .. }) if parts.is_empty() => {
                Some(SheetLine::Claim(Some(side), Some(points)))
            }
            sum => Some(SheetLine::Score(side, sum?, true)),
        };
    }
    // After one player's name a number is a tile, so only a whole sum is a score.
    words.find_map(|word| {
        let (side, rest) = line.split_at(offset_of(word, line));
        let side = trim(side).trim_end_matches(':');
        let is_player = |name| is_name(name) && !words_in(name).rev().skip(1).any(is_digits);
        let is_side = word.starts_with(|c: char| c.is_ascii_digit() || c == '+')
            && members(side).into_iter().all(is_player)
            && words_in(side).skip(1).all(|word| word == "&" || word == "/" || !starts_entry(word));
        let sum = is_side.then(|| sum(rest))??;
        let is_score = members(side).len() > 1
            || rest.contains('=') && sum.parts.len() > 1
            || sum.is_for_passes;
        is_score.then_some(SheetLine::Score(side, sum, false))
    })
}

/// A line whose label is a word of the sheet's, or a setting.
fn labelled(line: &str) -> Option<Result<SheetLine<'_>>> {
    // A label and its value may be two cells of a row.
    let is_apart = |c| is_space(c) || c == ',' || c == ';';
    let needs_no_colon = |(label, value): &(&str, &str)| {
        Word::Total.is(label)
            || Word::Target.is(label) && plain_number(value).is_some()
            || Word::Rules.is(label) && !value.contains(char::is_numeric)
    };
    let split = line.split_once(is_apart).filter(needs_no_colon).or(line.split_once(':'));
    let (label, value) =
        split.map(|(label, value)| (trim(label), value.trim_start_matches(is_apart)))?;
    let words =
        [(Word::Rules, Role::Rules), (Word::Target, Role::Target), (Word::Players, Role::Players)];
    let role = words.iter().find(|it| it.0.is(label)).map(|it| it.1);
    let read = match role.or_else(|| Role::named(&label.replace([' ', '-'], "_"), Game::Dominoes)) {
        _ if Word::Winner.is(label) => Some(SheetLine::Claim(Some(value), None)),
        _ if Word::Total.is(label) => totals(value).map(SheetLine::Totals),
        _ if Word::Remaining.is(label) => {
            return Some(
                parts(value)
                    .into_iter()
                    .map(remaining)
                    .collect::<Result<_>>()
                    .map(SheetLine::Remaining),
            );
        }
        _ if Word::Points.is(label) && plain_number(value).is_some() => {
            Some(SheetLine::Claim(None, plain_number(value)))
        }
        Some(Role::Boneyard) if has_joined_digits(value) => Some(SheetLine::Boneyard(value)),
        Some(Role::Players) if sides(value).is_some() => sides(value),
        Some(role) => {
            (role.is_setting() || role == Role::Players).then_some(SheetLine::Setting(role, value))
        }
        None => return None,
    };
    Some(read.ok_or_else(|| unknown(line)))
}

/// Cuts a line at each comma, semicolon or tab that a name follows.
fn parts(line: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in line.match_indices([',', ';', '\t']) {
        let next = line[at + 1..]
            .split([',', ';'])
            .next()
            .unwrap_or_default()
            .trim_start_matches([' ', '"']);
        let is_remark = matches!(
            Remark::cut_from(next.trim_end_matches(|c: char| !c.is_alphabetic())),
            Some(("", _))
        );
        let has_entry = words_in(&line[start..at]).nth(1).is_some()
            || line[start..at].trim_end_matches(':').contains(':');
        if next.starts_with(char::is_alphabetic)
            && (next.contains(':') || words_in(next).nth(1).is_some())
            && !is_remark
            && has_entry
        {
            parts.push(line[start..at].trim_matches(|c| is_space(c) || ",;\"".contains(c)));
            start = at + 1;
        }
    }
    parts.push(if start == 0 {
        line
    } else {
        line[start..].trim_matches(|c| is_space(c) || c == '"')
    });
    parts
}

fn named_entry<'a>(text: &'a str, names: &[String]) -> Result<(&'a str, Entry)> {
    if let Some((name, after)) = split_name(text, names).filter(|(name, _)| name.contains(is_space))
    {
        return Ok((name, entry(trim(after).trim_start_matches(':'))?));
    }
    // In `Ann 6:6`, the colon joins two numbers.
    let labelled = text.split_once(':').filter(|(label, after)| {
        !(label.ends_with(char::is_numeric) && after.starts_with(char::is_numeric))
    });
    let by_word = || {
        words_in(text)
            .skip(1)
            .find(|word| starts_entry(word) && *word != "&")
            .map(|word| text.split_at(offset_of(word, text)))
    };
    let labelled =
        labelled.filter(|(label, _)| by_word().is_none_or(|(name, _)| label.len() < name.len()));
    // With no colon to end the name, `Bo picks up 6-1` must not make a new player.
    let has_no_verb = |(name, _): &(&str, &str)| {
        let has_verb = name.starts_with(char::is_uppercase)
            && words_in(name).any(|word| word.starts_with(char::is_lowercase));
        !has_verb && !name.contains('&')
    };
    let found =
        labelled.or_else(|| by_word().filter(has_no_verb)).map(|(name, did)| (trim(name), did));
    let (name, did) = found.filter(|(name, _)| is_name(name)).ok_or_else(|| unknown(text))?;
    Ok((name, entry(did)?))
}

/// `Bo 3-3 4-1`, or `Bo 11` for the pips.
fn remaining(text: &str) -> Result<(&str, Remaining, &str)> {
    let counted = Word::Points.cut_from(text).unwrap_or(text);
    let by_tile = words_in(counted).skip(1).find(|word| {
        starts_entry(word) || is_digits(word) && counted.len() == text.len() && word.len() > 1
    });
    let start = by_tile.or(words_in(counted).skip(1).last()).ok_or_else(|| unknown(text))?;
    let (name, held) = text.split_at(offset_of(start, text));
    let name = Some(trim(name).trim_end_matches(':'))
        .filter(|name| is_name(name))
        .ok_or_else(|| unknown(text))?;
    let pips = plain_number(Word::Points.cut_from(held).unwrap_or(held))
        .filter(|_| held.len() == 1 || !held.starts_with('0'));
    Ok((
        name,
        pips.map_or_else(
            || alike_tiles(held).map(Remaining::Tiles),
            |pips| Ok(Remaining::Pips(pips as u32)),
        )?,
        held,
    ))
}

pub(crate) fn is_name(label: &str) -> bool {
    let word = label.trim_end_matches(|c: char| c.is_ascii_digit() || is_space(c));
    label.len() <= LONGEST_NAME
        && (label.starts_with(char::is_alphabetic) || label.len() == 1 && is_digits(label))
        && ![Word::Hand, Word::Match, Word::Remaining].iter().any(|known| known.is(word))
        && !REMARKS.iter().any(|known| word.eq_ignore_ascii_case(known))
        && !labels_a_remark(word)
        && !label.contains([',', ';', '\t', '[', '{', '(', '='])
}

/// `Ann 100, Bo 55`, or just the numbers.
fn totals(text: &str) -> Option<Datum> {
    let numbers =
        text.split(|c| is_space(c) || c == ',').filter(|word| !word.is_empty()).map(plain_number);
    let named = |part: &str| {
        let (name, total) = trim(part).rsplit_once(is_space)?;
        Some((trim(name).trim_end_matches(':').to_owned(), Datum::Integer(plain_number(total)?)))
    };
    let named = || text.split([',', ';']).map(named).collect::<Option<_>>().map(Datum::Fields);
    numbers.collect::<Option<_>>().map(Datum::Integers).or_else(named)
}
