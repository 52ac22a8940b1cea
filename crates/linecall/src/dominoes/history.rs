//! A hand so far, with each pass and each end written out, and what is known of its tiles.

use super::round::award::{Room, for_passes, sums};
use super::round::best::{BestReadings, MatchContext};
use super::round::plays::plays;
use super::{
    DealError, Deed, Layout, On, Opener, Remaining, Round, RoundRecord, Rules, Step, Tile,
};

/// Why a hand has no value with open hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoValue {
    /// The deal breaks the rules.
    #[error("the deal is wrong: {0}")]
    BadDeal(DealError),
    /// More than two sides play.
    #[error("a value needs two sides, and there are {0}")]
    Sides(usize),
    /// This seat's tiles are not known.
    #[error("a value needs every hand, and that of seat {0} is not known")]
    UnknownHand(usize),
    /// A tile can be drawn, and the order of the boneyard is not known.
    #[error("a tile can be drawn, and the order of the boneyard is not given")]
    UnknownOrder,
    /// The order that is given is not of the boneyard's tiles, or the draws do not follow it.
    #[error("the boneyard that is given does not fit the deal and the draws")]
    FalseOrder,
    /// The tile of this move may have gone on ends that differ.
    #[error("the tile of move {} may have gone on ends that differ", .0 + 1)]
    UnnamedEnd(usize),
    /// In a match, whether a bonus for passes is paid hangs on totals that are not known.
    #[error("passes may score, and the totals before this hand are not known")]
    UnknownTotals,
    /// The moves cannot be true of the hand that is given for this seat.
    #[error("the moves do not fit the hand that is given for seat {0}")]
    FalseHand(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    /// A play names the tile that it touches.
    pub(super) step: Step,
    /// Its place in the record, unless it is a pass that was left out.
    pub(super) index: Option<usize>,
    /// Whether every reading of the record has the same ends after it.
    pub(super) is_sure: bool,
    /// Whether they at least have the same numbers open.
    pub(super) are_numbers_sure: bool,
}

/// The legal moves of a hand, from a [`Round`], a match or a record, with what is known of its tiles.
/// [`crate::dominoes::Solver`] and [`crate::dominoes::deduce`] take it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    pub(super) rules: Rules,
    /// Each seat's tiles at the deal, if they are known.
    pub(super) dealt: Vec<Option<Vec<Tile>>>,
    /// As it was given: all of it, or the part that is not drawn. Empty if its order is not known.
    boneyard: Vec<Tile>,
    pub(super) turns: Vec<Turn>,
    pub(super) remaining: Vec<Remaining>,
    /// Who leads, if nobody has and the rules let anyone.
    first_seat: usize,
    /// What each side lacked of the target at the deal.
    pub(super) first_room: Room,
    /// Whether the moves need draws that are not written.
    pub(super) lacks_draws: bool,
    /// Whether a seat's tiles have run out, or nobody can play.
    pub(super) is_over: bool,
    layout: Layout,
}

impl From<&Round> for History {
    fn from(round: &Round) -> History {
        let mut joined = round.layout().tiles().iter();
        let turn = |(index, &step): (usize, &Step)| Turn {
            step: named(step, &mut joined, round.layout()),
            index: Some(index),
            is_sure: true,
            are_numbers_sure: true,
        };
        History {
            rules: round.rules(),
            dealt: round.dealt().iter().cloned().map(Some).collect(),
            boneyard: Vec::new(),
            turns: round.moves().iter().enumerate().map(turn).collect(),
            remaining: Vec::new(),
            first_seat: round.turn().unwrap_or(0),
            first_room: round.room,
            lacks_draws: false,
            is_over: round.result().is_some(),
            layout: round.layout().clone(),
        }
    }
}

