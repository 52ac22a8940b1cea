//! How a NumPy array holds its boards, by the rules that an `.npy` file is read by.

use linecall::connect::Shape;
use linecall_records::{BoardAxes, Datum, Options, Task};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::datum::Index;
use crate::errors::{ReadError, unreadable};

#[pyclass(module = "linecall._native", frozen)]
pub(crate) struct Axes(BoardAxes);

#[pymethods]
impl Axes {
    /// `values` gives the array's values as `bytes`, in C order and a run at a time.
    #[new]
    fn new(
        lengths: Vec<u64>,
        layout: Option<&str>,
        rows: Index,
        columns: Index,
        values: Bound<'_, PyIterator>,
    ) -> PyResult<Axes> {
        let mut options = Options::new(Task::ConnectJudge);
        options.boards.shape = Shape::new(rows.0, columns.0).map_err(unreadable)?;
        if let Some(layout) = layout {
            let set = options.set("layout", "layout", &Datum::Text(layout.into()));
            set.map_err(|why| ReadError::new_err(("bad_size", why.to_string())))?;
        }
        let mut failure = None;
        let runs = values.map_while(|run| {
            run.and_then(|run| run.extract()).map_err(|error| failure = Some(error)).ok()
        });
        let axes = BoardAxes::new(&lengths, &options.boards, runs);
        failure.map_or_else(|| axes.map(Axes).map_err(unreadable), Err)
    }

    /// How many of the last axes hold a board, and its rows and columns.
    fn sizes(&self) -> (usize, usize, usize) {
        (self.0.count(), self.0.shape().rows(), self.0.shape().columns())
    }

    /// The cells of whole boards, or `None` if their values are cells already.
    fn cells_of_planes<'py>(
        &self,
        values: PyReadonlyArray1<'py, u8>,
    ) -> PyResult<Option<Bound<'py, PyArray1<u8>>>> {
        let (py, values) = (values.py(), values.as_slice()?);
        Ok(py.detach(|| self.0.cells_of_planes(values)).map(|cells| PyArray1::from_vec(py, cells)))
    }
}
