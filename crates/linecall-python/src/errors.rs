//! Rust's errors as the classes of `linecall.errors`, which take a code, a message and an index.

use std::fmt::Display;

use linecall::connect::GridError;
use linecall::{ConnectXError, GameCheckError};
use linecall_records::Problem;
use pyo3::{PyErr, import_exception};

import_exception!(linecall.errors, ConstraintError);
import_exception!(linecall.errors, IllegalMove);
import_exception!(linecall.errors, ReadError);

pub(crate) fn of_moves(error: GameCheckError) -> PyErr {
    let (code, index) = match error {
        GameCheckError::MoveValue { index, .. } => ("move_value", Some(index)),
        _ => ("move_count", None),
    };
    ConstraintError::new_err((code, error.to_string(), index))
}

pub(crate) fn of_board(error: ConnectXError) -> PyErr {
    let (code, row) = match error {
        ConnectXError::RowCount(_) => ("row_count", None),
        ConnectXError::RunLength(_) => ("run_length", None),
        ConnectXError::Grid(GridError::RaggedRow { row, .. }) => ("ragged", Some(row)),
        ConnectXError::Grid(GridError::Symbol { at, .. }) => ("bad_symbol", Some(at.row)),
        ConnectXError::Floating(piece) => ("floating", Some(piece.0.row)),
        _ => ("column_count", None),
    };
    ConstraintError::new_err((code, error.to_string(), row))
}

pub(crate) fn illegal(code: &'static str, why: impl Display, index: Option<usize>) -> PyErr {
    IllegalMove::new_err((code, why.to_string(), index))
}

pub(crate) fn unreadable(problem: impl Into<Problem>) -> PyErr {
    let problem = problem.into();
    ReadError::new_err((problem.code(), problem.to_string()))
}

pub(crate) fn bad_setting(why: impl Display) -> PyErr {
    ReadError::new_err(("bad_field", why.to_string()))
}
