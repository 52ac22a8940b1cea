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
    let (board, bottom) = (geometry.board::<W>(), geometry.bottom::<W>());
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
    // A line of B's that is parallel to one of A's, and lower in the same columns, is made first.
    let unanswered = |direction| {
        let lines_of_b = geometry.line_starts(least_of_b, direction) | !board;
        geometry.line_starts(most_of_a, direction)
            & (lines_of_b ^ lines_of_b.plus((!bottom).plus(W::of(1))))
    };
    let lines_of_a = geometry.line_starts(most_of_a, up)
        | unanswered(across)
        | unanswered(falling)
        | unanswered(rising);
    let wins_in_time = match deep {
        Some(deep) if !ODD => geometry.has_line(least_of_b & (pieces | deep)),
        _ => true,
    };
    applies & (lines_of_a == W::NONE) & wins_in_time
}

/// For a negative target, the cells in which B must complete its line to win soon enough: those
/// above the last of them stay empty. `None` if B need not win.
#[inline(always)]
pub(super) fn deep_cells<W: Word>(geometry: &Geometry, target: i32) -> Option<W> {
    (target < 0).then(|| geometry.below(2 * (-1 - target) as u32))
}
