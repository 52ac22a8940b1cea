//! Connect X records in every format.

mod cells;
pub(super) mod detect;
mod drawing;
pub(super) mod grid;
pub(super) mod grid_frame;
mod grid_plan;
pub(super) mod json;
mod kaggle;
mod labels;
mod literal;
pub(crate) mod moves;
mod moves_plan;
pub(crate) mod npy;
mod symbols;
pub(crate) mod table;
mod table_plan;

use linecall::connect::{GameRecord, Player, Rules, Starter};

use crate::options::{BoardOptions, Symbols};
use cells::ReadBoard;

/// A board, a game, or both.
pub(crate) struct BoardRecord {
    pub(crate) game: GameRecord,
    pub(crate) starter: Starter,
    /// The symbols of the board, if there is one.
    pub(crate) symbols: Option<Symbols>,
    /// Whether those had to be worked out.
    pub(crate) symbols_are_inferred: bool,
    pub(crate) players: Option<Box<[String; 2]>>,
    /// The number that the left column had in the moves.
    pub(crate) base: u8,
}

impl BoardRecord {
    pub(super) fn new(options: &BoardOptions) -> BoardRecord {
        let first = match options.starter {
            Starter::Known(player) => player,
            Starter::Either => Player::First,
        };
        BoardRecord {
            game: GameRecord::new(Rules::new(options.shape, options.x).starting_with(first)),
            starter: options.starter,
            symbols: None,
            symbols_are_inferred: false,
            players: None,
            base: 0,
        }
    }

    /// The symbols of its board or, without one, the problem statement's.
    pub(crate) fn shown_symbols(&self) -> &Symbols {
        static STATEMENT: Symbols = Symbols::STATEMENT;
        self.symbols.as_ref().unwrap_or(&STATEMENT)
    }

    fn with_board(mut self, board: ReadBoard) -> BoardRecord {
        self.game.rules.shape = board.grid.shape();
        self.game.board = Some(board.grid);
        (self.symbols, self.symbols_are_inferred) = (Some(board.symbols), board.is_inferred);
        self
    }
}
