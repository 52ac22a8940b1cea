//! A game in progress.

use super::{Board, Player, Position, Rules};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This player made the first line.
    Win(Player),
    /// The board filled with no line.
    Draw,
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has a result already.
    #[error("the game is over")]
    GameOver,
    /// The board has no such column.
    #[error("there is no such column")]
    NoSuchColumn,
    /// The column has no room.
    #[error("the column is full")]
    ColumnFull,
}

impl MoveError {
    /// `move_after_end`, `no_such_column` or `column_full`.
    pub const fn code(self) -> &'static str {
        match self {
            MoveError::GameOver => "move_after_end",
            MoveError::NoSuchColumn => "no_such_column",
            MoveError::ColumnFull => "column_full",
        }
    }
}

/// A game in which the players alternate, and which stops at the first line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    board: Board,
    moves: Vec<usize>,
    result: Option<GameResult>,
}

impl Game {
    /// A game with no move yet.
    pub fn new(rules: Rules) -> Game {
        Game { rules, board: Board::empty(rules.shape), moves: Vec::new(), result: None }
    }

    /// Drops a piece for the player to move, and says where it lands. A refusal changes nothing.
    pub fn play(&mut self, column: usize) -> Result<Position, MoveError> {
        let player = self.to_move().ok_or(MoveError::GameOver)?;
        let at = self.board.drop_piece(column, player)?;
        self.moves.push(column);
        if self.board.as_cells().has_line_through(at, self.rules.x) {
            self.result = Some(GameResult::Win(player));
        } else if self.moves.len() == self.rules.shape.cells() {
            self.result = Some(GameResult::Draw);
        }
        Ok(at)
    }

    /// Takes back the last move, if there is one, and returns its column.
    pub fn undo(&mut self) -> Option<usize> {
        let column = self.moves.pop()?;
        self.board.lift_piece(column);
        self.result = None;
        Some(column)
    }

    /// The columns that [`Game::play`] accepts, from the left.
    pub fn legal_columns(&self) -> impl Iterator<Item = usize> + '_ {
        let shape = self.rules.shape;
        (0..shape.columns()).filter(move |&column| {
            self.result.is_none() && self.board.height(column) < shape.rows()
        })
    }

    /// Whose turn it is; nobody's once the game is over.
    pub fn to_move(&self) -> Option<Player> {
        self.result.is_none().then(|| self.rules.first.after(self.moves.len()))
    }

    /// The result, once the game is over.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// The pieces so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The columns played so far.
    pub fn moves(&self) -> &[usize] {
        &self.moves
    }

    /// The rules of this game.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}
