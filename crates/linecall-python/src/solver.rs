//! A solver that Python keeps between calls.

use std::sync::Arc;

use linecall::connect::{self, Book};
use pyo3::prelude::*;

use crate::errors::bad_setting;

#[pyclass(module = "linecall._native", frozen)]
pub(crate) struct Solver(pub(crate) Arc<connect::Solver>);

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
        Ok(Solver(Arc::new(
            connect::Solver::new().with_memory(memory).with_book(book).with_threads(threads),
        )))
    }

    fn clear(&self, py: Python<'_>) {
        py.detach(|| self.0.clear());
    }
}
