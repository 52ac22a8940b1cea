//! One choice of ends for the moves of a record.

use super::outcome::Outcome;
use super::record::RoundRecord;
use super::step::{Deed, Step};
use super::unseen::{Refusal, Unseen};
use crate::dominoes::seats::Seats;
use crate::dominoes::{DealError, Finish, Layout, MoveError, OpenEnd, Tile};

#[derive(Clone)]
enum Holding {
    Dealt(Seats),
    Unseen(Unseen),
}

/// What came of a legal move.
#[derive(Clone, Copy, Default)]
pub(in crate::dominoes) struct Made {
    /// The count after a play, unless readings that were merged differ in it.
    pub(in crate::dominoes) count: Option<u32>,
    pub(in crate::dominoes) score: u32,
}

#[derive(Clone)]
pub(in crate::dominoes) struct Reading {
    holding: Holding,
    pub(in crate::dominoes) layout: Layout,
    pub(in crate::dominoes) made: Vec<Made>,
    pub(in crate::dominoes) scores: [u32; 4],
    /// Whether the readings that were merged into this one made their scores at the same moves.
    pub(in crate::dominoes) is_order_known: bool,
    pub(super) false_scores: usize,
    passed_after_block: [bool; 4],
    pub(super) refused: Option<Refusal>,
}

impl Reading {
    pub(super) fn new(record: &RoundRecord) -> Result<Reading, DealError> {
        let holding = match &record.hands {
            Some(hands) => Holding::Dealt(Seats::deal(record.rules, hands)?),
            None => {
                let has_draws = record.moves.iter().any(|step| matches!(step.deed, Deed::Draw(_)));
                Holding::Unseen(Unseen::new(record.rules, record.players, has_draws)?)
            }
        };
        Ok(Reading {
            holding,
            layout: Layout::new(record.rules.set, record.rules.fives),
            made: Vec::with_capacity(record.moves.len().min(64)),
            scores: [0; 4],
            is_order_known: true,
            false_scores: 0,
            passed_after_block: [false; 4],
            refused: None,
        })
    }

    /// Makes a move, with its tile on this end; or else notes why it is refused.
    pub(super) fn apply(&mut self, record: &RoundRecord, index: usize, end: Option<OpenEnd>) {
        let step = record.moves[index];
        self.refused = self.take_turn(index, step, end, record.players).err();
        if self.refused.is_some() {
            return;
        }
        let mut made = Made::default();
        if record.rules.fives.is_some() {
            if let Deed::Play(..) = step.deed {
                made = Made { count: Some(self.layout.count()), score: self.layout.score() };
            }
            self.scores[record.rules.side_of(step.seat)] += made.score;
            self.false_scores +=
                usize::from(step.score.is_some_and(|claimed| claimed != made.score.into()));
        }
        self.made.push(made);
    }

    fn take_turn(
        &mut self,
        index: usize,
        Step { seat, deed, .. }: Step,
        end: Option<OpenEnd>,
        players: usize,
    ) -> Result<(), Refusal> {
        let finish = match &self.holding {
            Holding::Dealt(seats) => seats.result.map(|result| result.finish),
            Holding::Unseen(unseen) => unseen.finish,
        };
        let is_closing_pass =
            deed == Deed::Pass && finish == Some(Finish::Blocked) && seat < players.min(4);
        if is_closing_pass && !std::mem::replace(&mut self.passed_after_block[seat], true) {
            return Ok(());
        }
        let lay = |layout: &mut Layout| match deed {
            Deed::Play(tile, on) if end.is_some() || layout.is_opening(tile, on) => {
                layout.lay(tile, end);
                Ok(())
            }
            _ => Err(MoveError::NoMatch),
        };
        let (seats, layout) = match &mut self.holding {
            Holding::Dealt(seats) => (seats, &mut self.layout),
            Holding::Unseen(unseen) => {
                return unseen.apply(index, seat, deed, &mut self.layout, lay);
            }
        };
        let refusal = |why| Refusal { index, why, proof: None };
        loop {
            let outcome = match deed {
                Deed::Play(tile, _) => seats.play(seat, tile, layout, lay),
                Deed::Pass => seats.pass(seat, layout),
                Deed::Draw(tile) => seats.draw(seat, tile, layout),
            };
            match outcome {
                Err(why @ MoveError::OutOfTurn(skipped)) => {
                    seats.pass(skipped, layout).or(Err(refusal(why)))?
                }
                outcome => return outcome.map_err(refusal),
            }
        }
    }

    /// How the hand stands, and how else it may if draws are left out.
    pub(super) fn outcomes(&self) -> (Outcome, Option<Outcome>) {
        match &self.holding {
            Holding::Dealt(seats) => (Outcome::of(seats.result), None),
            Holding::Unseen(unseen) => unseen.outcomes(&self.layout),
        }
    }

    pub(super) fn lacks_draws(&self, outcome: &Outcome) -> bool {
        matches!(&self.holding, Holding::Unseen(unseen) if unseen.lacks_draws(outcome))
    }

    /// How many tiles are in the boneyard, if there was a deal.
    pub(super) fn boneyard(&self) -> Option<usize> {
        if let Holding::Dealt(seats) = &self.holding { Some(seats.boneyard.len()) } else { None }
    }

    /// What two ends, or two readings' ends, have in common if they have the same future.
    pub(super) fn likeness(&self, end: OpenEnd, is_named_later: impl Fn(Tile) -> bool) -> u64 {
        let [low, high] = if is_named_later(end.tile) { end.tile.numbers() } else { [u8::MAX; 2] };
        u64::from(u32::from_be_bytes(self.layout.likeness(end))) << 16
            | u64::from(u16::from_be_bytes([low, high]))
    }

    /// What two readings have in common if nothing can tell them apart from here on.
    pub(super) fn future(
        &self,
        is_named_later: impl Fn(Tile) -> bool + Copy,
        keeps_order: bool,
    ) -> Vec<u64> {
        let mut key: Vec<_> =
            self.layout.ends().iter().map(|&end| self.likeness(end, is_named_later)).collect();
        key.sort_unstable();
        // A last tile may earn a bonus in one reading only, and yet leave the same ends.
        let (voids, points) = match &self.holding {
            Holding::Dealt(seats) => ([0; 4], seats.result.map_or(0, |result| result.points)),
            Holding::Unseen(unseen) => (unseen.voids(), unseen.is_capicua.into()),
        };
        key.push(points.into());
        key.extend(
            self.scores
                .iter()
                .zip(voids)
                .map(|(&score, void)| u64::from(score) << 32 | u64::from(void)),
        );
        key.extend(self.made.iter().filter(|_| keeps_order).map(|made| u64::from(made.score)));
        key
    }

    /// Takes in a reading with the same future.
    pub(super) fn merge(&mut self, other: Reading) {
        if other.false_scores < self.false_scores {
            *self = other;
        } else if other.false_scores == self.false_scores {
            self.share_doubts(&other);
        }
    }

    pub(super) fn share_doubts(&mut self, other: &Reading) {
        self.is_order_known &= other.is_order_known;
        for (made, other) in self.made.iter_mut().zip(&other.made) {
            made.count = made.count.filter(|_| made.count == other.count);
            self.is_order_known &= made.score == other.score;
        }
    }
}
