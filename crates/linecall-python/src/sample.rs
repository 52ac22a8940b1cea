//! A sample that Python draws a batch at a time.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use linecall_records::{Form, Ruling, Task, write_sample};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::{bad_setting, unreadable};
use crate::options::options;
use crate::results::{Evidence, Origin, of_ruling};
use crate::waiting::interruptibly;

const TASK: Task = Task::ConnectSample;
const FORMS: [(&str, Form); 4] = [
    (".jsonl", Form::Jsonl),
    (".csv", Form::Csv),
    (".parquet", Form::Parquet),
    (".npz", Form::Npz),
];

/// The fields and evidence of each position, the notes, and the bytes of the file if there is one.
type Drawn<'py> = (Vec<(Bound<'py, PyDict>, Evidence)>, Vec<String>, Vec<u8>);

/// `progress` is told how many positions there are and how many are wanted. `extension` is that of
/// the file to make.
#[pyfunction]
pub(crate) fn sample<'py>(
    settings: &Bound<'py, PyDict>,
    progress: Option<&Bound<'py, PyAny>>,
    extension: Option<&str>,
) -> PyResult<Drawn<'py>> {
    let form = |extension| {
        let unknown = || bad_setting("output must end in .jsonl, .csv, .parquet or .npz");
        FORMS.iter().find(|form| form.0 == extension).map(|form| form.1).ok_or_else(unknown)
    };
    let (py, form) = (settings.py(), extension.map(form).transpose()?);
    let mut sample = linecall_records::Sample::new(options(TASK, settings)?).map_err(unreadable)?;
    let (stop, mut goes_on) = (Arc::new(AtomicBool::new(false)), true);
    while goes_on {
        let flag = stop.clone();
        (goes_on, sample) = interruptibly(py, &stop, move || (sample.advance(&flag), sample))?;
        progress.map(|tell| tell.call1(sample.progress())).transpose()?;
        py.check_signals()?;
    }
    let mut file = Vec::new();
    form.map(|form| write_sample(sample.positions(), form, &mut file)).transpose()?;
    let origin = Origin { source: &PyString::new(py, ""), record: 0, id: None, line: None };
    let records = sample.positions().map(|position| of_ruling(TASK, position.detached(), &origin));
    Ok((records.collect::<PyResult<_>>()?, sample.notes(), file))
}
