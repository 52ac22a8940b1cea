//! Whose turn it is on each board of a block: a player's bit, or none if it is nobody's.

use super::block::MOST_CELLS;
use super::pairs::{BLOCK, Pairs, copy_block};
use super::simd::Simd;

/// From the players' numbers.
#[inline(always)]
pub(super) fn as_given<S: Simd>(simd: S, movers: &[u8]) -> Pairs<S> {
    let mut numbers = [0; BLOCK];
    copy_block(movers, &mut numbers);
    Pairs::of_flags(Pairs::where_equal(simd, &numbers, 1), Pairs::where_equal(simd, &numbers, 2))
}

/// Player 1 moves if both have as many pieces, and player 2 if player 1 has one more.
///
/// Both players' pieces are counted in binary. The sum of the cells gives the lowest digit, the sum
/// of its carries gives the next, and so on.
#[inline(always)]
pub(super) fn by_count<S: Simd>(
    simd: S,
    cells: &[Pairs<S>],
    carries: &mut [Pairs<S>; MOST_CELLS],
) -> Pairs<S> {
    let none = Pairs::all(simd, 0);
    let mut count = cells.len() / 2;
    let mut digit = if cells.len() % 2 == 1 { cells[cells.len() - 1] } else { none };
    for index in 0..count {
        (digit, carries[index]) = add(cells[2 * index], cells[2 * index + 1], digit);
    }
    // Player 2's count, plus one if the total is odd, must be player 1's.
    let is_odd = digit ^ digit.high_bit();
    let (mut carry, mut differs) = (is_odd & digit.high_bit(), none);
    for _ in 0..cells.len().ilog2() {
        digit = if count % 2 == 1 { carries[count - 1] } else { none };
        count /= 2;
        for index in 0..count {
            (digit, carries[index]) = add(carries[2 * index], carries[2 * index + 1], digit);
        }
        differs = differs | digit ^ digit.high_bit() ^ carry;
        carry = carry & digit.high_bit();
    }
    let is_balanced = !(differs | carry);
    Pairs::of_flags(is_balanced & !is_odd, is_balanced & is_odd)
}

/// The sum of three bits, and its carry.
#[inline(always)]
fn add<S: Simd>(a: Pairs<S>, b: Pairs<S>, c: Pairs<S>) -> (Pairs<S>, Pairs<S>) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}
