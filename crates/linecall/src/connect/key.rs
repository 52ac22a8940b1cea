//! A position as a number, for tables and opening books.

use smallvec::{SmallVec, smallvec};

use super::{Game, Player, Position};

/// The pieces and whose turn it is. Among boards of one shape, no two positions share a key.
///
/// Bit 0 is set if player 2 is to move. Then each column has `rows + 1` bits, from the bottom: one
/// set for each piece of player 1, and one above the top piece.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(SmallVec<[u8; 16]>);

impl Key {
    /// The number, with its lowest byte first.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn new(game: &Game, columns: impl Iterator<Item = usize>) -> Key {
        let (board, shape) = (game.board(), game.rules().shape);
        let rows = shape.rows();
        let mut bytes: SmallVec<_> = smallvec![0; (shape.columns() * (rows + 1) + 1).div_ceil(8)];
        let mut set = |bit: usize, is_set: bool| bytes[bit / 8] |= u8::from(is_set) << (bit % 8);
        set(0, game.to_move() == Some(Player::Second));
        for (place, column) in columns.enumerate() {
            let (bottom, height) = (1 + place * (rows + 1), board.height(column));
            for level in 0..height {
                let piece = board.get(Position { row: rows - 1 - level, column });
                set(bottom + level, piece == Some(Player::First));
            }
            set(bottom + height, true);
        }
        Key(bytes)
    }
}

impl Game {
    /// The key of the position, whatever moves led to it.
    pub fn key(&self) -> Key {
        Key::new(self, 0..self.rules().shape.columns())
    }

    /// The key of the position with left and right swapped.
    pub fn mirror_key(&self) -> Key {
        Key::new(self, (0..self.rules().shape.columns()).rev())
    }
}
