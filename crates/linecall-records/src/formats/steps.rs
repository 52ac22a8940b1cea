//! Kaggle's `env.steps`, saved without the episode round it.

use std::ops::Range;

use super::plan::{Plan, Proposal};
use crate::fields::record::RecordReader;
use crate::model::place::SourceText;
use crate::model::problem::Result;
use crate::model::record::Sink;
use crate::model::request::Request;
use crate::model::spelling::trim;
use crate::syntax::frames::Framing;
use crate::syntax::head::Head;
use crate::syntax::json;
use crate::syntax::json_frames::{starts_with_record, value_length};
use crate::syntax::value::{Object, Value};

pub(super) fn propose(head: &Head<'_>, _: &Request) -> Option<Proposal> {
    let first_step = trim(trim(head.text).strip_prefix('[')?);
    let is_found = first_step.starts_with('[')
        && starts_with_record(first_step)
        && head.text.contains("\"observation\"");
    is_found.then(|| Plan::new(&[], Framing::by(next_list), read).with_fields().declared())
}

fn next_list(bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
    let length = match bytes[0] {
        byte if byte.is_ascii_whitespace() => return Some(1..1),
        b'[' => value_length(bytes),
        _ => memchr::memchr(b'\n', bytes),
    };
    length.or(is_complete.then_some(bytes.len())).map(|length| 0..length)
}

fn read(steps: SourceText<'_>, request: &Request, sink: &mut dyn Sink) -> Result<()> {
    let whole = Value::json("steps", steps.text);
    json::check_nesting(steps.text).and_then(|()| whole.items())?;
    RecordReader::new(request).object(Object { whole, members: vec![whole] }, Some(steps), sink);
    Ok(())
}
