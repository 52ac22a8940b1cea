//! A recorded hand of any game, and the ruling on it.

use super::award::Award;
use super::step::Step;
use crate::dominoes::{Claim, Fault, Finish, Layout, Rules, Setting, Tile};

/// What a seat is said to have held at the end of a hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remaining {
    /// The record does not say.
    Unknown,
    /// These tiles.
    Tiles(Vec<Tile>),
    /// Tiles with so many pips.
    Pips(u32),
}

/// What was called out at the last tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// That a seat went out.
    Out,
    /// That the hand is blocked.
    Blocked,
    /// That a seat went out with a capicúa.
    Capicua,
    /// That it went out with 0-0.
    Chuchazo,
}

impl Call {
    /// Every call.
    pub const ALL: &[Call] = &[Call::Out, Call::Blocked, Call::Capicua, Call::Chuchazo];
    /// The names of [`Call::ALL`] in records.
    pub const NAMES: &[&str] = &["out", "blocked", "capicua", "chuchazo"];
}

/// A score as a scorekeeper writes it, such as `16 + 25 = 41`. A side's lines together are what it
/// scored in the whole hand or, for the winner, at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreLine {
    /// Whose it is.
    pub side: usize,
    /// The numbers that are added, if there are several.
    pub parts: Vec<i64>,
    /// What they are said to make.
    pub points: i64,
    /// Whether it is said to be a bonus for passes.
    pub is_for_passes: bool,
}

/// A hand as someone wrote it down. Nothing in it is trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoundRecord {
    /// The rules that it was played under.
    pub rules: Rules,
    /// How many seats there are.
    pub players: usize,
    /// The tiles dealt to each seat, if they were written down.
    pub hands: Option<Vec<Vec<Tile>>>,
    /// The moves. A seat that is skipped has passed.
    pub moves: Vec<Step>,
    /// The recorded result.
    pub claim: Claim,
    /// What each seat held at the end; empty if that was not written down.
    pub remaining: Vec<Remaining>,
    /// What was called out at the last tile.
    pub call: Option<Call>,
    /// The scores that were written down for the hand.
    pub lines: Vec<ScoreLine>,
    /// In a match, what each side is said to have after it.
    pub totals: Option<Vec<i64>>,
    /// The order in which the boneyard is drawn, if that is known. An audit does not use it.
    pub boneyard: Vec<Tile>,
    /// With no whole deal, the tiles that some seats were dealt. An audit does not use them.
    pub some_hands: Vec<Option<Vec<Tile>>>,
}

impl RoundRecord {
    /// A record with no deal, which claims no result.
    pub fn new(rules: Rules, players: usize, moves: Vec<Step>) -> RoundRecord {
        RoundRecord { rules, players, moves, ..RoundRecord::default() }
    }

    /// Whether it says anything of its result.
    pub fn has_claim(&self) -> bool {
        self.claim != Claim::default() || self.call.is_some() || !self.lines.is_empty()
    }

    /// Whether it has a result and no moves, so that it is taken at its word.
    pub fn is_only_a_result(&self) -> bool {
        self.moves.is_empty() && self.has_claim()
    }

    /// The same with its deal.
    #[must_use]
    pub fn dealt(self, hands: Vec<Vec<Tile>>) -> RoundRecord {
        RoundRecord { players: hands.len(), hands: Some(hands), ..self }
    }
}

/// Why an audit gives no one ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The readings of the unnamed ends, or of draws that are left out, differ in their result or
    /// their scores.
    Readings,
    /// There were more than [`crate::dominoes::MAX_READINGS`] at this move, so the rest was not checked.
    PastLimit(usize),
}

/// The ruling on a [`RoundRecord`]. What the record does not show is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoundAudit {
    /// How the legal moves end the hand, if they do and there is no doubt.
    pub finish: Option<Finish>,
    /// Why the ending is ambiguous, if it is.
    pub doubt: Option<Doubt>,
    /// The winning side, or `Some(None)` for a tie.
    pub winner: Option<Option<usize>>,
    /// What that side scores at the end.
    pub points: Option<u32>,
    /// False scores, then an illegal move, then a wrong result; or just a bad deal.
    pub faults: Vec<Fault>,
    /// With no deal, the later move whose tile shows the illegal move to be so.
    pub proof: Option<usize>,
    /// For each legal move of a game of Fives, the count after it if it is a play.
    pub counts: Vec<Option<u32>>,
    /// Each side's total, from play and from the end of the hand.
    pub scores: Vec<Option<u32>>,
    /// Whether all that the record claims of its result could be checked.
    pub is_claim_checked: bool,
    /// False if what was called out at the last tile cannot be true.
    pub is_call_true: bool,
    /// With no deal, whether one of the best readings needs draws that the record leaves out.
    pub lacks_draws: bool,
    /// The table after the legal moves, in one of the best readings.
    pub layout: Layout,
    /// Each thing that is known to have scored, and what is claimed and could be true.
    pub awards: Vec<Award>,
    /// The winner and the points at the end as the record claims them, if that could be true.
    pub believed: Claim,
    /// The deal, if the record lacks it but the tiles that remained show it.
    pub deal: Option<Vec<Vec<Tile>>>,
    /// The fewest changes to the rules that would make its false scores and result true, if any would.
    pub right_under: Vec<Setting>,
}
