//! The parts of a game in PGN: tags, comments, variations, the result, and how it came about.

use crate::model::problem::{Code, Result};
use crate::model::record::ForfeitCause;
use crate::model::spelling::{is_space, trim};

use super::claim::by_points;

/// The name and value of the tag that some text starts with, and the text after it.
pub(crate) fn tag(text: &str) -> Option<(&str, &str, &str)> {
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
pub(crate) fn last_result(text: &str) -> Option<&str> {
    text.split(is_space).rfind(|word| !word.is_empty()).filter(|word| {
        *word == "*" || word.len() > 2 && *word != "tie" && by_points(word).is_some()
    })
}

/// Follows the remarks of a game from line to line: comments in braces, after `;` or in a line that
/// starts with `%`, and variations in round brackets.
#[derive(Default)]
pub(crate) struct Remarks {
    pub(crate) is_in_comment: bool,
    variations: usize,
}

impl Remarks {
    pub(crate) fn are_open(&self) -> bool {
        self.is_in_comment || self.variations > 0
    }

    /// The line with a space for each character of a remark, so that the others keep their columns.
    pub(crate) fn blank_out(&mut self, line: &str) -> String {
        let mut kept = String::with_capacity(line.len());
        let mut is_ended = line.starts_with('%') && !self.is_in_comment;
        let (mut is_quoted, mut is_escaped) = (false, false);
        for c in line.chars() {
            let was_open = self.are_open();
            match c {
                _ if is_ended => {}
                _ if self.is_in_comment => self.is_in_comment = c != '}',
                '"' if !is_escaped && !was_open => is_quoted = !is_quoted,
                _ if is_quoted => {}
                '{' => self.is_in_comment = true,
                ';' => is_ended = true,
                '(' => self.variations += 1,
                ')' if was_open => self.variations -= 1,
                _ => {}
            }
            is_escaped = c == '\\' && !is_escaped;
            kept.push(if (is_ended || was_open || self.are_open()) && c != '\n' { ' ' } else { c });
        }
        kept
    }
}

/// A game with spaces in the place of its comments and variations.
pub(crate) fn without_remarks(game: &str) -> Result<String> {
    let (mut remarks, mut kept, mut opening) = (Remarks::default(), String::new(), game);
    for line in game.split_inclusive('\n') {
        opening = if remarks.are_open() { opening } else { line };
        kept += &remarks.blank_out(line);
    }
    let opener = opening.rfind(if remarks.variations > 0 { '(' } else { '{' });
    let opener = opener.map_or(opening, |at| &opening[at..=at]);
    match remarks.are_open() {
        true => Err(Code::BadMove.because("this bracket is never closed").at(opener)),
        false => Ok(kept),
    }
}

/// Moves with spaces in the place of marks such as `!?` and `$4`, and of the `3...` with which the
/// number of a turn is repeated after a comment.
pub(crate) fn without_marks(moves: &str) -> String {
    let mut is_glyph = false;
    let blank = |c: char| {
        is_glyph = c == '$' || is_glyph && c.is_ascii_digit();
        if is_glyph || "!?+#".contains(c) { ' ' } else { c }
    };
    let mut kept: String = moves.chars().map(blank).collect();
    let repeats: Vec<_> = kept
        .match_indices("...")
        .map(|(at, _)| kept[..at].trim_end_matches(|c: char| c.is_ascii_digit()).len()..at + 3)
        .collect();
    for range in repeats {
        kept.replace_range(range.clone(), &" ".repeat(range.len()));
    }
    kept
}

/// How a game stopped, if not by the rules.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Termination {
    /// The player to move failed.
    Failure(ForfeitCause),
    /// The result was given or conceded, whoever's turn it was.
    Award,
}

/// Whether a `Termination` tag says that nothing but the rules stopped its game.
pub(crate) fn is_by_the_rules(text: &str) -> bool {
    ["normal", "unterminated", "", "?"].iter().any(|word| trim(text).eq_ignore_ascii_case(word))
}

/// What a `Termination` tag says. Some sites write a sentence there, with a player's name in it.
pub(crate) fn termination(text: &str, names: &[&str]) -> Option<Termination> {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase).collect()
    };
    let mut said = words(text);
    for name in names.iter().map(|name| words(name)).filter(|name| *name != words(text)) {
        if let Some(at) = said.windows(name.len()).position(|part| part == name) {
            said.drain(at..at + name.len());
        }
    }
    let meaning = |word: &String| match &**word {
        "time" | "timed" | "timeout" => Some(Termination::Failure(ForfeitCause::Timeout)),
        "illegal" | "infraction" => Some(Termination::Failure(ForfeitCause::IllegalMove)),
        "crash" | "crashed" | "crashes" => Some(Termination::Failure(ForfeitCause::Error)),
        "abandoned" | "adjudication" | "death" | "emergency" => Some(Termination::Award),
        _ => (word.starts_with("resign") || word.starts_with("forfeit"))
            .then_some(Termination::Award),
    };
    // In `forfeit on time`, the cause says more than the first word.
    said.iter().filter_map(meaning).min_by_key(|&found| found == Termination::Award)
}
