//! Games as move strings.

use std::sync::Arc;

use linecall::connect::{Player, Starter};
use linecall_records::{Detail, Format, Options, Referee, Status, Task};

use crate::reading::*;

const WON: &str = "line 1 7";

#[test]
fn every_notation_gives_the_same_game() {
    let forms = [
        "4455667",
        "4455667\r\n",
        "  4455667  \n",
        "4455667 18",
        "4455667\t-2\n",
        "4455667,0",
        "4 4 5 5 6 6 7",
        "4,4,5,5,6,6,7",
        "4; 4; 5; 5; 6; 6; 7;",
        "[3, 3, 4, 4, 5, 5, 6]",
        "ddeeffg",
        "DDEEFFG",
        "d d e e f f g",
        "\"4455667\"",
        "4455667 # a quick win",
        "# games\n\n4455667\n\n",
        "Round 2 of the 2024 cup\n4455667\n",
        "moves\n4455667\n",
        "moves,winner\n4455667,1\n",
        "id;Moves;Winner\n9;4 4 5 5 6 6 7;1\n",
    ];
    check(|text| audits(text), forms.map(|form| (form, WON)));
}

#[test]
fn the_games_of_public_bug_reports() {
    assert_eq!(audits("211131416572345677654327654322345677654321"), ["line 2 42"]);
    let tall = audits_with(
        sized(Task::ConnectAudit, 8, 7, 4),
        "444444422222226556566666465527111111377357715",
    );
    assert_eq!(tall.records, ["line 1 45"]);
    assert_eq!(audits(r#"{"moves": "4", "forfeit": true, "winner": 1}"#), ["forfeit 1 1"]);
    assert_eq!(audits("12121212"), ["line 1 7 move_after_end@7"]);
}

#[test]
fn faults_and_unreadable_lines_keep_their_places() {
    check(
        |text| audits(text),
        [
            (
                "1111111\n448\n440\n",
                "unfinished null 6 column_full@6; unfinished null 2 no_such_column@2; unfinished null 2 no_such_column@2",
            ),
            ("4455667\n44x5\n4455667\n", "line 1 7; bad_move@2; line 1 7"),
            // Neither a damaged first game nor a short one is a title.
            ("44x5\n4455667\n4455667\n", "bad_move@1; line 1 7; line 1 7"),
            ("oops 4455667\n4455667\n4455667\n", "bad_move@1; line 1 7; line 1 7"),
            ("ddeeffg win\nddec\n", "bad_move@1; unfinished null 4"),
            ("d d e e f f g oops\nd d e\n", "bad_move@1; unfinished null 3"),
            ("four 4 5 5\n4 4 5\n", "bad_move@1; unfinished null 3"),
            ("ddeeffg\nddez\n", "line 1 7; unfinished null 3 no_such_column@3"),
            ("4\n4455667\n", "unfinished null 1; line 1 7"),
            ("abc\nddeeffg\n", "unfinished null 3; line 1 7"),
            ("4455667\n4,,5\n", "line 1 7; bad_move@2"),
            // A score follows only an unseparated string.
            ("4 1\n", "unfinished null 2"),
            ("4 1\n4453 -2\n", "unfinished null 1; unfinished null 4"),
        ],
    );
}

#[test]
fn a_wide_board_needs_separated_moves() {
    let wide = |text: &str| audits_with(sized(Task::ConnectAudit, 6, 12, 4), text).records;
    check(
        wide,
        [
            ("9 9 10 10 11 11 12", WON),
            ("iijjkkl", WON),
            ("4455667", WON),
            ("991010111112", "ambiguous@1"),
        ],
    );
}

#[test]
fn the_base_of_the_columns_can_be_set() {
    let mut options = Options::new(Task::ConnectAudit);
    options.boards.base = Some(0);
    assert_eq!(audits_with(options.clone(), "0011223").records, [WON]);
    options.boards.base = Some(1);
    assert_eq!(audits_with(options, r#"{"moves": [4, 4, 5, 5, 6, 6, 7]}"#).records, [WON]);
}

#[test]
fn moves_stand_for_their_final_board() {
    let small = |text: &str| boards_with(sized(Task::ConnectJudge, 2, 4, 4), text).records;
    check(
        small,
        [
            ("3341\n", "0020/2011"),
            ("333\n", "illegal_move@1"),
            (r#"{"moves": [2, 2, 2], "forfeit": true}"#, "0020/0010"),
        ],
    );
}

/// Where only totals or faults are wanted, lines of digits are replayed many at once.
#[test]
fn totals_and_faults_are_the_same_whether_or_not_clean_games_are_shown() {
    let rng = &mut fastrand::Rng::with_seed(16);
    let drawn = "547125662261271266215743771576315353334444";
    for (columns, base, first) in
        [(7, 1, 1), (7, 0, 2), (9, 1, 2), (10, 0, 1), (10, 1, 1), (3, 1, 1)]
    {
        let mut options = sized(Task::ConnectAudit, 6, columns, 4);
        options.format = Some(Format::Moves);
        options.boards.base = Some(base);
        options.boards.starter = Starter::Known(Player::from_number(first).unwrap());
        let mut text = format!("{drawn}\n");
        for _ in 0..20_000 {
            let digit =
                |rng: &mut fastrand::Rng| char::from(b'0' + (base + rng.u8(..columns as u8)) % 10);
            text.extend((0..rng.usize(..30)).map(|_| digit(rng)).collect::<Vec<_>>());
            text += [" # \u{e9}\n", "x\n", "0\n", "\r\n", "\n"][rng.usize(..30).min(4)];
        }
        let run = |detail: Detail<Vec<String>>| {
            let mut referee = Referee::new(vec![file(&text)], options.clone(), detail);
            let calls: Vec<_> = std::iter::from_fn(|| referee.next_calls()).flatten().collect();
            (calls, format!("{:?}", referee.summary()))
        };
        let one_by_one = run(Detail::each(|ruling| {
            (ruling.status() != Status::Clean).then(|| ruling.account())
        }));
        assert!(run(Detail::EachFault(Arc::new(|ruling| Some(ruling.account())))) == one_by_one);
        assert_eq!(run(Detail::Totals).1, one_by_one.1);
    }
    assert_eq!(audits(drawn), ["draw null 42"]);
}

#[test]
fn a_size_above_games_is_no_game() {
    let games = "1 2 1 2 1 2 1\n4 4 5 5 6 6 7\n";
    check(
        |text| audits(text),
        ["2", "6 7"].map(|size| (format!("{size}\n{games}"), "ambiguous@1")),
    );
}

#[test]
fn a_labelled_board_with_blank_cells_is_not_offered_as_games() {
    let board =
        "   1  2  3  4  5  6  7\n1\n2        Y\n3     R  Y\n4  Y  R  Y  R\n5  R  Y  R  Y  R\n";
    let reading = audits_with(Options::new(Task::ConnectAudit), board);
    assert_eq!(reading.problems.len(), reading.records.len());
    assert!(!reading.problems[0].hints().concat().contains("--columns"));
}

#[test]
fn a_size_above_one_move_a_line_is_not_taken_for_moves() {
    let mut options = Options::new(Task::ConnectAudit);
    options.set("format", "format", &linecall_records::Datum::Text("one-game".into())).unwrap();
    assert_eq!(audits_with(options.clone(), "5 5 4\n1\n2\n1\n2\n").records, ["ambiguous@1"]);
    assert_eq!(audits_with(options, "1 2\n1 2\n1 2\n1\n").records, ["line 1 7"]);
}
