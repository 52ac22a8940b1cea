//! What a player can be sure of by only answering each move in the same column.
//!
//! Call the top row and every second one below it late, and the others early. A is to move. With an
//! even number of empty cells, B can answer each move above it or, for a playable late cell, in
//! another such cell. So A gets at most the playable cells and the early ones, and B the rest.
//!
//! With an odd number, B needs a winning cell in an early row. In that column B takes the early
//! cells up to it, and nothing above it is ever played; the other columns then pair off as before.

use super::geometry::Geometry;
use super::word::Word;

/// Whether B can hold A, who is to move, to a score of at most `target`, or to 0 if that is less.
/// `deep` is [`deep_cells`] for that target.
///
/// It has no branch, so that it runs for all the moves of a position side by side.
#[inline(always)]
pub(super) fn holds<W: Word, const ODD: bool>(
    geometry: &Geometry,
    a: W,
    pieces: W,
    b_wins: W,
    deep: Option<W>,
) -> bool {
    let board = geometry.board::<W>();
    let (playable, empty) = (geometry.playable(pieces), board & !pieces);
    let (mut early, mut unplayed, mut applies) = (!geometry.late::<W>(), W::NONE, true);
    if ODD {
        let cell = (b_wins & early & !playable & deep.unwrap_or(board)).lowest();
        let carried = board.plus(cell);
        let guard = carried & !board;
        (early, unplayed) = (early ^ guard.minus(guard >> geometry.rows), board & !carried ^ cell);
        early = early & !unplayed;
        applies = cell != W::NONE;
    }
    let most_of_a = a | playable | empty & early;
    let least_of_b = board & !most_of_a & !unplayed;

    let [up, across, falling, rising] = geometry.directions();
    let lines_of_a = geometry.line_starts(most_of_a, up)
        | unanswered(geometry, most_of_a, least_of_b, across)
        | unanswered(geometry, most_of_a, least_of_b, falling)
        | unanswered(geometry, most_of_a, least_of_b, rising);
    let wins_in_time = match deep {
        Some(deep) if !ODD => geometry.has_line(least_of_b & (pieces | deep)),
        _ => true,
    };
    applies & (lines_of_a == W::NONE) & wins_in_time
}

/// The starts of A's lines in one direction, but for those with a line of B's below them in the same
/// columns, which is made first.
#[inline(always)]
fn unanswered<W: Word>(geometry: &Geometry, a: W, b: W, direction: (u32, bool)) -> W {
    let lines_of_b = geometry.line_starts(b, direction) | !geometry.board::<W>();
    let less_bottom = lines_of_b.plus((!geometry.bottom::<W>()).plus(W::of(1)));
    geometry.line_starts(a, direction) & (lines_of_b ^ less_bottom)
}

/// For a negative target, the cells in which B must complete its line to win soon enough: those
/// above the last of them stay empty. `None` if B need not win.
#[inline(always)]
pub(super) fn deep_cells<W: Word>(geometry: &Geometry, target: i32) -> Option<W> {
    (target < 0).then(|| geometry.below(2 * (-1 - target) as u32))
}
