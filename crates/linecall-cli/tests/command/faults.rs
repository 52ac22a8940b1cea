//! Files and outputs that fail.

use std::io::Read;
use std::process::Stdio;

use crate::running::*;

const GAME: &[u8] = b"4455667\n";

#[test]
fn a_bad_file_loses_no_other() {
    let mut rng = fastrand::Rng::with_seed(2);
    let junk: Vec<_> = (0..5000).map(|_| rng.u8(..)).collect();
    for (bytes, code, words) in [
        (&b""[..], "no_records", "no record"),
        (b"<!DOCTYPE html>\n<title>404</title>", "not_records", "HTML"),
        (&junk, "not_records", "binary data"),
        (b"PK\x03\x04", "cut_short", "zip file"),
        (&gzip(GAME)[..12], "cut_short", "ends too soon"),
        (&zstd::encode_all(GAME, 0).unwrap()[..10], "cut_short", "ends too soon"),
    ] {
        let folder = folder(&[("a.txt", GAME), ("b.txt", bytes), ("c.txt", GAME)]);
        let done = run_in(&folder, "connect audit a.txt b.txt c.txt --to jsonl");
        assert_eq!(
            (done.code, done.column("ending")),
            (2, ["line", code, "line"].map(String::from).into())
        );
        assert!(done.err.contains("b.txt") && done.err.contains(words), "{}", done.err);
    }
}

#[test]
fn a_cut_archive_keeps_its_whole_records() {
    let archive = [gzip(b"4455667\n4455667\n44"), gzip(b"55667\n")[..11].to_vec()].concat();
    let done = run("connect audit --to jsonl", archive);
    assert_eq!(done.column("ending"), ["line", "line", "cut_short"]);
}

#[cfg(unix)]
#[test]
fn a_path_that_cannot_be_opened_is_reported_in_its_place() {
    use std::os::unix::fs::symlink;
    let folder = folder(&[("a.txt", GAME), ("z.txt", GAME)]);
    symlink(".", folder.path().join("b")).unwrap();
    symlink("c.txt", folder.path().join("c.txt")).unwrap();
    symlink("absent", folder.path().join("d.txt")).unwrap();
    let done = run_in(&folder, "connect audit . absent.txt a.txt --to jsonl");
    assert_eq!(done.column("ending"), ["line", "io", "io", "io", "line", "io", "line"]);
    assert!(done.code == 2 && done.err.contains("a symbolic link loop"), "{done:?}");
}

/// Permissions do not stop root, but nobody can read the start of this file.
#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_read_is_reported() {
    let done = run("connect audit /proc/self/mem - --to jsonl", GAME);
    assert_eq!(done.column("ending"), ["io", "line"]);
    assert!(done.code == 2 && done.err.contains("cannot read"), "{done:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    for form in ["text", "jsonl", "csv", "summary", "code", "svg"] {
        let disk = std::fs::File::create("/dev/full").unwrap();
        let call = format!("connect judge --moves 44 --to {form}");
        let output = linecall(&call).stdout(disk).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{form}");
        assert!(message.contains("cannot write the output"), "{form}: {message}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_never_with_0() {
    let folder = folder(&[("games.jsonl", &b"{\"moves\": [3]}\n".repeat(50_000))]);
    let mut command = linecall("connect audit games.jsonl --to jsonl");
    command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(2), Vec::new()));
}
