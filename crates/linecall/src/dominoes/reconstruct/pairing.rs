//! The fewest tiles to take away so that few enough numbers are odd.
//!
//! Taking away a path changes the parity of its two ends alone, so this pairs up the odd numbers
//! by shortest paths, at the least total length.

use rustc_hash::FxHashMap;

use super::graph::{Graph, Numbers};
use crate::dominoes::Tile;
use crate::dominoes::tile::NUMBERS;

/// The tiles, if any will do, and the steps that it took to find them.
///
/// `spare` of the `odd` numbers may stay odd.
pub(super) fn tiles_to_drop(graph: &Graph, odd: Numbers, spare: usize) -> (Option<Vec<Tile>>, u64) {
    let mut pairing = Pairing { distance: [[None; NUMBERS]; NUMBERS], best: FxHashMap::default() };
    for from in odd.iter() {
        pairing.distance[usize::from(from)] = distances(graph, from);
    }
    let tiles = pairing.cost(odd, spare).map(|_| pairing.paths(graph, odd, spare));
    (tiles, pairing.best.len() as u64)
}

fn distances(graph: &Graph, from: u8) -> [Option<u8>; NUMBERS] {
    let mut distance = [None; NUMBERS];
    let (mut seen, mut frontier, mut steps) = (Numbers::default(), Numbers::only(from), 0);
    while frontier.len() != 0 {
        for number in frontier.iter() {
            distance[usize::from(number)] = Some(steps);
        }
        seen = seen.union(frontier);
        frontier = graph.spread(frontier).without(seen);
        steps += 1;
    }
    distance
}

/// What to do with the lowest of some odd numbers, and the total cost of doing so.
#[derive(Clone, Copy)]
struct Choice {
    cost: usize,
    /// `None` leaves it odd.
    partner: Option<u8>,
}

struct Pairing {
    distance: [[Option<u8>; NUMBERS]; NUMBERS],
    best: FxHashMap<(Numbers, usize), Option<Choice>>,
}

impl Pairing {
    fn cost(&mut self, odd: Numbers, spare: usize) -> Option<usize> {
        if odd.len() <= spare {
            return Some(0);
        }
        if let Some(known) = self.best.get(&(odd, spare)) {
            return known.map(|choice| choice.cost);
        }
        let lowest = odd.first()?;
        let rest = odd.toggled(lowest);
        // One tile mends at most two numbers, so nothing beats this.
        let floor = (odd.len() - spare).div_ceil(2);
        let mut best: Option<Choice> = None;
        for partner in rest.iter().map(Some).chain([None]) {
            let cost = match partner {
                Some(partner) => {
                    self.distance[usize::from(lowest)][usize::from(partner)].and_then(|path| {
                        Some(usize::from(path) + self.cost(rest.toggled(partner), spare)?)
                    })
                }
                None => spare.checked_sub(1).and_then(|spare| self.cost(rest, spare)),
            };
            let choices = best.into_iter().chain(cost.map(|cost| Choice { cost, partner }));
            best = choices.min_by_key(|choice| choice.cost);
            if cost == Some(floor) {
                break;
            }
        }
        self.best.insert((odd, spare), best);
        best.map(|choice| choice.cost)
    }

    /// The tiles along the chosen paths. In a cheapest pairing no two paths share a tile.
    fn paths(&self, graph: &Graph, mut odd: Numbers, mut spare: usize) -> Vec<Tile> {
        let mut tiles = Vec::new();
        while let (Some(Some(choice)), Some(lowest)) = (self.best.get(&(odd, spare)), odd.first()) {
            odd = odd.toggled(lowest);
            let Some(mut here) = choice.partner else {
                spare -= 1;
                continue;
            };
            odd = odd.toggled(here);
            let distance = |number: u8| self.distance[usize::from(lowest)][usize::from(number)];
            while let Some(next) =
                graph.neighbours(here).iter().find(|&n| distance(n) < distance(here))
            {
                tiles.push(Tile::of(here, next));
                here = next;
            }
        }
        tiles
    }
}
