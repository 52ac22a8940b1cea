use crate::running::*;

const GAME: &[u8] = b"4455667\n";

#[test]
fn a_walk_is_sorted_and_says_what_it_skips() {
    let folder = folder(&[
        ("b.txt", GAME),
        ("a/z.TXT.gz", &gzip(GAME)),
        ("a/y.jsonl.zst", &zstd::encode_all(&br#"{"moves": [3]}"#[..], 0).unwrap()),
        ("c.txt", b"4455667\n44\n"),
        ("notes.md", GAME),
        (".hidden.txt", GAME),
        (".git/game.txt", GAME),
    ]);
    let done = run_in(&folder, "connect audit . notes.md --to jsonl");
    let sources: Vec<_> =
        done.column("source").iter().map(|name| name.replace('\\', "/")).collect();
    assert_eq!(
        sources,
        ["./a/y.jsonl.zst", "./a/z.TXT.gz", "./b.txt", "./c.txt", "./c.txt", "notes.md"]
    );
    assert_eq!(done.column("record"), ["1", "1", "1", "1", "2", "1"]);
    assert_eq!(done.column("moves"), ["1", "7", "7", "7", "2", "7"]);
    assert!(done.code == 0 && done.err.contains("skipped 3 files"), "{done:?}");
}

#[test]
fn a_dash_is_standard_input_in_its_place() {
    let folder = folder(&[("a.txt", GAME)]);
    let done =
        finish(linecall("connect audit a.txt - a.txt --to jsonl").current_dir(&folder), "44\n");
    assert_eq!(done.column("source"), ["a.txt", "-", "a.txt"]);
}

#[test]
fn a_folder_with_no_record_file_fails() {
    let done = run_in(folder(&[("notes.md", GAME)]), "connect audit .");
    assert!(done.code == 2 && done.err.contains("no record file"), "{done:?}");
}
