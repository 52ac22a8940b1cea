//! A match, move by move, that deals its own tiles.

use super::lead::next_leader;
use super::record::MatchRecord;
use crate::dominoes::random::shuffle;
use crate::dominoes::seats::tiles_undealt;
use crate::dominoes::{
    Claim, DealError, Deed, History, Layout, MoveError, NextLead, Round, RoundRecord, Rules, Step,
    Tile,
};

/// A match from the first deal to the target. It shuffles, deals each hand as the last one ends,
/// and chooses the tile of each draw. A refused move changes nothing.
///
/// Where the rules let anyone lead, seat 0 leads the first hand, and the next seat each later one.
/// Where either partner may, it is the one that went out, or else the next of them after the last leader.
/// A seed gives the same deals in every release, and to anyone who knows it.
///
/// ```
/// use linecall::dominoes::{Fives, Match, NextLead, audit_match};
///
/// let mut game = Match::new(Fives::AllFives.into(), 2, 100, NextLead::Winner, 7)?;
/// while let Some(seat) = game.turn() {
///     let best = game.view(seat).legal_moves.into_iter().max_by_key(|next| next.score);
///     game.apply(best.unwrap())?;
/// }
/// assert_eq!(audit_match(&game.record()).winner, game.winner());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    target: u32,
    next_lead: NextLead,
    random: u64,
    /// The last is being played.
    rounds: Vec<Round>,
    /// The boneyard of each at its deal, in the order in which it is drawn.
    boneyards: Vec<Vec<Tile>>,
    totals: Vec<u32>,
}

/// All that one seat may know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatView {
    /// Which hand of the match this is, from 0.
    pub round: usize,
    /// Whose turn it is; nobody's once the match is over.
    pub turn: Option<usize>,
    /// Its own tiles.
    pub held: Vec<Tile>,
    /// How many tiles each seat holds.
    pub tiles_held: Vec<usize>,
    /// How many are in the boneyard.
    pub boneyard: usize,
    /// The tiles on the table.
    pub layout: Layout,
    /// The moves of this hand, without the tiles that others drew.
    pub moves: Vec<Step>,
    /// What it may do, if it is its turn.
    pub legal_moves: Vec<Step>,
    /// What each side has.
    pub totals: Vec<u32>,
}

/// The hand that is being played, with the order of its boneyard.
impl From<&Match> for History {
    fn from(game: &Match) -> History {
        History::from(game.round())
            .with_boneyard(game.boneyards.last().cloned().unwrap_or_default())
    }
}

impl Match {
    /// Deals the first hand. The first side to reach `target`, or 1 if that is 0, wins.
    ///
    /// # Errors
    ///
    /// If the rules are not for so many players, or the set is too small for them.
    pub fn new(
        rules: Rules,
        players: usize,
        target: u32,
        next_lead: NextLead,
        seed: u64,
    ) -> Result<Match, DealError> {
        tiles_undealt(&rules, players)?;
        let totals = vec![0; rules.sides(players)];
        let mut game = Match {
            target: target.max(1),
            next_lead,
            random: seed,
            rounds: Vec::new(),
            boneyards: Vec::new(),
            totals,
        };
        game.deal(rules, players, 0)?;
        Ok(game)
    }

    fn deal(&mut self, rules: Rules, players: usize, leader: usize) -> Result<(), DealError> {
        let mut tiles: Vec<_> = rules.set.tiles().collect();
        shuffle(&mut tiles, &mut self.random);
        self.boneyards.push(tiles.drain(players * rules.tiles_each(players)..).rev().collect());
        let hands: Vec<_> = tiles.chunks(rules.tiles_each(players)).collect();
        let room = std::array::from_fn(|side| self.target - self.totals.get(side).unwrap_or(&0));
        self.rounds
            .push(Round::deal(rules.of_hand(self.rounds.len()), &hands)?.in_match(leader, room));
        Ok(())
    }

