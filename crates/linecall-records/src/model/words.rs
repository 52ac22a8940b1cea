//! Small pieces of English, and names made safe to show.

use std::borrow::Cow;
use std::fmt::Display;

use linecall::connect::Position;
use unicode_width::UnicodeWidthStr;

use super::spelling::trim;

/// Whether a character can move a cursor, end a line, reorder the text round it or break XML.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Text from a file or a name, with each character that could act on a terminal written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// Input as a message shows it: in quotes, safe to print, and cut if it is long.
pub fn quote(text: &str) -> String {
    let text = trim(text);
    let end = text.char_indices().nth(40).map_or(text.len(), |(index, _)| index);
    format!("`{}{}`", printable(&text[..end]), if end < text.len() { "…" } else { "" })
}

pub(crate) fn symbol_name(symbol: &str) -> String {
    if trim(symbol).is_empty() { "a blank".into() } else { quote(symbol) }
}

/// Lines that a program wrote, set in and safe to print.
pub fn quoted_lines(text: &str) -> String {
    text.lines().map(|line| format!("  | {}\n", printable(line))).collect()
}

/// A number of things, as in `1 game` and `2 games`.
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn capitalised(mut sentence: String) -> String {
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// `1, 2 and 3`, with any word for `and`.
pub fn listed(items: &[impl Display], and: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {and} {last}", joined(most, ", ")),
        _ => joined(items, ""),
    }
}

/// The first few of some names, in quotes.
pub(crate) fn some_of(names: &[impl AsRef<str>]) -> String {
    let mut shown: Vec<_> = names.iter().take(8).map(|name| quote(name.as_ref())).collect();
    shown.extend((names.len() > 8).then(|| format!("{} more", names.len() - 8)));
    listed(&shown, "and")
}

pub(crate) fn cell_name(at: Position) -> String {
    format!("row {}, column {}", at.row + 1, at.column + 1)
}

/// An argument as it must be typed in a shell.
pub(crate) fn shell_word(argument: &str) -> String {
    let argument = printable(argument);
    if argument.chars().all(|c| c.is_alphanumeric() || "=._-/,".contains(c)) {
        return argument.into_owned();
    }
    format!("'{}'", argument.replace('\'', r"'\''"))
}

/// Which numbers a train had open.
pub(crate) fn open_numbers(ends: &[[u8; 2]]) -> String {
    match ends {
        [[left, right]] if left == right => format!("only {left} was open"),
        [[left, right]] => format!("{left} and {right} were open"),
        _ => format!("{} was open, at both ends", joined(ends.iter().map(|pair| pair[0]), " or ")),
    }
}

/// Rows with the first column to the left, and the others to the right.
pub(crate) fn aligned(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(60);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let mut text = String::new();
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column].saturating_sub(cell.width()));
            text.extend(if column == 0 { [cell, &padding, ""] } else { ["  ", &padding, cell] });
        }
        text.push('\n');
    }
    text
}
