//! A game of Connect X, move by move.

use linecall::connect::{self, GameResult, Player, Rules, Starter};
use linecall_records::{Picture, Task, svg};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};
use crate::options::{Given, expected};
use crate::{object, to_json};

#[wasm_bindgen]
pub struct Game(connect::Game);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Game> {
        let boards = Given::new(options)?.into_options(Task::ConnectAudit)?.boards;
        let Starter::Known(first) = boards.starter else { return Err(expected("first", "1 or 2")) };
        Ok(Game(connect::Game::new(Rules::new(boards.shape, boards.x).starting_with(first))))
    }

    /// Gives the row and the column in which the piece lands.
    pub fn apply(&mut self, column: &str) -> Result<String> {
        let not_a_number =
            |_| Failure::new("bad_move", "a move is a whole number, its column from 0");
        let column =
            usize::try_from(column.parse::<i64>().map_err(not_a_number)?).unwrap_or(usize::MAX);
        let at = self.0.play(column).map_err(|why| Failure::new(why.code(), why))?;
        Ok(to_json(&[at.row, at.column]))
    }

    pub fn undo(&mut self) -> String {
        to_json(&self.0.undo())
    }

    #[wasm_bindgen(js_name = legalColumns)]
    pub fn legal_columns(&self) -> Vec<usize> {
        self.0.legal_columns().collect()
    }

    #[wasm_bindgen(js_name = toMove)]
    pub fn to_move(&self) -> Option<u8> {
        self.0.to_move().map(Player::number)
    }

    pub fn winner(&self) -> Option<u8> {
        let GameResult::Win(player) = self.0.result()? else { return None };
        Some(player.number())
    }

    pub fn board(&self) -> String {
        to_json(&Vec::from_iter(self.0.board().cells().chunks(self.0.rules().shape.columns())))
    }

    pub fn record(&self) -> String {
        let (Rules { shape, x, first, .. }, moves) = (self.0.rules(), self.0.moves());
        object(&[
            ("rows", to_json(&shape.rows())),
            ("columns", to_json(&shape.columns())),
            ("x", to_json(&x.get())),
            ("first", to_json(&first.number())),
            ("moves", to_json(moves)),
        ])
    }

    pub fn svg(&self) -> String {
        svg(&Picture::of_game(&self.0), &[])
    }
}
