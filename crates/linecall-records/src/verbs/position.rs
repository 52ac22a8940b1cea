//! The board that a Connect X record ends with, for the verbs that rule on one.

use std::borrow::Cow;

use linecall::connect::{Board, Claim, Game, Grid, Player};

use crate::model::problem::{Code, Problem, Result};
use crate::model::record::BoardRecord;
use crate::model::words::count;

/// The flag that would put a move on the board, if it is just off it.
pub(super) fn column_hint(record: &BoardRecord, index: usize) -> Option<&'static str> {
    let columns = record.game.rules.shape.columns() as i64;
    let (&column, rest) = record.game.moves.as_ref()?.get(index..)?.split_first()?;
    let is_repeated = rest.iter().all(|&later| later == column);
    match (column, record.assumed_base) {
        (-1, Some(0)) if is_repeated => Some("if -1 is padding, use --pad=-1"),
        _ if is_repeated && rest.len() > 2 => Some("if the rest is padding, use --pad"),
        (-1, Some(1)) => Some("if the columns count from 0, use --base 0"),
        (column, Some(0)) if column == columns => Some("if the columns count from 1, use --base 1"),
        (column, _) if column >= columns && record.is_width_assumed => {
            Some("if the board is wider, use --columns")
        }
        _ => None,
    }
}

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
            .with_hint(
                column_hint(record, index).unwrap_or("connect audit reports this as a fault"),
            )
    })
}

/// The game after a record's legal moves, or else at its board.
pub(super) fn game_of(record: &BoardRecord, legal_moves: Option<usize>) -> Result<Game> {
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

fn nobody_s_turn(board: &Board, record: &BoardRecord) -> Problem {
    let [one, two] = [Player::First, Player::Second].map(|player| board.count(player));
    let name = |player| record.shown_symbols().player_name(player);
    let cause = format!(
        "{} has {} and {} has {two}, so it is nobody's turn",
        name(Player::First),
        count(one, "piece"),
        name(Player::Second)
    );
    Code::NoPosition
        .because(cause)
        .with_any_hint((two == one + 1).then(|| "if player 2 started, use --first 2".into()))
}
