//! The CSV form of a report: the JSON fields as columns, with lists and objects left as JSON.

use std::borrow::Cow;

use linecall_records::{Finding, Problem, Task, printable};

const ERROR_COLUMNS: [&str; 3] = ["error_code", "error_message", "error_line"];

pub(crate) fn header(task: Task) -> String {
    [&["source", "record"], task.fields(), &ERROR_COLUMNS].concat().join(",")
}

pub(crate) fn source_field(source: &str) -> String {
    row([inert(source)])
}

pub(crate) fn verdict_fields(finding: &dyn Finding) -> String {
    let field = |json: String| match json.as_bytes() {
        b"null" => String::new(),
        [b'"', ..] => inert(&serde_json::from_str::<String>(&json).unwrap_or(json)).into_owned(),
        _ => json,
    };
    row(finding
        .fields()
        .into_iter()
        .map(field)
        .chain(ERROR_COLUMNS.map(|_| String::new()))
        .map(Cow::Owned))
}

pub(crate) fn error_fields(task: Task, problem: &Problem) -> String {
    let line = problem.line().map_or(String::new(), |line| line.to_string());
    let message = problem.to_string();
    row(task.fields().iter().map(|_| "".into()).chain([
        problem.code().into(),
        inert(&message),
        line.into(),
    ]))
}

/// Text that a spreadsheet will not take for a formula. A lone `-` is none.
fn inert(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    if text != "-" && text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text
    }
}

fn row<'a>(fields: impl IntoIterator<Item = Cow<'a, str>>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    for field in fields {
        let _ = writer.write_field(field.as_bytes());
    }
    let _ = writer.write_record(None::<&[u8]>);
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).trim_end_matches('\n').into()
}
