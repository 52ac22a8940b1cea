//! Python's tables as inputs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch, RecordBatchIterator, RecordBatchOptions};
use arrow_schema::{ArrowError, DataType, Field, Schema};
use linecall_records::{InPlace, Input, Options};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCapsule, PyList, PyTuple};
use pyo3_arrow::PyArrayReader;

use crate::datum::{datum_of, row_of};
use crate::pulled::pulled;

const SOURCE: &str = "table";

/// What the caller's thread must do while the inputs are read.
pub(crate) type Serving<'py> = Box<dyn FnOnce() -> PyResult<()> + 'py>;

/// `data` is an Arrow stream, the bytes of an `.npy` file, a list of records, a tuple of paths, or
/// a `linecall._frames.Rows`.
pub(crate) fn inputs<'py>(
    data: &Bound<'py, PyAny>,
    options: &Options,
) -> PyResult<(Vec<Input>, Serving<'py>)> {
    let inputs = if let Ok(capsule) = data.cast::<PyCapsule>() {
        return batches(capsule, options);
    } else if let Ok(array) = data.cast::<PyBytes>() {
        vec![Input::bytes(SOURCE, array.as_bytes())]
    } else if let Ok(list) = data.cast::<PyList>() {
        let records = list.iter().map(|record| datum_of(&record));
        vec![Input::records(SOURCE, records.collect::<PyResult<_>>()?)]
    } else if data.is_instance_of::<PyTuple>() {
        data.extract::<Vec<PathBuf>>()?.into_iter().map(Input::path).collect()
    } else {
        return rows(data, options);
    };
    Ok((inputs, Box::new(|| Ok(()))))
}

/// What a single unnamed column holds for this verb: the same as a record that has no fields.
fn subject(name: &str, options: &Options) -> &'static str {
    match options.in_place() {
        Some(InPlace::Board) => "board",
        Some(InPlace::Tiles) => "tiles",
        _ if name == "board" => "board",
        _ => "moves",
    }
}

fn rows<'py>(data: &Bound<'py, PyAny>, options: &Options) -> PyResult<(Vec<Input>, Serving<'py>)> {
    let (py, mut batches) = (data.py(), data.getattr("batches")?.try_iter()?);
    let mut next = move || {
        let Some(batch) = batches.next() else { return Ok(None) };
        batch?.try_iter()?.map(|row| row_of(&row?)).collect::<PyResult<_>>().map(Some)
    };
    let (pulled, requests) = pulled();
    let mut names: Vec<String> = data.getattr("names")?.extract()?;
    if data.getattr("is_lone_column")?.is_truthy()? {
        names.iter_mut().for_each(|name| *name = subject(name, options).into());
    }
    let input = Input::rows(SOURCE, names, pulled);
    Ok((vec![input], Box::new(move || requests.serve(py, &mut next))))
}

/// A table, or a lone column.
fn batches<'py>(
    capsule: &Bound<'py, PyCapsule>,
    options: &Options,
) -> PyResult<(Vec<Input>, Serving<'py>)> {
    let (py, mut reader) =
        (capsule.py(), PyArrayReader::from_arrow_pycapsule(capsule)?.into_reader()?);
    let subject = subject(reader.field().name(), options);
    let schema = match reader.field().data_type() {
        // A row that is null as a whole makes each of its fields null.
        DataType::Struct(fields) => Schema::new(
            fields.iter().map(|field| (**field).clone().with_nullable(true)).collect::<Vec<_>>(),
        ),
        other => Schema::new(vec![Field::new(subject, other.clone(), true)]),
    };
    // Hugging Face keeps the names of its class labels there.
    let schema = Arc::new(schema.with_metadata(reader.field().metadata().clone()));
    let of_batches = schema.clone();
    let batch = move |array: Result<ArrayRef, ArrowError>| {
        let array = array?;
        let columns =
            array.as_struct_opt().map_or_else(|| vec![array.clone()], |rows| rows.flatten().1);
        RecordBatch::try_new_with_options(
            of_batches.clone(),
            columns,
            &RecordBatchOptions::new().with_row_count(Some(array.len())),
        )
    };
    let mut next = move || {
        // Arrow panics on some arrays that break its rules.
        let broken = |_| Some(Err(ArrowError::CDataInterface("an array is malformed".into())));
        match py.detach(|| catch_unwind(AssertUnwindSafe(|| reader.next())).unwrap_or_else(broken))
        {
            Some(Err(error)) if is_ctrl_c(&error) => Err(PyKeyboardInterrupt::new_err(())),
            array => Ok(array),
        }
    };
    let (pulled, requests) = pulled();
    let input = Input::batches(SOURCE, RecordBatchIterator::new(pulled.map(batch), schema));
    Ok((vec![input], Box::new(move || requests.serve(py, &mut next))))
}

/// Ctrl-C may land in a generator behind the stream, and Arrow passes on only its traceback's text.
fn is_ctrl_c(error: &ArrowError) -> bool {
    error.to_string().lines().any(|line| line == "KeyboardInterrupt")
}
