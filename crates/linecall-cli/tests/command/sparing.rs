//! `--output` replaces what such a command wrote, and nothing else.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::running::*;

const HAND: &str = r#"{"moves": [{"player": 0, "tile": "6-6"}, {"player": 1, "tile": "1-2"}]}"#;
const BOOK: &str = "connect book --rows 4 --columns 4 --plies 2";

#[test]
fn records_of_any_form_are_spared_unless_forced() {
    let files: [(&str, &[u8]); 10] = [
        ("a.csv", b"id,moves\na,4455667\n"),
        ("b.csv", b"source,record,history\nclub,1,4455667\n"),
        ("c.csv", b"id,rows,columns,x\n"),
        ("d.jsonl", b"{\"moves\":[3,3]}\n"),
        ("e.jsonl", b"{\"source\":\"club\",\"record\":1,\"moves\":[3]}\n"),
        (
            "f.jsonl",
            b"{\"rows\":6,\"columns\":7,\"x\":4,\"first\":1,\"moves\":[3]}\n{\"moves\":[1]}\n",
        ),
        ("g.txt", b"4455667\n"),
        ("h.txt", b"The final.\n  . . .\n  x o .\n"),
        ("i.html", b"<html><script>window.kaggle = {}</script>"),
        ("j.parquet", b"PAR1"),
    ];
    for (name, bytes) in files {
        for call in ["audit --to jsonl", "convert --to jsonl", "judge --to code", &BOOK[8..]] {
            let folder = folder(&[("games", b"44\n"), (name, bytes)]);
            let input = if call.starts_with("book") { "" } else { "games" };
            let call = format!("connect {call} {input} -o {name}");
            let done = run_in(&folder, &call);
            assert!(done.code == 2 && done.err.contains("use --force"), "{call}: {done:?}");
            assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes);
            assert_eq!(run_in(&folder, &format!("{call} --force")).code, 0);
            assert_ne!(fs::read(folder.path().join(name)).unwrap(), bytes);
        }
    }
}

#[test]
fn a_command_that_is_run_again_replaces_its_own_output() {
    let reports = ["text", "jsonl", "csv", "parquet", "summary", "svg"];
    let with = |more: &[&'static str]| [&reports[..], more].concat();
    let (games, tiles) = (["4455", "44556677"], ["66 64", "66 12 23"]);
    let no_move = r#"{"hand_size": 1, "hands": [["6-6"], ["6-6"]], "moves": []}"#;
    let calls = [
        ("connect judge", games, with(&["code"])),
        ("connect audit", games, with(&["html"])),
        ("connect audit", ["44556677", "44?"], vec!["text", "jsonl", "csv", "parquet"]),
        ("connect audit --only faulty", ["44", "44556677"], vec!["text", "jsonl", "csv"]),
        ("connect reconstruct", games, with(&[])),
        ("connect solve --all", ["4455", "445566"], with(&["code"])),
        ("connect review", games, with(&["html"])),
        ("connect convert", games, vec!["jsonl", "csv", "parquet"]),
        ("dominoes judge", tiles, with(&["code"])),
        ("dominoes reconstruct", ["66 12", "66 64"], with(&[])),
        ("dominoes audit", [no_move, HAND], with(&["html"])),
        ("dominoes audit --rules five-up", [HAND, no_move], with(&[])),
        ("dominoes convert", [HAND, "66 64"], vec!["jsonl", "csv", "parquet"]),
        ("dominoes convert", ["66 64", HAND], vec!["jsonl", "csv", "parquet"]),
    ];
    for (verb, [before, after], forms) in calls {
        // Elsewhere, records and codes that would change need --force.
        let is_known = |form: &&str| {
            cfg!(target_os = "linux") || *form != "code" && !verb.ends_with("convert")
        };
        let forms = forms.into_iter().filter(is_known);
        for form in forms {
            let folder = folder(&[("in", before.as_bytes())]);
            let call = format!("{verb} in --to {form} -o out");
            run_in(&folder, &call);
            let first = fs::read(folder.path().join("out")).unwrap();
            fs::write(folder.path().join("in"), after).unwrap();
            let done = run_in(&folder, &call);
            assert!(!done.err.contains("--force"), "{call}: {}", String::from_utf8_lossy(&first));
        }
    }
}

#[test]
fn what_looks_like_its_output_is_replaced_only_if_nothing_is_lost() {
    let own = b"{\"rows\":6,\"columns\":7,\"x\":4,\"first\":1,\"moves\":[3,3]}\n";
    let folder =
        folder(&[("a", b"44\n"), ("b", b"45\n"), ("more", b"44\n45\n"), ("own.jsonl", own)]);
    assert_eq!(run_in(&folder, "connect convert a -o a.jsonl").code, 0);
    for call in ["convert b -o a.jsonl", "convert b -o own.jsonl", "judge more --to code -o a"] {
        let output = folder.path().join(call.rsplit(' ').next().unwrap());
        let before = fs::read(&output).unwrap();
        let done = run_in(&folder, &format!("connect {call}"));
        assert!(done.code == 2 && done.err.contains("use --force"), "{call}: {done:?}");
        assert_eq!(fs::read(output).unwrap(), before);
    }
    assert_eq!(run_in(&folder, "connect convert more -o own.jsonl").code, 0);
}

#[test]
fn converted_records_and_books_are_spared_by_other_commands() {
    let folder = folder(&[("games", b"44\n"), ("b.new", b"mine")]);
    for form in ["jsonl", "csv", "parquet"] {
        assert_eq!(run_in(&folder, &format!("connect convert games -o a.{form}")).code, 0);
        assert_eq!(run_in(&folder, &format!("connect audit games -o a.{form}")).code, 2);
        assert_eq!(run_in(&folder, &format!("dominoes convert games -o a.{form}")).code, 2);
        assert_eq!(
            run_in(&folder, &format!("connect audit a.{form} --to jsonl")).column("moves"),
            ["2"]
        );
    }
    for _ in 0..2 {
        assert_eq!(run_in(&folder, &format!("{BOOK} -o b")).code, 0);
    }
    let book = fs::read(folder.path().join("b")).unwrap();
    for call in
        ["book --rows 4 --columns 4 --plies 1", "audit games", "solve games --book b --force"]
    {
        assert_eq!(run_in(&folder, &format!("connect {call} -o b")).code, 2, "{call}");
    }
    assert_eq!(fs::read(folder.path().join("b")).unwrap(), book);
    assert_eq!(fs::read(folder.path().join("b.new")).unwrap(), b"mine");
}

#[test]
fn a_read_only_report_is_spared() {
    let folder = folder(&[("games", b"44\n")]);
    let (call, report) = ("connect audit games -o a.csv", folder.path().join("a.csv"));
    run_in(&folder, call);
    let mut permissions = fs::metadata(&report).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&report, permissions).unwrap();
    assert!(run_in(&folder, call).err.contains("read-only"));
    assert_eq!(run_in(&folder, &format!("{call} --force")).code, 0);
}

