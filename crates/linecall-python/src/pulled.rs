//! Lets a worker read from a source that only the caller's thread may touch, as with SQLite's cursor.

use std::sync::mpsc::{Receiver, Sender, channel};

use pyo3::prelude::*;

use crate::waiting::receive;

/// The worker's end. It has no more items once the caller has stopped answering.
pub(crate) struct Pulled<T>(Sender<Sender<T>>);

impl<T> Iterator for Pulled<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let (reply, answer) = channel();
        self.0.send(reply).ok()?;
        answer.recv().ok()
    }
}

/// The caller's end.
pub(crate) struct Requests<T>(Receiver<Sender<T>>);

pub(crate) fn pulled<T>() -> (Pulled<T>, Requests<T>) {
    let (sender, receiver) = channel();
    (Pulled(sender), Requests(receiver))
}

impl<T: Send> Requests<T> {
    /// Answers with the source's items, until it ends or fails or the worker wants no more.
    pub(crate) fn serve(
        mut self,
        py: Python<'_>,
        mut next: impl FnMut() -> PyResult<Option<T>>,
    ) -> PyResult<()> {
        while let Some(reply) = receive(py, &mut self.0)? {
            py.check_signals()?;
            let Some(item) = next()? else { break };
            // The worker is waiting for it.
            let _ = reply.send(item);
        }
        Ok(())
    }
}
