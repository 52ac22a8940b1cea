//! Python's values as the readers take them.

use linecall_records::Datum;
use linecall_records::limits::{MAX_NESTING, MAX_RECORD_BYTES, MAX_VALUES};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyEllipsis, PyFloat, PyInt, PyList, PyString, PyTuple};

/// The most values in one record, as for a row of an Arrow table. The three planes of the largest
/// board fit.
pub(crate) const MAX_RECORD_VALUES: usize = 2 * MAX_VALUES;

/// A record, or any of its fields, that is past a limit is refused only if it is read.
pub(crate) fn datum_of(value: &Bound<'_, PyAny>) -> PyResult<Datum> {
    settled(Conversion::default().datum(value, 0, true))
}

/// The values of a table's row.
pub(crate) fn row_of(row: &Bound<'_, PyAny>) -> PyResult<Vec<Datum>> {
    let mut conversion = Conversion::default();
    row.try_iter()?.map(|value| conversion.field(&value?)).collect()
}

/// A float, or nested lists of them, with text for each that its `float_bytes` may have rounded.
/// A Python float does not remember how narrow it was, so this is done as an array is made a list.
#[pyfunction]
pub(crate) fn mark_rounded<'py>(
    values: Bound<'py, PyAny>,
    float_bytes: usize,
) -> PyResult<Bound<'py, PyAny>> {
    if let Ok(list) = values.cast::<PyList>() {
        let marked = list.iter().map(|value| mark_rounded(value, float_bytes));
        return Ok(PyList::new(values.py(), marked.collect::<PyResult<Vec<_>>>()?)?.into_any());
    }
    let number = values.cast::<PyFloat>().ok().map(|number| number.value());
    Ok(match number.and_then(|number| Datum::rounded_text(number, float_bytes)) {
        Some(text) => PyString::new(values.py(), &text).into_any(),
        None => values,
    })
}

enum Stop {
    Limit(usize, &'static str),
    Raised(PyErr),
}

impl From<PyErr> for Stop {
    fn from(error: PyErr) -> Stop {
        Stop::Raised(error)
    }
}

fn settled(converted: Result<Datum, Stop>) -> PyResult<Datum> {
    converted.or_else(|stop| match stop {
        Stop::Limit(most, things) => Ok(Datum::PastLimit(most, things)),
        Stop::Raised(error) => Err(error),
    })
}

fn within(count: usize, most: usize, things: &'static str) -> Result<(), Stop> {
    if count > most { Err(Stop::Limit(most, things)) } else { Ok(()) }
}

/// How much of a record has been copied. A small Python object can refer to one list or string many
/// times, so the copies are what is limited.
#[derive(Clone, Copy, Default)]
struct Conversion {
    values: usize,
    bytes: usize,
}

impl Conversion {
    fn add_values(&mut self, count: usize) -> Result<(), Stop> {
        within(count, MAX_VALUES, "values in one list")?;
        self.values += count;
        within(self.values, MAX_RECORD_VALUES, "values in one record")
    }

    fn text(&mut self, text: &Bound<'_, PyString>) -> Result<String, Stop> {
        self.bytes += text.len()?;
        within(self.bytes, MAX_RECORD_BYTES, "characters in one record")?;
        Ok(text.to_string_lossy().into_owned())
    }

    /// A field of the record itself.
    fn field(&mut self, value: &Bound<'_, PyAny>) -> PyResult<Datum> {
        let before = *self;
        let converted = self.datum(value, 1, false).and_then(|datum| match datum {
            // A timestamp or the like may be a game's id, so its text is kept to tell games apart.
            Datum::Other(kind) if value.hash().is_ok() => match value.str() {
                Ok(text) => Ok(Datum::Opaque(format!("{kind} {}", self.text(&text)?))),
                Err(_) => Ok(Datum::Other(kind)),
            },
            datum => Ok(datum),
        });
        settled(converted.inspect_err(|_| *self = before))
    }