#[test]
fn nothing_is_replaced_when_an_input_is_missing() {
    let folder = folder(&[("a", b"44\n"), ("b", b"55\n")]);
    run_in(&folder, "connect convert a b -o all.jsonl");
    fs::remove_file(folder.path().join("b")).unwrap();
    let done = run_in(&folder, "connect convert a b -o all.jsonl");
    assert!(done.code == 2 && done.err.contains("left as it was"), "{done:?}");
    assert_eq!(fs::read_to_string(folder.path().join("all.jsonl")).unwrap().lines().count(), 2);
}

#[test]
fn an_extension_with_no_form_is_refused() {
    let folder = folder(&[("games", b"44\n")]);
    for output in ["a.json", "a.tsv", "a.xlsx", "a.csv.gz", "a.csv.gz --to csv"] {
        let done = run_in(&folder, &format!("connect audit games -o {output}"));
        assert!(done.code == 2 && done.err.contains("writes no ."), "{done:?}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(run_in(&folder, "connect audit games -o a.json --to jsonl").code, 0);
}

#[cfg(unix)]
#[test]
fn a_stream_that_the_shell_opened_is_added_to() {
    for output in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
        let folder = folder(&[("log", b"earlier\n")]);
        let script = format!("'{BINARY}' connect judge --moves 44 --to code -o {output} log");
        let mut shell = std::process::Command::new("sh");
        assert_eq!(finish(shell.args(["-c", &script]).current_dir(&folder), "").code, 0);
        assert_eq!(fs::read(folder.path().join("log")).unwrap(), b"earlier\n4\n");
    }
}

#[cfg(unix)]
#[test]
fn a_run_that_is_killed_leaves_no_draft() {
    let folder = folder(&[]);
    let mut call = linecall("connect convert -o own.jsonl");
    let mut child = call.current_dir(&folder).stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the command has begun when this returns.
    child.stdin.as_mut().unwrap().write_all(&b"4455667\n".repeat(100_000)).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_page_shows_paths_from_what_was_named() {
    let names = ["club/r1/games/a.txt", "club/r2/games/a.txt", "club/final.txt", "club/more/x.md"];
    let folder = folder(&names.map(|name| (name, &b"44\n"[..])));
    let named = ["r1/games", "r2/games/", "final.txt", "more", "missing.txt"];
    let paths = named.map(|name| folder.path().join("club").join(name));
    let page = finish(linecall("connect audit --to html").args(paths), "").out;
    assert!(!page.contains("club"), "{page}");
    for shown in ["r1/games/a.txt,", "r2/games/a.txt,", "final.txt,", "more:", "missing.txt,"] {
        assert!(page.contains(&format!("\"{shown}")), "{shown}");
    }
}
