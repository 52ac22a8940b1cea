//! A hand in a single line, move by move.

use std::sync::OnceLock;

use crate::dominoes::{
    DealError, Deed, HandResult, MoveError, On, Round, Rules, Step, Tile, Train,
};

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

impl From<Move> for Step {
    fn from(Move { seat, action }: Move) -> Step {
        Step::new(
            seat,
            match action {
                Action::Play { tile, on } => Deed::Play(tile, on.map(On::Number)),
                Action::Pass => Deed::Pass,
                Action::Draw(tile) => Deed::Draw(Some(tile)),
            },
        )
    }
}

impl Move {
    /// The same move with its end as a number. A draw of no tile, which no round makes, has none.
    fn of(Step { seat, deed, .. }: Step) -> Option<Move> {
        let action = match deed {
            Deed::Play(tile, on) => {
                Action::Play { tile, on: on.and_then(|on| on.covered_by(tile)) }
            }
            Deed::Pass => Action::Pass,
            Deed::Draw(tile) => Action::Draw(tile?),
        };
        Some(Move { seat, action })
    }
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
#[derive(Clone, Debug)]
pub struct Hand {
    round: Round,
    /// The round's layout as a line. It is made when first asked for, and then kept up to date.
    train: OnceLock<Box<Train>>,
}

impl PartialEq for Hand {
    fn eq(&self, other: &Hand) -> bool {
        self.round == other.round
    }
}

impl Eq for Hand {}

impl Hand {
    /// Starts a hand with each seat's tiles. The rest of the set is the boneyard.
    pub fn deal(rules: Rules, hands: &[impl AsRef<[Tile]>]) -> Result<Hand, DealError> {
        if rules.fives.is_some() {
            return Err(DealError::NotALine);
        }
        Ok(Hand { round: Round::deal(rules, hands)?, train: OnceLock::new() })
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
    pub fn apply(&mut self, next: Move) -> Result<(), MoveError> {
        self.round.apply_as_given(next.into())?;
        if let (Action::Play { tile, on }, Some(train)) = (next.action, self.train.get_mut()) {
            let laid = match on {
                Some(number) => train.play_on(tile, number),
                None => train.play(tile),
            };
            debug_assert!(laid.is_ok(), "the round took the tile, so the train must");
        }
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.train.take();
        self.round.undo().and_then(Move::of)
    }

    /// Every move that [`Hand::apply`] accepts, with each play naming its end.
    ///
    /// A seat that must draw has one move for each tile of the boneyard.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.round.legal_moves().into_iter().filter_map(Move::of).collect()
    }

    /// The tiles of a seat that the train would take now, in the order that it got them.
    pub fn playable(&self, seat: usize) -> impl Iterator<Item = Tile> + '_ {
        self.round.playable(seat)
    }

    /// Whose turn it is: nobody's while anyone may open, or once the hand is over.
    pub fn turn(&self) -> Option<usize> {
        self.round.turn()
    }

    /// The result, once the hand is over.
    pub fn result(&self) -> Option<HandResult> {
        self.round.result()
    }

    /// The tiles that a seat holds.
    pub fn held(&self, seat: usize) -> &[Tile] {
        self.round.held(seat)
    }

    /// The tiles that were neither dealt nor drawn, in ascending order.
    pub fn boneyard(&self) -> &[Tile] {
        self.round.boneyard()
    }

    /// The tiles on the table.
    pub fn train(&self) -> &Train {
        self.train.get_or_init(|| Box::new(self.round.layout().to_train()))
    }

    /// How many seats there are.
    pub fn players(&self) -> usize {
        self.round.dealt().len()
    }

    /// The rules of this hand.
    pub fn rules(&self) -> Rules {
        self.round.rules()
    }
}
