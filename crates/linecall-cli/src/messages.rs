//! What goes to standard error. If that cannot be written, the exit code still tells.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use linecall_records::{Place, Problem, Summary, printable};
use unicode_width::UnicodeWidthStr;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const REMARK: Style = Style::new().bold();

pub(crate) fn say(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub(crate) fn failure(cause: &str) {
    say(&format!("{ERROR}error{ERROR:#}: {cause}\n"));
}

pub(crate) fn note(source: &str, note: &str) {
    say(&format!("{REMARK}note{REMARK:#}: {}: {note}\n", printable(source)));
}

/// The totals of `convert`, whose output has room for nothing but records.
pub(crate) fn converted(written: u64, summary: &Summary) {
    let (records, faulty, unreadable) = (summary.records(), summary.faulty(), summary.unreadable());
    say(&format!(
        "Wrote {written} of {records}: {faulty} faulty and {unreadable} unreadable in all.\n"
    ));
}

/// A place as editors and terminals link it, and the record's id, or its number where that differs.
pub(crate) fn place(place: &Place, column: Option<usize>) -> String {
    let mut text = printable(&place.source).into_owned();
    text.extend(place.line.map(|line| format!(":{line}")));
    text.extend(column.map(|column| format!(":{column}")));
    match &place.id {
        Some(id) => {
            text += &format!(" (id {})", printable(id).chars().take(60).collect::<String>())
        }
        None if place.line.unwrap_or(1) != place.record => {
            text += &format!(" (record {})", place.record)
        }
        None => {}
    }
    text
}

pub(crate) fn problem(at: Option<&Place>, problem: &Problem) {
    let at = at.map_or(String::new(), |at| place(at, problem.column()) + ": ");
    let mut text = format!("{ERROR}error{ERROR:#}: {at}{}\n", problem.cause());
    if let Some(excerpt) = problem.excerpt() {
        let (indent, marks) =
            (" ".repeat(excerpt.before.width()), "^".repeat(excerpt.offending.width().max(1)));
        text += &format!("  | {}{}{}\n", excerpt.before, excerpt.offending, excerpt.after);
        text += &format!("  | {indent}{ERROR}{marks}{ERROR:#}\n");
    }
    text.extend(problem.hints().iter().map(|hint| format!("  {REMARK}hint{REMARK:#}: {hint}\n")));
    say(&text);
}
