//! What the npm package calls. Records, options, moves, reports and errors all cross as JSON.

mod failure;
mod game;
mod options;
mod rounds;
mod solver;
mod verbs;

use serde::Serialize;

fn to_json(value: &(impl Serialize + ?Sized)) -> String {
    // Only a key that is no string could fail, and nothing here has one.
    serde_json::to_string(value).unwrap_or_default()
}

/// An object of JSON, from its keys and the JSON of their values.
fn object(members: &[(&str, String)]) -> String {
    let members = Vec::from_iter(members.iter().map(|(key, value)| format!("\"{key}\":{value}")));
    format!("{{{}}}", members.join(","))
}

/// A list of JSON, from the JSON of its items.
fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}
