//! A solver that Python keeps between calls.

use std::process;
use std::sync::{Arc, Mutex, PoisonError};

use linecall::connect::{self, Book};
use pyo3::prelude::*;

use crate::errors::bad_setting;

#[pyclass(module = "linecall._native", frozen)]
pub(crate) struct Solver {
    memory: usize,
    book: Option<Book>,
    threads: usize,
    /// The solver, and the id of the process that made it. The mutex is held only under the GIL, so
    /// a fork never copies it locked.
    made: Mutex<Option<(u32, Arc<connect::Solver>)>>,
}

impl Solver {
    /// A forked child gets a new solver, since the parent's may be locked by threads that the child
    /// does not have.
    pub(crate) fn of_this_process(&self) -> Arc<connect::Solver> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.take_if(|(owner, _)| *owner != process::id());
        let make = || {
            let (memory, book, threads) = (self.memory, self.book.clone(), self.threads);
            let solver =
                connect::Solver::new().with_memory(memory).with_book(book).with_threads(threads);
            (process::id(), Arc::new(solver))
        };
        made.get_or_insert_with(make).1.clone()
    }
}

/// The bytes of a book, or whether to use the one for 7×6.
#[derive(FromPyObject)]
enum BookChoice {
    Standard(bool),
    Stored(Vec<u8>),
}

#[pymethods]
impl Solver {
    #[new]
    fn new(mebibytes: Option<usize>, book: BookChoice, threads: usize) -> PyResult<Solver> {
        let book = match book {
            BookChoice::Standard(is_wanted) => is_wanted.then_some(Book::STANDARD),
            BookChoice::Stored(bytes) => Some(
                Book::from_bytes(bytes).map_err(|error| bad_setting(format!("book: {error}")))?,
            ),
        };
        let memory = mebibytes
            .map_or(connect::Solver::DEFAULT_MEMORY, |mebibytes| mebibytes.saturating_mul(1 << 20));
        Ok(Solver { memory, book, threads, made: Mutex::new(None) })
    }

    fn clear(&self, py: Python<'_>) {
        let solver = self.of_this_process();
        py.detach(|| solver.clear());
    }
}
