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

impl BoardRecord {
    /// Reads the moves, in place of any that it had and into the same memory.
    pub(in crate::read) fn read_moves(
        &mut self,
        text: &str,
        style: MoveStyle,
        options: &BoardOptions,
    ) -> Result<()> {
        let (columns, moves) =
            (self.game.rules.shape.columns(), self.game.moves.get_or_insert_default());
        self.base = options.base.unwrap_or(1);
        if is_digits(text) {
            return digits(text, self.base, columns, moves);
        }
        let text = trim(uncommented(text));
        let list =
            text.trim_end_matches(',').strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        self.base = options.base.unwrap_or(u8::from(list.is_none()));
        let words = words(list.unwrap_or(text))?;
        let packed = match words[..] {
            [string] => Some(string),
            [string, score] if is_scored(string, score, style, self.base, columns) => Some(string),
            _ => None,
        };
        match packed.filter(|_| list.is_none()) {
            Some(string) if is_digits(string) => digits(string, self.base, columns, moves)?,
            Some(string) => *moves = letters(string, columns)?,
            None => {
                refuse_game_among_labels(&words, self.base, columns)?;
                *moves =
                    words.into_iter().map(|word| column(word, self.base)).collect::<Result<_>>()?
            }
        }
        Ok(())
    }
}

pub(super) fn words(text: &str) -> Result<Vec<&str>> {
    let text = text.trim_matches(|c| is_space(c) || matches!(c, ',' | ';'));
    let mut words = Vec::new();
    for field in text.split([',', ';']).filter(|_| !text.is_empty()) {
        let before = words.len();
        let found = field.split(|c| is_space(c) || is_quote(c)).filter(|word| !word.is_empty());
        words.extend(found.take(MAX_VALUES + 1 - before));
        if words.len() > MAX_VALUES {
            return Err(too_many());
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

/// In `7,4455667` the long number is a game, and no column far off the board.
fn refuse_game_among_labels(words: &[&str], base: u8, columns: usize) -> Result<()> {
    let is_column =
        |digit: u8| usize::from(digit.wrapping_sub(b'0').wrapping_sub(base)) < columns.min(10);
    let is_game = |word: &&&str| {
        word.len() > 3 && columns < 1000 && is_digits(word) && word.bytes().all(is_column)
    };
    words.iter().find(is_game).map_or(Ok(()), |word| {
        let cause = format!("{} may be a whole game among labels, or one move", quote(word));
        Err(Problem::new("ambiguous", cause)
            .at(word)
            .with_hint("give the table a header, with moves as the name of this column"))
    })
}

fn too_many() -> Problem {
    Problem::limit(MAX_VALUES, "moves in one game")
}

/// Eight bytes at a time, with the last eight overlapping, so that there is no slow tail.
fn is_digits(text: &str) -> bool {
    let all = |bytes: &[u8]| bytes.iter().fold(true, |all, byte| all & byte.is_ascii_digit());
    let bytes = text.as_bytes();
    match bytes.last_chunk::<8>() {
        Some(last) => all(last) && bytes.as_chunks::<8>().0.iter().all(|eight| all(eight)),
        None => all(bytes),
    }
}

/// One move for each digit, in place of those in `moves`.
#[inline]
fn digits(string: &str, base: u8, columns: usize, moves: &mut Vec<i64>) -> Result<()> {
    if string.len() > MAX_VALUES {
        return Err(too_many());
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
    let column = |digit: u8| i64::from(digit) - i64::from(b'0') - i64::from(base);
    moves.clear();
    match string.as_bytes().last_chunk::<8>() {
        // By eights, as in `is_digits`: loops of the same length are predicted together.
        Some(last) => {
            for eight in string.as_bytes().as_chunks::<8>().0 {
                moves.extend_from_slice(&eight.map(column));
            }
            moves.truncate(string.len() - 8);
            moves.extend_from_slice(&last.map(column));
        }
        None => moves.extend(string.bytes().map(column)),
    }
    Ok(())
}

fn letters(string: &str, columns: usize) -> Result<Vec<i64>> {
    if string.len() > MAX_VALUES {
        return Err(too_many());
    }
    let has_digits = string.contains(|c: char| c.is_ascii_digit());
    let fits = |c: char| if has_digits { c.is_ascii_digit() } else { c.is_ascii_alphabetic() };
    if let Some(stray) = string.matches(|c| !fits(c)).next() {
        return Err(not_a_column(stray));
    }
    let moves: Vec<_> =
        string.bytes().map(|letter| i64::from(letter.to_ascii_lowercase() - b'a')).collect();
    // One wrong column is a fault in a game; more are a word.
    if moves.iter().filter(|&&column| column >= columns as i64).count() > 1 {
        return Err(Problem::new("bad_move", format!("{} is not a game", quote(string))).at(string));
    }
    Ok(moves)
}
