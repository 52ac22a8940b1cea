//! Games as people publish them: with tags, as squares, from OpenSpiel, and as bare steps.

use linecall_records::{Options, Task};

use crate::kaggle::episode;
use crate::reading::*;

const WIN: &str = "1. d1 e1 2. d2 e2 3. d3 e3 4. d4";

#[test]
fn squares_and_actions() {
    check(
        |text| audits(text),
        [
            (WIN, "line 1 7"),
            ("D1 E1 D2\nd1d2d3\n", "unfinished null 3; unfinished null 3"),
            ("d1 e2 d2\n4455\n", "unfinished null 3 wrong_board@1; unfinished null 4"),
            ("1. d0", "unfinished null 1 wrong_board@0"),
            ("d1 h1", "unfinished null 1 no_such_column@1"),
            ("d1 e1 d2\nd1 e d2\n", "unfinished null 3; bad_move@2"),
            (r#"{"moves": ["d1", "d2", "d2"]}"#, "unfinished null 3 wrong_board@2"),
            ("x0 o1 x0 o1 x0 o1 x0\nx3 x3\n", "line 1 7; unfinished null 1 out_of_turn@1"),
            ("x0\no1\nx0\no1\nx0\no1\nx0\n\nx6\no6\n", "line 1 7; unfinished null 2"),
            ("x0\no1\nx0\n?\nx0\n\nx6\no6\n", "bad_move@4; unfinished null 2"),
        ],
    );
}

#[test]
fn tagged_games() {
    let game =
        |tags: &str, moves: &str| format!("[Event \"a \\\"b\\\" ]\"]\n{tags}\n\n{moves}\n\n");
    let (first, second) = ("[Result \"1-0\"]", "[Result \"0-1\"]");
    check(
        |text| audits(text),
        [
            (game(first, WIN) + &game(second, WIN), "line 1 7; line 1 7 wrong_result@null"),
            (game(first, &format!("{WIN} 0-1")), "line 1 7 wrong_result@null"),
            (game(&format!("[Winner \"1\"] {first}"), WIN), "line 1 7"),
            (game(&format!("[Winner \"1\"] {second}"), WIN), "line 1 7 wrong_result@null"),
            (game(&format!("[Winner \"\"] {second}"), WIN), "line 1 7 wrong_result@null"),
            (
                game(&format!("[X \"A\"] [O \"B\"] [Winner \"B\"] {first}"), WIN),
                "line 1 7 wrong_result@null",
            ),
            (game(&format!("[X \"A\"] [O \"A\"] [Winner \"A\"] {first}"), WIN), "line 1 7"),
            (game(&format!("[Winner \"Cy\"] {first}"), WIN), "bad_field@1"),
            (
                game("[Result \"*\"]", "1. d1 {a\n\n[b]} 1... e1!? (1... c1 {)}) $4 2. d2 ; e2\n*"),
                "unfinished null 3",
            ),
            (game(&format!("{second}\n[Termination \"Time forfeit\"]"), "4 4"), "forfeit 2 2"),
            (game("[Rows \"2\"] [Columns \"2\"] [X \"2\"]", "1 2 1"), "line 1 3"),
            (game(first, "") + &game(first, WIN), "unfinished null 0 wrong_result@null; line 1 7"),
            (format!("{WIN} 1-0\n{WIN} 1/2-1/2\n"), "line 1 7; line 1 7 wrong_result@null"),
            (game(first, "1. d1 ?d") + &game(first, WIN), "bad_move@4; line 1 7"),
            (game(first, "1. d1 {oops") + &game(first, WIN), "bad_move@4; line 1 7"),
            (game("[Size \"8x8\"]", WIN), "ambiguous@2"),
            (game("[FEN \"7/7\"]", WIN), "bad_field@2"),
        ],
    );
    let view = fields(Task::ConnectAudit, &["players"]);
    let text =
        game("[Black \"Bo\"]\n[White \"Ann\"]", WIN) + &game("[Yellow \"Cy\"]\n[Red \"Di\"]", WIN);
    assert_eq!(
        read(file(text), Options::new(Task::ConnectAudit), view).records,
        ["[Ann,Bo]", "[Cy,Di]"]
    );
}

#[test]
fn playthroughs() {
    let start = "game: connect_four(columns=3,rows=2,x_in_row=2)\n\naction: 0\n# State 1\n# ...\n# x..\nHistory() = [0]\naction: 2\naction: 0\n";
    let end = |rest: &str| format!("{start}{rest}");
    check(
        |text| audits(text),
        [
            (end("# x..\n# x.o\nIsTerminal() = True\nHistory() = [0, 2, 0]\nReturns() = [1, -1]\n").repeat(2), "line 1 3; line 1 3"),
            (end("Returns() = [-1.0, 1.0]\n"), "line 1 3 wrong_result@null"),
            (end("# x..\n# xo.\nHistory() = [0, 2, 0]\n"), "line 1 3 wrong_board@2"),
            (end("History() = [0, 1, 0]\n"), "bad_move@10"),
            (end("game: chess\naction: 3\n"), "line 1 3; not_records@10"),
        ],
    );
}

#[test]
fn bare_steps_take_their_size_from_the_flags() {
    let steps = &episode()["steps"];
    let reading = audits_with(sized(Task::ConnectAudit, 2, 3, 2), format!("{steps:#}\n{steps}"));
    assert_eq!(reading.records, ["line 1 3"; 2]);
    assert!(reading.notes[0].contains("--rows 2 --columns 3 -x 2"), "{:?}", reading.notes);
    assert_eq!(audits(steps.to_string()), ["bad_size@1"]);
}