    /// Makes a move, and returns it as [`Round::apply`] does. A draw must name no tile.
    ///
    /// # Errors
    ///
    /// If the rules refuse it, or the match is over.
    pub fn apply(&mut self, mut step: Step) -> Result<Step, MoveError> {
        let is_over = self.winner().is_some();
        let round = self.rounds.last_mut().filter(|_| !is_over).ok_or(MoveError::HandOver)?;
        if let Deed::Draw(tile) = &mut step.deed {
            let next = self
                .boneyards
                .last()
                .and_then(|order| order.get(order.len() - round.boneyard().len()));
            *tile = next.copied().filter(|_| tile.is_none());
        }
        let (made, rules) = (round.apply(step)?, round.rules());
        for ((total, scored), room) in self.totals.iter_mut().zip(round.scored()).zip(round.room) {
            *total = (self.target - room).saturating_add(*scored);
        }

        let side = rules.side_of(made.seat);
        let Some(result) = round.result().filter(|_| self.totals[side] < self.target) else {
            return Ok(made);
        };
        result
            .winner
            .into_iter()
            .for_each(|side| self.totals[side] = self.totals[side].saturating_add(result.points));
        let players = round.dealt().len();
        let leader = next_leader(
            self.next_lead,
            &rules,
            players,
            round.moves()[0].seat,
            Some(result.finish),
            result.winner,
        );
        if self.winner().is_none() {
            // The same rules allowed the first deal.
            self.deal(rules, players, leader).map_err(|_| MoveError::HandOver)?;
        }
        Ok(made)
    }

    /// Every move of the seat whose turn it is, with what each would score.
    pub fn legal_moves(&self) -> Vec<Step> {
        let hide = |step: Step| {
            if let Deed::Draw(_) = step.deed {
                Step::new(step.seat, Deed::Draw(None))
            } else {
                step
            }
        };
        let mut moves: Vec<_> =
            self.turn().into_iter().flat_map(|_| self.round().legal_moves()).map(hide).collect();
        moves.dedup();
        moves
    }

    /// What a seat may know, and nothing else.
    pub fn view(&self, seat: usize) -> SeatView {
        let round = self.round();
        let hide = |&step: &Step| match step.deed {
            Deed::Draw(_) if step.seat != seat => Step::new(step.seat, Deed::Draw(None)),
            _ => step,
        };
        SeatView {
            round: self.rounds.len() - 1,
            turn: self.turn(),
            held: round.held(seat).into(),
            tiles_held: (0..round.dealt().len()).map(|seat| round.held(seat).len()).collect(),
            boneyard: round.boneyard().len(),
            layout: round.layout().clone(),
            moves: round.moves().iter().map(hide).collect(),
            legal_moves: if self.turn() == Some(seat) { self.legal_moves() } else { Vec::new() },
            totals: self.totals.clone(),
        }
    }

    /// Whose turn it is; nobody's once the match is over.
    pub fn turn(&self) -> Option<usize> {
        self.round().turn().filter(|_| self.winner().is_none())
    }

    /// The side that has reached the target.
    pub fn winner(&self) -> Option<usize> {
        self.totals.iter().position(|&total| total >= self.target)
    }

    /// What each side has.
    pub fn totals(&self) -> &[u32] {
        &self.totals
    }

    /// The hand that is being played, or that ended the match. It shows every seat's tiles.
    pub fn round(&self) -> &Round {
        &self.rounds[self.rounds.len() - 1]
    }

    /// The match so far, with every end, score and result written down, and the order of each boneyard.
    pub fn record(&self) -> MatchRecord {
        let written = |(round, boneyard): (&Round, &Vec<Tile>)| {
            let claim = round.result().map_or(Claim::default(), |result| Claim {
                winner: Some(result.winner),
                points: Some(result.points.into()),
            });
            RoundRecord {
                claim,
                boneyard: if round.rules().drawing { boneyard.clone() } else { Vec::new() },
                ..RoundRecord::new(
                    Rules { hand_bonus: 0, ..self.rounds[0].rules() },
                    0,
                    round.moves().into(),
                )
                .dealt(round.dealt().into())
            }
        };
        let record = MatchRecord::new(
            Some(self.target),
            self.next_lead,
            self.rounds.iter().zip(&self.boneyards).map(written).collect(),
        );
        MatchRecord {
            winner: self.winner(),
            totals: Some(self.totals.iter().map(|&total| total.into()).collect()),
            ..record
        }
    }
}
