//! Best play in the plainest form: every move to the end, with nothing pruned.

use std::collections::HashMap;

use super::oracle::has_line;

/// The score for the side to move, and how many more moves the game lasts.
pub(crate) type Value = (i32, usize);

pub(crate) struct Minimax {
    columns: usize,
    x: usize,
    /// Each unfinished position that was met, as its cells and its mover.
    pub(crate) known: HashMap<(Vec<u8>, u8), Value>,
}

impl Minimax {
    pub(crate) fn new(columns: usize, x: usize) -> Minimax {
        Minimax { columns, x, known: HashMap::new() }
    }

    /// The value of each column for the mover; `None` for a full one.
    pub(crate) fn moves(&mut self, cells: &[u8], mover: u8) -> Vec<Option<Value>> {
        let columns = self.columns;
        let value = |column: usize| {
            let cell =
                (column..cells.len()).step_by(self.columns).rfind(|&cell| cells[cell] == 0)?;
            let mut after = cells.to_vec();
            after[cell] = mover;
            let empty = after.iter().filter(|&&cell| cell == 0).count() as i32;
            Some(match empty {
                _ if has_line(&after, self.columns, self.x, mover) => (1 + empty / 2, 1),
                0 => (0, 1),
                _ => {
                    let (score, plies) = self.value(&after, 3 - mover);
                    (-score, plies + 1)
                }
            })
        };
        (0..columns).map(value).collect()
    }

    pub(crate) fn value(&mut self, cells: &[u8], mover: u8) -> Value {
        if let Some(&value) = self.known.get(&(cells.to_vec(), mover)) {
            return value;
        }
        let value = self.moves(cells, mover).into_iter().flatten().max().unwrap();
        self.known.insert((cells.to_vec(), mover), value);
        value
    }
}

/// Of the columns whose score passes the test, the nearest to the centre, and then the left one.
pub(crate) fn most_central(moves: &[Option<Value>], is_good: impl Fn(i32) -> bool) -> usize {
    let good =
        (0..moves.len()).filter(|&column| moves[column].is_some_and(|value| is_good(value.0)));
    good.min_by_key(|&column| (column.max(moves.len() - 1 - column), column)).unwrap()
}
