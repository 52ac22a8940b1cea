//! A null-window negamax that fails soft: is the score of a position at least `beta`?
//!
//! It looks at all the moves of a position side by side before it searches any, and hands down what
//! it learns. The one source is compiled for each kind of [`BoardKind`] and [`Processor`].

use std::sync::atomic::Ordering::Relaxed;

use super::geometry::Geometry;
use super::history::History;
use super::kind::BoardKind;
use super::moves::{Columns, FOR_KNOWN_BEST, LANE_BITS, Moves};
use super::node::{Node, safe_moves, win_leaving};
use super::processor::{Processor, Work};
use super::table::{Entry, LocalTable, Slot, Tier, TranspositionTable};
use super::team::{Marks, Team};
use super::word::Word;
use super::zugzwang::{deep_cells, holds};

/// A position is looked up with its mirror image while it has at most so many pieces.
const MIRRORED_PIECES: i32 = 10;

/// A position with at most so many empty cells goes in the thread's local table, since solving it
/// again is quicker than fetching it from main memory.
const CACHED_EMPTY: i32 = 18;

/// Enhanced transposition cutoffs: with more empty cells than this, each move is looked up in the
/// table before any is searched.
const LOOK_AHEAD_EMPTY: i32 = 11;

/// Threads share out the subtrees that have at least so many empty cells.
const SHARED_EMPTY: i32 = 26;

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
    columns: Columns<F::Word, WIDTH>,
    history: History,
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
            columns: Columns::new(&geometry),
            history: History::new(),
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
    fn geometry(&self) -> Geometry {
        F::FIXED.unwrap_or(&self.geometry).knowing(F::X)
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
        let key = child.own.plus(child.pieces).into();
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
            let wins = self.geometry().winning_cells(node.own | node.safe, pieces);
            let replies = safe_moves(self.geometry().playable(pieces), wins);
            if replies == Word::NONE {
                return sign * most;
            }
            (node, beta, sign) = (node.after(node.safe, wins, replies), 1 - beta, -sign);
        }
    }

    /// The place of a position in the table, and whether it stands there as its mirror image.
    #[inline(always)]
    fn slot(&self, own: F::Word, pieces: F::Word, live: F::Word, empty: i32) -> (Slot<'a>, bool) {
        let (low, high) = if F::FORGETS {
            ((own & live).plus(pieces), (own ^ pieces) & live)
        } else {
            (own.plus(pieces), Word::NONE)
        };
        let joined = |low: F::Word, high: F::Word| low.into() | high.into() << 64;
        let key = joined(low, high);
        let least = if self.geometry().cells() - empty <= MIRRORED_PIECES {
            key.min(joined(self.geometry().mirror(low), self.geometry().mirror(high)))
        } else {
            key
        };
        let tier = self.tiers[usize::from(empty > CACHED_EMPTY)];
        (if F::NARROW { tier.slot::<true>(least) } else { tier.slot::<false>(least) }, least != key)
    }

    /// Searches a position with several safe moves. Its parent has looked for a zugzwang in it,
    /// unless it `was_forced`.
    #[inline(always)]
    #[expect(
        clippy::needless_range_loop,
        reason = "a build for size would not inline the iterators"
    )]
    fn choose(&mut self, node: &Node<F::Word>, beta: i32, was_forced: bool) -> i32 {
        if self.steps >= self.next_report {
            self.report();
        }
        // Other code is slower for each position, so it charges more steps. A budget then takes about as
        // long on any board.
        self.steps += match F::X {
            Some(_) => u64::from(<F::Word as Word>::BITS / 64),
            None => u64::from(1 + self.geometry().x * node.safe.count() / 2),
        };
        let (empty, is_odd) = (node.empty, node.empty % 2 == 1);
        let (geometry, other) = (&self.geometry(), node.own ^ node.pieces);
        let live = if F::FORGETS { geometry.live_cells(node.own, other) } else { Word::NONE };
        let (slot, is_mirrored) = self.slot(node.own, node.pieces, live, empty);
        self.processor.prefetch(slot.first_word());
        if was_forced {
            let deep = deep_cells(&self.geometry(), beta - 1);
            let is_held = if is_odd {
                holds::<_, true>(&self.geometry(), node.own, node.pieces, node.other_wins, deep)
            } else {
                holds::<_, false>(&self.geometry(), node.own, node.pieces, node.other_wins, deep)
            };
            if is_held {
                return (beta - 1).min(0);
            }
        }

        let mut moves = Moves::<F, WIDTH>::new(geometry, &self.columns);
        if moves.find(geometry, &self.columns, node) {
            return win_leaving(empty - 3);
        }
        let most = (empty - 3) / 2;
        if most < beta {
            return most;
        }

        let looks_ahead = empty > LOOK_AHEAD_EMPTY;
        let lanes = moves.lanes.min(WIDTH);
        let live = if F::FORGETS && looks_ahead {
            moves.live_cells(geometry, node)
        } else {
            [Word::NONE; WIDTH]
        };
        if looks_ahead {
            for lane in 0..lanes {
                let pieces = node.pieces | moves.cells[lane];
                self.processor
                    .prefetch(self.slot(other, pieces, live[lane], empty - 1).0.first_word());
            }
        }
        if if is_odd {
            moves.has_zugzwang::<false>(geometry, node, -beta)
        } else {
            moves.has_zugzwang::<true>(geometry, node, -beta)
        } {
            return beta.max(0);
        }

        let reflect = |lane: usize| if is_mirrored { (lanes - 1).wrapping_sub(lane) } else { lane };
        let mut entry = slot.load().unwrap_or(Entry {
            lower: -most - 1,
            upper: most,
            lane: Entry::NO_LANE,
            work: 1,
        });
        if let Some(bound) = entry.bound(beta) {
            return bound;
        }

        let (mut best, first_step) = (-most - 1, self.steps);
        moves.add_history(&self.history, is_odd);
        if looks_ahead {
            for lane in 0..lanes {
                let known = self
                    .slot(other, node.pieces | moves.cells[lane], live[lane], empty - 1)
                    .0
                    .load();
                if let Some(known) = known.filter(|_| moves.cells[lane] != Word::NONE) {
                    if -known.upper >= beta {
                        return -known.upper;
                    }
                    if -known.lower < beta {
                        (best, moves.cells[lane]) = (best.max(-known.lower), Word::NONE);
                    }
                }
            }
        }

        let mut ranks = moves.ranks(geometry, node);
        if let Some(rank) = ranks.get_mut(reflect(entry.lane)).filter(|rank| **rank != 0) {
            *rank += FOR_KNOWN_BEST << LANE_BITS;
        }
        let marks = self.marks.filter(|_| empty >= SHARED_EMPTY);
        let (mut best_lane, mut searched) = (Entry::NO_LANE, F::Word::NONE);
        while best < beta {
            let rank = ranks.iter().fold(0, |top, &rank| top.max(rank));
            if rank == 0 {
                break;
            }
            let lane = (rank as usize % (1 << LANE_BITS)).min(WIDTH - 1);
            let child = moves.after(node, lane);
            // A move that was put off because another thread was in it gets rank 1, the lowest.
            let is_left = rank >> LANE_BITS == 1;
            let mut next_rank = 0;
            let key = child.own.plus(child.pieces).into();
            if marks.is_some_and(|marks| searched != Word::NONE && !is_left && marks.has(key)) {
                next_rank = 1 << LANE_BITS | lane as u32;
            }
            for known in &mut ranks {
                *known = if *known == rank { next_rank } else { *known };
            }
            if next_rank != 0 {
                continue;
            }
            let wasted = self.steps - first_step;
            let score = -match marks {
                Some(marks) => self.search_shared(&child, (slot, beta), marks),
                None => self.search(&child, 1 - beta),
            };
            if self.is_stopped {
                return marks.and_then(|_| self.resume()).unwrap_or(0);
            }
            if score >= beta && searched != Word::NONE {
                self.history.learn(is_odd, moves.cells[lane], searched, wasted);
            }
            (best, best_lane, searched) = (best.max(score), lane, searched | moves.cells[lane]);
        }
        if best >= beta {
            (entry.lower, entry.lane) = (best, reflect(best_lane));
        } else {
            entry.upper = best;
        }
        entry.work = entry.work.max((self.steps - first_step + 2).ilog2()).min(31);
        self.stored += usize::from(empty > CACHED_EMPTY);
        slot.store(entry);
        best
    }
}
