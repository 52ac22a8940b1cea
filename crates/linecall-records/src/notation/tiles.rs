//! Tiles as text: `66`, `6-6`, `6:6`, `6/6`, `[6|6]`, `<6:6>`, `(6, 6)`, `🁡`, and lists of them.

use linecall::dominoes::{Set, Tile};

use crate::limits::{MAX_NESTING, MAX_NUMBER, MAX_TILES};
use crate::model::problem::{Code, Problem, Result};
use crate::model::remedy::Change;
use crate::model::roles::Role;
use crate::model::spelling::{
    is_dash, is_digits, is_quote, is_rounded_number, is_space, offset_of, trim,
};
use crate::model::words::quote;
use crate::syntax::text::{
    has_list_among_fields, split_label, starts_comment, uncommented, uncommented_row,
};
use crate::syntax::value::{self, Value};
use crate::thresholds::LEAST_RUN;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    /// What stands between the halves of a tile.
    Join,
    Open,
    Close,
    /// One of Unicode's double-six tiles.
    Glyph(u8, u8),
}

type Token<'a> = (Kind, &'a str);

/// The set that holds every tile of any other.
pub(crate) fn largest_set() -> Set {
    Set::new(MAX_NUMBER).unwrap_or(Set::DOUBLE_NINE)
}

fn not_a_tile(text: &str) -> Problem {
    Code::BadTile.of(text, "is not a tile")
}

/// Whether a mark can stand between the halves of a tile.
pub(crate) fn is_join(c: char) -> bool {
    is_dash(c) || matches!(c, ':' | '|' | '/')
}

/// Whether two digits have such a mark between them, as in `6-1`.
pub(crate) fn has_joined_digits(text: &str) -> bool {
    text.match_indices(is_join).any(|(at, mark)| {
        text[..at].ends_with(|c: char| c.is_ascii_digit())
            && text[at + mark.len()..].starts_with(|c: char| c.is_ascii_digit())
    })
}

/// The problem with a word such as `06-Apr` or `2026-06-04`, which a spreadsheet makes of 6-4.
fn tile_turned_into_date(line: &str) -> Option<Problem> {
    let is_number = |part: &str| !part.is_empty() && is_digits(part);
    let is_month = |part: &str| part.chars().count() == 3 && part.chars().all(char::is_alphabetic);
    let is_date = |word: &&str| match word.splitn(4, ['-', '/']).collect::<Vec<_>>()[..] {
        [a, b] => is_number(a) && is_month(b) || is_month(a) && is_number(b),
        [a, b, c] => [a, b, c].into_iter().all(is_number) && a.len().max(c.len()) == 4,
        _ => false,
    };
    let date = line.split(|c| is_space(c) || is_quote(c) || c == ',' || c == ';').find(is_date)?;
    Some(Problem::of_changed_cell(Code::BadTile, date, "a tile that a spreadsheet took for a date"))
}

fn tokens(mut text: &str) -> Result<Vec<Token<'_>>> {
    let (mut tokens, mut depth) = (Vec::new(), 0usize);
    while let Some(c) = text.chars().next() {
        let mut length = c.len_utf8();
        let glyph = |first: char| (c as u32 - first as u32) as u8;
        let kind = match c {
            '0'..='9' => {
                length = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
                Some(Kind::Number)
            }
            '[' | '{' | '(' | '<' => Some(Kind::Open),
            ']' | '}' | ')' | '>' => Some(Kind::Close),
            '🀱'..='🁡' => Some(Kind::Glyph(glyph('🀱') / 7, glyph('🀱') % 7)),
            '🁣'..='🂓' => Some(Kind::Glyph(glyph('🁣') / 7, glyph('🁣') % 7)),
            '#' if starts_comment(text) => {
                length = text.find('\n').unwrap_or(text.len());
                None
            }
            _ if is_join(c) => Some(Kind::Join),
            _ if is_space(c) || is_quote(c) || matches!(c, ',' | ';' | '\u{FE0E}' | '\u{FE0F}') => {
                None
            }
            _ => {
                return Err(not_a_tile(
                    text.split(|c| is_space(c) || c == ',').next().unwrap_or(text),
                ));
            }
        };
        let (token, rest) = text.split_at(length);
        depth = (depth + usize::from(kind == Some(Kind::Open)))
            .saturating_sub(usize::from(kind == Some(Kind::Close)));
        if depth > MAX_NESTING {
            return Err(Problem::limit(MAX_NESTING, "nested brackets").at(token));
        }
        // No tile takes more than five tokens.
        if tokens.len() > 5 * MAX_TILES + 2 {
            return Err(too_many());
        }
        tokens.extend(kind.map(|kind| (kind, token)));
        text = rest;
    }
    Ok(tokens)
}

