//! Input past the limits, and input that holds no records.

use std::io::{Cursor, Read, repeat};

use linecall_records::limits::*;
use linecall_records::{Input, Options, Task};

use crate::reading::*;
use crate::resaved::gzip;

fn refusal(task: Task, text: String) -> String {
    let reading = read(file(text), Options::new(task), pieces());
    assert_eq!(reading.problems.len(), 1, "{:?}", reading.records);
    format!("{}: {}", reading.problems[0].code(), reading.problems[0].cause())
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    let (boards, tiles) = (Task::ConnectJudge, Task::DominoesJudge);
    let brackets = "[".repeat(200_000);
    for (task, text, limit) in [
        (boards, brackets.clone(), MAX_NESTING),
        (tiles, brackets.clone(), MAX_NESTING),
        (boards, format!(r#"{{"board": {brackets}"#), MAX_NESTING),
        (boards, r#"{"moves": [], "rows": 4000000000}"#.into(), MAX_SIDE),
        (boards, "+\n".repeat(MAX_SIDE + 1), MAX_SIDE),
        (boards, "+".repeat(MAX_SIDE + 1), MAX_SIDE),
        (boards, "4".repeat(MAX_VALUES + 1), MAX_VALUES),
        (boards, format!(r#"{{"moves": [{}0]}}"#, "0,".repeat(MAX_VALUES)), MAX_VALUES),
        (tiles, "66 ".repeat(MAX_TILES + 1), MAX_TILES),
    ] {
        let message = refusal(task, text);
        assert!(
            message.starts_with("limit: ") && message.contains(&limit.to_string()),
            "{message}"
        );
    }
}

#[test]
fn the_largest_board_is_read() {
    let rows = ("+".repeat(MAX_SIDE) + "\n").repeat(MAX_SIDE - 1) + &"2".repeat(MAX_SIDE);
    let task = Task::ConnectJudge;
    assert_eq!(
        read(file(rows), Options::new(task), fields(task, &["outcome"])).records,
        ["second"]
    );
}

#[test]
fn an_oversize_line_loses_no_other_record() {
    let line = repeat(b'4').take(MAX_RECORD_BYTES as u64 + 1);
    let input = Input::reader(
        "file",
        Cursor::new("4455667\n").chain(line).chain(Cursor::new("\n4455667\n")),
    );
    let task = Task::ConnectAudit;
    assert_eq!(
        read(input, Options::new(task), fields(task, &["ending"])).records,
        ["line", "limit@2", "line"]
    );
}

#[test]
fn what_holds_no_records_says_what_it_is() {
    let junk: Vec<u8> = (0..=255).collect();
    for (bytes, code, word) in [
        (&b""[..], "no_records", "no record"),
        (b"\n# nothing yet\n", "no_records", "no record"),
        (b"<!DOCTYPE html>\n<html><body>404</body></html>", "not_records", "HTML"),
        (b"PK\x03\x04....", "cut_short", "zip"),
        (&junk, "not_records", "binary"),
        (&gzip(b"")[..8], "cut_short", "archive"),
    ] {
        for task in
            [Task::ConnectJudge, Task::ConnectAudit, Task::DominoesJudge, Task::DominoesAudit]
        {
            let problems = read(file(bytes), Options::new(task), pieces()).problems;
            assert!(
                problems.len() == 1
                    && problems[0].code() == code
                    && problems[0].cause().contains(word),
                "{problems:?}"
            );
        }
    }
}

#[test]
fn a_cut_archive_gives_its_whole_records_and_no_part_of_one() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut game = |_| format!("{}\n", (0..6).map(|_| rng.char('1'..='7')).collect::<String>());
    let archive = gzip((0..20_000).map(&mut game).collect::<String>().as_bytes());
    let mut records = audits(&archive[..archive.len() / 2]);
    assert_eq!(records.pop(), Some(format!("cut_short@{}", records.len() + 1)));
    assert!(records.len() > 5000 && records.iter().all(|record| record == "unfinished null 6"));
}
