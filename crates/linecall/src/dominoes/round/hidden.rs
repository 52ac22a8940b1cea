//! A record with no deal: a seat's tiles are unknown until they are laid.

use std::ops::RangeInclusive;

use super::outcome::Outcome;
use super::record::Remaining;
use super::remaining::{Bounds, pips_left};
use super::step::Deed;
use crate::dominoes::layout::bits;
use crate::dominoes::score::{Course, Finish, LastTile, pips_won, score};
use crate::dominoes::seats::{pips_of, rank, tiles_undealt};
use crate::dominoes::{DealError, Layout, MoveError, Opener, Points, Rules, Tile};

/// An illegal move. `proof` is the later move that revealed it, as when a seat that passed lays a
/// tile that it could have played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::dominoes) struct Refusal {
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
pub(super) struct HiddenHands {
    rules: Rules,
    /// Whether seats may have drawn with nothing written. Then `held` and `boneyard` count only the
    /// draws without which a seat would have run out of tiles.
    may_lack_draws: bool,
    held: [usize; 4],
    boneyard: usize,
    has_drawn: bool,
    players: usize,
    turn: Option<usize>,
    /// The tiles that were seen to be drawn, and by whom.
    drawn: Vec<(Tile, usize)>,
    voids: Vec<Void>,
    /// How many seats have passed since the last tile.
    passes: usize,
    opening: Option<Tile>,
    pub(super) finish: Option<Finish>,
    pub(super) last_tile: LastTile,
    course: Course,
}

impl HiddenHands {
    pub(super) fn new(
        rules: Rules,
        players: usize,
        has_draws: bool,
    ) -> Result<HiddenHands, DealError> {
        let boneyard = tiles_undealt(&rules, players)?;
        let (drawn, voids) = Default::default();
        Ok(HiddenHands {
            rules,
            may_lack_draws: rules.drawing && !has_draws && boneyard > rules.reserve,
            held: std::array::from_fn(|seat| {
                usize::from(seat < players) * rules.tiles_each(players)
            }),
            boneyard,
            has_drawn: false,
            players,
            turn: None,
            drawn,
            voids,
            passes: 0,
            opening: None,
            finish: None,
            last_tile: LastTile::default(),
            course: Course::default(),
        })
    }

    /// The numbers that each seat has said that it lacks.
    pub(super) fn voids(&self) -> [u32; 4] {
        let mut voids = [0; 4];
        self.voids.iter().for_each(|void| voids[void.seat] |= void.numbers);
        voids
    }

    fn must_draw(&self) -> bool {
        self.rules.drawing && !self.may_lack_draws && self.boneyard > self.rules.reserve
    }

    /// How many more tiles the seats may hold than `held` says.
    fn spare(&self) -> usize {
        if self.may_lack_draws { self.boneyard - self.rules.reserve } else { 0 }
    }

    /// The seat that has laid every tile that it is known to have had.
    fn emptied(&self) -> Option<usize> {
        self.held[..self.players].iter().position(|&held| held == 0)
    }

    fn take_from_boneyard(&mut self, seat: usize) {
        self.held[seat] += 1;
        (self.boneyard, self.has_drawn) = (self.boneyard - 1, true);
    }

    /// Whether no tile is left that fits, or every seat has said that it has none.
    fn is_surely_blocked(&self, layout: &Layout) -> bool {
        let is_shut = self.passes >= self.players
            || !self.off_the_table(layout).any(|tile| layout.takes(tile));
        is_shut && self.may_be_blocked(layout)
    }

    fn off_the_table(&self, layout: &Layout) -> impl Iterator<Item = Tile> {
        self.rules.set.tiles().filter(|&tile| layout.place_of(tile).is_none())
    }

    /// Whether every tile that fits could be out of play.
    fn may_be_blocked(&self, layout: &Layout) -> bool {
        let out_of_play = self.boneyard - self.spare();
        !layout.tiles().is_empty()
            && !self.must_draw()
            && self.off_the_table(layout).filter(|&tile| layout.takes(tile)).count() <= out_of_play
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
        // A tile after everyone has passed proves one of the passes false. Blame that pass, and not
        // this tile for coming after the end.
        let was_passed_out = self.passes >= self.players && matches!(deed, Deed::Play(..));
        if self.finish.is_some() && !was_passed_out {
            return Err(now(MoveError::HandOver));
        }
        if seat >= self.players {
            return Err(now(MoveError::NoSuchSeat));
        }
        // The hand goes on, so a seat that seemed to be out had drawn.
        if let Some(emptied) = self.emptied() {
            self.take_from_boneyard(emptied);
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
                let open = layout.open_numbers();
                lay(layout).map_err(now)?;
                self.last_tile = LastTile::of(&self.rules, tile, open);
                self.course.note_tile(&self.rules, seat);
                self.check_earlier_moves(index, seat, tile)?;
                (self.turn, self.passes) = (Some((seat + 1) % self.players), 0);
                self.held[seat] -= 1;
                let is_out = self.held[seat] == 0 && self.spare() == 0;
                self.finish = is_out.then_some(Finish::Out(seat));
            }
        }
        if self.emptied().is_none() && self.is_surely_blocked(layout) {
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
        let was_dealt = !self.has_drawn && !self.may_lack_draws;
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
        self.take_from_boneyard(seat);
        Ok(())
    }

