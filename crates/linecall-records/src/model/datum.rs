//! A record that a program holds in memory, so that it need not be written as text to be read.

/// A value of a record, much as in JSON.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
}
