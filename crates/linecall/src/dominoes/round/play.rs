//! A hand of any game, move by move.

use std::sync::Arc;

use super::award::{Award, AwardKind, NO_TARGET, Room, at_the_end, for_passes, sums};
use super::plays::plays;
use super::step::{Deed, Step};
use crate::dominoes::seats::Seats;
use crate::dominoes::{DealError, HandResult, Layout, MoveError, On, PlayError, Rules, Tile};

/// A hand from the deal to the score, under any rules, those of the Fives games among them. A
/// refused move changes nothing.
///
/// ```
/// use linecall::dominoes::{Deed, Fives, Round, Rules, Setting, Step, Tile};
///
/// let [a, b, c, d] = [[5, 5], [1, 2], [5, 0], [5, 3]].map(|[a, b]| Tile::new(a, b).unwrap());
/// let rules = Rules::from(Fives::AllFives).with(Setting::HandSize(2));
/// let mut round = Round::deal(rules, &[[a, b], [c, d]])?;
/// assert_eq!(round.apply(Step::new(0, Deed::Play(a, None)))?.score, Some(10));
/// let scores: Vec<_> = round.legal_moves().iter().map(|next| next.score).collect();
/// assert_eq!(scores, [Some(10), Some(0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Round {
    pub(in crate::dominoes) seats: Seats,
    layout: Layout,
    pub(in crate::dominoes) room: Room,
    /// By side. The places past the last side stay 0.
    scores: [u32; 4],
    /// The seats before the first move, from which [`Round::undo`] replays.
    deal: Arc<Seats>,
    moves: Vec<Step>,
}

/// Two rounds in the same state are equal, whatever their deals and moves were.
impl PartialEq for Round {
    fn eq(&self, other: &Round) -> bool {
        (&self.seats, &self.layout, self.scores) == (&other.seats, &other.layout, other.scores)
    }
}

impl Eq for Round {}

impl Round {
    /// Starts a hand with each seat's tiles. The rest of the set is the boneyard.
    ///
    /// # Errors
    ///
    /// If the rules do not allow that deal.
    pub fn deal(rules: Rules, hands: &[impl AsRef<[Tile]>]) -> Result<Round, DealError> {
        Ok(Round::start(Arc::new(Seats::deal(rules, hands)?), NO_TARGET))
    }

    fn start(deal: Arc<Seats>, room: Room) -> Round {
        let layout = Layout::new(deal.rules.set, deal.rules.fives);
        Round { seats: Seats::clone(&deal), layout, room, scores: [0; 4], deal, moves: Vec::new() }
    }

    /// As a hand of a match. This seat has the first move, unless the rules have given it to one.
    pub(in crate::dominoes) fn in_match(mut self, seat: usize, room: Room) -> Round {
        self.seats.turn.get_or_insert(seat);
        Round { deal: Arc::new(self.seats.clone()), room, ..self }
    }

    /// Makes a move, whatever score it claims. It returns the move with the tile that it touches
    /// and, in a game of Fives, its true score.
    ///
    /// # Errors
    ///
    /// If the rules refuse it, if a draw names no tile, or if a play may mean ends that differ.
    pub fn apply(&mut self, step: Step) -> Result<Step, MoveError> {
        self.make(step).inspect(|&made| self.keep(made))
    }

    /// As [`Round::apply`], but [`Round::undo`] will return the move just as it is given here.
    pub(in crate::dominoes) fn apply_as_given(&mut self, step: Step) -> Result<(), MoveError> {
        self.make(step).map(|_| self.keep(step))
    }

    fn keep(&mut self, step: Step) {
        self.moves.push(step);
        if self.seats.rules.pays_passes() {
            self.scores = sums(&self.awards_for_passes());
        }
    }

    fn awards_for_passes(&self) -> Vec<Award> {
        let Seats { rules, held, result, .. } = &self.seats;
        for_passes(rules, held.len(), &self.moves, result.is_none(), self.room)
    }

