//! Counts the ways in which some tiles can lie, and draws among them evenly.

use crate::dominoes::Tile;
use crate::dominoes::random::next_random;

/// The most numbers in the table of one count. Every usual set and deal is far below it.
const MAX_CELLS: usize = 1 << 23;

/// A number of deals, which a large set makes too large for an integer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DealCount {
    /// The number, if it is below 2¹²⁸.
    pub exact: Option<u128>,
    /// It to about fifteen digits.
    pub rounded: f64,
}

/// The ways to give each seat its number of the tiles. The rest lie in the boneyard.
pub(in crate::dominoes) struct Deals {
    /// Each with a bit for each seat that may hold it.
    pub(in crate::dominoes) tiles: Vec<(Tile, u8)>,
    /// A state says how many tiles each seat has yet to get, as the digits of one number. These are
    /// the values of those digits, and then the number of states.
    strides: [usize; 5],
    /// For each state, a bit for each seat that has a tile yet to get.
    wanting: Vec<u8>,
    /// For each number of tiles that are given out and each state, the ways to give out the rest.
    ways: Vec<f64>,
}

impl Deals {
    /// `None` if the count would take too much memory.
    pub(super) fn new(tiles: Vec<(Tile, u8)>, held: [usize; 4]) -> Option<Deals> {
        let mut strides = [1; 5];
        for seat in 0..4 {
            strides[seat + 1] = strides[seat] * (held[seat] + 1);
        }
        let states = strides[4];
        (states * (tiles.len() + 1) <= MAX_CELLS).then_some(())?;
        let wants = |state: usize| {
            (0..4)
                .filter(|&seat| state % strides[seat + 1] >= strides[seat])
                .map(|seat| 1 << seat)
                .sum()
        };
        let mut deals =
            Deals { wanting: (0..states).map(wants).collect(), ways: Vec::new(), tiles, strides };
        let mut ways = vec![0.0; states * (deals.tiles.len() + 1)];
        ways[states * deals.tiles.len()] = 1.0;
        for index in (0..deals.tiles.len()).rev() {
            for state in 0..states {
                ways[states * index + state] = deals
                    .steps(index, state)
                    .map(|(_, next)| ways[states * (index + 1) + next])
                    .sum();
            }
        }
        deals.ways = ways;
        Some(deals)
    }

    fn start(&self) -> usize {
        self.strides[4] - 1
    }

    /// Each seat that a tile may go to, or `None` for the boneyard, with the state after that.
    fn steps(&self, index: usize, state: usize) -> impl Iterator<Item = (Option<usize>, usize)> {
        let seats = self.tiles[index].1 & self.wanting[state];
        let to_seats = (0..4)
            .filter(move |seat| seats >> seat & 1 == 1)
            .map(move |seat| (Some(seat), state - self.strides[seat]));
        to_seats.chain([(None, state)])
    }

    fn ways(&self, index: usize, state: usize) -> f64 {
        self.ways[self.strides[4] * index + state]
    }

    pub(in crate::dominoes) fn count(&self) -> DealCount {
        let rounded = self.ways(0, self.start());
        if rounded < 2f64.powi(53) {
            return DealCount { exact: Some(rounded as u128), rounded };
        }
        let mut ways =
            Vec::from_iter((0..self.strides[4]).map(|state| Some(u128::from(state == 0))));
        for index in (0..self.tiles.len()).rev() {
            let sum = |state| {
                self.steps(index, state)
                    .try_fold(0u128, |sum, (_, next)| sum.checked_add(ways[next]?))
            };
            ways = (0..self.strides[4]).map(sum).collect();
        }
        DealCount { exact: ways[self.start()], rounded }
    }

    /// For each tile, the share of the deals in which each seat holds it. There must be a deal.
    pub(super) fn chances(&self) -> Vec<[f64; 4]> {
        let (mut reaching, all) = (vec![0.0; self.strides[4]], self.ways(0, self.start()));
        reaching[self.start()] = 1.0;
        let of_tile = |index: usize| {
            let (mut held, mut after) = ([0.0; 4], vec![0.0; self.strides[4]]);
            for (state, &ways) in reaching.iter().enumerate().filter(|(_, ways)| **ways > 0.0) {
                for (seat, next) in self.steps(index, state) {
                    after[next] += ways;
                    seat.into_iter()
                        .for_each(|seat| held[seat] += ways * self.ways(index + 1, next));
                }
            }
            reaching = after;
            held.map(|ways: f64| (ways / all).min(1.0))
        };
        (0..self.tiles.len()).map(of_tile).collect()
    }

    /// Gives each tile to a seat or to the boneyard. `place` chooses among the ways that are left, given
    /// their number and what is left of its last choice.
    fn deal(
        &self,
        mut place: impl FnMut(f64, f64) -> f64,
        mut give: impl FnMut(Tile, Option<usize>),
    ) {
        let (mut state, mut rest) = (self.start(), 0.0);
        for (index, &(tile, _)) in self.tiles.iter().enumerate() {
            rest = place(self.ways(index, state), rest);
            let mut chosen = (None, state);
            for step in self.steps(index, state).filter(|step| self.ways(index + 1, step.1) > 0.0) {
                chosen = step;
                if rest < self.ways(index + 1, step.1) {
                    break;
                }
                rest -= self.ways(index + 1, step.1);
            }
            give(tile, chosen.0);
            state = chosen.1;
        }
    }

    /// The deal that has this place among all, from 0.
    pub(in crate::dominoes) fn nth(&self, rank: usize, give: impl FnMut(Tile, Option<usize>)) {
        let mut first = Some(rank as f64);
        self.deal(|_, rest| first.take().unwrap_or(rest), give);
    }

    /// Any deal, each as likely as another.
    pub(in crate::dominoes) fn draw(
        &self,
        random: &mut u64,
        give: impl FnMut(Tile, Option<usize>),
    ) {
        self.deal(|ways, _| ways * (next_random(random) >> 11) as f64 / 2f64.powi(53), give);
    }
}