    fn datum(
        &mut self,
        value: &Bound<'_, PyAny>,
        depth: usize,
        is_record: bool,
    ) -> Result<Datum, Stop> {
        within(depth, MAX_NESTING, "nested lists")?;
        Ok(if let Ok(list) = value.cast::<PyList>() {
            self.list(list.iter(), depth)?
        } else if let Ok(text) = value.cast::<PyString>() {
            Datum::Text(self.text(text)?)
        } else if let Ok(flag) = value.cast::<PyBool>() {
            Datum::Flag(flag.is_true())
        } else if value.is_instance_of::<PyInt>() {
            // A longer number keeps all its digits, which may be moves or an id.
            match value.extract().map_err(|_| value.str()) {
                Ok(integer) => Datum::Integer(integer),
                Err(Ok(digits)) => Datum::Text(self.text(&digits)?),
                Err(Err(_)) => Datum::Text("a long number".into()),
            }
        } else if let Ok(fields) = value.cast::<PyDict>() {
            self.add_values(fields.len())?;
            let field = |(name, value): (Bound<'_, PyAny>, _)| {
                let name = self.text(&name.str()?)?;
                if is_record {
                    return Ok((name, self.field(&value)?));
                }
                match self.datum(&value, depth + 1, false) {
                    // A long list costs little to find, so it need not spoil the fields beside it.
                    Err(Stop::Limit(MAX_VALUES, things)) => {
                        Ok((name, Datum::PastLimit(MAX_VALUES, things)))
                    }
                    datum => Ok((name, datum?)),
                }
            };
            // A copy, since Python code that is called below could change the original.
            let mut fields: Vec<_> =
                fields.copy()?.iter().map(field).collect::<Result<_, Stop>>()?;
            // A result's winner that is null is a tie, but one that is not available is no claim.
            fields.retain(|(_, datum)| is_record || *datum != Datum::Missing);
            Datum::Fields(fields)
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            self.list(tuple.iter(), depth)?
        } else if let Ok(number) = value.cast::<PyFloat>() {
            Datum::Real(number.value())
        } else if value.is_none() {
            Datum::Null
        } else if value.is_instance_of::<PyEllipsis>() {
            Datum::Missing
        } else {
            static PLAIN: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
            // Before `plain` makes a list of it.
            within(value.len().unwrap_or(0), MAX_VALUES, "values in one list")?;
            match PLAIN.import(value.py(), "linecall._values", "plain")?.call1((value,))? {
                plain if plain.is(value) => Datum::Other(value.get_type().name()?.to_string()),
                plain => self.datum(&plain, depth + 1, is_record)?,
            }
        })
    }

    fn list<'py>(
        &mut self,
        mut items: impl ExactSizeIterator<Item = Bound<'py, PyAny>>,
        depth: usize,
    ) -> Result<Datum, Stop> {
        self.add_values(items.len())?;
        let mut integers = Vec::with_capacity(items.len());
        while let Some(item) = items.next() {
            match item.is_exact_instance_of::<PyInt>().then(|| item.extract()) {
                Some(Ok(integer)) => integers.push(integer),
                _ => {
                    let others = [item]
                        .into_iter()
                        .chain(items)
                        .map(|item| self.datum(&item, depth + 1, false));
                    return integers
                        .into_iter()
                        .map(|integer| Ok(Datum::Integer(integer)))
                        .chain(others)
                        .collect::<Result<_, _>>()
                        .map(Datum::List);
                }
            }
        }
        Ok(Datum::Integers(integers))
    }
}

/// A column, a seat or the like. One that is negative or huge is as far out of range as any.
#[derive(Clone, Copy)]
pub(crate) struct Index(pub(crate) usize);

impl FromPyObject<'_, '_> for Index {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Index> {
        match value.extract() {
            Err(error) if PyErr::is_instance_of::<PyOverflowError>(&error, value.py()) => {
                Ok(Index(usize::MAX))
            }
            index => index.map(Index),
        }
    }
}
