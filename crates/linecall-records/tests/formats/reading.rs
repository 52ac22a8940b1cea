//! Runs a task over bytes, and gives each record in a form that is short to expect.

use linecall_records::*;
use serde_json::Value;

pub(crate) struct Reading {
    /// What was made of each record, or `code@line` if it could not be read.
    pub(crate) records: Vec<String>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) notes: Vec<String>,
    pub(crate) summary: Summary,
}

pub(crate) fn read(input: Input, mut options: Options, detail: Detail<String>) -> Reading {
    options.standings = true;
    let (mut records, mut problems, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    let mut referee = Referee::new(vec![input], options, detail);
    for call in std::iter::from_fn(|| referee.next_calls()).flatten() {
        match call {
            Call::Verdict(_, text) => records.push(text),
            Call::Codes(codes) => records.extend(codes.lines().map(String::from)),
            Call::Note(_, note) => notes.push(note.text().into()),
            Call::Unreadable(_, problem) => {
                records.push(format!("{}@{}", problem.code(), problem.line().unwrap_or(0)));
                problems.push(problem);
            }
        }
    }
    Reading { records, problems, notes, summary: referee.summary().clone() }
}

pub(crate) fn file(bytes: impl AsRef<[u8]>) -> Input {
    Input::bytes("file", bytes.as_ref())
}

pub(crate) fn sized(task: Task, rows: usize, columns: usize, x: usize) -> Options {
    let mut options = Options::new(task);
    for (name, value) in [("rows", rows), ("columns", columns), ("x", x)] {
        options.set(name, name, &Datum::Integer(value as i64)).unwrap();
    }
    options
}

/// Shows a board as `00/12`, and a train as its tiles in ascending order, such as `1-2 2-6`.
pub(crate) fn pieces() -> Detail<String> {
    Detail::each(|ruling| match ruling.picture() {
        Picture::Board(board) => {
            let row = |cells: &Vec<u8>| cells.iter().map(u8::to_string).collect::<String>();
            Some(board.rows.iter().map(row).collect::<Vec<_>>().join("/"))
        }
        Picture::Train(train) => {
            let mut tiles: Vec<_> =
                train.train.iter().map(|&[a, b]| (a.min(b), a.max(b))).collect();
            tiles.sort_unstable();
            Some(tiles.iter().map(|(a, b)| format!("{a}-{b}")).collect::<Vec<_>>().join(" "))
        }
        other => panic!("{other:?}"),
    })
}

/// Shows these fields of a line of JSON, with spaces between them and each fault as `code@move`.
fn shown(line: &str, names: &[&str]) -> String {
    let object: Value = serde_json::from_str(line).unwrap();
    let show = |&name: &&str| match &object[name] {
        Value::Array(faults) if name == "faults" => {
            faults.iter().map(|fault| format!("{}@{}", fault["code"], fault["move"])).collect()
        }
        value => vec![value.to_string()],
    };
    names.iter().flat_map(show).collect::<Vec<_>>().join(" ").replace('"', "")
}

/// A ruling's line of JSON Lines, at no place in particular.
pub(crate) fn json_line(task: Task, ruling: &dyn Ruling) -> String {
    let place = Place { source: "file".into(), record: 1, line: None, id: None, source_line: None };
    JsonLine::of_ruling(task, ruling).at(&place)
}

/// Some of a verb's own fields.
pub(crate) fn fields(task: Task, names: &'static [&'static str]) -> Detail<String> {
    Detail::each(move |ruling| Some(shown(&json_line(task, ruling), names)))
}

/// Any fields of each record's report.
pub(crate) fn reports(task: Task, text: &str, names: &[&str]) -> Vec<String> {
    let detail = Detail::each(move |ruling| Some(JsonLine::of_ruling(task, ruling)));
    let mut referee = Referee::new(vec![file(text)], Options::new(task), detail);
    let calls = std::iter::from_fn(|| referee.next_calls()).flatten();
    let show = |call: Call<JsonLine>| match call {
        Call::Verdict(place, line) => Some(shown(&line.at(&place), names)),
        Call::Unreadable(_, problem) => {
            Some(format!("{}@{}", problem.code(), problem.line().unwrap_or(0)))
        }
        _ => None,
    };
    calls.filter_map(show).collect()
}

pub(crate) fn boards_with(options: Options, bytes: impl AsRef<[u8]>) -> Reading {
    read(file(bytes), options, pieces())
}

pub(crate) fn boards(bytes: impl AsRef<[u8]>) -> Vec<String> {
    boards_with(Options::new(Task::ConnectJudge), bytes).records
}

pub(crate) fn audits_with(options: Options, bytes: impl AsRef<[u8]>) -> Reading {
    read(file(bytes), options, fields(Task::ConnectAudit, &["ending", "winner", "moves", "faults"]))
}

pub(crate) fn audits(bytes: impl AsRef<[u8]>) -> Vec<String> {
    audits_with(Options::new(Task::ConnectAudit), bytes).records
}

/// Checks every case before it fails, so that one run shows them all.
#[track_caller]
pub(crate) fn check<T: AsRef<str>>(
    read: impl Fn(&str) -> Vec<String>,
    cases: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) {
    let wrong = cases.into_iter().filter_map(|(text, expected)| {
        let (text, expected) = (text.as_ref(), expected.as_ref());
        let found = read(text).join("; ");
        (found != expected).then(|| format!("{text:?}\n  gave {found}\n  not  {expected}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}
