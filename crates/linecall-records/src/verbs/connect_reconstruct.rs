//! Whether fair play could reach a board.

use linecall::Budget;
use linecall::connect::{
    Board, DEFAULT_BUDGET, Player, Reconstruction, RunLength, Starter, Unreachable, reconstruct,
};

use super::flags::budget;
use super::position::final_grid;
use super::ruling::Counted;
use super::ruling::{Report, Ruling, report};
use super::verb::{Effort, Rule, Verb};
use crate::model::picture::{BoardPicture, Picture};
use crate::model::problem::{Code, Result};
use crate::model::record::BoardRecord;
use crate::model::request::Subject;
use crate::model::setting::Takes;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::symbols::Symbols;
use crate::model::words::{count, joined};

/// In the order of [`Status`].
const VERDICTS: [&str; 3] = ["yes", "no", "undecided"];

pub(super) const VERB: Verb = Verb {
    about: Some("Say whether fair play could reach each board, and by which moves"),
    examples: &[r#"--board "+2++/+12+/1121""#, "--first either boards.csv --to csv"],
    flags: &[budget(
        Takes::Steps(DEFAULT_BUDGET),
        "The most steps to search for each board, before it is undecided",
    )],
    verdicts: &VERDICTS,
    first_fields: 5,
    effort: Effort::Search,
    ..Verb::new(
        "connect reconstruct",
        Subject::Positions,
        BoardReconstruction::SCHEMA,
        Rule::Boards(|record, context| {
            context.deliver(&ReconstructedBoard::new(record, context.budget(DEFAULT_BUDGET))?)
        }),
    )
};

report! {
    /// The report of `connect reconstruct`.
    BoardReconstruction {
        /// `yes`, `no` or `undecided`.
        reachable: &'static str,
        /// Who started, if that is given or was found.
        first: Option<u8>,
        /// Columns that give the board, from 0.
        moves: Option<Vec<usize>>,
        /// Why there are none, in words.
        reason: Option<String>,
        /// The same as a stable name.
        reason_code: Option<&'static str>,
    }
}

#[derive(Clone)]
struct ReconstructedBoard {
    board: Board,
    x: RunLength,
    starter: Starter,
    symbols: Symbols,
    answer: Reconstruction,
}

impl ReconstructedBoard {
    fn new(record: &BoardRecord, budget: Budget<'_>) -> Result<ReconstructedBoard> {
        let board = Board::new(final_grid(record)?.into_owned())
            .map_err(|error| Code::Floating.because(error.to_string()))?;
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

    fn reason_code(&self) -> Option<&'static str> {
        match self.answer {
            Reconstruction::Reachable { .. } => None,
            Reconstruction::Unreachable(why) => Some(why.code()),
            Reconstruction::Undecided => Some("budget"),
        }
    }

    fn reason(&self) -> Option<String> {
        let name = |player| self.symbols.player_name(player);
        let why = match self.answer {
            Reconstruction::Reachable { .. } => return None,
            Reconstruction::Undecided => {
                return Some("the search ran out of steps, and needs a larger budget".into());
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
                        format!("{counts}, but {starter} started")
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
        summary.add_verdict(self.status() as usize, 1);
        summary.add_faults(self.reason_code());
    }
}

impl Ruling for ReconstructedBoard {
    fn status(&self) -> Status {
        match self.answer {
            Reconstruction::Reachable { .. } => Status::Clean,
            Reconstruction::Unreachable(_) => Status::Faulty,
            Reconstruction::Undecided => Status::Undecided,
        }
    }

    fn report(&self) -> Box<dyn Report> {
        let (first, moves) = match (&self.answer, self.starter) {
            (Reconstruction::Reachable { first, moves }, _) => (Some(*first), Some(moves.clone())),
            (_, Starter::Known(first)) => (Some(first), None),
            (_, Starter::Either) => (None, None),
        };
        Box::new(BoardReconstruction {
            reachable: VERDICTS[self.status() as usize],
            first: first.map(Player::number),
            moves,
            reason: self.reason(),
            reason_code: self.reason_code(),
        })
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
                    self.symbols.player_name(*first)
                )
            }
            Reconstruction::Unreachable(_) => format!("Unreachable: {reason}."),
            Reconstruction::Undecided => format!("Undecided: {reason}."),
        }]
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(self.clone())
    }

    fn picture(&self) -> Picture {
        Picture::Board(BoardPicture::new(&self.board, self.x, &self.symbols, None, &[]))
    }
}
