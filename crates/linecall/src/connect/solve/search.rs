//! A null-window negamax that fails soft: is the score of a position at least `beta`?
//!
//! It looks at all the moves of a position side by side before it searches any, and hands down what
//! it learns. The one source is compiled for each kind of [`BoardKind`] and [`Processor`].

use std::sync::atomic::Ordering::Relaxed;

use super::geometry::{Geometry, Word};
use super::node::{Node, safe_moves, win_leaving};
use super::processor::{Processor, Work};
use super::table::{Entry, LocalTable, Slot, Tier, TranspositionTable};
use super::team::{Marks, Team};
use super::zugzwang::{deep_cells, holds};

/// A position is looked up with its mirror image while it has at most so many pieces.
const MIRRORED_PIECES: i32 = 10;

/// A position with at most so many empty cells goes in the thread's local table, since solving it
/// again is quicker than fetching it from main memory.
const CACHED_EMPTY: i32 = 18;

/// Enhanced transposition cutoffs: with more empty cells than this, each move is looked up in the
/// table before any is searched.
const LOOK_AHEAD_EMPTY: i32 = 11;

// Move ordering. The weights were tuned for the fewest steps on 7×6.
const LEAST_MERIT: u32 = 100;
const PER_WINNING_CELL: u32 = 30;
const FOR_NEAR_WIN: u32 = 8;
const PER_OPEN_LINE: u32 = 4;
const PER_STEP_TO_CENTRE: u32 = 4;
const FOR_KNOWN_BEST: u32 = 8;
const FOR_SPOILING_A_WIN: u32 = 48;
const FOR_NEARING_A_LOSS: u32 = 8;

/// Threads share out the subtrees that have at least so many empty cells.
const SHARED_EMPTY: i32 = 24;

/// What is known of a board when the search is compiled.
pub(super) trait BoardKind {
    type Word: Word;
    /// Whether [`Geometry::is_four`] holds.
    const FOUR: bool;
    /// Whether its keys have narrow entries in the table.
    const NARROW: bool;
    /// The geometry, if there is just one.
    const FIXED: Option<&'static Geometry> = None;
}

/// The moves of a position, one to a column. A column with no safe move has an empty cell set.
struct Children<W, const WIDTH: usize> {
    cells: [W; WIDTH],
    wins: [W; WIDTH],
    replies: [W; WIDTH],
    /// Which to search first, with the column in the lowest bits; 0 for none.
    ranks: [u32; WIDTH],
}

const COLUMN_BITS: u32 = 6;

