//! Python's keywords as options.

use linecall_records::{Change, Options, Task, printable};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::datum::datum_of;
use crate::errors::{bad_setting, unreadable};
use crate::players::Examinee;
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
    options.wording = as_keywords;
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        match &*name.cast::<PyString>()?.to_cow()? {
            "solver" => {
                options.solve.solver = Some(value.cast::<Solver>()?.get().of_this_process())
            }
            "examinee" => options.play.examinee = Some(value.cast::<Examinee>()?.get().0.clone()),
            name => options.set(name, name, &datum_of(&value)?).map_err(unreadable)?,
        }
    }
    Ok(options)
}

/// Changes as the keywords of a call, such as `base=0, map={"moves": "history"}`.
pub(crate) fn as_keywords(changes: &[Change]) -> String {
    let string = |text: &str| printable(&serde_json::Value::from(text).to_string()).into_owned();
    let (mut keywords, mut map) = (Vec::new(), Vec::new());
    for change in changes {
        match change {
            Change::Set(name, value) if value.parse::<i64>().is_ok() => {
                keywords.push(format!("{name}={value}"))
            }
            Change::Set(name, value) => keywords.push(format!("{name}={}", string(value))),
            Change::Switch(name, is_on) => {
                keywords.push(format!("{name}={}", if *is_on { "True" } else { "False" }))
            }
            Change::Map(role, field) if field.is_empty() => map.push(format!("\"{role}\": None")),
            Change::Map(role, field) => map.push(format!("\"{role}\": {}", string(field))),
        }
    }
    keywords.extend((!map.is_empty()).then(|| format!("map={{{}}}", map.join(", "))));
    keywords.join(", ")
}