pub(crate) fn too_many() -> Problem {
    Problem::limit(MAX_TILES, "tiles or moves in one record")
}

/// The digits of a number, which a spreadsheet may have given a `.0`.
fn digits(number: &str) -> &str {
    number.strip_suffix(".0").unwrap_or(number)
}

/// The tile with these numbers, if the set has it.
fn in_set(numbers: [i64; 2], written: &str, set: Set) -> Result<Tile> {
    let [low, high] = [numbers[0].min(numbers[1]), numbers[0].max(numbers[1])];
    if low < 0 {
        return Err(not_a_tile(written));
    }
    if high > i64::from(MAX_NUMBER) {
        let cause =
            format!("{} is past the limit of double-{MAX_NUMBER}, the largest set", quote(written));
        return Err(Code::OutsideSet.because(cause).at(written));
    }
    Tile::new(low as u8, high as u8).ok().filter(|&tile| set.contains(tile)).ok_or_else(|| {
        let enough = (high as u8).next_multiple_of(3);
        let problem = Code::OutsideSet.because(format!("{low}-{high} is not in a {set} set"));
        problem.at(written).suggesting([Change::set("set", enough)])
    })
}

/// A tile written as one number: its tens and its ones.
fn from_digits(number: &str, set: Set) -> Result<Tile> {
    match digits(number).parse::<i64>() {
        Ok(value @ 0..100) if digits(number).len() <= 2 => {
            in_set([value / 10, value % 10], number, set)
        }
        Ok(0..) => Err(not_a_tile(number).with_hint(
            "put a dash between a tile's halves, as in 12-10, and a space between tiles",
        )),
        _ => Err(not_a_tile(number)),
    }
}

/// Whether a line has what look like tiles, so that it must not pass for a title.
pub(crate) fn has_tiles(line: &str) -> bool {
    let words =
        || line.split(|c| is_space(c) || c == ',' || c == ';').filter(|word| !word.is_empty());
    let is_tile = |word: &&str| read(word, largest_set()).is_ok();
    let (digits, marked): (Vec<_>, Vec<_>) =
        words().filter(is_tile).take(8).partition(|word| word.len() <= 2);
    // A spreadsheet turns 6-4 into 06-Apr.
    let is_date = |word: &str| word.contains(is_dash) && word.contains(char::is_numeric);
    let (label, labelled) = split_label(trim(line));
    words().take(2).all(is_date)
        || label.is_some_and(|label| label.contains(char::is_numeric))
            && labelled.contains(char::is_numeric)
        || !marked.is_empty()
        || digits.len() > 1
        || line.contains(['{', '['])
        || line.contains(':') && !digits.is_empty() && read(line, largest_set()).is_ok()
}

/// One tile as a value of a record: `64`, `"6-4"` or `[6, 4]`.
pub(crate) fn tile_of(value: Value<'_>, set: Set) -> Result<Tile> {
    let expected = || value.is_not("a tile such as 64, \"6-4\" or [6, 4]");
    let text = value.text();
    let tile = match value.kind() {
        value::Kind::List => {
            in_set(value.each(Value::integer)?.try_into().map_err(|_| expected())?, &text, set)
        }
        value::Kind::Text => read(&text, set)
            .and_then(|tiles| if let [tile] = tiles[..] { Ok(tile) } else { Err(expected()) }),
        _ => from_digits(&text, set),
    };
    tile.map_err(|problem| value.blame(problem))
}

/// Whether the first tile in some text is written with its higher number first.
pub(crate) fn starts_high(text: &str) -> bool {
    let tokens = tokens(text).unwrap_or_default();
    let mut numbers = tokens
        .iter()
        .filter(|token| token.0 == Kind::Number)
        .filter_map(|token| digits(token.1).parse::<u8>().ok());
    match (tokens.first(), numbers.next(), numbers.next()) {
        (Some(&(Kind::Glyph(a, b), _)), ..) | (_, Some(a), Some(b)) => a > b,
        (_, Some(both), None) => both / 10 > both % 10,
        _ => false,
    }
}

