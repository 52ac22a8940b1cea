//! The ways to lay some tiles.

use smallvec::SmallVec;

use super::step::{Deed, Step};
use crate::dominoes::{Layout, On, Rules, Tile};

/// Each way to lay one of a seat's tiles that leaves a different game, with its score in a game of Fives.
pub(in crate::dominoes) fn plays(
    layout: &Layout,
    rules: &Rules,
    seat: usize,
    tiles: impl Iterator<Item = Tile>,
) -> Vec<Step> {
    let mut moves = Vec::new();
    for tile in tiles {
        let mut ends: SmallVec<[_; 4]> = layout.ends_for(tile, None).map(Some).collect();
        if ends.len() > 1 {
            ends.sort_by_key(|end| end.map(|end| layout.end_class(end)));
            ends.dedup_by_key(|end| end.map(|end| layout.end_class(end)));
        } else if layout.tiles().is_empty() {
            ends.push(None);
        }
        for end in ends {
            let score = rules.fives.map(|_| {
                let mut after = layout.clone();
                after.lay(tile, end);
                rules.worth(after.score()).into()
            });
            moves.push(Step {
                score,
                ..Step::new(seat, Deed::Play(tile, end.map(|end| On::Tile(end.tile))))
            });
        }
    }
    moves
}
