//! A hand as a scorekeeper sees it, who knows no seat's tiles until they are laid.

use super::outcome::Outcome;
use super::step::Deed;
use crate::dominoes::hand::score::{Finish, final_points};
use crate::dominoes::hand::seats::{Ground, rank, tiles_undealt};
use crate::dominoes::layout::bits;
use crate::dominoes::{DealError, Layout, MoveError, Opener, Points, Rules, Tile};

/// A move that is illegal, and the later one that shows it, if that took one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Refusal {
    pub(super) index: usize,
    pub(super) why: MoveError,
    pub(super) proof: Option<usize>,
}

/// By passing, a seat said that it had none of the open numbers.
#[derive(Clone, Copy)]
struct Void {
    seat: usize,
    numbers: u32,
    /// The pass, or the move that skipped the seat.
    index: usize,
    is_written: bool,
}

#[derive(Clone)]
pub(super) struct Unseen {
    rules: Rules,
    /// How many tiles each seat holds, and how many are in the boneyard, unless draws are left out.
    tiles: Option<(Vec<usize>, usize)>,
    players: usize,
    turn: Option<usize>,
    /// The tiles that were seen to be drawn, and by whom.
    drawn: Vec<(Tile, usize)>,
    voids: Vec<Void>,
    /// How many seats have passed since the last tile.
    passes: usize,
    opening: Option<Tile>,
    pub(super) finish: Option<Finish>,
    pub(super) is_capicua: bool,
}

impl Unseen {
    pub(super) fn new(
        rules: Rules,
        players: usize,
        lacks_draws: bool,
    ) -> Result<Unseen, DealError> {
        let boneyard = tiles_undealt(&rules, players)?;
        let tiles = (!lacks_draws).then(|| (vec![rules.tiles_each(players); players], boneyard));
        let (drawn, voids) = Default::default();
        Ok(Unseen {
            rules,
            tiles,
            players,
            turn: None,
            drawn,
            voids,
            passes: 0,
            opening: None,
            finish: None,
            is_capicua: false,
        })
    }

    /// The numbers that each seat has said that it lacks.
    pub(super) fn voids(&self) -> [u32; 4] {
        let mut voids = [0; 4];
        self.voids.iter().for_each(|void| voids[void.seat] |= void.numbers);
        voids
    }

    fn must_draw(&self) -> bool {
        self.rules.drawing
            && self.tiles.as_ref().is_some_and(|(_, boneyard)| *boneyard > self.rules.reserve)
    }

    fn off_the_table(&self, layout: &Layout) -> impl Iterator<Item = Tile> {
        self.rules.set.tiles().filter(|&tile| layout.place_of(tile).is_none())
    }

    /// Whether every tile that fits could be out of play.
    fn may_be_blocked(&self, layout: &Layout) -> bool {
        let asleep = self.tiles.as_ref().map_or(self.rules.reserve, |(_, boneyard)| *boneyard);
        !layout.tiles().is_empty()
            && !self.must_draw()
            && self.off_the_table(layout).filter(|&tile| layout.takes(tile)).count() <= asleep
    }

    /// `lay` puts the tile of a play on the table, or says that it fits no end.
    pub(super) fn apply(
        &mut self,
        index: usize,
        seat: usize,
        deed: Deed,
        layout: &mut Layout,
        lay: impl FnOnce(&mut Layout) -> Result<(), MoveError>,
    ) -> Result<(), Refusal> {
        let now = |why| Refusal { index, why, proof: None };
        // A tile after a round of passes is no move after the end, but shows that one of them was false.
        let was_passed_out = self.passes >= self.players && matches!(deed, Deed::Play(..));
        if self.finish.is_some() && !was_passed_out {
            return Err(now(MoveError::HandOver));
        }
        if seat >= self.players {
            return Err(now(MoveError::NoSuchSeat));
        }
        while let Some(skipped) = self.turn.filter(|&turn| turn != seat) {
            self.pass(index, skipped, false, layout)
                .map_err(|_| now(MoveError::OutOfTurn(skipped)))?;
        }
        match deed {
            Deed::Pass => self.pass(index, seat, true, layout).map_err(now)?,
            Deed::Draw(tile) => self.draw(seat, tile, layout).map_err(now)?,
            Deed::Play(tile, _) => {
                if layout.place_of(tile).is_some() {
                    return Err(now(MoveError::AlreadyLaid));
                }
                if !self.rules.set.contains(tile)
                    || self.drawn.iter().any(|&(drawn, by)| drawn == tile && by != seat)
                {
                    return Err(now(MoveError::NotInHand));
                }
                self.is_capicua = layout.is_capicua(tile);
                lay(layout).map_err(now)?;
                self.check_earlier_moves(index, seat, tile)?;
                (self.turn, self.passes) = (Some((seat + 1) % self.players), 0);
                if let Some((held, _)) = &mut self.tiles {
                    held[seat] -= 1;
                    self.finish = (held[seat] == 0).then_some(Finish::Out(seat));
                }
            }
        }
        let is_shut = || {
            self.passes >= self.players
                || !self.off_the_table(layout).any(|tile| layout.takes(tile))
        };
        // With draws left out, the last tile may as well have been its seat's last.
        let is_sure = self.tiles.is_some() || self.passes > 0;
        if self.finish.is_none() && is_sure && is_shut() && self.may_be_blocked(layout) {
            self.finish = Some(Finish::Blocked);
        }
        Ok(())
    }

