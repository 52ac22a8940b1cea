//! Boards as people write them: drawn, on one line with slashes, or as a literal.

use linecall::connect::RunLength;

use super::cells::{self, ReadBoard};
use super::{BoardRecord, drawing, literal};
use crate::limits::MAX_SIDE;
use crate::options::BoardOptions;
use crate::problem::{Problem, Result};
use crate::read::Sink;
use crate::read::text::{self, bracket_balance, has_word, is_comment, is_space, trim, uncommented};
use crate::show::words::quote;

pub(super) enum Notation<'a> {
    /// A row of a drawn board, or something around one.
    Drawing,
    Slashes,
    /// A literal, which starts here.
    Literal(&'a str),
}

/// What kind of record a line starts.
pub(super) fn notation<'a>(line: &'a str, options: &BoardOptions) -> Notation<'a> {
    if !line.contains(['[', '{', '(', '/']) || is_comment(line) {
        return Notation::Drawing;
    }
    let Some(start) = literal::find(line) else {
        let is_prose = has_word(line) && trim(line).contains(' ');
        let mut words = line.split(|c: char| c != '/' && !c.is_alphanumeric());
        let is_missing =
            |word: &str| ["n/a", "div/0"].iter().any(|sign| word.eq_ignore_ascii_case(sign));
        let has_slash = words.any(|word| word.contains('/') && !is_missing(word));
        let is_board = has_slash && !line.contains('\\') && !is_prose;
        return if is_board { Notation::Slashes } else { Notation::Drawing };
    };
    // One flat list in square brackets is how Python prints a row.
    let is_row = start.len() == trim(line).len()
        && !start.starts_with('{')
        && bracket_balance(uncommented(start)) <= 0
        && literal::parse(start).is_ok_and(|(list, _)| list.is_row_of_cells(options));
    let is_prose = has_word(line)
        && start.starts_with('(')
        && !trim(&start[1..]).starts_with(['(', '[', '"', '\'']);
    if is_row || is_prose { Notation::Drawing } else { Notation::Literal(start) }
}

/// The X that follows a literal, as in `x: 3`.
pub(super) fn own_x(text: &str) -> Option<&str> {
    trim(trim(text).strip_prefix(['x', 'X'])?).strip_prefix([':', '=']).map(trim)
}

pub(in crate::read) fn read(
    text: &str,
    line: u64,
    options: &BoardOptions,
    sink: &mut impl Sink,
) -> Result<()> {
    let first_line = text.lines().next().unwrap_or_default();
    let board = match notation(first_line, options) {
        Notation::Literal(start) => {
            let (list, after) =
                literal::parse(&text[start.as_ptr().addr() - text.as_ptr().addr()..])?;
            let x = x_after_literal(after)?.unwrap_or(options.x);
            for board in list.boards(options) {
                match board.read(options) {
                    Ok(board) => sink.board(
                        Some(line),
                        &BoardRecord::new(&BoardOptions { x, ..options.clone() }).with_board(board),
                    ),
                    Err(problem) => sink.problem(problem.locate(text, line)),
                }
            }
            return Ok(());
        }
        Notation::Slashes => read_slashes(uncommented(text), options)?,
        Notation::Drawing => {
            let Some((board, caption, has_labels)) = read_drawing(text, options)? else {
                return Ok(());
            };
            if let Some(caption) = caption {
                sink.note("caption", || {
                    format!("skipped {} as a caption, and any others like it", quote(caption))
                });
            }
            if has_labels {
                sink.note("labels", || "skipped the labels of rows and columns".into());
            }
            board
        }
    };
    sink.board(Some(line), &BoardRecord::new(options).with_board(board));
    Ok(())
}

/// A board in one string: a literal, rows with slashes or line ends between them, or flat cells.
pub(super) fn read_string(text: &str, options: &BoardOptions) -> Result<ReadBoard> {
    if let Some(start) = literal::find(text) {
        let (list, after) = literal::parse(start)?;
        x_after_literal(after)?;
        return list.read(options);
    }
    match &drawing::bare(&[text])[..] {
        [flat] if flat.len() == options.shape.cells() && !text.contains(['/', '\n']) => {
            cells::from_flat(flat, options)
        }
        _ => read_slashes(text, options),
    }
}

fn read_slashes(text: &str, options: &BoardOptions) -> Result<ReadBoard> {
    let lines = at_most_a_board(text::unquoted(text).split(['/', '\n']))?;
    cells::from_rows(&drawing::bare(&lines), options)
}

/// The board, its first caption and whether it has labels; `None` for a block of comments.
pub(super) fn read_drawing<'a>(
    text: &'a str,
    options: &BoardOptions,
) -> Result<Option<(ReadBoard, Option<&'a str>, bool)>> {
    let lines = text.lines().filter(|line| line.contains(|c| c == '\t' || !is_space(c)));
    let mut drawing = drawing::pasted(at_most_a_board(lines)?)?;
    let is_blank = |row: &Vec<&str>| row.iter().all(|cell| text::unquoted(cell).is_empty());
    if let Some(last) = drawing.rows.iter().rposition(|row| !is_blank(row))
        && options.gravity
        && options.order == crate::Order::default()
    {
        // A spreadsheet may save empty rows under the board.
        drawing.rows.truncate(last + 1);
    }
    if drawing.rows.is_empty() {
        return Ok(None);
    }
    let board =
        cells::from_rows(&drawing.rows, options).map_err(|problem| match problem.code() {
            "ragged" | "bad_symbol" if text.lines().any(has_word) => {
                problem.with_hint("if a line is a title, start it with #")
            }
            "floating" if trim(text).lines().skip(1).any(is_comment) => {
                problem.with_hint("if these are two boards, put a blank line between them")
            }
            "bad_symbol" if text.contains('0') => problem,
            "ragged" | "bad_symbol"
                if text.chars().all(|c| c.is_ascii_digit() || c == ',' || is_space(c)) =>
            {
                problem.with_hint("if these lines are games, use --from moves")
            }
            _ => problem,
        })?;
    Ok(Some((board, drawing.caption, drawing.has_labels)))
}

fn at_most_a_board<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>> {
    // Twice the rows leaves room for a rule under each.
    let most = 2 * MAX_SIDE + 16;
    let lines: Vec<_> = lines.take(most).collect();
    if lines.len() == most {
        let hint = "if each line is a board, give its size with --rows and --columns";
        return Err(Problem::limit(MAX_SIDE, "rows in a board").with_hint(hint));
    }
    Ok(lines)
}

/// Checks what follows a literal: closing marks, NumPy's `dtype`, and perhaps X.
fn x_after_literal(after: &str) -> Result<Option<RunLength>> {
    let mut x = None;
    let parts = after.lines().flat_map(|line| uncommented(line).split([',', ';', ')'])).map(trim);
    for part in parts
        .filter(|part| !part.is_empty() && !part.starts_with("dtype") && !part.starts_with("shape"))
    {
        let number = own_x(part).unwrap_or(part).parse().ok().filter(|_| x.is_none());
        let unexpected =
            || Problem::new("bad_literal", format!("{} follows the board", quote(part))).at(part);
        x = Some(
            RunLength::new(number.ok_or_else(unexpected)?)
                .map_err(|error| Problem::from(error).at(part))?,
        );
    }
    Ok(x)
}