/// A move with no claim, and with the tile that the next of the joined tiles touches.
fn named<'a>(
    step: Step,
    joined: &mut impl Iterator<Item = &'a super::Joined>,
    layout: &Layout,
) -> Step {
    let Some(tile) = step.tile() else { return Step::new(step.seat, step.deed) };
    let touched =
        joined.next().and_then(|joined| joined.touches).map(|place| layout.tiles()[place].numbers);
    Step::new(step.seat, Deed::Play(tile, touched.map(|[a, b]| On::Tile(Tile::of(a, b)))))
}

impl History {
    /// The moves of a record up to its first illegal one.
    ///
    /// # Errors
    ///
    /// If its deal is wrong.
    pub fn of(record: &RoundRecord) -> Result<History, NoValue> {
        History::in_match(record, MatchContext::NONE, 0)
    }

    pub(super) fn in_match(
        record: &RoundRecord,
        context: MatchContext,
        first_seat: usize,
    ) -> Result<History, NoValue> {
        let (room, best) =
            (context.room, BestReadings::of(record, MatchContext { keeps_ends: true, ..context }));
        let best = best.map_err(NoValue::BadDeal)?;
        let (first, deal) = (&best.readings[0], record.hands.as_ref().or(best.deal.as_ref()));
        let (reading, players) = (&first.reading, deal.map_or(record.players, Vec::len));
        let moves = &record.moves[..reading.legal_moves()];
        let layout = reading.layout.after(moves.iter().filter_map(|step| step.tile()).count());
        let (mut turns, mut joined) =
            (Vec::<Turn>::with_capacity(moves.len()), layout.tiles().iter());
        let last_deed = moves.iter().rposition(|step| step.deed != Deed::Pass).unwrap_or(0);
        let is_over = first.outcome.finish.is_some();
        // Passes after a block may come in any order.
        for (index, &step) in
            moves.iter().enumerate().filter(|(index, _)| !is_over || *index <= last_deed)
        {
            while let Some(last) = turns.last()
                && let next = (last.step.seat
                    + usize::from(!matches!(last.step.deed, Deed::Draw(_))))
                    % players
                && next != step.seat
            {
                turns.push(Turn { step: Step::new(next, Deed::Pass), index: None, ..*last });
            }
            let (own, mut others) = (
                &reading.ends[index],
                best.readings.iter().map(|other| other.reading.ends.get(index)),
            );
            let is_sure = own.1.is_some() && others.clone().all(|other| other == Some(own));
            let are_numbers_sure =
                own.0.is_some() && others.all(|other| other.is_some_and(|other| other.0 == own.0));
            turns.push(Turn {
                step: named(step, &mut joined, &layout),
                index: Some(index),
                is_sure,
                are_numbers_sure,
            });
        }
        let known = |seat: usize| {
            deal.map(|deal| deal[seat].clone())
                .or_else(|| record.some_hands.get(seat).cloned().flatten())
        };
        let is_cut = best.is_past_limit || reading.refused.is_some();
        if let Some(last) = turns.last_mut().filter(|_| best.is_past_limit) {
            (last.is_sure, last.are_numbers_sure) = (false, false);
        }
        let history = History {
            rules: record.rules,
            dealt: (0..players).map(known).collect(),
            boneyard: record.boneyard.clone(),
            turns,
            remaining: if is_cut || first.outcome.false_remaining.is_some() {
                Vec::new()
            } else {
                record.remaining.clone()
            },
            first_seat,
            first_room: room,
            lacks_draws: best.readings.iter().any(|it| it.reading.lacks_draws(&it.outcome)),
            is_over,
            layout,
        };
        match (0..players).find(|&seat| deal.is_none() && !history.fits_hand(seat)) {
            Some(seat) => Err(NoValue::FalseHand(seat)),
            None => Ok(history),
        }
    }

