//! The verbs on a whole table, with Arrow's C interface on both sides.

use std::path::PathBuf;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch, RecordBatchIterator, RecordBatchOptions};
use arrow_schema::{ArrowError, DataType, Field, Schema};
use linecall_records::{
    Call, Datum, Detail, InPlace, Input, Options, Problem, Referee, ReportTable, TableRow,
};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCapsule, PyDict, PyList, PyTuple};
use pyo3_arrow::{PyArrayReader, PyTable};

use crate::datum::datum_of;
use crate::errors::{ReadError, unreadable};
use crate::options::{options, task_named};
use crate::reader::{log, log_left_out};
use crate::waiting::interruptibly;

const SOURCE: &str = "table";
const BATCH_ROWS: usize = 1 << 16;

/// At least one batch, which has the schema even if it has no row.
#[pyclass(module = "linecall._native", frozen)]
pub(crate) struct Table(Vec<RecordBatch>);

#[pymethods]
impl Table {
    fn __len__(&self) -> usize {
        self.0.iter().map(RecordBatch::num_rows).sum()
    }

    fn names(&self) -> Vec<String> {
        self.0[0].schema().fields().iter().map(|field| field.name().clone()).collect()
    }

    fn stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Bound::new(py, PyTable::try_new(self.0.clone(), self.0[0].schema())?)?
            .call_method0("__arrow_c_stream__")
    }
}

/// A table, or a lone column, which holds what a record with no fields would.
fn batches(capsule: &Bound<'_, PyCapsule>, options: &Options) -> PyResult<Input> {
    let reader = PyArrayReader::from_arrow_pycapsule(capsule)?.into_reader()?;
    let subject = match options.in_place() {
        Some(InPlace::Board) => "board",
        Some(InPlace::Tiles) => "tiles",
        _ if reader.field().name() == "board" => "board",
        _ => "moves",
    };
    let schema = Arc::new(match reader.field().data_type() {
        // A row that is null as a whole makes each of its fields null.
        DataType::Struct(fields) => Schema::new(
            fields.iter().map(|field| (**field).clone().with_nullable(true)).collect::<Vec<_>>(),
        ),
        other => Schema::new(vec![Field::new(subject, other.clone(), true)]),
    });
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
    Ok(Input::batches(SOURCE, RecordBatchIterator::new(reader.map(batch), schema)))
}

fn inputs(data: &Bound<'_, PyAny>, options: &Options) -> PyResult<Vec<Input>> {
    Ok(if let Ok(capsule) = data.cast::<PyCapsule>() {
        vec![batches(capsule, options)?]
    } else if let Ok(array) = data.cast::<PyBytes>() {
        vec![Input::bytes(SOURCE, array.as_bytes())]
    } else if let Ok(list) = data.cast::<PyList>() {
        // One record that is past a limit must not cost the others.
        let datum = |record: Bound<'_, PyAny>| {
            datum_of(&record).or_else(|error| {
                let is_refusal = error.is_instance_of::<ReadError>(data.py());
                if is_refusal {
                    Ok(Datum::Other("a record past the limit".into()))
                } else {
                    Err(error)
                }
            })
        };
        vec![Input::records(SOURCE, list.iter().map(datum).collect::<PyResult<_>>()?)]
    } else {
        data.extract::<Vec<PathBuf>>()?.into_iter().map(Input::path).collect()
    })
}

/// `data` is an Arrow stream, the bytes of an `.npy` file, a list of records, or a tuple of paths.
#[pyfunction]
pub(crate) fn rule_on_table(
    task: &str,
    data: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Table> {
    let (py, options) = (data.py(), options(task_named(task)?, keywords)?);
    let (task, only, are_files) = (options.task, options.only, data.is_instance_of::<PyTuple>());
    let detail = Detail::each(|ruling| Some(TableRow::of_ruling(ruling)));
    let mut referee = Referee::new(inputs(data, &options)?, options, detail);
    let stop = referee.stop_flag();
    let work = move || {
        let (mut table, mut batches, mut remarks) =
            (ReportTable::new(task), Vec::new(), Vec::new());
        for call in std::iter::from_fn(|| referee.next_calls()).flatten() {
            match call {
                Call::Verdict(place, row) => table.add(&place, Ok(&row)),
                Call::Unreadable(_, ref problem)
                    if only.is_some() || !are_files && problem.is_of_source() =>
                {
                    remarks.push(call)
                }
                Call::Unreadable(place, problem) => table.add(&place, Err(&problem)),
                _ => remarks.push(call),
            }
            if table.rows() == BATCH_ROWS {
                batches.push(table.take_batch());
            }
        }
        batches.push(table.take_batch());
        (batches.into_iter().collect::<Result<Vec<_>, _>>(), remarks)
    };
    let (batches, remarks) = interruptibly(py, &stop, work)?;
    for remark in remarks {
        match remark {
            Call::Note(source, note) => log(py, &source, &note, are_files)?,
            Call::Unreadable(_, problem) if !are_files && problem.is_of_source() => {
                refuse(problem)?
            }
            Call::Unreadable(place, problem) => log_left_out(py, &place, &problem)?,
            _ => {}
        }
    }
    batches.map(Table).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

/// A result that lacked some rows could not be joined by position. No row at all is fine.
fn refuse(problem: Problem) -> PyResult<()> {
    if problem.code() == "no_records" { Ok(()) } else { Err(unreadable(problem)) }
}
