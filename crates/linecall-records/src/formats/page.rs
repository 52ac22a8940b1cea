//! Kaggle's episodes inside a page that was rendered from one, or in the outputs of a notebook.

use html_escape::decode_html_entities;

use serde::de::IgnoredAny;

use super::reading::{ReadJob, Reading};
use crate::fields::record::RecordReader;
use crate::limits::{MAX_HELD_BYTES, MAX_RECORD_BYTES};
use crate::model::place::SourceText;
use crate::model::problem::Problem;
use crate::model::problem::{Code, Result};
use crate::model::record::refuse;
use crate::model::request::Request;
use crate::source::decode::{Bytes, is_markup};
use crate::source::guard::read_failure;
use crate::syntax::text::decode;
use crate::syntax::value::Object;

const MARK: &str = "window.kaggle";

pub(super) fn is_found(head: &[u8]) -> bool {
    is_markup(head) || is_notebook(head)
}

/// Jupyter writes `cells` first, and Colab `nbformat` or `metadata`.
fn is_notebook(head: &[u8]) -> bool {
    let has = |key: &str| memchr::memmem::find(head, key.as_bytes()).is_some();
    let first_key =
        head.trim_ascii_start().strip_prefix(b"{").unwrap_or_default().trim_ascii_start();
    [&b"\"cells\""[..], b"\"metadata\"", b"\"nbformat"].iter().any(|key| first_key.starts_with(key))
        && (has("\"cell_type\"") || has("\"nbformat\""))
}

pub(super) fn open(bytes: Bytes, request: Request) -> Result<Reading> {
    let held = bytes.hold()?;
    let length = usize::try_from(held.length()).ok().filter(|&length| length <= MAX_HELD_BYTES);
    let length = length
        .ok_or_else(|| Problem::limit(MAX_HELD_BYTES >> 20, "MiB for a page or a notebook"))?;
    let bytes = held.bytes(0, length).map_err(|error| read_failure(&error))?;
    let text = decode(&bytes);
    let (episodes, what, hint) = if is_markup(&bytes) {
        (
            episodes(&text, true),
            "an HTML or XML page",
            "if it was downloaded, the server may have sent an error page",
        )
    } else {
        let episodes = pages_of(&text)?.iter().flat_map(|page| episodes(page, false)).collect();
        (episodes, "a notebook", "run its cells with `env.render`, and save it with their outputs")
    };
    if episodes.is_empty() {
        return Err(Code::NotRecords
            .because(format!("this is {what}, with no Kaggle episode in it"))
            .with_hint(hint));
    }
    Ok(Reading::new(request, episodes.into_iter().map(Ok)))
}

/// The HTML that the cells of a notebook have shown.
fn pages_of(notebook: &str) -> Result<Vec<String>> {
    let notebook: serde_json::Value = serde_json::from_str(notebook).map_err(|error| {
        Code::BadJson.because(format!("this notebook is not valid JSON: {error}"))
    })?;
    let items = |list: &'_ serde_json::Value| {
        list.as_array().cloned().unwrap_or_else(|| vec![list.clone()])
    };
    let outputs = notebook["cells"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|cell| cell["outputs"].as_array())
        .flatten();
    Ok(outputs
        .map(|output| {
            items(&output["data"]["text/html"]).iter().filter_map(|line| line.as_str()).collect()
        })
        .collect())
}

fn episodes(page: &str, has_lines: bool) -> Vec<ReadJob> {
    let (mut place, mut episodes) = (SourceText { text: page, line: 1, column: 0 }, Vec::new());
    while let Some(start) = place.text.find(MARK) {
        place = place.from(start + MARK.len());
        let assigned = place.text.trim_start().strip_prefix('=').map(str::trim_start);
        let Some(inside) = assigned.and_then(|value| value.strip_prefix('{')).map(str::trim_start)
        else {
            continue;
        };
        // The player's own script also assigns to it, but not JSON.
        if !inside.starts_with(['"', '&']) {
            continue;
        }
        let value = assigned.unwrap_or_default();
        let json = &value[..value.find(MARK).unwrap_or(value.len())];
        // In a frame's `srcdoc`, the page's quotes are entities.
        let json = if inside.starts_with('&') { decode_html_entities(json) } else { json.into() };
        let mut values = serde_json::Deserializer::from_str(&json).into_iter::<IgnoredAny>();
        let length =
            values.next().and_then(|value| value.ok()).map_or(json.len(), |_| values.byte_offset());
        let (json, line) = (json[..length].to_owned(), has_lines.then_some(place.line));
        episodes.push(ReadJob::new(json.len(), move |request, sink| {
            let source_text = line.map(|line| SourceText { text: &json, line, column: 0 });
            let fits = || {
                (json.len() <= MAX_RECORD_BYTES).then_some(()).ok_or_else(Problem::of_large_record)
            };
            match fits().and_then(|()| Object::parse(&json)?.require("environment")?.object()) {
                Ok(episode) => RecordReader::new(request).object(episode, source_text, sink),
                Err(problem) => refuse(problem, None, source_text, sink),
            }
        }));
    }
    episodes
}
