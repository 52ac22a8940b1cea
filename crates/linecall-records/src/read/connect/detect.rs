//! Tells tables, games and drawn boards apart.

use super::grid::{self, Notation};
use super::grid_frame::GridFraming;
use super::moves::{self, MoveStyle};
use super::{literal, table_plan};
use crate::input::InPlace;
use crate::options::{BoardOptions, Format, Options, Task};
use crate::problem::{Problem, Result};
use crate::read::Layout;
use crate::read::frame::Framing;
use crate::read::plan::{Head, Line, Plan};
use crate::read::text::{has_word, is_comment, is_space, trim};

pub(in crate::read) fn plan(
    head: &Head<'_>,
    in_place: Option<InPlace>,
    options: &Options,
) -> Result<Plan> {
    let boards = &options.boards;
    let grids = Grids::new(head, boards, options.format == Some(Format::DoubleSpaced));
    match (options.format, in_place) {
        (Some(Format::Grid | Format::DoubleSpaced), _) => return Ok(grids.plan()),
        (Some(Format::Moves), _) => return Ok(Games::new(head, boards).plan()),
        (None, Some(InPlace::Moves)) => {
            return Ok(Plan::new(Layout::Moves(MoveStyle::default()), Framing::Lines, &[]));
        }
        (Some(_), _) => {
            let cause =
                format!("its rows do not hold the {} cells of a board", boards.shape.cells());
            let problem = Problem::new("bad_size", cause)
                .with_hint("give the size with --rows and --columns");
            return table_plan::candidate(head, boards).ok_or(problem)?.plan;
        }
        (None, _) => {}
    }
    let games = Games::new(head, boards);
    let are_games = in_place.is_none() && games.are_most_lines();
    let is_grid = grids.first_reads();
    let wants_games = options.task == Task::ConnectAudit && games.all_fit();
    let is_literal = head
        .lines
        .iter()
        .take(8)
        .any(|line| !matches!(grid::notation(line.text, boards), Notation::Drawing));
    if let Some(table) = table_plan::candidate(head, boards) {
        let is_fallback = !is_literal
            && !(is_grid && head.lines.len() > 1)
            && !(are_games && games.are_unlike_rows());
        if table.is_convincing
            && !(is_literal && table.is_headless)
            && !(are_games && wants_games && table.is_headless)
            || is_fallback
        {
            return table.plan;
        }
    }
    if are_games && (wants_games || games.are_unlike_rows() && !is_grid) {
        let note = is_grid
            .then(|| "read each line as a game; for rows of a board, use --from grid".into());
        let mut plan = games.plan();
        plan.notes.extend(note);
        return Ok(plan);
    }
    grids.refuse_if_double_spaced()?;
    let mut plan = grids.plan();
    if are_games && games.all_fit() && is_grid {
        plan.notes.push("read the lines as rows of a board; for games, use --from moves".into());
    }
    Ok(plan)
}

/// The head, read as one game a line.
struct Games<'a> {
    titles: &'a [Line<'a>],
    lines: &'a [Line<'a>],
    style: MoveStyle,
    /// The moves of each line that has some.
    moves: Vec<Vec<i64>>,
    columns: i64,
}

impl<'a> Games<'a> {
    fn new(head: &Head<'a>, options: &BoardOptions) -> Games<'a> {
        let (base, columns) = (options.base.unwrap_or(1), options.shape.columns());
        let parse = |text: &str, style| {
            moves::read(text, style, options).map(|record| record.game.moves.unwrap_or_default())
        };
        let has_digit_games =
            head.lines.iter().any(|line| !line.text.contains(char::is_alphabetic));
        let (titles, lines) = head.split_titles(|line| {
            let numbers = || line.split(|c: char| !c.is_ascii_digit());
            let is_date = |number: &str| {
                matches!(number.len(), 4 | 8)
                    && (number.starts_with("19") || number.starts_with("20"))
            };
            let has_moves = numbers().any(|number| number.len() > 3 && !is_date(number))
                || numbers().filter(|n| !n.is_empty()).count() > 7;
            let could_be_letters = !has_digit_games && !trim(line).contains(is_space);
            let starts_with_word = line.find(char::is_alphabetic)
                < line.find(|c: char| c.is_ascii_digit()).or(Some(usize::MAX));
            has_word(line)
                && starts_with_word
                && !has_moves
                && !could_be_letters
                && (has_digit_games || parse(line, MoveStyle::default()).is_err())
        });
        let is_scored = |line: &Line<'_>| match moves::words(line.text).as_deref() {
            Ok(&[string, score]) => {
                moves::is_scored(string, score, MoveStyle::default(), base, columns)
            }
            _ => false,
        };
        let style = MoveStyle { has_scores: lines.iter().any(is_scored) };
        let moves = lines.iter().filter_map(|line| match parse(line.text, style) {
            // Digits run together on a wide board are still meant as a game.
            Err(problem) if problem.code() == "ambiguous" => Some(vec![3]),
            parsed => parsed.ok(),
        });
        Games { titles, lines, style, moves: moves.collect(), columns: columns as i64 }
    }