    /// Whether the hand can have come to this only by draws that are not written.
    pub(super) fn lacks_draws(&self, outcome: &Outcome) -> bool {
        let has_gone_further = !matches!(outcome.finish, Some(Finish::Out(_)))
            && (outcome.points.is_some() || self.emptied().is_some());
        self.may_lack_draws && (self.has_drawn || !self.voids.is_empty() || has_gone_further)
    }

    /// How the hand stands. If that hangs on draws that are left out, the first outcome is that the
    /// last tile was its seat's last, and the second that it was not.
    pub(super) fn outcomes(
        &self,
        layout: &Layout,
        remaining: &[Remaining],
    ) -> (Outcome, Option<Outcome>) {
        let with_nobody_out = || {
            let is_blocked = self.finish.is_some() || self.is_surely_blocked(layout);
            let outcome = Outcome {
                finish: is_blocked.then_some(Finish::Blocked),
                points: self.may_be_blocked(layout).then(|| self.points(layout, None)),
                ..Outcome::default()
            };
            self.left_with(remaining, layout, outcome)
        };
        let Some(seat) = self.emptied() else { return (with_nobody_out(), None) };
        let side = self.rules.side_of(seat);
        let out = Outcome {
            finish: Some(Finish::Out(seat)),
            winner: Some(Some(side)),
            points: Some(self.points(layout, Some(side))),
            last_tile: self.last_tile,
            false_remaining: None,
        };
        (self.left_with(remaining, layout, out), self.finish.is_none().then(with_nobody_out))
    }

    /// An outcome, with what the tiles or pips that remained add to it.
    fn left_with(&self, remaining: &[Remaining], layout: &Layout, outcome: Outcome) -> Outcome {
        if remaining.is_empty() {
            return outcome;
        }
        // The tiles are shown when the hand is over, so one that may be blocked is.
        let finish = outcome.finish.or(outcome.points.as_ref().map(|_| Finish::Blocked));
        let (voids, unseen) = (self.voids(), Vec::from_iter(self.off_the_table(layout)));
        let bounds = |seat: usize| {
            let lacks = voids[seat]
                | if finish == Some(Finish::Blocked) { layout.open_numbers() } else { 0 };
            let is_others =
                |tile| self.drawn.iter().any(|&(drawn, by)| drawn == tile && by != seat);
            let tiles =
                unseen.iter().copied().filter(|&tile| bits(tile) & lacks == 0 && !is_others(tile));
            let is_out = finish == Some(Finish::Out(seat));
            let count = if is_out {
                0..=0
            } else {
                self.held[seat].max(1)..=self.held[seat] + self.spare()
            };
            Bounds { count, tiles: tiles.collect() }
        };
        let in_all = (self.boneyard == 0).then(|| pips_of(&unseen));
        let pips = match pips_left(remaining, (0..self.players).map(bounds).collect(), in_all) {
            Ok(pips) => pips,
            Err(seat) => return Outcome { false_remaining: Some(seat), ..outcome },
        };
        let known: Vec<_> = pips.iter().map(|pips| pips.unwrap_or(0)).collect();
        let is_own = |seat: usize| outcome.winner == Some(Some(self.rules.side_of(seat)));
        let is_known = |seat: usize| {
            pips[seat].is_some() || self.rules.points == Points::Opponents && is_own(seat)
        };
        match (finish, outcome.winner.flatten()) {
            (Some(finish), _) if (0..self.players).all(is_known) => Outcome::of(Some(score(
                &self.rules,
                &known,
                finish,
                outcome.last_tile,
                self.course,
            ))),
            (_, Some(side)) if self.rules.points != Points::Difference => {
                let least =
                    outcome.last_tile.points(&self.rules, pips_won(&self.rules, &known, side));
                let points =
                    outcome.points.clone().map(|points| least.max(*points.start())..=*points.end());
                Outcome { points, ..outcome }
            }
            _ => outcome,
        }
    }

    /// What the side that went out could have scored, or else the winner of a block.
    fn points(&self, layout: &Layout, out: Option<usize>) -> RangeInclusive<u32> {
        let mut pips: Vec<_> = self.off_the_table(layout).map(Tile::pips).collect();
        pips.sort_unstable();
        let (all, spare) = (self.held.iter().sum::<usize>(), self.spare());
        // Nobody passes, and no hand is blocked, while a tile can be drawn.
        let surely_drawn = if out.is_none() || !self.voids.is_empty() { spare } else { 0 };
        let own = out.map(|side| {
            let seats = (0..self.players).filter(|&seat| self.rules.side_of(seat) == side);
            seats.map(|seat| self.held[seat]).sum::<usize>()
        });
        // The fewest and the most tiles whose pips the winners could have scored.
        let (fewest, most) = match (self.rules.points, own) {
            (Points::All, _) | (_, Some(0)) => (all + surely_drawn, all + spare),
            (Points::Opponents, Some(own)) => (all - own, all - own + spare),
            _ => (0, all + spare),
        };
        let score =
            |pips| out.map_or(LastTile::default(), |_| self.last_tile).points(&self.rules, pips);
        score(pips.iter().take(fewest).sum())..=score(pips.iter().rev().take(most).sum())
    }
}
