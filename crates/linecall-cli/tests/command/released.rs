//! Records and the reports that release 0.1.0 wrote of them. Today's reports must hold all of those.

use serde_json::Value;

use crate::running::*;

/// These are text for people, which may be reworded.
const WORDS: [&str; 4] = ["explanation", "reason", "message", "error_message"];

/// The stored report and today's, for each verb.
fn reports(form: &str) -> impl Iterator<Item = (String, String)> {
    let calls = ["connect", "dominoes"]
        .into_iter()
        .flat_map(|game| ["judge", "audit", "reconstruct"].map(|verb| (game, verb)));
    calls.map(move |(game, verb)| {
        let folder = in_repository("crates/linecall-cli/tests/released");
        let stored =
            std::fs::read_to_string(folder.join(format!("{game}-{verb}.report.{form}"))).unwrap();
        let today = run_in(folder, &format!("{game} {verb} {game}.jsonl --to {form}")).out;
        assert_eq!(stored.lines().count(), today.lines().count(), "{game} {verb}");
        (stored, today)
    })
}

fn holds(today: &Value, stored: &Value) -> bool {
    let Value::Object(fields) = stored else { return today == stored };
    fields.iter().all(|(name, value)| {
        today.get(name).is_some_and(|found| {
            WORDS.contains(&&**name) && found.is_string() || holds(found, value)
        })
    })
}

#[test]
fn json_lines_keep_every_field() {
    for (stored, today) in reports("jsonl") {
        for (stored, today) in stored.lines().zip(today.lines()) {
            assert!(holds(&today.parse().unwrap(), &stored.parse().unwrap()), "{stored}\n{today}");
        }
    }
}

#[test]
fn csv_keeps_every_column_in_its_place() {
    let rows = |text: &str| {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        reader.into_records().map(Result::unwrap).collect::<Vec<_>>()
    };
    for (stored, today) in reports("csv") {
        let (stored, today) = (rows(&stored), rows(&today));
        for (old, new) in stored.iter().zip(&today) {
            for (column, name) in stored[0].iter().enumerate() {
                let is_reworded =
                    WORDS.contains(&name) && old[column].is_empty() == new[column].is_empty();
                assert!(old[column] == new[column] || is_reworded, "{name}: {old:?}\n{new:?}");
            }
        }
    }
}
