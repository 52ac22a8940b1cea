//! The batch path, on bytes that Python has laid out.

use linecall::connect::{Batch, Encoding, RunLength, Shape};
use linecall_records::Task;
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString};

use crate::errors::bad_setting;
use crate::options::options;

/// The boards that share a guess at the byte of player 2.
const BLOCK: usize = 16_384;

/// Writes one code for each board, and says whether all are valid. In signed cells, each board may
/// have 2 or −1 for player 2.
#[pyfunction]
pub(crate) fn outcomes(
    py: Python<'_>,
    cells: PyReadonlyArray1<'_, u8>,
    mut codes: PyReadwriteArray1<'_, u8>,
    settings: &Bound<'_, PyDict>,
    is_signed: bool,
) -> PyResult<bool> {
    let boards = options(Task::ConnectJudge, settings)?.boards;
    let (cells, codes) = (cells.as_slice()?, codes.as_slice_mut()?);
    let (batch, size) =
        (Batch::new(boards.shape, boards.x).with_gravity(boards.gravity), boards.shape.cells());
    let are_valid = |codes: &[u8]| codes.iter().fold(u8::MAX, |least, &code| least.min(code)) > 0;
    py.detach(|| {
        let (mut batches, mut is_all_valid) =
            ([batch, batch.with_encoding(Encoding::Signed)], true);
        for (cells, codes) in cells.chunks(BLOCK * size).zip(codes.chunks_mut(BLOCK)) {
            batches[0].judge(cells, codes).map_err(bad_setting)?;
            let mut is_valid = are_valid(codes);
            if is_signed && !is_valid {
                let others = &mut [Batch::INVALID; BLOCK][..codes.len()];
                batches[1].judge(cells, others).map_err(bad_setting)?;
                codes.iter_mut().zip(others).for_each(|(code, other)| *code = (*code).max(*other));
                batches.reverse();
                is_valid = are_valid(codes);
            }
            is_all_valid &= is_valid;
        }
        Ok(is_all_valid)
    })
}

/// Plays a column on each board, in place, and gives a code for each.
#[pyfunction]
pub(crate) fn step<'py>(
    py: Python<'py>,
    mut cells: PyReadwriteArray1<'_, u8>,
    columns: PyReadonlyArray1<'_, i64>,
    movers: Option<PyReadonlyArray1<'_, u8>>,
    settings: &Bound<'_, PyDict>,
    is_signed: bool,
) -> PyResult<Bound<'py, PyArray1<i8>>> {
    let encoding = if is_signed { Encoding::Signed } else { Encoding::ZeroOneTwo };
    let batch = batch_for(settings)?.with_encoding(encoding);
    let (cells, columns) = (cells.as_slice_mut()?, columns.as_slice()?);
    let movers = movers.as_ref().map(|movers| movers.as_slice()).transpose()?;
    let found = py.detach(|| batch.step(cells, columns, movers)).map_err(bad_setting)?;
    Ok(PyArray1::from_vec(py, found.into_iter().map(|stepped| stepped as i8).collect()))
}

/// Takes small, valid integers as they are, since reading them as options costs as much as several
/// hundred moves. Anything else is read so, for its error.
fn batch_for(settings: &Bound<'_, PyDict>) -> PyResult<Batch> {
    let small = |name: &Bound<'_, PyString>| {
        let value = settings.get_item(name).ok()??;
        value.cast_exact::<PyInt>().ok()?.extract::<u8>().ok().map(usize::from)
    };
    let py = settings.py();
    let plain = || {
        let shape = Shape::new(small(intern!(py, "rows"))?, small(intern!(py, "columns"))?).ok()?;
        Some(Batch::new(shape, RunLength::new(small(intern!(py, "x"))?).ok()?))
    };
    plain().map_or_else(
        || {
            options(Task::ConnectJudge, settings)
                .map(|read| Batch::new(read.boards.shape, read.boards.x))
        },
        Ok,
    )
}
