//! Tells linecall's own output from any other file, so that a run replaces only the former.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};

use super::csv::CsvRow;
use crate::limits::MAX_RECORD_BYTES;
use crate::model::spelling::is_digits;
use crate::model::task::Task;
use crate::syntax::value::Object;

/// What an earlier run wrote into a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlierOutput {
    /// A report in any form but codes. It can be made again from its records.
    Report,
    /// Codes. Nothing tells them from games of a move or two.
    Codes,
    /// The records that this task converted.
    Records(Task),
}

impl EarlierOutput {
    /// `None` if the file holds anything else, or cannot be read.
    pub fn of(mut file: File) -> Option<EarlierOutput> {
        let mut head = Vec::new();
        (&mut file).take(4096).read_to_end(&mut head).and_then(|_| file.rewind()).ok()?;
        #[cfg(feature = "arrow")]
        if head.starts_with(b"PAR1") {
            let names = super::parquet::column_names(&file)?;
            let names: Vec<_> = names.iter().map(String::as_str).collect();
            let names = names.strip_suffix(&["error", "ok"]).unwrap_or(&names);
            return by_task(|task| starts_report(task, names));
        }
        let head = String::from_utf8_lossy(&head);
        let is_page =
            head.starts_with("<!doctype html>") && head.contains("<title>linecall</title>");
        let is_picture = head.starts_with("<svg ") && head.contains(r#"role="img" font-family="#);
        if is_page || is_picture || is_totals_table(&head) || is_text(&head) {
            return Some(EarlierOutput::Report);
        }
        let mut lines = lines(file);
        let first = lines.next()??;
        if first.starts_with('{') {
            let task = Task::ALL.iter().copied().find(|&task| is_converted(task, &first));
            // Someone may have added games of their own to converted ones.
            return match task {
                Some(task) => lines
                    .all(|line| line.is_some_and(|line| is_converted(task, &line)))
                    .then_some(EarlierOutput::Records(task)),
                None => is_report_line(&first).then_some(EarlierOutput::Report),
            };
        }
        let are_codes =
            || is_code(&first) && lines.all(|line| line.as_deref().is_some_and(is_code));
        by_task(|task| CsvRow::is_header(task, &first))
            .or_else(|| { are_codes }().then_some(EarlierOutput::Codes))
    }
}

/// Each line; `None` for one that cannot be read.
fn lines(file: File) -> impl Iterator<Item = Option<String>> {
    let mut reader = BufReader::new(file);
    std::iter::from_fn(move || {
        let mut line = String::new();
        match (&mut reader).take(MAX_RECORD_BYTES as u64).read_line(&mut line) {
            Ok(0) => None,
            read => Some(read.ok().filter(|_| line.pop() == Some('\n')).map(|_| line)),
        }
    })
}

fn by_task(wrote: impl Fn(Task) -> bool) -> Option<EarlierOutput> {
    let task = Task::ALL.iter().copied().find(|&task| wrote(task))?;
    Some(if task.writes_records() { EarlierOutput::Records(task) } else { EarlierOutput::Report })
}

/// Whether these are the names of a task's report, or of one from before its later fields were added.
fn starts_report(task: Task, names: &[&str]) -> bool {
    names.len() > task.verb().first_fields
        && task.report_names().take(names.len()).eq(names.iter().copied())
}

fn is_report_line(line: &str) -> bool {
    let Ok(object) = Object::parse(line) else { return false };
    let names: Vec<_> = object.members.iter().map(|member| member.name).collect();
    names.starts_with(&["source", "record", "error"])
        || by_task(|task| starts_report(task, &names)) == Some(EarlierOutput::Report)
}

/// A converted record starts with known keys, after its id, and has no space between its parts.
fn is_converted(task: Task, line: &str) -> bool {
    task.verb().record_starts.iter().any(|keys| {
        let Ok(object) = Object::parse(line) else { return false };
        let names = object.members.iter().map(|member| member.name);
        line.contains(&format!(r#","{}":"#, keys[1]))
            && names.clone().all(|name| task.report_names().any(|own| own == name))
            && names.skip_while(|&name| name == "id").take(keys.len()).eq(keys.iter().copied())
    })
}

/// No code has more than three digits but a score on a board of thousands of cells.
fn is_code(line: &str) -> bool {
    line == "?" || line.parse::<i16>().is_ok_and(|code| code.unsigned_abs() < 200)
}

fn is_totals_table(head: &str) -> bool {
    head.starts_with("records  ") && head.contains("\nunreadable  ")
        || head.starts_with("phase  ") && head.contains("\nKept is the share of moves")
}

/// Totals in words, or a record's place, some sentences and then its picture.
fn is_text(head: &str) -> bool {
    let are_totals = |text: &str| {
        text.split_once(" record").is_some_and(|(count, rest)| {
            is_digits(count) && (rest.starts_with(": ") || rest.starts_with("s: "))
        }) && (text.contains("\nNo fault ") || text.contains("\nFaults: "))
    };
    let block = head.split("\n\n").next().unwrap_or_default();
    let (words, picture) = block.split_at(block.find("\n  ").unwrap_or(block.len()));
    let is_sentence = |line: &str| {
        line.starts_with(char::is_uppercase) && line.contains(' ') && line.ends_with('.')
            || line.starts_with("Reachable: ")
    };
    let is_drawn = |top: &str| {
        let mut columns = top.split_whitespace().map(str::parse::<usize>);
        let left = columns.next().and_then(Result::ok).filter(|_| top.starts_with("    "));
        left.is_some_and(|left| columns.zip(left + 1..).all(|(column, next)| column == Ok(next)))
            || top.trim_start().starts_with(['[', '<', 'R'])
            || top.starts_with("  tile ")
    };
    // A hand with no tile laid has no picture.
    let is_bare = || words.lines().skip(1).all(is_sentence);
    are_totals(head)
        || words.lines().take(2).any(is_sentence)
            && picture.lines().nth(1).map_or_else(is_bare, is_drawn)
}
