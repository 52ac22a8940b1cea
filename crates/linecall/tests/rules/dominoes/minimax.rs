//! Values and deals by the naive referee: every line of play is followed, and every deal is listed.

use linecall::dominoes::*;

use super::naive::Naive;

/// Side 0's points so far less side 1's.
pub(super) fn lead(table: &Naive) -> i32 {
    table.totals()[0].unwrap() as i32 - table.totals()[1].unwrap() as i32
}

/// Each legal move, with a draw only of the next tile in `order`.
pub(super) fn next_moves(table: &Naive, seat: usize, order: &[Tile]) -> Vec<Step> {
    let next = order.iter().copied().find(|tile| table.boneyard.contains(tile));
    let is_possible = |step: &Step| !matches!(step.deed, Deed::Draw(tile) if tile != next);
    table.moves(seat).into_iter().filter(is_possible).collect()
}

/// The lead at the end of best play. Seat 0 leads if nobody has.
pub(super) fn minimax(table: &Naive, order: &[Tile]) -> i32 {
    let seat = table.turn.unwrap_or(0);
    let values = next_moves(table, seat, order)
        .into_iter()
        .map(|step| minimax(&table.after(step)[0], order));
    if seat.is_multiple_of(2) { values.max() } else { values.min() }.unwrap_or_else(|| lead(table))
}

/// Every way to fill these hands from some tiles, in which each seat may hold what it gets.
pub(super) fn deals(
    tiles: &[Tile],
    sizes: &[usize],
    may_hold: &impl Fn(usize, Tile) -> bool,
) -> Vec<Vec<Vec<Tile>>> {
    let Some((&tile, rest)) =
        tiles.split_first().filter(|_| sizes.iter().sum::<usize>() <= tiles.len())
    else {
        return Vec::from_iter(
            sizes.iter().all(|&size| size == 0).then(|| vec![Vec::new(); sizes.len()]),
        );
    };
    let mut all = deals(rest, sizes, may_hold);
    for seat in (0..sizes.len()).filter(|&seat| sizes[seat] > 0 && may_hold(seat, tile)) {
        let mut fewer = sizes.to_vec();
        fewer[seat] -= 1;
        let mut own = deals(rest, &fewer, may_hold);
        own.iter_mut().for_each(|hands| hands[seat].push(tile));
        all.append(&mut own);
    }
    all
}
