//! The JSON Lines form of a report.

use serde::Serialize;

use crate::model::options::Task;
use crate::model::place::Place;
use crate::model::problem::Problem;
use crate::model::words::is_unsafe;
use crate::verbs::ruling::Ruling;

pub(crate) fn to_json(value: &(impl Serialize + ?Sized)) -> String {
    // Nothing that is reported has keys other than strings, which is the only way to fail.
    let json = serde_json::to_string(value).unwrap_or_default();
    if json.is_ascii() && !json.contains('\x7F') || !json.contains(is_unsafe) {
        return json;
    }
    json.chars()
        .map(|c| if is_unsafe(c) { format!("\\u{:04x}", c as u32) } else { c.into() })
        .collect()
}

/// What stands in a report's `error`.
#[derive(Serialize)]
pub(crate) struct ErrorReport {
    code: &'static str,
    message: String,
    line: Option<u64>,
}

impl From<&Problem> for ErrorReport {
    fn from(problem: &Problem) -> ErrorReport {
        ErrorReport { code: problem.code(), message: problem.to_string(), line: problem.line() }
    }
}

/// A line of a JSON Lines report. It is written on a worker thread, before its place is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonLine {
    /// The members before the record's id, and those after, each with a comma in front.
    members: [String; 2],
}

impl JsonLine {
    /// The line of a ruling.
    pub fn of_ruling(task: Task, ruling: &dyn Ruling) -> JsonLine {
        let mut members = [String::with_capacity(128), String::new()];
        for (index, (name, value)) in ruling.report().fields().into_iter().enumerate() {
            members[usize::from(index >= task.verb().first_fields)].extend([
                ",\"",
                name,
                "\":",
                &to_json(value),
            ]);
        }
        JsonLine { members }
    }

    /// The line of a record that could not be read.
    pub fn of_problem(problem: &Problem) -> JsonLine {
        JsonLine {
            members: [
                format!(",\"error\":{}", to_json(&ErrorReport::from(problem))),
                String::new(),
            ],
        }
    }

    /// The whole object, with no line end.
    pub fn at(&self, place: &Place) -> String {
        let (source, id, line) =
            (to_json(&*place.source), to_json(&place.id), to_json(&place.source_line));
        let [first, later] = &self.members;
        format!(
            r#"{{"source":{source},"record":{}{first},"id":{id},"source_line":{line}{later}}}"#,
            place.record
        )
    }
}
