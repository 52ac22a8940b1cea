//! Connect X records as JSON.

use linecall_records::{Options, Task};

use crate::reading::*;

#[test]
fn a_board_may_be_rows_cells_or_flat() {
    let forms = [
        r#"{"board": ["+1+", "212"]}"#,
        r#"{"board": "+1+/212"}"#,
        r#"{"board": [[0, 1, 0], [2, 1, 2]]}"#,
        r#"{"board": [[0.0, 1.0, 0.0], [-1.0, 1.0, -1.0]]}"#,
        r#"{"board": [[null, "x", null], ["o", "x", "o"]]}"#,
        r#"{"board": [0, 1, 0, 2, 1, 2], "rows": 2, "columns": 3}"#,
        r#"{"board": "010212", "rows": 2, "columns": 3}"#,
        r#"{"board": ["\u26aa\ud83d\udd34\u26aa", "\ud83d\udfe1\ud83d\udd34\ud83d\udfe1"]}"#,
        r#"{"board": ["212", "+1+"], "bottom_first": true}"#,
        r#"{"board": [".b.", "aba"], "symbols": [".", "b", "a"]}"#,
        r#"{"id": {"board": 3}, "Board": ["+1+", "212"], "other": [[{}]]}"#,
        "{\n  \"board\": [\n    \"+1+\",\n    \"212\"\n  ]\n}\n",
        r#"[{"board": ["+1+", "212"]}]"#,
        "Exported boards\n# one a line\n{\"board\": [\"+1+\", \"212\"]}\n",
    ];
    check(|text| boards(text), forms.map(|form| (form, "010/212")));
}

#[test]
fn a_damaged_record_loses_no_other() {
    let good = r#"{"board": ["12"]}"#;
    let damaged = [
        (r#"{"board": ["12"]"#, "bad_json"),
        (r#"{"board": ["12}"#, "bad_json"),
        (r#"{"board": ["12"], "board": ["21"]}"#, "bad_json"),
        (r#"{"board": ["12"], "x": 0}"#, "bad_size"),
        (r#"{"board": ["12"], "x": 2.5}"#, "bad_field"),
        (r#"{"board": ["12"], "rows": 6}"#, "bad_field"),
        (r#"{"board": ["12"], "winner": 3}"#, "bad_field"),
        (r#"{"board": [1, 2]}"#, "bad_size"),
        (r#"{"board": 12}"#, "bad_field"),
        (r#"{"board": []}"#, "bad_size"),
        (r#"{"moves": [1, 2.5]}"#, "bad_move"),
        (r#"{"moves": [1, null]}"#, "bad_move"),
        (r#"{"cells": ["12"]}"#, "missing_field"),
        ("12", "bad_field"),
    ];
    for (bad, code) in damaged {
        check(
            |text| boards(text),
            [
                (format!("{good}\n{bad}\n{good}\n"), format!("12; {code}@2; 12")),
                (format!("{bad}\n{good}\n{good}\n"), format!("{code}@1; 12; 12")),
                (format!("[\n{good},\n{bad},\n{good}\n]\n"), format!("12; {code}@3; 12")),
            ],
        );
    }
    assert_eq!(boards(format!("[{good},\n{good}")), ["12", "12", "cut_short@2"]);
}

#[test]
fn text_that_starts_with_a_wide_character_is_refused() {
    let mut options = Options::new(Task::ConnectAudit);
    options.format = Some(linecall_records::Format::Json);
    let input = linecall_records::Input::bytes("input", "‣慬潹\n".as_bytes());
    let mut referee = linecall_records::Referee::<()>::new(
        vec![input],
        options,
        linecall_records::Detail::Totals,
    );
    while referee.next_calls().is_some() {}
    assert_eq!(referee.summary().unreadable(), 1);
}

#[test]
fn claims_are_checked_against_moves_and_boards() {
    check(
        |text| audits(text),
        [
            (r#"{"moves": "4455667", "winner": 1}"#, "line 1 7"),
            (r#"{"moves": "4455667", "winner": null}"#, "line 1 7"),
            (r#"{"moves": "4455667", "winner": 2}"#, "line 1 7 wrong_result@null"),
            (r#"{"moves": "4455667", "winner": 2, "first": 2}"#, "line 2 7"),
            (r#"{"moves": "4455667", "winner": 1, "forfeit": true}"#, "line 1 7 wrong_result@null"),
            (r#"{"moves": "44", "winner": 0}"#, "unfinished null 2 wrong_result@null"),
            (r#"{"moves": [3, 9], "winner": 1, "forfeit": true}"#, "forfeit 1 1"),
            (
                r#"{"moves": [3, -1], "winner": 1}"#,
                "unfinished null 1 no_such_column@1 wrong_result@null",
            ),
            (r#"{"moves": []}"#, "unfinished null 0"),
            (r#"{"moves": [0, 1], "rows": 1, "columns": 2, "winner": 0}"#, "draw null 2"),
            (r#"{"moves": [0, 1], "board": ["21+"]}"#, "unfinished null 2 wrong_board@null"),
            (r#"{"board": ["22+", "111"], "x": 3, "winner": 1}"#, "line 1 null"),
            (
                r#"{"board": ["222", "111"], "x": 3, "winner": 1}"#,
                "line null null wrong_result@null",
            ),
        ],
    );
}

#[test]
fn a_record_s_own_values_win_over_the_options() {
    let reading = audits_with(
        sized(Task::ConnectAudit, 1, 1, 9),
        r#"{"moves": [0, 1, 0], "rows": 2, "columns": 2, "x": 2}"#,
    );
    assert_eq!(reading.records, ["line 1 3"]);
}

#[test]
fn standings_count_each_named_player() {
    let games = r#"{"moves": "4455667", "players": ["ann", "bob"]}
{"moves": "4", "forfeit": true, "players": ["ann", "bob"]}
{"moves": [0, 1], "rows": 1, "columns": 2, "players": ["bob", "cy"]}"#;
    let summary = audits_with(Options::new(Task::ConnectAudit), games).summary;
    let standings: Vec<_> = summary.standings().collect();
    assert_eq!(
        standings,
        [("ann", &[2, 0, 0, 0][..]), ("bob", &[0, 1, 2, 1]), ("cy", &[0, 1, 0, 0])]
    );
}

#[test]
fn python_s_nan_is_ignored_or_refused_like_any_other_word() {
    check(
        |text| audits(text),
        [
            (
                r#"{"moves": [3], "score": NaN, "range": [-Infinity, Infinity]}"#,
                "unfinished null 1",
            ),
            (r#"{"note": "\"NaN", "moves": [3], "winner": NaN}"#, "unfinished null 1"),
            (r#"{"moves": [3, NaN]}"#, "bad_move@1"),
            (r#"{"moves": [3], "x": Infinity}"#, "bad_field@1"),
        ],
    );
}

#[test]
fn a_first_line_that_lost_its_brace_is_one_record() {
    assert_eq!(audits("\"moves\": [3]}\n{\"moves\": [3]}\n"), ["bad_field@1", "unfinished null 1"]);
}