/// The items of a list of tiles or domino moves.
pub(crate) fn items_of(list: Value<'_>) -> Result<Vec<Value<'_>>> {
    Some(list.items()?).filter(|items| items.len() <= MAX_TILES).ok_or_else(too_many)
}

/// Tiles as a value of a record: text, or a list of tiles.
pub(crate) fn tiles_of(list: Value<'_>, set: Set) -> Result<Vec<Tile>> {
    if list.kind() == value::Kind::Text || list.is_cell() {
        return read(&list.text(), set).map_err(|problem| list.blame(problem));
    }
    let items = items_of(list)?;
    let is_number = |item: &Value<'_>| item.kind() == value::Kind::Number;
    if items.iter().all(is_number) && may_be_flat(items.iter().map(|item| item.text())) {
        return Err(list.blame(may_be_halves()));
    }
    items.into_iter().map(|item| tile_of(item, set)).collect()
}

/// Whether the numbers of a list are likelier to be halves than tiles, of which few have a blank.
fn may_be_flat(mut numbers: impl ExactSizeIterator<Item = impl AsRef<str>> + Clone) -> bool {
    numbers.len().is_multiple_of(2)
        && numbers.clone().all(|number| is_half(number.as_ref()))
        && numbers.by_ref().filter(|number| digits(number.as_ref()).len() == 1).count() > LEAST_RUN
}

pub(crate) fn may_be_halves() -> Problem {
    let problem = Code::Ambiguous.because("each of these numbers may be a tile, or half of one");
    problem.with_hint("write each tile with a dash between its halves, as in 0-1 or 8-13")
}

pub(crate) fn may_be_a_label(number: &str) -> Problem {
    let halves = format!("{:0>2}", digits(number));
    Code::Ambiguous
        .of(number, "is not written as the tiles beside it are, and may be a label")
        .with_hint(format!("if it is a tile, write {}-{}", &halves[..1], &halves[1..]))
}

/// Refuses a number that stands beside the tiles, as a game's number or a seat does.
fn refuse_label_among_tiles(line: &str, written: &Written<'_>) -> Result<()> {
    if let Some(number) = written.odd_number.filter(|_| written.has_marked_tiles) {
        return Err(may_be_a_label(number));
    }
    let tiles_in =
        |field: &str| read_tiles(field, largest_set()).map_or(0, |found| found.tiles.len());
    if written.has_bare_tiles
        && line.contains([',', ';', '\t'])
        && !line.contains(['[', '{', '(', '<', '\n'])
        && has_list_among_fields(uncommented(line), tiles_in)
    {
        let fields = line.split([',', ';', '\t']).zip(1..);
        let column =
            fields.max_by_key(|(field, _)| tiles_in(field)).map_or(1, |(_, column)| column);
        let cause = "one field of this line holds several tiles, so the others may be labels";
        return Err(Code::Ambiguous
            .because(cause)
            .at(line)
            .suggesting([Change::map(Role::Tiles, column)]));
    }
    Ok(())
}

/// Whether a label, such as `Final score`, says that a result or a time follows it.
pub(crate) fn labels_a_remark(label: &str) -> bool {
    const WORDS: [&str; 10] =
        ["winner", "result", "points", "pts", "score", "scores", "total", "totals", "date", "time"];
    label
        .rsplit(is_space)
        .next()
        .is_some_and(|last| WORDS.iter().any(|word| last.eq_ignore_ascii_case(word)))
}

/// Refuses a line such as `Points: 12`, whose one or two numbers would pass for tiles.
pub(crate) fn refuse_remark(line: &str) -> Result<()> {
    let (label, rest) = split_label(trim(line));
    let is_short = || trim(rest).split_once(is_space).is_none_or(|(_, second)| is_digits(second));
    label
        .filter(|label| {
            labels_a_remark(label) && is_short() || trim(rest).len() == 1 && !label.is_empty()
        })
        .map_or(Ok(()), |label| {
            let problem =
                Code::Ambiguous.because(format!("what follows {} may be no tile", quote(label)));
            Err(problem.at(line).with_hint("put `#` before a remark"))
        })
}

/// Tiles, and how they were written.
#[derive(Default)]
struct Written<'a> {
    tiles: Vec<Tile>,
    /// A tile written as one digit, or a first or last tile that is the only one number.
    odd_number: Option<&'a str>,
    /// Whether a tile has both its numbers apart, as in `6-4` or `(6, 4)`.
    has_marked_tiles: bool,
    /// Whether one is just a number, as `64` is.
    has_bare_tiles: bool,
}

pub(crate) fn read(line: &str, set: Set) -> Result<Vec<Tile>> {
    let line = split_label(trim(line)).1;
    if is_rounded_number(line) {
        return Err(Problem::of_spreadsheet(Code::BadTile, line));
    }
    let comment = &line[uncommented(line).len()..];
    if !comment.is_empty() && uncommented_row(line) == line && !line.contains('\n') {
        return Err(not_a_tile(comment));
    }
    let written =
        read_tiles(line, set).map_err(|problem| tile_turned_into_date(line).unwrap_or(problem))?;
    refuse_label_among_tiles(line, &written)?;
    Ok(written.tiles)
}

