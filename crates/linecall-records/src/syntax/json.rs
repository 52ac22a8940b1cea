//! JSON, split into slices of its text so that each value is parsed only when it is asked for.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::text::is_spaced_digits;
use crate::limits::{MAX_NESTING, MAX_VALUES};
use crate::model::problem::{Code, Problem, Result};
use crate::model::spelling::{json_unescaped, trim};

/// What `member` makes of each key and value of an object, or each item of an array with an empty key.
pub(crate) fn members<'a, T>(
    text: &'a str,
    member: impl Fn(&'a str, &'a str) -> T,
) -> Result<Vec<T>> {
    if let Some(members) = plain_members(text, &member) {
        return Ok(members);
    }
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let members = deserializer.deserialize_any(Members(member));
    members
        .and_then(|found| deserializer.end().map(|()| found))
        .map_err(|error| syntax_problem(text, &error))
}

/// The members of an object or array as programs write them on one line; `None` leaves it to the
/// full parser. Lists of digits are most of a record, and that parser takes thrice as long on them.
#[inline]
fn plain_members<'a, T>(text: &'a str, member: impl Fn(&'a str, &'a str) -> T) -> Option<Vec<T>> {
    let after = |text: &'a str, mark: char| {
        text.strip_prefix(mark).map(|rest| rest.strip_prefix(' ').unwrap_or(rest))
    };
    let (is_object, mut members) = (text.starts_with('{'), Vec::with_capacity(8));
    let mut rest = text.strip_prefix(['{', '['])?;
    while members.len() < MAX_VALUES {
        let mut key = "";
        if is_object {
            let inside = rest.strip_prefix('"')?;
            let length = inside.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
            (key, rest) =
                (trim(&inside[..length]), after(inside[length..].strip_prefix('"')?, ':')?);
        }
        let (value, next) = rest.split_at_checked(value_length(rest)?)?;
        members.push(member(key, value));
        if next == if is_object { "}" } else { "]" } {
            return Some(members);
        }
        rest = after(next, ',')?;
    }
    None
}

/// The length of the valid value at the start of some text.
#[inline]
fn value_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'0'..=b'9', b',' | b'}' | b']', ..] => Some(1),
        [b' ' | b'\t' | b'\n' | b'\r', ..] => None,
        bytes => digit_list(bytes).map(|(list, _)| list.len() + 2).or_else(|| {
            let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
            values.next()?.ok().map(|_| values.byte_offset())
        }),
    }
}

/// The inside of an array of single digits such as `[3, 3, 4]`, and the step from one to the next.
#[inline]
fn digit_list(bytes: &[u8]) -> Option<(&[u8], usize)> {
    let [b'[', b'0'..=b'9', ..] = bytes else { return None };
    let list = &bytes[1..memchr::memchr(b']', bytes)?];
    let (step, is_even) = match list.get(2) {
        Some(b' ') => (3, is_spaced_digits::<3>(list, b", ")),
        _ => (2, is_spaced_digits::<2>(list, b",")),
    };
    (is_even && list.len() < MAX_VALUES).then_some((list, step))
}

/// A string's contents, or the text of any other value.
pub(crate) fn string(text: &str) -> Cow<'_, str> {
    match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) => json_unescaped(inner),
        None => text.into(),
    }
}

