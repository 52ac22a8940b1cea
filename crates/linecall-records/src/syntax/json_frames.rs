//! Finds where JSON records begin and end, without parsing them.

use std::ops::Range;

use memchr::memchr;

use super::frames::Boundaries;
use super::json::outside_strings;
use super::text::is_filler;
use crate::model::problem::{Code, Problem};
use crate::model::spelling::{is_quote, trim};

/// Whether text begins with an object, or an array of objects. `{"+++", "+1+"}` is neither.
pub(crate) fn starts_with_record(text: &str) -> bool {
    let text = trim(text);
    let Some(inside) = trim(text.strip_prefix('[').unwrap_or(text)).strip_prefix('{') else {
        return false;
    };
    let after_key = trim(inside).strip_prefix(is_quote).and_then(|rest| rest.split_once(is_quote));
    after_key.is_some_and(|(_, rest)| trim(rest).starts_with(':'))
}

/// Whether the records are one a line. Cut by lines, one damaged record cannot swallow the next.
pub(crate) fn is_json_lines(head: &str) -> bool {
    let lines = || head.lines().filter(|line| !is_filler(line)).map(trim);
    let first = lines().next().unwrap_or_default();
    let mut values = serde_json::Deserializer::from_str(head).into_iter::<serde::de::IgnoredAny>();
    match values.next() {
        _ if first.starts_with('[') => false,
        Some(Ok(_)) if first.starts_with('{') => trim(&head[..values.byte_offset()]) == first,
        // A first line too long for the head is most likely a whole record.
        _ if lines().count() == 1 => true,
        _ => {
            let is_object = |line: &&str| line.starts_with('{') && line.ends_with('}');
            2 * lines().filter(is_object).count() + 2 > lines().count()
                || lines().all(|line| line.starts_with('{'))
        }
    }
}

/// Objects in any layout, alone or in an array; or the lists of an array.
#[derive(Default)]
pub(crate) struct JsonValues {
    is_in_array: bool,
}

impl Boundaries for JsonValues {
    fn problem_at_end(&self) -> Option<Problem> {
        let cause = "the file ends before its array of records does";
        self.is_in_array.then(|| Code::CutShort.because(cause))
    }

    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        let length = match bytes[0] {
            b'[' if !self.is_in_array => {
                self.is_in_array = true;
                return Some(1..1);
            }
            b']' if self.is_in_array => {
                self.is_in_array = false;
                return Some(1..1);
            }
            b',' | b' ' | b'\t' | b'\r' | b'\n' => return Some(1..1),
            b'{' | b'[' => value_length(bytes),
            // A comment, or something that the reader will refuse.
            b'#' | b'/' | b'`' => memchr(b'\n', bytes),
            _ => bytes[1..].iter().position(|byte| b"\n{]".contains(byte)).map(|end| end + 1),
        };
        if length.is_none() && is_complete {
            // The reader will say that this record is cut short; once is enough.
            self.is_in_array = false;
        }
        length.or(is_complete.then_some(bytes.len())).map(|length| 0..length)
    }
}

/// The length of the object or array that starts here. A damaged one ends where an object opens
/// that JSON does not allow there, since that is most likely the next record.
pub(crate) fn value_length(bytes: &[u8]) -> Option<usize> {
    let mut open = Vec::new();
    let mut previous = b'[';
    for (index, byte) in outside_strings(bytes) {
        match byte {
            b'{' if !b"[:".contains(&previous)
                && (previous, open.last()) != (b',', Some(&b'[')) =>
            {
                return Some(index);
            }
            b'{' | b'[' => open.push(byte),
            b']' if open.last() == Some(&b'[') => drop(open.pop()),
            b'}' => while open.pop().is_some_and(|bracket| bracket != b'{') {},
            _ if byte.is_ascii_whitespace() => continue,
            _ => {}
        }
        if open.is_empty() {
            return Some(index + 1);
        }
        previous = byte;
    }
    None
}
