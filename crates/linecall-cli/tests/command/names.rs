//! Names of players and files stay text.
#![cfg(unix)]

use serde_json::json;

use crate::running::*;

const NAME: &str = "=1+1\x1B[31m\u{9B}\u{202E}\r<script>&\".txt";

fn audit(form: &str) -> Done {
    let game = json!({"moves": [3, 3, 4, 4, 5, 5, 6], "winner": 2, "players": [NAME, "@b"]});
    let folder = folder(&[(NAME, game.to_string().as_bytes())]);
    finish(linecall(&format!("connect audit --to {form}")).arg(NAME).current_dir(&folder), "")
}

fn is_plain(text: &str) -> bool {
    !text.contains(['\x1B', '\u{9B}', '\u{202E}', '\r'])
}

#[test]
fn no_output_has_an_escape() {
    for form in ["text", "jsonl", "csv", "summary", "svg"] {
        let done = audit(form);
        assert!(done.out.contains("=1+1") && is_plain(&done.out), "{done:?}");
    }
    for input in [NAME.to_owned(), format!("{NAME}\n4455667\n4455667\n")] {
        let done = finish(linecall("connect audit -").arg(NAME), input);
        assert!(done.err.contains("=1+1") && is_plain(&done.err), "{done:?}");
    }
}

#[test]
fn json_keeps_a_name_whole() {
    let line = &audit("jsonl").lines()[0];
    assert_eq!((&line["source"], &line["players"][0]), (&json!(NAME), &json!(NAME)));
}

#[test]
fn no_cell_of_csv_is_a_formula() {
    let table = audit("csv").out;
    let row = csv::Reader::from_reader(table.as_bytes()).records().next().unwrap().unwrap();
    assert!(row[0].starts_with("'=1+1"));
    assert!(!row.iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{row:?}");
}

#[test]
fn a_name_is_no_markup_in_svg() {
    let picture = audit("svg").out;
    let document = roxmltree::Document::parse(&picture).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    assert!(
        document
            .descendants()
            .filter_map(|node| node.text())
            .any(|text| text.contains("<script>&"))
    );
}
