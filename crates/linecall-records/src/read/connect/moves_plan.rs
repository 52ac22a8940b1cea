//! The head of a source, read as one game a line.

use super::BoardRecord;
use super::moves::{self, MoveStyle};
use crate::options::BoardOptions;
use crate::read::Layout;
use crate::read::frame::Framing;
use crate::read::plan::{Head, Line, Plan};
use crate::read::text::{has_word, is_space, trim};

/// How far past the last column a move may lie, and still be a slip in a game.
const NEAR_MISS: i64 = 3;

pub(super) struct Games<'a> {
    titles: &'a [Line<'a>],
    lines: &'a [Line<'a>],
    style: MoveStyle,
    /// The moves of each line that has some.
    moves: Vec<Vec<i64>>,
    options: &'a BoardOptions,
}

impl<'a> Games<'a> {
    pub(super) fn new(head: &Head<'a>, options: &'a BoardOptions) -> Games<'a> {
        let parse = |text: &str, style| {
            let mut record = BoardRecord::new(options);
            record.read_moves(text, style, options).map(|()| record.game.moves.unwrap_or_default())
        };
        let has_digit_games =
            head.lines.iter().any(|line| !line.text.contains(char::is_alphabetic));
        let could_be_letters = |line: &str| {
            !trim(line).contains(is_space) || parse(line, MoveStyle::default()).is_ok()
        };
        let (base, columns) = (options.base.unwrap_or(1), options.shape.columns());
        let is_damaged_game = |line: &str| {
            let words = moves::words(line).unwrap_or_default();
            let fits = |word: &str| {
                let moves = parse(word, MoveStyle::default());
                moves.is_ok_and(|moves| moves.iter().all(|&column| column < columns as i64))
            };
            2 * words.iter().filter(|word| word.len() == 1 && fits(word)).count() > words.len()
                || !has_digit_games
                    && words.first().is_some_and(|word| word.len() > 3 && fits(word))
        };
        let (titles, lines) = head.split_titles(|line| {
            is_prose(line) && (has_digit_games || !could_be_letters(line)) && !is_damaged_game(line)
        });
        let is_scored = |line: &Line<'_>| match moves::words(line.text).as_deref() {
            Ok(&[string, score]) => {
                moves::is_scored(string, score, MoveStyle::default(), base, columns)
            }
            _ => false,
        };
        let style = MoveStyle { has_scores: lines.iter().any(is_scored) };
        let moves = lines.iter().filter_map(|line| match parse(line.text, style) {
            // Digits run together on a wide board, or among labels, are still meant as a game.
            Err(problem) if problem.code() == "ambiguous" => Some(Vec::new()),
            parsed => parsed.ok(),
        });
        Games { titles, lines, style, moves: moves.collect(), options }
    }

    pub(super) fn are_most_lines(&self) -> bool {
        !self.moves.is_empty() && 2 * self.moves.len() >= self.lines.len()
    }

    pub(super) fn all_fit(&self) -> bool {
        self.moves.iter().flatten().all(|column| (0..self.columns()).contains(column))
    }

    /// Whether the lines have what no row of a board has: higher digits, or letters of columns.
    pub(super) fn are_unlike_rows(&self) -> bool {
        let is_most = |count: usize| 2 * count > self.lines.len();
        let is_unlike = |line: &&Line<'_>| {
            line.text.contains(|c: char| ('3'..='9').contains(&c) || c.is_alphabetic())
        };
        let unlike = self.lines.iter().filter(is_unlike).count();
        let is_even = self.moves.windows(2).all(|pair| pair[0].len() == pair[1].len());
        let nearly_fits = |moves: &&Vec<i64>| {
            moves.iter().all(|column| (-1..self.columns() + NEAR_MISS).contains(column))
        };
        let are_letters = self.lines.iter().all(|line| line.text.contains(char::is_alphabetic));
        (is_most(unlike) || unlike > 0 && !is_even)
            && (!are_letters
                || 2 * self.moves.iter().filter(nearly_fits).count() >= self.lines.len())
    }

    pub(super) fn describe(&self) -> String {
        let score = if self.style.has_scores { " and its score, which claims nothing" } else { "" };
        let (rows, columns) = (self.options.shape.rows(), self.columns());
        format!("read each line as a game on {rows} rows and {columns} columns{score}")
    }

    pub(super) fn plan(&self) -> Plan {
        Plan::new(Layout::Moves(self.style), Framing::Lines, self.titles)
    }

    fn columns(&self) -> i64 {
        self.options.shape.columns() as i64
    }
}

/// Whether a line starts with a word, and has no number that could be a damaged game's moves.
fn is_prose(line: &str) -> bool {
    let numbers = || line.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    let is_date = |number: &str| {
        matches!(number.len(), 4 | 8) && (number.starts_with("19") || number.starts_with("20"))
    };
    let has_moves =
        numbers().any(|number| number.len() > 3 && !is_date(number)) || numbers().count() > 7;
    let starts_with_letter =
        line.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_alphabetic);
    has_word(line) && starts_with_letter && !has_moves
}
