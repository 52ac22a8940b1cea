//! Boards in brackets: JSON, Python, NumPy, MATLAB and the problem statement's own `{…}`.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use super::cells::{self, ReadBoard};
use crate::limits::{MAX_NESTING, MAX_SIDE, MAX_VALUES};
use crate::options::BoardOptions;
use crate::problem::{Problem, Result};
use crate::read::text::{is_quote, is_space, starts_comment, trim, whole_number};

pub(super) enum Node<'a> {
    Bare(&'a str),
    Quoted(Cow<'a, str>),
    List(Vec<Node<'a>>),
}

/// The literal in a line, without any `board =` or `np.array(` before it.
pub(super) fn find(line: &str) -> Option<&str> {
    let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || " _.[]".contains(c));
    let mut rest = trim(line);
    for mark in [&['=', ':'][..], &['(']] {
        if !rest.starts_with(char::is_alphabetic) {
            break;
        }
        if let Some((_, value)) = rest.split_once(mark).filter(|(name, _)| is_name(name)) {
            rest = trim(value);
        }
    }
    rest.starts_with(['[', '{', '(']).then_some(rest)
}

/// Parses the list that `text` starts with, and returns the text after it too.
pub(super) fn parse(text: &str) -> Result<(Node<'_>, &str)> {
    let mut parser = Parser { rest: text, values: 0 };
    Ok((parser.list(1)?, parser.rest))
}

struct Parser<'a> {
    rest: &'a str,
    values: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn list(&mut self, depth: usize) -> Result<Node<'a>> {
        let opener = self.take(1);
        if depth > MAX_NESTING {
            return Err(Problem::limit(MAX_NESTING, "nested brackets").at(opener));
        }
        let (mut items, mut row_ends) = (Vec::new(), Vec::new());
        let (mut has_semicolon, mut previous) = (false, ',');
        loop {
            let unclosed =
                || Problem::new("bad_literal", "this bracket is never closed").at(opener);
            let c = self.rest.chars().next().ok_or_else(unclosed)?;
            match c {
                ']' | '}' | ')' => {
                    self.take(1);
                    return Ok(into_rows(items, &row_ends, has_semicolon));
                }
                ',' if previous == ',' => {
                    return Err(
                        Problem::new("bad_literal", "a value is missing here").at(self.take(1))
                    );
                }
                _ if c == '%' || starts_comment(self.rest) => {
                    self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
                }
                ',' | ';' | '\n' => {
                    self.take(1);
                    // MATLAB ends a row with a semicolon, or with a line that ends in no comma.
                    let ends_row = c == ';' || c == '\n' && depth == 1 && previous != ',';
                    if ends_row
                        && matches!(items.last(), Some(Node::Bare(_)))
                        && row_ends.last() != Some(&items.len())
                    {
                        row_ends.push(items.len());
                    }
                    has_semicolon |= c == ';';
                    previous = if c == '\n' { previous } else { c };
                }
                _ if is_space(c) => drop(self.take(c.len_utf8())),
                _ => {
                    self.values += 1;
                    if self.values > MAX_VALUES {
                        return Err(Problem::limit(MAX_VALUES, "values in one list").at(opener));
                    }
                    items.push(self.value(c, depth)?);
                    previous = ' ';
                }
            }
        }
    }

    fn value(&mut self, first: char, depth: usize) -> Result<Node<'a>> {
        if matches!(first, '[' | '{' | '(') {
            return self.list(depth + 1);
        }
        if !is_quote(first) {
            let ends =
                |c| is_space(c) || matches!(c, ',' | ';' | '[' | ']' | '{' | '}' | '(' | ')');
            return Ok(Node::Bare(self.take(self.rest.find(ends).unwrap_or(self.rest.len()))));
        }
        let opener = self.take(first.len_utf8());
        let closer = self
            .rest
            .char_indices()
            .find(|&(_, c)| is_quote(c) || c == '\n')
            .filter(|&(_, c)| c != '\n');
        let (length, closer) = closer
            .ok_or_else(|| Problem::new("bad_literal", "this quote is never closed").at(opener))?;
        let inner = self.take(length);
        self.take(closer.len_utf8());
        let unescaped = inner
            .contains('\\')
            .then(|| serde_json::from_str::<String>(&format!("\"{inner}\"")).ok());
        Ok(Node::Quoted(unescaped.flatten().map_or(inner.into(), Cow::Owned)))
    }
}

