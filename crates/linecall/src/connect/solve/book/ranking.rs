//! Numbers the boards that have one count of pieces, so that a book needs no keys.
//!
//! A board and its mirror image share a number. Boards go by the pieces in each half, then by the
//! heights of each half's columns, and last by which pieces are the mover's.

use std::cmp::Ordering;

use super::Scope;
use crate::connect::solve::geometry::Geometry;
use crate::connect::solve::word::Word;

#[derive(Clone, Debug)]
pub(super) struct Ranking {
    geometry: Geometry,
    /// `heights[c][p]`: the ways to put `p` pieces in `c` columns.
    heights: Vec<Vec<usize>>,
    /// `choices[n][k]`: the ways to choose `k` of `n`.
    choices: Vec<Vec<usize>>,
    /// `starts[p][h * (p + 1) + l]`: of the shapes of `p` pieces, the number of the first with `h` in its
    /// heavier half and `l` in the other. The last entry is how many shapes there are.
    starts: Vec<Vec<usize>>,
}

impl Ranking {
    pub(super) fn new(Scope { geometry, plies }: Scope) -> Ranking {
        let (rows, columns) = (geometry.rows as usize, geometry.columns as usize);
        // Both tables have rows whose entries are sums of so many in the row before.
        let sums = |reach: usize, length: usize| {
            let first = (0..=plies).map(|index| usize::from(index == 0)).collect();
            let next = move |row: &Vec<usize>| {
                let sum = |end: usize| row[end.saturating_sub(reach)..=end].iter().sum();
                Some((0..=plies).map(sum).collect())
            };
            std::iter::successors(Some(first), next).take(length + 1).collect::<Vec<Vec<_>>>()
        };
        let (heights, choices) = (sums(rows, columns / 2), sums(1, plies));
        let (half, middle) = (&heights[columns / 2], columns % 2 * rows);
        let starts_of = |pieces: usize| {
            let mut starts = vec![0];
            for (heavy, light) in (0..=pieces).flat_map(|h| (0..=pieces).map(move |l| (h, l))) {
                let fits = pieces.checked_sub(heavy + light).is_some_and(|rest| rest <= middle);
                let shapes = match heavy.cmp(&light) {
                    Ordering::Greater if fits => half[heavy] * half[light],
                    Ordering::Equal if fits => triangle(half[heavy]),
                    _ => 0,
                };
                starts.push(starts[starts.len() - 1] + shapes);
            }
            starts
        };
        let starts = (0..=plies).map(starts_of).collect();
        Ranking { geometry, heights, choices, starts }
    }

    /// How many numbers the boards with so many pieces take.
    pub(super) fn count(&self, pieces: usize) -> usize {
        self.starts[pieces][(pieces + 1).pow(2)] * self.choices[pieces][pieces / 2]
    }

    /// The mover must have half of the pieces, rounded down.
    pub(super) fn rank<W: Word>(&self, own: W, pieces: W) -> usize {
        let (columns, count) = (self.geometry.columns, pieces.count() as usize);
        let left = self.half(pieces, 0..columns / 2);
        let right = self.half(pieces, (columns.div_ceil(2)..columns).rev());
        let forward = || self.colouring(own, pieces, 0..columns);
        let backward = || self.colouring(own, pieces, (0..columns).rev());
        let (heavy, light, colouring) = match left.cmp(&right) {
            Ordering::Greater => (left, right, forward()),
            Ordering::Less => (right, left, backward()),
            Ordering::Equal => (left, right, forward().min(backward())),
        };
        let before = if heavy.0 == light.0 {
            triangle(heavy.1)
        } else {
            heavy.1 * self.heights[columns as usize / 2][light.0]
        };
        let shape = self.starts[count][heavy.0 * (count + 1) + light.0] + before + light.1;
        shape * self.choices[count][count / 2] + colouring
    }

    /// The cells of one column, in the lowest bits. No book has 64 pieces.
    fn column<W: Word>(&self, cells: W, column: u32) -> u64 {
        let rows = self.geometry.rows;
        (cells >> (column * (rows + 1))).into() as u64 & u64::MAX >> 64u32.saturating_sub(rows)
    }

    /// The pieces in these columns, and the number of their heights among those with as many.
    fn half<W: Word>(&self, pieces: W, columns: impl Iterator<Item = u32>) -> (usize, usize) {
        columns.zip(&self.heights).fold((0, 0), |(before, rank), (column, ways)| {
            let sum = before + self.column(pieces, column).trailing_ones() as usize;
            (sum, rank + ways[before + 1..sum + 1].iter().sum::<usize>())
        })
    }

    /// The number of the mover's choice among the pieces, in the combinatorial number system.
    fn colouring<W: Word>(&self, own: W, pieces: W, columns: impl Iterator<Item = u32>) -> usize {
        let mut chosen = columns.fold(0, |chosen, column| {
            chosen << self.column(pieces, column).trailing_ones() | self.column(own, column)
        });
        let (mut rank, mut count) = (0, 0);
        while chosen != 0 {
            count += 1;
            rank += self.choices[chosen.trailing_zeros() as usize][count];
            chosen &= chosen - 1;
        }
        rank
    }
}

/// The pairs of so many things, in which one may stand twice.
fn triangle(things: usize) -> usize {
    things * (things + 1) / 2
}
