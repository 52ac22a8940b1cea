//! Chooses the copy of the search that suits a board, and runs it on the threads that are idle.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

use super::geometry::{Geometry, Word};
use super::node::Node;
use super::processor::{Portable, Processor};
use super::search::{BoardKind, Search};
use super::table::{NARROW_KEY_BITS, TranspositionTable};
use super::team::{Effort, Marks, Team};

/// Other threads are brought in only after so many steps on a position, which repays starting them.
const STEPS_ALONE: u64 = 20_000;

/// Which compiled copies of the search may be used. They all give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Code {
    /// The fastest for each board and this processor.
    #[default]
    Fastest,
    /// Not the copy for 7×6, but the one that takes its size at run time.
    AnySize,
    /// That one, and with no instruction that some processors lack.
    Portable,
}

struct Standard;

impl BoardKind for Standard {
    type Word = u64;
    const FOUR: bool = true;
    const NARROW: bool = true;
    const FIXED: Option<&'static Geometry> = Some(&Geometry::STANDARD);
}

struct AnySize<W, const FOUR: bool, const NARROW: bool>(W);

impl<W: Word, const FOUR: bool, const NARROW: bool> BoardKind for AnySize<W, FOUR, NARROW> {
    type Word = W;
    const FOUR: bool = FOUR;
    const NARROW: bool = NARROW;
}

/// All that a search of one position needs.
#[derive(Clone, Copy)]
pub(super) struct Engine<'a> {
    pub(super) geometry: Geometry,
    pub(super) code: Code,
    pub(super) table: &'a TranspositionTable,
    pub(super) effort: &'a Effort<'a>,
    /// How many more threads may run. It is below 0 while more callers wait than there are threads.
    pub(super) idle_threads: &'a AtomicIsize,
    /// A search stops when the effort has reached so many steps, even if the budget allows more.
    pub(super) last_step: u64,
}

impl Engine<'_> {
    /// As [`Search::bound`].
    pub(super) fn bound(self, node: &Node<u128>, beta: i32) -> Option<i32> {
        #[cfg(target_arch = "x86_64")]
        if let Some(processor) = pulp::x86::V3::try_new().filter(|_| self.code != Code::Portable) {
            return self.bound_on(processor, node, beta);
        }
        self.bound_on(Portable, node, beta)
    }

    fn bound_on<P: Processor>(self, processor: P, node: &Node<u128>, beta: i32) -> Option<i32> {
        let geometry = self.geometry;
        let run = match (geometry.bits(), geometry.columns, geometry.is_four()) {
            _ if geometry == Geometry::STANDARD && self.code == Code::Fastest => {
                Self::run::<Standard, P, 8>
            }
            (..=NARROW_KEY_BITS, ..=8, true) => Self::run::<AnySize<u64, true, true>, P, 8>,
            (..=NARROW_KEY_BITS, _, true) => Self::run::<AnySize<u64, true, true>, P, 12>,
            (..=NARROW_KEY_BITS, ..=12, false) => Self::run::<AnySize<u64, false, true>, P, 12>,
            (..=NARROW_KEY_BITS, _, false) => Self::run::<AnySize<u64, false, true>, P, 28>,
            (..=64, _, true) => Self::run::<AnySize<u64, true, false>, P, 12>,
            (_, ..=12, true) => Self::run::<AnySize<u128, true, false>, P, 12>,
            (_, ..=12, false) => Self::run::<AnySize<u128, false, false>, P, 12>,
            _ => Self::run::<AnySize<u128, false, false>, P, 64>,
        };
        run(self, processor, node, beta)
    }

    fn run<F: BoardKind, P: Processor, const WIDTH: usize>(
        self,
        processor: P,
        node: &Node<u128>,
        beta: i32,
    ) -> Option<i32> {
        let node = node.narrowed();
        let team = Team {
            effort: self.effort,
            last_step: self.last_step,
            is_answered: AtomicBool::new(false),
            marks: OnceLock::new(),
        };
        let answer = OnceLock::new();
        let search = |recruit: &dyn Fn()| {
            if let Some(score) =
                Search::<F, P, WIDTH>::new(self.geometry, processor, self.table, &team, recruit)
                    .bound(&node, beta)
            {
                answer.get_or_init(|| score);
                team.is_answered.store(true, Relaxed);
            }
        };
        let help = || {
            search(&|| {});
            self.idle_threads.fetch_add(1, Relaxed);
        };
        std::thread::scope(|scope| {
            let take_one = |idle: isize| (idle > 0).then_some(idle - 1);
            search(&|| {
                while self.effort.steps() > STEPS_ALONE
                    && self.idle_threads.fetch_update(Relaxed, Relaxed, take_one).is_ok()
                {
                    team.marks.get_or_init(Marks::new);
                    // If the system gives no more threads, those that run do the work.
                    if std::thread::Builder::new().spawn_scoped(scope, help).is_err() {
                        self.idle_threads.fetch_add(1, Relaxed);
                        break;
                    }
                }
            });
        });
        answer.into_inner()
    }
}
