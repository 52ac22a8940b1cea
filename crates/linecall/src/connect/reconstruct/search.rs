//! Interleaves the columns of a board so that the colours alternate.
//!
//! A search from the last move finds an obstacle near the top at once, but one near the bottom
//! only after trying nearly everything; from the first move it is the other way round. So one of
//! each runs in turn, and the first to finish answers.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Unreachable;
use super::ranks::RankSet;
use crate::Budget;
use crate::connect::{Board, Player};

/// The steps that one search takes before the other has its turn.
const TURN: u64 = 256;

/// The columns in the order of play, or `None` if the budget runs out.
pub(super) fn interleave(
    board: &Board,
    first: Player,
    may_be_last: &[bool],
    budget: Budget<'_>,
) -> Result<Option<Vec<usize>>, Unreachable> {
    let (mut searches, mut steps) = ([None, None], 0);
    loop {
        for (search, order) in
            searches.iter_mut().zip([SearchOrder::Backward, SearchOrder::Forward])
        {
            let search =
                search.get_or_insert_with(|| Search::new(board, first, may_be_last, order));
            let turn_end = steps + TURN;
            while !search.is_complete() && steps < turn_end {
                if budget.is_spent_by(steps) {
                    return Ok(None);
                }
                steps += search.advance().ok_or(Unreachable::NoOrder)?;
            }
            if search.is_complete() {
                return Ok(Some(search.take_moves()));
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum SearchOrder {
    Backward,
    Forward,
}

/// A column with some of its pieces taken. A piece of the colour that is taken first counts +1,
/// and one of the other -1, so fair play keeps the sum of all pieces taken at 0 or 1.
#[derive(Clone, Copy, Default)]
struct ColumnStage {
    /// How many pieces are left.
    left: u16,
    /// The next piece; 0 if there is none.
    next: i16,
    /// The least and the greatest sum that this column will have, from now on.
    lowest: i16,
    highest: i16,
}

/// How many pieces each column has given, in [`COUNT_BITS`] bits each.
type Key = SmallVec<[u64; 2]>;

const COUNT_BITS: usize = 12;
const COUNTS_PER_WORD: usize = 5;

/// A depth-first search that keeps its own stack, so that it can pause and no game is too long.
struct Search<'a> {
    order: SearchOrder,
    may_be_last: &'a [bool],
    /// The stages of every column, one column after another.
    stages: Vec<ColumnStage>,
    /// The index of each column's present stage.
    cursors: SmallVec<[usize; 16]>,
    pieces: usize,
    path: Vec<usize>,
    key: Key,
    dead_ends: FxHashSet<Key>,
    /// The ranks of the columns whose next piece counts +1, and of those where it counts -1.
    open: [RankSet; 2],
    /// How many of a rank's bits hold the column.
    column_bits: u32,
    /// What follows from the present stages, kept so that a step costs the same on any width.
    balance: Balance,
    /// How many pieces are left in the columns that may be last.
    left_for_last: usize,
}

/// The least and the greatest sums of all the columns together.
#[derive(Default)]
struct Balance {
    lowest: i32,
    highest: i32,
    /// How many columns have each range between their own least and greatest sum.
    columns_by_range: SmallVec<[u16; 16]>,
    widest: usize,
}

impl Balance {
    fn add(&mut self, stage: ColumnStage) {
        self.lowest += i32::from(stage.lowest);
        self.highest += i32::from(stage.highest);
        let range = usize::from(stage.highest.abs_diff(stage.lowest));
        self.columns_by_range[range] += 1;
        self.widest = self.widest.max(range);
    }

    /// Takes a column's old stage away, once its new one is added.
    fn remove(&mut self, stage: ColumnStage) {
        self.lowest -= i32::from(stage.lowest);
        self.highest -= i32::from(stage.highest);
        self.columns_by_range[usize::from(stage.highest.abs_diff(stage.lowest))] -= 1;
        // One piece narrows a range by at most one.
        self.widest -= usize::from(self.columns_by_range[self.widest] == 0);
    }

    /// When one column is at its highest sum the others must offset it, and likewise at its
    /// lowest. The column with the widest range is the hardest to offset.
    fn can_hold(&self) -> bool {
        let widest = self.widest as i32;
        self.lowest + widest <= 1 && self.highest >= widest
    }
}

impl<'a> Search<'a> {
    fn new(
        board: &Board,
        first: Player,
        may_be_last: &'a [bool],
        order: SearchOrder,
    ) -> Search<'a> {
        let (rows, columns) = (board.shape().rows(), board.shape().columns());
        let pieces: usize = (0..columns).map(|column| board.height(column)).sum();
        let lead = match order {
            SearchOrder::Forward => first,
            SearchOrder::Backward => first.after(pieces).opponent(),
        };
        let mut stages = Vec::with_capacity(pieces + columns);
        let mut cursors = SmallVec::new();
        for column in 0..columns {
            let (start, height) = (stages.len(), board.height(column));
            cursors.push(start);
            let mut sum = 0;
            for taken in 0..height {
                let row = match order {
                    SearchOrder::Forward => rows - 1 - taken,
                    SearchOrder::Backward => rows - height + taken,
                };
                let next =
                    if board.cells()[row * columns + column] == lead.number() { 1 } else { -1 };
                stages.push(ColumnStage {
                    left: (height - taken) as u16,
                    next,
                    lowest: sum,
                    highest: sum,
                });
                sum += next;
            }
            stages.push(ColumnStage { lowest: sum, highest: sum, ..ColumnStage::default() });
            let (mut lowest, mut highest) = (sum, sum);
            for stage in stages[start..].iter_mut().rev() {
                (lowest, highest) = (lowest.min(stage.lowest), highest.max(stage.highest));
                (stage.lowest, stage.highest) = (lowest, highest);
            }
        }
        let key = smallvec::smallvec![0; columns.div_ceil(COUNTS_PER_WORD)];
        let (path, dead_ends) = (Vec::with_capacity(pieces), FxHashSet::default());
        let column_bits = columns.next_power_of_two().ilog2();
        let lasts = (0..columns).filter(|&column| may_be_last[column]);
        let mut search = Search {
            order,
            may_be_last,
            stages,
            cursors,
            pieces,
            path,
            key,
            dead_ends,
            open: [(); 2].map(|()| RankSet::new((rows + 1) << column_bits)),
            column_bits,
            balance: Balance {
                columns_by_range: smallvec::smallvec![0; rows + 1],
                ..Balance::default()
            },
            left_for_last: lasts.map(|column| board.height(column)).sum(),
        };
        for column in 0..columns {
            search.balance.add(search.stage(column));
            search.toggle_open(column);
        }
        search
    }

    fn is_complete(&self) -> bool {
        self.path.len() == self.pieces
    }

    fn take_moves(&mut self) -> Vec<usize> {
        if self.order == SearchOrder::Backward {
            self.path.reverse();
        }
        std::mem::take(&mut self.path)
    }

    /// Goes on to a state not seen before, or returns `None` if there is none. Returns the steps
    /// that it cost: one, and more for each long key stored, so that steps bound memory.
    fn advance(&mut self) -> Option<u64> {
        let mut steps = 1;
        let mut tried = usize::MAX;
        loop {
            match self.next_column(tried) {
                Some(column) => {
                    self.take(column);
                    if self.can_go_on() {
                        return Some(steps);
                    }
                }
                None => {
                    steps += (self.key.len() as u64 - 1) / 2;
                    self.dead_ends.insert(self.key.clone());
                }
            }
            let column = self.put_back()?;
            tried = self.rank(column);
        }
    }

    fn stage(&self, column: usize) -> ColumnStage {
        self.stages[self.cursors[column]]
    }

    /// Columns are tried from the greatest rank down: the one with most pieces left comes first.
    fn rank(&self, column: usize) -> usize {
        (usize::from(self.stage(column).left) << self.column_bits) + column
    }

    fn next_column(&self, tried: usize) -> Option<usize> {
        let rank = self.open[self.path.len() % 2].greatest_below(tried)?;
        Some(rank % (1 << self.column_bits))
    }

    fn toggle_open(&mut self, column: usize) {
        let (next, rank) = (self.stage(column).next, self.rank(column));
        if next != 0 {
            self.open[usize::from(next == -1)].toggle(rank);
        }
    }

    fn move_cursor(&mut self, column: usize, by: isize) {
        let before = self.stage(column);
        self.toggle_open(column);
        self.cursors[column] = self.cursors[column].wrapping_add_signed(by);
        self.toggle_open(column);
        self.balance.add(self.stage(column));
        self.balance.remove(before);
    }

    fn take(&mut self, column: usize) {
        self.path.push(column);
        self.move_cursor(column, 1);
        self.key[column / COUNTS_PER_WORD] += key_unit(column);
        self.left_for_last -= usize::from(self.may_be_last[column]);
    }

    fn put_back(&mut self) -> Option<usize> {
        let column = self.path.pop()?;
        self.move_cursor(column, -1);
        self.key[column / COUNTS_PER_WORD] -= key_unit(column);
        self.left_for_last += usize::from(self.may_be_last[column]);
        Some(column)
    }

    fn can_go_on(&self) -> bool {
        self.ends_rightly() && self.balance.can_hold() && !self.dead_ends.contains(&self.key)
    }

    /// Whether the last move of the game is, or still can be, in a column that may be last.
    fn ends_rightly(&self) -> bool {
        match self.order {
            SearchOrder::Backward => self.may_be_last[self.path[0]],
            SearchOrder::Forward => self.is_complete() || self.left_for_last > 0,
        }
    }
}

fn key_unit(column: usize) -> u64 {
    1 << (column % COUNTS_PER_WORD * COUNT_BITS)
}