    fn are_most_lines(&self) -> bool {
        !self.moves.is_empty() && 2 * self.moves.len() >= self.lines.len()
    }

    fn all_fit(&self) -> bool {
        self.moves.iter().flatten().all(|column| (0..self.columns).contains(column))
    }

    /// Whether the lines have what no row of a board has: higher digits, or many letters.
    fn are_unlike_rows(&self) -> bool {
        let is_unlike = |line: &&Line<'_>| {
            line.text.contains(|c: char| ('3'..='9').contains(&c) || c.is_alphabetic())
        };
        let (unlike, fitting) = (
            self.lines.iter().filter(is_unlike).count(),
            self.moves
                .iter()
                .filter(|moves| moves.iter().all(|column| (-1..self.columns + 3).contains(column)))
                .count(),
        );
        let is_even = self.moves.windows(2).all(|pair| pair[0].len() == pair[1].len());
        let has_letters = self.lines.iter().all(|line| line.text.contains(char::is_alphabetic));
        (2 * unlike > self.lines.len() || unlike > 0 && !is_even)
            && (!has_letters || 2 * fitting > self.lines.len())
    }

    fn plan(&self) -> Plan {
        Plan::new(Layout::Moves(self.style), Framing::Lines, self.titles)
    }
}

/// The head, read as drawn boards.
struct Grids<'a> {
    framing: GridFraming,
    titles: &'a [Line<'a>],
    /// From the first board on.
    text: &'a str,
}

impl<'a> Grids<'a> {
    fn new(head: &Head<'a>, options: &BoardOptions, is_double_spaced: bool) -> Grids<'a> {
        let is_sign = |c| matches!(c, '0' | '.' | '+');
        let writes_empty_cells = head
            .lines
            .iter()
            .any(|line| !has_word(line.text) && line.text.chars().skip(1).any(is_sign));
        let has_separators = head
            .lines
            .iter()
            .any(|line| !has_word(line.text) && line.text.contains([',', ';', '\t']));
        let framing = GridFraming {
            options: options.clone(),
            gap: 1 + usize::from(is_double_spaced),
            bare_separators_are_blank: writes_empty_cells || !has_separators,
        };
        let is_drawing = |line: &str| matches!(grid::notation(line, options), Notation::Drawing);
        let (mut titles, rest) = head.split_titles(|line| {
            has_word(line)
                && is_drawing(line)
                && literal::find(line).is_none_or(|start| start.starts_with('('))
        });
        // A title that touches a drawing is left to the drawing's own test, and so are lines like rows.
        let mut next = rest.first().filter(|line| is_drawing(line.text));
        while let Some(title) =
            titles.last().filter(|title| next.is_some_and(|next| next.index == title.index + 1))
        {
            (next, titles) = (Some(title), &titles[..titles.len() - 1]);
        }
        let are_rows = |pair: &[Line<'_>]| {
            pair[0].text.len() == pair[1].text.len() && !pair[0].text.contains(' ')
        };
        if titles.windows(2).any(are_rows) {
            titles = &[];
        }
        let text = head.lines.get(titles.len()).map_or("", |line| head.from(line));
        Grids { framing, titles, text }
    }

    /// Whether the first record is a board, and not one only by inferring the symbols of one row.
    fn first_reads(&self) -> bool {
        let options = &self.framing.options;
        let Some(span) = self.framing.next_record(self.text.as_bytes(), true) else { return false };
        let block = &self.text[span];
        match grid::notation(block.lines().next().unwrap_or_default(), options) {
            Notation::Drawing => {
                matches!(grid::read_drawing(block, options), Ok(Some((board, ..))) if !board.is_inferred || board.grid.shape().rows() > 1)
            }
            _ => true,
        }
    }

    fn refuse_if_double_spaced(&self) -> Result<()> {
        let options = &self.framing.options;
        let spaced = GridFraming { gap: 2, options: options.clone(), ..self.framing };
        let Some(span) = spaced.next_record(self.text.as_bytes(), true) else { return Ok(()) };
        let block = &self.text[span];
        let lines: Vec<_> = block.lines().filter(|line| !is_comment(line)).collect();
        let is_spaced = lines.len() > 2
            && lines
                .iter()
                .enumerate()
                .all(|(index, line)| self.framing.is_blank(line) == (index % 2 == 1));
        if is_spaced && grid::read_drawing(block, options).is_ok() {
            let hint = "use --from grid for the one, or --from double-spaced for the other";
            let line = self.titles.last().map_or(1, |title| title.index as u64 + 2);
            return Err(Problem::new(
                "ambiguous",
                "these may be boards of one row, or one double-spaced board",
            )
            .with_hint(hint)
            .on_line(line));
        }
        Ok(())
    }

    fn plan(self) -> Plan {
        Plan::new(Layout::Grid, Framing::Grids(self.framing), self.titles)
    }
}
