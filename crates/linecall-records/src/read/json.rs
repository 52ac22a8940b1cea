//! JSON values as slices of their text: parsed only when asked for, and able to point at themselves.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::text::{trim, whole_number};
use crate::limits::{MAX_NESTING, MAX_VALUES};
use crate::problem::{Problem, Result};
use crate::show::words::quote;

/// A value, and the key under which it or its list stands.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub(super) text: &'a str,
    key: &'static str,
}

/// An object whose keys match in any letter case.
pub(super) struct Object<'a> {
    text: &'a str,
    entries: Vec<(&'a str, &'a str)>,
}

impl<'a> Object<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Object<'a>> {
        let text = trim(text).trim_end_matches(',');
        check_nesting(text)?;
        Value::of("a record", text).object()
    }

    /// The value of a key, even if it is null. A key with two values has no right reading.
    pub(super) fn entry(&self, key: &'static str) -> Result<Option<Value<'a>>> {
        let mut found = self.entries.iter().filter(|(name, _)| name.eq_ignore_ascii_case(key));
        match (found.next(), found.next()) {
            (_, Some((name, _))) => {
                Err(Problem::new("bad_json", format!("{key} is given twice")).at(name))
            }
            (entry, None) => Ok(entry.map(|&(_, text)| Value { text, key })),
        }
    }

    /// The value of a key, unless it is null.
    pub(super) fn get(&self, key: &'static str) -> Result<Option<Value<'a>>> {
        Ok(self.entry(key)?.filter(|value| !value.is_null()))
    }

    /// The value of a key as `read` takes it.
    pub(super) fn read<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key)?.map(read).transpose()
    }

    pub(super) fn require(&self, key: &'static str) -> Result<Value<'a>> {
        self.get(key)?.ok_or_else(|| self.lacks(key))
    }

    pub(super) fn lacks(&self, what: &str) -> Problem {
        Problem::new("missing_field", format!("this object has no {what}")).at(self.text)
    }
}

impl<'a> Value<'a> {
    pub(super) fn of(key: &'static str, text: &'a str) -> Value<'a> {
        Value { text, key }
    }

    pub(super) fn is_null(self) -> bool {
        self.text == "null"
    }

    pub(super) fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    pub(super) fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub(super) fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub(super) fn is_not(self, expected: &str) -> Problem {
        let cause = format!("{}: expected {expected}, not {}", self.key, quote(self.text));
        Problem::new("bad_field", cause).at(self.text)
    }

    pub(super) fn object(self) -> Result<Object<'a>> {
        if !self.is_object() {
            return Err(self.is_not("a JSON object"));
        }
        Ok(Object { text: self.text, entries: self.members()? })
    }

    pub(super) fn items(self) -> Result<Vec<Value<'a>>> {
        if !self.is_array() {
            return Err(self.is_not("an array"));
        }
        Ok(self.members()?.into_iter().map(|(_, text)| Value { text, key: self.key }).collect())
    }

    /// Each item as `read` takes it.
    pub(super) fn each<T>(self, read: impl FnMut(Value<'a>) -> Result<T>) -> Result<Vec<T>> {
        self.items()?.into_iter().map(read).collect()
    }

    /// A string's contents, or the text of any other value.
    pub(super) fn string(self) -> Cow<'a, str> {
        match self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) if inner.contains('\\') => {
                serde_json::from_str::<String>(self.text).map_or(inner.into(), Cow::Owned)
            }
            inner => inner.unwrap_or(self.text).into(),
        }
    }

    pub(super) fn integer(self) -> Result<i64> {
        whole_number(self.text).ok_or_else(|| self.is_not("a whole number"))
    }

    pub(super) fn count(self) -> Result<usize> {
        usize::try_from(self.integer()?).map_err(|_| self.is_not("a number from 0"))
    }

    pub(super) fn flag(self) -> Result<bool> {
        match &*self.string().to_ascii_lowercase() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(self.is_not("true or false")),
        }
    }

    /// The keys and values of an object, or the items of an array with empty keys.
    fn members(self) -> Result<Vec<(&'a str, &'a str)>> {
        let mut deserializer = serde_json::Deserializer::from_str(self.text);
        let members = deserializer
            .deserialize_any(Members)
            .and_then(|found| deserializer.end().map(|()| found));
        members.map_err(|error| syntax_problem(self.text, &error))
    }
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(&'a str, &'a str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> std::result::Result<Self::Value, A::Error> {
        let entry = |(key, value): (&'a RawValue, &'a RawValue)| {
            (trim(key.get().trim_matches('"')), value.get())
        };
        collect(|| Ok(map.next_entry()?.map(entry)))
    }

    fn visit_seq<A: SeqAccess<'a>>(
        self,
        mut items: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        collect(|| Ok(items.next_element()?.map(|item: &'a RawValue| ("", item.get()))))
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
    Problem::new("bad_json", format!("this is not valid JSON: {cause}")).at(place)
}

/// The text with quotes round each `NaN` and `Infinity`, which Python writes bare; `None` if there
/// are none. They are then ignored under an unknown key, and refused where a number is needed.
pub(super) fn quote_non_numbers(text: &str) -> Option<String> {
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

fn check_nesting(text: &str) -> Result<()> {
    if memchr::memchr2_iter(b'[', b'{', text.as_bytes()).nth(MAX_NESTING).is_none() {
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
