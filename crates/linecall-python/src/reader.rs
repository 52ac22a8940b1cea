//! The verbs, on one record in memory or on text and files a wave at a time.

use std::path::PathBuf;
use std::process;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use linecall_records::{
    Call, Datum, Detail, Input, Note, Place, Problem, Referee, Ruling, Task, printable,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{IntoPyObjectExt, intern};

use crate::datum::datum_of;
use crate::errors::{ReadError, unreadable};
use crate::options::{options, task_named};
use crate::results::{Evidence, Origin, of_problem, of_ruling};
use crate::waiting::interruptibly;

/// Python's `logging` levels.
const INFO: u8 = 20;
const WARNING: u8 = 30;

/// Whatever was assumed of a file is a warning, and of a record that the caller can see, only a doubt.
pub(crate) fn log(py: Python<'_>, source: &str, note: &Note, is_file: bool) -> PyResult<()> {
    let level = if is_file || note.is_warning() { WARNING } else { INFO };
    let logger = py.import("logging")?.call_method1("getLogger", ("linecall",))?;
    logger.call_method1("log", (level, "%s: %s", printable(source), note.text())).map(drop)
}

/// Tells of an unreadable record that `only` keeps out of the results.
pub(crate) fn log_left_out(py: Python<'_>, place: &Place, problem: &Problem) -> PyResult<()> {
    let logger = py.import("logging")?.call_method1("getLogger", ("linecall",))?;
    let arguments = (
        WARNING,
        "%s (record %d): %s",
        printable(&place.source),
        place.record,
        problem.to_string(),
    );
    logger.call_method1("log", arguments).map(drop)
}

/// Rules on one record that is no text, and returns the report's fields and the evidence.
#[pyfunction]
pub(crate) fn rule<'py>(
    task: &str,
    record: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<(Bound<'py, PyDict>, Evidence)> {
    let (py, options) = (record.py(), options(task_named(task)?, keywords)?);
    let (task, datum) = (options.task, datum_of(record)?);
    if let Datum::Other(kind) = &datum {
        let hint = if record.hasattr("open")? {
            "; for a file, use the function that ends in _files"
        } else {
            ""
        };
        return Err(PyTypeError::new_err(format!("a record cannot be a {kind}{hint}")));
    }
    let answer = if task.searches() {
        let stop = Arc::new(AtomicBool::new(false));
        let flag = stop.clone();
        interruptibly(py, &stop, move || options.rule_on(&datum, &flag))?
    } else {
        options.rule_on(&datum, &AtomicBool::new(false))
    };
    answer.notes.iter().try_for_each(|note| log(py, "argument", note, false))?;
    let origin = Origin {
        source: intern!(py, "argument"),
        record: 1,
        id: answer.id.as_deref(),
        line: Some(1),
    };
    of_ruling(task, answer.ruling.map_err(unreadable)?, &origin)
}

/// Files and folders, or one record as text.
#[derive(FromPyObject)]
enum Sources {
    InPlace(String),
    Paths(Vec<PathBuf>),
}

#[pyclass(module = "linecall._native")]
pub(crate) struct Reader {
    /// `None` once it is spent or interrupted.
    referee: Mutex<Option<Referee<Box<dyn Ruling>>>>,
    task: Task,
    has_files: bool,
    tells_of_errors: bool,
    /// A forked child shares this process's places in its files, and has none of its threads.
    process: u32,
}

impl Drop for Reader {
    fn drop(&mut self) {
        // In a child, closing a channel could wait on a lock that a thread of the parent held.
        if self.process != process::id() {
            std::mem::forget(std::mem::take(&mut self.referee));
        }
    }
}

#[pymethods]
impl Reader {
    #[new]
    fn new(task: &str, sources: Sources, keywords: &Bound<'_, PyDict>) -> PyResult<Reader> {
        let options = options(task_named(task)?, keywords)?;
        let (task, has_files) = (options.task, matches!(sources, Sources::Paths(_)));
        let tells_of_errors = options.only.is_none();
        let inputs = match sources {
            Sources::Paths(paths) => paths.into_iter().map(Input::path).collect(),
            Sources::InPlace(text) => vec![options.in_place().map_or_else(
                || Input::bytes("argument", &*text),
                |kind| Input::in_place(kind, &text),
            )],
        };
        let referee = Referee::new(inputs, options, Detail::each(|ruling| Some(ruling.detached())));
        let referee = Mutex::new(Some(referee));
        Ok(Reader { referee, task, has_files, tells_of_errors, process: process::id() })
    }

    /// The fields and evidence of some more records, with no evidence for an unreadable one;
    /// `None` once there are no more.
    fn next_records(&mut self, py: Python<'_>) -> PyResult<Option<Vec<Py<PyAny>>>> {
        if self.process != process::id() {
            let why = "these results were begun before a fork, so only the parent can go on with \
                       them; call the function again in the child";
            return Err(ReadError::new_err(("forked", why)));
        }
        let Ok(slot) = self.referee.get_mut() else { return Ok(None) };
        let Some(mut referee) = slot.take() else { return Ok(None) };
        let stop = referee.stop_flag();
        let work = move || (referee.next_calls(), referee);
        let (calls, referee) = if self.has_files || self.task.searches() {
            interruptibly(py, &stop, work)?
        } else {
            py.detach(work)
        };
        let Some(calls) = calls else { return Ok(None) };
        *slot = Some(referee);
        let mut records = Vec::with_capacity(calls.len());
        for call in calls {
            match call {
                Call::Verdict(place, ruling) => {
                    let source = &PyString::new(py, &place.source);
                    records.push(
                        of_ruling(self.task, ruling, &Origin::new(source, &place))?
                            .into_py_any(py)?,
                    );
                }
                Call::Unreadable(place, problem) if !self.tells_of_errors => {
                    log_left_out(py, &place, &problem)?
                }
                Call::Unreadable(place, problem) => {
                    let source = &PyString::new(py, &place.source);
                    records.push(
                        (of_problem(&problem, &Origin::new(source, &place))?, py.None())
                            .into_py_any(py)?,
                    );
                }
                Call::Note(source, note) => log(py, &source, &note, self.has_files)?,
                Call::Codes(_) => {}
            }
        }
        Ok(Some(records))
    }
}
