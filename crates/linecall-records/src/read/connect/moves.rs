//! Games as text: `4453`, `4453 -2`, `4 4 12 3`, `ddec` and `[3, 3, 4, 2]`.

use super::BoardRecord;
use crate::limits::MAX_VALUES;
use crate::options::BoardOptions;
use crate::problem::{Problem, Result};
use crate::read::text::{is_quote, is_space, trim, uncommented, whole_number};
use crate::show::words::quote;

#[derive(Clone, Copy, Default)]
pub(crate) struct MoveStyle {
    /// Whether other lines have scores, so that `4 1` is one move and its score.
    pub(super) has_scores: bool,
}

pub(in crate::read) fn read(
    line: &str,
    style: MoveStyle,
    options: &BoardOptions,
) -> Result<BoardRecord> {
    BoardRecord::new(options).with_moves(line, style, options)
}

impl BoardRecord {
    pub(super) fn with_moves(
        mut self,
        text: &str,
        style: MoveStyle,
        options: &BoardOptions,
    ) -> Result<BoardRecord> {
        let columns = self.game.rules.shape.columns();
        self.base = options.base.unwrap_or(1);
        let moves = if is_digits(text) {
            packed(text, self.base, columns)?
        } else {
            let text = trim(uncommented(text));
            let list = text
                .trim_end_matches(',')
                .strip_prefix('[')
                .and_then(|list| list.strip_suffix(']'));
            self.base = options.base.unwrap_or(u8::from(list.is_none()));
            let words = words(list.unwrap_or(text))?;
            match words[..] {
                [string] if list.is_none() => packed(string, self.base, columns)?,
                [string, score]
                    if list.is_none() && is_scored(string, score, style, self.base, columns) =>
                {
                    packed(string, self.base, columns)?
                }
                _ => {
                    words.into_iter().map(|word| column(word, self.base)).collect::<Result<_>>()?
                }
            }
        };
        self.game.moves = Some(moves);
        Ok(self)
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & byte.is_ascii_digit())
}

pub(super) fn words(text: &str) -> Result<Vec<&str>> {
    let text = text.trim_matches(|c| is_space(c) || matches!(c, ',' | ';'));
    let mut words = Vec::new();
    for field in text.split([',', ';']).filter(|_| !text.is_empty()) {
        let before = words.len();
        let found = field.split(|c| is_space(c) || is_quote(c)).filter(|word| !word.is_empty());
        words.extend(found.take(MAX_VALUES + 1 - before));
        if words.len() > MAX_VALUES {
            return Err(Problem::limit(MAX_VALUES, "moves in one game"));
        }
        if words.len() == before && field.len() < text.len() {
            return Err(Problem::new("bad_move", "a move is missing here").at(field));
        }
    }
    Ok(words)
}

/// Whether two words are a move string and its score, and not two moves.
pub(super) fn is_scored(
    string: &str,
    score: &str,
    style: MoveStyle,
    base: u8,
    columns: usize,
) -> bool {
    let is_one_move = column(string, base).is_ok_and(|column| {
        string.len() == 1 || columns + usize::from(base) > 10 && column < columns as i64
    });
    let is_number = |score: &str| {
        whole_number(score).is_some() || score.parse::<f32>().is_ok_and(f32::is_finite)
    };
    is_number(score) && (!is_one_move || style.has_scores && string.len() == 1)
}

/// One move, as a number or a letter.
pub(super) fn column(word: &str, base: u8) -> Result<i64> {
    match word.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => {
            Ok(i64::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => whole_number(word)
            .map(|number| number.saturating_sub(base.into()))
            .ok_or_else(|| not_a_column(word)),
    }
}

fn not_a_column(word: &str) -> Problem {
    Problem::new("bad_move", format!("{} is not a column", quote(word))).at(word)
}

/// Moves with nothing between them: all digits or all letters.
fn packed(string: &str, base: u8, columns: usize) -> Result<Vec<i64>> {
    if string.len() > MAX_VALUES {
        return Err(Problem::limit(MAX_VALUES, "moves in one game"));
    }
    if !is_digits(string) {
        let has_digits = string.contains(|c: char| c.is_ascii_digit());
        let fits = |c: char| if has_digits { c.is_ascii_digit() } else { c.is_ascii_alphabetic() };
        if let Some(stray) = string.matches(|c| !fits(c)).next() {
            return Err(not_a_column(stray));
        }
        let moves: Vec<_> =
            string.bytes().map(|letter| i64::from(letter.to_ascii_lowercase() - b'a')).collect();
        // One wrong column is a fault in a game; more are a word.
        let is_word = moves.iter().filter(|&&column| column >= columns as i64).count() > 1;
        return if is_word {
            Err(Problem::new("bad_move", format!("{} is not a game", quote(string))).at(string))
        } else {
            Ok(moves)
        };
    }
    let last_column = columns - 1 + usize::from(base);
    let is_column = |pair: &[u8]| {
        (10..=last_column).contains(&usize::from((pair[0] - b'0') * 10 + (pair[1] - b'0')))
    };
    if last_column > 9
        && let Some(index) = string.as_bytes().windows(2).position(is_column)
    {
        let pair = &string[index..index + 2];
        let cause = format!("on a board this wide, {pair} may be one move or two");
        return Err(Problem::new("ambiguous", cause)
            .at(pair)
            .with_hint("put spaces between the moves"));
    }
    Ok(string.bytes().map(|digit| i64::from(digit - b'0') - i64::from(base)).collect())
}
