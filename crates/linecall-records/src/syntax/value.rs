//! One view of a field, whether it stands in JSON, in a table or in a program's memory.

use std::borrow::Cow;

use super::json;
use super::literal::{self, Node};
use crate::limits::{MAX_NESTING, MAX_VALUES};
use crate::model::datum::Datum;
use crate::model::problem::{Code, Problem, Result};
use crate::model::setting::Given;
use crate::model::spelling::{
    json_unescaped, may_be_thousands, name_key, trim, unquoted, whole_number,
};
use crate::model::words::{printable, quote};

/// A value, and the name of the field that it is or is in.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(crate) name: &'a str,
    form: Form<'a>,
}

#[derive(Clone, Copy)]
enum Form<'a> {
    /// The text of one valid JSON value.
    Json(&'a str),
    /// Text with no type, which is taken as whatever it is asked for.
    Cell(&'a str),
    Given(&'a Datum),
    /// An item of [`Datum::Integers`].
    Integer(i64),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Null,
    Flag,
    Number,
    Text,
    List,
    Object,
    Other,
}

impl<'a> Value<'a> {
    pub(crate) fn json(name: &'a str, text: &'a str) -> Value<'a> {
        Value { name, form: Form::Json(text) }
    }

    pub(crate) fn cell(name: &'a str, text: &'a str) -> Value<'a> {
        Value { name, form: Form::Cell(unquoted(text)) }
    }

    pub(crate) fn given(name: &'a str, datum: &'a Datum) -> Value<'a> {
        Value { name, form: Form::Given(datum) }
    }

    /// The same value in a field of another name.
    pub(crate) fn renamed(self, name: &'a str) -> Value<'a> {
        Value { name, ..self }
    }

    #[inline]
    pub(crate) fn kind(self) -> Kind {
        match self.form {
            // Python writes `NaN` for what a table lacks, and it gets its quotes before it is parsed.
            Form::Json("null" | "\"NaN\"") | Form::Cell("") => Kind::Null,
            Form::Json(text) => match text.as_bytes().first() {
                Some(b'"') => Kind::Text,
                Some(b'[') => Kind::List,
                Some(b'{') => Kind::Object,
                Some(b't' | b'f') => Kind::Flag,
                _ => Kind::Number,
            },
            Form::Cell(_) => Kind::Text,
            Form::Integer(_) => Kind::Number,
            Form::Given(datum) => match datum {
                Datum::Null | Datum::Missing => Kind::Null,
                Datum::Real(number) if number.is_nan() => Kind::Null,
                Datum::Flag(_) => Kind::Flag,
                Datum::Integer(_) | Datum::Real(_) => Kind::Number,
                Datum::Text(_) => Kind::Text,
                Datum::Integers(_) | Datum::List(_) | Datum::PastLimit(..) => Kind::List,
                Datum::Fields(_) => Kind::Object,
                Datum::Other(_) | Datum::Opaque(_) => Kind::Other,
            },
        }
    }

    /// Whether it is a null of a typed table, which cannot tell a null from an absent key.
    pub(crate) fn is_gap(self) -> bool {
        matches!(self.form, Form::Given(Datum::Missing))
    }

    /// The first byte of the first item, if it is a list: `{` for an object, `[` for a list and `"` for text.
    #[inline]
    pub(crate) fn opening_of_item(self) -> Option<u8> {
        match self.typed().form {
            Form::Json(text) => {
                text.strip_prefix('[')?.bytes().find(|byte| !byte.is_ascii_whitespace())
            }
            Form::Given(Datum::List(items)) => match Value::given("", items.first()?).kind() {
                Kind::Object => Some(b'{'),
                Kind::List => Some(b'['),
                Kind::Text => Some(b'"'),
                _ => None,
            },
            _ => None,
        }
    }

    /// As a table's cell would hold it, with lists and objects as JSON.
    pub(crate) fn written(self) -> Cow<'a, str> {
        if let Form::Given(datum) = self.form { datum.cell().into() } else { self.text() }
    }

    pub(crate) fn is_cell(self) -> bool {
        matches!(self.form, Form::Cell(_))
    }

    /// The value itself unless it is null.
    #[inline]
    pub(crate) fn present(self) -> Option<Value<'a>> {
        (self.kind() != Kind::Null).then_some(self)
    }

    /// A string's contents, or how any other value is written.
    #[inline]
    pub(crate) fn text(self) -> Cow<'a, str> {
        match self.form {
            Form::Json(text) => json::string(text),
            Form::Cell(text) => text.into(),
            Form::Given(Datum::Text(text)) => text.into(),
            // Most winners and moves are one of these, which then needs no memory of its own.
            Form::Integer(digit @ 0..=9) | Form::Given(&Datum::Integer(digit @ 0..=9)) => {
                "0123456789"[digit as usize..][..1].into()
            }
            _ => self.shown(0).into(),
        }
    }

    /// The number, if it has that type and is no text that reads as one.
    #[inline]
    pub(crate) fn typed_integer(self) -> Option<i64> {
        match self.form {
            Form::Integer(number) | Form::Given(&Datum::Integer(number)) => Some(number),
            _ => None,
        }
    }

    /// The value as a message shows it. Of a list or an object, the start is enough.
    fn shown(self, depth: usize) -> String {
        let some = |values: Result<Vec<Value<'a>>>, show: &dyn Fn(Value<'a>) -> String| {
            let values = values.into_iter().flatten().take(if depth < 3 { 16 } else { 0 });
            values.map(show).collect::<Vec<_>>().join(", ")
        };
        match self.form {
            Form::Json(text) | Form::Cell(text) => text.into(),
            Form::Integer(number) | Form::Given(&Datum::Integer(number)) => number.to_string(),
            Form::Given(Datum::Null) => "None".into(),
            Form::Given(Datum::Missing) => "<NA>".into(),
            Form::Given(Datum::Flag(flag)) => flag.to_string(),
            Form::Given(Datum::Real(number)) => format!("{number:?}"),
            Form::Given(Datum::Text(text)) => format!("\"{text}\""),
            Form::Given(Datum::Other(kind) | Datum::Opaque(kind)) => format!("<{kind}>"),
            Form::Given(Datum::PastLimit(most, things)) => format!("<over {most} {things}>"),
            Form::Given(Datum::Integers(_) | Datum::List(_)) => {
                format!("[{}]", some(self.items(), &|item| item.shown(depth + 1)))
            }
            Form::Given(Datum::Fields(_)) => {
                let member =
                    |member: Value<'a>| format!("{}: {}", member.name, member.shown(depth + 1));
                format!("{{{}}}", some(self.object().map(|object| object.members), &member))
            }
        }
    }

    /// Points a problem at this value, unless it points at a part of it.
    pub(crate) fn blame(self, problem: Problem) -> Problem {
        match self.form {
            Form::Json(text) | Form::Cell(text) => problem.within(text),
            _ => problem,
        }
    }

    pub(crate) fn is_not(self, expected: &str) -> Problem {
        let (name, found) = (printable(self.name), quote(&self.shown(0)));
        self.blame(Code::BadField.because(format!("{name}: expected {expected}, not {found}")))
    }

    /// The JSON that a table's cell holds, if it starts as a list or an object does.
    pub(crate) fn typed(self) -> Value<'a> {
        match self.form {
            Form::Cell(text) if text.starts_with(['[', '{']) => Value::json(self.name, text),
            Form::Given(Datum::Text(text)) if text.starts_with(['[', '{']) => {
                Value::json(self.name, text)
            }
            _ => self,
        }
    }

    pub(crate) fn object(self) -> Result<Object<'a>> {
        let members = match self.typed().form {
            Form::Json(text) if text.starts_with('{') => json::members(text, Value::json)?,
            Form::Given(Datum::Fields(fields)) => {
                fields.iter().map(|(name, datum)| Value::given(trim(name), datum)).collect()
            }
            Form::Given(&Datum::PastLimit(most, things)) => {
                return Err(Problem::limit(most, things));
            }
            _ => return Err(self.is_not("a JSON object")),
        };
        Ok(Object { whole: self, members })
    }

    pub(crate) fn items(self) -> Result<Vec<Value<'a>>> {
        let name = self.name;
        match self.typed().form {
            Form::Json(text) if text.starts_with('[') => {
                json::members(text, |_, item| Value::json(name, item))
            }
            Form::Given(&Datum::PastLimit(most, things)) => Err(Problem::limit(most, things)),
            Form::Given(Datum::List(items)) => {
                Ok(items.iter().map(|item| Value::given(name, item)).collect())
            }
            Form::Given(Datum::Integers(items)) => {
                Ok(items.iter().map(|&item| Value { name, form: Form::Integer(item) }).collect())
            }
            _ => Err(self.is_not("an array")),
        }
    }

    /// Each item as `read` takes it.
    pub(crate) fn each<T>(self, read: impl FnMut(Value<'a>) -> Result<T>) -> Result<Vec<T>> {
        self.items()?.into_iter().map(read).collect()
    }

    /// Appends the items of a list of whole numbers, without a value for each, if it is one.
    #[inline]
    pub(crate) fn integers(self, numbers: &mut Vec<i64>) -> bool {
        match self.form {
            Form::Json(text) => json::integers(text.as_bytes(), numbers).is_some(),
            Form::Given(Datum::Integers(items)) if items.len() <= MAX_VALUES => {
                numbers.extend_from_slice(items);
                true
            }
            _ => false,
        }
    }

    /// A list with all that is in it, as a literal.
    pub(crate) fn literal(self) -> Result<Node<'a>> {
        match self.form {
            Form::Json(text) => Ok(literal::parse(text)?.0),
            _ => self.node(1),
        }
    }

    fn node(self, depth: usize) -> Result<Node<'a>> {
        match self.kind() {
            Kind::List if depth > MAX_NESTING => {
                Err(Problem::limit(MAX_NESTING, "nested brackets"))
            }
            Kind::List => Ok(Node::List(self.each(|item| item.node(depth + 1))?, "")),
            Kind::Text => Ok(Node::Quoted(self.text())),
            _ => Ok(Node::Bare(self.text())),
        }
    }

    #[inline]
    pub(crate) fn integer(self) -> Result<i64> {
        let number = self.typed_integer().or_else(|| whole_number(&self.text()));
        number.ok_or_else(|| self.is_not("a whole number"))
    }

    /// A number of points, which may be high enough for its digits to be grouped.
    pub(crate) fn points(self) -> Result<i64> {
        if self.kind() == Kind::Text && may_be_thousands(&self.text()) {
            let cause = format!("{} may be thousands or a decimal", quote(&self.text()));
            let problem = Code::Ambiguous.because(cause).with_hint("write it with no mark in it");
            return Err(self.blame(problem.about(&printable(self.name))));
        }
        self.integer()
    }

    pub(crate) fn count(self) -> Result<usize> {
        usize::try_from(self.integer()?).map_err(|_| self.is_not("a number from 0"))
    }

    pub(crate) fn flag(self) -> Result<bool> {
        let text = self.text();
        let is_any = |words: [&str; 2]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        match whole_number(&text) {
            Some(number @ (0 | 1)) => Ok(number == 1),
            _ if is_any(["true", "yes"]) => Ok(true),
            _ if is_any(["false", "no"]) => Ok(false),
            _ => Err(self.is_not("true or false")),
        }
    }

    /// Whether the field has this name, in any letter case.
    pub(crate) fn is_named(self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
            || (!name.is_ascii() || self.name.contains('\\'))
                && name_key(&json_unescaped(self.name)) == name_key(name)
    }

    /// What lies at a dotted path below this value. A number in the path is an index from 0.
    pub(crate) fn at_path(self, path: &str) -> Option<Value<'a>> {
        path.split('.').try_fold(self, |value, step| match value.typed().kind() {
            Kind::List => value.items().ok()?.get(step.parse::<usize>().ok()?).copied(),
            _ => value.object().ok()?.members.into_iter().find(|member| member.is_named(step)),
        })
    }
}

