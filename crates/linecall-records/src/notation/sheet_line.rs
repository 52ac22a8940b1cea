//! The kinds of line that a domino score sheet has.

use super::entries::{Entry, entry, starts_entry};
use super::tiles::labels_a_remark;
use crate::model::datum::Datum;
use crate::model::game::Game;
use crate::model::problem::{Code, Problem, Result};
use crate::model::roles::Role;
use crate::model::spelling::{
    is_digits, is_space, may_be_thousands, name_key, offset_of, trim, unquoted, whole_number,
};
use crate::model::words::quote;
use crate::syntax::text::{is_filler, uncommented};
use crate::thresholds::LONGEST_NAME;

const WINS: [&str; 2] = ["wins", "won"];

const HEADINGS: [&str; 5] = ["hand", "round", "deal", "game", "match"];

/// More labels of remarks, whose numbers could pass for a player's tiles.
const REMARKS: [&str; 7] = ["table", "event", "venue", "place", "count", "boneyard", "note"];

pub(crate) enum SheetLine<'a> {
    Filler,
    /// A heading such as `Hand 2`. The flag is true for `Match 2`.
    Heading(bool),
    Setting(Role, &'a str),
    /// A player's name, and what they did.
    Entry(&'a str, Entry),
    /// A hand's winner and points.
    Claim(Option<&'a str>, Option<i64>),
    MatchWinner(&'a str),
    Totals(Datum),
}

fn unknown(line: &str) -> Problem {
    let problem =
        Code::BadMove.because(format!("{} is no line of a score sheet", quote(line))).at(line);
    problem.with_hint(
        "write a move as `Ann: 6-1 on 6`, `Ann: pass` or `Ann: draws 3-4`, and a remark after `#`",
    )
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
        let is_verb = starts_entry(last) || WINS.iter().any(|wins| last.eq_ignore_ascii_case(wins));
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
    // A sheet that was saved as a table of one column has quotes and separators round its lines.
    let line =
        unquoted(uncommented(written).trim_end_matches(|c| is_space(c) || c == ',' || c == ';'));
    let words: Vec<_> = line.split(is_space).filter(|word| !word.is_empty()).take(16).collect();
    let is =
        |word: &str, known: &[&str]| known.iter().any(|known| word.eq_ignore_ascii_case(known));
    if let [kind, number] = words[..]
        && let kind = kind.trim_end_matches(':')
        && is(kind, &HEADINGS)
        && is_digits(number.trim_end_matches(':'))
    {
        return Ok(SheetLine::Heading(is(kind, &["match"])));
    }
    let is_number = |word: &&str| {
        word.strip_suffix(['.', ')']).is_some_and(|digits| !digits.is_empty() && is_digits(digits))
    };
    let rest = words
        .first()
        .copied()
        .filter(is_number)
        .map_or(line, |number| trim(&line[offset_of(number, line) + number.len()..]));
    let named = split_name(rest, names).filter(|(name, _)| name.contains(is_space));
    let name_end = named.map_or(1, |(_, after)| offset_of(after, line));
    if let Some(wins) =
        words.iter().position(|word| is(word, &WINS) && offset_of(word, line) >= name_end)
    {
        let name = trim(&line[..offset_of(words[wins], line)]);
        return match words[wins + 1..]
            .iter()
            .map(|word| word.trim_end_matches('.'))
            .collect::<Vec<_>>()[..]
        {
            [] => Ok(SheetLine::Claim(Some(name), None)),
            [the, game] if is(the, &["the"]) && is(game, &["match"]) => {
                Ok(SheetLine::MatchWinner(name))
            }
            [points] | [points, "points" | "point"] => Ok(SheetLine::Claim(
                Some(name),
                Some(
                    whole_number(points)
                        .filter(|_| !may_be_thousands(points))
                        .ok_or_else(|| unknown(line))?,
                ),
            )),
            _ => Err(unknown(line)),
        };
    }
    if let Some((name, after)) = named {
        return entry(trim(after).trim_start_matches(':'))
            .map(|entry| SheetLine::Entry(name, entry));
    }
    // In `Ann 6:6`, the colon joins two numbers.
    let labelled = rest.split_once(':').filter(|(label, after)| {
        !(label.ends_with(char::is_numeric) && after.starts_with(char::is_numeric))
    });
    let by_word = || {
        rest.split(is_space)
            .skip(1)
            .find(|word| !word.is_empty() && starts_entry(word))
            .map(|word| rest.split_at(offset_of(word, rest)))
    };
    let labelled =
        labelled.filter(|(label, _)| by_word().is_none_or(|(name, _)| label.len() < name.len()));
    // With no colon to end the name, `Bo picks up 6-1` must not make a new player.
    let has_no_verb = |(name, _): &(&str, &str)| {
        !name.starts_with(char::is_uppercase)
            || !name.split(is_space).any(|word| word.starts_with(char::is_lowercase))
    };
    let (label, value) = labelled
        .or_else(|| by_word().filter(has_no_verb))
        .map(|(label, value)| (trim(label), trim(value)))
        .ok_or_else(|| unknown(line))?;
    let key = label.to_lowercase().replace([' ', '-'], "_");
    match (
        &*key,
        Role::named(&key, Game::Dominoes),
        whole_number(value).filter(|_| !may_be_thousands(value)),
    ) {
        ("winner", ..) => Ok(SheetLine::Claim(Some(value), None)),
        ("points", _, Some(points)) => Ok(SheetLine::Claim(None, Some(points))),
        ("totals" | "total", ..) => {
            totals(value).map(SheetLine::Totals).ok_or_else(|| unknown(line))
        }
        (_, Some(role), _) if role.is_setting() || role == Role::Players => {
            Ok(SheetLine::Setting(role, value))
        }
        (_, None, _) if label.len() <= LONGEST_NAME && is_name(label) => {
            entry(value).map(|entry| SheetLine::Entry(label, entry))
        }
        _ => Err(unknown(line)),
    }
}

fn is_name(label: &str) -> bool {
    let word = label.trim_end_matches(|c: char| c.is_ascii_digit() || is_space(c));
    !HEADINGS.iter().chain(&REMARKS).any(|known| word.eq_ignore_ascii_case(known))
        && !labels_a_remark(word)
        && (label.starts_with(char::is_alphabetic) || label.len() == 1 && is_digits(label))
        && !label.contains([',', ';', '\t', '[', '{', '(', '='])
}

/// `Ann 100, Bo 55`, or just the numbers.
fn totals(text: &str) -> Option<Datum> {
    let numbers =
        text.split(|c| is_space(c) || c == ',').filter(|word| !word.is_empty()).map(whole_number);
    let named = |part: &str| {
        let (name, total) = trim(part).rsplit_once(is_space)?;
        Some((trim(name).trim_end_matches(':').to_owned(), Datum::Integer(whole_number(total)?)))
    };
    numbers
        .collect::<Option<_>>()
        .map(Datum::Integers)
        .or_else(|| text.split(',').map(named).collect::<Option<_>>().map(Datum::Fields))
}
