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
    let skipped = "skipped 3 files, hidden or with no record format's extension: `.git/`, `.hidden.txt` and `notes.md`";
    assert!(done.code == 0 && done.err.contains(skipped), "{done:?}");
}

#[test]
fn no_fault_is_found_only_if_nothing_that_may_hold_games_was_skipped() {
    for (name, may_hold_games) in [
        ("more.zip", true),
        ("more.log", true),
        ("_temporary/0/a.txt", true),
        ("_SUCCESS", false),
        (".a.txt.crc", false),
        ("dataset_info.json", false),
    ] {
        let done = run_in(folder(&[("a.txt", GAME), (name, GAME)]), "connect audit .");
        assert!(done.code == 0 && done.out.starts_with("1 record"), "{done:?}");
        assert!(done.err.contains(name.split('/').next().unwrap()), "{done:?}");
        assert_eq!(done.out.contains("No fault found"), !may_hold_games, "{name}");
    }
}

#[test]
fn a_folder_named_as_a_partition_gives_a_field() {
    let audit = |files: &[(&str, &[u8])], flags: &str| {
        run_in(folder(files), &format!("connect audit . --to jsonl {flags}"))
    };
    let json: &[u8] = br#"{"moves": [3, 3, 4, 4, 5, 5, 6]}"#;
    for (name, bytes) in [("a.csv", &b"id,moves\na,4455667\n"[..]), ("a.json", json)] {
        let file = |folder: &str| format!("{folder}/{name}");
        assert_eq!(audit(&[(&file("day=1/x=5"), bytes)], "").column("ending"), ["unfinished"]);
        assert_eq!(audit(&[(&file("winner=2"), bytes)], "").code, 1);
        assert_eq!(audit(&[(&file("won=2"), bytes)], "--map winner=won").code, 1);
        assert_eq!(audit(&[(&file("winner=2"), bytes)], "--map winner=").code, 0);
        assert_eq!(audit(&[(&file("winner=__HIVE_DEFAULT_PARTITION__"), bytes)], "").code, 0);
        assert_eq!(audit(&[(&file("x=five"), bytes)], "").column("ending"), ["bad_field"]);
        let named = audit(&[(&file("player1=A%20B/player2=C"), bytes)], "");
        assert_eq!(named.column("players"), [r#"["A B","C"]"#]);
    }
    assert_eq!(audit(&[("first=mcts/a.txt", GAME)], "").column("ending"), ["line"]);
    let above = folder(&[("x=5/runs/a.json", json), ("x=5/runs/part-0.json", json)]);
    for (input, endings) in [
        ("x=5", &["unfinished", "unfinished"][..]),
        ("x=5/runs", &["line", "unfinished"]),
        ("x=5/runs/a.json", &["line"]),
    ] {
        let done = run_in(&above, &format!("connect audit {input} --to jsonl"));
        assert_eq!(done.column("ending"), endings);
        assert_eq!(done.err.contains("took x from"), endings.contains(&"unfinished"));
    }
    assert_eq!(audit(&[("x=5/part-0.txt", GAME)], "").column("ending"), ["unfinished"]);
    assert_eq!(audit(&[("winner=2/part-0.txt", GAME)], "").column("ending"), ["bad_field"]);
    assert_eq!(audit(&[("game=7/a.csv", b"ply,move\n1,4\n2,4\n")], "").column("id"), ["7"]);
    assert_eq!(
        audit(&[("ply=1/a.csv", b"game,move\na,4\nb,4\n")], "").column("ending"),
        ["bad_field"]
    );
}

#[test]
fn an_empty_part_is_no_error_beside_others() {
    let empty: [(&str, &[u8]); 2] = [("part-0.json", b""), ("b.csv", b"id,moves\n")];
    assert_eq!(run_in(folder(&[empty[0], empty[1], ("a.txt", GAME)]), "connect audit .").code, 0);
    assert_eq!(
        run_in(folder(&empty), "connect audit . --to jsonl").column("ending"),
        ["no_records"]
    );
    assert_eq!(run_in(folder(&[("b.json", b""), ("a.txt", GAME)]), "connect audit .").code, 2);
}

#[test]
fn a_mapped_field_must_be_in_some_record_of_the_run() {
    let (lacks, has) = (&br#"{"moves": [3]}"#[..], &br#"{"moves": [3], "won": null}"#[..]);
    let audit = |files: &[(&str, &[u8])]| {
        run_in(folder(files), "connect audit . --map winner=won --to jsonl").column("ending")
    };
    assert_eq!(audit(&[("a.json", lacks), ("b.txt", GAME)]), ["missing_field"; 2]);
    assert_eq!(audit(&[("a.json", lacks), ("b.json", has)]), ["unfinished"; 2]);
    let long =
        run("connect audit --map winner=won --to summary", "{\"moves\": [3]}\n".repeat(50_000));
    assert!(long.code == 2 && long.err.contains("no record has a field `won`"), "{long:?}");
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
