//! `connect sample` repeats itself, and says where it fell short.

use crate::running::*;

#[test]
fn a_seed_gives_the_same_sample_on_any_threads() {
    let call = "connect sample --rows 4 --columns 5 --count 60 --plies 6..9 --balanced --label";
    let [one, three, other] =
        ["--threads 1", "--threads 3", "--seed 1"].map(|flag| run(&format!("{call} {flag}"), ""));
    assert!(one.out == three.out && one.out != other.out, "{one:?}");
    assert_eq!((one.code, one.lines().len(), &*one.err), (0, 60, ""));
    let solved = run("connect solve --to code", &one.out);
    assert_eq!((solved.code, solved.out), (0, "0\n".repeat(60)));
}

#[test]
fn it_says_what_it_could_not_do() {
    for (flags, code, lines, said) in [
        ("--plies 0..2", 0, 30, "found only 30 positions"),
        ("-x 1 --plies 3", 2, 0, "no position to write"),
        ("--plies 42", 2, 0, "over after 42 moves"),
        ("--plies 9..8", 2, 0, "as in 8..24"),
        ("--rows 1000 --columns 1000 --count 2000", 2, 0, "cells in all"),
        ("--plies 4 --label --no-book --budget 9", 2, 0, "left out 20 positions"),
        ("--rows 9 --columns 9 --plies 2 --count 3 --balanced --budget 99", 0, 3, "neither a draw"),
    ] {
        let done = run(&format!("connect sample {flags}"), "");
        assert!(
            (done.code, done.lines().len()) == (code, lines) && done.err.contains(said),
            "{done:?}"
        );
    }
}

#[test]
fn it_spares_games_that_it_did_not_write() {
    let folder = folder(&[("games.jsonl", b"{\"moves\": [3]}\n")]);
    assert!(run_in(&folder, "connect sample -o games.jsonl").err.contains("--force"));
    assert_eq!(run_in(&folder, "connect sample -o games.jsonl --force").code, 0);
}
