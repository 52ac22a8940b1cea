use serde_json::json;

use crate::running::*;

#[test]
fn the_fields_are_those_of_the_interface() {
    for (arguments, input, expected) in [
        (
            "connect judge -x 3",
            "++1\n+12\n122\n",
            json!({"outcome": "first", "code": 1, "full": false, "symbols": ["+", "1", "2"],
                "lines": [{"player": 1, "cells": [[0, 2], [1, 1], [2, 0]]}]}),
        ),
        (
            "connect audit",
            r#"{"moves": [0, 0, 0, 0, 0, 0, 0], "winner": 2}"#,
            json!({"ending": "unfinished", "winner": null, "moves": 6, "faults": [
                {"code": "column_full", "move": 6}, {"code": "wrong_result", "move": null}]}),
        ),
        (
            "connect reconstruct --first either",
            "+1\n+2\n",
            json!({"reachable": "yes", "first": 2, "moves": [1, 1], "reason": null}),
        ),
        (
            "dominoes judge",
            "12 23 13 55",
            json!({"last_valid": 2, "fault": {"code": "no_match", "move": 3}, "ends": [[1, 1], [3, 3]]}),
        ),
        (
            "dominoes audit --hand-size 1",
            r#"{"hands": [[66], [45]], "moves": [{"player": 0, "tile": 66}]}"#,
            json!({"ending": "out", "winner": 0, "points": 9, "faults": []}),
        ),
        (
            "dominoes reconstruct --longest --start 3",
            "12 55 23",
            json!({"possible": false, "train": [[3, 2], [2, 1]], "length": 2, "proven": true}),
        ),
    ] {
        let lines = run(&format!("{arguments} --to jsonl"), input).lines();
        assert_eq!(
            (lines.len(), &lines[0]["source"], &lines[0]["record"]),
            (1, &json!("-"), &json!(1))
        );
        for (name, value) in expected.as_object().unwrap() {
            assert_eq!(lines[0].get(name), Some(value), "{arguments}: {name}");
        }
    }
}

#[test]
fn csv_holds_what_json_lines_does() {
    for (arguments, input) in [
        ("connect judge", "4455667\n44?\n12121212\n"),
        ("connect audit", "4455667\n44?\n12121212\n"),
        ("connect reconstruct", "4455667\n44?\n12121212\n"),
        ("dominoes judge", "12 23\n1210\n12 21\n"),
        ("dominoes reconstruct --longest", "12 23\n1210\n12 45\n"),
    ] {
        let lines = run(&format!("{arguments} --to jsonl"), input).lines();
        let table = run(&format!("{arguments} --to csv"), input).out;
        let mut reader = csv::Reader::from_reader(table.as_bytes());
        let names = reader.headers().unwrap().clone();
        let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
        assert_eq!((rows.len(), lines.len()), (3, 3));
        for (row, line) in rows.iter().zip(lines) {
            for (name, cell) in names.iter().zip(row) {
                let value =
                    name.strip_prefix("error_").map_or(&line[name], |key| &line["error"][key]);
                let found = match cell {
                    "" => json!(null),
                    _ => serde_json::from_str(cell).unwrap_or(json!(cell)),
                };
                assert_eq!(&found, value, "{arguments}: {name}");
            }
        }
    }
}

#[test]
fn a_code_stands_for_each_record() {
    let boards = "++/11\n++/22\n22/11\n1+/+2\n++/12\n";
    assert_eq!(run("connect judge -x 2 --to code", boards).out, "1\n2\n3\n?\n4\n");
    let cells = [0, 0, 1, 1, 0, 0, 2, 2, 2, 2, 1, 1, 1, 0, 0, 2, 0, 0, 1, 2];
    let done = run("connect judge -x 2 --to code", npy("(5, 2, 2)", &cells));
    assert_eq!(done.out, "1\n2\n3\n?\n4\n");
    assert!(done.err.contains("(record 4)"), "{}", done.err);
    assert_eq!(run("dominoes judge --to code", "12 23\n1210\n12 45\n").out, "1\n?\n0\n");
}

#[test]
fn any_number_of_threads_gives_the_same_output() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut game = |index| {
        let moves: String = (0..rng.usize(20..40)).map(|_| rng.char('1'..='7')).collect();
        moves + if index % 5000 == 4999 { "?\n" } else { "\n" }
    };
    let games: String = (0..30_000).map(&mut game).collect();
    let cells: Vec<_> =
        (0..2_000_000).map(|index| rng.u8(1..=2) * u8::from(index % 9001 != 7)).collect();
    let boards = npy("(125000, 4, 4)", &cells);
    for (arguments, input, lines) in [
        ("connect audit --to jsonl", games.as_bytes(), 30_000),
        ("connect judge --to code", &boards, 125_000),
    ] {
        let alone = run(&format!("{arguments} --threads 1"), input);
        assert_eq!(alone.out.lines().count(), lines);
        for threads in [2, 7] {
            assert!(run(&format!("{arguments} --threads {threads}"), input) == alone, "{threads}");
        }
    }
}

#[test]
fn colour_is_off_in_a_pipe_unless_it_is_forced() {
    let has_colour = |variables: &[(&str, &str)]| {
        let mut command = linecall("connect audit --moves 12121212");
        finish(command.envs(variables.iter().copied()), "").out.contains('\x1B')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
