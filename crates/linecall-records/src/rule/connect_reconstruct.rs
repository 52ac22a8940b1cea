//! Whether fair play could reach a board.

use linecall::Budget;
use linecall::connect::{
    Board, Player, Reconstruction, RunLength, Starter, Unreachable, reconstruct,
};

use super::connect_judge::final_grid;
use super::{Counted, Finding, Status, count_faults, fields};
use crate::options::Symbols;
use crate::problem::{Problem, Result};
use crate::read::connect::BoardRecord;
use crate::show::picture::{BoardPicture, Picture};
use crate::show::words::{count, joined, player_name};
use crate::summary::Summary;

pub(super) struct ReconstructedBoard {
    board: Board,
    x: RunLength,
    starter: Starter,
    symbols: Symbols,
    answer: Reconstruction,
}

impl ReconstructedBoard {
    pub(super) fn new(record: &BoardRecord, budget: Budget<'_>) -> Result<ReconstructedBoard> {
        let board = Board::new(final_grid(record)?.into_owned())
            .map_err(|error| Problem::new("floating", error.to_string()))?;
        let (x, starter) = (record.game.rules.x, record.starter);
        let answer = reconstruct(&board, x, starter, budget);
        Ok(ReconstructedBoard {
            board,
            x,
            starter,
            symbols: record.shown_symbols().clone(),
            answer,
        })
    }

    fn verdict(&self) -> &'static str {
        match self.answer {
            Reconstruction::Reachable { .. } => "yes",
            Reconstruction::Unreachable(_) => "no",
            Reconstruction::Undecided => "undecided",
        }
    }

    fn reason_code(&self) -> Option<&'static str> {
        match self.answer {
            Reconstruction::Reachable { .. } => None,
            Reconstruction::Unreachable(why) => Some(why.code()),
            Reconstruction::Undecided => Some("budget"),
        }
    }

    fn reason(&self) -> Option<String> {
        let name = |player| player_name(player, &self.symbols);
        let why = match self.answer {
            Reconstruction::Reachable { .. } => return None,
            Reconstruction::Undecided => {
                return Some("the search ran out of steps; raise --budget".into());
            }
            Reconstruction::Unreachable(why) => why,
        };
        Some(match why {
            Unreachable::Counts { first, second } => {
                let counts = format!(
                    "{} has {} and {} has {second}",
                    name(Player::First),
                    count(first, "piece"),
                    name(Player::Second)
                );
                match self.starter {
                    Starter::Known(starter) if first.abs_diff(second) == 1 => {
                        format!("{counts}, but {starter} started; try --first either")
                    }
                    _ => format!("{counts}, but turns keep the counts within one"),
                }
            }
            Unreachable::BothHaveLines => {
                "both players have a line, but play stops at the first".into()
            }
            Unreachable::WinnerNotLast(winner) => format!(
                "{} has a line, but by the counts the other player moved last",
                name(winner)
            ),
            Unreachable::NoLastPiece(winner) => {
                format!("no single last piece explains every line of {}", name(winner))
            }
            _ => "no order of turns fills the columns with these pieces".into(),
        })
    }
}

impl Counted for ReconstructedBoard {
    fn count(&self, summary: &mut Summary) {
        summary.add_verdict(self.verdict(), 1);
        count_faults(summary, self.reason_code());
    }
}

impl Finding for ReconstructedBoard {
    fn status(&self) -> Status {
        match self.answer {
            Reconstruction::Reachable { .. } => Status::Clean,
            Reconstruction::Unreachable(_) => Status::Faulty,
            Reconstruction::Undecided => Status::Undecided,
        }
    }

    fn fields(&self) -> Vec<String> {
        let (first, moves) = match (&self.answer, self.starter) {
            (Reconstruction::Reachable { first, moves }, _) => (Some(*first), Some(moves)),
            (_, Starter::Known(first)) => (Some(first), None),
            (_, Starter::Either) => (None, None),
        };
        fields![self.verdict(), first.map(Player::number), moves, self.reason(), self.reason_code()]
    }

    fn account(&self) -> Vec<String> {
        let reason = self.reason().unwrap_or_default();
        vec![match &self.answer {
            Reconstruction::Reachable { moves, .. } if moves.is_empty() => {
                "Reachable: it is the empty board.".into()
            }
            Reconstruction::Reachable { first, moves } => {
                let between = if self.board.shape().columns() > 9 { " " } else { "" };
                let columns = joined(moves.iter().map(|column| column + 1), between);
                format!(
                    "Reachable: {} starts, and the moves are {columns}",
                    player_name(*first, &self.symbols)
                )
            }
            Reconstruction::Unreachable(_) => format!("Unreachable: {reason}."),
            Reconstruction::Undecided => format!("Undecided: {reason}."),
        }]
    }

    fn picture(&self) -> Picture {
        Picture::Board(BoardPicture::new(&self.board, self.x, &self.symbols, None, &[]))
    }
}
