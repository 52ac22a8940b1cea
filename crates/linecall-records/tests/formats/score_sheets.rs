//! Dominoes as people write them down: score sheets, tables of moves, names, and matches.

use linecall_records::{Format, Options, Task};

use crate::reading::*;

fn audited(names: &'static [&'static str]) -> impl Fn(&str) -> Vec<String> {
    move |text| reports(Task::DominoesAudit, text, names)
}

/// Ann goes out with her second tile, and Bo is left with 0-3.
const DEAL: &str = "hand size: 2\nAnn: 6-6 1-2\nBo: 6-1 0-3\n";
const MOVES: &str = "Ann: 6-6\nBo: 6-1\nAnn: 1-2\n";

#[test]
fn a_move_is_written_in_many_ways() {
    let moves = [
        MOVES,
        "1. Ann 6/6\n2. Bo 6/1 on 6\n3. Ann 1/2 on 1\n",
        "Ann plays [6|6]\nBo plays [1|6] on 6-6\nAnn plays [2|1]  # and is out\n",
        "Ann: 66\r\n\r\nBo: 61\r\n\r\nann: 12\r\n",
        "Ann 6:6\nBo 6:1\nAnn 1:2",
    ];
    let cases = moves.map(|moves| (format!("{DEAL}{moves}"), "out 0 3 [Ann,Bo]"));
    check(audited(&["ending", "winner", "points", "faults", "players"]), cases);
}

#[test]
fn what_a_sheet_claims_is_checked() {
    let claims = [
        ("Ann wins 3", "[moves,result]"),
        ("Winner: Ann\nPoints: 3", "[moves,result]"),
        ("Ann wins 4 points", "wrong_result@null [moves,result]"),
        ("Bo wins", "wrong_result@null [moves,result]"),
        ("Bo: 0-3", "move_after_end@3 [moves]"),
        ("Ann wins\nBo wins", "bad_field@8"),
    ];
    let cases = claims.map(|(claim, expected)| (format!("{DEAL}{MOVES}{claim}\n"), expected));
    check(audited(&["faults", "checked"]), cases);
}

#[test]
fn a_line_that_is_not_understood_spoils_only_its_own_hand() {
    let lines = [
        ("Bo: shuffles", "bad_tile@2"),
        ("Bo: 6-1 10", "ambiguous@2"),
        ("Bo: pass again", "bad_move@2"),
        ("Bo: draws 2", "ambiguous@2"),
        ("Bo: 6-1 6-2 on 6", "bad_move@2"),
        ("Bo: 6-1 on 6 20", "bad_move@2"),
        ("and then it rained", "bad_move@2"),
        ("Bo picks up 6-1", "bad_move@2"),
        ("Table: 12", "bad_move@2"),
        ("Date: 3/5", "bad_move@2"),
        ("Final score: 2-0", "bad_move@2"),
        ("Bo: 61 10", "ambiguous@2"),
        ("Bo: 6-1 1-3", "ambiguous@2"),
        ("Bo: 10", "ambiguous@2"),
        ("Totals: Ann 5, Bo 0", "bad_field@2"),
    ];
    let cases = lines.map(|(line, problem)| {
        (format!("Ann: 6-6\n{line}\nAnn: 1-2\n\n{MOVES}"), format!("{problem}; unfinished"))
    });
    check(audited(&["ending", "faults"]), cases);
}

#[test]
fn with_no_deal_a_later_tile_proves_a_false_pass() {
    let fair = "unfinished [hands]";
    let false_pass = "unfinished illegal_pass@1 [hands]";
    check(
        audited(&["ending", "faults", "unchecked"]),
        [
            ("Ann: 6-6\nBo: pass\nAnn: 6-1\nBo: 1-2\n", fair),
            ("Ann: 6-6\nBo: pass\nAnn: 6-1\nBo: 6-2\n", false_pass),
            ("game,player,tile\n1,Ann,6-6\n1,Bo,pass\n1,Ann,6-1\n1,Bo,6-2\n", false_pass),
            ("game,player,tile\n1,1,6-6\n1,2,pass\n1,1,6-1\n1,2,1-2\n", fair),
            (
                r#"{"players": ["A", "B"], "moves": [{"player": "A", "tile": 66},
                    {"player": "B", "pass": true}, {"player": 0, "tile": 61}, {"player": 1, "tile": 62}]}"#,
                false_pass,
            ),
        ],
    );
}

