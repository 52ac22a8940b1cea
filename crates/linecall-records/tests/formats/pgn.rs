//! Comments and `Termination`, as the PGN standard has them.

use linecall_records::Task;

use crate::reading::*;

const WON: &str = "1. d1 d2 2. e1 e2 3. f1 f2 4. g1";

#[test]
fn a_comment_changes_nothing_wherever_it_stands() {
    let parts = [
        "[Event \"a; {b} (c)\"]",
        "[Result \"1-0\"]",
        "\n1. d1 d2",
        "2. e1 e2 3. f1 f2",
        "4. g1",
        "1-0",
        "",
    ];
    let comments = [
        " {0-1}",
        " ; as good as 0-1",
        " ; {",
        " {a ; b}",
        "\n% 1. a1 0-1",
        "\n{one\n\n[Result \"0-1\"]\n1. a1 0-1\n}",
    ];
    let mut cases = Vec::new();
    for (at, comment) in (0..parts.len()).flat_map(|at| comments.map(|comment| (at, comment))) {
        let mut lines = parts.map(String::from);
        lines[at] += comment;
        let game = lines.join("\n") + "\n";
        cases.push((format!("{}\n{game}{game}", comment.trim()), "line 1 7; line 1 7"));
    }
    cases.push(("[Result \"1-0\"]\n\n{a}\n\n1. d1 d2\n\n{b}\n\n2. e1 (2. a1 0-1\n) e2 3. f1 f2 4. g1\n\n1-0".into(), "line 1 7"));
    cases.push((
        format!("[Id \"a\"]\n1. d1 {{open\n\n[Id \"b\"]\n{WON} {{shut}} 1-0"),
        "bad_move@2; line 1 7",
    ));
    cases.push((format!("[Id \"a\"] {WON} 1-0\n[Id \"b\"] {WON} 1-0"), "line 1 7; line 1 7"));
    check(|text| audits(text), cases);
}

#[test]
fn termination_says_who_forfeited_if_anyone_did() {
    let audit = |case: &str| {
        let [termination, result, moves] = case.split('|').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let tags =
            format!("[White \"Time Lord\"]\n[Black \"Bo\"]\n[Termination \"{termination}\"]");
        let game = format!("{tags}\n[Result \"{result}\"]\n\n{moves} {result}\n");
        reports(Task::ConnectAudit, &game, &["ending", "winner", "forfeit_cause", "faults"])
    };
    let won = |termination| format!("{termination}|1-0|{WON}");
    check(
        audit,
        ["normal", "Time Lord won with four in a row", "Mortimer won"]
            .map(|text| (won(text), "line 1 null")),
    );
    check(
        audit,
        [
            ("time forfeit|1-0|1. d1", "forfeit 1 timeout"),
            ("Time Lord won on time|1-0|1. d1", "forfeit 1 timeout"),
            ("time forfeit|0-1|1. d1", "forfeit 1 timeout wrong_result@null"),
            ("rules infraction|0-1|1. d1 d2", "forfeit 2 illegal_move"),
            // A player may leave or resign while the other is to move.
            ("abandoned|0-1|1. d1", "forfeit 2 null"),
            ("Bo won by resignation|0-1|1. d1", "forfeit 2 null"),
            ("adjudication|1-0|1. d1 d2", "forfeit 1 null"),
            ("adjudication|1-0|1. 4 4 2. 5 5 3. 6 6 4. 7", "line 1 null"),
            ("adjudication|0-1|1. 4 4 2. 5 5 3. 6 6 4. 7", "line 1 null wrong_result@null"),
            ("adjudication|1/2-1/2|1. d1", "unfinished null null"),
            ("abandoned|*|1. d1", "unfinished null null"),
            ("time forfeit|*|1. d1", "unfinished null null"),
            ("unterminated|1-0|1. d1", "unfinished null null wrong_result@null"),
        ],
    );
}
