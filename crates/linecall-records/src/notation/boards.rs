//! A board as one value: a literal, rows with slashes, flat cells, or a record's list.

use linecall::connect::Shape;
use unicode_segmentation::UnicodeSegmentation;

use super::{cells, drawing, planes};
use crate::limits::MAX_SIDE;
use crate::model::game_options::BoardOptions;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::ReadBoard;
use crate::model::spelling::{is_digits, is_rounded_number, trim, unquoted, whole_number};
use crate::syntax::literal::{self, Node};
use crate::syntax::text::uncommented;
use crate::syntax::value::{Kind, Value};
use crate::thresholds::{LEAST_RUN, LONGEST_ROW_OF_DIGITS};

/// The board in a field of a record.
pub(crate) fn board_of(value: Value<'_>, options: &BoardOptions) -> Result<ReadBoard> {
    if let Some(layout) = options.layout.filter(|it| !cfg!(feature = "slim") && it.has_planes()) {
        return planes::board_of(value, layout, options).map_err(|problem| value.blame(problem));
    }
    let board = match value.kind() {
        Kind::List => match from_numbers(value, options) {
            Some(board) => Ok(board),
            None => from_literal(&value.literal()?, options),
        },
        Kind::Text => from_text(&value.text(), options),
        _ => Err(value.is_not("an array or a string")),
    };
    board.map_err(|problem| value.blame(problem))
}

/// The board whose cells are these typed values.
pub(crate) fn of_cells<'a>(
    values: impl Iterator<Item = Value<'a>> + Clone,
    options: &BoardOptions,
) -> Result<ReadBoard> {
    let number = |value: Value<'_>| {
        Some(value.integer().ok().filter(|_| value.kind() == Kind::Number)?.clamp(-2, 3) as u8)
    };
    let numbers: Option<Vec<_>> = values.clone().map(number).collect();
    numbers.and_then(|numbers| cells::from_numbers(numbers, options.shape, options)).map_or_else(
        || {
            let texts: Vec<_> = values.map(Value::text).collect();
            cells::from_flat(&texts.iter().map(AsRef::as_ref).collect::<Vec<_>>(), options)
        },
        Ok,
    )
}

fn from_numbers(list: Value<'_>, options: &BoardOptions) -> Option<ReadBoard> {
    let bytes = |numbers: &[i64]| numbers.iter().map(|&number| number.clamp(-2, 3) as u8).collect();
    let mut numbers = Vec::with_capacity(options.shape.cells().min(1024));
    if list.integers(&mut numbers) {
        return cells::from_numbers(bytes(&numbers), options.shape, options);
    }
    let (rows, mut width) = (list.items().ok()?, None);
    numbers.clear();
    for (row, count) in rows.iter().zip(1..) {
        if !row.integers(&mut numbers)
            || numbers.len() != count * *width.get_or_insert(numbers.len())
        {
            return None;
        }
    }
    cells::from_numbers(bytes(&numbers), Shape::new(rows.len(), width?).ok()?, options)
}

/// A board in one string: a literal, rows with slashes or line ends between them, or flat cells.
pub(crate) fn from_text(text: &str, options: &BoardOptions) -> Result<ReadBoard> {
    if let Some(start) = literal::find(text) {
        let (list, after) = literal::parse(start)?;
        return match remarks_after_literal(after).next() {
            Some(part) => Err(follows_the_board(part)),
            None => from_literal(&list, options),
        };
    }
    if is_rounded_number(text) {
        return Err(Problem::of_spreadsheet(Code::BadSymbol, text));
    }
    let (needed, digits) = (options.shape.cells(), trim(text));
    if is_digits(digits)
        && digits.len() > LONGEST_ROW_OF_DIGITS
        && digits.len() != needed
        && options.shape.rows() > 1
    {
        let hint =
            "a spreadsheet drops the zeros at the start of a number, unless its column is text";
        let problem = cells::wrong_count("there are", digits.len(), "digit", options);
        return Err(problem.with_hints((digits.len() < needed).then(|| hint.into())));
    }
    if digits.len() == needed
        && is_digits(digits)
        && let Some(board) = cells::from_numbers(
            digits.bytes().map(|digit| digit - b'0').collect(),
            options.shape,
            options,
        )
    {
        return Ok(board);
    }
    if !text.contains(['/', '\n']) {
        // Most flat boards are one byte a cell, with nothing between.
        let is_packed = digits.len() == needed
            && digits.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".+".contains(&byte));
        let flat = if is_packed {
            (0..needed).map(|index| &digits[index..=index]).collect()
        } else {
            drawing::bare(&[text], needed + drawing::MAX_FIELDS).concat()
        };
        if flat.len() == needed
            || flat.len() > MAX_SIDE && flat.len() < needed + drawing::MAX_FIELDS
        {
            return cells::from_flat(&flat, options);
        }
    }
    from_slashes(text, options)
}

pub(crate) fn from_slashes(text: &str, options: &BoardOptions) -> Result<ReadBoard> {
    let lines = at_most_a_board(unquoted(text).split(['/', '\n']))?;
    from_drawn_rows(&drawing::bare(&lines, drawing::MAX_FIELDS), options)
}

