//! Players that Python gives: text, paths and functions.

use std::ffi::CString;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use linecall_arena::{Entry, RUNNER, examinee};
use linecall_records::printable;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::errors::bad_setting;
use crate::waiting::interruptibly;

/// A name if the user gave one, and text or a function.
pub(crate) type Given<'py> = (Option<String>, Bound<'py, PyAny>);

pub(crate) fn warn(py: Python<'_>, about: &str, note: &str) -> PyResult<()> {
    let logger = py.import("logging")?.call_method1("getLogger", ("linecall",))?;
    logger.call_method1("warning", ("%s: %s", printable(about), note)).map(drop)
}

/// A function is called by the same code that calls an agent in a file.
fn caller(py: Python<'_>) -> PyResult<&'static Py<PyAny>> {
    static CALLER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    CALLER.get_or_try_init(py, || {
        let runner =
            PyModule::from_code(py, &CString::new(RUNNER)?, c"runner.py", c"linecall._runner")?;
        Ok(runner.getattr("answer_of_function")?.unbind())
    })
}

pub(crate) fn entry((name, player): Given<'_>) -> PyResult<Entry> {
    let entry = match (player.cast::<PyString>(), &name) {
        (Ok(text), None) => Entry::parse(&text.to_cow()?),
        (Ok(text), Some(_)) => Entry::unnamed(&text.to_cow()?),
        (Err(_), _) => {
            let own =
                player.getattr("__name__").or_else(|_| player.get_type().getattr("__name__"))?;
            let (caller, function) = (caller(player.py())?, player.clone().unbind());
            let call = move |line: &str| {
                let answer = Python::attach(|py| caller.call1(py, (&function, line))?.extract(py));
                answer.unwrap_or_else(|error: PyErr| ("error".into(), error.to_string()))
            };
            let source = player.py().import("inspect")?.call_method1("getsource", (&player,));
            let source = source.map_or(String::new(), |source| source.to_string());
            Ok(Entry::of_function(own.to_string().trim_matches(['<', '>']), source, Arc::new(call)))
        }
    };
    let named = |entry: Entry| match &name {
        Some(name) => entry.named(name),
        None => Ok(entry),
    };
    entry.and_then(named).map_err(bad_setting)
}

/// A player that is ready to be graded. Its processes end when the last run that has it does.
#[pyclass(module = "linecall._native", frozen)]
pub(crate) struct Examinee(pub(crate) Arc<dyn linecall_records::Examinee>);

impl Examinee {
    pub(crate) fn start(
        player: Given<'_>,
        options: linecall_records::Options,
    ) -> PyResult<Examinee> {
        let (py, entry) = (player.1.py(), entry(player)?);
        let stop = Arc::new(AtomicBool::new(false));
        let flag = stop.clone();
        let started = interruptibly(py, &stop, move || examinee(entry, &options, &flag))?;
        let (examinee, failure) = started.map_err(bad_setting)?;
        failure.iter().try_for_each(|[name, failure]| warn(py, name, failure))?;
        Ok(Examinee(examinee))
    }
}
