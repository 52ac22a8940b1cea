//! A whole hand, move by move.

pub(super) mod audit;
pub(super) mod errors;
pub(super) mod rules;
pub(super) mod score;

use super::{DealError, Finish, HandResult, MoveError, Opener, Rules, Tile, Train};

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

/// A hand of dominoes from the deal to the score. A refused move changes nothing.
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
    rules: Rules,
    held: Vec<Vec<Tile>>,
    boneyard: Vec<Tile>,
    train: Train,
    turn: Option<usize>,
    /// The tile that must be played first, until it is.
    lead: Option<Tile>,
    result: Option<HandResult>,
}

impl Hand {
    /// Starts a hand with each seat's tiles. The rest of the set is the boneyard.
    pub fn deal(rules: Rules, hands: &[impl AsRef<[Tile]>]) -> Result<Hand, DealError> {
        let players = if rules.teams { 4..=4 } else { 2..=4 };
        if !players.contains(&hands.len()) {
            return Err(DealError::Players(hands.len()));
        }
        let expected = rules.tiles_each(hands.len());
        if expected == 0 {
            return Err(DealError::NoTiles);
        }
        let mut boneyard: Vec<Tile> = rules.set.tiles().collect();
        let mut held = Vec::new();
        for (seat, tiles) in hands.iter().map(AsRef::as_ref).enumerate() {
            if tiles.len() != expected {
                return Err(DealError::HandSize { seat, found: tiles.len(), expected });
            }
            for &tile in tiles {
                if !rules.set.contains(tile) {
                    return Err(DealError::OutsideSet(tile));
                }
                let index = boneyard.binary_search(&tile).map_err(|_| DealError::Repeated(tile))?;
                boneyard.remove(index);
            }
            held.push(tiles.to_vec());
        }
        let lead = match rules.opener {
            Opener::Any => None,
            Opener::HighestDouble => {
                let dealt = held.iter().flatten().copied();
                dealt.max_by_key(|tile| (tile.is_double(), tile.pips(), tile.numbers()[1]))
            }
        };
        let turn = lead.and_then(|lead| held.iter().position(|tiles| tiles.contains(&lead)));
        Ok(Hand { rules, held, boneyard, train: Train::new(rules.set), turn, lead, result: None })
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
        self.check_turn(seat, action)?;
        match action {
            Action::Play { tile, on } => self.lay(seat, tile, on)?,
            Action::Pass => self.check_pass(seat)?,
            Action::Draw(tile) => self.take(seat, tile)?,
        }
        if !matches!(action, Action::Draw(_)) {
            self.turn = Some((seat + 1) % self.players());
        }
        self.lead = None;
        let is_stuck = |seat| self.playable(seat).next().is_none();
        let finish = if self.held[seat].is_empty() {
            Some(Finish::Out(seat))
        } else {
            (!self.can_draw() && (0..self.players()).all(is_stuck)).then_some(Finish::Blocked)
        };
        self.result = finish.map(|finish| score::score(&self.rules, &self.held, finish));
        Ok(())
    }

    /// Every move that [`Hand::apply`] accepts, with each play naming its end.
    ///
    /// A seat that must draw has one move for each tile of the boneyard.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        let seats = (0..self.players()).filter(|&seat| self.turn.is_none_or(|turn| turn == seat));
        for seat in seats.filter(|_| self.result.is_none()) {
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
            if actions.is_empty() && self.can_draw() {
                actions.extend(self.boneyard.iter().copied().map(Action::Draw));
            } else if actions.is_empty() {
                actions.push(Action::Pass);
            }
            moves.extend(actions.into_iter().map(|action| Move { seat, action }));
        }
        moves
    }

    /// The tiles of a seat that the train would take now, in the order that it got them.
    pub fn playable(&self, seat: usize) -> impl Iterator<Item = Tile> + '_ {
        let fits = |tile: &Tile| self.lead.map_or(self.train.fits(*tile), |lead| lead == *tile);
        self.held(seat).iter().copied().filter(fits)
    }

    /// Whose turn it is: nobody's while anyone may open, or once the hand is over.
    pub fn turn(&self) -> Option<usize> {
        self.turn.filter(|_| self.result.is_none())
    }

    /// The result, once the hand is over.
    pub fn result(&self) -> Option<HandResult> {
        self.result
    }

    /// The tiles that a seat holds.
    pub fn held(&self, seat: usize) -> &[Tile] {
        self.held.get(seat).map_or(&[], Vec::as_slice)
    }

    /// The tiles that were neither dealt nor drawn, in ascending order.
    pub fn boneyard(&self) -> &[Tile] {
        &self.boneyard
    }

    /// The tiles on the table.
    pub fn train(&self) -> &Train {
        &self.train
    }

    /// How many seats there are.
    pub fn players(&self) -> usize {
        self.held.len()
    }

    /// The rules of this hand.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    fn can_draw(&self) -> bool {
        self.rules.drawing && self.boneyard.len() > self.rules.reserve
    }

    fn check_turn(&self, seat: usize, action: Action) -> Result<(), MoveError> {
        if self.result.is_some() {
            return Err(MoveError::HandOver);
        }
        if let (Some(lead), Some(opener)) = (self.lead, self.turn)
            && (seat != opener || !matches!(action, Action::Play { tile, .. } if tile == lead))
        {
            return Err(MoveError::WrongOpener { seat: opener, tile: lead });
        }
        match self.turn {
            _ if seat >= self.players() => Err(MoveError::NoSuchSeat),
            Some(turn) if turn != seat => Err(MoveError::OutOfTurn(turn)),
            _ => Ok(()),
        }
    }

    fn lay(&mut self, seat: usize, tile: Tile, on: Option<u8>) -> Result<(), MoveError> {
        let index = self.held[seat].iter().position(|&held| held == tile);
        let index = index.ok_or(MoveError::NotInHand)?;
        let laid = match on {
            Some(number) => self.train.play_on(tile, number),
            None if self.train.open_numbers() == Some(tile.numbers()) && !tile.is_double() => {
                return Err(MoveError::EndNotNamed);
            }
            None => self.train.play(tile),
        };
        laid.map_err(|_| MoveError::NoMatch)?;
        self.held[seat].remove(index);
        Ok(())
    }

    fn check_pass(&self, seat: usize) -> Result<(), MoveError> {
        match self.playable(seat).next() {
            Some(tile) => Err(MoveError::PassWithPlay(tile)),
            None if self.can_draw() => Err(MoveError::PassWithDraw),
            None => Ok(()),
        }
    }

    fn take(&mut self, seat: usize, tile: Tile) -> Result<(), MoveError> {
        if !self.rules.drawing {
            return Err(MoveError::NoDrawing);
        }
        if let Some(playable) = self.playable(seat).next() {
            return Err(MoveError::DrawWithPlay(playable));
        }
        if !self.can_draw() {
            return Err(MoveError::BoneyardSpent);
        }
        let index = self.boneyard.binary_search(&tile).map_err(|_| MoveError::NotInBoneyard)?;
        self.held[seat].push(self.boneyard.remove(index));
        Ok(())
    }
}
