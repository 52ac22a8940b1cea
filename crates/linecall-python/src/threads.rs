//! Python's work shared among threads. Python's own pools are not used, since a Ctrl-C that lands
//! in their code can leave a lock held, and the program then hangs.

use linecall_records::fan_out;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;

/// How many cores this process may use, under its affinity and its container's quota.
#[pyfunction]
pub(crate) fn cores() -> usize {
    linecall_records::cores()
}

/// Calls `work` with each index below `count`, on so many threads, of which this is one.
///
/// A failure ends the work. Ctrl-C is then raised if it came, and else the lowest index's error.
#[pyfunction]
pub(crate) fn for_each_index(
    py: Python<'_>,
    work: Py<PyAny>,
    count: usize,
    threads: usize,
) -> PyResult<()> {
    let next = AtomicUsize::new(0);
    let work_until_failure = |py: Python<'_>| {
        std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&index| index < count)
            .find_map(|index| Some((index, work.call1(py, (index,)).err()?)))
            .inspect(|_| next.store(count, Relaxed))
    };
    let failures = py.detach(|| fan_out(threads, || Python::attach(work_until_failure)));
    let rank = |(index, error): &(usize, PyErr)| (error.is_instance_of::<PyException>(py), *index);
    failures.into_iter().flatten().min_by_key(rank).map_or(Ok(()), |(_, error)| Err(error))
}
