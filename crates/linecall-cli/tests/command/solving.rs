use linecall::connect::{Openings, RunLength, Shape};

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::running::*;

/// After 4 4 5 5, player 1 makes an open three with column 3 or 6, and wins with the seventh piece.
#[test]
fn the_fields_are_those_of_the_interface() {
    let game = r#"{"moves": "4455", "score": 18}"#;
    for (flags, input, code, expected) in [
        (
            "",
            game,
            0,
            json!({"to_move": 1, "result": "first", "score": 18, "plies": 3, "move": 2, "faults": [], "scores": null}),
        ),
        (
            "--first 2",
            "44556",
            0,
            json!({"to_move": 1, "result": "second", "score": -18, "plies": 2, "move": 3}),
        ),
        (
            "--weak",
            "44556 -1",
            0,
            json!({"result": "first", "score": null, "plies": null, "faults": []}),
        ),
        ("--weak", "44556 0", 1, json!({"faults": [{"code": "wrong_score", "move": null}]})),
        (
            "",
            "4455 17",
            1,
            json!({"faults": [{"code": "wrong_score", "move": null}], "checked": ["moves", "result"]}),
        ),
        ("--map score=", "4455 17", 0, json!({"checked": ["moves"]})),
        ("--map score=", "moves,score\n4455,0.5\n", 0, json!({"score": 18, "checked": ["moves"]})),
        ("", "44558", 1, json!({"score": 18, "faults": [{"code": "no_such_column", "move": 4}]})),
        (
            "",
            "4455667",
            0,
            json!({"to_move": null, "result": "first", "score": null, "plies": 0, "move": null}),
        ),
        (
            "",
            r#"{"moves": "44556", "forfeit": true}"#,
            0,
            json!({"to_move": 2, "result": "first", "faults": []}),
        ),
        ("--all -x 2", "+2+/+1+", 0, json!({"scores": [2, null, 2], "best_play": [0]})),
        ("--first either", "+2+", 0, json!({"to_move": 1, "result": "draw", "plies": 2})),
        (
            "--no-book --budget 100",
            "4 1",
            2,
            json!({"to_move": 1, "result": "undecided", "score": null, "move": null}),
        ),
        ("--rows 120 --columns 140", "70 70", 2, json!({"result": "undecided"})),
        (
            "--rows 120 --columns 140 --all",
            "4 4 5 5",
            2,
            json!({"result": "first", "scores": null, "best_play": [5, 69, 6]}),
        ),
    ] {
        let done = run(&format!("connect solve {flags} --to jsonl"), input);
        assert_eq!(done.code, code, "{flags} {input}: {done:?}");
        for (name, value) in expected.as_object().unwrap() {
            assert_eq!(done.lines()[0].get(name), Some(value), "{flags} {input}: {name}");
        }
    }
}

#[test]
fn a_board_that_is_no_position_loses_no_other() {
    let done = run("connect solve -x 2 --to code", "+++/11+\n+++/2++\n22/11\n+++/+1+\n");
    assert_eq!((done.code, &*done.out), (2, "?\n?\n?\n-2\n"));
    assert!(done.err.contains("nobody's turn") && done.err.contains("both players"));
    assert!(run("connect solve -x 2", "+++/2++\n").err.contains("--first 2"));
}

#[test]
fn any_number_of_threads_gives_the_same_answers() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut game = |index| {
        let moves: Vec<_> = (0..rng.usize(6..12)).map(|_| rng.usize(..5)).collect();
        json!({"moves": moves, "rows": 4 + index % 2, "columns": 5 + index % 3 / 2}).to_string()
            + "\n"
    };
    let games: String = (0..60).map(&mut game).collect();
    let alone = run("connect solve --all --to jsonl --threads 1", &games);
    assert_eq!(alone.column("record").len(), 60);
    assert!(run("connect solve --all --to jsonl --threads 5", &games) == alone);
}

#[test]
fn an_answer_is_written_while_the_next_is_searched() {
    let mut command =
        linecall("connect solve --rows 10 --columns 10 --budget 999999999999 --memory 1 --to code");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"4 4 5 5\n5 5 5\n").unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    let was_running = child.try_wait().unwrap().is_none();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!((&*first.unwrap().unwrap(), was_running), ("47", true));
}

#[test]
fn an_undecided_position_has_bounds_and_a_suggestion() {
    for (flags, column) in [
        ("--rows 7 --columns 9 --moves 12121 --budget 9", "0"),
        ("--rows 7 --columns 9 --moves 12121 --seconds 0.01 --weak", "0"),
        ("--rows 70 --columns 9 --moves 12121", "0"),
    ] {
        let done = run(&format!("connect solve {flags} --to jsonl"), "");
        let found =
            ["result", "move", "suggestion", "legal"].map(|field| done.column(field).concat());
        assert_eq!(found, ["undecided", "null", column, "[0,1,2,3,4,5,6,7,8]"], "{flags}");
    }
    // Column 4 keeps the win too, but column 1 takes it.
    let won = run("connect solve --weak --all --moves 141414 --to jsonl", "");
    assert_eq!((won.code, won.column("suggestion").concat()), (0, "0".into()));
    assert!(run("connect solve --moves 4 --seconds -1", "").code == 2);
    let beyond = run("connect solve --no-book --budget 0 --to jsonl", "4453 30\n");
    assert!(beyond.column("faults").concat().contains("wrong_score"), "{beyond:?}");
}

#[test]
fn a_book_is_resumed_and_then_used() {
    let openings = Openings::new(Shape::new(4, 6).unwrap(), RunLength::FOUR, 2).unwrap();
    let book_of = |score| openings.book(&vec![score; openings.deepest()]).unwrap();
    let make = "connect book --rows 4 --columns 6 --plies 2 --output b";
    let solve = "connect solve --rows 4 --columns 6 --book b --budget 0 --moves [] --to code";
    // The empty 6×4 board has the published score −1.
    let fresh = folder(&[("b.partial", book_of(Openings::UNKNOWN).bytes())]);
    assert_eq!((run_in(&fresh, make).code, &*run_in(&fresh, solve).out), (0, "-1\n"));
    assert!(!fresh.path().join("b.partial").exists());
    // The book for 7×6 still serves, where the first player wins with the last piece but one.
    assert_eq!(run_in(&fresh, "connect solve --book b --budget 0 --moves [] --to code").out, "1\n");
    assert!(run_in(&fresh, "connect book --plies 14 -o c").err.contains("too many positions"));

    // Scores that are there already are not solved again, so these false ones come through.
    for name in ["b.partial", "b"] {
        let resumed = folder(&[(name, book_of(5).bytes())]);
        assert_eq!((run_in(&resumed, make).code, &*run_in(&resumed, solve).out), (0, "5\n"));
    }

    let other = folder(&[("b.partial", b"linecall book: 6 rows\n"), ("b", b"junk")]);
    assert!(
        run_in(&other, &format!("{make} --force"))
            .err
            .contains("not the progress of the same book")
    );
    assert!(run_in(&other, solve).err.contains("not a book"));
}
