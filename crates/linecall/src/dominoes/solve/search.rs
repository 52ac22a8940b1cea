//! Chooses a search for a hand, and narrows a value down by asking whether it reaches one number after another.

use super::branching::Branching;
use super::line::Line;
use super::situation::{Effort, Situation, Tiles};
use crate::dominoes::{OpenEnd, Tile};

/// The most tiles, held or to be drawn, that a search takes.
pub const MAX_SEARCHED_TILES: usize = 64;

/// A tile and its end, or no end for a lead.
pub(in crate::dominoes) type Play = (Tile, Option<OpenEnd>);

/// How a deal stands to the one before it, which says whether the table still holds.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::dominoes) enum Deal {
    New,
    /// A later position of the same.
    Later,
    /// The first of several at one table, in which the mover has the same tiles.
    FirstSample,
    NextSample,
}

pub(in crate::dominoes) struct Search {
    line: Box<Line>,
    branching: Branching,
    is_line: bool,
    bytes: usize,
    /// Among samples, each tile's first bit in a key. Empty if they do not fit.
    places: Vec<u8>,
}

impl Search {
    /// Its table takes at most so many bytes.
    pub(super) fn new(bytes: usize) -> Search {
        Search {
            line: Box::new(Line::new()),
            branching: Branching::default(),
            is_line: false,
            bytes,
            places: Vec::new(),
        }
    }

    /// `None` if there are too many tiles.
    pub(in crate::dominoes) fn deal(
        &mut self,
        now: &Situation<'_>,
        tiles: Tiles<'_>,
        deal: Deal,
    ) -> Option<()> {
        let (rules, players) = (now.rules, tiles.held.len());
        let shares = deal == Deal::NextSample && !self.places.is_empty();
        if !shares && deal != Deal::Later {
            let is_line = rules.fives.is_none() && tiles.stock.is_empty();
            if std::mem::replace(&mut self.is_line, is_line) != is_line {
                (self.line.table, self.branching.table) = Default::default();
            }
            let shared = (is_line && deal == Deal::FirstSample)
                .then(|| self.place_tiles(now, &tiles.held[now.seat]))
                .flatten();
            self.places.truncate(if shared.is_some() { usize::MAX } else { 0 });
            let in_play = shared.unwrap_or_else(|| [&tiles.held.concat(), tiles.stock].concat());
            if in_play.len() > MAX_SEARCHED_TILES {
                return None;
            } else if is_line {
                self.line.set_up(rules, players, &in_play);
                self.line.table.clear(self.bytes);
            } else {
                self.branching.set_up(rules, players, &in_play);
                self.branching.table.clear(self.bytes);
            }
        }
        if self.is_line {
            // The mover's own tile takes one bit, and any other tile two, for the seat that holds it.
            let code = |tile: Tile, seat: usize| {
                Some(
                    (((seat + players - now.seat) % players).max(1) as u64)
                        << self.places.get(usize::from(tile.key))?,
                )
            };
            self.line.deal(now.seat, tiles.held, code);
            self.line.table.go_on();
        } else {
            self.branching.deal(now, tiles, deal == Deal::Later);
        }
        Some(())
    }

    /// The tiles that are not on the table, if one key can say who holds each.
    fn place_tiles(&mut self, now: &Situation<'_>, own: &[Tile]) -> Option<Vec<Tile>> {
        let tiles = Vec::from_iter(
            now.rules.set.tiles().filter(|&tile| now.layout.place_of(tile).is_none()),
        );
        (2 * tiles.len() - own.len() <= 64).then_some(())?;
        self.places = vec![0; 256];
        let mut place = 0;
        for tile in &tiles {
            self.places[usize::from(tile.key)] = place;
            place += if own.contains(tile) { 1 } else { 2 };
        }
        Some(tiles)
    }

    /// At least what a play gains for the mover's side if that is `beta` or more, and else at most.
    fn bound(
        &mut self,
        now: &Situation<'_>,
        (tile, end): Play,
        beta: i32,
        effort: &mut Effort<'_>,
    ) -> Option<i32> {
        effort.step();
        let bound = match self.is_line {
            true => self.line.after(now, tile, end.map(|end| end.number), beta, effort),
            false => self.branching.after(now, tile, end, beta, effort),
        };
        (!effort.is_spent).then_some(bound)
    }

    /// The most that one of some plays gains for the mover's side. The first question is who wins, which is the cheapest.
    pub(in crate::dominoes) fn value(
        &mut self,
        now: &Situation<'_>,
        plays: &[Play],

        effort: &mut Effort<'_>,
    ) -> Option<i32> {
        let mut uppers: smallvec::SmallVec<[_; 16]> =
            plays.iter().map(|&play| (i32::MAX, play)).collect();
        let (mut lower, mut beta) = (i32::MIN, 0);
        loop {
            for index in 0..uppers.len() {
                let (upper, play) = uppers[index];
                let bound = if upper < beta { upper } else { self.bound(now, play, beta, effort)? };
                if bound >= beta {
                    lower = bound;
                    uppers[..=index].rotate_right(1);
                    break;
                }
                uppers[index].0 = bound;
            }
            let upper = uppers.iter().map(|it| it.0).max()?;
            if lower >= upper {
                return Some(lower);
            }
            // The table makes a step of one cheaper than a wider one.
            beta = if lower >= beta { lower + 1 } else { upper };
        }
    }

    /// The first of some plays that gains so much.
    pub(super) fn first_with(
        &mut self,
        now: &Situation<'_>,
        plays: &[Play],
        value: i32,
        effort: &mut Effort<'_>,
    ) -> Option<usize> {
        for (index, &play) in plays.iter().enumerate() {
            if index + 1 == plays.len() || self.bound(now, play, value, effort)? >= value {
                return Some(index);
            }
        }
        None
    }
}
