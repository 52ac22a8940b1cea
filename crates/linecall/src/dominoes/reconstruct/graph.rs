//! Tiles as the edges of a graph on their numbers.

use crate::dominoes::tile::NUMBERS;
use crate::dominoes::{Laid, Tile};

/// A set of numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Numbers(u32);

impl Numbers {
    pub(super) fn only(number: u8) -> Numbers {
        Numbers(1 << number)
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn first(self) -> Option<u8> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as u8)
    }

    pub(super) fn contains(self, number: u8) -> bool {
        self.0 & Numbers::only(number).0 != 0
    }

    pub(super) fn toggled(self, number: u8) -> Numbers {
        Numbers(self.0 ^ Numbers::only(number).0)
    }

    pub(super) fn union(self, other: Numbers) -> Numbers {
        Numbers(self.0 | other.0)
    }

    pub(super) fn without(self, other: Numbers) -> Numbers {
        Numbers(self.0 & !other.0)
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || self.first().inspect(|&number| self = self.toggled(number)))
    }

    pub(super) fn to_vec(self) -> Vec<u8> {
        self.iter().collect()
    }
}

#[derive(Clone, Default)]
pub(super) struct Graph {
    /// By a tile's low and high number: how many there are of it.
    counts: [[u32; NUMBERS]; NUMBERS],
    neighbours: [Numbers; NUMBERS],
    odd: Numbers,
}

impl Graph {
    pub(super) fn count(&self, tile: Tile) -> u32 {
        let [low, high] = tile.numbers().map(usize::from);
        self.counts[low][high]
    }

    pub(super) fn add(&mut self, tile: Tile) {
        self.set_count(tile, self.count(tile) + 1);
    }

    pub(super) fn remove(&mut self, tile: Tile) {
        self.set_count(tile, self.count(tile) - 1);
    }

    pub(super) fn set_count(&mut self, tile: Tile, count: u32) {
        let [low, high] = tile.numbers();
        let before =
            std::mem::replace(&mut self.counts[usize::from(low)][usize::from(high)], count);
        if before % 2 != count % 2 {
            self.odd = self.odd.toggled(low).toggled(high);
        }
        for (from, to) in [(low, high), (high, low)] {
            let (neighbours, to) = (&mut self.neighbours[usize::from(from)], Numbers::only(to));
            *neighbours = if count == 0 { neighbours.without(to) } else { neighbours.union(to) };
        }
    }

    /// The different tiles, in ascending order.
    pub(super) fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        (0..NUMBERS as u8).flat_map(|low| {
            let higher = self.neighbours(low).iter().filter(move |&high| high >= low);
            higher.map(move |high| Tile::of(low, high))
        })
    }

    /// How many tiles there are, with repeats.
    pub(super) fn size(&self) -> usize {
        self.tiles().map(|tile| self.count(tile) as usize).sum()
    }

    pub(super) fn neighbours(&self, number: u8) -> Numbers {
        self.neighbours[usize::from(number)]
    }

    /// The numbers at most one tile away from these.
    pub(super) fn spread(&self, numbers: Numbers) -> Numbers {
        numbers.iter().map(|number| self.neighbours(number)).fold(numbers, Numbers::union)
    }

    /// The numbers that occur an odd number of times.
    pub(super) fn odd_numbers(&self) -> Numbers {
        self.odd
    }

    /// The numbers that tiles join to this one.
    pub(super) fn group_of(&self, number: u8) -> Numbers {
        let mut group = Numbers::only(number);
        while group != self.spread(group) {
            group = self.spread(group);
        }
        group
    }

    /// The connected groups of the numbers that occur.
    pub(super) fn groups(&self) -> Vec<Numbers> {
        let mut rest = self.neighbours.into_iter().fold(Numbers::default(), Numbers::union);
        let mut groups = Vec::new();
        while let Some(group) = rest.first().map(|number| self.group_of(number)) {
            groups.push(group);
            rest = rest.without(group);
        }
        groups
    }

    /// Where a train of all the tiles of a group can start, if it has at most two odd numbers.
    pub(super) fn starts(&self, group: Numbers) -> Numbers {
        let odd = Numbers(self.odd.0 & group.0);
        if odd.len() == 0 { group } else { odd }
    }

    /// Lays every tile joined to `start`, one of [`Graph::starts`], by Hierholzer's method.
    pub(super) fn into_train(mut self, start: u8) -> Vec<Laid> {
        let (mut walk, mut numbers) = (vec![start], Vec::new());
        while let Some(&here) = walk.last() {
            match self.neighbours(here).first() {
                Some(next) => {
                    self.remove(Tile::of(here, next));
                    walk.push(next);
                }
                None => numbers.extend(walk.pop()),
            }
        }
        numbers.windows(2).rev().map(|pair| [pair[1], pair[0]]).collect()
    }
}
