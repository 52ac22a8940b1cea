//! The board that a Connect X record ends with, for the verbs that rule on one.

use std::borrow::Cow;

use linecall::connect::{Board, Claim, Fault, Game, Grid, Player, audit};

use crate::model::problem::{Code, Problem, Result};
use crate::model::record::BoardRecord;
use crate::model::words::count;

/// The board of a record, or else the one that its moves end with.
#[inline]
pub(super) fn final_grid(record: &BoardRecord) -> Result<Cow<'_, Grid>> {
    let game = &record.game;
    if let Some(grid) = &game.board {
        return Ok(Cow::Borrowed(grid));
    }
    let moves = game.moves.as_ref().map_or(0, Vec::len);
    let board = game.board_after(moves).or_else(|(index, why)| {
        let is_forfeit = matches!(game.claim, Some(Claim::Forfeit(_))) && index + 1 == moves;
        if is_forfeit { game.board_after(index) } else { Err((index, why)) }
    });
    board.map(|board| Cow::Owned(board.into())).map_err(|(index, why)| {
        Code::IllegalMove
            .because(format!("these moves give no board: at move {}, {why}", index + 1))
            .with_hint("connect audit reports this as a fault")
    })
}

/// The game after a record's legal moves, or else at its board.
pub(crate) fn game_of(record: &BoardRecord, legal_moves: Option<usize>) -> Result<Game> {
    let (recorded, x) = (&record.game, record.game.rules.x);
    let (board, mover) = match (legal_moves, &recorded.board) {
        (None, Some(grid)) => {
            let board = Board::new(grid.clone())
                .map_err(|error| Code::Floating.because(error.to_string()))?;
            let mover =
                board.to_move(record.starter).ok_or_else(|| nobody_s_turn(&board, record))?;
            (board, mover)
        }
        (legal, _) => {
            let board = recorded
                .board_after(legal.unwrap_or(0))
                .map_err(|(_, why)| Code::IllegalMove.because(why.to_string()))?;
            (board, recorded.rules.first.after(legal.unwrap_or(0)))
        }
    };
    Game::from_board(board, x, mover).ok_or_else(|| {
        Code::NoPosition.because("both players have a line, so this is no position of a game")
    })
}

/// The same game with those moves in it, so that they can be taken back.
pub(super) fn replayed(record: &BoardRecord, legal_moves: Option<usize>) -> Result<Game> {
    let mut game = game_of(record, legal_moves.map(|_| 0))?;
    for &column in record.game.moves.iter().flatten().take(legal_moves.unwrap_or(0)) {
        game.play(column as usize).map_err(|why| Code::IllegalMove.because(why.to_string()))?;
    }
    Ok(game)
}

/// The game of a record in which a player is to move.
pub(super) fn unfinished(record: &BoardRecord) -> Result<Game> {
    let audit = audit(&record.game);
    if let Some(fault) = audit.faults.iter().find(|fault| **fault != Fault::WrongResult) {
        let cause = format!("this record has the fault {}, and so no position", fault.code());
        return Err(Code::NoPosition.because(cause).with_hint("connect audit explains it"));
    }
    let game = replayed(record, audit.moves)?;
    let is_over = || Code::NoPosition.because("this game is over, so there is no move to make");
    game.to_move().map(|_| game).ok_or_else(is_over)
}

fn nobody_s_turn(board: &Board, record: &BoardRecord) -> Problem {
    let [one, two] = [Player::First, Player::Second].map(|player| board.count(player));
    let name = |player| record.shown_symbols().player_name(player);
    let cause = format!(
        "{} has {} and {} has {two}, so it is nobody's turn",
        name(Player::First),
        count(one, "piece"),
        name(Player::Second)
    );
    Code::NoPosition.because(cause)
}
