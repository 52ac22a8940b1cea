//! A record that a program holds in memory, so that it need not be written as text to be read.

use super::spelling::{LEAST_ROUNDED, with_exponent};

/// A value of a record, much as in JSON.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    /// No value. In a board it is an empty cell.
    Null,
    /// A value that was lost or masked. A field that has it is absent, and no cell can be it.
    Missing,
    /// True or false.
    Flag(bool),
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Real(f64),
    /// A string.
    Text(String),
    /// A list of whole numbers, which is read faster than a [`Datum::List`] of them.
    Integers(Vec<i64>),
    /// A list.
    List(Vec<Datum>),
    /// Named fields.
    Fields(Vec<(String, Datum)>),
    /// Something that no role can take, by the name of its type.
    Other(String),
    /// The same with the value written after the type, so that two can be told apart.
    Opaque(String),
    /// Stands for a value that is past the limit of so many of these things. It is refused if it is read.
    PastLimit(usize, &'static str),
}

impl Datum {
    /// A data frame turns a column of whole numbers into floats if it has a gap, so a whole float
    /// is read as an integer, unless it is large enough to have lost digits.
    pub(crate) fn of_real(number: f64, bytes: usize) -> Datum {
        match Datum::rounded_text(number, bytes) {
            Some(text) => Datum::Text(text),
            None if number.fract() == 0.0 && number.abs() < LEAST_ROUNDED => {
                Datum::Integer(number as i64)
            }
            None => Datum::Real(number),
        }
    }

    /// If a float of 2 or 4 bytes is too large to hold every whole number, it may have lost digits.
    /// This is then its text, such as `2.1212132E+7`, which the readers refuse as moves.
    pub fn rounded_text(number: f64, bytes: usize) -> Option<String> {
        let least_rounded = match bytes {
            2 => 2048.0,
            4 => 16_777_216.0,
            _ => return None,
        };
        (number.is_finite() && number.abs() >= least_rounded).then(|| with_exponent(number))
    }

    /// A long number keeps all its digits, which may be moves or an id.
    pub(crate) fn of_unsigned(number: u64) -> Datum {
        i64::try_from(number).map_or_else(|_| Datum::Text(number.to_string()), Datum::Integer)
    }

    /// As a table's cell would hold it, with lists and fields as JSON.
    pub(crate) fn cell(&self) -> String {
        match self {
            Datum::Null | Datum::Missing => String::new(),
            Datum::Real(number) if number.is_nan() => String::new(),
            Datum::Text(text) => text.clone(),
            _ => self.json().to_string(),
        }
    }

    fn json(&self) -> serde_json::Value {
        match self {
            Datum::Null | Datum::Missing => serde_json::Value::Null,
            Datum::Flag(flag) => (*flag).into(),
            Datum::Integer(number) => (*number).into(),
            Datum::Real(number) => (*number).into(),
            Datum::Text(text) => text.as_str().into(),
            Datum::Integers(numbers) => numbers.as_slice().into(),
            Datum::List(items) => items.iter().map(Datum::json).collect(),
            Datum::Fields(fields) => {
                fields.iter().map(|(name, value)| (name.clone(), value.json())).collect()
            }
            Datum::Other(kind) | Datum::Opaque(kind) => format!("<{kind}>").into(),
            Datum::PastLimit(..) => serde_json::json!(["..."]),
        }
    }
}
