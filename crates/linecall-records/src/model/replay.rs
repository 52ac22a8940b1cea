//! All that a page needs to step through a game, so that its script need know no rule.
//!
//! A step is a number of moves from the start of a game, or of a hand.

use std::collections::{BTreeMap, BTreeSet};

use linecall::connect::MistakeKind;
use serde::Serialize;

use super::words::printable;

/// The most characters of a name that a page shows.
const LONGEST_NAME: usize = 200;

/// A name as every part of a page has it.
pub(crate) fn shown_name(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", printable(&name[..end])),
        None => printable(name).into_owned(),
    }
}

/// What one is called, and several.
pub(crate) fn kind_in_words(kind: MistakeKind) -> [&'static str; 2] {
    match kind {
        MistakeKind::MissedWin => ["missed win", "missed wins"],
        MistakeKind::MissedBlock => ["missed block", "missed blocks"],
        MistakeKind::UnderWinningCell => {
            ["move under a winning cell", "moves under a winning cell"]
        }
        MistakeKind::AllowedDoubleThreat => ["double threat allowed", "double threats allowed"],
        _ => ["move that hastened a loss", "moves that hastened a loss"],
    }
}

#[derive(Serialize)]
pub struct Replay {
    /// The players of each side.
    pub(crate) sides: Vec<Vec<String>>,
    /// The codes of its faults.
    pub(crate) faults: Vec<&'static str>,
    /// What else the list can be filtered by, such as a loss, and whose side's that is.
    pub(crate) marks: BTreeSet<(String, usize)>,
    /// What to show at first.
    pub(crate) focus: Moment,
    /// The sentences of the game's account that this shows in another way.
    #[serde(skip)]
    pub(crate) told: BTreeSet<String>,
    #[serde(flatten)]
    pub(crate) table: Table,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Moment {
    /// From 0.
    pub(crate) hand: usize,
    pub(crate) step: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Table {
    Board(Box<BoardReplay>),
    Dominoes { seats: Vec<String>, hands: Vec<HandReplay>, is_match: bool },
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
    /// How many of those were an opening that the players did not choose.
    pub(crate) given: usize,
    /// The last step. A refused move or a forfeit has one of its own.
    pub(crate) last: usize,
    /// The first and last cell of each line at the end.
    pub(crate) lines: Vec<[usize; 2]>,
    /// The column of the move that was refused. It may be off the board.
    pub(crate) refused: Option<i64>,
    /// The last words of a program that forfeited.
    pub(crate) log: Option<String>,
    /// At a step, the cells that a recorded board has wrong.
    pub(crate) wrong: Option<(usize, Vec<usize>)>,
    /// What there is to say at some steps.
    pub(crate) remarks: BTreeMap<usize, String>,
    /// For a review, who is winning at each step: `1`, `2`, `=` or `?`.
    pub(crate) values: String,
    /// The steps that end in a blunder.
    pub(crate) blunders: Vec<usize>,
    /// Those that end in a mistake, with its place in [`MistakeKind::ALL`].
    pub(crate) mistakes: Vec<(usize, usize)>,
    /// For both, a better column.
    pub(crate) better: BTreeMap<usize, usize>,
}

#[derive(Default, Serialize)]
pub(crate) struct HandReplay {
    /// What there is to say at each step. The last may be a move that was refused.
    pub(crate) remarks: Vec<String>,
    /// Each side's total from some steps on; null if it is not known.
    pub(crate) totals: BTreeMap<usize, Vec<Option<u32>>>,
    /// For the score sheet of a match: who scored what.
    pub(crate) result: String,
    /// The codes of the faults in it.
    pub(crate) faults: Vec<&'static str>,
    /// The tiles that each seat ever holds, if the deal is known.
    pub(crate) held: Vec<Vec<HeldTile>>,
    pub(crate) layout: Vec<LaidTile>,
    /// The width and the height of the whole layout, in cells.
    pub(crate) size: [i32; 2],
    pub(crate) refused: Option<[u8; 2]>,
    /// What a review says of the moves that had an alternative, by their steps.
    pub(crate) choices: BTreeMap<usize, ChoiceReplay>,
}

/// A tile, and the steps from which and before which it is held.
#[derive(Serialize)]
pub(crate) struct HeldTile(pub(crate) [u8; 2], pub(crate) usize, pub(crate) usize);

#[derive(Serialize)]
pub(crate) struct LaidTile {
    /// The left or top half first.
    pub(crate) numbers: [u8; 2],
    /// The step from which it lies here.
    pub(crate) from: usize,
    /// For each half, the step from which it is no end that counts.
    pub(crate) counts: [usize; 2],
    pub(crate) centre: [i32; 2],
    pub(crate) upright: bool,
    /// Whether the record leaves open that it went elsewhere.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) unsure: bool,
    /// The ends of the line to the tile that it touches, if they are drawn apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) link: Option<[[i32; 2]; 2]>,
}

#[derive(Serialize)]
pub(crate) struct ChoiceReplay {
    pub(crate) seat: usize,
    /// What the move did that is worth a link, if anything.
    pub(crate) kind: Option<&'static str>,
    /// Each way of looking at it: a heading, a sentence, and the better tile.
    pub(crate) views: Vec<(String, String, Option<[u8; 2]>)>,
}
