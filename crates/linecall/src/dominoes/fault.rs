//! What a record claims, how its moves end, and what can be wrong with it.

use super::{DealError, Finish, HandResult, MoveError, Setting};

/// What a record says of its result. A part that is `None` claims nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    /// The winning side, or `Some(None)` for a tie.
    pub winner: Option<Option<usize>>,
    /// What the winners scored.
    pub points: Option<i64>,
}

/// How the legal moves of a hand end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// With a result.
    Finished(HandResult),
    /// Before the end.
    Unfinished,
    /// In different ways, by which end a tile went on, and nothing in the record chooses.
    Ambiguous,
}

impl Ending {
    /// `out`, `blocked`, `unfinished` or `ambiguous`.
    pub const fn name(self) -> &'static str {
        match self {
            Ending::Finished(HandResult { finish: Finish::Out(_), .. }) => "out",
            Ending::Finished(_) => "blocked",
            Ending::Unfinished => "unfinished",
            Ending::Ambiguous => "ambiguous",
        }
    }
}

/// Something wrong with a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The deal breaks the rules, so nothing else is checked.
    BadDeal(DealError),
    /// The first move that the rules refuse.
    IllegalMove {
        /// Which move.
        index: usize,
        /// Why.
        why: MoveError,
    },
    /// The recorded result is not the true one.
    WrongResult {
        /// The fewest changes to the rules that would make it true, if any would.
        right_under: Vec<Setting>,
    },
    /// A move claims a score that it did not make. Replay goes on.
    WrongScore {
        /// Which move.
        index: usize,
        /// What it did score.
        scored: u32,
    },
    /// A seat cannot have been left with what the record says.
    WrongRemaining {
        /// The first such seat.
        seat: usize,
    },
    /// The parts of a written score do not make its sum.
    WrongSum,
    /// In a match, another seat had to lead the hand.
    WrongLeader {
        /// That seat, or the first of the side that had to.
        seat: usize,
    },
    /// A hand of a match stops before its end, and another follows it.
    UnfinishedRound,
    /// A hand follows the one that won the match.
    RoundAfterEnd,
    /// The recorded totals of a match are not the true ones.
    WrongTotal,
}

impl Fault {
    /// The name of the fault in reports.
    pub const fn code(&self) -> &'static str {
        match self {
            Fault::BadDeal(_) => "bad_deal",
            Fault::IllegalMove { why, .. } => why.code(),
            Fault::WrongResult { .. } => "wrong_result",
            Fault::WrongScore { .. } => "wrong_score",
            Fault::WrongLeader { .. } => "wrong_leader",
            Fault::UnfinishedRound => "unfinished_round",
            Fault::RoundAfterEnd => "round_after_end",
            Fault::WrongTotal | Fault::WrongSum => "wrong_total",
            Fault::WrongRemaining { .. } => "wrong_remaining",
        }
    }

    /// The move at fault, if one is.
    pub const fn move_index(&self) -> Option<usize> {
        match self {
            Fault::IllegalMove { index, .. } | Fault::WrongScore { index, .. } => Some(*index),
            Fault::WrongLeader { .. } => Some(0),
            _ => None,
        }
    }
}