    /// Whether a seat's tiles, if they are known, can be true beside the moves and the other hands.
    fn fits_hand(&self, seat: usize) -> bool {
        let Some(mut held) = self.dealt[seat].clone() else { return true };
        let is_once = |tile: &Tile| {
            self.dealt.iter().flatten().flatten().filter(|&other| other == tile).count() == 1
        };
        let mut fits = held.len() == self.rules.tiles_each(self.players())
            && held.iter().all(|tile| is_once(tile) && self.rules.set.contains(*tile));
        for (Turn { step, are_numbers_sure, .. }, layout) in self.tables() {
            let can_play = *are_numbers_sure && held.iter().any(|&tile| layout.takes(tile));
            fits &= match step.deed {
                Deed::Play(tile, _) => {
                    held.extract_if(.., |own| *own == tile).count()
                        == usize::from(step.seat == seat)
                }
                Deed::Draw(tile) if step.seat == seat => {
                    held.extend(tile);
                    !can_play && tile.is_some()
                }
                _ => step.seat != seat || !can_play,
            };
        }
        fits
    }

    /// The same with the order in which the boneyard is drawn: all of it, or the part that is left.
    #[must_use]
    pub fn with_boneyard(self, boneyard: Vec<Tile>) -> History {
        History { boneyard, ..self }
    }

    /// The same with this seat to lead, if nobody has and the rules let anyone. Otherwise seat 0 does.
    #[must_use]
    pub fn led_by(self, seat: usize) -> History {
        History { first_seat: seat.min(self.players() - 1), ..self }
    }

    /// How many seats there are.
    pub fn players(&self) -> usize {
        self.dealt.len()
    }

