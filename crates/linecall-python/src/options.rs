//! Python's keywords as options.

use linecall_records::{Options, Task};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::datum::datum_of;
use crate::errors::{bad_setting, unreadable};
use crate::solver::Solver;

pub(crate) fn task_named(name: &str) -> PyResult<Task> {
    Task::ALL
        .iter()
        .copied()
        .find(|task| task.name() == name)
        .ok_or_else(|| bad_setting(format!("there is no task {name}")))
}

pub(crate) fn options(task: Task, keywords: &Bound<'_, PyDict>) -> PyResult<Options> {
    let mut options = Options::new(task);
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        match &*name.cast::<PyString>()?.to_cow()? {
            "solver" => {
                options.solve.solver = Some(value.cast::<Solver>()?.get().of_this_process())
            }
            name => options.set(name, name, &datum_of(&value)?).map_err(unreadable)?,
        }
    }
    Ok(options)
}
