//! A recorded hand of any game, and the ruling on it.

use super::step::Step;
use crate::dominoes::{Claim, Fault, Finish, Layout, Rules, Tile};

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
}

impl RoundRecord {
    /// A record with no deal, which claims no result.
    pub fn new(rules: Rules, players: usize, moves: Vec<Step>) -> RoundRecord {
        RoundRecord { rules, players, hands: None, moves, claim: Claim::default() }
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
    /// Each side's total, from its tiles and from the end of the hand.
    pub scores: Vec<Option<u32>>,
    /// Whether all that the record claims of its result could be checked.
    pub is_claim_checked: bool,
    /// With no deal, whether one of the best readings needs draws that the record leaves out.
    pub lacks_draws: bool,
    /// The table after the legal moves, in one of the best readings.
    pub layout: Layout,
}
