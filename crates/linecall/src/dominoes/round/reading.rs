//! A reading: one way to fill in the ends that a record's moves do not name.

use super::hidden::{HiddenHands, Refusal};
use super::outcome::Outcome;
use super::record::RoundRecord;
use super::remaining::{first_false, first_repeated};
use super::step::{Deed, Step};
use crate::dominoes::seats::Seats;
use crate::dominoes::{DealError, Finish, Layout, MoveError, OpenEnd, Tile};

#[derive(Clone)]
enum Hands {
    Dealt(Seats),
    Hidden(HiddenHands),
}

/// The places that the rest of a record names.
#[derive(Default)]
pub(super) struct NamedLater {
    pub(super) tiles: Vec<Tile>,
    /// Whether it says `left` or `right`.
    pub(super) has_ends: bool,
}

/// The open numbers as bits, and the classes of the ends. Each is `None` if readings that were merged differ in it.
pub(in crate::dominoes) type Ends = (Option<u32>, Option<Vec<[u8; 4]>>);

/// The count and the score of a legal move.
#[derive(Clone, Copy, Default)]
pub(in crate::dominoes) struct MoveScore {
    /// The count after a play, unless readings that were merged differ in it.
    pub(in crate::dominoes) count: Option<u32>,
    pub(in crate::dominoes) score: u32,
}

#[derive(Clone)]
pub(in crate::dominoes) struct Reading {
    hands: Hands,
    pub(in crate::dominoes) layout: Layout,
    pub(in crate::dominoes) made: Vec<MoveScore>,
    pub(in crate::dominoes) scores: [u32; 4],
    /// Whether the readings that were merged into this one made their scores at the same moves.
    pub(in crate::dominoes) is_order_known: bool,
    pub(super) false_scores: usize,
    passed_after_block: [bool; 4],
    pub(in crate::dominoes) refused: Option<Refusal>,
    pub(super) keeps_ends: bool,
    /// Those after each legal move, if they are kept.
    pub(in crate::dominoes) ends: Vec<Ends>,
}

impl Reading {
    pub(super) fn new(
        record: &RoundRecord,
        deal: Option<&[Vec<Tile>]>,
    ) -> Result<Reading, DealError> {
        let hands = match deal {
            Some(hands) => Hands::Dealt(Seats::deal(record.rules, hands)?),
            None => {
                let has_draws = record.moves.iter().any(|step| matches!(step.deed, Deed::Draw(_)));
                Hands::Hidden(HiddenHands::new(record.rules, record.players, has_draws)?)
            }
        };
        Ok(Reading {
            hands,
            layout: Layout::new(record.rules.set, record.rules.fives),
            made: Vec::with_capacity(record.moves.len().min(64)),
            scores: [0; 4],
            is_order_known: true,
            false_scores: 0,
            passed_after_block: [false; 4],
            refused: None,
            keeps_ends: false,
            ends: Vec::new(),
        })
    }

    pub(in crate::dominoes) fn legal_moves(&self) -> usize {
        self.refused.map_or(self.made.len(), |refusal| refusal.index)
    }

    /// Makes a move, with its tile on this end; or else notes why it is refused.
    pub(super) fn apply(&mut self, record: &RoundRecord, index: usize, end: Option<OpenEnd>) {
        let step = record.moves[index];
        self.refused = self.take_turn(index, step, end, record.players).err();
        if self.refused.is_some() {
            return;
        }
        let mut made = MoveScore::default();
        if record.rules.fives.is_some() {
            if let Deed::Play(..) = step.deed {
                made = MoveScore {
                    count: Some(self.layout.count()),
                    score: record.rules.worth(self.layout.score()),
                };
            }
            self.scores[record.rules.side_of(step.seat)] += made.score;
            self.false_scores +=
                usize::from(step.score.is_some_and(|claimed| claimed != made.score.into()));
        }
        self.made.push(made);
        if self.keeps_ends {
            let mut classes =
                Vec::from_iter(self.layout.ends().iter().map(|&end| self.layout.end_class(end)));
            classes.sort_unstable();
            self.ends.push((Some(self.layout.open_numbers()), Some(classes)));
        }
    }

