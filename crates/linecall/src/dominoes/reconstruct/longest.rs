//! The longest train among some tiles, by branch and bound on parity.
//!
//! Dropping the fewest tiles that mend the parity of the numbers bounds the length, and gives the
//! answer if what is left hangs together. If it falls apart, take one of its groups: the best
//! train lies inside that group, or outside it, or keeps one of the dropped tiles that leave it.

use super::Wanted;
use super::graph::{Graph, Numbers};
use super::pairing::tiles_to_drop;
use crate::Budget;
use crate::dominoes::{Laid, MAX_NUMBER, Tile};

/// The usual limit on the steps of [`longest`].
pub const DEFAULT_BUDGET: u64 = 4_000_000;

/// The answer of [`longest`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Longest {
    /// The longest train found, from left to right. It is empty if no tile will do.
    pub train: Vec<Laid>,
    /// Whether no train is longer. It is false only if the budget ran out.
    pub proven: bool,
}

/// The longest train of the wanted kind. Unless repeats are allowed, a repeated tile is used once.
///
/// The budget is checked between branches, after the first, so there is always a best so far.
pub fn longest<'a>(tiles: &[Tile], wanted: Wanted, budget: impl Into<Budget<'a>>) -> Longest {
    let (budget, mut best) = (budget.into(), Vec::new());
    if wanted.start.is_some_and(|start| start > MAX_NUMBER) {
        return Longest { train: best, proven: true };
    }
    let mut graph = Graph::default();
    for &tile in tiles {
        if wanted.allow_repeats || graph.count(tile) == 0 {
            graph.add(tile);
        }
    }
    let mut open = vec![Branch { bound: graph.size(), graph, kept: Vec::new() }];
    let mut steps = 0;
    while let Some(branch) = open.pop() {
        if branch.bound <= best.len() {
            continue;
        }
        if steps > 0 && budget.is_spent_by(steps) {
            return Longest { train: best, proven: false };
        }
        steps += branch.explore(wanted, &mut best, &mut open);
    }
    Longest { train: best, proven: true }
}

/// The trains that use only tiles of `graph`, and all of `kept`.
#[derive(Clone)]
struct Branch {
    graph: Graph,
    kept: Vec<Tile>,
    /// No such train is longer.
    bound: usize,
}

impl Branch {
    /// Improves `best` if it can, adds the branches that remain, and returns the steps taken.
    fn explore(mut self, wanted: Wanted, best: &mut Vec<Laid>, open: &mut Vec<Branch>) -> u64 {
        let odd = self.graph.odd_numbers();
        let (odd, spare) = match wanted {
            Wanted { ring: true, .. } => (odd, 0),
            Wanted { start: Some(start), .. } => (odd.toggled(start), 1),
            _ => (odd, 2),
        };
        let mut droppable = self.graph.clone();
        self.kept.iter().for_each(|&tile| droppable.remove(tile));
        let (dropped, steps) = tiles_to_drop(&droppable, odd, spare);
        if let Some(dropped) = dropped {
            let mut left = self.graph.clone();
            dropped.iter().for_each(|&tile| left.remove(tile));
            self.bound = left.size();
            let groups =
                wanted.start.map_or_else(|| left.groups(), |start| vec![left.group_of(start)]);
            for start in
                groups.iter().filter_map(|&group| wanted.start.or(left.starts(group).first()))
            {
                let train = left.clone().into_train(start);
                if train.len() > best.len() {
                    *best = train;
                }
            }
            if self.bound > best.len() {
                self.split(groups[0], wanted, open);
            }
        }
        steps + 1
    }

    fn split(self, group: Numbers, wanted: Wanted, open: &mut Vec<Branch>) {
        let halves_inside =
            |tile: Tile| tile.numbers().into_iter().filter(|&n| group.contains(n)).count();
        // A train with a given start cannot lie outside the group of that start.
        let sides: &[usize] = if wanted.start.is_some() { &[2] } else { &[2, 0] };
        for &halves in sides {
            if self.kept.iter().all(|&tile| halves_inside(tile) == halves) {
                let mut side = self.clone();
                for tile in self.graph.tiles().filter(|&tile| halves_inside(tile) != halves) {
                    side.graph.set_count(tile, 0);
                }
                open.push(side);
            }
        }
        let mut rest = self.clone();
        for tile in self.graph.tiles().filter(|&tile| halves_inside(tile) == 1) {
            let mut keeping = rest.clone();
            keeping.kept.push(tile);
            open.push(keeping);
            rest.graph.set_count(tile, 0);
        }
    }
}
