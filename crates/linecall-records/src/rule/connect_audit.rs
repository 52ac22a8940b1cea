//! Whether a game is legal, and its result true.

use linecall::connect::{
    Audit, Board, Claim, Ending, Fault, Grid, MoveError, Player, Position, audit,
};

use super::{Counted, FaultField, Finding, Status, count_faults, explanation, fields};
use crate::read::connect::BoardRecord;
use crate::show::picture::{BoardPicture, Picture};
use crate::show::words::{capitalised, cell_name, count, player_name, printable};
use crate::summary::Summary;

/// The flag that would put a move on the board, if it is just off it.
pub(super) fn column_hint(record: &BoardRecord, index: usize) -> Option<&'static str> {
    let columns = record.game.rules.shape.columns() as i64;
    match (*record.game.moves.as_ref()?.get(index)?, record.base) {
        (-1, 1) => Some("if the columns count from 0, use --base 0"),
        (column, 0) if column == columns => Some("if the columns count from 1, use --base 1"),
        (column, _) if column >= columns => Some("if the board is wider, use --columns"),
        _ => None,
    }
}

pub(super) struct AuditedGame<'a> {
    record: &'a BoardRecord,
    audit: Audit,
}

impl<'a> AuditedGame<'a> {
    pub(super) fn new(record: &'a BoardRecord) -> AuditedGame<'a> {
        AuditedGame { audit: audit(&record.game), record }
    }

    fn name(&self, player: Player) -> String {
        match &self.record.players {
            Some(names) => {
                format!("{player} ({})", printable(&names[usize::from(player.number() - 1)]))
            }
            None => player_name(player, self.record.shown_symbols()),
        }
    }

    fn column(&self, index: usize) -> Option<i64> {
        self.record.game.moves.as_ref()?.get(index).copied()
    }

    fn board_after(&self, moves: usize) -> Grid {
        let game = &self.record.game;
        game.board_after(moves).unwrap_or_else(|_| Board::empty(game.rules.shape)).into()
    }

    /// The true board, and the cells where the recorded one differs from it.
    fn difference(&self, after: Option<usize>) -> (Grid, Vec<Position>) {
        let game = &self.record.game;
        let at_fault =
            game.snapshots.iter().filter(|snapshot| snapshot.moves.checked_sub(1) == after);
        let recorded = at_fault.map(|snapshot| (snapshot.moves, &snapshot.grid));
        let legal = self.audit.moves.unwrap_or(0);
        let mut pairs = recorded
            .chain(game.board.iter().map(|grid| (legal, grid)))
            .map(|(moves, grid)| (self.board_after(moves), grid));
        let Some((truth, recorded)) = pairs.find(|(truth, recorded)| truth != *recorded) else {
            return (self.board_after(legal), Vec::new());
        };
        let shape = truth.shape();
        let cells = (0..shape.rows())
            .flat_map(|row| (0..shape.columns()).map(move |column| Position { row, column }));
        let differing = cells.filter(|&at| truth.get(at) != recorded.get(at)).collect();
        (truth, differing)
    }

    fn ending(&self) -> String {
        let after = self
            .audit
            .moves
            .map_or(String::new(), |moves| format!(" after {}", count(moves, "move")));
        capitalised(match (self.audit.ending, self.audit.winner) {
            (Ending::Forfeit, Some(winner)) => {
                format!("{} wins by forfeit{after}.", self.name(winner))
            }
            (_, Some(winner)) => format!("{} wins with a line{after}.", self.name(winner)),
            (Ending::Line, None) => "both players have a line, so neither wins.".into(),
            (Ending::Draw, None) => format!("the game is drawn{after}."),
            _ => format!("the game is unfinished{after}."),
        })
    }

    fn explain(&self, fault: Fault) -> String {
        capitalised(match fault {
            Fault::IllegalMove { index, why } => {
                let mover = self.name(self.record.game.rules.first.after(index));
                let column = self.column(index).unwrap_or_default().saturating_add(1);
                let what = match why {
                    MoveError::ColumnFull => "which was full".into(),
                    MoveError::GameOver => "after the game was over".into(),
                    _ => column_hint(self.record, index)
                        .map_or("which does not exist".into(), |hint| {
                            format!("which does not exist; {hint}")
                        }),
                };
                format!("at move {}, {mover} played column {column}, {what}.", index + 1)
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
                Some(Claim::Forfeit(Some(player))) => {
                    format!("the record says that {} won by forfeit.", self.name(player))
                }
                Some(Claim::Forfeit(None)) => "the record claims a forfeit.".into(),
                Some(Claim::Draw) => "the record claims a draw.".into(),
                Some(Claim::NoWinner) => "the record says that nobody won.".into(),
                _ => "the recorded result contradicts itself.".into(),
            },
        })
    }
}

impl Counted for AuditedGame<'_> {
    fn count(&self, summary: &mut Summary) {
        let Audit { ending, winner, .. } = self.audit;
        summary.add_verdict(ending.name(), 1);
        if let Some(winner) = winner {
            summary.add_win(winner);
        }
        count_faults(summary, self.audit.faults.iter().map(|fault| fault.code()));
        let Some(names) = &self.record.players else { return };
        for (name, player) in names.iter().zip([Player::First, Player::Second]) {
            let has_lost = winner == Some(player.opponent());
            let counts = [
                winner == Some(player),
                ending == Ending::Draw,
                has_lost,
                has_lost && ending == Ending::Forfeit,
            ];
            summary.add_standing(name, counts.map(u64::from));
        }
    }
}

impl Finding for AuditedGame<'_> {
    fn status(&self) -> Status {
        Status::faulty_if(!self.audit.faults.is_empty())
    }

    fn fields(&self) -> Vec<String> {
        let Audit { ending, winner, moves, faults, .. } = &self.audit;
        let explanation = (!faults.is_empty()).then(|| explanation(&self.account()));
        let faults: Vec<_> = faults
            .iter()
            .map(|fault| FaultField { code: fault.code(), index: fault.move_index() })
            .collect();
        fields![
            ending.name(),
            winner.map(Player::number),
            moves,
            faults,
            self.record.players,
            explanation
        ]
    }

    fn account(&self) -> Vec<String> {
        [self.ending()]
            .into_iter()
            .chain(self.audit.faults.iter().map(|&fault| self.explain(fault)))
            .collect()
    }

    fn picture(&self) -> Picture {
        let game = &self.record.game;
        let (grid, refused, wrong) = match (self.audit.moves, self.audit.faults.first()) {
            (_, Some(&Fault::WrongBoard { after })) => {
                let (truth, differing) = self.difference(after);
                (truth, None, differing)
            }
            (Some(legal), _) => (self.board_after(legal), self.column(legal), Vec::new()),
            (None, _) => {
                (game.board.clone().unwrap_or_else(|| self.board_after(0)), None, Vec::new())
            }
        };
        let symbols = self.record.shown_symbols();
        Picture::Board(BoardPicture::new(&grid, game.rules.x, symbols, refused, &wrong))
    }
}
