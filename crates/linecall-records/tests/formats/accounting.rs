//! Every token has a role, what is assumed holds for the whole source, and the totals say what was checked.

use std::io::Write;
use std::sync::atomic::AtomicBool;

use linecall_records::reports::GameAudit;
use linecall_records::{Datum, Options, Task, totals_in_words};

use crate::hands::{OUT, hand};
use crate::reading::*;
use crate::resaved::gzip;

const WON: &str = "line 1 7";

fn audit() -> Options {
    Options::new(Task::ConnectAudit)
}

#[test]
fn a_row_is_a_row_however_it_starts_and_whatever_it_quotes() {
    check(
        |text| audits(text),
        [
            ("name,moves\n```x,4455667\n// y,4455667\n# 3 z,4455667\n", [WON; 3].join("; ")),
            (
                "name,moves\n# 1 seed,44x\n# a remark, no more\nal,4455667\n",
                format!("bad_move@2; {WON}"),
            ),
            (
                "moves,note\r\n4455667,\"a\r\n44,\"\"b\"\"\"\r\n44,c\r\n",
                format!("{WON}; unfinished null 2"),
            ),
            ("name, moves\nal, \"4,4,5,5,6,6,7\"\n", WON.into()),
            // A stray quote spoils its own line, and no other.
            (
                "name,moves\n\"al,44\nbo,4455667\n\"cy\",4455667\n",
                format!("bad_field@2; {WON}; {WON}"),
            ),
            (
                "name,moves\n5\" disk,4455667\n\"al,44\nbo,4455667",
                format!("{WON}; bad_field@3; {WON}"),
            ),
            ("# moves,winner\n4455667,2\n", format!("{WON} wrong_result@null")),
            ("moves,winner\n4455667,1\nmoves,winner\n4455667,1\n", [WON; 2].join("; ")),
            ("moves,winner,Winner\n4455667,1,2\n", "bad_field@1".into()),
            ("4455667\r\r\n44?\r4455667\n", format!("{WON}; bad_move@2; {WON}")),
        ],
    );
}

#[test]
fn a_quoted_line_end_is_found_wherever_a_chunk_ends() {
    let text = "moves,note\r\n".to_owned() + &"4455667,\"a\r\n44,b\"\r\n".repeat(40_000);
    let records = audits(text);
    assert!(records.len() == 40_000 && records.iter().all(|record| record == WON));
}

#[test]
fn numbers_and_labels_beside_the_moves_are_no_moves() {
    check(
        |text| audits(text),
        [
            ("1.4 4 2.5 5 3.6 6 4.7", WON),
            ("1) d 2) d 3) e 4) e 5) f 6) f 7) g", WON),
            ("[3. 3. 4. 4. 5. 5. 6.]", WON),
            ("4.0 4.0 5.0 5.0 6.0 6.0 7.0", WON),
            ("4 4, 5 5, 6 6, 7", WON),
            ("Game 1: 4455667", WON),
            ("game,score\n4455667,18\n", WON),
            (
                "id,m1,m2,m3\n7,4,4,5\n6,4,4\n5,4,,5\n",
                "unfinished null 3; unfinished null 2; bad_move@4",
            ),
            ("moves,n\n4455667.0,1\n", WON),
            ("1. 4 4 3. 5", "bad_move@1"),
            ("1. 4 4 5 5", "bad_move@1"),
            ("moves,n\nNA,1\n", "bad_move@2"),
        ],
    );
}

