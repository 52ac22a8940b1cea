//! `--only` and `--output`.

use std::fs;

use crate::running::*;

const GAMES: &[u8] = b"4455667\n44556677\n4?\n44\n";

#[test]
fn only_filters_the_output_but_not_the_totals() {
    for (only, records) in [("clean", &["1", "4"][..]), ("faulty", &["2"])] {
        let done = run(&format!("connect audit --only {only} --to jsonl"), GAMES);
        assert_eq!(done.column("record"), records);
        assert!(done.code == 2 && done.err.contains("`?` is not a column"), "{done:?}");
    }
    assert_eq!(
        run("connect audit --only clean --to summary", GAMES),
        run("connect audit --to summary", GAMES)
    );
    assert!(run("connect audit --only clean", GAMES).out.contains("unfinished after 2 moves"));
    assert_eq!(run("dominoes judge --only faulty --to code", "66 64\n66 12\n").out, "0\n");
    assert_eq!(run("connect judge --only faulty --to code", "+/1\n+/2\n").out, "");
    assert_eq!(run("connect judge --only faulty --to csv", "+/1\n").out.lines().count(), 1);
    assert!(run("connect audit --only faulty --to svg", GAMES).out.starts_with("<svg"));
}

#[test]
fn the_extension_gives_the_form() {
    let folder = folder(&[("games.txt", GAMES)]);
    for (name, form) in [("a.csv", "csv"), ("a.JSONL", "jsonl"), ("a.log", "text")] {
        assert_eq!(run_in(&folder, &format!("connect audit games.txt --output {name}")).out, "");
        let printed = run_in(&folder, &format!("connect audit games.txt --to {form}")).out;
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), printed);
    }
}

#[test]
fn the_output_is_never_an_input() {
    let folder = folder(&[("in/games.txt", GAMES)]);
    let games = folder.path().join("in/games.txt");
    fs::hard_link(&games, folder.path().join("link")).unwrap();
    for arguments in
        ["in/games.txt --output in/../in/games.txt", "in --output in/games.txt", "in --output link"]
    {
        let done = run_in(&folder, &format!("connect convert {arguments}"));
        assert!(done.code == 2 && done.err.contains("is one of the inputs"), "{done:?}");
    }
    let mut redirected = linecall("connect convert --output link");
    let status = redirected
        .current_dir(&folder)
        .stdin(fs::File::open(&games).unwrap())
        .output()
        .unwrap()
        .status;
    assert_eq!((status.code(), fs::read(games).unwrap()), (Some(2), GAMES.into()));

    let done = run_in(&folder, "connect convert in --output in/own.jsonl");
    assert!(done.err.contains("Wrote 3 of 4") && !done.err.contains("skipped"), "{done:?}");
}

#[test]
fn a_failed_run_leaves_the_output_as_it_was() {
    let folder = folder(&[("games.txt", GAMES), ("out", b"earlier")]);
    for arguments in ["convert missing.txt", "audit games.txt --to svg"] {
        assert_eq!(run_in(&folder, &format!("connect {arguments} --output out --force")).code, 2);
        assert_eq!(fs::read(folder.path().join("out")).unwrap(), b"earlier");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
    assert!(
        run_in(&folder, "connect audit games.txt --output no/such")
            .err
            .contains("cannot write the output: no/such")
    );
}
