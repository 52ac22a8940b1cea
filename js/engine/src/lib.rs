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
