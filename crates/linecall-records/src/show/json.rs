//! The JSON Lines form of a report.

use serde::Serialize;

use super::words::is_unsafe;
use crate::options::Task;
use crate::problem::Problem;
use crate::rule::Finding;
use crate::run::Place;

pub(crate) fn to_json(value: &impl Serialize) -> String {
    // Nothing that is reported has keys other than strings, which is the only way to fail.
    let json = serde_json::to_string(value).unwrap_or_default();
    if !json.contains(is_unsafe) {
        return json;
    }
    json.chars()
        .map(|c| if is_unsafe(c) { format!("\\u{:04x}", c as u32) } else { c.into() })
        .collect()
}

/// The members of a finding's JSON object, for [`json_line`].
pub fn json_members(task: Task, finding: &dyn Finding) -> String {
    let mut members = String::new();
    for (name, value) in task.fields().iter().zip(finding.fields()) {
        members.extend([if members.is_empty() { "\"" } else { ",\"" }, name, "\":", &value]);
    }
    members
}

/// The member of an unreadable record's JSON object, for [`json_line`].
pub fn error_members(problem: &Problem) -> String {
    let (code, message, line) =
        (problem.code(), to_json(&problem.to_string()), to_json(&problem.line()));
    format!(r#""error":{{"code":"{code}","message":{message},"line":{line}}}"#)
}

/// A record's whole object. Its place is known only after its finding is made, and so is added here.
pub fn json_line(place: &Place, members: &str) -> String {
    format!(r#"{{"source":{},"record":{},{members}}}"#, to_json(&&*place.source), place.record)
}
