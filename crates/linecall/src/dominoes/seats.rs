//! Turns, draws and the end of a hand, whatever shape the tiles are laid in.

use super::errors::{DealError, MoveError};
use super::rules::{Opener, Rules};
use super::score::{Course, Finish, HandResult, LastTile, score};
use super::{Layout, Tile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Seats {
    pub(super) rules: Rules,
    pub(super) held: Vec<Vec<Tile>>,
    pub(super) boneyard: Vec<Tile>,
    pub(super) turn: Option<usize>,
    /// The tile that must be played first, until it is.
    lead: Option<Tile>,
    pub(super) course: Course,
    pub(super) result: Option<HandResult>,
}

pub(super) fn pips_of(tiles: &[Tile]) -> u32 {
    tiles.iter().map(|tile| tile.pips()).sum()
}

/// The tile that ranks highest opens under [`Opener::HighestDouble`].
pub(super) fn rank(tile: Tile) -> (bool, u32, u8) {
    (tile.is_double(), tile.pips(), tile.numbers()[1])
}

/// How many tiles each of so many players is dealt, if the rules are for them.
pub(super) fn tiles_each(rules: &Rules, players: usize) -> Result<usize, DealError> {
    if !(if rules.teams { 4..=4 } else { 2..=4 }).contains(&players) {
        return Err(DealError::Players(players));
    }
    Some(rules.tiles_each(players)).filter(|&tiles| tiles > 0).ok_or(DealError::NoTiles)
}

/// How many tiles of the set are left after a deal to so many players.
pub(super) fn tiles_undealt(rules: &Rules, players: usize) -> Result<usize, DealError> {
    let dealt = tiles_each(rules, players)?.saturating_mul(players);
    rules.set.tiles().count().checked_sub(dealt).ok_or(DealError::SetTooSmall)
}

impl Seats {
    pub(super) fn deal(rules: Rules, hands: &[impl AsRef<[Tile]>]) -> Result<Seats, DealError> {
        let expected = tiles_each(&rules, hands.len())?;
        let mut boneyard = Vec::with_capacity(rules.set.tiles().count());
        rules.set.tiles().for_each(|tile| boneyard.push(tile));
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
            Opener::HighestDouble => held.iter().flatten().copied().max_by_key(|&tile| rank(tile)),
        };
        let turn = lead.and_then(|lead| held.iter().position(|tiles| tiles.contains(&lead)));
        Ok(Seats { rules, held, boneyard, turn, lead, course: Course::default(), result: None })
    }

    pub(super) fn held(&self, seat: usize) -> &[Tile] {
        self.held.get(seat).map_or(&[], Vec::as_slice)
    }

    pub(super) fn playable<'a>(
        &'a self,
        seat: usize,
        layout: &'a Layout,
    ) -> impl Iterator<Item = Tile> + 'a {
        let fits =
            |tile: &Tile| self.lead.map_or_else(|| layout.takes(*tile), |lead| lead == *tile);
        self.held(seat).iter().copied().filter(fits)
    }

    /// The seats that may move now.
    pub(super) fn movers(&self) -> impl Iterator<Item = usize> {
        (0..self.held.len())
            .filter(|&seat| self.result.is_none() && self.turn.is_none_or(|turn| turn == seat))
    }

    pub(super) fn can_draw(&self) -> bool {
        self.rules.drawing && self.boneyard.len() > self.rules.reserve
    }

    /// `lay` puts the tile on the table, or refuses it and changes nothing.
    pub(super) fn play(
        &mut self,
        seat: usize,
        tile: Tile,
        layout: &mut Layout,
        lay: impl FnOnce(&mut Layout) -> Result<(), MoveError>,
    ) -> Result<(), MoveError> {
        self.check_turn(seat, Some(tile))?;
        let index =
            self.held[seat].iter().position(|&held| held == tile).ok_or(MoveError::NotInHand)?;
        let open = layout.open_numbers();
        lay(layout)?;
        self.course.note_tile(&self.rules, seat);
        self.held[seat].remove(index);
        (self.turn, self.lead) = (Some((seat + 1) % self.held.len()), None);
        if self.held[seat].is_empty() {
            self.end(Finish::Out(seat), LastTile::of(&self.rules, tile, open));
        } else {
            self.end_if_blocked(layout);
        }
        Ok(())
    }

    pub(super) fn pass(&mut self, seat: usize, layout: &Layout) -> Result<(), MoveError> {
        self.check_turn(seat, None)?;
        match self.playable(seat, layout).next() {
            Some(tile) => return Err(MoveError::PassWithPlay(tile)),
            None if self.can_draw() => return Err(MoveError::PassWithDraw),
            None => {}
        }
        self.turn = Some((seat + 1) % self.held.len());
        Ok(())
    }

    pub(super) fn draw(
        &mut self,
        seat: usize,
        tile: Option<Tile>,
        layout: &Layout,
    ) -> Result<(), MoveError> {
        self.check_turn(seat, None)?;
        if !self.rules.drawing {
            return Err(MoveError::NoDrawing);
        }
        if let Some(playable) = self.playable(seat, layout).next() {
            return Err(MoveError::DrawWithPlay(playable));
        }
        if !self.can_draw() {
            return Err(MoveError::BoneyardSpent);
        }
        let index = tile
            .and_then(|tile| self.boneyard.binary_search(&tile).ok())
            .ok_or(MoveError::NotInBoneyard)?;
        self.held[seat].push(self.boneyard.remove(index));
        self.end_if_blocked(layout);
        Ok(())
    }

    fn end_if_blocked(&mut self, layout: &Layout) {
        if !self.can_draw() && !self.held.iter().flatten().any(|&tile| layout.takes(tile)) {
            self.end(Finish::Blocked, LastTile::default());
        }
    }

    fn end(&mut self, finish: Finish, last_tile: LastTile) {
        let pips: [u32; 4] = std::array::from_fn(|seat| pips_of(self.held(seat)));
        let pips = &pips[..self.held.len()];
        self.result = Some(score(&self.rules, pips, finish, last_tile, self.course));
    }

    fn check_turn(&self, seat: usize, laid: Option<Tile>) -> Result<(), MoveError> {
        if self.result.is_some() {
            return Err(MoveError::HandOver);
        }
        if let (Some(lead), Some(opener)) = (self.lead, self.turn)
            && (seat != opener || laid != Some(lead))
        {
            return Err(MoveError::WrongOpener { seat: opener, tile: lead });
        }
        match self.turn {
            _ if seat >= self.held.len() => Err(MoveError::NoSuchSeat),
            Some(turn) if turn != seat => Err(MoveError::OutOfTurn(turn)),
            _ => Ok(()),
        }
    }
}