/// Splits a list at MATLAB's row ends. Line ends count only if the rows come out even, since
/// NumPy also wraps a long flat list.
fn into_rows<'a>(mut items: Vec<Node<'a>>, row_ends: &[usize], has_semicolon: bool) -> Node<'a> {
    let inner_ends = row_ends.strip_suffix(&[items.len()]).unwrap_or(row_ends);
    let Some(&width) = inner_ends.first() else { return Node::List(items) };
    let is_even =
        inner_ends.iter().chain([&items.len()]).zip(1..).all(|(&end, row)| end == row * width);
    if !has_semicolon && !is_even {
        return Node::List(items);
    }
    let mut rows: Vec<_> =
        inner_ends.iter().rev().map(|&end| Node::List(items.split_off(end))).collect();
    rows.push(Node::List(items));
    rows.reverse();
    Node::List(rows)
}

impl<'a> Node<'a> {
    fn cell(&self) -> Option<&str> {
        match self {
            Node::Bare(text) => Some(text),
            Node::Quoted(text) => Some(text),
            Node::List(_) => None,
        }
    }

    fn items(&self) -> &[Node<'a>] {
        if let Node::List(items) = self { items } else { &[] }
    }

    fn cells(&self) -> Option<Vec<&str>> {
        matches!(self, Node::List(_))
            .then(|| self.items().iter().map(Node::cell).collect())
            .flatten()
    }

    /// Whether this is a string of several cells, such as `"+1+"`.
    fn is_row(&self) -> bool {
        let is_cells = |text: &str| text.len() > 1 && text.graphemes(true).nth(1).is_some();
        let is_number = |text: &str| {
            text.contains(['-', '.']) && !text.starts_with('.') && whole_number(text).is_some()
        };
        matches!(self, Node::Quoted(text) if is_cells(text) && !is_number(text))
    }

    /// Whether this is a list of strings that each hold a row.
    fn is_list_of_rows(&self) -> bool {
        !self.items().is_empty()
            && self.items().iter().all(Node::is_row)
            && !self.is_list_of_words()
    }

    /// Whether this is a flat list that is not a whole board.
    pub(super) fn is_row_of_cells(&self, options: &BoardOptions) -> bool {
        let is_whole_board =
            options.shape.rows() > 1 && self.items().len() == options.shape.cells();
        self.cells().is_some() && !self.is_list_of_rows() && !is_whole_board
    }

    fn is_list_of_words(&self) -> bool {
        self.items()
            .iter()
            .filter_map(Node::cell)
            .any(|cell| ["empty", "red", "yellow"].contains(&cell))
    }

    /// The boards of a literal: itself, or each of its items.
    pub(super) fn boards(&self, options: &BoardOptions) -> &[Node<'a>] {
        let is_board = |item: &Node<'_>| {
            matches!(item.items().first(), Some(Node::List(_)))
                || item.is_list_of_rows()
                || options.shape.rows() > 1 && item.items().len() == options.shape.cells()
        };
        if self.items().first().is_some_and(is_board) {
            self.items()
        } else {
            std::slice::from_ref(self)
        }
    }

    pub(super) fn read(&self, options: &BoardOptions) -> Result<ReadBoard> {
        let Some(cells) = self.cells() else {
            let rows: Option<Vec<_>> = self.items().iter().map(Node::cells).collect();
            let rows = rows.ok_or_else(|| {
                Problem::new("bad_literal", "a board is a list of cells or a list of rows")
            })?;
            refuse_elision(rows.iter().flatten())?;
            return cells::from_rows(&rows, options);
        };
        refuse_elision(
            cells.iter().filter(|_| matches!(self.items().first(), Some(Node::Bare(_)))),
        )?;
        let is_quoted = self.items().iter().all(|item| matches!(item, Node::Quoted(_)));
        if !is_quoted || cells.len() == options.shape.cells() && !self.is_list_of_rows() {
            return cells::from_flat(&cells, options);
        }
        cells::from_rows(&split_rows(&cells)?, options)
    }
}

fn refuse_elision<'a>(mut cells: impl Iterator<Item = &'a &'a str>) -> Result<()> {
    cells.find(|cell| **cell == "...").map_or(Ok(()), |cell| {
        Err(Problem::new("bad_literal", "this print leaves cells out")
            .at(cell)
            .with_hint("save the array with numpy.save"))
    })
}

/// The cells of quoted rows. The quotes make a space a cell, unless one follows every cell.
fn split_rows<'a>(rows: &[&'a str]) -> Result<Vec<Vec<&'a str>>> {
    linecall::connect::Shape::new(rows.len(), 1)?;
    let split = |row: &&'a str| row.graphemes(true).take(2 * MAX_SIDE + 2).collect::<Vec<_>>();
    let rows: Vec<_> = rows.iter().map(split).collect();
    let is_spaced =
        |row: &Vec<&str>| row.len() > 2 && row.iter().skip(1).step_by(2).all(|cell| *cell == " ");
    if rows.iter().all(is_spaced) {
        return Ok(rows.into_iter().map(|row| row.into_iter().step_by(2).collect()).collect());
    }
    Ok(rows)
}
