//! JSON as a value in memory, which outlives its text.

use super::json;
use super::value::{Kind, Value};
use crate::limits::MAX_RECORD_BYTES;
use crate::model::datum::Datum;
use crate::model::platform::real;
use crate::model::problem::{Code, Problem};
use crate::model::spelling::json_unescaped;

pub(crate) fn datum_of(value: Value<'_>) -> Result<Datum, Problem> {
    let member =
        |member: Value<'_>| Ok((json_unescaped(member.name).into_owned(), datum_of(member)?));
    let (mut numbers, text) = (Vec::new(), value.text());
    Ok(match value.kind() {
        Kind::Null if text == "null" => Datum::Null,
        Kind::Null => Datum::Real(f64::NAN),
        Kind::Flag => Datum::Flag(value.flag()?),
        Kind::Number if let Ok(number) = text.parse() => Datum::Integer(number),
        Kind::Number if let Some(number) = real(&text) => Datum::Real(number),
        Kind::List if value.integers(&mut numbers) => Datum::Integers(numbers),
        Kind::List => Datum::List(value.each(datum_of)?),
        Kind::Object => Datum::Fields(
            value.object()?.members.into_iter().map(member).collect::<Result<_, Problem>>()?,
        ),
        _ => Datum::Text(text.into()),
    })
}

impl Datum {
    /// One value of JSON.
    ///
    /// # Errors
    ///
    /// If it is none, or is past a limit.
    pub fn from_json(text: &str) -> Result<Datum, Problem> {
        if text.len() > MAX_RECORD_BYTES {
            return Err(Problem::of_large_record());
        }
        json::check_nesting(text)?;
        match Value::json("JSON", &format!("[{text}]")).items()?[..] {
            [value] => datum_of(value),
            _ => Err(Code::BadJson.because("this is not one value")),
        }
    }
}
