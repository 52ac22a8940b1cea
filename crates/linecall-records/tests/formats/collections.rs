//! Records inside one object: in a list under a key, or each under its id.

use linecall_records::{Options, Task};

use crate::reading::{audits, audits_with, boards_with, reports};

const WON: &str = r#"{"moves": [3, 3, 4, 4, 5, 5, 6], "winner": 1}"#;
const FALSELY_WON: &str = r#"{"moves": [3, 3, 4, 4, 5, 5, 6], "winner": 2}"#;
const VERDICTS: [&str; 2] = ["line 1 7", "line 1 7 wrong_result@null"];

fn mapped(task: Task, role: &str, field: &str) -> Options {
    let mut options = Options::new(task);
    options.map_role(role, field).unwrap();
    options
}

#[test]
fn an_object_of_nothing_but_records_gives_each_with_its_key_and_line() {
    let keyed =
        format!("{{\n\"a\": {WON},\n\"b\": {FALSELY_WON},\n\"c\": {{\"moves\": [\"?\"]}}\n}}");
    assert_eq!(audits(&keyed), [VERDICTS[0], VERDICTS[1], "bad_move@4"]);
    assert_eq!(reports(Task::ConnectAudit, &keyed, &["id", "source_line"])[..2], ["a 2", "b 3"]);

    let with_more = format!(r#"{{"a": {WON}, "b": {WON}, "rules": {{"x": 5}}}}"#);
    assert_eq!(audits(with_more), ["missing_field@1"]);
}

#[test]
fn the_one_hint_for_records_under_a_key_reads_them_all() {
    for (path, text) in [
        ("games", format!(r#"{{"count": 2, "games": [{WON}, {FALSELY_WON}]}}"#)),
        ("data.all", format!(r#"{{"data": {{"all": {{"a": {WON}, "b": {FALSELY_WON}}}}}}}"#)),
    ] {
        let refused = audits_with(Options::new(Task::ConnectAudit), &text);
        let hint = format!("with `--map moves={path}`, it reads 2 records: 1 won and 1 faulty");
        assert_eq!(refused.problems[0].hints(), [hint]);
        assert_eq!(audits_with(mapped(Task::ConnectAudit, "moves", path), &text).records, VERDICTS);
    }
}

#[test]
fn a_setting_beside_the_list_holds_for_each_record_and_a_result_for_none() {
    let audit = |beside: &str| {
        let games = r#"[{"moves": [0, 0, 1, 1, 2]}, {"moves": [0, 0, 1, 1, 2], "x": 4}, 7]"#;
        let text = format!(r#"{{{beside}, "games": {games}}}"#);
        audits_with(mapped(Task::ConnectAudit, "moves", "games"), text).records
    };
    assert_eq!(audit(r#""x": 3, "winner": 2"#), ["line 1 5", "unfinished null 5", "bad_field@1"]);
    assert!(audit(r#""config": {"winLength": 3}"#)[0].starts_with("ambiguous"));
}

#[test]
fn a_history_of_boards_is_offered_as_boards_and_not_as_moves() {
    let step = |board| format!(r#"{{"board": "{board}", "selectedColumn": 3}}"#);
    let steps = ["000/000/100", "000/200/100", "000/200/110"].map(step).join(", ");
    let text = format!(r#"{{"history": [{steps}]}}"#);
    let refused = boards_with(Options::new(Task::ConnectJudge), &text);
    assert!(refused.problems[0].hints()[0].starts_with("with `--map board=history`, it reads 3"));
    let read = boards_with(mapped(Task::ConnectJudge, "board", "history"), &text);
    assert_eq!(read.records, ["000/000/100", "000/200/100", "000/200/110"]);
}
