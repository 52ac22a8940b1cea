//! Under `--from`, each line of a pipe is answered before the next is written.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::running::*;

#[test]
fn each_line_is_answered_while_the_pipe_stays_open() {
    let win = r#"{"moves": "44556", "WinLength": 3}"#;
    for (call, field, lines) in [
        (
            "connect audit --from moves",
            "moves",
            [("4455667", json!(7)), ("4?", json!(null)), ("4", json!(1))],
        ),
        (
            "connect solve --from moves",
            "score",
            [("445566", json!(18)), ("112233", json!(18)), ("4", json!(-1))],
        ),
        (
            "connect audit --from jsonl",
            "moves",
            [(r#"{"moves": [3]}"#, json!(1)), ("{", json!(null)), (win, json!(null))],
        ),
        (
            "dominoes judge --from tiles",
            "last_valid",
            [("66", json!(0)), ("66 64 55", json!(1)), ("6x", json!(null))],
        ),
    ] {
        let mut command = linecall(&format!("{call} --to jsonl"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut questions, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut answers = BufReader::new(answers).lines();
        for (line, expected) in lines {
            write!(questions, "{line}\r\n").unwrap();
            let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
            assert_eq!(answer[field], expected, "{call}: {answer}");
        }
        drop(questions);
        assert!(answers.next().is_none() && child.wait().is_ok());
    }
}

#[test]
fn a_compressed_pipe_is_still_read() {
    let done = run("connect audit --from moves --to jsonl", gzip(&b"4455667\n".repeat(30_000)));
    assert_eq!(done.column("moves"), ["7"; 30_000]);
}

#[test]
fn text_is_decoded_as_it_was_saved_or_as_the_flag_says() {
    let players =
        |flags: &str, bytes: &[u8]| run(&format!("connect audit --to jsonl {flags}"), bytes);
    let table =
        |one: &[u8], two: &[u8]| [b"player1,player2,moves\n", one, b",", two, b",44\n"].concat();
    assert_eq!(
        players("", &table(b"Jos\xE9", b"Mu\xF1oz")).column("players"),
        [r#"["José","Muñoz"]"#]
    );
    assert_eq!(
        players("--encoding koi8-r", &table(b"\xF1", b"b")).column("players"),
        [r#"["Я","b"]"#]
    );
    let wide: Vec<_> = "moves\n44\n".bytes().flat_map(|byte| [byte, 0]).collect();
    assert!(players("", &wide).err.contains("--encoding utf-16le"));
    assert_eq!(players("--encoding utf-16le", &wide).column("moves"), ["2"]);
    let late =
        [table(b"a", b"b"), b"a,b,44\n".repeat(20_000), b"Jos\xE9,b,44\na,b,4\n".into()].concat();
    assert_eq!(players("", &late).column("moves")[20_000..], ["2", "corrupt", "1"]);
}
