//! The safe moves of a position, worked on side by side: what each leads to, and which to try first.

use super::geometry::Geometry;
use super::history::History;
use super::kind::BoardKind;
use super::node::{Node, safe_moves};
use super::word::Word;
use super::zugzwang::{deep_cells, holds};

// Move ordering. The weights were tuned for the fewest steps on 7×6, 9×5, 10×6 and 10×10. Of a
// pair, the first is for a board that fits one word, and the second for a larger one.
const LEAST_MERIT: u32 = 100;
const PER_WINNING_CELL: [u32; 2] = [30, 22];
const FOR_NEAR_WIN: u32 = 4;
const PER_OPEN_LINE: [u32; 2] = [4, 2];
const PER_STEP_TO_CENTRE: u32 = 3;
const FOR_LATE_CELL: [u32; 2] = [5, 11];
const FOR_FORCING: [u32; 2] = [10, 15];
const FOR_BEST_HISTORY: [u32; 2] = [64, 128];
pub(super) const FOR_KNOWN_BEST: u32 = 8;
const FOR_SPOILING_A_WIN: u32 = 64;

/// A rank has its move's lane in so many low bits.
pub(super) const LANE_BITS: u32 = 6;

/// The words of a vector. WebAssembly's hold two, and are no quicker than taking one move at a time.
const VECTOR: usize = if cfg!(target_family = "wasm") { 1 } else { 4 };

/// Runs a block for each lane of the vectors that hold a move. A closure might not be inlined.
macro_rules! for_lanes {
    ($lane:ident in $moves:expr, $block:block) => {
        if F::X.is_none() {
            for $lane in 0..$moves.lanes.min(WIDTH) $block
        } else if Self::ARE_PACKED {
            for vector in 0..$moves.lanes.min(WIDTH).div_ceil(VECTOR) {
                for offset in 0..VECTOR {
                    let $lane = vector * VECTOR + offset;
                    $block
                }
            }
        } else {
            for $lane in 0..WIDTH $block
        }
    };
}

/// The cells of each column, and what a move there is worth for being central.
pub(super) struct Columns<W, const WIDTH: usize> {
    cells: [W; WIDTH],
    merits: [u32; WIDTH],
}

impl<W: Word, const WIDTH: usize> Columns<W, WIDTH> {
    pub(super) fn new(geometry: &Geometry) -> Self {
        let from_edge = |column: u32| column.min(geometry.columns.saturating_sub(column + 1));
        let merit = |column| LEAST_MERIT + PER_STEP_TO_CENTRE * from_edge(column as u32);
        Columns {
            cells: std::array::from_fn(|column| geometry.column(column)),
            merits: std::array::from_fn(merit),
        }
    }
}

/// One move to a lane, from left to right. A lane with no move has no cell.
pub(super) struct Moves<F: BoardKind, const WIDTH: usize> {
    /// How many lanes may hold a move.
    pub(super) lanes: usize,
    pub(super) cells: [F::Word; WIDTH],
    /// The mover's winning cells after each.
    wins: [F::Word; WIDTH],
    /// The other side's safe moves then.
    replies: [F::Word; WIDTH],
    merits: [u32; WIDTH],
}

#[expect(clippy::needless_range_loop, reason = "a lane is a place in several arrays")]
impl<F: BoardKind, const WIDTH: usize> Moves<F, WIDTH> {
    /// Whether the moves take the first lanes, and not those of their columns. That costs more than
    /// it saves if two vectors hold all the columns.
    const ARE_PACKED: bool = WIDTH > 2 * VECTOR;

    /// Which of a pair of weights it takes.
    const SIZE: usize = (<F::Word as Word>::BITS > 64) as usize;

    #[inline(always)]
    pub(super) fn new(geometry: &Geometry, columns: &Columns<F::Word, WIDTH>) -> Self {
        let (none, lanes) = ([Word::NONE; WIDTH], geometry.columns as usize);
        Moves { lanes, cells: none, wins: none, replies: none, merits: columns.merits }
    }

