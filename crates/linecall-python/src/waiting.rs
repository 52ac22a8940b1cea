//! Long work that Ctrl-C can end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

/// Works on another thread, since only this one can learn of Ctrl-C. It then sets `stop`.
pub(crate) fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    stop: &AtomicBool,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                done => {
                    return done.map_err(|_| PyRuntimeError::new_err("linecall's worker failed"));
                }
            }
        }
    })
    .inspect_err(|_| stop.store(true, Relaxed))
}
