//! One verb, on one record.

use std::sync::atomic::AtomicBool;

use linecall_records::{Answer, Datum, Game, Task, svg};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};
use crate::options::{Given, expected};
use crate::solver::{lacks_book, solver};
use crate::{object, to_json};

/// The MiB of a solver's table: little enough for a phone, and WebAssembly never gives memory back.
const DEFAULT_MEMORY: i64 = 32;

/// Addresses have 32 bits.
const MOST_MEMORY: i64 = 1024;

/// The report; or nothing, if the book must be added first.
#[wasm_bindgen]
pub fn rule(verb: &str, record: &str, options: &str) -> Result<Option<String>> {
    let task = Task::ALL.iter().copied().find(|task| task.name() == verb);
    let task = task.ok_or_else(|| Failure::new("bad_field", format!("there is no verb {verb}")))?;
    let (record, mut given) = (Datum::from_json(record)?, Given::new(options)?);
    let (has_svg, has_text) = (given.take_switch("svg", false)?, given.take_switch("text", false)?);
    let memory = match task.solves().then(|| given.take("memory")).flatten() {
        None => DEFAULT_MEMORY,
        Some(Datum::Integer(size @ 1..=MOST_MEMORY)) => size,
        Some(_) => return Err(expected("memory", &format!("MiB from 1 to {MOST_MEMORY}"))),
    };
    let is_connect_search = task.solves() && task.game() == Game::Connect;
    let wants_book = is_connect_search && given.take_switch("book", true)?;

    let mut options = given.into_options(task)?;
    options.solve.draws_play = has_svg;
    if wants_book && lacks_book(&options, &record) {
        return Ok(None);
    } else if is_connect_search {
        options.solve.solver = Some(solver((memory as usize) << 20, wants_book));
    } else if task.solves() {
        options.set("memory", "memory", &Datum::Integer(memory))?;
    }

    let Answer { ruling, id, notes } = options.rule_on(&record, &AtomicBool::new(false));
    let (ruling, notes) = (ruling?, Vec::from_iter(notes.iter().map(|note| note.text())));
    let mut members = vec![("id", to_json(&id))];
    members
        .extend(ruling.report().fields().into_iter().map(|(name, value)| (name, to_json(value))));
    members.extend((!notes.is_empty()).then(|| ("notes", to_json(&notes))));
    members.extend(has_text.then(|| ("text", to_json(&ruling.account().join(" ")))));
    members.extend(has_svg.then(|| ("svg", to_json(&svg(&ruling.picture(), &ruling.account())))));
    Ok(Some(object(&members)))
}
