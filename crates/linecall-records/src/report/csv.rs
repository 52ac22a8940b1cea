//! The CSV form of a report: the JSON fields as columns, with lists and objects left as JSON.

use std::borrow::Cow;

use super::json::to_json;
use super::order::{OwnFields, Slot};
use crate::model::place::Place;
use crate::model::problem::Problem;
use crate::model::spelling::needs_formula_guard;
use crate::model::task::Task;
use crate::model::words::{joined, printable};
use crate::verbs::ruling::Ruling;

const ERROR_COLUMNS: [&str; 3] = ["error_code", "error_message", "error_line"];

/// A row of a CSV report. It is written on a worker thread, before its place is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CsvRow(OwnFields);

impl CsvRow {
    /// The names of the columns, with no line end.
    pub fn header(task: Task) -> String {
        joined(task.names_with(&ERROR_COLUMNS), ",")
    }

    /// Whether a line is that header, or one from before the task's later fields were added.
    #[cfg(feature = "files")]
    pub(super) fn is_header(task: Task, line: &str) -> bool {
        let rest = CsvRow::header(task).strip_prefix(line).map(str::to_owned);
        line.matches(',').count() >= task.verb().first_fields
            && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(','))
    }

    /// The row of a ruling.
    pub fn of_ruling(task: Task, ruling: &dyn Ruling) -> CsvRow {
        let report = ruling.report();
        CsvRow(OwnFields::new(task, report.fields(), ",,,", |(_, value), row| {
            let json = to_json(value);
            let field = match json.as_bytes() {
                b"null" => String::new(),
                [b'"', ..] => text_field(&serde_json::from_str::<String>(&json).unwrap_or(json)),
                _ => quoted(&json).into_owned(),
            };
            row.extend([",", &field]);
        }))
    }

    /// The row of a record that could not be read.
    pub fn of_problem(task: Task, problem: &Problem) -> CsvRow {
        let error = format!(
            ",{},{},{}",
            problem.code(),
            text_field(&problem.to_string()),
            number_field(problem.line())
        );
        CsvRow(OwnFields::new(task, task.verb().report.names, &error, |_, row| row.push(',')))
    }

    /// The whole row, with no line end.
    pub fn at(&self, place: &Place) -> String {
        let mut row = self.0.joined(|slot, row| {
            let field = match slot {
                Slot::Source => text_field(&place.source),
                Slot::Record => place.record.to_string(),
                Slot::Id => text_field(place.id.as_deref().unwrap_or_default()),
                _ => number_field(place.source_line),
            };
            row.extend([",", &field]);
        });
        row.remove(0);
        row
    }
}

fn number_field(number: Option<u64>) -> String {
    number.map_or(String::new(), |number| number.to_string())
}

fn text_field(text: &str) -> String {
    let text = printable(text);
    quoted(&if needs_formula_guard(&text) { format!("'{text}").into() } else { text }).into_owned()
}

/// A field has no line end in it, since those are written as escapes.
fn quoted(field: &str) -> Cow<'_, str> {
    if field.contains([',', '"']) || field.starts_with(' ') {
        format!("\"{}\"", field.replace('"', "\"\"")).into()
    } else {
        field.into()
    }
}
