//! Chooses the copy of the search that suits a board, and runs it on the threads that are idle.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

use super::geometry::Geometry;
use super::kind::BoardKind;
use super::node::Node;
use super::processor::{Portable, Processor};
use super::search::Search;
use super::table::{NARROW_KEY_BITS, TranspositionTable};
use super::team::{Effort, Marks, Team};
use super::word::Halves;
use super::word::Word;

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
    const X: Option<u32> = Some(4);
    const NARROW: bool = true;
    const FIXED: Option<&'static Geometry> = Some(&Geometry::STANDARD);
}

/// An `X` of 0 is any.
struct AnySize<W, const X: u32, const NARROW: bool>(W);

impl<W: Word, const X: u32, const NARROW: bool> BoardKind for AnySize<W, X, NARROW> {
    type Word = W;
    const X: Option<u32> = if X == 0 { None } else { Some(X) };
    const NARROW: bool = NARROW;
    const FORGETS: bool = X != 4 && W::BITS == 64;
}

/// Whether the search of a board has narrow entries in the table.
pub(super) fn is_narrow(geometry: &Geometry) -> bool {
    geometry.bits() <= NARROW_KEY_BITS && geometry.is_roomy && geometry.x == 4
}

/// One thread's search, given its team and a way to call for more threads.
type Bound<'a> = dyn Fn(&Team<'_>, &dyn Fn()) -> Option<i32> + Sync + 'a;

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
        let x = if geometry.is_roomy { geometry.x } else { 0 };
        let run = match (geometry.bits(), geometry.columns, x) {
            _ if geometry == Geometry::STANDARD && self.code == Code::Fastest => {
                Self::run::<Standard, P, 8>
            }
            (..=NARROW_KEY_BITS, ..=8, 4) => Self::run::<AnySize<u64, 4, true>, P, 8>,
            (..=NARROW_KEY_BITS, _, 4) => Self::run::<AnySize<u64, 4, true>, P, 12>,
            (..=64, _, 4) => Self::run::<AnySize<u64, 4, false>, P, 12>,
            (..=64, ..=8, 5) => Self::run::<AnySize<u64, 5, false>, P, 8>,
            (..=64, ..=12, _) => Self::run::<AnySize<u64, 0, false>, P, 12>,
            // Three steps along a diagonal must be a shift that `Halves` can make.
            (_, ..=12, 4) if 3 * (geometry.rows + 2) < 64 => {
                Self::run::<AnySize<Halves, 4, false>, P, 12>
            }
            (_, ..=12, _) => Self::run::<AnySize<u128, 0, false>, P, 12>,
            _ => Self::run::<AnySize<u128, 0, false>, P, 64>,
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
        self.share(&|team, recruit| {
            Search::<F, P, WIDTH>::new(self.geometry, processor, self.table, team, recruit)
                .bound(&node, beta)
        })
    }

    /// Runs a search on this thread and on those that it recruits, and gives the first answer.
    fn share(self, bound: &Bound<'_>) -> Option<i32> {
        let team = Team {
            effort: self.effort,
            last_step: self.last_step,
            is_answered: AtomicBool::new(false),
            marks: OnceLock::new(),
        };
        let answer = OnceLock::new();
        let search = |recruit: &dyn Fn()| {
            if let Some(score) = bound(&team, recruit) {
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