#[test]
fn what_a_spreadsheet_did_to_digits_is_named() {
    for field in [
        "4.45567E+11",
        "\"4,455,667\"",
        "4.455.667",
        "4 455 667",
        "44'55'667",
        "445566712345671000",
    ] {
        let reading = audits_with(audit(), format!("id,moves\n1,{field}\n"));
        assert!(reading.problems[0].cause().contains("spreadsheet"), "{field}");
    }
    for board in ["2E+24", "2000000200010020001102001"] {
        let reading = audits_with(audit(), format!("id,board\n1,{board}\n"));
        assert!(reading.problems[0].to_string().contains("spreadsheet"), "{board}");
    }
    let one_row = boards_with(sized(Task::ConnectJudge, 1, 7, 4), r#"{"board": "111100000000"}"#);
    assert_eq!(one_row.records, ["111100000000"]);
}

#[test]
fn a_winner_may_be_a_name_or_the_points() {
    let table = |players: &str, winner: &str| {
        format!("Player 1,player2,moves,winner\n{players},4455667,{winner}\n")
    };
    let wrong = format!("{WON} wrong_result@null");
    check(
        |text| audits(text),
        [
            (table("ann,bo", "Ann"), WON),
            (table("ann,bo", "bo"), &wrong),
            (table("ann,ann", "ann"), WON),
            (table("ann,bo", "1-0"), WON),
            (table("ann,bo", "0–1"), &wrong),
            (table("ann,bo", "1/2-1/2"), &wrong),
            (table("ann,bo", "cy"), "bad_field@2"),
            (r#"{"moves": "4455667", "id": [1], "player1": {}, "score": "high"}"#.into(), WON),
        ],
    );
    let summary = audits_with(audit(), table("ann,bo", "")).summary;
    assert_eq!(
        summary.standings().collect::<Vec<_>>(),
        [("ann", &[1, 0, 0, 0][..]), ("bo", &[0, 0, 1, 0])]
    );
}

#[test]
fn a_setting_s_column_is_read_to_the_end_of_a_long_table() {
    let text = "moves,first\n".to_owned() + &"4455667,\n".repeat(20_000) + "4455667,2\n";
    let reading = audits_with(audit(), text);
    assert_eq!(reading.records.last().unwrap(), "line 2 7");

    assert_eq!(audits("moves,x,o\n4455667,1500,1400\n"), [WON]);
}

#[test]
fn the_symbols_of_a_source_hold_for_each_of_its_boards() {
    check(
        |text| boards(text),
        [
            ("....\nBBBB\n\nAA..\nBBBB\n", "0000/2222; 1100/2222"),
            ("....\nB...\n\n....\nA...\n", "0000/2000; 0000/1000"),
            ("{\"board\": [\"..\", \"BB\"]}\n{\"board\": [\"A.\", \"BB\"]}\n", "00/22; 10/22"),
            ("bbbb\nbbbb\nbxbb\nbbbb\n", "floating@3"),
        ],
    );
    let mixed = boards_with(Options::new(Task::ConnectJudge), "www\nRYR\n\neee\nPQP\n");
    assert_eq!(mixed.records, ["000/121"; 2]);
    assert!(mixed.notes[1].contains("differ in their symbols"), "{:?}", mixed.notes);
}

#[test]
fn a_board_that_obeys_gravity_by_chance_gets_no_verdict_in_the_wrong_order() {
    // The last board is full, and has a line only when it is read column by column.
    let by_columns = "1,0,0,2,0,0\n".repeat(3) + "1,1,1,1,2,2\n";
    let mut options = sized(Task::ConnectJudge, 3, 2, 3);
    assert_eq!(boards_with(options.clone(), &by_columns).records, ["floating@1"]);
    (options.boards.order.column_major, options.boards.order.bottom_first) = (true, true);
    assert_eq!(boards_with(options, &by_columns).records.last().unwrap(), "12/12/11");
}

#[test]
fn what_stands_round_a_board_is_checked_or_said() {
    check(
        |text| boards(text),
        [
            ("4 2\n....\nxxxx\n", "0000/1111"),
            ("2x4\n0 0 0 0\n1 1 1 1\n", "0000/1111"),
            ("5 5\n....\nxxxx\n", "ragged@1"),
            ("4 2 3\n....\nxxxx\n", "ambiguous@1"),
            ("|       |\n|X      |\n|XOOOO  |\n", "0000000/1000000/1222200"),
            ("| X             |\n| X O   O       |\n", "1000000/1202000"),
            ("|    X|\n|O   X|\n", "ambiguous@1"),
            ("Red [R] to move (1-7): 6\n| | | |\n|R|Y| |\n", "000/120"),
            ("Ann played 4\nBo played 3\nAnn played 4\n....\nxxxx\n", "not_records@1"),
        ],
    );
}

#[test]
fn a_number_beside_tiles_is_no_tile() {
    let trains = |text: &str| read(file(text), Options::new(Task::DominoesJudge), pieces()).records;
    check(
        trains,
        [
            ("0 6-6", "ambiguous@1"),
            ("[1, (6, 4)]", "ambiguous@1"),
            ("(2 -5)", "bad_tile@1"),
            ("2,-5", "bad_tile@1"),
            ("6-6, 6-4 4-1", "1-4 4-6 6-6"),
            ("Hand A: 11-10\n6-6 6-4\n", "outside_set@1; 4-6 6-6"),
            ("Table: 14\n6-6 6-4\n", "4-6 6-6"),
            ("8,13 13,2", "ambiguous@1"),
            ("[2, 6, 6, 6]", "ambiguous@1"),
            ("{1, 2, 3, 4}", "0-1 0-2"),
            ("d1,d2\n6,6\n", "ambiguous@2"),
            ("id,t1,t2\n12,66,64\n", "4-6 6-6"),
        ],
    );
}

#[test]
fn a_hand_s_claims_and_rules_are_read_or_refused() {
    for (more, verdict, said) in [
        (r#""winner": 1"#, "out wrong_result@null", ""),
        (r#""winner": 0, "points": 7"#, "out wrong_result@null", ""),
        (r#""winner": "Ann""#, "bad_field@1", ""),
        (r#""result": {"victor": 1}"#, "bad_field@1", ""),
        (r#""score": 7"#, "out", "`score`"),
        (r#""rules": {"pionts": "all"}"#, "bad_field@1", ""),
        (r#""blockWinner": "team""#, "out", ""),
        (r#""points": 7"#, "bad_field@1", ""),
        (r#""rules": {"opener": true}"#, "bad_field@1", ""),
    ] {
        let task = Task::DominoesAudit;
        let reading = read(
            file(hand(OUT, &format!(", {more}"))),
            Options::new(task),
            fields(task, &["ending", "faults"]),
        );
        assert_eq!(reading.records, [verdict], "{more}");
        assert!(reading.notes.concat().contains(said), "{more}: {:?}", reading.notes);
    }
}

#[test]
fn no_fault_is_found_only_where_everything_was_read() {
    for (text, totals) in [
        ("# a comment\nmoves,winner\n1212121,1\n44,\n", "1 result checked.\nNo fault found."),
        ("moves,result\n1212121,red\n", "No result was checked.\nNo fault in what"),
        ("Winter cup\n4455667\n", "1 line skipped.\nNo fault in what"),
        ("4455667\n44?\n", "1 unreadable. No result was checked.\nNo fault in what"),
    ] {
        let found = totals_in_words(&audits_with(audit(), text).summary);
        assert!(found.contains(totals), "{text:?} gave {found}");
    }
}

#[test]
fn large_ordinary_files_are_read() {
    let outcomes = |options, bytes: &[u8]| {
        read(file(bytes), options, fields(Task::ConnectJudge, &["code"])).records
    };
    let judge = || Options::new(Task::ConnectJudge);
    let board = format!("[{}[1, 1, 1, 1, 0, 0, 0]]", "[0, 0, 0, 0, 0, 0, 0], ".repeat(5));
    let array = format!("[{}]", vec![board; 50_000].join(", "));
    assert_eq!(outcomes(judge(), array.as_bytes()), vec!["1"; 50_000]);

    let rows = ("0,".repeat(200 * 200 - 4) + "2,2,2,2\n").repeat(3);
    assert_eq!(outcomes(sized(Task::ConnectJudge, 200, 200, 4), rows.as_bytes()), ["2"; 3]);
    assert_eq!(boards_with(judge(), rows).records, ["limit@1"]);

    assert_eq!(
        audits([gzip(b"4455667\n"), vec![0; 70_000], gzip(b"4455667"), vec![0; 9]].concat()),
        [WON; 2]
    );
    assert_eq!(audits([gzip(b"4455667\n"), b"junk".into()].concat()), [WON, "io@2"]);
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(b"4455667\n").and_then(|()| encoder.flush()).unwrap();
    assert_eq!(audits(encoder.finish().unwrap()), [WON]);
}

#[test]
fn an_error_in_a_list_of_boards_has_its_own_place() {
    let reading = boards_with(
        Options::new(Task::ConnectJudge),
        "[[[0, 0], [1, 2]],\n [[0, 0], [1, 2]], [[0, 1], [2, 0]]]",
    );
    assert_eq!(reading.records, ["00/12", "00/12", "floating@2"]);
    assert_eq!(reading.problems[0].column(), Some(25));
}

#[test]
fn a_record_in_memory_gives_a_typed_report() {
    let record = Datum::Fields(vec![
        ("id".into(), Datum::Integer(7)),
        ("moves".into(), Datum::Integers(vec![3, 9])),
        ("forfeit".into(), Datum::Flag(true)),
    ]);
    let answer = audit().rule_on(&record, &AtomicBool::new(false));
    let report: Box<dyn std::any::Any> = answer.ruling.unwrap().report();
    let report = report.downcast::<GameAudit>().unwrap();
    assert_eq!(
        (answer.id.as_deref(), report.winner, report.forfeit_cause),
        (Some("7"), Some(1), Some("illegal_move"))
    );
    assert_eq!(report.checked, ["moves", "result"]);
}

#[test]
fn a_winner_who_is_named_in_another_field_gets_the_hint_that_keeps_the_check() {
    for (table, hint) in [
        (
            "white,black,moves,winner\nann,bo,4455667,ann\n",
            "--map player1=white --map player2=black",
        ),
        ("moves,winner\n4455667,ann\n", "--map winner="),
    ] {
        let problems = audits_with(audit(), table).problems;
        assert!(problems[0].hints()[0].contains(hint), "{problems:?}");
    }
}

#[test]
fn a_second_result_is_refused_and_a_missing_name_gets_a_note() {
    assert_eq!(audits("moves,winner,result\n4455667,1,0-1\n"), ["ambiguous@0"]);
    let view = fields(Task::ConnectAudit, &["players"]);
    let found = read(file(r#"{"moves": [3], "players": [null, "a"]}"#), audit(), view);
    assert_eq!(found.records, ["null"]);
    assert!(found.notes[0].contains("does not name both"), "{:?}", found.notes);
}

#[test]
fn a_move_may_be_an_object() {
    let steps = [3, 3, 4, 4, 5, 5, 6].map(|column| format!(r#"{{"game": 0, "move": {column}}}"#));
    let list = format!(r#"{{"moves": [{}], "winner": 2}}"#, steps.join(","));
    let damaged = steps.join("\n").replace("4}", "4");
    check(|text| audits(text), [(steps.join("\n"), WON), (list, "line 1 7 wrong_result@null")]);
    assert!(audits(damaged).iter().all(|record| record.starts_with("bad_json")));
}
