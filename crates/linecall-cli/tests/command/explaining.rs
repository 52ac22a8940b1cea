//! `--explain` rules on nothing, and its flags give the reports of a plain run.

use serde_json::json;

use crate::running::*;

#[test]
fn its_flags_state_the_reading() {
    let cells = format!("{}2,2,2,0,0,0,0,1,1,1,1,won\n", "0,".repeat(31));
    for (call, input, unused) in [
        ("connect audit", "4455667\n445\n", json!([])),
        ("connect audit", "moves,result,note\n4455667,0-1,close\n", json!(["note"])),
        (
            "connect audit --map moves=h --base 0",
            r#"{"h": "3344556", "meta": {"n": 1}}"#,
            json!(["meta.n"]),
        ),
        ("connect solve", "445566 18\n", json!([])),
        ("connect judge", &cells, json!(["43"])),
        ("connect judge -x 2", "..\nRR\n", json!([])),
        ("dominoes judge", "66 64 55\n", json!([])),
    ] {
        let call = format!("{call} --to jsonl");
        let explained = run(&format!("{call} --explain"), input);
        let [line] = &explained.lines()[..] else { panic!("{explained:?}") };
        assert_eq!((explained.code, &line["source"], &line["unused"]), (0, &json!("-"), &unused));
        let flags: Vec<String> = serde_json::from_value(line["flags"].clone()).unwrap();
        assert!(flags.contains(&"--from".into()), "{flags:?}");
        assert_eq!(
            finish(linecall(&call).args(&flags), input).out,
            run(&call, input).out,
            "{flags:?}"
        );
    }
}

#[test]
fn a_source_in_doubt_has_only_other_readings() {
    let done = run("connect audit --explain --to jsonl", "moves,winer\n4455667,2\n");
    let others = json!([["--map", "winner=winer"], ["--map", "winner="]]);
    let expected = json!({"source": "-", "flags": null, "unused": ["winer"], "others": others});
    assert_eq!((done.code, done.lines()), (2, vec![expected]));
}

#[test]
fn a_field_that_first_has_a_value_past_the_sample_is_tried_then() {
    for (header, late, expected) in
        [("result", "0-1", "ambiguous"), ("result", "1-0", "7"), ("WinLength", "5", "ambiguous")]
    {
        let table = format!("moves,{header}\n{}4455667,{late}\n44,\n", "44,\n".repeat(30_000));
        assert_eq!(
            run("connect audit --to jsonl", table).column("moves")[29_999..],
            ["2", expected, "2"]
        );
    }
}
