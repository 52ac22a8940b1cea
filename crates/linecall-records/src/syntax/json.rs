//! JSON, split into slices of its text so that each value is parsed only when it is asked for.

use serde::de::IgnoredAny;
use std::borrow::Cow;

use super::text::is_spaced_digits;
use crate::limits::{MAX_NESTING, MAX_VALUES};
use crate::model::problem::{Code, Problem, Result};
use crate::model::spelling::{json_unescaped, trim};

/// What `member` makes of each key and value of an object, or each item of an array with an empty key.
pub(crate) fn members<'a, T>(
    text: &'a str,
    member: impl Fn(&'a str, &'a str) -> T,
) -> Result<Vec<T>> {
    let mut members = Vec::with_capacity(8);
    let is_whole = split(text, |key, value| {
        members.push(member(key, value));
        members.len() <= MAX_VALUES
    });
    match is_whole {
        Some(()) => Ok(members),
        None if members.len() > MAX_VALUES => {
            Err(Problem::limit(MAX_VALUES, "values in one list").at(text))
        }
        None => Err(syntax_problem(text)),
    }
}

/// Gives `take` each member, for as long as it wants more. `None` if it did not, or the text is invalid.
#[inline]
fn split<'a>(text: &'a str, mut take: impl FnMut(&'a str, &'a str) -> bool) -> Option<()> {
    let text = skip_space(text);
    let (is_object, mut rest) = (text.starts_with('{'), skip_space(text.strip_prefix(['{', '['])?));
    let is_end = |rest: &str| {
        rest.strip_prefix(if is_object { '}' } else { ']' })
            .is_some_and(|after| skip_space(after).is_empty())
    };
    if is_end(rest) {
        return Some(());
    }
    loop {
        let mut key = "";
        if is_object {
            let inside = rest.strip_prefix('"')?;
            let mut length =
                inside.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
            if inside.as_bytes()[length] != b'"' {
                length = value_length(rest)? - 2;
            }
            key = trim(&inside[..length]);
            rest = skip_space(skip_space(&inside[length + 1..]).strip_prefix(':')?);
        }
        let (value, next) = rest.split_at_checked(value_length(rest)?)?;
        let next = take(key, value).then(|| skip_space(next))?;
        match next.strip_prefix(',') {
            Some(next) => rest = skip_space(next),
            None => return is_end(next).then_some(()),
        }
    }
}

#[inline(always)]
fn skip_space(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=255, ..] => text,
        [b' ', b'!'..=127, ..] => &text[1..],
        _ => text.trim_start_matches([' ', '\t', '\n', '\r']),
    }
}

/// The length of the valid value at the start of some text. Lists of digits are most of a record,
/// and `serde_json` takes thrice as long on them.
#[inline]
fn value_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'0'..=b'9', b',' | b'}' | b']', ..] => Some(1),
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

#[cold]
fn syntax_problem(text: &str) -> Problem {
    let Err(error) = serde_json::from_str::<IgnoredAny>(text) else {
        return Code::BadJson.because("this is no JSON object or array").at(text);
    };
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
    for (index, _) in outside_strings(text.as_bytes()).filter(|(_, byte)| b"NI-".contains(byte)) {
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

/// Each byte that is in no string, and the first quote of each string. A string that lacks its last
/// quote ends with its line.
pub(super) fn outside_strings(bytes: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let (mut is_in_string, mut is_escaped) = (false, false);
    bytes.iter().copied().enumerate().filter(move |&(_, byte)| {
        if !is_in_string {
            (is_in_string, is_escaped) = (byte == b'"', false);
            return true;
        }
        is_in_string = byte != b'\n' && (is_escaped || byte != b'"');
        is_escaped = !is_escaped && byte == b'\\';
        false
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
    for (index, byte) in outside_strings(text.as_bytes()) {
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
