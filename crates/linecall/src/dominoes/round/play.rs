//! A hand of any game, move by move.

use super::step::{Deed, Step};
use crate::dominoes::hand::history::History;
use crate::dominoes::hand::seats::Seats;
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    seats: Seats,
    layout: Layout,
    scores: Vec<u32>,
    history: History<Step>,
}

impl Round {
    /// Starts a hand with each seat's tiles. The rest of the set is the boneyard.
    ///
    /// # Errors
    ///
    /// If the rules do not allow that deal.
    pub fn deal(rules: Rules, hands: &[impl AsRef<[Tile]>]) -> Result<Round, DealError> {
        let seats = Seats::deal(rules, hands)?;
        Ok(Round::of(History::new(&seats), seats))
    }

    fn of(history: History<Step>, seats: Seats) -> Round {
        let (rules, sides) = (seats.rules, seats.rules.sides(seats.held.len()));
        Round {
            layout: Layout::new(rules.set, rules.fives),
            scores: vec![0; sides],
            history,
            seats,
        }
    }

    /// Gives the first move to this seat, unless the rules have given it to one.
    pub(in crate::dominoes) fn led_by(mut self, seat: usize) -> Round {
        self.seats.turn.get_or_insert(seat);
        Round { history: History::new(&self.seats), ..self }
    }

    /// Makes a move, whatever score it claims. It returns the move with the tile that it touches
    /// and, in a game of Fives, its true score.
    ///
    /// # Errors
    ///
    /// If the rules refuse it, if a draw names no tile, or if a play may mean ends that differ.
    pub fn apply(&mut self, Step { seat, mut deed, .. }: Step) -> Result<Step, MoveError> {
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
                let end = layout.end_for(*tile, *on).map_err(refusal)?;
                layout.lay(*tile, end);
                *on = end.map(|end| On::Tile(end.tile));
                Ok(())
            })?,
        }
        let is_play = matches!(deed, Deed::Play(..));
        let scored = if is_play { layout.score() } else { 0 };
        self.scores[seats.rules.side_of(seat)] += scored;
        let made = Step {
            seat,
            deed,
            score: seats.rules.fives.filter(|_| is_play).map(|_| scored.into()),
        };
        self.history.moves.push(made);
        Ok(made)
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        let (seats, moves, last) = self.history.rewind()?;
        *self = Round::of(self.history.clone(), seats);
        moves.into_iter().try_for_each(|step| self.apply(step).map(drop)).ok().map(|()| last)
    }

    /// Every move that leaves a different game, each as [`Round::apply`] would return it. A seat
    /// that must draw has one move for each tile of the boneyard.
    pub fn legal_moves(&self) -> Vec<Step> {
        let (mut moves, layout) = (Vec::new(), &self.layout);
        for seat in self.seats.movers() {
            let before = moves.len();
            for tile in self.seats.playable(seat, layout) {
                let mut ends: Vec<_> = layout.ends_for(tile, None).map(Some).collect();
                ends.sort_by_key(|end| end.map(|end| layout.likeness(end)));
                ends.dedup_by_key(|end| end.map(|end| layout.likeness(end)));
                ends.extend(layout.is_opening(tile, None).then_some(None));
                moves.extend(ends.into_iter().map(|end| {
                    let score = self.seats.rules.fives.map(|_| {
                        let mut after = layout.clone();
                        after.lay(tile, end);
                        after.score().into()
                    });
                    Step { seat, deed: Deed::Play(tile, end.map(|end| On::Tile(end.tile))), score }
                }));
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

    /// Whose turn it is: nobody's while anyone may open, or once the hand is over.
    pub fn turn(&self) -> Option<usize> {
        self.seats.turn.filter(|_| self.seats.result.is_none())
    }

    /// The result, once the hand is over.
    pub fn result(&self) -> Option<HandResult> {
        self.seats.result
    }

    /// What each side's tiles have scored so far. The points of the hand's end are in its result.
    pub fn scored(&self) -> &[u32] {
        &self.scores
    }

    /// The tiles that a seat holds.
    pub fn held(&self, seat: usize) -> &[Tile] {
        self.seats.held(seat)
    }

    /// The tiles that each seat was dealt.
    pub fn dealt(&self) -> &[Vec<Tile>] {
        &self.history.deal.held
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
        &self.history.moves
    }

    /// The rules of this hand.
    pub fn rules(&self) -> Rules {
        self.seats.rules
    }
}
