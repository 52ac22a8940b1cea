//! The last valid move of a list of tiles.

use super::{Laid, PlayError, Set, Tile, Train};

/// Why a list of tiles has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// The list is empty.
    #[error("there is no tile")]
    NoTiles,
    /// A tile is not in the set, wherever in the list it stands.
    #[error("the tile at index {0} is not in the set")]
    OutsideSet(usize),
}

/// The last valid move, with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The index of the last move before the first invalid one.
    pub last_valid: usize,
    /// Why the move after it fails, if there is such a move.
    pub fault: Option<PlayError>,
    /// One legal layout of the valid moves, from left to right.
    pub train: Vec<Laid>,
    /// Every possible pair of open ends after the valid moves, as [`Train::open_ends`] lists them.
    pub ends: Vec<[u8; 2]>,
}

/// Plays the tiles in order, each on whichever end lets the game go on, until one fails.
pub fn judge(set: Set, tiles: &[Tile]) -> Result<Verdict, JudgeError> {
    if let Some(index) = tiles.iter().position(|&tile| !set.contains(tile)) {
        return Err(JudgeError::OutsideSet(index));
    }
    let mut train = Train::new(set);
    let fault = tiles.iter().find_map(|&tile| train.play(tile).err());
    let last_valid = train.layout().len().checked_sub(1).ok_or(JudgeError::NoTiles)?;
    Ok(Verdict { last_valid, fault, train: train.layout().collect(), ends: train.open_ends() })
}
