//! A position as the search holds it, and the scale of its scores.
//!
//! A score is for the side to move, and depends only on how many cells are empty when the game ends.

use super::geometry::Geometry;
use super::word::Word;
use crate::connect::{Board, Player};

/// The score of a win that leaves so many cells empty.
pub(super) const fn win_leaving(empty: i32) -> i32 {
    1 + empty / 2
}

#[derive(Clone, Copy)]
pub(super) struct Node<W> {
    /// The pieces of the side to move.
    pub(super) own: W,
    pub(super) pieces: W,
    /// The empty cells that would give the side to move a line, and those that would give the other one.
    pub(super) own_wins: W,
    pub(super) other_wins: W,
    /// The moves after which the other side cannot win at once.
    pub(super) safe: W,
    pub(super) empty: i32,
}

/// The moves that block a winning cell if one is playable, and open up none.
#[inline(always)]
pub(super) fn safe_moves<W: Word>(playable: W, other_wins: W) -> W {
    let forced = playable & other_wins;
    let moves = if forced == W::NONE { playable } else { forced };
    if forced.has_several() { W::NONE } else { moves & !(other_wins >> 1) }
}

impl<W: Word> Node<W> {
    pub(super) fn new(geometry: &Geometry, own: W, pieces: W) -> Node<W> {
        let [own_wins, other_wins] =
            [own, own ^ pieces].map(|side| geometry.winning_cells(side, pieces));
        let safe = safe_moves(geometry.playable(pieces), other_wins);
        Node {
            own,
            pieces,
            own_wins,
            other_wins,
            safe,
            empty: geometry.cells() - pieces.count() as i32,
        }
    }

    /// The position after a move, given the mover's winning cells then and the other side's safe replies.
    #[inline(always)]
    pub(super) fn after(&self, cell: W, wins: W, replies: W) -> Node<W> {
        Node {
            own: self.own ^ self.pieces,
            pieces: self.pieces | cell,
            own_wins: self.other_wins & !cell,
            other_wins: wins,
            safe: replies,
            empty: self.empty - 1,
        }
    }

    /// The position after a move that does not win.
    pub(super) fn play(&self, geometry: &Geometry, cell: W) -> Node<W> {
        let pieces = self.pieces | cell;
        let wins = geometry.winning_cells(self.own | cell, pieces);
        self.after(cell, wins, safe_moves(geometry.playable(pieces), wins))
    }

    /// The same position in a word that may be shorter, but holds the board.
    pub(super) fn narrowed<N: Word>(&self) -> Node<N> {
        let [own, pieces, own_wins, other_wins, safe] =
            [self.own, self.pieces, self.own_wins, self.other_wins, self.safe]
                .map(|cells| N::of(cells.into()));
        Node { own, pieces, own_wins, other_wins, safe, empty: self.empty }
    }

    /// The score, if the game ends with this move or the next.
    pub(super) fn plain_score(&self, geometry: &Geometry) -> Option<i32> {
        match self.empty {
            0 => Some(0),
            empty if geometry.playable(self.pieces) & self.own_wins != W::NONE => {
                Some(win_leaving(empty - 1))
            }
            1 => Some(0),
            empty => (self.safe == W::NONE).then(|| -win_leaving(empty - 2)),
        }
    }
}

/// The pieces of one player, and all the pieces.
pub(super) fn bits_of(board: &Board, player: Player) -> (u128, u128) {
    let (rows, columns) = (board.shape().rows(), board.shape().columns());
    board.cells().iter().enumerate().fold((0, 0), |(own, pieces), (index, &cell)| {
        let bit = index % columns * (rows + 1) + rows - 1 - index / columns;
        (own | u128::from(cell == player.number()) << bit, pieces | u128::from(cell != 0) << bit)
    })
}