    /// A seat passes only when nothing is left to draw, so it held then each tile that it lays later.
    fn check_earlier_moves(
        &mut self,
        index: usize,
        seat: usize,
        tile: Tile,
    ) -> Result<(), Refusal> {
        let opening = *self.opening.get_or_insert(tile);
        let was_dealt = !self.rules.drawing
            || self.tiles.as_ref().is_some_and(|(_, boneyard)| {
                Ok(*boneyard) == tiles_undealt(&self.rules, self.players)
            });
        if self.rules.opener == Opener::HighestDouble && was_dealt && rank(tile) > rank(opening) {
            return Err(Refusal {
                index: 0,
                why: MoveError::WrongOpener { seat, tile },
                proof: Some(index),
            });
        }
        self.voids.iter().find(|void| void.seat == seat && void.numbers & bits(tile) != 0).map_or(
            Ok(()),
            |void| {
                let why = if void.is_written {
                    MoveError::PassWithPlay(tile)
                } else {
                    MoveError::OutOfTurn(seat)
                };
                Err(Refusal { index: void.index, why, proof: Some(index) })
            },
        )
    }

    fn pass(
        &mut self,
        index: usize,
        seat: usize,
        is_written: bool,
        layout: &Layout,
    ) -> Result<(), MoveError> {
        if layout.tiles().is_empty() {
            return Err(MoveError::MustOpen);
        }
        if self.must_draw() {
            return Err(MoveError::PassWithDraw);
        }
        if layout.open_numbers() & !self.voids()[seat] != 0 {
            self.voids.push(Void { seat, numbers: layout.open_numbers(), index, is_written });
        }
        (self.turn, self.passes) = (Some((seat + 1) % self.players), self.passes + 1);
        Ok(())
    }

    fn draw(&mut self, seat: usize, tile: Option<Tile>, layout: &Layout) -> Result<(), MoveError> {
        let is_gone = |tile| {
            !self.rules.set.contains(tile)
                || layout.place_of(tile).is_some()
                || self.drawn.iter().any(|drawn| drawn.0 == tile)
        };
        let drawn_and_playable = || {
            self.drawn.iter().find(|&&(tile, by)| {
                by == seat && layout.takes(tile) && layout.place_of(tile).is_none()
            })
        };
        match () {
            () if !self.rules.drawing => return Err(MoveError::NoDrawing),
            () if layout.tiles().is_empty() => return Err(MoveError::DrawToOpen),
            () if !self.must_draw() => return Err(MoveError::BoneyardSpent),
            () if tile.is_some_and(is_gone) => return Err(MoveError::NotInBoneyard),
            () => drawn_and_playable()
                .map_or(Ok(()), |drawn| Err(MoveError::DrawWithPlay(drawn.0)))?,
        }
        self.drawn.extend(tile.map(|tile| (tile, seat)));
        if let Some((held, boneyard)) = &mut self.tiles {
            (held[seat], *boneyard) = (held[seat] + 1, *boneyard - 1);
        }
        Ok(())
    }

    pub(super) fn outcome(&self, layout: &Layout) -> Outcome {
        let winner = if let Some(Finish::Out(seat)) = self.finish {
            Some(Some(self.rules.side_of(seat)))
        } else {
            None
        };
        let may_be_over =
            self.finish.is_some() || self.tiles.is_none() || self.may_be_blocked(layout);
        let mut pips: Vec<_> = self.off_the_table(layout).map(Tile::pips).collect();
        pips.sort_unstable();
        // The fewest and the most tiles whose pips the winners could have scored.
        let (fewest, most) = self.tiles.as_ref().map_or((0, pips.len()), |(held, _)| {
            let all = held.iter().sum();
            let own = |side| {
                (0..self.players)
                    .filter(|&seat| self.rules.side_of(seat) == side)
                    .map(|seat| held[seat])
                    .sum::<usize>()
            };
            match (self.rules.points, winner.flatten().map(own)) {
                (Points::All, _) | (_, Some(0)) => (all, all),
                (Points::Opponents, Some(own)) => (all - own, all - own),
                _ => (0, all),
            }
        });
        let could_be_capicua = self.is_capicua && (winner.is_some() || self.tiles.is_none());
        let least = final_points(
            &self.rules,
            pips.iter().take(fewest).sum(),
            self.is_capicua && winner.is_some(),
        );
        let points =
            least..=final_points(&self.rules, pips.iter().rev().take(most).sum(), could_be_capicua);
        Outcome { finish: self.finish, winner, points: may_be_over.then_some(points) }
    }
}
