//! A move of any game.

use crate::dominoes::{End, On, Tile};

/// What a seat does. It can say more than an [`Action`](crate::dominoes::Action).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Deed {
    /// Lays a tile, and perhaps says where.
    Play(Tile, Option<On>),
    /// Gives up the turn.
    Pass,
    /// Takes a tile from the boneyard, which onlookers do not see, and keeps the turn.
    Draw(Option<Tile>),
}

/// A seat, what it does, and what that scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// Who moves.
    pub seat: usize,
    /// What they do.
    pub deed: Deed,
    /// In a record, the score that is claimed. In a legal move, or one that was made, the true one.
    pub score: Option<i64>,
    /// The end that a tile goes on, if the move names it so.
    pub end: Option<End>,
    /// Whether a lead lies with its higher number at the left.
    pub is_reversed: bool,
}

impl Step {
    /// A move that claims no score.
    pub const fn new(seat: usize, deed: Deed) -> Step {
        Step { seat, deed, score: None, end: None, is_reversed: false }
    }

    /// The tile that it lays, if it lays one.
    pub const fn tile(self) -> Option<Tile> {
        if let Deed::Play(tile, _) = self.deed { Some(tile) } else { None }
    }
}