/// Named values, whose names match in any letter case.
pub(crate) struct Object<'a> {
    pub(crate) whole: Value<'a>,
    pub(crate) members: Vec<Value<'a>>,
}

impl Given for Value<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn text(&self) -> Cow<'_, str> {
        Value::text(*self)
    }

    fn integer(&self) -> Result<i64> {
        Value::integer(*self)
    }

    fn count(&self) -> Result<usize> {
        Value::count(*self)
    }

    fn points(&self) -> Result<i64> {
        Value::points(*self)
    }

    fn flag(&self) -> Result<bool> {
        Value::flag(*self)
    }

    fn list(&self) -> Option<Result<Vec<Cow<'_, str>>>> {
        (self.typed().kind() == Kind::List).then(|| self.each(|item| Ok(item.text())))
    }

    fn pairs(&self) -> Option<Vec<(&str, Cow<'_, str>)>> {
        let members = self.object().ok()?.members.into_iter();
        Some(
            members
                .map(|value| (value.name, value.present().map_or("".into(), Value::text)))
                .collect(),
        )
    }

    fn is_not(&self, expected: &str) -> Problem {
        Value::is_not(*self, expected)
    }
}

impl<'a> Object<'a> {
    /// The object that some text holds, with perhaps a comma after it.
    pub(crate) fn parse(text: &'a str) -> Result<Object<'a>> {
        let text = trim(text).trim_end_matches(',');
        json::check_nesting(text)?;
        Value::json("a record", text).object()
    }

    /// The value of a key, even if it is null. A key with two values has no right reading.
    pub(crate) fn entry(&self, key: &str) -> Result<Option<Value<'a>>> {
        let mut found = self.members.iter().filter(|member| member.is_named(key));
        match (found.next(), found.next()) {
            (_, Some(second)) => {
                Err(Code::BadJson.because(format!("{key} is given twice")).at(second.name))
            }
            (entry, None) => Ok(entry.copied()),
        }
    }

    /// The value of a key, unless it is null.
    pub(crate) fn get(&self, key: &str) -> Result<Option<Value<'a>>> {
        Ok(self.entry(key)?.and_then(Value::present))
    }

    /// The value of a key as `read` takes it.
    pub(crate) fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key)?.map(read).transpose()
    }

    pub(crate) fn require(&self, key: &str) -> Result<Value<'a>> {
        self.get(key)?.ok_or_else(|| self.lacks(key))
    }

    pub(crate) fn lacks(&self, what: &str) -> Problem {
        self.whole.blame(Code::MissingField.because(format!("this object has no {what}")))
    }
}