    fn take_turn(
        &mut self,
        index: usize,
        Step { seat, deed, is_reversed, .. }: Step,
        end: Option<OpenEnd>,
        players: usize,
    ) -> Result<(), Refusal> {
        let finish = match &self.hands {
            Hands::Dealt(seats) => seats.result.map(|result| result.finish),
            Hands::Hidden(hidden) => hidden.finish,
        };
        let is_closing_pass =
            deed == Deed::Pass && finish == Some(Finish::Blocked) && seat < players.min(4);
        if is_closing_pass && !std::mem::replace(&mut self.passed_after_block[seat], true) {
            return Ok(());
        }
        let lay = |layout: &mut Layout| match deed {
            Deed::Play(tile, on) if end.is_some() || layout.is_opening(tile, on) => {
                layout.lay_as_written(tile, end, is_reversed);
                Ok(())
            }
            _ => Err(MoveError::NoMatch),
        };
        let (seats, layout) = match &mut self.hands {
            Hands::Dealt(seats) => (seats, &mut self.layout),
            Hands::Hidden(hidden) => {
                return hidden.apply(index, seat, deed, &mut self.layout, lay);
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
    pub(super) fn outcomes(&self, record: &RoundRecord) -> (Outcome, Option<Outcome>) {
        let remaining = if self.refused.is_none() { &record.remaining[..] } else { &[] };
        match &self.hands {
            _ if record.is_only_a_result() => (
                Outcome { false_remaining: first_repeated(remaining), ..Outcome::unseen(record) },
                None,
            ),
            Hands::Dealt(seats) => (
                Outcome {
                    false_remaining: first_false(seats, remaining),
                    ..Outcome::of(seats.result)
                },
                None,
            ),
            Hands::Hidden(hidden) => hidden.outcomes(&self.layout, remaining),
        }
    }

    pub(in crate::dominoes) fn lacks_draws(&self, outcome: &Outcome) -> bool {
        matches!(&self.hands, Hands::Hidden(hidden) if hidden.lacks_draws(outcome))
    }

    /// How many tiles are in the boneyard, if there was a deal.
    pub(super) fn boneyard(&self) -> Option<usize> {
        if let Hands::Dealt(seats) = &self.hands { Some(seats.boneyard.len()) } else { None }
    }

    /// As [`Layout::end_class`], but an end that a later move may name is in a class of its own.
    pub(super) fn end_class(&self, end: OpenEnd, later: &NamedLater) -> u64 {
        let [low, high] =
            if later.tiles.contains(&end.tile) { end.tile.numbers() } else { [u8::MAX; 2] };
        let side = end.end().filter(|_| later.has_ends).map_or(2, |end| end as u8);
        let [number, sides, arms, is_double] = self.layout.end_class(end);
        u64::from_be_bytes([0, number, sides, arms, is_double, low, high, side])
    }

    /// A key that two readings share if no later move can tell them apart, so they can be merged.
    pub(super) fn future(&self, later: &NamedLater, keeps_order: bool) -> Vec<u64> {
        let mut key: Vec<_> =
            self.layout.ends().iter().map(|&end| self.end_class(end, later)).collect();
        key.sort_unstable();
        // A last tile may earn a bonus in one reading only, and yet leave the same ends.
        let (voids, last_tile) = match &self.hands {
            Hands::Dealt(seats) => {
                ([0; 4], seats.result.map(|result| result.last_tile).unwrap_or_default())
            }
            Hands::Hidden(hidden) => (hidden.voids(), hidden.last_tile),
        };
        key.push(last_tile.is_capicua.into());
        key.extend(
            self.scores
                .iter()
                .zip(voids)
                .map(|(&score, void)| u64::from(score) << 32 | u64::from(void)),
        );
        key.extend(self.made.iter().filter(|_| keeps_order).map(|made| u64::from(made.score)));
        key
    }

    /// Merges a reading with the same [`Reading::future`], and keeps the one with fewer false
    /// scores.
    pub(super) fn merge(&mut self, other: Reading) {
        if other.false_scores < self.false_scores {
            *self = other;
        } else if other.false_scores == self.false_scores {
            self.share_doubts(&other);
        }
    }

    pub(super) fn share_doubts(&mut self, other: &Reading) {
        self.is_order_known &= other.is_order_known;
        for (ends, other) in self.ends.iter_mut().zip(&other.ends) {
            ends.0.take_if(|open| Some(*open) != other.0);
            ends.1.take_if(|classes| Some(&*classes) != other.1.as_ref());
        }
        for (made, other) in self.made.iter_mut().zip(&other.made) {
            made.count = made.count.filter(|_| made.count == other.count);
            self.is_order_known &= made.score == other.score;
        }
    }
}
