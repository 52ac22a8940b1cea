//! Python's work shared among threads. Python's own pools are not used, since a Ctrl-C that lands
//! in their code can leave a lock held, and the program then hangs.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{Builder, available_parallelism, scope};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;

/// How many cores this process may use, under its affinity and its container's quota.
#[pyfunction]
pub(crate) fn cores() -> usize {
    available_parallelism().map_or(1, NonZero::get)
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
    let failures: Vec<_> = scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let start = |_| Builder::new().spawn_scoped(scope, || Python::attach(work_until_failure));
        let others: Vec<_> = (1..threads).map(start).map_while(Result::ok).collect();
        let own = work_until_failure(py);
        py.detach(|| {
            let joined = others.into_iter().map(|thread| thread.join());
            let joined = joined.map(|end| end.unwrap_or_else(|why| std::panic::resume_unwind(why)));
            joined.chain([own]).flatten().collect()
        })
    });
    let rank = |(index, error): &(usize, PyErr)| (error.is_instance_of::<PyException>(py), *index);
    failures.into_iter().min_by_key(rank).map_or(Ok(()), |(_, error)| Err(error))
}