    /// The rules of the hand.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The tiles on the table.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(super) fn leader(&self) -> usize {
        self.turns.first().map_or(self.first_seat, |turn| turn.step.seat)
    }

    /// Whose turn it is; nobody's once the hand is over.
    pub fn to_move(&self) -> Option<usize> {
        let next = |step: Step| {
            (step.seat + usize::from(!matches!(step.deed, Deed::Draw(_)))) % self.players()
        };
        let opener = || self.dealt_round().ok()?.turn();
        self.turns
            .last()
            .map(|turn| next(turn.step))
            .or_else(opener)
            .or(Some(self.first_seat))
            .filter(|_| !self.is_over)
    }

    /// Each turn, with the table before it.
    pub(super) fn tables(&self) -> impl Iterator<Item = (&Turn, Layout)> {
        self.turns.iter().scan(Layout::new(self.rules.set, self.rules.fives), |layout, turn| {
            let before = layout.clone();
            if let Deed::Play(tile, on) = turn.step.deed {
                layout.lay(tile, before.ends_for(tile, on).next());
            }
            Some((turn, before))
        })
    }

    /// A seat's tiles after so many turns, if they are known.
    pub(super) fn held(&self, seat: usize, turns: usize) -> Option<Vec<Tile>> {
        let mut held = self.dealt.get(seat)?.clone()?;
        for step in
            self.turns[..turns].iter().map(|turn| turn.step).filter(|step| step.seat == seat)
        {
            match step.deed {
                Deed::Draw(tile) => held.push(tile?),
                _ => held.retain(|&tile| Some(tile) != step.tile()),
            }
        }
        Some(held)
    }

    pub(super) fn draws(&self, turns: usize) -> impl Iterator<Item = Option<Tile>> {
        self.turns[..turns].iter().filter_map(|turn| {
            if let Deed::Draw(tile) = turn.step.deed { Some(tile) } else { None }
        })
    }

    /// How many tiles can be drawn after so many turns.
    pub(super) fn drawable(&self, turns: usize) -> usize {
        let gone =
            self.players() * self.rules.tiles_each(self.players()) + self.draws(turns).count();
        let left =
            self.rules.set.tiles().count().saturating_sub(gone).saturating_sub(self.rules.reserve);
        if self.rules.drawing { left } else { 0 }
    }

    /// What each side lacks of the target after so many turns, where the hand goes on.
    pub(super) fn room(&self, turns: usize) -> Room {
        let moves = Vec::from_iter(self.turns[..turns].iter().map(|turn| turn.step));
        let paid = sums(&for_passes(&self.rules, self.players(), &moves, true, self.first_room));
        std::array::from_fn(|side| self.first_room[side] - paid[side])
    }

    /// The last move after which the ends are not known, if they are not known now.
    pub(super) fn check_ends(&self) -> Result<(), NoValue> {
        let unsure = self
            .turns
            .iter()
            .rev()
            .take_while(|turn| !turn.is_sure)
            .filter_map(|turn| turn.index)
            .last();
        unsure.map_or(Ok(()), |index| Err(NoValue::UnnamedEnd(index)))
    }

    /// Every move of the seat whose turn it is, if its tiles and the ends are known. A draw names no tile.
    pub fn legal_moves(&self) -> Option<Vec<Step>> {
        let Some(seat) = self.to_move() else { return Some(Vec::new()) };
        let mut held = self.held(seat, self.turns.len()).filter(|_| self.check_ends().is_ok())?;
        if self.turns.is_empty() && self.rules.opener == Opener::HighestDouble {
            held = Vec::from_iter(self.dealt_round().ok()?.legal_moves().first()?.tile());
        }
        let mut moves = plays(&self.layout, &self.rules, seat, held.into_iter());
        let other = if self.drawable(self.turns.len()) > 0 { Deed::Draw(None) } else { Deed::Pass };
        moves.extend(moves.is_empty().then_some(Step::new(seat, other)));
        Some(moves)
    }

    fn dealt_round(&self) -> Result<Round, NoValue> {
        let hand = |(seat, hand): (usize, &Option<Vec<Tile>>)| {
            hand.clone().ok_or(NoValue::UnknownHand(seat))
        };
        let hands: Vec<_> = self.dealt.iter().enumerate().map(hand).collect::<Result<_, _>>()?;
        Round::deal(self.rules, &hands).map_err(NoValue::BadDeal)
    }

    /// The whole boneyard of the deal in its order, as far as that matters after so many turns.
    pub(super) fn order(&self, turns: usize) -> Result<Vec<Tile>, NoValue> {
        if let sides @ 3.. = self.rules.sides(self.players()) {
            return Err(NoValue::Sides(sides));
        }
        let undealt = self.dealt_round()?.boneyard().to_vec();
        let mut order = Vec::from_iter(self.draws(self.turns.len()).flatten());
        let given = self.boneyard.strip_prefix(&order[..]).unwrap_or(&self.boneyard);
        let is_open = given.is_empty()
            && undealt.len() > order.len() + 1
            && self.drawable(self.turns.len()) > 0;
        let is_given = !given.is_empty() && self.rules.drawing;
        order.extend(if is_given {
            given.to_vec()
        } else {
            undealt.iter().copied().filter(|tile| !order.contains(tile)).collect()
        });
        match order.len() == undealt.len() && undealt.iter().all(|tile| order.contains(tile)) {
            _ if is_open && self.drawable(turns) > 0 => Err(NoValue::UnknownOrder),
            true => Ok(order),
            false => Err(NoValue::FalseOrder),
        }
    }

    /// Whether the hand has a value from its deal on.
    ///
    /// # Errors
    ///
    /// Why it has none.
    pub fn check_value(&self) -> Result<(), NoValue> {
        self.order(0).map(drop)
    }

    /// The position now, and the order of its boneyard.
    pub(super) fn open_hands(&self) -> Result<(Round, Vec<Tile>), NoValue> {
        let order = match self.order(self.turns.len()) {
            Err(NoValue::UnknownOrder) if self.is_over => Vec::new(),
            order => order?,
        };
        let mut round = self.dealt_round()?.in_match(self.leader(), self.first_room);
        for turn in &self.turns {
            round.apply(turn.step).map_err(|_| NoValue::FalseHand(turn.step.seat))?;
        }
        let is_surely_over = self.is_over
            && self.turns.last().is_some_and(|turn| round.held(turn.step.seat).is_empty());
        self.check_ends()
            .or_else(|why| if is_surely_over { Ok(()) } else { Err(why) })
            .map(|()| (round, order))
    }
}
