//! Long work that Ctrl-C can end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

/// Runs the work on another thread, since Python reports Ctrl-C only to this one. Ctrl-C sets
/// `stop`.
pub(crate) fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    stop: &AtomicBool,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    interruptibly_beside(py, stop, work, || Ok(()))
}

/// The same, while this thread does work of its own. If that fails, it sets `stop` too.
pub(crate) fn interruptibly_beside<T: Send + 'static>(
    py: Python<'_>,
    stop: &AtomicBool,
    work: impl FnOnce() -> T + Send + 'static,
    own_work: impl FnOnce() -> PyResult<()>,
) -> PyResult<T> {
    let (sender, mut receiver) = channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    own_work()
        .and_then(|()| receive(py, &mut receiver))
        .and_then(|done| done.ok_or_else(|| PyRuntimeError::new_err("linecall's worker failed")))
        .inspect_err(|_| stop.store(true, Relaxed))
}

/// Waits for the next message or for Ctrl-C. It is `None` once no more can come.
pub(crate) fn receive<T: Send>(py: Python<'_>, receiver: &mut Receiver<T>) -> PyResult<Option<T>> {
    py.detach(move || {
        loop {
            match receiver.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                done => return Ok(done.ok()),
            }
        }
    })
}
