//! The rules of Connect X in the plainest form, sharing no code with the library.

use std::collections::BTreeSet;

pub(super) type Run = (u8, Vec<(usize, usize)>);

/// Every maximal run of at least `x`, found by growing each piece both ways.
pub(super) fn runs(cells: &[u8], columns: usize, x: usize) -> BTreeSet<Run> {
    let (rows, columns) = ((cells.len() / columns) as isize, columns as isize);
    let at = |(r, c): (isize, isize)| {
        if r < 0 || c < 0 || r >= rows || c >= columns {
            0
        } else {
            cells[(r * columns + c) as usize]
        }
    };
    let mut found = BTreeSet::new();
    for here in (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c))).filter(|&p| at(p) != 0) {
        for (dr, dc) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let mut place = here;
            while at((place.0 - dr, place.1 - dc)) == at(here) {
                place = (place.0 - dr, place.1 - dc);
            }
            let mut run = Vec::new();
            while at(place) == at(here) {
                run.push((place.0 as usize, place.1 as usize));
                place = (place.0 + dr, place.1 + dc);
            }
            if run.len() >= x {
                found.insert((at(here), run));
            }
        }
    }
    found
}

/// Whether some `x` cells in a row are all this player's.
pub(super) fn has_line(cells: &[u8], columns: usize, x: usize, player: u8) -> bool {
    let rows = cells.len() / columns;
    (0..cells.len()).any(|start| {
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(dr, dc): (usize, isize)| {
            (0..x).all(|step| {
                let r = start / columns + step * dr;
                let c = (start % columns).wrapping_add_signed(step as isize * dc);
                r < rows && c < columns && cells[r * columns + c] == player
            })
        })
    })
}

pub(super) fn code(cells: &[u8], columns: usize, x: usize) -> u8 {
    match (has_line(cells, columns, x, 1), has_line(cells, columns, x, 2)) {
        (true, false) => 1,
        (false, true) => 2,
        (true, true) => 3,
        (false, false) => 4,
    }
}

pub(super) fn floats(cells: &[u8], columns: usize) -> bool {
    (columns..cells.len()).any(|below| cells[below] == 0 && cells[below - columns] != 0)
}

/// The number of legal moves, the winner (0 for none), and the code of the first fault.
pub(super) fn replay(
    (rows, columns, x): (usize, usize, usize),
    first: u8,
    moves: &[usize],
) -> (usize, u8, Option<&'static str>) {
    let (mut cells, mut winner, mut player) = (vec![0; rows * columns], 0, first);
    for (index, &column) in moves.iter().enumerate() {
        if winner != 0 || !cells.contains(&0) {
            return (index, winner, Some("move_after_end"));
        }
        if column >= columns {
            return (index, winner, Some("no_such_column"));
        }
        let Some(row) = (0..rows).rev().find(|row| cells[row * columns + column] == 0) else {
            return (index, winner, Some("column_full"));
        };
        cells[row * columns + column] = player;
        if has_line(&cells, columns, x, player) {
            winner = player;
        }
        player = 3 - player;
    }
    (moves.len(), winner, None)
}
