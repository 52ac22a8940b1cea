//! Lists in brackets, as JSON, Python, NumPy and MATLAB write them.

use std::borrow::Cow;

use super::text::starts_comment;
use crate::limits::{MAX_NESTING, MAX_VALUES};
use crate::model::problem::{Code, Problem, Result};
use crate::model::spelling::{is_quote, is_space, json_unescaped, trim};

pub(crate) enum Node<'a> {
    Bare(Cow<'a, str>),
    Quoted(Cow<'a, str>),
    /// The items, and the list as written, if it was written in brackets.
    List(Vec<Node<'a>>, &'a str),
}

impl<'a> Node<'a> {
    pub(crate) fn scalar(&self) -> Option<&str> {
        match self {
            Node::Bare(text) | Node::Quoted(text) => Some(text),
            Node::List(..) => None,
        }
    }

    pub(crate) fn items(&self) -> &[Node<'a>] {
        if let Node::List(items, _) = self { items } else { &[] }
    }

    /// The items of a list that has no list in it.
    pub(crate) fn scalars(&self) -> Option<Vec<&str>> {
        let Node::List(items, _) = self else { return None };
        items.iter().map(Node::scalar).collect()
    }
}

/// The literal in a line, without any `board =` or `np.array(` before it.
pub(crate) fn find(line: &str) -> Option<&str> {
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
pub(crate) fn parse(text: &str) -> Result<(Node<'_>, &str)> {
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
        let (start, opener) = (self.rest, self.take(1));
        if depth > MAX_NESTING {
            return Err(Problem::limit(MAX_NESTING, "nested brackets").at(opener));
        }
        let (mut items, mut row_ends) = (Vec::new(), Vec::new());
        let (mut has_semicolon, mut previous) = (false, ',');
        loop {
            let unclosed = || Code::BadLiteral.because("this bracket is never closed").at(opener);
            let c = self.rest.chars().next().ok_or_else(unclosed)?;
            match c {
                ']' | '}' | ')' => {
                    self.take(1);
                    let written = &start[..start.len() - self.rest.len()];
                    return Ok(Node::List(into_rows(items, &row_ends, has_semicolon), written));
                }
                ',' if previous == ',' => {
                    return Err(Code::BadLiteral
                        .because("a value is missing here")
                        .at(self.take(1)));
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
            return Ok(Node::Bare(
                self.take(self.rest.find(ends).unwrap_or(self.rest.len())).into(),
            ));
        }
        let opener = self.take(first.len_utf8());
        let closer = self
            .rest
            .char_indices()
            .find(|&(_, c)| is_quote(c) || c == '\n')
            .filter(|&(_, c)| c != '\n');
        let (length, closer) = closer
            .ok_or_else(|| Code::BadLiteral.because("this quote is never closed").at(opener))?;
        let inner = self.take(length);
        self.take(closer.len_utf8());
        Ok(Node::Quoted(json_unescaped(inner)))
    }
}

/// Splits a list at MATLAB's row ends. Line ends count only if the rows come out even, since
/// NumPy also wraps a long flat list.
fn into_rows<'a>(
    mut items: Vec<Node<'a>>,
    row_ends: &[usize],
    has_semicolon: bool,
) -> Vec<Node<'a>> {
    let inner_ends = row_ends.strip_suffix(&[items.len()]).unwrap_or(row_ends);
    let Some(&width) = inner_ends.first() else { return items };
    let is_even =
        inner_ends.iter().chain([&items.len()]).zip(1..).all(|(&end, row)| end == row * width);
    if !has_semicolon && !is_even {
        return items;
    }
    let mut rows: Vec<_> =
        inner_ends.iter().rev().map(|&end| Node::List(items.split_off(end), "")).collect();
    rows.push(Node::List(items, ""));
    rows.reverse();
    rows
}
