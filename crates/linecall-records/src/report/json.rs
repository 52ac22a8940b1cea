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
    pub(super) code: &'static str,
    pub(super) message: String,
    pub(super) line: Option<u64>,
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
    /// Whether it is a record, which has no place and no null.
    is_record: bool,
}

impl JsonLine {
    /// The line of a ruling.
    pub fn of_ruling(task: Task, ruling: &dyn Ruling) -> JsonLine {
        let mut members = [String::with_capacity(128), String::new()];
        for (index, (name, value)) in ruling.report().fields().into_iter().enumerate() {
            let value = to_json(value);
            if !task.writes_records() || value != "null" {
                members[usize::from(index >= task.verb().first_fields)]
                    .extend([",\"", name, "\":", &value]);
            }
        }
        JsonLine { members, is_record: task.writes_records() }
    }

    /// The line of a record that could not be read.
    pub fn of_problem(problem: &Problem) -> JsonLine {
        JsonLine {
            members: [
                format!(",\"error\":{}", to_json(&ErrorReport::from(problem))),
                String::new(),
            ],
            is_record: false,
        }
    }

    /// The whole object, with no line end.
    pub fn at(&self, place: &Place) -> String {
        let (source, id, line) =
            (to_json(&*place.source), to_json(&place.id), to_json(&place.source_line));
        let [first, later] = &self.members;
        if self.is_record {
            let members = first.strip_prefix(',').unwrap_or_default().to_owned() + later;
            return if place.id.is_some() {
                format!(r#"{{"id":{id},{members}}}"#)
            } else {
                format!("{{{members}}}")
            };
        }
        format!(
            r#"{{"source":{source},"record":{}{first},"id":{id},"source_line":{line}{later}}}"#,
            place.record
        )
    }
}
