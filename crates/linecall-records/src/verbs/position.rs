//! The board that a Connect X record ends with, for the verbs that rule on one.

use std::borrow::Cow;

use linecall::connect::{Claim, Grid};

use crate::model::problem::{Code, Result};
use crate::model::record::BoardRecord;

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