    /// Finds the moves, and says whether one leaves the other side no safe reply.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        geometry: &Geometry,
        columns: &Columns<F::Word, WIDTH>,
        node: &Node<F::Word>,
    ) -> bool {
        if Self::ARE_PACKED {
            self.lanes = 0;
            for column in 0..WIDTH.min(geometry.columns as usize) {
                let (lane, cell) = (self.lanes.min(column), node.safe & columns.cells[column]);
                (self.cells[lane], self.merits[lane]) = (cell, columns.merits[column]);
                self.lanes += usize::from(cell != Word::NONE);
            }
        }
        let mut has_win = false;
        for_lanes!(lane in self, {
            let cell = if Self::ARE_PACKED { self.cells[lane] } else { node.safe & columns.cells[lane] };
            let pieces = node.pieces | cell;
            let wins = geometry.winning_cells(node.own | cell, pieces);
            let replies = safe_moves(geometry.playable(pieces), wins);
            (self.cells[lane], self.wins[lane], self.replies[lane]) = (cell, wins, replies);
            has_win |= (cell != Word::NONE) & (replies == Word::NONE);
        });
        has_win
    }

    #[inline(always)]
    pub(super) fn add_history(&mut self, history: &History, side: bool) {
        for lane in 0..self.lanes.min(WIDTH) {
            self.merits[lane] +=
                history.merit(side, self.cells[lane], FOR_BEST_HISTORY[Self::SIZE]);
        }
    }

    #[inline(always)]
    pub(super) fn after(&self, node: &Node<F::Word>, lane: usize) -> Node<F::Word> {
        node.after(self.cells[lane], self.wins[lane], self.replies[lane])
    }

    /// [`Geometry::live_cells`] after each.
    #[inline(always)]
    pub(super) fn live_cells(&self, geometry: &Geometry, node: &Node<F::Word>) -> [F::Word; WIDTH] {
        let mut live = [Word::NONE; WIDTH];
        for_lanes!(lane in self, {
            live[lane] = geometry.live_cells(node.own | self.cells[lane], node.own ^ node.pieces);
        });
        live
    }

    /// Which to search first, with its lane in the lowest bits; 0 for a lane with no move.
    #[inline(always)]
    pub(super) fn ranks(&self, geometry: &Geometry, node: &Node<F::Word>) -> [u32; WIDTH] {
        let open_lines = match F::X {
            Some(_) => geometry.open_lines(node.own, node.own ^ node.pieces),
            None => [Word::NONE; 4],
        };
        // A winning cell just above one of the other side's is never reached.
        let reached = !(node.other_wins << 1);
        let spoiling = node.own_wins >> 1;
        let mut ranks = [0; WIDTH];
        for_lanes!(lane in self, {
            let (cell, useful) = (self.cells[lane], self.wins[lane] & reached);
            let playable = geometry.playable(node.pieces | cell);
            let is_near = |cells: F::Word| u32::from(useful & cells != Word::NONE);
            let has = |cells: F::Word| u32::from(cell & cells != Word::NONE);
            let lines = has(open_lines[0]) + 2 * has(open_lines[1]) + 4 * has(open_lines[2]) + 8 * has(open_lines[3]);
            let nearness = 2 * is_near(playable) + 2 * is_near(playable << 1) + is_near(playable << 2);
            let merit = self.merits[lane] + PER_WINNING_CELL[Self::SIZE] * useful.count() + FOR_NEAR_WIN * nearness + PER_OPEN_LINE[Self::SIZE] * lines;
            let merit = merit + FOR_LATE_CELL[Self::SIZE] * has(geometry.late()) + FOR_FORCING[Self::SIZE] * u32::from(!self.replies[lane].has_several());
            let demerit = FOR_SPOILING_A_WIN * has(spoiling);
            ranks[lane] = if cell == Word::NONE { 0 } else { (merit - demerit) << LANE_BITS | lane as u32 };
        });
        ranks
    }

    /// Whether one leaves the other side in a zugzwang that holds it to `target`.
    #[inline(always)]
    pub(super) fn has_zugzwang<const ODD: bool>(
        &self,
        geometry: &Geometry,
        node: &Node<F::Word>,
        target: i32,
    ) -> bool {
        let (other, deep) = (node.own ^ node.pieces, deep_cells::<F::Word>(geometry, target));
        if deep == Some(Word::NONE) {
            return false;
        }
        if ODD {
            let wins = self.wins.iter().fold(F::Word::NONE, |all, &wins| all | wins);
            if wins & !geometry.late::<F::Word>() & deep.unwrap_or(wins) == Word::NONE {
                return false;
            }
        }
        let mut is_found = false;
        for_lanes!(lane in self, {
            let cell = self.cells[lane];
            is_found |= (cell != Word::NONE) & holds::<_, ODD>(geometry, other, node.pieces | cell, self.wins[lane], deep);
        });
        is_found
    }
}
