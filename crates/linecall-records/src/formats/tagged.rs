//! Connect X games in the style of PGN: tags, then numbered moves, then the result.

use std::ops::Range;

use linecall::connect::{Claim, Shape};

use super::plan::{Evidence, Plan, Proposal, Reader};
use crate::fields::record::{RecordReader, refuse};
use crate::model::datum::Datum;
use crate::model::place::Passage;
use crate::model::problem::{Code, Result};
use crate::model::record::{BoardRecord, Sink};
use crate::model::request::Request;
use crate::model::roles::{Game, Role};
use crate::model::spelling::{is_space, offset_of, trim};
use crate::model::words::quote;
use crate::notation::claim::{IMPOSSIBLE, by_points, winner_of};
use crate::syntax::frames::{Boundaries, Chunk, Framing, Resumption, whole_lines};
use crate::syntax::head::Head;
use crate::syntax::text::{decode, has_word, is_filler};
use crate::syntax::value::{Object, Value};

const SIDES: [&str; 8] = ["white", "black", "red", "yellow", "blue", "x", "o", "second"];

struct Tagged;

/// The name and value of the tag that some text starts with, and the text after it.
fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let inside = trim(text).strip_prefix('[')?.trim_start();
    let (name, rest) =
        inside.split_once(is_space).filter(|(name, _)| name.starts_with(char::is_alphabetic))?;
    let rest = rest
        .trim_start()
        .strip_prefix('"')
        .filter(|_| name.chars().all(|c| c.is_alphanumeric() || c == '_'))?;
    let mut is_escaped = false;
    let end = rest.find(|c| {
        let was_escaped = is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        c == '"' && !was_escaped
    })?;
    Some((name, &rest[..end], rest[end + 1..].trim_start().strip_prefix(']')?))
}

/// The result that ends some moves.
fn last_result(text: &str) -> Option<&str> {
    text.split(is_space).rfind(|word| !word.is_empty()).filter(|word| {
        *word == "*" || word.len() > 2 && *word != "tie" && by_points(word).is_some()
    })
}

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let (titles, lines) =
        head.split_titles(|line| has_word(line) && !trim(line).starts_with(['[', '1']));
    let is_found = lines.iter().take(4).any(|line| tag(line.text).is_some())
        || lines.first().is_some_and(|line| trim(line.text).starts_with("1."))
            && lines.iter().any(|line| last_result(line.text).is_some());
    (is_found || request.options.format.is_some())
        .then(|| Evidence::Declared.of(Ok(Plan { has_fields: true, ..Plan::new(Tagged, titles) })))
}

impl Boundaries for Tagged {
    fn resumption(&self) -> Resumption {
        Resumption::Never
    }

    /// A game ends with its result, with a blank line after its moves, or where new tags begin.
    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        let (mut has_moves, mut has_gap, mut is_in_comment) = (false, false, false);
        for (range, line) in whole_lines(bytes, is_complete) {
            let line = decode(line);
            if is_filler(&line) && !is_in_comment {
                match range.start {
                    0 => return Some(range.end..range.end),
                    _ if has_moves && trim(&line).is_empty() => return Some(0..range.start),
                    _ => has_gap = true,
                }
            } else if tag(&line).is_some()
                || !is_in_comment
                    && trim(&line).starts_with('[')
                    && !has_moves
                    && line.contains('"')
            {
                if has_moves || has_gap {
                    return Some(0..range.start);
                }
            } else {
                has_moves = true;
                is_in_comment =
                    line.rfind(['{', '}']).map_or(is_in_comment, |at| line[at..].starts_with('{'));
                if !is_in_comment && last_result(&line).is_some() {
                    return Some(0..range.end);
                }
            }
        }
        is_complete.then_some(0..bytes.len())
    }
}

impl Reader for Tagged {
    fn framing(&self) -> Framing {
        Framing::Text(Box::new(Tagged))
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        let mut records = RecordReader::new(request);
        chunk.for_each_record(|passage| {
            let (mut tags, mut rest) = (Vec::new(), passage.text);
            while let Some((name, value, after)) = tag(rest) {
                tags.push((name, value));
                rest = after;
            }
            let start = offset_of(rest, passage.text);
            let fields = without_remarks(rest)
                .and_then(|moves| Ok((fields(&tags, last_result(&moves), request)?, moves)));
            let (fields, moves) = match fields {
                Ok(read) => read,
                Err(problem) => return refuse(problem, None, Some(passage), sink),
            };
            // The moves keep their lines and columns, so that an error can point at one.
            let text = [&passage.text[..start], &moves].concat();
            let moves = &text[start..]
                [..last_result(&moves).map_or(moves.len(), |result| offset_of(result, &moves))];
            let (whole, no_moves) = (Value::cell("the game", &text), Datum::Integers(Vec::new()));
            let mut members: Vec<_> =
                fields.iter().map(|(name, value)| Value::given(name, value)).collect();
            members.push(
                Value::cell("moves", moves).present().unwrap_or(Value::given("moves", &no_moves)),
            );
            records.object(
                Object { whole, members },
                Some(Passage { text: &text, ..passage }),
                sink,
            );
        });
    }
}

