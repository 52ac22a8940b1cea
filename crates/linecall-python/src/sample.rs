//! A sample that Python draws a batch at a time.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use linecall_cli::SampleFile;
use linecall_records::{Options, Ruling, Sample, Task};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::{ReadError, bad_setting, unreadable};
use crate::options::{options, task_named};
use crate::results::{Evidence, Origin, of_ruling};
use crate::waiting::interruptibly;

/// The fields and evidence of each position, and the notes.
type Drawn<'py> = (Vec<(Bound<'py, PyDict>, Evidence)>, Vec<String>);

fn draw(py: Python<'_>, options: Options, progress: Option<&Bound<'_, PyAny>>) -> PyResult<Sample> {
    let mut sample = Sample::new(options).map_err(unreadable)?;
    let (stop, mut goes_on) = (Arc::new(AtomicBool::new(false)), true);
    while goes_on {
        let flag = stop.clone();
        (goes_on, sample) = interruptibly(py, &stop, move || (sample.advance(&flag), sample))?;
        progress.map(|tell| tell.call1(sample.progress())).transpose()?;
        py.check_signals()?;
    }
    Ok(sample)
}

/// The sample of a task that draws one. `progress` is told how many positions there are and how
/// many are wanted.
#[pyfunction]
pub(crate) fn sample<'py>(
    task: &str,
    settings: &Bound<'py, PyDict>,
    progress: Option<&Bound<'py, PyAny>>,
    output: Option<PathBuf>,
    is_forced: bool,
) -> PyResult<Drawn<'py>> {
    let (py, options) = (settings.py(), options(task_named(task)?, settings)?);
    let refusal = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::Other => {
            bad_setting(error.to_string().replace("--force", "force=True"))
        }
        _ => error.into(),
    };
    let file = output.map(|path| SampleFile::create(&path, is_forced)).transpose();
    let (file, sample) =
        file.map_err(refusal).and_then(|file| Ok((file, draw(py, options, progress)?)))?;
    if file.is_some() && sample.progress().0 == 0 {
        return Err(ReadError::new_err(("no_records", "there is no position to write")));
    }
    file.map(|file| file.keep(&sample)).transpose()?;
    let origin = Origin { source: &PyString::new(py, ""), record: 0, id: None, line: None };
    let records =
        sample.positions().map(|it| of_ruling(Task::ConnectSample, it.detached(), &origin));
    Ok((records.collect::<PyResult<_>>()?, sample.notes()))
}
