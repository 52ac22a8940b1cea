//! The scores of many boards, on all the solver's threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use linecall::connect::{Board, Game, Grid, Solver};
use linecall_records::{Options, Task, fan_out};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_setting;
use crate::options::options;
use crate::waiting::interruptibly;

/// Stand where there is no score: for a full column or a finished game, for a board that is no
/// position of a game, and for one that is undecided.
const NO_SCORE: i32 = i32::MIN;
const NO_POSITION: i32 = i32::MIN + 1;
const UNDECIDED: i32 = i32::MIN + 2;

/// One score for each board of 0, 1 and 2 or, with `all`, one for each of its columns.
#[pyfunction]
pub(crate) fn scores(
    py: Python<'_>,
    cells: Vec<u8>,
    settings: &Bound<'_, PyDict>,
) -> PyResult<Vec<i32>> {
    let options = options(Task::ConnectSolve, settings)?;
    let solver = options.solve.solver.clone().ok_or_else(|| bad_setting("there is no solver"))?;
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    interruptibly(py, &stop, move || {
        let (size, width) = (
            options.boards.shape.cells(),
            if options.solve.all { options.boards.shape.columns() } else { 1 },
        );
        let mut scores = vec![NO_SCORE; cells.len() / size * width];
        let boards = Mutex::new(cells.chunks(size).zip(scores.chunks_mut(width)));
        let next = || boards.lock().ok()?.next().filter(|_| !flag.load(Relaxed));
        let work = || {
            std::iter::from_fn(next)
                .for_each(|(cells, scores)| score(cells, scores, &solver, &options, &flag))
        };
        fan_out(options.threads, work);
        scores
    })
}

fn score(cells: &[u8], scores: &mut [i32], solver: &Solver, options: &Options, stop: &AtomicBool) {
    let board =
        Grid::new(options.boards.shape, cells.into()).ok().and_then(|grid| Board::new(grid).ok());
    let game = board.and_then(|board| {
        Game::from_board(board.clone(), options.boards.x, board.to_move(options.boards.starter)?)
    });
    let Some(game) = game else { return scores.fill(NO_POSITION) };
    if game.result().is_some() {
        return;
    }
    let inquiry = solver.inquiry(options.search_budget(Solver::DEFAULT_BUDGET, stop));
    let found = match (options.solve.all, options.solve.weak) {
        (true, true) => inquiry.weak_column_scores(&game),
        (true, false) => inquiry.column_scores(&game),
        (false, true) => {
            let signs = inquiry.weak_bounds(&game).map(|bounds| bounds.map(i32::signum));
            signs.filter(|[least, most]| least == most).map(|[sign, _]| vec![Some(sign)])
        }
        (false, false) => inquiry.score(&game).map(|score| vec![Some(score)]),
    };
    match found {
        Some(found) => scores
            .iter_mut()
            .zip(found)
            .for_each(|(score, found)| *score = found.unwrap_or(NO_SCORE)),
        None if options.solve.all => {
            game.legal_columns().for_each(|column| scores[column] = UNDECIDED)
        }
        None => scores.fill(UNDECIDED),
    }
}
