//! Whole hands of dominoes, as JSON and as OpenSpiel's actions.

use linecall_records::{Detail, Options, Task};

use crate::reading::*;

const TASK: Task = Task::DominoesAudit;

fn audits(text: &str) -> Vec<String> {
    read(file(text), Options::new(TASK), fields(TASK, &["ending", "winner", "points", "faults"]))
        .records
}

/// Seat 0 holds 6-6 and 4-1, and seat 1 holds 6-4 and 3-3.
pub(crate) fn hand(moves: &str, more: &str) -> String {
    let write = |next: &str| match next.split_once(' ').unwrap() {
        (seat, "pass") => format!(r#"{{"player": {seat}, "pass": true}}"#),
        (seat, tile) => format!(r#"{{"player": {seat}, "tile": "{tile}"}}"#),
    };
    let moves: Vec<_> = moves.split(", ").map(write).collect();
    format!(
        r#"{{"hand_size": 2, "hands": [["6-6", "4-1"], ["6-4", "3-3"]], "moves": [{}]{more}}}"#,
        moves.join(", ")
    )
}

pub(crate) const OUT: &str = "0 6-6, 1 6-4, 0 4-1";

#[test]
fn a_hand_is_read_with_its_rules_and_claim() {
    check(
        audits,
        [
            (hand(OUT, ""), "out 0 6"),
            (hand(OUT, r#", "result": {"winner": 0, "points": 6}"#), "out 0 6"),
            (hand(OUT, r#", "result": {"winner": null}"#), "out 0 6 wrong_result@null"),
            (hand(OUT, r#", "rules": "partnership""#), "unfinished null null bad_deal@null"),
            (
                hand("1 6-4", r#", "rules": {"preset": "block", "opener": "highest-double"}"#),
                "unfinished null null wrong_opener@0",
            ),
            (hand("0 6-6, 1 pass", ""), "unfinished null null illegal_pass@1"),
            (hand(OUT, r#", "rules": "mexican""#), "bad_field@1"),
            (hand("0 7-7", ""), "outside_set@1"),
            (r#"{"hands": [], "moves": [{"tile": 66}]}"#.into(), "missing_field@1"),
            (
                r#"{"hands": [], "moves": [{"player": 0, "tile": 66, "pass": true}]}"#.into(),
                "bad_field@1",
            ),
            ("66 64".into(), "missing_field@1"),
        ],
    );
}

#[test]
fn a_fault_is_explained_as_a_referee_would() {
    let explain = |text: &str| {
        read(file(text), Options::new(TASK), Detail::each(|ruling| ruling.account().pop())).records
    };
    let blocked = "1 3-3";
    check(
        explain,
        [
            (hand("0 6-6, 1 pass", ""), "Seat 1 passed at move 2 but held 4-6, and 6 was open."),
            (
                hand("0 6-6, 0 4-1", ""),
                "Seat 0 played 1-4 at move 2 but seat 1 came first, held 4-6, and 6 was open.",
            ),
            (hand("0 6-6, 1 3-3", ""), "Seat 1 played 3-3 at move 2 but only 6 was open."),
            (hand("0 6-6, 1 6-5", ""), "Seat 1 played 5-6 at move 2 but did not hold it."),
            (
                hand(blocked, r#", "result": {"winner": 1, "points": 27}"#),
                "That would be right with --points all.",
            ),
        ],
    );
}

/// Seat 0 holds every six, so it opens with the double and then nobody else can ever follow.
pub(crate) fn open_spiel_actions() -> String {
    let sixes = (0..7).map(|low| (low, 6));
    let others = [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 2), (2, 3)];
    let deal: String =
        sixes.chain(others).map(|(low, high)| format!("Deal ({low}.0, {high}.0)\n")).collect();
    deal + "p0 tile:(6.0, 6.0) pip:None\np0 tile:(0.0, 6.0) pip:6.0\n"
}

#[test]
fn open_spiel_s_actions_are_read_hand_after_hand() {
    let actions = open_spiel_actions();
    let bad_play = format!("{actions}p0 tile:(1.0, 6.0) pip:0.0\n");
    check(
        audits,
        [
            (actions.repeat(2), "unfinished null null; unfinished null null"),
            (bad_play + &actions, "unfinished null null no_match@2; unfinished null null"),
            (format!("{actions}p0 tile:(1.0\n{actions}"), "bad_move@17; unfinished null null"),
        ],
    );
}
