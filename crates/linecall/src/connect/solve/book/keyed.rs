//! Reads format 1: an entry for each position, in the order of their keys. An entry is a key and a
//! score.

use super::Scope;
use crate::connect::solve::node::Node;

fn key_bytes(scope: Scope) -> usize {
    (2 * scope.plies + scope.geometry.columns as usize).div_ceil(8)
}

/// Whether a body of so many bytes is whole entries.
pub(super) fn fits(scope: Scope, bytes: usize) -> bool {
    key_bytes(scope) <= 16 && bytes.is_multiple_of(key_bytes(scope) + 1)
}

/// A key that a position shares with its mirror image. A column is two bits for each piece, a 1
/// and then its owner, and ends with a 0.
fn key(scope: Scope, node: &Node<u128>) -> u128 {
    let height = scope.geometry.rows + 1;
    let add_column = |key: u128, column: u32| {
        let cells = (column * height..).take_while(|bit| node.pieces >> bit & 1 == 1);
        cells.fold(key, |key, bit| key << 2 | 2 | node.own >> bit & 1) << 1
    };
    let columns = 0..scope.geometry.columns;
    columns.clone().fold(0, add_column).min(columns.rev().fold(0, add_column))
}

pub(super) fn score(scope: Scope, body: &[u8], node: &Node<u128>) -> Option<i32> {
    let (key, width) = (key(scope, node).to_be_bytes(), key_bytes(scope));
    let (mut start, mut end) = (0, body.len() / (width + 1));
    while start < end {
        let middle = start.midpoint(end);
        let entry = &body[middle * (width + 1)..];
        match entry[..width].cmp(&key[16 - width..]) {
            std::cmp::Ordering::Less => start = middle + 1,
            std::cmp::Ordering::Greater => end = middle,
            std::cmp::Ordering::Equal => return Some(entry[width].cast_signed().into()),
        }
    }
    None
}
