//! Who has X in a row.

use std::borrow::Cow;

use linecall::connect::{Grid, Line, Outcome, Player, RunLength};
use serde::Serialize;

use super::position::final_grid;
use super::ruling::Counted;
use super::ruling::{Report, Ruling, report};
use super::verb::{FORMS_WITH_CODES, Rule, Verb};
use crate::model::column::typed_struct;
use crate::model::picture::{BoardPicture, Picture};
use crate::model::problem::Result;
use crate::model::record::BoardRecord;
use crate::model::request::Subject;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::symbols::Symbols;
use crate::model::words::{capitalised, cell_name, count};

pub(super) const VERB: Verb = Verb {
    about: Some("Say who has X in a row on each board"),
    examples: &[
        r#"-x 3 --board "+++/+1+/212""#,
        "boards.npy --to summary",
        r#"-x 3 --no-gravity --board "x.o/.xo/..x""#,
    ],
    forms: FORMS_WITH_CODES,
    verdicts: &["first", "second", "both", "neither"],
    ..Verb::new(
        "connect judge",
        Subject::Grids,
        BoardVerdict::SCHEMA,
        Rule::Boards(|record, context| context.deliver(&JudgedBoard::new(record)?)),
    )
};

report! {
    /// The report of `connect judge`.
    BoardVerdict {
        /// Who has a line: `first`, `second`, `both` or `neither`.
        outcome: &'static str,
        /// The same as a number, from 1 to 4.
        code: u8,
        /// Whether no cell is empty.
        full: bool,
        /// Every line, by its first cell in reading order.
        lines: Vec<LineReport>,
        /// The symbols of an empty cell and of players 1 and 2.
        symbols: [Cow<'static, str>; 3],
    }
}

/// A run of X or more pieces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LineReport {
    /// Whose it is.
    pub player: u8,
    /// Each cell's row and column, in reading order.
    pub cells: Vec<[usize; 2]>,
}

typed_struct!(LineReport { "player": player, "cells": cells });

struct JudgedBoard<'a> {
    grid: Cow<'a, Grid>,
    x: RunLength,
    symbols: Cow<'a, Symbols>,
    outcome: Outcome,
}

impl JudgedBoard<'_> {
    fn new(record: &BoardRecord) -> Result<JudgedBoard<'_>> {
        let (grid, x) = (final_grid(record)?, record.game.rules.x);
        Ok(JudgedBoard {
            outcome: grid.outcome(x),
            grid,
            x,
            symbols: Cow::Borrowed(record.shown_symbols()),
        })
    }

    fn describe(&self, player: Player, lines: &[Line]) -> Option<String> {
        let mut theirs = lines.iter().filter(|line| line.player == player);
        let line = theirs.next()?;
        let (name, from) = (self.symbols.player_name(player), cell_name(line.start));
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
        summary.add_verdict(usize::from(self.outcome.code() - 1), 1);
    }

    fn code(&self) -> Option<i64> {
        Some(self.outcome.code().into())
    }
}

impl Ruling for JudgedBoard<'_> {
    fn status(&self) -> Status {
        Status::Clean
    }

    fn report(&self) -> Box<dyn Report> {
        let verdict = self.grid.judge(self.x);
        let line = |line: &Line| LineReport {
            player: line.player.number(),
            cells: line.cells().map(|at| [at.row, at.column]).collect(),
        };
        Box::new(BoardVerdict {
            outcome: self.outcome.name(),
            code: self.outcome.code(),
            full: verdict.full,
            lines: verdict.lines.iter().map(line).collect(),
            symbols: self.symbols.0.clone(),
        })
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

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(JudgedBoard {
            grid: Cow::Owned((*self.grid).clone()),
            symbols: Cow::Owned((*self.symbols).clone()),
            x: self.x,
            outcome: self.outcome,
        })
    }

    fn picture(&self) -> Picture {
        Picture::Board(BoardPicture::new(&self.grid, self.x, &self.symbols, None, &[]))
    }
}
