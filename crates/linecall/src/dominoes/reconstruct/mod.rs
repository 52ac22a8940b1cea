//! Trains from tiles in no order.
//!
//! Numbers are the vertices of a graph and tiles its edges, so a train is a trail.

mod graph;
mod longest;
mod pairing;

pub use longest::{DEFAULT_BUDGET, Longest, longest};

use super::{Laid, Tile};
use graph::{Graph, Numbers};

/// What kind of train is asked for. The default is any train from one set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wanted {
    /// Whether the two ends must show the same number.
    pub ring: bool,
    /// The number that the left end must show.
    pub start: Option<u8>,
    /// Whether a tile may occur more than once, as from several sets.
    pub allow_repeats: bool,
}

/// Why the tiles do not all form one train. Lists are in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoTrain {
    /// This tile occurs more than once.
    Repeated(Tile),
    /// No tile joins one of these groups of numbers to another.
    Disconnected(Vec<Vec<u8>>),
    /// These numbers occur an odd number of times. A train has at most two such, and a ring none.
    OddNumbers(Vec<u8>),
    /// A train exists, but starts only with one of these numbers.
    WrongStart(Vec<u8>),
}

impl NoTrain {
    /// The name of the reason in reports.
    pub const fn code(&self) -> &'static str {
        match self {
            NoTrain::Repeated(_) => "repeated_tile",
            NoTrain::Disconnected(_) => "disconnected",
            NoTrain::OddNumbers(_) => "odd_numbers",
            NoTrain::WrongStart(_) => "wrong_start",
        }
    }
}

/// Lays all the tiles in one train, in linear time. No tiles make the empty train.
pub fn arrange(tiles: &[Tile], wanted: Wanted) -> Result<Vec<Laid>, NoTrain> {
    let mut graph = Graph::default();
    for &tile in tiles {
        if graph.count(tile) != 0 && !wanted.allow_repeats {
            return Err(NoTrain::Repeated(tile));
        }
        graph.add(tile);
    }
    let groups = graph.groups();
    let group = match groups[..] {
        [] => return Ok(Vec::new()),
        [group] => group,
        _ => return Err(NoTrain::Disconnected(groups.into_iter().map(Numbers::to_vec).collect())),
    };
    let odd = graph.odd_numbers();
    if odd.len() > if wanted.ring { 0 } else { 2 } {
        return Err(NoTrain::OddNumbers(odd.to_vec()));
    }
    let starts = graph.starts(group).to_vec();
    match wanted.start {
        Some(start) if !starts.contains(&start) => Err(NoTrain::WrongStart(starts)),
        start => Ok(graph.into_train(start.unwrap_or(starts[0]))),
    }
}
