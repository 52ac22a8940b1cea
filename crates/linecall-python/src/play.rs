//! A Connect X game and a domino train, move by move. Settings and tiles are read as a record's are.

use linecall::connect::{self, GameResult, Player, Starter};
use linecall::dominoes::{self, Set, Tile};
use linecall_records::{Picture, Task};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::datum::{Index, datum_of};
use crate::errors::{ReadError, bad_setting, illegal, unreadable};
use crate::options::options;

pub(crate) type Pair = (u8, u8);

fn pair([a, b]: [u8; 2]) -> Pair {
    (a, b)
}

pub(crate) fn pairs(tiles: impl IntoIterator<Item = Tile>) -> Vec<Pair> {
    tiles.into_iter().map(|tile| pair(tile.numbers())).collect()
}

pub(crate) fn tile(tile: &Bound<'_, PyAny>) -> PyResult<Tile> {
    datum_of(tile)?.to_tile().map_err(unreadable)
}

/// A number too large for a byte becomes 255, which no tile has, so the move is refused as no match.
pub(crate) fn covered(number: Option<Index>) -> Option<u8> {
    number.map(|number| u8::try_from(number.0).unwrap_or(u8::MAX))
}

pub(crate) fn to_json(picture: &Picture) -> String {
    serde_json::to_string(picture).unwrap_or_default()
}

#[pyclass(module = "linecall._native")]
pub(crate) struct Game(connect::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (settings, cells=None))]
    fn new(settings: &Bound<'_, PyDict>, cells: Option<Vec<u8>>) -> PyResult<Game> {
        let boards = options(Task::ConnectAudit, settings)?.boards;
        let Starter::Known(first) = boards.starter else {
            return Err(bad_setting("first: expected 1 or 2"));
        };
        let Some(cells) = cells else {
            let rules = connect::Rules::new(boards.shape, boards.x).starting_with(first);
            return Ok(Game(connect::Game::new(rules)));
        };
        let grid = connect::Grid::new(boards.shape, cells).map_err(bad_setting)?;
        let board = connect::Board::new(grid).map_err(bad_setting)?;
        let game = connect::Game::from_board(board, boards.x, first);
        let has_two_winners =
            || ReadError::new_err(("no_position", "both players have a line on this board"));
        game.map(Game).ok_or_else(has_two_winners)
    }

    fn copy(&self) -> Game {
        Game(self.0.clone())
    }

    fn equals(&self, other: &Game) -> bool {
        self.0 == other.0
    }

    fn legal_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.0.rules().shape.columns()];
        self.0.legal_columns().for_each(|column| mask[column] = true);
        PyArray1::from_slice(py, &mask)
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let (board, shape) = (self.0.board(), self.0.rules().shape);
        let cells = PyArray1::from_iter(py, board.cells().iter().map(|cell| cell.cast_signed()));
        cells.reshape([shape.rows(), shape.columns()])
    }

    fn key(&self, is_mirrored: bool) -> Vec<u8> {
        if is_mirrored { self.0.mirror_key() } else { self.0.key() }.bytes().into()
    }

    fn winning_columns(&self, is_first: bool) -> Vec<usize> {
        self.0.winning_columns(if is_first { Player::First } else { Player::Second }).collect()
    }

    fn play(&mut self, column: Index) -> PyResult<(usize, usize)> {
        let played = self.0.play(column.0).map(|at| (at.row, at.column));
        played.map_err(|why| illegal(why.code(), why, Some(self.0.moves().len())))
    }

    fn undo(&mut self) -> Option<usize> {
        self.0.undo()
    }

    fn legal_columns(&self) -> Vec<usize> {
        self.0.legal_columns().collect()
    }

    fn to_move(&self) -> Option<u8> {
        self.0.to_move().map(Player::number)
    }

    fn winner(&self) -> Option<u8> {
        if let Some(GameResult::Win(player)) = self.0.result() {
            Some(player.number())
        } else {
            None
        }
    }

    fn rows(&self) -> Vec<&[u8]> {
        self.0.board().cells().chunks(self.0.rules().shape.columns()).collect()
    }

    fn moves(&self) -> Vec<usize> {
        self.0.moves().to_vec()
    }

    fn picture(&self) -> String {
        to_json(&Picture::of_game(&self.0))
    }
}

#[pyclass(module = "linecall._native")]
pub(crate) struct Train(pub(crate) dominoes::Train);

#[pymethods]
impl Train {
    #[new]
    fn new(settings: &Bound<'_, PyDict>) -> PyResult<Train> {
        let set: Set = options(Task::DominoesJudge, settings)?.tiles.rules().set;
        Ok(Train(dominoes::Train::new(set)))
    }

    fn play(&mut self, written: &Bound<'_, PyAny>, on: Option<Index>) -> PyResult<Pair> {
        let tile = tile(written)?;
        let played = match covered(on) {
            Some(number) => self.0.play_on(tile, number),
            None => self.0.play(tile),
        };
        played
            .map(|()| pair(tile.numbers()))
            .map_err(|why| illegal(why.code(), why, Some(self.0.layout().len())))
    }

    fn fits(&self, written: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.0.fits(tile(written)?))
    }

    fn fitting_tiles(&self) -> Vec<Pair> {
        pairs(self.0.fitting_tiles())
    }

    fn open_ends(&self) -> Vec<Pair> {
        self.0.open_ends().into_iter().map(pair).collect()
    }

    fn layout(&self) -> Vec<Pair> {
        self.0.layout().map(pair).collect()
    }

    fn picture(&self) -> String {
        to_json(&Picture::of_train(&self.0))
    }
}
