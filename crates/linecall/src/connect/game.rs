//! A game in progress.

use super::{Board, Outcome, Player, Position, Rules, RunLength};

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
    /// A record gives the move to the player who had just moved.
    #[error("it is the other player's turn")]
    OutOfTurn,
}

impl MoveError {
    /// `move_after_end`, `no_such_column`, `column_full` or `out_of_turn`.
    pub const fn code(self) -> &'static str {
        match self {
            MoveError::GameOver => "move_after_end",
            MoveError::NoSuchColumn => "no_such_column",
            MoveError::ColumnFull => "column_full",
            MoveError::OutOfTurn => "out_of_turn",
        }
    }
}

/// A game in which the players alternate, and which stops at the first line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    board: Board,
    moves: Vec<usize>,
    empty_cells: usize,
    result: Option<GameResult>,
}

impl Game {
    /// A game with no move yet.
    pub fn new(rules: Rules) -> Game {
        let (board, empty_cells) = (Board::empty(rules.shape), rules.shape.cells());
        Game { rules, board, moves: Vec::new(), empty_cells, result: None }
    }

    /// A game that goes on from a board, whatever its counts of pieces. Its moves are those made
    /// from there. `None` if both players have a line, which is no result of a game.
    pub fn from_board(board: Board, x: RunLength, to_move: Player) -> Option<Game> {
        let empty_cells = board.cells().iter().filter(|&&cell| cell == 0).count();
        let result = match board.outcome(x) {
            Outcome::Neither => (empty_cells == 0).then_some(GameResult::Draw),
            outcome => Some(GameResult::Win(outcome.winner()?)),
        };
        let rules = Rules::new(board.shape(), x).starting_with(to_move);
        Some(Game { rules, board, moves: Vec::new(), empty_cells, result })
    }

    /// Drops a piece for the player to move, and says where it lands. A refusal changes nothing.
    pub fn play(&mut self, column: usize) -> Result<Position, MoveError> {
        let player = self.to_move().ok_or(MoveError::GameOver)?;
        let at = self.board.drop_piece(column, player)?;
        self.moves.push(column);
        self.empty_cells -= 1;
        if self.board.as_cells().has_line_through(at, self.rules.x) {
            self.result = Some(GameResult::Win(player));
        } else if self.empty_cells == 0 {
            self.result = Some(GameResult::Draw);
        }
        Ok(at)
    }

    /// Takes back the last move, if there is one, and returns its column.
    pub fn undo(&mut self) -> Option<usize> {
        let column = self.moves.pop()?;
        self.board.lift_piece(column);
        self.empty_cells += 1;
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

    /// The result that a score for the side to move stands for; `None` once the game is over.
    pub fn result_of_score(&self, score: i32) -> Option<GameResult> {
        let mover = self.to_move()?;
        Some(if score == 0 {
            GameResult::Draw
        } else {
            GameResult::Win(if score > 0 { mover } else { mover.opponent() })
        })
    }

    /// The pieces so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How many cells are empty.
    pub fn empty_cells(&self) -> usize {
        self.empty_cells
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
