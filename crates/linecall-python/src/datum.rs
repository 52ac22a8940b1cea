//! Python's values as the readers take them.

use linecall_records::Datum;
use linecall_records::limits::{MAX_NESTING, MAX_RECORD_BYTES};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyEllipsis, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::errors::ReadError;

/// As many values as the longest record of text can hold. It ends a list that holds itself.
const MOST_VALUES: usize = MAX_RECORD_BYTES / 2;

pub(crate) fn datum_of(value: &Bound<'_, PyAny>) -> PyResult<Datum> {
    Conversion { values: 0 }.datum(value, 0)
}

struct Conversion {
    values: usize,
}

impl Conversion {
    fn datum(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Datum> {
        self.values += 1;
        if depth > MAX_NESTING || self.values > MOST_VALUES {
            let limits = format!("{MAX_NESTING} nested lists or {MOST_VALUES} values");
            return Err(ReadError::new_err((
                "limit",
                format!("this is past the limit of {limits}"),
            )));
        }
        Ok(if let Ok(list) = value.cast::<PyList>() {
            self.list(list.iter(), depth)?
        } else if let Ok(text) = value.cast::<PyString>() {
            Datum::Text(text.to_string_lossy().into_owned())
        } else if let Ok(flag) = value.cast::<PyBool>() {
            Datum::Flag(flag.is_true())
        } else if value.is_instance_of::<PyInt>() {
            // A longer number keeps all its digits, which may be moves or an id.
            value.extract().map_or_else(
                |_| {
                    Datum::Text(value.str().map_or("a long number".into(), |text| text.to_string()))
                },
                Datum::Integer,
            )
        } else if let Ok(fields) = value.cast::<PyDict>() {
            // A copy, since Python code that is called below could change the original.
            let field = |(name, value): (Bound<'_, PyAny>, _)| {
                Ok((name.str()?.to_string_lossy().into_owned(), self.datum(&value, depth + 1)?))
            };
            Datum::Fields(fields.copy()?.iter().map(field).collect::<PyResult<_>>()?)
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
            match PLAIN.import(value.py(), "linecall._values", "plain")?.call1((value,))? {
                plain if plain.is(value) => Datum::Other(value.get_type().name()?.to_string()),
                plain => self.datum(&plain, depth + 1)?,
            }
        })
    }

    fn list<'py>(
        &mut self,
        mut items: impl ExactSizeIterator<Item = Bound<'py, PyAny>>,
        depth: usize,
    ) -> PyResult<Datum> {
        let mut integers = Vec::with_capacity(items.len());
        self.values += items.len();
        while let Some(item) = items.next() {
            match item.is_exact_instance_of::<PyInt>().then(|| item.extract()) {
                Some(Ok(integer)) => integers.push(integer),
                _ => {
                    let others =
                        [item].into_iter().chain(items).map(|item| self.datum(&item, depth + 1));
                    return integers
                        .into_iter()
                        .map(|integer| Ok(Datum::Integer(integer)))
                        .chain(others)
                        .collect::<PyResult<_>>()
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