    /// Each thing that has scored, in order.
    pub fn awards(&self) -> Vec<Award> {
        let (rules, mut awards) = (self.rules(), self.awards_for_passes());
        for (index, step) in self.moves.iter().enumerate() {
            let (side, points) = (rules.side_of(step.seat), step.score.unwrap_or(0) as u32);
            awards.extend((points > 0).then_some(Award {
                kind: AwardKind::Fives,
                side,
                points,
                index: Some(index),
            }));
        }
        if let Some(HandResult { winner: Some(side), points, last_tile, .. }) = self.result() {
            awards.extend(at_the_end(
                &rules,
                &self.moves,
                side,
                last_tile,
                Some((AwardKind::Pips, points)),
            ));
        }
        awards
    }

    /// Makes a move, and leaves it out of the list of moves.
    fn make(&mut self, step: Step) -> Result<Step, MoveError> {
        let Step { seat, mut deed, .. } = step;
        let (seats, layout) = (&mut self.seats, &mut self.layout);
        match &mut deed {
            Deed::Pass => seats.pass(seat, layout)?,
            Deed::Draw(tile) => seats.draw(seat, *tile, layout)?,
            Deed::Play(tile, on) => seats.play(seat, *tile, layout, |layout| {
                let refusal = |why| {
                    if why == PlayError::EndNotNamed {
                        MoveError::EndNotNamed
                    } else {
                        MoveError::NoMatch
                    }
                };
                let end = layout.end_for(*tile, *on, step.end).map_err(refusal)?;
                layout.lay_as_written(*tile, end, step.is_reversed);
                *on = end.map(|end| On::Tile(end.tile));
                Ok(())
            })?,
        }
        let is_play = matches!(deed, Deed::Play(..));
        let scored = if is_play { seats.rules.worth(layout.score()) } else { 0 };
        self.scores[seats.rules.side_of(seat)] += scored;
        let is_reversed = step.is_reversed && is_play && layout.tiles().len() == 1;
        Ok(Step {
            deed,
            score: seats.rules.fives.filter(|_| is_play).map(|_| scored.into()),
            is_reversed,
            ..step
        })
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        let last = self.moves.pop()?;
        let mut before = Round::start(Arc::clone(&self.deal), self.room);
        self.moves.iter().try_for_each(|&step| before.apply_as_given(step)).ok()?;
        *self = before;
        Some(last)
    }

    /// Every move that leaves a different game, each as [`Round::apply`] would return it. A seat
    /// that must draw has one move for each tile of the boneyard.
    pub fn legal_moves(&self) -> Vec<Step> {
        let (mut moves, layout) = (Vec::new(), &self.layout);
        for seat in self.seats.movers() {
            let before = moves.len();
            match plays(layout, &self.seats.rules, seat, self.playable(seat)) {
                own if before == 0 => moves = own,
                own => moves.extend(own),
            }
            if moves.len() == before && self.seats.can_draw() {
                moves.extend(
                    self.seats.boneyard.iter().map(|&tile| Step::new(seat, Deed::Draw(Some(tile)))),
                );
            } else if moves.len() == before {
                moves.push(Step::new(seat, Deed::Pass));
            }
        }
        moves
    }

    /// The tiles that a seat could lay now, in the order that it got them.
    pub(in crate::dominoes) fn playable(&self, seat: usize) -> impl Iterator<Item = Tile> + '_ {
        self.seats.playable(seat, &self.layout)
    }

    /// Whose turn it is: nobody's while anyone may open, or once the hand is over.
    pub fn turn(&self) -> Option<usize> {
        self.seats.turn.filter(|_| self.seats.result.is_none())
    }

    /// The result, once the hand is over.
    pub fn result(&self) -> Option<HandResult> {
        self.seats.result
    }

    /// What each side has scored in play, by counts or by passes. The points of the hand's end are in its result.
    pub fn scored(&self) -> &[u32] {
        &self.scores[..self.seats.rules.sides(self.seats.held.len())]
    }

    /// The tiles that a seat holds.
    pub fn held(&self, seat: usize) -> &[Tile] {
        self.seats.held(seat)
    }

    /// The tiles that each seat was dealt.
    pub fn dealt(&self) -> &[Vec<Tile>] {
        &self.deal.held
    }

    /// The tiles that were neither dealt nor drawn, in ascending order.
    pub fn boneyard(&self) -> &[Tile] {
        &self.seats.boneyard
    }

    /// The tiles on the table.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The moves so far, as [`Round::apply`] returned them.
    pub fn moves(&self) -> &[Step] {
        &self.moves
    }

    /// The rules of this hand.
    pub fn rules(&self) -> Rules {
        self.seats.rules
    }
}
