//! Past a limit, the refusal names it, with 2 GiB of address space.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::running::*;

fn capped(arguments: &str, input: impl AsRef<[u8]>) -> Done {
    let script = format!("ulimit -v 2097152 && exec \"$0\" {arguments} --threads 2 --to jsonl");
    finish(Command::new("sh").args(["-c", &script, BINARY]), input)
}

#[test]
fn a_line_of_4_gib_in_a_small_archive_loses_no_other_record() {
    let games = gzip(&b"4455667\n".repeat(3));
    let archive = [games, gzip(&vec![b'4'; 16 << 20]).repeat(256), gzip(b"\n44\n")].concat();
    let done = capped("connect audit", archive);
    assert_eq!(done.column("ending"), ["line", "line", "line", "limit", "unfinished"]);
    assert!(done.code == 2 && done.err.contains("32 MiB"), "{}", done.err);
}

#[test]
fn each_refusal_names_its_limit() {
    let brackets = "[".repeat(200_000) + &"]".repeat(200_000);
    let keyed = |key| format!("{{\"{key}\": {brackets}}}").into_bytes();
    for (arguments, input, code, words) in [
        ("connect judge", brackets.clone().into_bytes(), "limit", "64"),
        ("connect judge", keyed("board"), "limit", "64"),
        ("dominoes judge", keyed("tiles"), "limit", "64"),
        ("connect audit", br#"{"moves": [], "rows": 4000000000}"#.into(), "limit", "1024"),
        ("connect judge", npy("(1, 4000000000, 7)", &[0; 42]), "limit", "1024"),
        ("connect judge", npy("(4000000000, 6, 7)", &[0; 41]), "cut_short", "4000000000 more"),
        ("dominoes judge", "12 ".repeat(100_001).into(), "limit", "100000"),
    ] {
        let done = capped(arguments, input);
        assert_eq!((done.code, done.column("")), (2, vec![code.to_owned()]), "{}", done.err);
        assert!(
            done.lines()[0]["error"]["message"].as_str().unwrap().contains(words),
            "{}",
            done.err
        );
    }
}
