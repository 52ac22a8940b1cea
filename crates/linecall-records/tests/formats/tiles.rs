//! Games of dominoes as lists of tiles.

use linecall::dominoes::{Set, Setting};
use linecall_records::{Options, Task};

use crate::reading::*;

fn trains(text: &str) -> Vec<String> {
    read(file(text), Options::new(Task::DominoesJudge), pieces()).records
}

#[test]
fn every_notation_gives_the_same_tiles() {
    let forms = [
        "06 66 64",
        "06,66,64",
        "06; 66; 64;",
        "06\t66\t64\r\n",
        "{06, 66, 64}",
        "{6, 66, 64}",
        "{06,\n 66,\n 64}\n",
        "[6, 66, 64]",
        "0-6 6-6 6-4",
        "0–6 6—6 6−4",
        "0 - 6, 6 - 6, 6 - 4",
        "0:6 6:6 6:4",
        "0|6 6|6 6|4",
        "[0|6][6|6][6|4]",
        "[0,6] [6,6] [6,4]",
        "<0:6> <6:6> <6:4>",
        "(0, 6) (6, 6) (6, 4)",
        "[(0, 6), (6, 6), (6, 4)]",
        "[[0, 6], [6, 6], [6, 4]]",
        "\"0-6\",\"6-6\",\"6-4\"",
        "🀷🁡🁟",
        "🁩 🂓 🂑",
        "Game 1: 0-6 6-6 6-4",
        "moves = {6, 66, 64}",
        "Friday's games\n\n# first\n06 66 64 # won\n",
        r#"{"tiles": [6, 66, 64]}"#,
        r#"{"tiles": ["0-6", [6, 6], 64]}"#,
        r#"{"tiles": "06 66 64"}"#,
        r#"{"hands": [], "moves": [{"player": 0, "tile": 6}, {"player": 1, "pass": true}, {"player": 0, "tile": 66}, {"player": 1, "tile": 64}]}"#,
    ];
    check(trains, forms.map(|form| (form, "0-6 4-6 6-6")));
}

#[test]
fn a_leading_zero_is_decimal() {
    check(trains, [("08 09", "0-8 0-9"), ("{08, 09}", "0-8 0-9"), ("{8}", "0-8")]);
}

#[test]
fn what_is_no_tile_is_refused_and_loses_no_other_game() {
    for (bad, code) in [
        ("1210", "bad_tile"),
        ("12 123", "bad_tile"),
        ("12 2x", "bad_tile"),
        ("12 #N/A 23", "bad_tile"),
        ("#N/A", "bad_tile"),
        ("06-Jun,06-Apr", "bad_tile"),
        ("1-2-3", "bad_tile"),
        ("12 -23", "outside_set"),
        ("12 2.5", "bad_tile"),
        ("[1|2] [2|", "bad_tile"),
        ("12-10", "outside_set"),
        ("6 6 6 4", "ambiguous"),
        ("{}", "no_tiles"),
        ("oops 12 23", "bad_tile"),
    ] {
        check(
            trains,
            [
                (format!("{bad}\n12 23\n"), format!("{code}@1; 1-2 2-3")),
                (format!("12 23\n{bad}\n12 23\n"), format!("1-2 2-3; {code}@2; 1-2 2-3")),
            ],
        );
    }
}

#[test]
fn a_larger_set_comes_from_the_options_or_the_record() {
    let mut options = Options::new(Task::DominoesJudge);
    assert_eq!(
        read(file("12-10"), options.clone(), pieces()).problems[0]
            .hints()
            .first()
            .map(String::as_str),
        Some("with `--set 12`, it reads 1 record: none faulty")
    );
    options.tiles.settings.push(Setting::Set(Set::new(12).unwrap()));
    assert_eq!(read(file("12-10 10-1"), options.clone(), pieces()).records, ["1-10 10-12"]);
    assert_eq!(
        read(file(r#"{"tiles": [77], "set": 6}"#), options, pieces()).records,
        ["outside_set@1"]
    );
    assert_eq!(trains(r#"{"tiles": ["18-18"], "set": 18}"#), ["18-18"]);
}

#[test]
fn only_the_tiles_of_a_table_are_tiles() {
    check(
        trains,
        [
            ("id,tiles\n1,66 64\n#2,\"12,23\"\n3\n", "4-6 6-6; 1-2 2-3; ragged@4"),
            ("The cup,,\nid, tiles, set\n1, 66 64, 6\n", "4-6 6-6"),
            ("id,tiles\n#1,66 64\n", "4-6 6-6"),
            ("The cup\nTiles;set\n12-10;12\n77;6\n", "10-12; outside_set@4"),
            ("tile1,tile2\n66,64\n", "4-6 6-6"),
            ("game,first,second\n1,66,64\n", "ambiguous@1"),
            ("Friday, at the club\n66,64\n", "4-6 6-6"),
        ],
    );
}

#[test]
fn numbers_and_logs_round_tiles_are_refused() {
    let judged = |text: &str| reports(Task::DominoesJudge, text, &["last_valid"]);
    let log =
        "The board is: [3:4]\nIt is Ann's turn\nAnn has: [3:5][6:6]\nAnn plays [5:3] on the left\n";
    check(
        judged,
        [
            ("1 20\n10 12\n", "ambiguous@1"),
            ("12 6-6 6-4", "ambiguous@1"),
            ("66 64 4-1", "2"),
            (&log.repeat(2), "not_records@2"),
        ],
    );
}

#[test]
fn two_numbers_on_each_line_are_one_tile_once_the_source_is_said_to_be_one_game() {
    for text in ["6,4\n4,1\n1,0\n", "\"6\";\"4\"\n4;1\n1;0\n", "6 4\n4  1\n1, 0 # last\n"] {
        let mut options = Options::new(Task::DominoesJudge);
        options.set("format", "format", &linecall_records::Datum::Text("one-game".into())).unwrap();
        assert_eq!(read(file(text), options, pieces()).records, ["0-1 1-4 4-6"]);
    }
    let refused = read(file("9,1\n1,12\n12,8\n"), Options::new(Task::DominoesJudge), pieces());
    assert_eq!(refused.records, ["ambiguous@1"]);
    assert!(refused.problems[0].hints()[0].starts_with("with `--from one-game --set 12`"));
}

#[test]
fn a_saved_table_and_a_field_of_one_tile_are_not_taken_for_games() {
    let saved =
        "Ann:\n Hand: 3-4 2-6\n Score: 0\nBo:\n Hand: 5-5 2-4\n Score: 0\nBoneyard:\n3-6 0-2\n";
    assert_eq!(trains(saved), ["not_records@3"]);
    assert_eq!(trains("Table: 6-6 6-4\nPlayer 2's hand: 1-2 3-5\n"), ["not_records@2"]);
    let advice = ["[6, 6]", "[1, 2]", "[3, 5]", "[2, 4]", "[4, 5]", "[1, 6]", "[2, 3]", "[1, 3]"];
    let advice = advice.map(|tile| format!("{{\"advice\": {tile}}}\n")).concat();
    let refused = read(file(advice), Options::new(Task::DominoesJudge), pieces());
    assert_eq!(refused.problems[0].hints(), [""; 0]);
}
