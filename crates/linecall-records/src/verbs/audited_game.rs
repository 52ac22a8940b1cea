//! A Connect X record with its audit, and the words for what that found.

use std::borrow::Cow;

use linecall::connect::{
    Audit, Board, Claim, Ending, Fault, Grid, MoveError, Player, Position, audit,
};

use super::ruling::{FaultReport, checked};
use crate::model::record::{BoardRecord, ForfeitCause};
use crate::model::words::{capitalised, cell_name, count, printable};

pub(super) struct AuditedGame<'a> {
    pub(super) record: Cow<'a, BoardRecord>,
    pub(super) audit: Audit,
}

impl<'a> AuditedGame<'a> {
    #[inline]
    pub(super) fn new(record: &'a BoardRecord) -> AuditedGame<'a> {
        AuditedGame { audit: audit(&record.game), record: Cow::Borrowed(record) }
    }

    pub(super) fn owned(&self) -> AuditedGame<'static> {
        AuditedGame { record: Cow::Owned((*self.record).clone()), audit: self.audit.clone() }
    }

    pub(super) fn faults(&self) -> impl Iterator<Item = FaultReport> {
        self.audit
            .faults
            .iter()
            .map(|fault| FaultReport { code: fault.code(), index: fault.move_index() })
    }

    /// What was checked. The caller may have checked a result of another kind.
    pub(super) fn checked(&self, has_other_result: bool) -> Vec<&'static str> {
        let game = &self.record.game;
        checked(
            game.moves.is_some(),
            game.board.is_some() || !game.snapshots.is_empty(),
            game.claim.is_some() || has_other_result,
        )
    }

    pub(super) fn forfeit_cause(&self) -> Option<ForfeitCause> {
        let refused = self
            .audit
            .moves
            .and_then(|legal| self.column(legal))
            .map(|_| ForfeitCause::IllegalMove);
        refused.or(self.record.forfeit_cause).filter(|_| self.audit.ending == Ending::Forfeit)
    }

    pub(super) fn name(&self, player: Player) -> String {
        match &self.record.players {
            Some(names) => {
                format!("{player} ({})", printable(&names[usize::from(player.number() - 1)]))
            }
            None => self.record.shown_symbols().player_name(player),
        }
    }

    pub(super) fn column(&self, index: usize) -> Option<i64> {
        self.record.game.moves.as_ref()?.get(index).copied()
    }

    pub(super) fn board_after(&self, moves: usize) -> Grid {
        let game = &self.record.game;
        game.board_after(moves).unwrap_or_else(|_| Board::empty(game.rules.shape)).into()
    }

    /// The true board, and the cells where the recorded one differs from it.
    pub(super) fn difference(&self, after: Option<usize>) -> (Grid, Vec<Position>) {
        let game = &self.record.game;
        let at_fault =
            game.snapshots.iter().filter(|snapshot| snapshot.moves.checked_sub(1) == after);
        let recorded = at_fault.map(|snapshot| (snapshot.moves, &snapshot.grid));
        let legal = self.audit.moves.unwrap_or(0);
        let mut pairs = recorded
            .chain(game.board.iter().map(|grid| (legal, grid)))
            .map(|(moves, grid)| (self.board_after(moves), grid));
        let Some((truth, recorded)) = pairs.find(|(truth, recorded)| truth != *recorded) else {
            return (self.board_after(after.map_or(legal, |index| index + 1)), Vec::new());
        };
        let shape = truth.shape();
        let cells = (0..shape.rows())
            .flat_map(|row| (0..shape.columns()).map(move |column| Position { row, column }));
        let differing = cells.filter(|&at| truth.get(at) != recorded.get(at)).collect();
        (truth, differing)
    }

    pub(super) fn ending(&self) -> String {
        let after = self
            .audit
            .moves
            .map_or(String::new(), |moves| format!(" after {}", count(moves, "move")));
        capitalised(match (self.audit.ending, self.audit.winner) {
            (Ending::Forfeit, Some(winner)) => {
                let cause = match self.forfeit_cause() {
                    Some(ForfeitCause::IllegalMove) => ": the other player's move was illegal",
                    Some(ForfeitCause::Timeout) => ": the other player ran out of time",
                    Some(ForfeitCause::Error) => ": the other player's program failed",
                    None => "",
                };
                format!("{} wins by forfeit{after}{cause}.", self.name(winner))
            }
            (_, Some(winner)) => format!("{} wins with a line{after}.", self.name(winner)),
            (Ending::Line, None) => "both players have a line, so neither wins.".into(),
            (Ending::Draw, None) => format!("the game is drawn{after}."),
            _ if self.record.is_void => format!("the game is void{after}, and counts for nobody."),
            _ => format!("the game is unfinished{after}."),
        })
    }

    pub(super) fn explain(&self, fault: Fault) -> String {
        capitalised(match fault {
            Fault::IllegalMove { index, why } => {
                let game = &self.record.game;
                let mover = self
                    .name(game.movers.get(index).copied().unwrap_or(game.rules.first.after(index)));
                let column = self.column(index).unwrap_or_default().saturating_add(1);
                let what = match why {
                    MoveError::ColumnFull => "which was full",
                    MoveError::GameOver => "after the game was over",
                    MoveError::OutOfTurn => "though it was the other player's turn",
                    _ => "which does not exist",
                };
                format!("at move {}, {mover} played column {column}, {what}.", index + 1)
            }
            Fault::WrongBoard { after: Some(index) }
                if !self.record.game.heights.is_empty()
                    && self.difference(Some(index)).1.is_empty() =>
            {
                let (game, column) =
                    (&self.record.game, self.column(index).unwrap_or_default() as usize);
                let landed = game.board_after(index + 1).map_or(0, |board| board.height(column));
                let recorded = game.heights.get(index).copied().unwrap_or_default();
                format!(
                    "at move {}, the piece lands at height {landed} of column {}, and not at {recorded}.",
                    index + 1,
                    column + 1
                )
            }
            Fault::WrongBoard { after } => {
                let when =
                    after.map_or(String::new(), |index| format!(" after move {}", index + 1));
                let place =
                    self.difference(after).1.first().map_or("size".into(), |&at| cell_name(at));
                format!("the board recorded{when} differs from the moves' board, first in {place}.")
            }
            _ => match self.record.game.claim {
                Some(Claim::Win(player)) => {
                    format!("the record says that {} won with a line.", self.name(player))
                }
                Some(Claim::Forfeit(Some(player)) | Claim::ForfeitAtAnyTime(player)) => {
                    format!("the record says that {} won by forfeit.", self.name(player))
                }
                Some(Claim::Forfeit(None)) => "the record claims a forfeit.".into(),
                Some(Claim::EitherWon) => "the record says that a player won with a line.".into(),
                Some(Claim::Draw) => "the record claims a draw.".into(),
                Some(Claim::NoWinner) => "the record says that nobody won.".into(),
                _ => "the recorded result contradicts itself.".into(),
            },
        })
    }
}
