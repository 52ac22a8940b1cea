//! The CSV form of a report: the JSON fields as columns, with lists and objects left as JSON.

use std::borrow::Cow;

use super::json::to_json;
use crate::model::options::Task;
use crate::model::place::Place;
use crate::model::problem::Problem;
use crate::model::spelling::needs_formula_guard;
use crate::model::words::{joined, printable};
use crate::verbs::ruling::Ruling;

const ERROR_COLUMNS: [&str; 3] = ["error_code", "error_message", "error_line"];

/// A row of a CSV report. It is written on a worker thread, before its place is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CsvRow {
    /// The fields before the record's id, and those after, each with a comma in front.
    fields: [String; 2],
    /// Whether it is a record, which has no place.
    is_record: bool,
}

impl CsvRow {
    /// The names of the columns, with no line end.
    pub fn header(task: Task) -> String {
        if task.writes_records() {
            return joined(task.report_names(), ",");
        }
        let (first, later) = task.verb().fields.split_at(task.verb().first_fields);
        [&["source", "record"], first, &ERROR_COLUMNS, &["id", "source_line"], later]
            .concat()
            .join(",")
    }

    /// Whether a line is that header, or one from before the task's later fields were added.
    pub(super) fn is_header(task: Task, line: &str) -> bool {
        let rest = CsvRow::header(task).strip_prefix(line).map(str::to_owned);
        line.matches(',').count() >= task.verb().first_fields
            && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(','))
    }

    /// The row of a ruling.
    pub fn of_ruling(task: Task, ruling: &dyn Ruling) -> CsvRow {
        let mut fields = [String::with_capacity(64), String::new()];
        for (index, (_, value)) in ruling.report().fields().into_iter().enumerate() {
            let json = to_json(value);
            let field = match json.as_bytes() {
                b"null" => String::new(),
                [b'"', ..] => text_field(&serde_json::from_str::<String>(&json).unwrap_or(json)),
                _ => quoted(&json).into_owned(),
            };
            fields[usize::from(index >= task.verb().first_fields)].extend([",", &field]);
        }
        fields[0] += &",".repeat(if task.writes_records() { 0 } else { ERROR_COLUMNS.len() });
        CsvRow { fields, is_record: task.writes_records() }
    }

    /// The row of a record that could not be read.
    pub fn of_problem(task: Task, problem: &Problem) -> CsvRow {
        let (first, all) = (task.verb().first_fields, task.verb().fields.len());
        let error = format!(
            ",{},{},{}",
            problem.code(),
            text_field(&problem.to_string()),
            number_field(problem.line())
        );
        CsvRow { fields: [",".repeat(first) + &error, ",".repeat(all - first)], is_record: false }
    }

    /// The whole row, with no line end.
    pub fn at(&self, place: &Place) -> String {
        let (source, id) =
            (text_field(&place.source), text_field(place.id.as_deref().unwrap_or_default()));
        let [first, later] = &self.fields;
        if self.is_record {
            return id + first + later;
        }
        format!("{source},{}{first},{id},{}{later}", place.record, number_field(place.source_line))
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
