//! A whole hand, move by move.

pub(super) mod errors;
pub(super) mod history;
pub(super) mod record;
pub(super) mod rules;
pub(super) mod score;
pub(super) mod seats;

use super::{DealError, HandResult, MoveError, Rules, Tile, Train};
use history::History;
use seats::{Ground, Seats};

/// What a seat does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Lays a tile.
    Play {
        /// The tile.
        tile: Tile,
        /// The number that it covers.
        on: Option<u8>,
    },
    /// Gives up the turn.
    Pass,
    /// Takes this tile from the boneyard, and keeps the turn.
    Draw(Tile),
}

/// A seat and what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Who moves.
    pub seat: usize,
    /// What they do.
    pub action: Action,
}

/// A hand in a single line, from the deal to the score. A refused move changes nothing.
///
/// ```
/// use linecall::dominoes::{Hand, MoveError, Rules, Setting, Tile};
///
/// let [a, b, c, d] = [[6, 6], [1, 2], [6, 4], [0, 3]].map(|[a, b]| Tile::new(a, b).unwrap());
/// let rules = Rules::default().with(Setting::HandSize(2));
/// let mut hand = Hand::deal(rules, &[[a, b], [c, d]])?;
/// hand.play(0, a, None)?;
/// assert_eq!(hand.pass(1), Err(MoveError::PassWithPlay(c)));
/// hand.play(1, c, None)?;
/// assert_eq!(hand.result().map(|result| result.winner), Some(None)); // blocked, 3 pips each
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hand {
    seats: Seats,
    train: Train,
    history: History<Move>,
}

impl Hand {
    /// Starts a hand with each seat's tiles. The rest of the set is the boneyard.
    pub fn deal(rules: Rules, hands: &[impl AsRef<[Tile]>]) -> Result<Hand, DealError> {
        if rules.fives.is_some() {
            return Err(DealError::NotALine);
        }
        let seats = Seats::deal(rules, hands)?;
        Ok(Hand { history: History::new(&seats), seats, train: Train::new(rules.set) })
    }

    /// Lays a tile. `on`, the number covered, is needed only if the tile matches two different ends.
    pub fn play(&mut self, seat: usize, tile: Tile, on: Option<u8>) -> Result<(), MoveError> {
        self.apply(Move { seat, action: Action::Play { tile, on } })
    }

    /// Passes, for a seat that can neither play nor draw.
    pub fn pass(&mut self, seat: usize) -> Result<(), MoveError> {
        self.apply(Move { seat, action: Action::Pass })
    }

    /// Takes a tile of the boneyard, for a seat that cannot play. The caller does the shuffling.
    pub fn draw(&mut self, seat: usize, tile: Tile) -> Result<(), MoveError> {
        self.apply(Move { seat, action: Action::Draw(tile) })
    }

    /// Makes any move.
    pub fn apply(&mut self, Move { seat, action }: Move) -> Result<(), MoveError> {
        match action {
            Action::Play { tile, on } => {
                self.seats.play(seat, tile, &mut self.train, |train| lay(train, tile, on))
            }
            Action::Pass => self.seats.pass(seat, &self.train),
            Action::Draw(tile) => self.seats.draw(seat, Some(tile), &self.train),
        }?;
        self.history.moves.push(Move { seat, action });
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let (seats, moves, last) = self.history.rewind()?;
        (self.train, self.seats) = (Train::new(seats.rules.set), seats);
        moves.into_iter().try_for_each(|next| self.apply(next)).ok().map(|()| last)
    }

    /// Every move that [`Hand::apply`] accepts, with each play naming its end.
    ///
    /// A seat that must draw has one move for each tile of the boneyard.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for seat in self.seats.movers() {
            let mut actions = Vec::new();
            for tile in self.playable(seat) {
                match self.train.open_numbers() {
                    None => actions.push(Action::Play { tile, on: None }),
                    Some(open) => {
                        let covered = open.into_iter().filter(|&end| tile.other(end).is_some());
                        actions.extend(covered.map(|end| Action::Play { tile, on: Some(end) }));
                    }
                }
            }
            actions.dedup();
            if actions.is_empty() && self.seats.can_draw() {
                actions.extend(self.boneyard().iter().copied().map(Action::Draw));
            } else if actions.is_empty() {
                actions.push(Action::Pass);
            }
            moves.extend(actions.into_iter().map(|action| Move { seat, action }));
        }
        moves
    }

    /// The tiles of a seat that the train would take now, in the order that it got them.
    pub fn playable(&self, seat: usize) -> impl Iterator<Item = Tile> + '_ {
        self.seats.playable(seat, &self.train)
    }

    /// Whose turn it is: nobody's while anyone may open, or once the hand is over.
    pub fn turn(&self) -> Option<usize> {
        self.seats.turn.filter(|_| self.result().is_none())
    }

    /// The result, once the hand is over.
    pub fn result(&self) -> Option<HandResult> {
        self.seats.result
    }

    /// The tiles that a seat holds.
    pub fn held(&self, seat: usize) -> &[Tile] {
        self.seats.held(seat)
    }

    /// The tiles that were neither dealt nor drawn, in ascending order.
    pub fn boneyard(&self) -> &[Tile] {
        &self.seats.boneyard
    }

    /// The tiles on the table.
    pub fn train(&self) -> &Train {
        &self.train
    }

    /// How many seats there are.
    pub fn players(&self) -> usize {
        self.seats.held.len()
    }

    /// The rules of this hand.
    pub fn rules(&self) -> Rules {
        self.seats.rules
    }
}

fn lay(train: &mut Train, tile: Tile, on: Option<u8>) -> Result<(), MoveError> {
    let laid = match on {
        Some(number) => train.play_on(tile, number),
        None if train.open_numbers() == Some(tile.numbers()) && !tile.is_double() => {
            return Err(MoveError::EndNotNamed);
        }
        None => train.play(tile),
    };
    laid.map_err(|_| MoveError::NoMatch)
}

impl Ground for Train {
    fn takes(&self, tile: Tile) -> bool {
        self.fits(tile)
    }

    fn is_capicua(&self, tile: Tile) -> bool {
        !tile.is_double()
            && self
                .open_numbers()
                .is_some_and(|ends| ends.iter().all(|&end| tile.other(end).is_some()))
    }
}