fn read_tiles(line: &str, set: Set) -> Result<Written<'_>> {
    use Kind::{Close, Glyph, Join, Number, Open};
    let tokens = tokens(line)?;
    let list = inside_list(&tokens);
    let mut rest = list.unwrap_or(&tokens);
    let is_pair = |word: &&str| {
        word.trim_end_matches(',').split_once(',').is_some_and(|(a, b)| is_half(a) && is_half(b))
    };
    let numbers = rest.iter().map(|token| token.1);
    let are_halves = || match list {
        Some(_) => !line.contains('{') && may_be_flat(numbers.clone()),
        None if line.contains(',') && line.split_whitespace().any(|word| is_pair(&word)) => {
            numbers.clone().skip(1).all(is_half)
        }
        None => {
            let is_open =
                set.highest() > 9 || numbers.clone().any(|number| digits(number).len() == 1);
            rest.len().is_multiple_of(2) && is_open && numbers.clone().all(is_half)
        }
    };
    if !rest.is_empty() && rest.iter().all(|token| token.0 == Number) && are_halves() {
        return Err(may_be_halves().at(line));
    }
    let (mut found, mut bare, mut at_an_end) = (Written::default(), 0, None);
    while let Some(&(_, first)) = rest.first() {
        let pair = |a: &str, b: &str, last: &str| {
            let written = &line[offset_of(first, line)..offset_of(last, line) + last.len()];
            let number = |half: &str| digits(half).parse().map_err(|_| not_a_tile(written));
            let tile = in_set([number(a)?, number(b)?], written, set)?;
            let between = &line[offset_of(a, line) + a.len()..offset_of(b, line)];
            if joins(between) { Ok(tile) } else { Err(not_a_tile(written)) }
        };
        let (tile, length) = match *rest {
            [(Open, _), (Number, a), (Join, _), (Number, b), (Close, last), ..] => {
                (pair(a, b, last)?, 5)
            }
            [(Open, _), (Number, a), (Number, b), (Close, last), ..] => (pair(a, b, last)?, 4),
            [(Open, _), (Number, number), (Close, _), ..] => (from_digits(number, set)?, 3),
            [(Number, a), (Join, _), (Number, b), ..] => (pair(a, b, b)?, 3),
            [(Number, number), ..] => (from_digits(number, set)?, 1),
            [(Glyph(a, b), glyph), ..] => (in_set([a.into(), b.into()], glyph, set)?, 1),
            _ => {
                return Err(Code::BadTile
                    .because(format!("this {} is part of no tile", quote(first)))
                    .at(first));
            }
        };
        found.tiles.push(tile);
        found.has_marked_tiles |= length > 1;
        found.has_bare_tiles |= length == 1;
        let number = match rest[..length] {
            [(Number, number)] | [(Open, _), (Number, number), _] => Some(number),
            _ => None,
        };
        let is_digit = |number: &&str| length == 1 && digits(number).len() == 1;
        found.odd_number = found.odd_number.or(number.filter(is_digit));
        rest = &rest[length..];
        bare += usize::from(number.is_some());
        at_an_end = at_an_end.or(number.filter(|_| found.tiles.len() == 1 || rest.is_empty()));
    }
    if bare == 1 && found.tiles.len() >= LEAST_RUN {
        found.odd_number = found.odd_number.or(at_an_end);
    }
    if found.tiles.len() > MAX_TILES { Err(too_many()) } else { Ok(found) }
}

/// Whether what stands between two numbers can make them one tile. In `2, -5` and `2 -5` the dash
/// is a minus sign.
fn joins(between: &str) -> bool {
    let has_join = between.contains(is_join);
    let is_sign = between.starts_with(is_space) && between.ends_with(is_dash);
    !has_join || !is_sign && !between.contains([',', ';'])
}

/// Whether a number may be one half of a tile.
pub(crate) fn is_half(text: &str) -> bool {
    let is_padded = digits(text).len() > 1 && text.starts_with('0');
    digits(text).parse::<u8>().is_ok_and(|number| number <= MAX_NUMBER) && !is_padded
}

/// The tokens inside the brackets round a whole list. `[6, 6]` is one tile, and `{6, 6}` two.
fn inside_list<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let [(Kind::Open, opener), inside @ .., (Kind::Close, _)] = tokens else { return None };

    if matches!(inside, [(Kind::Number, a), (Kind::Number, b)] if *opener != "{" && (*opener != "[" || is_half(a) && is_half(b)))
    {
        return None;
    }
    let mut depth = 0isize;
    let stays_open = inside.iter().all(|&(kind, _)| {
        depth += isize::from(kind == Kind::Open) - isize::from(kind == Kind::Close);
        depth >= 0
    });
    stays_open.then_some(inside)
}
