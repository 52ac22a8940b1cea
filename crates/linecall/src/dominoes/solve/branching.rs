//! The search for the games with drawing or with Fives. Passes and draws are forced, so neither is a
//! position of its own.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::line::bits;
use super::situation::{Effort, Situation, Tiles};
use super::table::{Key, Table};
use crate::dominoes::score::{Course, LastTile, score};
use crate::dominoes::tile::NUMBERS;
use crate::dominoes::{Finish, Fives, OpenEnd, Rules, Tile};

/// The ends of a layout, without the tiles that show them.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
struct Ends {
    /// For each number, how many ends show it. In a game of Fives, its double is apart from these.
    plain: [u8; NUMBERS],
    /// How many more tiles that double takes: four times those at its sides, and those on its arms.
    double: [u8; NUMBERS],
    /// Whether the next double is a spinner.
    has_spinner_left: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(super) struct Position {
    held: [u64; 4],
    ends: Ends,
    seat: u8,
    /// How many tiles of the stock are drawn.
    drawn: u8,
    /// What each side lacks of the target, if passes score.
    room: [u32; 2],
}

impl Key for Position {
    fn hash(&self) -> u64 {
        FxBuildHasher.hash_one(self).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

/// A tile by its index, the number that it covers, and whether that is a double's in a game of Fives.
type Play = (usize, u8, bool);

#[derive(Default)]
pub(super) struct Branching {
    rules: Rules,
    pub(super) table: Table<Position>,
    /// Those that are held or can be drawn.
    tiles: Vec<Tile>,
    suits: [u64; NUMBERS],
    players: usize,
    leader: usize,
    /// The indexes of the tiles that can be drawn, in their order.
    stock: Vec<usize>,
    start: Position,
    /// The highest number of the set, and one more.
    numbers: usize,
}

impl Ends {
    fn open(&self, numbers: usize) -> u32 {
        (0..numbers).fold(0, |open, number| {
            open | u32::from(self.plain[number] | self.double[number] != 0) << number
        })
    }

    fn count(&self, numbers: usize) -> u32 {
        let shown =
            |number: usize| u32::from(self.plain[number]) + 2 * u32::from(self.double[number] >= 4);
        (0..numbers).map(|number| number as u32 * shown(number)).sum()
    }

    /// `on` is `None` for a lead.
    fn lay(&mut self, fives: Option<Fives>, tile: Tile, on: Option<(u8, bool)>) {
        let [low, high] = tile.numbers().map(usize::from);
        let covered = on.map_or(low, |on| on.0.into());
        match on {
            Some((_, true)) => {
                self.double[covered] -= if self.double[covered] >= 4 { 4 } else { 1 }
            }
            Some(_) => self.plain[covered] -= 1,
            None if low == high && fives.is_some() => self.double[low] = 4,
            None => self.plain[low] += 1,
        }
        if low == high && fives.is_some() {
            self.double[low] += 4 + 2 * u8::from(self.has_spinner_left);
            self.has_spinner_left &= fives == Some(Fives::FiveUp);
        } else {
            self.plain[low + high - covered] += 1;
        }
    }
}

impl Branching {
    /// Takes the rules, and up to 64 tiles that may be held or drawn.
    pub(super) fn set_up(&mut self, rules: &Rules, players: usize, tiles: &[Tile]) {
        (self.rules, self.players, self.tiles) = (*rules, players, tiles.into());
        self.numbers = usize::from(rules.set.highest()) + 1;
        let suit = |number: usize| {
            (0..tiles.len())
                .filter(|&index| tiles[index].other(number as u8).is_some())
                .map(|index| 1 << index)
                .sum()
        };
        self.suits = std::array::from_fn(suit);
    }

    fn index(&self, tile: Tile) -> usize {
        self.tiles.iter().position(|&own| own == tile).unwrap_or(0)
    }

    /// The table still holds if the tiles that are left in the stock are the last of those before.
    pub(super) fn deal(
        &mut self,
        now: &Situation<'_>,
        Tiles { held, stock }: Tiles<'_>,
        is_later: bool,
    ) {
        if !is_later {
            self.stock = stock.iter().map(|&tile| self.index(tile)).collect();
        }
        let (fives, mut ends) = (self.rules.fives, Ends::default());
        for end in now.layout.ends() {
            let [_, sides, arms, is_double] = now.layout.end_class(*end);
            match is_double {
                0 => ends.plain[usize::from(end.number)] += sides,
                _ => ends.double[usize::from(end.number)] = 4 * sides + arms,
            }
        }
        let has_double =
            now.layout.tiles().iter().any(|joined| joined.numbers[0] == joined.numbers[1]);
        ends.has_spinner_left =
            fives == Some(Fives::FiveUp) || fives == Some(Fives::AllFives) && !has_double;
        let mask = |seat: usize| {
            held.get(seat).into_iter().flatten().map(|&tile| 1 << self.index(tile)).sum()
        };
        // With no target, what was paid so far is no part of a position.
        let room =
            [0, 1].map(|side| if self.rules.pays_passes() { now.room[side] } else { u32::MAX });
        let drawn = (self.stock.len() - stock.len()) as u8;
        self.start =
            Position { held: std::array::from_fn(mask), ends, seat: now.seat as u8, drawn, room };
        self.leader = now.leader;
    }

    /// As [`Branching::search`], for the mover's side once it lays this tile on this end.
    pub(super) fn after(
        &mut self,
        now: &Situation<'_>,
        tile: Tile,
        end: Option<OpenEnd>,
        beta: i32,
        effort: &mut Effort<'_>,
    ) -> i32 {
        let mut position = self.start;
        let gain = if now.earns_opening_pass() {
            self.pay(&mut position, now.seat, self.rules.opening_pass)
        } else {
            0
        };
        let on = end.map(|end| (end.number, now.layout.end_class(end)[3] == 1));
        gain + self.lay(position, self.index(tile), on, beta - gain, effort)
    }

    fn pay(&self, position: &mut Position, seat: usize, bonus: u32) -> i32 {
        let room = &mut position.room[seat & 1];
        let paid = if self.rules.pays_passes() && bonus < *room { bonus } else { 0 };
        *room -= if *room > u32::MAX / 2 { 0 } else { paid };
        paid as i32
    }

    fn scored(&self, ends: &Ends) -> i32 {
        let count = self
            .rules
            .fives
            .map(|_| ends.count(self.numbers))
            .filter(|count| count.is_multiple_of(5));
        count.map_or(0, |count| self.rules.worth(count) as i32)
    }

    /// What the side of the seat that laid the last tile gains at the end.
    fn end(&self, position: &Position, seat: usize, finish: Finish, last_tile: LastTile) -> i32 {
        let pips = position.held.map(|held| bits(held).map(|index| self.tiles[index].pips()).sum());
        let course = Course { leader: Some(self.leader), last: seat };
        let result = score(&self.rules, &pips[..self.players], finish, last_tile, course);
        result.points as i32 * if result.winner == Some(seat & 1) { 1 } else { -1 }
    }

    fn lay(
        &mut self,
        mut position: Position,
        index: usize,
        on: Option<(u8, bool)>,
        beta: i32,
        effort: &mut Effort<'_>,
    ) -> i32 {
        let (seat, tile) = (usize::from(position.seat), self.tiles[index]);
        let was_open = on.map_or(u32::MAX, |_| position.ends.open(self.numbers));
        position.ends.lay(self.rules.fives, tile, on);
        position.held[seat] ^= 1 << index;
        let mut gain = self.scored(&position.ends);
        if position.held[seat] == 0 {
            return gain
                + self.end(
                    &position,
                    seat,
                    Finish::Out(seat),
                    LastTile::of(&self.rules, tile, was_open),
                );
        }
        let fitting = bits(position.ends.open(self.numbers).into())
            .fold(0, |fitting, number| fitting | self.suits[number]);
        let (mut next, mut passes) = ((seat + 1) % self.players, 0);
        while position.held[next] & fitting == 0 {
            match self.stock.get(usize::from(position.drawn)) {
                Some(drawn) => {
                    (position.held[next], position.drawn) =
                        (position.held[next] | 1 << drawn, position.drawn + 1)
                }
                None if next == seat => {
                    return gain + self.end(&position, seat, Finish::Blocked, LastTile::default());
                }
                None => (next, passes) = ((next + 1) % self.players, passes + 1),
            }
        }
        if next == seat {
            gain += self.pay(&mut position, seat, self.rules.all_pass);
        } else if on.is_none() && self.rules.teams && passes == 1 {
            gain += self.pay(&mut position, seat, self.rules.opening_pass);
        }
        position.seat = next as u8;
        match (next ^ seat) & 1 {
            0 => gain + self.search(position, beta - gain, effort),
            _ => gain - self.search(position, 1 + gain - beta, effort),
        }
    }

    /// What the mover's side gains: at least the result if that is `beta` or more, and else at most it.
    /// The mover can lay a tile. Once the effort is spent, the result means nothing.
    fn search(&mut self, position: Position, beta: i32, effort: &mut Effort<'_>) -> i32 {
        // A step here takes as long as several in a single line.
        if !(0..4).all(|_| effort.step()) {
            return beta;
        }
        let mut entry = self.table.get(position);
        if entry.lower >= beta || entry.upper < beta {
            return if entry.lower >= beta { entry.lower } else { entry.upper };
        }
        let (seat, mut plays) = (usize::from(position.seat), SmallVec::<[(i32, Play); 16]>::new());
        let code = |(index, number, is_double): Play| {
            (index as u16) << 6 | u16::from(number) << 1 | u16::from(is_double)
        };
        for number in bits(position.ends.open(self.numbers).into()) {
            let kinds = [position.ends.plain[number], position.ends.double[number]]
                .into_iter()
                .zip([false, true]);
            for (_, is_double) in kinds.filter(|kind| kind.0 > 0) {
                for index in bits(position.held[seat] & self.suits[number]) {
                    let (play, tile, mut ends) =
                        ((index, number as u8, is_double), self.tiles[index], position.ends);
                    ends.lay(self.rules.fives, tile, Some((play.1, is_double)));
                    let fitting = bits(ends.open(self.numbers).into())
                        .fold(0, |fitting, number| fitting | self.suits[number]);
                    let replies =
                        (position.held[(seat + 1) % self.players] & fitting).count_ones() as i32;
                    let own = (position.held[seat] & fitting & !(1 << index)).count_ones() as i32;
                    let merit = 2 * self
                        .rules
                        .fives
                        .map_or(0, |_| 5 * self.scored(&ends) / self.rules.worth(5) as i32)
                        + tile.pips() as i32
                        + 6 * i32::from(tile.is_double())
                        + 3 * own.min(2)
                        - 4 * replies
                        + 20 * i32::from(replies == 0);
                    plays.push((if code(play) == entry.best { i32::MAX } else { merit }, play));
                }
            }
        }
        plays.sort_unstable_by_key(|play| std::cmp::Reverse(play.0));
        let mut best = i32::MIN;
        for (_, play) in plays {
            best = best.max(self.lay(position, play.0, Some((play.1, play.2)), beta, effort));
            if best >= beta {
                (entry.lower, entry.best) = (best, code(play));
                break;
            }
        }
        entry.upper = if best < beta { best } else { entry.upper };
        if !effort.is_spent {
            self.table.put(entry);
        }
        best
    }
}