/// Appends the items of a valid JSON array of short whole numbers, and returns the text after it.
/// `None` means that it holds something else, and must be read item by item.
#[inline]
pub(crate) fn integers<'a>(text: &'a [u8], numbers: &mut Vec<i64>) -> Option<&'a [u8]> {
    if let Some((list, step)) = digit_list(text) {
        numbers.extend(
            (0..list.len().div_ceil(step)).map(|index| i64::from(list[index * step] - b'0')),
        );
        return Some(&text[list.len() + 2..]);
    }
    let mut rest = text.strip_prefix(b"[")?;
    while numbers.len() <= MAX_VALUES {
        rest = match rest {
            [b']', after @ ..] => return Some(after),
            [b',' | b' ' | b'\n' | b'\t', after @ ..] => after,
            _ => {
                let digits = rest.strip_prefix(b"-").unwrap_or(rest);
                let length = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let digit = |number: i64, byte: &u8| 10 * number + i64::from(byte - b'0');
                let number =
                    (1..18).contains(&length).then(|| digits[..length].iter().fold(0, digit))?;
                numbers.push(if digits.len() < rest.len() { -number } else { number });
                match &digits[length..] {
                    [b'.', b'0', after @ ..] if matches!(after, [b',' | b']', ..]) => after,
                    after => after,
                }
            }
        };
    }
    None
}

struct Members<F>(F);

impl<'a, T, F: Fn(&'a str, &'a str) -> T> Visitor<'a> for Members<F> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> std::result::Result<Self::Value, A::Error> {
        let entry = |(key, value): (&'a RawValue, &'a RawValue)| {
            self.0(trim(&key.get()[1..key.get().len() - 1]), value.get())
        };
        collect(|| Ok(map.next_entry()?.map(entry)))
    }

    fn visit_seq<A: SeqAccess<'a>>(
        self,
        mut items: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        collect(|| Ok(items.next_element()?.map(|item: &'a RawValue| self.0("", item.get()))))
    }
}

fn collect<T, E: Error>(
    mut next: impl FnMut() -> std::result::Result<Option<T>, E>,
) -> std::result::Result<Vec<T>, E> {
    let mut members = Vec::with_capacity(8);
    while let Some(member) = next()? {
        if members.len() == MAX_VALUES {
            return Err(E::custom("too many values"));
        }
        members.push(member);
    }
    Ok(members)
}

fn syntax_problem(text: &str, error: &serde_json::Error) -> Problem {
    if error.is_data() {
        return Problem::limit(MAX_VALUES, "values in one list").at(text);
    }
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default().replace("EOF", "it ends");
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
    let character = line.char_indices().take_while(|&(index, _)| index < error.column()).last();
    let place = character.map_or(line, |(index, c)| &line[index..index + c.len_utf8()]);
    Code::BadJson.because(format!("this is not valid JSON: {cause}")).at(place)
}

/// The text with quotes round each `NaN` and `Infinity`, which Python writes bare; `None` if there
/// are none. They are then ignored under an unknown key, and refused where a number is needed.
pub(crate) fn quote_non_numbers(text: &str) -> Option<String> {
    let (mut quoted, mut copied) = (String::new(), 0);
    for (index, _) in outside_strings(text).filter(|(_, byte)| b"NI-".contains(byte)) {
        let word = ["NaN", "Infinity", "-Infinity"]
            .into_iter()
            .find(|word| text[index..].starts_with(word));
        if let Some(word) = word.filter(|_| index >= copied) {
            quoted.extend([&text[copied..index], "\"", word, "\""]);
            copied = index + word.len();
        }
    }
    (copied > 0).then(|| quoted + &text[copied..])
}

fn outside_strings(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut is_in_string, mut is_escaped) = (false, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        is_in_string ^= byte == b'"' && !is_escaped;
        is_escaped = !is_escaped && byte == b'\\';
        !is_in_string
    })
}

pub(crate) fn check_nesting(text: &str) -> Result<()> {
    // The two kinds of bracket differ in one bit. Short counts can be made many bytes at a time.
    let openers = |bytes: &[u8]| {
        usize::from(bytes.iter().map(|byte| u8::from(byte | 0x20 == b'{')).sum::<u8>())
    };
    if text.as_bytes().chunks(255).map(openers).sum::<usize>() <= MAX_NESTING {
        return Ok(());
    }
    let mut depth = 0usize;
    for (index, byte) in outside_strings(text) {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(Problem::limit(MAX_NESTING, "nested brackets").at(&text[index..=index]));
        }
    }
    Ok(())
}
