//! `linecall._native`: a thin binding. The Python modules round it hold the public interface.

mod arena;
mod axes;
mod batch;
mod datum;
mod errors;
mod options;
mod play;
mod players;
mod pulled;
mod reader;
mod results;
mod rounds;
mod sample;
mod scores;
mod solver;
mod standings;
mod table;
mod table_input;
mod threads;
mod waiting;

use std::ffi::OsString;

use linecall::{ConnectX, GameCheck};
use linecall_records::Picture;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

#[pyfunction]
fn last_valid(moves: Vec<i32>) -> PyResult<i32> {
    GameCheck::last_valid(&moves).map_err(errors::of_moves)
}

#[pyfunction]
fn outcome(board: Vec<PyBackedStr>, x: i32) -> PyResult<i32> {
    ConnectX::outcome(&board, x).map_err(errors::of_board)
}

/// Draws a picture from its JSON, which is how a pickle keeps it.
#[pyfunction]
fn draw(
    picture: &str,
    sentences: Vec<String>,
    as_svg: bool,
    is_numbered: bool,
) -> PyResult<String> {
    let picture: Picture =
        serde_json::from_str(picture).map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok(if is_numbered {
        linecall_records::numbered_svg(&picture, &sentences)
    } else if as_svg {
        linecall_records::svg(&picture, &sentences)
    } else {
        linecall_records::text(&picture, &sentences, false)
    })
}

#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| linecall_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::arena::{examinee, grade_rows, play_games};
    #[pymodule_export]
    use super::axes::Axes;
    #[pymodule_export]
    use super::batch::{outcomes, step};
    #[pymodule_export]
    use super::datum::mark_rounded;
    #[pymodule_export]
    use super::play::{Game, Train};
    #[pymodule_export]
    use super::players::Examinee;
    #[pymodule_export]
    use super::reader::{Reader, rule};
    #[pymodule_export]
    use super::results::Evidence;
    #[pymodule_export]
    use super::rounds::{Match, Round};
    #[pymodule_export]
    use super::sample::sample;
    #[pymodule_export]
    use super::scores::scores;
    #[pymodule_export]
    use super::solver::Solver;
    #[pymodule_export]
    use super::standings::tournament;
    #[pymodule_export]
    use super::table::{Table, rule_on_table};
    #[pymodule_export]
    use super::threads::{cores, for_each_index};
    #[pymodule_export]
    use super::{draw, last_valid, main, outcome};

    #[pymodule_export]
    const MAX_VALUES: usize = linecall_records::limits::MAX_VALUES;
    #[pymodule_export]
    const MAX_RECORD_VALUES: usize = super::datum::MAX_RECORD_VALUES;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
