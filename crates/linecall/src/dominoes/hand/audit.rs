//! Checks a recorded hand, in which ends and passes may be left out.

use std::cmp::Reverse;

use crate::dominoes::{
    Action, BlockWinner, DealError, Finish, Hand, HandResult, Move, MoveError, Points, Rules,
    Setting, Tile,
};

/// What a record says of its result. A part that is `None` claims nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    /// The winning side, or `Some(None)` for a tie.
    pub winner: Option<Option<usize>>,
    /// What the winners scored.
    pub points: Option<i64>,
}

/// A hand as someone wrote it down. Nothing in it is trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandRecord {
    /// The rules that it was played under.
    pub rules: Rules,
    /// The tiles dealt to each seat.
    pub hands: Vec<Vec<Tile>>,
    /// The moves. A seat that is skipped has passed.
    pub moves: Vec<Move>,
    /// The recorded result.
    pub claim: Claim,
}

impl HandRecord {
    /// A record that claims no result.
    pub fn new(rules: Rules, hands: Vec<Vec<Tile>>, moves: Vec<Move>) -> HandRecord {
        HandRecord { rules, hands, moves, claim: Claim::default() }
    }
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
}

impl Fault {
    /// The name of the fault in reports.
    pub const fn code(&self) -> &'static str {
        match self {
            Fault::BadDeal(_) => "bad_deal",
            Fault::IllegalMove { why, .. } => why.code(),
            Fault::WrongResult { .. } => "wrong_result",
        }
    }

    /// The move at fault, if one is.
    pub const fn move_index(&self) -> Option<usize> {
        match self {
            Fault::IllegalMove { index, .. } => Some(*index),
            _ => None,
        }
    }
}

/// The ruling on a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// How the legal moves end.
    pub ending: Ending,
    /// At most one of each kind, in the order of [`Fault`].
    pub faults: Vec<Fault>,
    /// The table after the legal moves, in one of the best readings; `None` after a bad deal.
    pub table: Option<Hand>,
}

/// Replays a record under every reading of its unnamed ends, and reports the best one.
///
/// A reading is better if it stays legal for longer, then if the claim is true of it, then if it
/// has a result to compare the claim with.
pub fn audit(record: &HandRecord) -> Audit {
    let (reading, ending) = match best_reading(record, record.rules) {
        Ok(best) => best,
        Err(why) => {
            return Audit {
                ending: Ending::Unfinished,
                faults: vec![Fault::BadDeal(why)],
                table: None,
            };
        }
    };
    let mut faults = Vec::new();
    if let Some((index, why)) = reading.refused {
        faults.push(Fault::IllegalMove { index, why });
    }
    if !reading.bears_out(record.claim) {
        faults.push(Fault::WrongResult { right_under: settings_that_mend(record, &reading) });
    }
    Audit { ending, faults, table: Some(reading.hand) }
}

/// One choice of ends for the moves so far.
#[derive(Clone)]
struct Reading {
    hand: Hand,
    passed_after_block: [bool; 4],
    refused: Option<(usize, MoveError)>,
}

impl Reading {
    fn apply(&mut self, next: Move) -> Result<(), MoveError> {
        let is_seat = next.seat < self.hand.players();
        if self.hand.result().is_some_and(|result| result.finish == Finish::Blocked)
            && next.action == Action::Pass
            && is_seat
            && !std::mem::replace(&mut self.passed_after_block[next.seat], true)
        {
            return Ok(());
        }
        loop {
            match self.hand.apply(next) {
                Err(why @ MoveError::OutOfTurn(skipped)) => self.hand.pass(skipped).or(Err(why))?,
                other => return other,
            }
        }
    }

    fn bears_out(&self, claim: Claim) -> bool {
        match self.hand.result() {
            None => claim == Claim::default(),
            Some(result) => {
                claim.winner.is_none_or(|winner| winner == result.winner)
                    && claim.points.is_none_or(|points| points == i64::from(result.points))
            }
        }
    }
}

/// The readings that stay legal for longest. There are at most two, since the tile after an
/// unnamed end matches only one of them.
fn longest_readings(deal: Hand, moves: &[Move]) -> Vec<Reading> {
    let mut readings = vec![Reading { hand: deal, passed_after_block: [false; 4], refused: None }];
    for (index, &next) in moves.iter().enumerate() {
        let mut forks = Vec::new();
        for reading in &mut readings {
            let mut applied = reading.apply(next);
            if let (Err(MoveError::EndNotNamed), Action::Play { tile, .. }) = (applied, next.action)
            {
                let [low, high] = tile.numbers();
                let mut fork = reading.clone();
                applied = reading.hand.play(next.seat, tile, Some(low));
                forks.extend(fork.hand.play(next.seat, tile, Some(high)).map(|()| fork));
            }
            reading.refused = applied.err().map(|why| (index, why));
        }
        readings.append(&mut forks);
        if readings.iter().all(|reading| reading.refused.is_some()) {
            break;
        }
        readings.retain(|reading| reading.refused.is_none());
    }
    readings
}

fn best_reading(record: &HandRecord, rules: Rules) -> Result<(Reading, Ending), DealError> {
    let mut readings = longest_readings(Hand::deal(rules, &record.hands)?, &record.moves);
    let has_claim = record.claim != Claim::default();
    let merit = |reading: &Reading| {
        (reading.bears_out(record.claim), has_claim && reading.hand.result().is_some())
    };
    readings.sort_by_key(|reading| (Reverse(merit(reading)), reading.refused));
    let best = readings.remove(0);
    let mut rivals = readings.iter().filter(|rival| merit(rival) == merit(&best));
    let ending = if rivals.any(|rival| rival.hand.result() != best.hand.result()) {
        Ending::Ambiguous
    } else {
        best.hand.result().map_or(Ending::Unfinished, Ending::Finished)
    };
    Ok((best, ending))
}

fn settings_that_mend(record: &HandRecord, reading: &Reading) -> Vec<Setting> {
    let mut candidates = Vec::new();
    for reserve in [record.rules.reserve, reading.hand.boneyard().len()] {
        for &block_winner in BlockWinner::ALL {
            for &points in Points::ALL {
                let mut settings = vec![
                    Setting::Points(points),
                    Setting::BlockWinner(block_winner),
                    Setting::Reserve(reserve),
                ];
                settings.retain(|&setting| record.rules.with(setting) != record.rules);
                candidates.push(settings);
            }
        }
    }
    candidates.sort_by_key(Vec::len);
    let mends = |settings: &Vec<Setting>| {
        let rules = settings.iter().copied().fold(record.rules, Rules::with);
        // Settings that trade one fault for another mend nothing.
        best_reading(record, rules).is_ok_and(|(other, _)| {
            other.refused == reading.refused && other.bears_out(record.claim)
        })
    };
    candidates.into_iter().find(mends).unwrap_or_default()
}
