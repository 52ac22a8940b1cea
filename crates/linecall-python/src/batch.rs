//! The batch path, on bytes that Python has laid out.

use linecall::connect::{Batch, Encoding};
use linecall_records::Task;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_setting;
use crate::options::options;

/// The boards that share a guess at the byte of player 2.
const BLOCK: usize = 4096;

/// One code for each board. In signed cells, each board may have 2 or −1 for player 2.
#[pyfunction]
pub(crate) fn outcomes(
    py: Python<'_>,
    cells: PyReadonlyArray1<'_, u8>,
    settings: &Bound<'_, PyDict>,
    is_signed: bool,
) -> PyResult<Vec<u8>> {
    let (cells, boards) = (cells.as_slice()?, options(Task::ConnectJudge, settings)?.boards);
    let (batch, size) =
        (Batch::new(boards.shape, boards.x).with_gravity(boards.gravity), boards.shape.cells());
    py.detach(|| {
        let mut codes = vec![Batch::INVALID; cells.len() / size];
        let mut batches = [batch, batch.with_encoding(Encoding::Signed)];
        for (cells, codes) in cells.chunks(BLOCK * size).zip(codes.chunks_mut(BLOCK)) {
            batches[0].judge(cells, codes).map_err(bad_setting)?;
            if is_signed && codes.contains(&Batch::INVALID) {
                let others = &mut [Batch::INVALID; BLOCK][..codes.len()];
                batches[1].judge(cells, others).map_err(bad_setting)?;
                codes.iter_mut().zip(others).for_each(|(code, other)| *code = (*code).max(*other));
                batches.reverse();
            }
        }
        Ok(codes)
    })
}
