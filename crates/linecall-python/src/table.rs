//! The verbs on a whole table, with Arrow's C interface on both sides.

use arrow_array::RecordBatch;
use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::StreamWriter;
use arrow_schema::ArrowError;
use linecall_records::{Call, Detail, Problem, Referee, ReportTable, TableRow};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use pyo3_arrow::PyTable;

use crate::errors::{ReadError, unreadable};
use crate::options::{options, task_named};
use crate::reader::{log, log_left_out};
use crate::table_input::inputs;
use crate::waiting::interruptibly_beside;

const BATCH_ROWS: usize = 1 << 16;

/// At least one batch, which has the schema even if it has no row.
#[pyclass(module = "linecall._native", frozen)]
pub(crate) struct Table(Vec<RecordBatch>);

#[pymethods]
impl Table {
    #[new]
    fn new(stored: &[u8]) -> PyResult<Table> {
        let batches: Option<Vec<_>> =
            StreamReader::try_new(stored, None).and_then(Iterator::collect).ok();
        let damaged = || ReadError::new_err(("corrupt", "this pickle of a table is damaged"));
        batches.filter(|batches| !batches.is_empty()).map(Table).ok_or_else(damaged)
    }

    /// An Arrow IPC stream, which is how a pickle keeps it.
    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        let mut writer = StreamWriter::try_new(Vec::new(), &self.0[0].schema()).map_err(failure)?;
        self.0.iter().try_for_each(|batch| writer.write(batch)).map_err(failure)?;
        writer.into_inner().map_err(failure)
    }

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

#[pyfunction]
pub(crate) fn rule_on_table(
    task: &str,
    data: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Table> {
    let (py, options) = (data.py(), options(task_named(task)?, keywords)?);
    let (task, only, are_files) = (options.task, options.only, data.is_instance_of::<PyTuple>());
    let detail = Detail::each(|ruling| Some(TableRow::of_ruling(ruling)));
    let (inputs, serving) = inputs(data, &options)?;
    let mut referee = Referee::new(inputs, options, detail);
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
    let (batches, remarks) = interruptibly_beside(py, &stop, work, serving)?;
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
    batches.map(Table).map_err(failure)
}

fn failure(error: ArrowError) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}

/// A result that lacked some rows could not be joined by position. No row at all is fine.
fn refuse(problem: Problem) -> PyResult<()> {
    if problem.code() == "no_records" { Ok(()) } else { Err(unreadable(problem)) }
}
