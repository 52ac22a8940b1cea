//! A claim or a rule that cannot be read is refused, and one that can is read however it is spelt.

use linecall_records::{Options, Task};

use crate::reading::*;

/// Seat 0 goes out, and scores the 4 pips that seat 1 has left.
const HAND: &str = r#""hand_size": 2, "hands": [["1-2", "1-3"], ["2-3", "0-4"]], "moves": [
    {"player": 0, "tile": "1-2"}, {"player": 1, "tile": "2-3"}, {"player": 0, "tile": "1-3"}]"#;

fn hands(text: &str) -> Vec<String> {
    reports(Task::DominoesAudit, text, &["points", "faults"])
}

#[test]
fn in_a_hand_of_dominoes() {
    let with = |more: &str| hands(&format!("{{{more}, {}}}", HAND.replace('\n', "")));
    check(
        with,
        [
            (r#""players": ["Ann", "Bo"], "winner": "Bob""#, "bad_field@1"),
            (r#""winner": 5"#, "bad_field@1"),
            (r#""winner": 1, "result": {"winner": 0}"#, "bad_field@1"),
            (r#""result": {"score": 4}"#, "bad_field@1"),
            (r#""result": {"points": "4 pts"}"#, "bad_field@1"),
            (r#""result": {"points": 4, "why": "out"}"#, "4"),
            (r#""rules": {"preset": "block", "reserv": 2}"#, "bad_field@1"),
            (r#""rules": {"capicúa": 25, "target": 100, "other": null}"#, "29"),
            (r#""capic\u00faa": 25"#, "29"),
            ("\"CAPICU\u{301}A\": 25", "29"),
            (r#""capicua": "yes""#, "bad_field@1"),
            (r#""capicua": "1.000""#, "ambiguous@1"),
            (r#""teams": ["Red", "Blue"]"#, "bad_field@1"),
            (r#""target": "1,000""#, "ambiguous@1"),
            (r#""players": ["1", "2"], "winner": "1""#, "ambiguous@1"),
            (r#""players": ["1", "2"], "winner": 0"#, "4"),
        ],
    );
    let scored = |case: &str| {
        let (rules, score) = case.split_once('|').unwrap();
        hands(&format!(
            r#"{{"rules": "{rules}", "moves": [{{"player": 0, "tile": 55, "score": {score}}}]}}"#
        ))
    };
    check(
        scored,
        [
            ("muggins|10", "null"),
            ("muggins|\"10 pts\"", "bad_field@1"),
            ("block|10", "bad_field@1"),
            ("block|0", "null"),
        ],
    );
}

#[test]
fn a_score_in_a_sheet_of_block_is_refused() {
    assert_eq!(hands("Ann: 5-5 +10\nBo: 5-0\n"), ["bad_field@1"]);
}

#[test]
fn blank_moves_have_no_winner() {
    let audit = |text: &str| reports(Task::ConnectAudit, text, &["moves"]);
    check(
        audit,
        [(r#"{"moves": " ", "winner": 1}"#, "missing_field@1"), (r#"{"moves": ""}"#, "0")],
    );
}

#[test]
fn in_a_game_of_connect_x() {
    check(
        |text| audits(text),
        [
            (r#"{"moves": [3, 3], "movers": [1, 3]}"#, "bad_field@1"),
            (r#"{"moves": [3, 3], "movers": [1]}"#, "bad_field@1"),
            (r#"{"moves": [3, 3], "heights": "low"}"#, "bad_field@1"),
            (r#"{"moves": [3, 3], "claim": "won"}"#, "bad_field@1"),
            (r#"{"moves": [3, 3], "start_board": 7}"#, "bad_field@1"),
            (r#"{"m\u006fves": [3], "\u0077inner": 1}"#, "unfinished null 1 wrong_result@null"),
            ("moves,winner\n4455667,7", "bad_field@2"),
            ("id,moves,x\na,4455667,five", "bad_field@2"),
            ("id,moves\na,\nb,[]", "missing_field@2; unfinished null 0"),
            ("id,m1,m2\na,,\nb,4,4", "missing_field@2; unfinished null 2"),
            (
                "moves,player1,player2,winner\n4455667,2,1,2\n4455667,1,2,1\n4455667,2,1,1-0",
                "ambiguous@2; line 1 7; line 1 7",
            ),
            (
                "moves,player1,player2,winner\n4455667,O,X,X\n4455667,0,1,0",
                "ambiguous@2; ambiguous@3",
            ),
            ("moves,player1,player2,winner\n4455667,José,Bo,Jose\u{301}", "line 1 7"),
        ],
    );
    let solved = |text: &str| reports(Task::ConnectSolve, text, &["score"]);
    check(solved, [("moves,score\n445566,18\n445566,18 pts\n445566,NA", "18; bad_field@3; 18")]);
}

#[test]
fn a_name_is_not_taken_for_a_verb_or_for_another_name() {
    let seats = |text: &str| reports(Task::DominoesAudit, text, &["players", "faults"]);
    check(
        seats,
        [
            ("players: Ann, Nancy Drew\nAnn 6-6\n2. Nancy Drew 6-1", "[Ann,Nancy Drew]"),
            ("Ann: 6-6\nNancy Drew: 6-1\nAnn: 1-2", "[Ann,Nancy Drew]"),
            ("players: Kim Won, Bo\nKim Won: 6-6\nBo: 6-1", "[Kim Won,Bo]"),
            ("rules: draw\nAnn: 6-6\nBo Draws: 6-1\nBo: 6-1", "[Ann,Bo]"),
            ("Jose\u{301}: 6-6\nBo: 6-1\nJosé: 1-2", "[José,Bo]"),
        ],
    );
}

#[test]
fn every_run_of_a_game_whose_rows_stand_apart_is_refused() {
    check(
        |text| audits(text),
        [(
            "game,move\na,4\nb,1\na,4\nc,2\nc,2",
            "ambiguous@2; unfinished null 1; ambiguous@4; unfinished null 2",
        )],
    );
    let others: String = (0..50_000).map(|game| format!("{game},4\n{game},4\n")).collect();
    let read = audits(format!("game,move\na,4\n{others}a,4\n"));
    assert_eq!(
        [&*read[0], &*read[1], &*read[50_001]],
        ["ambiguous@2", "unfinished null 2", "ambiguous@100003"]
    );
}

#[test]
fn long_parts_of_a_table_cost_no_other_row() {
    let names: String = (0..20_000).map(|place| format!("note{place}a,")).collect();
    let wide = format!("{names}moves,winner\n{}4455667,2\n", ",".repeat(20_000));
    assert_eq!(audits(wide), ["line 1 7 wrong_result@null"]);
    for mebibytes in [5, 33] {
        let remark = "a line of words\n".repeat(mebibytes << 16);
        let read = audits(format!("moves,remark\n44,\"{remark}\"\n445,none\n"));
        assert_eq!(read, ["limit@2", "unfinished null 3"]);
    }
    let endless = format!("game,move\n{}b,4\n", "a,4\n".repeat(300_000));
    assert_eq!(audits(endless), ["limit@2", "unfinished null 1"]);
}

#[test]
fn a_loser_or_a_draw_is_checked_or_refused() {
    let ann = "player1,player2,moves,loser\nann,bo,1212121,";
    check(
        |text| audits(text),
        [
            (format!("{ann}bo"), "line 1 7"),
            (format!("{ann}ann"), "ambiguous@0"),
            (r#"{"moves": "1212121", "draw": false}"#.into(), "line 1 7"),
            (r#"{"moves": "1212121", "is_draw": true}"#.into(), "ambiguous@0"),
            (r#"{"moves": "1212121", "winner": 1, "draw": true}"#.into(), "ambiguous@0"),
            (r#"{"moves": "1212121", "draw": 0.25}"#.into(), "line 1 7"),
        ],
    );
    let mut options = Options::new(Task::ConnectAudit);
    options.map_role("loser", "loser").unwrap();
    assert_eq!(audits_with(options, format!("{ann}ann")).records, ["line 1 7 wrong_result@null"]);
}

#[test]
fn a_result_is_not_called_false_beside_a_reason_that_is_not_read() {
    let pgn =
        |reason| format!("[Result \"1-0\"]\n[Termination \"{reason}\"]\n\n1. d1 e1 2. d2 1-0\n");
    check(
        |text| audits(text),
        [
            (pgn("flag fell"), "ambiguous@1"),
            (pgn("normal"), "unfinished null 3 wrong_result@null"),
            ("moves,winner,reason\n1212121,1,four\n121,1,gave up".into(), "line 1 7; ambiguous@3"),
            ("moves,winner,reason\n1212121,2,four".into(), "line 1 7 wrong_result@null"),
            ("moves,winner,starter\n1212121,1,A\n1212121,2,B".into(), "line 1 7; ambiguous@3"),
        ],
    );
}
