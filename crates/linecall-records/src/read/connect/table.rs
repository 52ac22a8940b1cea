//! Reads one row of a table that has a board or a game in each.

use linecall::connect::{Claim, Player};

use super::moves::MoveStyle;
use super::{BoardRecord, cells, drawing, grid, json};
use crate::options::{BoardOptions, Order, Symbols};
use crate::problem::{Problem, Result};
use crate::read::header::{self, SettingColumns};
use crate::read::text::{cell_key, fields, trim, unquoted};
use crate::show::words::quote;

/// Which field of a row holds what.
#[derive(Default)]
pub(crate) struct Table {
    /// `None` for cells with spaces, or nothing, between them.
    pub(super) separator: Option<char>,
    pub(super) width: usize,
    pub(super) order: Order,
    pub(super) cells: Vec<usize>,
    pub(super) board: Option<usize>,
    pub(super) moves: Option<usize>,
    pub(super) winner: Option<usize>,
    pub(super) forfeit: Option<usize>,
    pub(super) settings: SettingColumns,
}

pub(super) fn split(line: &str, separator: Option<char>, most: usize) -> Vec<&str> {
    match separator {
        Some(separator) => {
            let mut row = Vec::with_capacity(most.min(line.len() + 1));
            row.extend(fields(line.trim_end_matches('\r'), separator).take(most));
            row
        }
        None => drawing::bare(&[trim(line)]).concat(),
    }
}

impl Table {
    pub(in crate::read) fn is_numbered_row(&self, line: &str) -> bool {
        let starts_with_label =
            ![self.cells.first().copied(), self.board, self.moves].contains(&Some(0));
        let is_row = |separator| header::is_numbered_row(line, separator, self.width);
        starts_with_label && self.separator.is_some_and(is_row)
    }

    pub(in crate::read) fn read(&self, line: &str, options: &BoardOptions) -> Result<BoardRecord> {
        let row = split(line, self.separator, 2 * self.width + 8);
        header::check_width(&row, self.width)?;
        let options = BoardOptions { order: self.order, ..options.clone() };
        let options = &self.settings.apply(&row, options, json::own_options)?;
        let mut record = BoardRecord::new(options);
        if let Some(index) = self.board {
            record = record.with_board(grid::read_string(unquoted(row[index]), options)?);
        } else if !self.cells.is_empty() {
            let cells: Vec<_> = self.cells.iter().map(|&index| row[index]).collect();
            record = record.with_board(cells::from_flat(&cells, options)?);
        }
        if let Some(index) = self.moves {
            record.read_moves(unquoted(row[index]), MoveStyle::default(), options)?;
        }
        let is_forfeit = match self.forfeit.map(|index| (row[index], cell_key(row[index]))) {
            None => false,
            Some((_, key)) if ["", "0", "false", "no"].contains(&&*key) => false,
            Some((_, key)) if ["1", "true", "yes"].contains(&&*key) => true,
            Some((field, _)) => {
                return Err(Problem::new("bad_field", "forfeit: expected true or false").at(field));
            }
        };
        let winner = self.winner.map_or("", |index| row[index]);
        record.game.claim = claim(winner, is_forfeit, record.symbols.as_ref())?;
        Ok(record)
    }
}

/// What a `winner` field claims. It names a player as the board does, or by number.
pub(super) fn claim(
    winner: &str,
    is_forfeit: bool,
    symbols: Option<&Symbols>,
) -> Result<Option<Claim>> {
    let key = cell_key(winner);
    let is_symbol_of =
        |player: &Player| symbols.is_some_and(|symbols| cell_key(symbols.of(*player)) == key);
    let claim = match ([Player::First, Player::Second].into_iter().find(is_symbol_of), &*key) {
        (_, "" | "null" | "nan" | "na" | "n/a") => None,
        (Some(player), _) => Some(Claim::Win(player)),
        (_, "1" | "x" | "first") => Some(Claim::Win(Player::First)),
        (_, "2" | "-1" | "o" | "second") => Some(Claim::Win(Player::Second)),
        (_, "0" | "draw") => Some(Claim::Draw),
        _ => {
            let cause = format!("winner: expected 1, 2, or 0 for a draw, not {}", quote(winner));
            return Err(Problem::new("bad_field", cause).at(winner));
        }
    };
    Ok(match (claim, is_forfeit) {
        (_, false) => claim,
        (None, true) => Some(Claim::Forfeit(None)),
        (Some(Claim::Win(player)), true) => Some(Claim::Forfeit(Some(player))),
        (Some(_), true) => Some(Claim::Impossible),
    })
}
