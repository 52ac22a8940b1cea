//! Kaggle's `env.steps`, saved without the episode round it.

use std::ops::Range;

use super::plan::{Evidence, Plan, Proposal, Reader};
use crate::fields::record::RecordReader;

use crate::model::record::Sink;
use crate::model::request::Request;
use crate::model::spelling::trim;
use crate::syntax::frames::{Boundaries, Chunk, Framing};
use crate::syntax::head::Head;
use crate::syntax::json;
use crate::syntax::json_frames::{starts_with_record, value_length};
use crate::syntax::value::{Object, Value};

struct Steps;

pub(super) fn propose(head: &Head<'_>, _: &Request) -> Option<Proposal> {
    let first_step = trim(trim(head.text).strip_prefix('[')?);
    let is_found = first_step.starts_with('[')
        && starts_with_record(first_step)
        && head.text.contains("\"observation\"");
    is_found.then(|| Evidence::Declared.of(Ok(Plan { has_fields: true, ..Plan::new(Steps, &[]) })))
}

impl Boundaries for Steps {
    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        let length = match bytes[0] {
            byte if byte.is_ascii_whitespace() => return Some(1..1),
            b'[' => value_length(bytes),
            _ => memchr::memchr(b'\n', bytes),
        };
        length.or(is_complete.then_some(bytes.len())).map(|length| 0..length)
    }
}

impl Reader for Steps {
    fn framing(&self) -> Framing {
        Framing::Text(Box::new(Steps))
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        chunk.read_each(sink, |source_text, sink| {
            let whole = Value::json("steps", source_text.text);
            json::check_nesting(source_text.text).and_then(|()| whole.items())?;
            RecordReader::new(request).object(
                Object { whole, members: vec![whole] },
                Some(source_text),
                sink,
            );
            Ok(())
        });
    }
}
