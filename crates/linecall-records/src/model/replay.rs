//! All that a page needs to step through a game, so that its script need know no rule.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Serialize)]
pub struct Replay {
    pub(crate) players: Vec<String>,
    /// The codes of its faults.
    pub(crate) faults: Vec<&'static str>,
    /// What there is to say after so many moves.
    pub(crate) remarks: BTreeMap<usize, String>,
    /// The number of moves to show at first.
    pub(crate) focus: usize,
    #[serde(flatten)]
    pub(crate) table: Table,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Table {
    Board(BoardReplay),
    Hand(HandReplay),
}

/// A cell is its index in reading order, and a piece is twice its cell, and 1 more for player 2.
#[derive(Default, Serialize)]
pub(crate) struct BoardReplay {
    /// Rows and columns.
    pub(crate) size: [usize; 2],
    /// The pieces before the first move.
    pub(crate) start: Vec<usize>,
    /// The piece of each legal move.
    pub(crate) pieces: Vec<usize>,
    /// The first and last cell of each line at the end.
    pub(crate) lines: Vec<[usize; 2]>,
    /// The column of the move after those, which was refused. It may be off the board.
    pub(crate) refused: Option<i64>,
    /// After so many moves, the cells that a recorded board has wrong.
    pub(crate) wrong: Option<(usize, Vec<usize>)>,
    /// For a review, who is winning after each number of moves: `1`, `2`, `=` or `?`.
    pub(crate) values: String,
    /// After each number of moves that ends in a blunder, the cell of a better move if it is known.
    pub(crate) blunders: BTreeMap<usize, Option<usize>>,
}

#[derive(Default, Serialize)]
pub(crate) struct HandReplay {
    /// How many moves there are to show. The last of a hand may be one that was refused.
    pub(crate) moves: usize,
    /// The name of each seat, and the tiles that it ever holds.
    pub(crate) seats: Vec<(String, Vec<HeldTile>)>,
    pub(crate) layout: Vec<LaidTile>,
    /// Each tile that was refused, after the number of its move.
    pub(crate) refused: Vec<(usize, [u8; 2])>,
    /// For each hand, the first number of moves that is past it.
    pub(crate) ends: Vec<usize>,
}

/// A tile, and the numbers of moves from which and before which it is held.
#[derive(Serialize)]
pub(crate) struct HeldTile(pub(crate) [u8; 2], pub(crate) usize, pub(crate) usize);

/// In a branching layout: a tile's centre, whether it is upright, and the ends of its link.
type Place = ([i32; 2], bool, Option<[[i32; 2]; 2]>);

/// A tile as it lies, and the numbers of moves from which and before which it does.
#[derive(Serialize)]
pub(crate) struct LaidTile(
    pub(crate) [u8; 2],
    pub(crate) usize,
    pub(crate) usize,
    pub(crate) Option<Place>,
);
