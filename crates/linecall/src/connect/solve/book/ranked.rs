//! Format 2: for each stored number of moves, a score for every board in the order of [`Ranking`].
//!
//! A score takes as few bits as its range needs, lowest first, and 0 is "not known". That is also
//! what a board has if it cannot come about, or if its game ends with this move or the next.

use super::Scope;
use super::ranking::Ranking;
use crate::connect::solve::node::Node;
use crate::connect::solve::word::Word;

/// So many levels before the deepest are not stored, since a few look-ups there give their scores.
const SKIPPED_LEVELS: usize = 3;

/// The scores of the boards with one number of moves.
#[derive(Clone, Copy, Debug)]
struct Level {
    first_byte: usize,
    bits: usize,
    /// No score that is stored is further from 0.
    most: i32,
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) scope: Scope,
    pub(super) ranking: Ranking,
    levels: Vec<Option<Level>>,
    bytes: usize,
}

impl Layout {
    pub(super) fn new(scope: Scope) -> Layout {
        let (ranking, mut bytes) = (Ranking::new(scope), 0);
        let level = |pieces: usize| {
            (pieces == scope.plies || pieces + SKIPPED_LEVELS < scope.plies).then(|| {
                let most = (scope.geometry.cells() - pieces as i32 - 1) / 2;
                let level =
                    Level { first_byte: bytes, bits: (2 * most + 1).ilog2() as usize + 1, most };
                // One byte more, so that any score can be read as two.
                bytes += (ranking.count(pieces) * level.bits).div_ceil(8) + 1;
                level
            })
        };
        let levels = (0..=scope.plies).map(level).collect();
        Layout { scope, ranking, levels, bytes }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// The level of a position, the byte in which its score starts, and the bit.
    fn place<W: Word>(&self, node: &Node<W>) -> Option<(Level, usize, usize)> {
        let level = self.levels[node.pieces.count() as usize]?;
        let bit = self.ranking.rank(node.own, node.pieces) * level.bits;
        Some((level, level.first_byte + bit / 8, bit % 8))
    }

    /// Writes the score of a position that has no [`Node::plain_score`], if its level is stored.
    pub(super) fn store(&self, body: &mut [u8], node: &Node<u128>, score: i32) {
        if let Some((level, byte, bit)) = self.place(node).filter(|it| score.abs() <= it.0.most) {
            let [low, high] = (((score + level.most + 1) as u16) << bit).to_le_bytes();
            body[byte] |= low;
            body[byte + 1] |= high;
        }
    }

    pub(super) fn score(&self, body: &[u8], node: &Node<u128>) -> Option<i32> {
        if self.scope.geometry.bits() <= u64::BITS {
            self.score_within(body, &node.narrowed::<u64>(), -node.empty, node.empty)
        } else {
            self.score_within(body, node, -node.empty, node.empty)
        }
    }

    /// Alpha-beta, down to the next stored level.
    fn score_within<W: Word>(
        &self,
        body: &[u8],
        node: &Node<W>,
        least: i32,
        most: i32,
    ) -> Option<i32> {
        let geometry = &self.scope.geometry;
        if let Some(score) = node.plain_score(geometry) {
            return Some(score);
        }
        if let Some((level, byte, bit)) = self.place(node) {
            let code =
                u16::from_le_bytes([body[byte], body[byte + 1]]) >> bit & ((1 << level.bits) - 1);
            return Some(i32::from(code) - level.most - 1)
                .filter(|score| score.abs() <= level.most);
        }
        let mut best = -node.empty;
        for cell in geometry.by_centre(node.safe) {
            let child = node.play(geometry, cell);
            best = best.max(-self.score_within(body, &child, -most, -least.max(best))?);
            if best >= most {
                break;
            }
        }
        Some(best)
    }
}