#[test]
fn hands_may_be_keyed_by_name() {
    let hand = |hands: &str| {
        format!(
            r#"{{"hand_size": 2, "hands": {hands}, "winner": "Ann", "moves": [{{"player": "Ann", "tile": 66}},
                {{"player": "Bo", "tile": 61}}, {{"player": "Ann", "tile": 12}}]}}"#
        )
    };
    check(
        audited(&["winner", "points", "faults", "players"]),
        [
            (hand(r#"{"Ann": [66, 12], "Bo": "6-1 0-3"}"#), "0 3 [Ann,Bo]"),
            (hand(r#"{"Bo": [61, 3], "Ann": [66, 12]}"#), "1 3 [Bo,Ann]"),
            (hand(r#"{"Ann": [66, 12], "Cy": [61, 3]}"#), "bad_field@2"),
        ],
    );
}

#[test]
fn a_claimed_score_is_checked_and_chooses_an_end() {
    let start = "rules: all fives\nAnn: 3-2 +5\nBo: 2-1\nAnn: 1-3 on 2-1\nBo: 3-3 on 1-3\n";
    let lasts = [
        ("Ann: 3-4 on 3-3", "[5,4,6,9,7]"),
        ("Ann: 3-4 on 3-2 (10)", "[5,4,6,9,10]"),
        ("Ann: 3-4 for 10", "[5,4,6,9,10]"),
        ("Ann: 3-4, 0 points", "[5,4,6,9,7]"),
        ("Ann: 3-4 on 3-3 scores 10", "[5,4,6,9,7] wrong_score@4"),
    ];
    let mut cases = lasts.map(|(last, expected)| (format!("{start}{last}\n"), expected)).to_vec();
    let table = "game,rules,player,tile,on,score\n1,all-fives,A,5-5,,10\n1,,B,5-0,5-5,5\n";
    cases.push((table.into(), "[10,10] wrong_score@1"));
    cases.push(("rules: all fives\nAnn: 5-5 10\nBo: 5-0 15\n".into(), "ambiguous@2"));
    cases.push(("player,tile,action\nA,5-5,play\nB,5-0,draw\n".into(), "ambiguous@1"));
    check(audited(&["counts", "faults"]), cases);
}

#[test]
fn a_target_makes_the_hands_one_match() {
    let hand = format!("Ann: 6-6 1-2\nBo: 6-1 0-3\n{MOVES}");
    let sheet = |settings: &str, hands: usize, foot: &str| {
        let hands: String = (1..=hands).map(|number| format!("Hand {number}\n{hand}\n")).collect();
        format!("hand size: 2\n{settings}\n{hands}{foot}\n")
    };
    check(
        audited(&["ending", "winner", "totals", "faults"]),
        [
            (sheet("", 2, ""), "out 0 null; out 0 null"),
            (sheet("target: 6", 1, ""), "unfinished null [3,0]"),
            (sheet("target: 6", 2, "Ann wins the match\nTotals: Ann 6, Bo 0"), "won 0 [6,0]"),
            (sheet("target: 6", 2, "Totals: Bo 6, Ann 0"), "won 0 [6,0] wrong_total@null"),
            (sheet("target: 6", 2, "Winner: Bo"), "won 0 [6,0] wrong_result@null"),
            (sheet("target: 6", 2, "").replace("Hand ", "Round: "), "won 0 [6,0]"),
            (sheet("target: 6", 1, "Totals: 9 0\nTotals: 3 0"), "bad_field@11"),
            (sheet("target: 6", 3, ""), "won 0 [6,0] round_after_end@null"),
            (sheet("target: 6\nnext lead: winner", 2, ""), "won 0 [6,0]"),
            (sheet("target: 6\nnext lead: rotate", 2, ""), "won 0 [6,0] wrong_leader@0"),
        ],
    );
}

#[test]
fn an_end_is_a_number_or_a_tile_as_the_set_allows() {
    let table = |on: &str| format!("game,player,tile,on\n1,A,1-2,\n1,B,2-0,{on}\n1,A,0-5,0.0\n");
    let fair = ["2", "2.0", "12", "21", "1-2", "[2|1]"].map(|on| (table(on), "unfinished"));
    let false_ends = ["1.0", "02", "11"].map(|on| (table(on), "unfinished no_match@1"));
    check(audited(&["ending", "faults"]), fair.into_iter().chain(false_ends));
}

#[test]
fn a_stray_mark_makes_no_new_player() {
    let moves = "Ann: 6-6\nBo: 6-1\nAnn.: 1-2\n";
    let named = format!("players: Ann, Bo, Ann.\n{moves}");
    let found = [moves, &named].map(|text| audited(&["players"])(text).concat());
    assert!(found[0].starts_with("ambiguous@") && found[1] == "[Ann,Bo,Ann.]", "{found:?}");
}

fn reading(text: &str) -> Reading {
    read(file(text), Options::new(Task::DominoesAudit), fields(Task::DominoesAudit, &[]))
}

#[test]
fn a_column_that_may_score_the_moves_is_not_left_in_silence() {
    for name in ["pts", "points"] {
        let table =
            |rules| format!("rules,player,tile,{name}\n{rules},Ann,5-5,10\n{rules},Bo,5-0,20\n");
        let refused = reading(&table("all-fives")).problems;
        assert!(refused[0].hints()[0].contains(&format!("--map score={name}")), "{refused:?}");
        assert!(!reading(&table("block")).summary.is_complete());
    }
}

#[test]
fn a_tile_that_became_a_date_is_said_to_have() {
    for date in ["06-Apr", "Apr-06", "2026-06-04", "6/4/2026"] {
        let problems = reading(&format!("player,tile\nAnn,6-6\nBo,{date}\nAnn,6-1\n")).problems;
        assert!(
            problems[0].to_string().contains(&format!("`{date}` looks like a tile")),
            "{problems:?}"
        );
    }
}

#[test]
fn a_name_may_end_in_a_number() {
    let sheet = format!("{DEAL}{MOVES}").replace("Ann", "Player 1").replace("Bo", "Player 2");
    check(
        audited(&["winner", "faults", "players"]),
        [
            (format!("{sheet}Player 1 wins 3"), "0 [Player 1,Player 2]"),
            (format!("{sheet}Winner: Player 2"), "0 wrong_result@null [Player 1,Player 2]"),
            (format!("{sheet}Winner: 1"), "ambiguous@1"),
        ],
    );
    for label in ["Game", "Train"] {
        let text = format!("{label} 1: 66\n{label} 2: 55 54\n");
        assert_eq!(reports(Task::DominoesConvert, &text, &["tiles"]), ["[[6,6]]", "[[5,5],[4,5]]"]);
    }
    let hand = format!(r#"{{"hand_size": 2, "players": ["P1", "P2"], {BLOCKED}, "winner": "1"}}"#);
    assert_eq!(audited(&["winner"])(&hand), ["ambiguous@1"]);
}

#[test]
fn a_mistyped_name_is_refused_on_its_own_line() {
    check(
        audited(&["ending"]),
        [
            ("players: Ann, Bo\nAnn: 6-6\nbo: 6-1\nAnne: 1-2\n", "bad_field@4"),
            ("players,player,tile\n\"Ann,Bo\",Ann,6-6\n,Bo,6-1\n,Anne,1-2\n", "bad_field@4"),
        ],
    );
}

#[test]
fn a_result_under_lines_of_tiles_is_no_tile() {
    let remarks = ["Points: 12", "Result: 1-0", "Time: 3:05", "Final score: 12 30"];
    let cases = remarks
        .map(|remark| (remark, "ambiguous@4"))
        .into_iter()
        .chain([("Result: 33 32 21", "2")]);
    check(
        |text| reports(Task::DominoesJudge, text, &["last_valid"]),
        cases.map(|(last, found)| {
            (format!("66 61\n55 54\n44 43\n{last}\n"), format!("1; 1; 1; {found}"))
        }),
    );
    let mut options = Options::new(Task::DominoesJudge);
    options.format = Some(Format::OneGame);
    let found = read(file("66\n61\nPoints: 12\n"), options, pieces());
    assert_eq!(found.records, ["ambiguous@3"]);
}

/// Nobody has a 6 or a 1 left, so with no drawing Bo wins the 7 pips of Ann.
const BLOCKED: &str = r#""hands": [[66, 52], [61, 33]], "moves": [{"player": 0, "tile": 66}, {"player": 1, "tile": 61}]"#;

#[test]
fn points_that_are_not_read_are_said_not_to_be_checked() {
    let records = [
        (format!(r#"{BLOCKED}, "winner": 1, "attempts": 2, "total_moves": 2"#), None),
        (format!(r#""rounds": [{{{BLOCKED}, "won_by": 0}}]"#), Some("won_by")),
        (format!(r#""target": 7, "rounds": [{{{BLOCKED}}}], "totals": [99, 0]"#), Some("totals")),
        (
            format!(r#""target": 7, "rounds": [{{{BLOCKED}}}], "winner": 1, "Totals": [9, 0]"#),
            Some("Totals"),
        ),
        (format!(r#""rounds": [{{{BLOCKED}, "scores": {{"Ann": 9}}}}]"#), Some("scores")),
        (format!(r#""rounds": [{{{BLOCKED}}}], "outcome": "Ann""#), Some("outcome")),
    ];
    for (fields, unread) in records {
        let notes = reading(&format!(r#"{{"hand_size": 2, {fields}}}"#)).notes;
        let named = notes.iter().find(|note| note.contains("was not checked"));
        assert_eq!(named.and_then(|note| note.split('`').nth(1)), unread, "{fields}");
    }
}

#[test]
fn a_hand_may_repeat_the_settings_of_its_match_but_not_change_them() {
    let hands = [
        (r#""rules": "block", "hand_size": 2, "players": ["A", "B"], "opener": "A""#, "won"),
        (r#""rules": "draw""#, "bad_field@1"),
        (r#""rules": {"preset": "block", "hand_size": 3}"#, "bad_field@1"),
        (r#""players": 2, "target": 7"#, "won"),
        (r#""set": 9"#, "bad_field@1"),
        (r#""target": 100"#, "bad_field@1"),
        (r#""players": ["B", "A"]"#, "bad_field@1"),
    ];
    let shared = r#""hand_size": 2, "target": 7, "players": ["A", "B"]"#;
    let cases = hands.map(|(own, expected)| {
        (format!(r#"{{{shared}, "rounds": [{{{own}, {BLOCKED}}}]}}"#), expected)
    });
    check(audited(&["ending", "faults"]), cases);
}
