//! A record that a program holds in memory, so that it need not be written as text to be read.

use serde::{Serialize, Serializer};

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
            // Only a key that is no string could fail.
            _ => serde_json::to_string(&AsJson(self)).unwrap_or_default(),
        }
    }
}

struct AsJson<'a>(&'a Datum);

impl Serialize for AsJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Datum::Null | Datum::Missing => to.serialize_none(),
            Datum::Flag(flag) => flag.serialize(to),
            Datum::Integer(number) => number.serialize(to),
            Datum::Real(number) => number.serialize(to),
            Datum::Text(text) => text.serialize(to),
            Datum::Integers(numbers) => numbers.serialize(to),
            Datum::List(items) => to.collect_seq(items.iter().map(AsJson)),
            Datum::Fields(all) => to.collect_map(all.iter().map(|(name, it)| (name, AsJson(it)))),
            Datum::Other(kind) | Datum::Opaque(kind) => format!("<{kind}>").serialize(to),
            Datum::PastLimit(..) => ["..."].serialize(to),
        }
    }
}
