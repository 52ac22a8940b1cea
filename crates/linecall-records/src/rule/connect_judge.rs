//! Who has X in a row.

use std::borrow::Cow;

use linecall::connect::{Claim, Grid, Line, Outcome, Player, RunLength};
use serde::Serialize;

use super::{Counted, Finding, Status, fields};
use crate::options::Symbols;
use crate::problem::{Problem, Result};
use crate::read::connect::BoardRecord;
use crate::show::picture::{BoardPicture, Picture};
use crate::show::words::{capitalised, cell_name, count, player_name};
use crate::summary::Summary;

/// The board of a record, or else the one that its moves end with.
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
        let cause = format!("these moves give no board: at move {}, {why}", index + 1);
        let hint = super::connect_audit::column_hint(record, index);
        Problem::new("illegal_move", cause)
            .with_hint(hint.unwrap_or("connect audit reports this as a fault"))
    })
}

pub(super) struct JudgedBoard<'a> {
    grid: Cow<'a, Grid>,
    x: RunLength,
    symbols: &'a Symbols,
    outcome: Outcome,
}

impl JudgedBoard<'_> {
    pub(super) fn new(record: &BoardRecord) -> Result<JudgedBoard<'_>> {
        let (grid, x) = (final_grid(record)?, record.game.rules.x);
        Ok(JudgedBoard { outcome: grid.outcome(x), grid, x, symbols: record.shown_symbols() })
    }

    fn describe(&self, player: Player, lines: &[Line]) -> Option<String> {
        let mut theirs = lines.iter().filter(|line| line.player == player);
        let line = theirs.next()?;
        let (name, from) = (player_name(player, self.symbols), cell_name(line.start));
        let place = match line.cells().last().filter(|_| line.length > 1) {
            Some(end) => format!("from {from} to {}", cell_name(end)),
            None => format!("in {from}"),
        };
        let more = match theirs.count() {
            0 => String::new(),
            more => format!(", and {}", count(more, "more line")),
        };
        Some(capitalised(format!("{name} has {} in a row, {place}{more}.", line.length)))
    }
}

impl Counted for JudgedBoard<'_> {
    fn count(&self, summary: &mut Summary) {
        summary.add_verdict(self.outcome.name(), 1);
    }

    fn code(&self) -> Option<usize> {
        Some(self.outcome.code().into())
    }
}

#[derive(Serialize)]
struct LineField {
    player: u8,
    cells: Vec<[usize; 2]>,
}

impl Finding for JudgedBoard<'_> {
    fn status(&self) -> Status {
        Status::Clean
    }

    fn fields(&self) -> Vec<String> {
        let verdict = self.grid.judge(self.x);
        let field = |line: &Line| LineField {
            player: line.player.number(),
            cells: line.cells().map(|at| [at.row, at.column]).collect(),
        };
        let lines: Vec<_> = verdict.lines.iter().map(field).collect();
        fields![self.outcome.name(), self.outcome.code(), verdict.full, lines, self.symbols.0]
    }

    fn account(&self) -> Vec<String> {
        let (verdict, x) = (self.grid.judge(self.x), self.x.get());
        let opening = match self.outcome {
            Outcome::Both => Some(format!("Both players have {x} in a row.")),
            Outcome::Neither if verdict.full => {
                Some(format!("Neither player has {x} in a row, and the board is full."))
            }
            Outcome::Neither => Some(format!("Neither player has {x} in a row.")),
            _ => None,
        };
        let lines =
            [Player::First, Player::Second].map(|player| self.describe(player, &verdict.lines));
        opening.into_iter().chain(lines.into_iter().flatten()).collect()
    }

    fn picture(&self) -> Picture {
        Picture::Board(BoardPicture::new(&self.grid, self.x, self.symbols, None, &[]))
    }
}
