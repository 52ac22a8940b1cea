//! Moves that say more than their column: squares such as `d1`, and OpenSpiel's `x3` and `o4`.

use linecall::connect::Player;

use crate::model::problem::{Code, Result};
use crate::model::record::BoardRecord;
use crate::model::spelling::is_digits;
use crate::thresholds::LEAST_RUN;

/// The letter's place in the alphabet, from 0, and the number.
fn parts(word: &str) -> Option<(u8, usize)> {
    let (letter, number) = (word.bytes().next().filter(u8::is_ascii_alphabetic)?, &word[1..]);
    let number = number.parse().ok().filter(|_| is_digits(number) && number.len() < 5)?;
    Some((letter.to_ascii_lowercase() - b'a', number))
}

pub(crate) fn is_square(word: &str) -> bool {
    parts(word).is_some()
}

pub(crate) fn is_action(word: &str) -> bool {
    is_square(word) && word.starts_with(['x', 'o', 'X', 'O'])
}

/// The squares of `d1d2e1`, or else the word itself.
pub(super) fn unpacked(word: &str) -> Vec<&str> {
    let starts = word.match_indices(|c: char| c.is_ascii_alphabetic()).map(|(start, _)| start);
    let ends = starts.clone().skip(1).chain([word.len()]);
    let squares: Vec<_> = starts.zip(ends).map(|(start, end)| &word[start..end]).collect();
    let is_packed = squares.len() >= LEAST_RUN
        && word.starts_with(squares[0])
        && squares.iter().all(|square| is_square(square));
    if is_packed { squares } else { vec![word] }
}

pub(super) fn are_mostly_squares(words: &[impl AsRef<str>]) -> bool {
    2 * words.iter().filter(|word| is_square(word.as_ref())).count() > words.len()
}

impl BoardRecord {
    /// Reads into a record whose moves have been started.
    pub(super) fn read_squares(&mut self, words: &[impl AsRef<str>]) -> Result<()> {
        let has_column_x = self.game.rules.shape.columns() > usize::from(b'x' - b'a');
        let are_actions = words.iter().all(|word| is_action(word.as_ref()));
        if are_actions && has_column_x {
            let cause = "on a board this wide, these may be squares or OpenSpiel's actions";
            return Err(Code::Ambiguous.because(cause).with_hint("write the columns as numbers"));
        }
        let game = &mut self.game;
        let moves = game.moves.get_or_insert_default();
        for word in words.iter().map(AsRef::as_ref) {
            let other = || Code::BadMove.of(word, "is not a square, as the other moves are");
            let (letter, number) = parts(word).ok_or_else(other)?;
            if are_actions {
                moves.push(number as i64);
                game.movers.push(if letter == b'x' - b'a' {
                    Player::First
                } else {
                    Player::Second
                });
            } else {
                moves.push(letter.into());
                game.heights.push(number);
            }
        }
        self.assumed_base = None;
        let (rows, game) = (game.rules.shape.rows(), &self.game);
        let moves = game.moves.as_deref().unwrap_or_default();
        let counts_as = |row_of: &dyn Fn(usize) -> usize| {
            let under =
                |index: usize| moves[..index].iter().filter(|&&at| at == moves[index]).count();
            game.heights.iter().enumerate().all(|(index, &row)| row == row_of(under(index)))
        };
        let is_other = counts_as(&|under| under) || counts_as(&|under| rows.wrapping_sub(under));
        if game.heights.len() > 1 && is_other && !counts_as(&|under| under + 1) {
            let problem =
                Code::Ambiguous.because("these squares count their rows from the top, or from 0");
            return Err(
                problem.with_hint("count the rows from 1 at the bottom, or write only the columns")
            );
        }
        Ok(())
    }
}
