//! The rows of a domino score pad: the names of the sides, scores and totals.

use std::borrow::Cow;
use std::ops::Range;

use super::sheet_line::is_name;
use super::sheet_words::{Word, members, words_in};
use super::sums::{Remark, Sum, plain_number, sum};
use crate::model::game::Game;
use crate::model::problem::{Code, Result};
use crate::model::roles::Role;
use crate::model::spelling::{is_dash, is_space, name_key, offset_of, trim};
use crate::model::words::{count, quote};
use crate::syntax::csv::{Splitter, separator};
use crate::syntax::text::{distinct, is_filler};

/// The row with the names of the sides.
#[derive(Clone)]
pub(crate) struct Header {
    /// `None` if the columns are lined up with spaces.
    pub(crate) separator: Option<u8>,
    /// Twice the middle of each cell, in characters.
    middles: Vec<usize>,
    /// Which cells of a row are the sides'. One before them may number the hands.
    columns: Range<usize>,
    pub(crate) sides: Vec<Vec<String>>,
}

pub(crate) enum Row {
    Filler,
    /// The number of the hand, and a cell for each side.
    Scores(Option<i64>, Vec<Option<Sum>>),
    Totals(Vec<i64>),
}

fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| is_space(c) || is_dash(c) || "_=:+|".contains(c))
}

/// A name may have a `#` in it, as in `Team #1`.
fn cells(line: &str, separator: Option<u8>) -> Vec<Cow<'_, str>> {
    let line = line
        .split_once(" # ")
        .filter(|(kept, _)| !is_blank(kept))
        .map_or(line, |(kept, _)| kept)
        .trim_end_matches(['\r', '\n']);
    match separator {
        Some(separator) => Splitter::new(separator).fields(line),
        None => line
            .split("  ")
            .map(trim)
            .filter(|cell| !cell.is_empty())
            .take(8)
            .map(Into::into)
            .collect(),
    }
}

fn middle(cell: &str, line: &str) -> usize {
    2 * line[..offset_of(cell, line)].chars().count() + cell.chars().count()
}

impl Header {
    pub(crate) fn of(line: &str) -> Option<Header> {
        let separator = line.contains('|').then_some(b'|').or_else(|| separator(line));
        let cells = cells(line, separator);
        let is_label = |cell: &str| {
            is_blank(cell)
                || Word::Hand.is(cell)
                || ["#", "no.", "nº", "n°"].contains(&&*name_key(cell))
        };
        let columns = cells.iter().position(|cell| !is_label(cell))?
            ..cells.iter().rposition(|cell| !is_blank(cell))? + 1;
        let sides: Vec<_> =
            cells.get(columns.clone())?.iter().take(5).map(|cell| members(cell)).collect();
        let is_player = |name: &&str| {
            let is_word = Word::Tie.is(name)
                || Remark::cut_from(name).is_some()
                || Role::any_named(name, Game::Dominoes).is_some();
            name.starts_with(char::is_alphabetic)
                && is_name(name)
                && !name.contains(':')
                && !is_word
        };
        let (all, has_teams) =
            (sides.concat(), sides.len() == 2 && sides.iter().all(|side| side.len() == 2));
        let names = |(cell, side): (&Cow<'_, str>, &Vec<&str>)| match has_teams {
            true => side.iter().map(|&name| name.into()).collect(),
            false => vec![trim(cell).into()],
        };
        let are_distinct = distinct(all.iter().map(|name| name_key(name)), all.len()) == all.len();
        ((2..=4).contains(&sides.len()) && all.iter().all(is_player) && are_distinct).then(|| {
            Header {
                middles: cells
                    .iter()
                    .filter(|_| separator.is_none())
                    .map(|cell| middle(cell, line))
                    .collect(),
                sides: cells[columns.clone()].iter().zip(&sides).map(names).collect(),
                separator,
                columns,
            }
        })
    }

    /// Puts each cell of a row that is lined up with spaces under the nearest name, if no two share one.
    fn lined_up<'a>(&self, cells: Vec<&'a str>, line: &str) -> Option<Vec<&'a str>> {
        let mut placed = vec![""; self.middles.len()];
        for cell in cells {
            let distances =
                Vec::from_iter(self.middles.iter().map(|own| own.abs_diff(middle(cell, line))));
            let nearest = (0..distances.len()).min_by_key(|&place| distances[place])?;
            let is_clear = (0..distances.len())
                .all(|place| place == nearest || 2 * distances[nearest] < distances[place]);
            (is_clear && std::mem::replace(&mut placed[nearest], cell).is_empty()).then_some(())?;
        }
        Some(placed)
    }

    pub(crate) fn row(&self, line: &str) -> Result<Row> {
        if is_filler(line) || line.split([',', ';']).all(is_blank) {
            return Ok(Row::Filler);
        }
        let refuse = |part: &str, cause: String| {
            let problem = Code::BadField.because(cause).at(part).within(line);
            problem.with_hint("write a score as `18`, `32 + 25 capicúa` or `25 pase corrido`, totals as `Total: 54 | 100`, and a remark after `#`")
        };
        let cells = cells(line, self.separator);
        let mut cells: Vec<_> = cells.iter().map(|cell| trim(cell)).collect();
        let label = cells
            .iter()
            .position(|cell| words_in(cell).next().is_some_and(|word| Word::Total.is(word)));
        if let Some(label) = label.filter(|&label| cells[..label].iter().all(|cell| is_blank(cell)))
        {
            cells[label] = cells[label].split_once(is_space).map_or("", |(_, total)| total);
            let totals: Option<Vec<_>> =
                cells.into_iter().filter(|cell| !is_blank(cell)).map(plain_number).collect();
            let lacking = || {
                refuse(line, format!("a row of totals needs {}", count(self.sides.len(), "number")))
            };
            return totals
                .filter(|totals| totals.len() == self.sides.len())
                .map(Row::Totals)
                .ok_or_else(lacking);
        }
        let cells = if self.separator.is_none() { self.lined_up(cells, line) } else { Some(cells) };
        let unplaced = || refuse(line, format!("{} does not show whose score it is", quote(line)));
        let cells = cells.filter(|cells| cells.len() > 1).ok_or_else(unplaced)?;
        let number = |cell: &str| plain_number(words_in(cell).last()?.trim_end_matches('.'));
        let is_in_place = |(place, cell): &(usize, &&str)| {
            self.columns.contains(place)
                || is_blank(cell)
                || *place < self.columns.start && number(cell).is_some()
        };
        if let Some((_, cell)) = cells.iter().enumerate().find(|cell| !is_in_place(cell)) {
            return Err(refuse(cell, format!("{} is in no side's column", quote(cell))));
        }
        let score = |place: usize| match cells.get(place).filter(|cell| !is_blank(cell)) {
            Some(cell) if Word::Tie.is(cell) => Ok(sum("0")),
            Some(cell) => sum(cell)
                .map(Some)
                .ok_or_else(|| refuse(cell, format!("{} is no score", quote(cell)))),
            None => Ok(None),
        };
        let scores: Vec<_> = self.columns.clone().map(score).collect::<Result<_>>()?;
        if scores.iter().flatten().filter(|sum| sum.points > 0 && !sum.is_for_passes).count() > 1 {
            let problem = Code::Ambiguous
                .because("this row has points for several sides, so it may hold totals");
            return Err(problem
                .at(line)
                .with_hint("give each score a row of its own, and put `Total:` before totals"));
        }
        let hand = cells.iter().take(self.columns.start).find_map(|cell| number(cell));
        Ok(if scores.iter().all(Option::is_none) { Row::Filler } else { Row::Scores(hand, scores) })
    }
}
