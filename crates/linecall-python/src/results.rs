//! Rulings and problems as Python's objects.

use linecall_records::{Place, Problem, Ruling, Task};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

/// A ruling, kept so that its words and picture are made only if they are asked for.
#[pyclass(module = "linecall._native", frozen)]
pub(crate) struct Evidence(Box<dyn Ruling>);

#[pymethods]
impl Evidence {
    /// The record's exit code.
    fn status(&self) -> u8 {
        self.0.status() as u8
    }

    /// The picture as JSON, and the sentences that go above it.
    fn drawing(&self) -> (String, Vec<String>) {
        (serde_json::to_string(&self.0.picture()).unwrap_or_default(), self.0.account())
    }
}

/// The fields that every line of a report has.
pub(crate) struct Origin<'a, 'py> {
    pub(crate) source: &'a Bound<'py, PyString>,
    pub(crate) record: u64,
    pub(crate) id: Option<&'a str>,
    pub(crate) line: Option<u64>,
}

impl<'a, 'py> Origin<'a, 'py> {
    pub(crate) fn new(source: &'a Bound<'py, PyString>, place: &'a Place) -> Origin<'a, 'py> {
        Origin { source, record: place.record, id: place.id.as_deref(), line: place.source_line }
    }

    fn fill(&self, fields: &Bound<'py, PyDict>) -> PyResult<()> {
        let py = fields.py();
        fields.set_item(intern!(py, "source"), self.source)?;
        fields.set_item(intern!(py, "record"), self.record)?;
        fields.set_item(intern!(py, "id"), self.id)?;
        fields.set_item(intern!(py, "source_line"), self.line)
    }
}

/// A report's keys in order, and a dict with just those, which is quicker to copy than to fill.
struct Template {
    keys: Vec<Py<PyString>>,
    fields: Py<PyDict>,
}

fn template(py: Python<'_>, task: Task) -> PyResult<&'static Template> {
    static TEMPLATES: [PyOnceLock<Template>; Task::ALL.len()] =
        [const { PyOnceLock::new() }; Task::ALL.len()];
    TEMPLATES[task.index()].get_or_try_init(py, || {
        let fields = PyDict::new(py);
        for name in task.report_names() {
            fields.set_item(PyString::intern(py, name), py.None())?;
        }
        let is_own = |name: &&str| !["source", "record", "id", "source_line"].contains(name);
        let keys =
            task.report_names().filter(is_own).map(|name| PyString::intern(py, name).unbind());
        Ok(Template { keys: keys.collect(), fields: fields.unbind() })
    })
}

/// The fields of a ruling's report, and its evidence.
pub(crate) fn of_ruling<'py>(
    task: Task,
    ruling: Box<dyn Ruling>,
    origin: &Origin<'_, 'py>,
) -> PyResult<(Bound<'py, PyDict>, Evidence)> {
    let py = origin.source.py();
    let template = template(py, task)?;
    let fields = template.fields.bind(py).copy()?;
    if task.writes_records() {
        fields.set_item(intern!(py, "id"), origin.id)?;
    } else {
        origin.fill(&fields)?;
    }
    for (key, (_, value)) in template.keys.iter().zip(ruling.report().fields()) {
        let value = pythonize::pythonize(py, value)?;
        if !value.is_none() {
            fields.set_item(key, as_lists(value)?)?;
        }
    }
    Ok((fields, Evidence(ruling)))
}

/// Rust's arrays of a fixed length come as tuples, where JSON has lists.
pub(crate) fn as_lists(value: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyAny>> {
    let py = value.py();
    if let Ok(fields) = value.cast_exact::<PyDict>() {
        for (key, member) in fields.copy()? {
            fields.set_item(key, as_lists(member)?)?;
        }
    } else if let Ok(list) = value.cast_exact::<PyList>() {
        for (index, item) in list.iter().enumerate() {
            list.set_item(index, as_lists(item)?)?;
        }
    } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
        return Ok(
            PyList::new(py, tuple.iter().map(as_lists).collect::<PyResult<Vec<_>>>()?)?.into_any()
        );
    }
    Ok(value)
}

/// The fields of an unreadable record's report, and the column of its problem.
pub(crate) fn of_problem<'py>(
    problem: &Problem,
    origin: &Origin<'_, 'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let py = origin.source.py();
    let (fields, error) = (PyDict::new(py), PyDict::new(py));
    error.set_item("code", problem.code())?;
    error.set_item("message", problem.to_string())?;
    error.set_item("line", problem.line())?;
    for name in ["source", "record", "error"] {
        fields.set_item(name, &error)?;
    }
    origin.fill(&fields)?;
    fields.set_item("column", problem.column())?;
    if let Some(legal) = problem.legal() {
        fields.set_item("legal", py.import("json")?.call_method1("loads", (legal,))?)?;
    }
    Ok(fields)
}