/// The moves with spaces in the place of comments, variations and marks such as `!?` and `$4`.
fn without_remarks(text: &str) -> Result<String> {
    let (mut kept, mut openers) = (String::with_capacity(text.len()), Vec::new());
    for (at, c) in text.char_indices() {
        let was_remark = !openers.is_empty();
        match (openers.last().map(|&opener| text.as_bytes()[opener]), c) {
            (Some(b'{'), '}') | (Some(b'('), ')') | (Some(b';'), '\n') => drop(openers.pop()),
            (Some(b'$'), _) if !c.is_ascii_digit() => drop(openers.pop()),
            (None | Some(b'('), '{' | '(' | ';') | (None, '$') => openers.push(at),
            _ => {}
        }
        let is_remark = was_remark || !openers.is_empty() || "!?+#".contains(c);
        kept.push(if is_remark && c != '\n' { ' ' } else { c });
    }
    if let Some(&at) = openers.iter().find(|&&at| text[at..].starts_with(['{', '('])) {
        return Err(Code::BadMove.because("this bracket is never closed").at(&text[at..=at]));
    }
    // After a comment, the number of a turn is repeated as `3...`.
    let repeats: Vec<_> = kept
        .match_indices("...")
        .map(|(at, _)| kept[..at].trim_end_matches(|c: char| c.is_ascii_digit()).len()..at + 3)
        .collect();
    repeats
        .into_iter()
        .for_each(|range| kept.replace_range(range.clone(), &" ".repeat(range.len())));
    Ok(kept)
}

/// The tags, under the names of the roles that they have.
fn fields(
    tags: &[(&str, &str)],
    ending: Option<&str>,
    request: &Request,
) -> Result<Vec<(String, Datum)>> {
    let find = |wanted: &str| {
        tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|tag| tag.1)
    };
    let mut sides: Vec<_> = tags
        .iter()
        .map(|tag| tag.0.to_lowercase())
        .filter(|name| {
            SIDES.contains(&&**name) && (name != "x" || find("o").is_some())
                || name == "first" && find("second").is_some()
        })
        .collect();
    sides.sort_by_key(|name| !["white", "x", "first"].contains(&&**name));
    let mut fields = Vec::new();
    let mut add = |name: &str, value: &str| {
        fields
            .push((name.to_owned(), Datum::Text(value.replace("\\\"", "\"").replace("\\\\", "\\"))))
    };
    let is_mapped =
        |name: &str| request.options.map.named().any(|(_, field)| field.eq_ignore_ascii_case(name));
    for &(name, value) in tags {
        let lower = name.to_lowercase();
        match (&*lower, sides.iter().position(|side| *side == lower)) {
            _ if is_mapped(name) => add(name, value),
            ("fen", _) => {
                return Err(Code::BadField
                    .because("a game that starts from a position is not read in this format")
                    .at(name));
            }
            ("size" | "boardsize", _) => check_size(value, request.options.boards.shape)?,
            ("result" | "winner", _) => {}
            ("gameid", _) if find("id").is_none() => add("id", value),
            ("termination", _) => {
                forfeit_of(value).into_iter().for_each(|cause| add("forfeit", cause))
            }
            (_, Some(side @ (0 | 1))) => add(["player1", "player2"][side], value),
            // A tag with a role's name that PGN gives another meaning.
            _ if Role::named(name, Game::Connect).is_some_and(Role::is_subject) => {}
            _ => add(name, value),
        }
    }
    let mut named = BoardRecord::new(&request.options.boards);
    if let [one, two, ..] = &sides[..] {
        named.players =
            Some(Box::new([one, two].map(|side| find(side).unwrap_or_default().into())));
    }
    let (result, do_agree) = one_result([find("result"), ending, find("winner")], &named);
    if !(is_mapped("winner") && find("winner").is_some()) {
        result.into_iter().for_each(|result| add("winner", result));
    }
    if !do_agree && !request.options.map.is_off(Role::Winner) {
        add("claim", IMPOSSIBLE);
    }
    Ok(fields)
}

/// Which of a game's statements of its result to read, and whether they all agree. Any that names
/// no winner is the one, so that it is refused.
fn one_result<'a>(stated: [Option<&'a str>; 3], game: &BoardRecord) -> (Option<&'a str>, bool) {
    let stated = || stated.into_iter().flatten().filter(|text| !["*", "", "?"].contains(text));
    let claim = |text| winner_of(Value::cell("winner", text), game);
    let claims: Vec<_> = stated().filter_map(|text| claim(text).ok()?).collect();
    let agree =
        |pair: &[Claim]| pair[0] == pair[1] || matches!(pair, [Claim::Win(_), Claim::EitherWon]);
    let result = stated().find(|text| claim(text).is_err()).or(stated().next());
    (result, claims.windows(2).all(agree))
}

/// Some write the rows first and some the columns, so a size is only checked.
fn check_size(size: &str, shape: Shape) -> Result<()> {
    let sides: Vec<usize> =
        size.split(|c: char| !c.is_ascii_digit()).filter_map(|side| side.parse().ok()).collect();
    if sides == [shape.rows(), shape.columns()] || sides == [shape.columns(), shape.rows()] {
        return Ok(());
    }
    let cause = format!("the size {} does not say which side is which", quote(size));
    Err(Code::Ambiguous.because(cause).at(size).with_hint("give it with --rows and --columns"))
}

fn forfeit_of(termination: &str) -> Option<&'static str> {
    let causes = [
        ("time", "timeout"),
        ("illegal", "illegal_move"),
        ("infraction", "illegal_move"),
        ("crash", "error"),
        ("resign", "true"),
        ("abandon", "true"),
        ("forfeit", "true"),
    ];
    causes.iter().find(|(word, _)| termination.to_lowercase().contains(word)).map(|cause| cause.1)
}
