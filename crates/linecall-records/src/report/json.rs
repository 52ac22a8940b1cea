//! The JSON Lines form of a report.

use serde::Serialize;

use super::order::{OwnFields, Slot};
use crate::model::place::Place;
use crate::model::problem::Problem;
use crate::model::task::Task;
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
pub struct JsonLine(OwnFields);

fn add_member(line: &mut String, name: &str, json: &str) {
    line.extend([",\"", name, "\":", json]);
}

impl JsonLine {
    /// The line of a ruling. That of a record has no null.
    pub fn of_ruling(task: Task, ruling: &dyn Ruling) -> JsonLine {
        let (report, has_nulls) = (ruling.report(), !task.writes_records());
        JsonLine(OwnFields::new(task, report.fields(), "", |(name, value), line| {
            let value = to_json(value);
            if has_nulls || value != "null" {
                add_member(line, name, &value);
            }
        }))
    }

    /// The line of a record that could not be read.
    pub fn of_problem(task: Task, problem: &Problem) -> JsonLine {
        let mut error = format!(",\"error\":{}", to_json(&ErrorReport::from(problem)));
        problem.legal().into_iter().for_each(|legal| add_member(&mut error, "legal", legal));
        JsonLine(OwnFields::new(task, None, &error, |(), _| {}))
    }

    /// The whole object, with no line end.
    pub fn at(&self, place: &Place) -> String {
        let mut line = self.0.joined(|slot, line| match slot {
            Slot::Source => add_member(line, "source", &to_json(&*place.source)),
            Slot::Record => add_member(line, "record", itoa::Buffer::new().format(place.record)),
            Slot::Id if place.id.is_none() && self.0.is_record() => {}
            Slot::Id => add_member(line, "id", &to_json(&place.id)),
            _ => add_member(line, "source_line", &to_json(&place.source_line)),
        });
        line.replace_range(..line.len().min(1), "{");
        line + "}"
    }
}
