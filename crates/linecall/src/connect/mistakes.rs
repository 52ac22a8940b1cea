//! Mistakes of a kind that has a name. Each comes with a column that avoids it.

use super::threats::Threats;
use super::{Game, Inquiry, Player};

/// How many moves the look-ahead tries in one game, which bounds its time on a large board.
const MOST_TRIED: usize = 1 << 16;

/// What was wrong with a move. It has the first of these that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MistakeKind {
    /// The mover could have made a line.
    MissedWin,
    /// It left open the other player's one winning column.
    MissedBlock,
    /// It went just under a cell in which the other player makes a line, and another move did not.
    UnderWinningCell,
    /// It let the other player make two threats, side by side or one above the other, and another move did not.
    AllowedDoubleThreat,
    /// The game was lost, but it let the other player force a line within five moves of their own,
    /// and another move held out longer.
    HastenedLoss,
}

impl MistakeKind {
    /// In that order.
    pub const ALL: [MistakeKind; 5] = [
        MistakeKind::MissedWin,
        MistakeKind::MissedBlock,
        MistakeKind::UnderWinningCell,
        MistakeKind::AllowedDoubleThreat,
        MistakeKind::HastenedLoss,
    ];

    /// As a report has it, such as `missed_win`.
    pub const fn name(self) -> &'static str {
        [
            "missed_win",
            "missed_block",
            "under_winning_cell",
            "allowed_double_threat",
            "hastened_loss",
        ][self as usize]
    }
}

/// A move that is proved to be a mistake of some kind. It need not have changed the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Which move, from 0.
    pub index: usize,
    /// Who made it.
    pub player: Player,
    /// What was wrong with it.
    pub kind: MistakeKind,
    /// A column that avoids that.
    pub better: usize,
}

/// Looks two moves past positions in which nobody has a winning column. `None` is that it may try no more.
pub(super) struct LookAhead {
    tries_left: usize,
}

impl LookAhead {
    pub(super) fn new() -> LookAhead {
        LookAhead { tries_left: MOST_TRIED }
    }

    /// The kind of mistake that a column is in such a position, if any, and a better column.
    pub(super) fn mistake(
        &mut self,
        game: &mut Game,
        column: usize,
        is_lost: bool,
        inquiry: &Inquiry<'_>,
    ) -> Option<(MistakeKind, usize)> {
        let Some(kind) = self.danger(game, column)? else {
            let better = is_lost.then(|| inquiry.longer_defence(game, column, 5))??;
            return Some((MistakeKind::HastenedLoss, better));
        };
        let mut lesser = None;
        for other in game.columns_from_centre() {
            match self.danger(game, other)? {
                None => return Some((kind, other)),
                Some(danger) if danger > kind => lesser = lesser.or(Some((kind, other))),
                Some(_) => {}
            }
        }
        lesser
    }

    /// What a column lets the other player do.
    fn danger(&mut self, game: &mut Game, column: usize) -> Option<Option<MistakeKind>> {
        let mover = game.to_move()?;
        self.after(game, &Threats::default(), column, |look, game, threats| {
            if !threats.of(mover.opponent()).is_empty() {
                return Some(Some(MistakeKind::UnderWinningCell));
            }
            for reply in Vec::from_iter(game.legal_columns()) {
                if look.after(game, threats, reply, |look, game, threats| {
                    look.is_caught(game, threats, mover)
                })? {
                    return Some(Some(MistakeKind::AllowedDoubleThreat));
                }
            }
            Some(None)
        })
    }

    /// Whether the player to move can neither win nor stop a line at the next move.
    fn is_caught(&mut self, game: &mut Game, threats: &Threats, mover: Player) -> Option<bool> {
        match threats.of(mover.opponent()).first().filter(|_| threats.of(mover).is_empty()) {
            Some(&block) => self.after(game, threats, block, |_, _, threats| {
                Some(!threats.of(mover.opponent()).is_empty())
            }),
            None => Some(false),
        }
    }

    /// Asks something of the position after a move, and takes the move back.
    fn after<T>(
        &mut self,
        game: &mut Game,
        threats: &Threats,
        column: usize,
        ask: impl FnOnce(&mut LookAhead, &mut Game, &Threats) -> Option<T>,
    ) -> Option<T> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        let (mover, mut threats) = (game.to_move()?, threats.clone());
        let at = game.play(column).ok()?;
        threats.update(game, at, mover);
        let answer = ask(self, game, &threats);
        game.undo();
        answer
    }
}