/// As [`cells::from_rows`], for rows that were cut off once they were surely too wide.
pub(crate) fn from_drawn_rows(rows: &[Vec<&str>], options: &BoardOptions) -> Result<ReadBoard> {
    if rows.iter().any(|row| row.len() > MAX_SIDE) {
        return Err(too_large("columns"));
    }
    cells::from_rows(rows, options)
}

pub(crate) fn too_large(sides: &str) -> Problem {
    Problem::limit(MAX_SIDE, &format!("{sides} in a board"))
}

pub(crate) fn at_most_a_board<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>> {
    // Twice the rows leaves room for a rule under each.
    let most = 2 * MAX_SIDE + 16;
    let lines: Vec<_> = lines.take(most).collect();
    if lines.len() == most { Err(too_large("rows")) } else { Ok(lines) }
}

/// What follows a literal, but for closing marks, comments and NumPy's `dtype` and `shape`.
pub(crate) fn remarks_after_literal(after: &str) -> impl Iterator<Item = &str> {
    let mut is_in_shape = false;
    let parts = after.lines().flat_map(|line| uncommented(line).split_inclusive([',', ';', ')']));
    let is_remark = move |part: &&str| {
        let is_numpy_s = is_in_shape || trim(part).starts_with("shape");
        is_in_shape = is_numpy_s && !part.ends_with(')');
        !is_numpy_s && !trim(part).starts_with("dtype")
    };
    parts
        .filter(is_remark)
        .map(|part| trim(part.trim_end_matches([',', ';', ')'])))
        .filter(|part| !part.is_empty())
}

pub(crate) fn follows_the_board(part: &str) -> Problem {
    Code::BadLiteral.of(part, "follows the board")
}

/// Whether this is a string of several cells, such as `"+1+"`.
fn is_row(node: &Node<'_>) -> bool {
    let is_cells = |text: &str| text.len() > 1 && text.graphemes(true).nth(1).is_some();
    let is_number = |text: &str| {
        text.contains(['-', '.']) && !text.starts_with('.') && whole_number(text).is_some()
    };
    matches!(node, Node::Quoted(text) if is_cells(text) && !is_number(text))
}

/// Whether this is a list of strings that each hold a row.
fn is_list_of_rows(list: &Node<'_>) -> bool {
    let is_word = |item: &Node<'_>| {
        item.scalar().is_some_and(|cell| ["empty", "red", "yellow"].contains(&cell))
    };
    !list.items().is_empty() && list.items().iter().all(is_row) && !list.items().iter().any(is_word)
}

fn is_flat_board(list: &Node<'_>, options: &BoardOptions) -> bool {
    options.shape.rows() > 1 && list.items().len() == options.shape.cells()
}

/// Whether this is a flat list that is not a whole board.
pub(crate) fn is_row_of_cells(list: &Node<'_>, options: &BoardOptions) -> bool {
    list.scalars().is_some() && !is_list_of_rows(list) && !is_flat_board(list, options)
}

/// Whether an item of a list is a whole board, and not a row or a cell of one.
pub(crate) fn is_board(item: &Node<'_>, options: &BoardOptions) -> bool {
    matches!(item.items().first(), Some(Node::List(..)))
        || is_list_of_rows(item)
        || is_flat_board(item, options)
}

pub(crate) fn from_literal(list: &Node<'_>, options: &BoardOptions) -> Result<ReadBoard> {
    let Some(cells) = list.scalars() else {
        let rows: Option<Vec<_>> = list.items().iter().map(Node::scalars).collect();
        let rows = rows.ok_or_else(|| {
            Code::BadLiteral.because("a board is a list of cells or a list of rows")
        })?;
        refuse_elision(rows.iter().flatten())?;
        return cells::from_rows(&rows, options);
    };
    refuse_elision(cells.iter().filter(|_| matches!(list.items().first(), Some(Node::Bare(_)))))?;
    let is_quoted = list.items().iter().all(|item| matches!(item, Node::Quoted(_)));
    if !is_quoted || cells.len() == options.shape.cells() && !is_list_of_rows(list) {
        return cells::from_flat(&cells, options);
    }
    cells::from_rows(&split_rows(&cells)?, options)
}

fn refuse_elision<'a>(mut cells: impl Iterator<Item = &'a &'a str>) -> Result<()> {
    cells.find(|cell| **cell == "...").map_or(Ok(()), |cell| {
        Err(Code::BadLiteral
            .because("this print leaves cells out")
            .at(cell)
            .with_hint("save the array with numpy.save"))
    })
}

/// The cells of quoted rows. The quotes make a space a cell, unless one follows every cell.
fn split_rows<'a>(rows: &[&'a str]) -> Result<Vec<Vec<&'a str>>> {
    Shape::new(rows.len(), 1)?;
    let most = 2 * MAX_SIDE + 2;
    let split = |row: &&'a str| -> Vec<_> {
        if row.is_ascii() {
            return (0..row.len().min(most)).map(|index| &row[index..=index]).collect();
        }
        row.graphemes(true).take(most).collect()
    };
    let rows: Vec<_> = rows.iter().map(split).collect();
    let is_spaced = |row: &Vec<&str>| {
        row.len() >= LEAST_RUN && row.iter().skip(1).step_by(2).all(|cell| *cell == " ")
    };
    if rows.iter().all(is_spaced) {
        return Ok(rows.into_iter().map(|row| row.into_iter().step_by(2).collect()).collect());
    }
    Ok(rows)
}