/// One thread's search. `WIDTH` is at least the number of columns.
pub(super) struct Search<'a, F: BoardKind, P, const WIDTH: usize> {
    geometry: Geometry,
    processor: P,
    table: &'a TranspositionTable,
    /// For positions near the end, and for the others.
    tiers: [Tier<'a>; 2],
    _local: LocalTable<'a>,
    team: &'a Team<'a>,
    marks: Option<&'a Marks>,
    /// Called now and then, so that idle threads can be brought in.
    recruit: &'a dyn Fn(),
    columns: [F::Word; WIDTH],
    centre_ranks: [u32; WIDTH],
    steps: u64,
    reported_steps: u64,
    next_report: u64,
    stored: usize,
    /// Once this is set, scores mean nothing and none is stored.
    is_stopped: bool,
    /// The shared positions that this thread is in, from the root down, each with its `beta`.
    path: Vec<(Slot<'a>, i32)>,
    /// Set when another thread has solved a position on `path`: its depth, and the bound found. The
    /// search unwinds to there.
    overtaken: Option<(usize, i32)>,
}

struct SearchStep<'s, 'a, F: BoardKind, P, const WIDTH: usize>(
    &'s mut Search<'a, F, P, WIDTH>,
    &'s Node<F::Word>,
    i32,
);

impl<F: BoardKind, P: Processor, const WIDTH: usize> Work for SearchStep<'_, '_, F, P, WIDTH> {
    #[inline(always)]
    fn run(self) -> i32 {
        self.0.follow_forced_moves(*self.1, self.2)
    }
}

impl<'a, F: BoardKind, P: Processor, const WIDTH: usize> Search<'a, F, P, WIDTH> {
    pub(super) fn new(
        geometry: Geometry,
        processor: P,
        table: &'a TranspositionTable,
        team: &'a Team<'a>,
        recruit: &'a dyn Fn(),
    ) -> Self {
        let from_edge = |column: u32| column.min(geometry.columns.saturating_sub(column + 1));
        let local = table.local_table();
        Search {
            geometry,
            processor,
            table,
            tiers: [local.tier, table.tier(0)],
            _local: local,
            team,
            marks: team.marks.get(),
            recruit,
            columns: std::array::from_fn(|column| geometry.column(column)),
            centre_ranks: std::array::from_fn(|column| {
                (LEAST_MERIT + PER_STEP_TO_CENTRE * from_edge(column as u32)) << COLUMN_BITS
                    | column as u32
            }),
            steps: 0,
            reported_steps: 0,
            next_report: team.effort.allowance(),
            stored: 0,
            is_stopped: false,
            path: Vec::new(),
            overtaken: None,
        }
    }

    /// A bound on the score: a lower one if it is at least `beta`, and else an upper one. `None` if
    /// the search was stopped. The position must have no [`Node::plain_score`].
    pub(super) fn bound(mut self, node: &Node<F::Word>, beta: i32) -> Option<i32> {
        let score = self.search(node, beta);
        self.team.effort.spend(self.steps - self.reported_steps);
        self.table.tier(self.stored);
        (!self.is_stopped).then_some(score)
    }

    #[inline(always)]
    fn geometry(&self) -> &Geometry {
        F::FIXED.unwrap_or(&self.geometry)
    }

    #[inline(always)]
    fn search(&mut self, node: &Node<F::Word>, beta: i32) -> i32 {
        self.processor.run(SearchStep(self, node, beta))
    }

    #[cold]
    #[inline(never)]
    fn report(&mut self) {
        let has_budget = self.team.effort.spend(self.steps - self.reported_steps);
        let is_late = self.team.effort.steps() >= self.team.last_step;
        self.is_stopped |= !has_budget || is_late || self.team.is_answered.load(Relaxed);
        (self.reported_steps, self.next_report) =
            (self.steps, self.steps + self.team.effort.allowance());
        self.tiers[1] = self.table.tier(std::mem::take(&mut self.stored));
        if !self.is_stopped {
            (self.recruit)();
            self.marks = self.team.marks.get();
            let mut path = self.path.iter().enumerate();
            self.overtaken =
                path.find_map(|(depth, (slot, beta))| Some((depth, slot.load()?.bound(*beta)?)));
            self.is_stopped = self.overtaken.is_some();
        }
    }

    /// Searches a move of a position that other threads may be in too.
    #[inline(never)]
    fn search_shared(
        &mut self,
        child: &Node<F::Word>,
        (parent, beta): (Slot<'a>, i32),
        marks: &Marks,
    ) -> i32 {
        let key = (child.own + child.pieces).into();
        marks.set(key, true);
        self.path.push((parent, beta));
        let score = self.search(child, 1 - beta);
        self.path.pop();
        marks.set(key, false);
        score
    }

    /// The bound that another thread found, if the search has now fallen back to that position.
    fn resume(&mut self) -> Option<i32> {
        let (_, bound) = self.overtaken.take_if(|(depth, _)| *depth == self.path.len())?;
        self.is_stopped = false;
        Some(bound)
    }

    #[inline(always)]
    fn winning_cells(&self, own: F::Word, pieces: F::Word) -> F::Word {
        if F::FOUR {
            self.geometry().winning_cells::<_, true>(own, pieces)
        } else {
            self.geometry().winning_cells::<_, false>(own, pieces)
        }
    }

    /// Whether the side to move, with these pieces, can be held by zugzwang.
    #[inline(always)]
    fn is_held<const ODD: bool>(
        &self,
        own: F::Word,
        pieces: F::Word,
        other_wins: F::Word,
        deep: Option<F::Word>,
    ) -> bool {
        if F::FOUR {
            holds::<_, true, ODD>(self.geometry(), own, pieces, other_wins, deep)
        } else {
            holds::<_, false, ODD>(self.geometry(), own, pieces, other_wins, deep)
        }
    }

    /// Plays forced moves in a loop, with no table probe and no charge to the budget.
    #[inline(always)]
    fn follow_forced_moves(&mut self, mut node: Node<F::Word>, mut beta: i32) -> i32 {
        let (mut sign, start) = (1, node.empty);
        loop {
            // Neither side can win with its next move.
            let (least, most) = (-((node.empty - 2) / 2), (node.empty - 1) / 2);
            if least >= beta {
                return sign * least;
            }
            if most < beta {
                return sign * most;
            }
            if node.safe.has_several() {
                return sign * self.choose(&node, beta, node.empty != start);
            }
            let pieces = node.pieces | node.safe;
            let wins = self.winning_cells(node.own | node.safe, pieces);
            let replies = safe_moves(self.geometry().playable(pieces), wins);
            if replies == Word::NONE {
                return sign * most;
            }
            (node, beta, sign) = (node.after(node.safe, wins, replies), 1 - beta, -sign);
        }
    }

    /// The place of a position in the table, and whether it stands there as its mirror image.
    #[inline(always)]
    fn slot(&self, own: F::Word, pieces: F::Word, empty: i32) -> (Slot<'a>, bool) {
        let key = own + pieces;
        let least = if self.geometry().cells() - empty <= MIRRORED_PIECES {
            key.min(self.geometry().mirror(key))
        } else {
            key
        };
        let tier = self.tiers[usize::from(empty > CACHED_EMPTY)];
        (
            if F::NARROW {
                tier.slot::<true>(least.into())
            } else {
                tier.slot::<false>(least.into())
            },
            least != key,
        )
    }

    /// Whether the columns are worked on side by side. Where that gains nothing, those with no move are skipped.
    const IS_VECTOR: bool = F::FOUR && <F::Word as Word>::BITS == 64;

    #[inline(always)]
    fn children(&self, node: &Node<F::Word>) -> Children<F::Word, WIDTH> {
        let none = [Word::NONE; WIDTH];
        let open_lines = if F::FOUR {
            self.geometry().open_lines(node.own, node.own ^ node.pieces)
        } else {
            [Word::NONE; 4]
        };
        let mut children = Children { cells: none, wins: none, replies: none, ranks: [0; WIDTH] };
        for column in 0..WIDTH {
            let cell = node.safe & self.columns[column];
            if !Self::IS_VECTOR && cell == Word::NONE {
                continue;
            }
            let pieces = node.pieces | cell;
            let (wins, playable) =
                (self.winning_cells(node.own | cell, pieces), self.geometry().playable(pieces));
            // A winning cell just above one of the other side's is never reached.
            let useful = wins & !(node.other_wins << 1);
            let is_near = |cells: F::Word| u32::from(useful & cells != Word::NONE);
            let has = |cells: F::Word| u32::from(cell & cells != Word::NONE);
            let lines = has(open_lines[0])
                + 2 * has(open_lines[1])
                + 4 * has(open_lines[2])
                + 8 * has(open_lines[3]);
            let merit = PER_WINNING_CELL * useful.count()
                + FOR_NEAR_WIN
                    * (2 * is_near(playable) + 2 * is_near(playable << 1) + is_near(playable << 2))
                + PER_OPEN_LINE * lines;
            let demerit = FOR_SPOILING_A_WIN * has(node.own_wins >> 1)
                + FOR_NEARING_A_LOSS * has(node.other_wins >> 2);
            let rank =
                self.centre_ranks[column] + (merit << COLUMN_BITS) - (demerit << COLUMN_BITS);
            children.ranks[column] = if cell == Word::NONE { 0 } else { rank };
            (children.cells[column], children.wins[column], children.replies[column]) =
                (cell, wins, safe_moves(playable, wins));
        }
        children
    }

    /// Whether some move leaves the other side in a zugzwang that holds it to `target`.
    #[inline(always)]
    fn has_zugzwang<const ODD: bool>(
        &self,
        node: &Node<F::Word>,
        children: &Children<F::Word, WIDTH>,
        target: i32,
    ) -> bool {
        let (other, deep) =
            (node.own ^ node.pieces, deep_cells::<F::Word>(self.geometry(), target));
        if deep == Some(Word::NONE) {
            return false;
        }
        if ODD {
            let wins = children.wins.iter().fold(F::Word::NONE, |all, &wins| all | wins);
            if wins & !self.geometry().late::<F::Word>() & deep.unwrap_or(wins) == Word::NONE {
                return false;
            }
        }
        let mut is_found = false;
        for column in 0..WIDTH {
            let cell = children.cells[column];
            if Self::IS_VECTOR || cell != Word::NONE {
                is_found |= (cell != Word::NONE)
                    & self.is_held::<ODD>(other, node.pieces | cell, children.wins[column], deep);
            }
        }
        is_found
    }

    /// Searches a position with several safe moves. Its parent has looked for a zugzwang in it,
    /// unless it `was_forced`.
    #[inline(always)]
    fn choose(&mut self, node: &Node<F::Word>, beta: i32, was_forced: bool) -> i32 {
        if self.steps >= self.next_report {
            self.report();
        }
        // The scalar code is slower for each position, so it charges more steps. A budget then
        // takes about as long on any board.
        let per_move = if F::FOUR { 1 } else { self.geometry().x };
        self.steps +=
            if Self::IS_VECTOR { 1 } else { u64::from(1 + per_move * node.safe.count() / 2) };
        let (slot, is_mirrored) = self.slot(node.own, node.pieces, node.empty);
        self.processor.prefetch(slot.address());
        let (empty, is_odd) = (node.empty, node.empty % 2 == 1);
        if was_forced {
            let deep = deep_cells(self.geometry(), beta - 1);
            let is_held = if is_odd {
                self.is_held::<true>(node.own, node.pieces, node.other_wins, deep)
            } else {
                self.is_held::<false>(node.own, node.pieces, node.other_wins, deep)
            };
            if is_held {
                return (beta - 1).min(0);
            }
        }

        let mut children = self.children(node);
        let mut has_win = false;
        for column in 0..WIDTH {
            has_win |=
                (children.cells[column] != Word::NONE) & (children.replies[column] == Word::NONE);
        }
        if has_win {
            return win_leaving(empty - 3);
        }
        let most = (empty - 3) / 2;
        if most < beta {
            return most;
        }
        let other = node.own ^ node.pieces;
        let looks_ahead = empty > LOOK_AHEAD_EMPTY;
        if looks_ahead {
            for column in 0..WIDTH.min(self.geometry().columns as usize) {
                self.processor.prefetch(
                    self.slot(other, node.pieces | children.cells[column], empty - 1).0.address(),
                );
            }
        }
        if if is_odd {
            self.has_zugzwang::<false>(node, &children, -beta)
        } else {
            self.has_zugzwang::<true>(node, &children, -beta)
        } {
            return beta.max(0);
        }

        let reflect = |column: usize| {
            if is_mirrored {
                (self.geometry().columns as usize - 1).wrapping_sub(column)
            } else {
                column
            }
        };
        let mut entry = slot.load().unwrap_or(Entry {
            lower: -most - 1,
            upper: most,
            column: Entry::NO_COLUMN,
            work: 1,
        });
        if let Some(bound) = entry.bound(beta) {
            return bound;
        }
        if let Some(rank) = children.ranks.get_mut(reflect(entry.column)).filter(|rank| **rank != 0)
        {
            *rank += FOR_KNOWN_BEST << COLUMN_BITS;
        }
        let (mut best, first_step) = (-most - 1, self.steps);
        if looks_ahead {
            for column in 0..WIDTH.min(self.geometry().columns as usize) {
                let known =
                    self.slot(other, node.pieces | children.cells[column], empty - 1).0.load();
                if let Some(known) = known.filter(|_| children.cells[column] != Word::NONE) {
                    if -known.upper >= beta {
                        return -known.upper;
                    }
                    if -known.lower < beta {
                        (best, children.ranks[column]) = (best.max(-known.lower), 0);
                    }
                }
            }
        }

        let marks = self.marks.filter(|_| empty >= SHARED_EMPTY);
        let (mut best_column, mut is_first) = (Entry::NO_COLUMN, true);
        while best < beta {
            let rank = children.ranks.iter().fold(0, |top, &rank| top.max(rank));
            if rank == 0 {
                break;
            }
            let column = (rank as usize % (1 << COLUMN_BITS)).min(WIDTH - 1);
            let child =
                node.after(children.cells[column], children.wins[column], children.replies[column]);
            // A move that was put off because another thread was in it gets rank 1, the lowest.
            let is_left = rank >> COLUMN_BITS == 1;
            let mut next_rank = 0;
            let key = (child.own + child.pieces).into();
            if marks.is_some_and(|marks| !is_first && !is_left && marks.has(key)) {
                next_rank = 1 << COLUMN_BITS | column as u32;
            }
            children.ranks =
                children.ranks.map(|known| if known == rank { next_rank } else { known });
            if next_rank != 0 {
                continue;
            }
            let score = -match marks {
                Some(marks) => self.search_shared(&child, (slot, beta), marks),
                None => self.search(&child, 1 - beta),
            };
            if self.is_stopped {
                return marks.and_then(|_| self.resume()).unwrap_or(0);
            }
            (best, best_column, is_first) = (best.max(score), column, false);
        }
        if best >= beta {
            let last = self.geometry().columns as usize - 1;
            (entry.lower, entry.column) =
                (best, if is_mirrored { last - best_column } else { best_column });
        } else {
            entry.upper = best;
        }
        entry.work = entry.work.max((self.steps - first_step + 2).ilog2()).min(31);
        self.stored += usize::from(empty > CACHED_EMPTY);
        slot.store(entry);
        best
    }
}
