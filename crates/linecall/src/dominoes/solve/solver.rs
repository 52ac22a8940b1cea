//! The solver, and what it says of a position.

use std::sync::{Mutex, PoisonError};

use super::search::{Deal, Play, Search};
use super::situation::{Effort, Situation, Tiles};
use crate::Budget;
use crate::dominoes::{Deed, History, NoValue, On, Round, Step, Tile};

/// Finds what a hand is worth when both sides see every tile and play best. Threads may share it.
///
/// ```
/// use linecall::dominoes::{Round, Rules, Setting, Solver, Tile};
///
/// let [a, b, c, d] = [[6, 6], [1, 2], [6, 1], [3, 3]].map(|[a, b]| Tile::new(a, b).unwrap());
/// let round = Round::deal(Rules::default().with(Setting::HandSize(2)), &[[a, b], [c, d]])?;
/// let solution = Solver::new().solve(&(&round).into(), Solver::DEFAULT_BUDGET)?;
/// assert_eq!((solution.value, solution.best.and_then(|step| step.tile())), (Some(6), Some(a)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    memory: usize,
    threads: usize,
    idle: Mutex<Vec<Search>>,
}

/// What is known of a position. A value is side 0's points less side 1's, from there to the end of the hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// `None` if the search did not decide it. In a finished hand it is 0.
    pub value: Option<i32>,
    /// The first of the legal moves that has that value.
    pub best: Option<Step>,
    /// The value of each legal move, if those were asked for and decided.
    pub options: Option<Vec<(Step, i32)>>,
    /// Likewise, best moves to the end.
    pub best_play: Option<Vec<Step>>,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("memory", &self.memory).finish_non_exhaustive()
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

/// A round and the order of its boneyard.
#[derive(Clone)]
struct Position<'a> {
    round: Round,
    boneyard: &'a [Tile],
    leader: usize,
}

impl Position<'_> {
    /// Side 0's points so far less side 1's.
    fn lead(&self) -> i32 {
        let (scored, result) = (self.round.scored(), self.round.result());
        let at_the_end =
            result.map_or(0, |result| result.points as i32 * sign(result.winner.unwrap_or(0)));
        scored[0] as i32 - scored[1] as i32 + at_the_end
    }

    fn stock(&self) -> &[Tile] {
        let (rules, left) = (self.round.rules(), self.round.boneyard().len());
        let drawable = if rules.drawing { left.saturating_sub(rules.reserve) } else { 0 };
        self.boneyard
            .get(self.boneyard.len().saturating_sub(left)..)
            .and_then(|left| left.get(..drawable))
            .unwrap_or_default()
    }

    /// With a draw only of the next tile.
    fn legal_moves(&self) -> Vec<Step> {
        let mut moves = self.round.legal_moves();
        moves.retain(
            |step| !matches!(step.deed, Deed::Draw(tile) if tile.as_ref() != self.stock().first()),
        );
        moves
    }

    /// What `ask` makes of the search, once the seat to move can lay a tile.
    fn search<T>(
        &self,
        moves: &[Step],
        search: &mut Search,
        deal: Deal,
        ask: impl FnOnce(&mut Search, &Situation<'_>, &[Play]) -> Option<T>,
    ) -> Option<T> {
        let (round, layout) = (&self.round, self.round.layout());
        let room = std::array::from_fn(|side| {
            round.room[side].saturating_sub(*round.scored().get(side).unwrap_or(&0))
        });
        let now = Situation {
            rules: &round.seats.rules,
            layout,
            seat: moves[0].seat,
            leader: self.leader,
            room,
        };
        let play = |step: &Step| match step.deed {
            Deed::Play(tile, on) => Some((
                tile,
                layout.ends_for(tile, on.filter(|on| matches!(on, On::Tile(_)))).next(),
            )),
            _ => None,
        };
        search.deal(&now, Tiles { held: &round.seats.held, stock: self.stock() }, deal)?;
        ask(search, &now, &Vec::from_iter(moves.iter().filter_map(play)))
    }
}

pub(in crate::dominoes) fn sign(side: usize) -> i32 {
    if side.is_multiple_of(2) { 1 } else { -1 }
}

impl Solver {
    /// The steps after which a search gives up, in some tens of seconds at most.
    pub const DEFAULT_BUDGET: u64 = 250_000_000;

    /// The most bytes for the tables. A small job takes less than one megabyte.
    pub const DEFAULT_MEMORY: usize = 200 << 20;

    /// A solver with the default memory, for one thread at a time.
    pub fn new() -> Solver {
        Solver { memory: Solver::DEFAULT_MEMORY, threads: 1, idle: Mutex::default() }
    }

    /// The same with so many bytes at most.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Solver {
        Solver { memory, idle: Mutex::default(), ..self }
    }

    /// The same for so many threads, which each search with a share of the memory.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Solver {
        Solver { threads: threads.max(1), idle: Mutex::default(), ..self }
    }

    pub(in crate::dominoes) fn with_search<T>(&self, work: impl FnOnce(&mut Search) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let known = idle().pop();
        let mut search = known.unwrap_or_else(|| Search::new(self.memory / self.threads));
        let result = work(&mut search);
        idle().push(search);
        result
    }

    /// The value of the position after a history, and a best move.
    ///
    /// # Errors
    ///
    /// If it has no value.
    pub fn solve<'a>(
        &self,
        history: &History,
        budget: impl Into<Budget<'a>>,
    ) -> Result<Solution, NoValue> {
        self.solution(history, budget.into(), false)
    }

    /// The same with the value of each legal move, and best moves to the end.
    ///
    /// # Errors
    ///
    /// If it has no value.
    pub fn solve_all<'a>(
        &self,
        history: &History,
        budget: impl Into<Budget<'a>>,
    ) -> Result<Solution, NoValue> {
        self.solution(history, budget.into(), true)
    }

    fn solution(
        &self,
        history: &History,
        budget: Budget<'_>,
        wants_all: bool,
    ) -> Result<Solution, NoValue> {
        let (round, boneyard) = history.open_hands()?;
        let leader = round.moves().first().map(|step| step.seat).or(round.turn()).unwrap_or(0);
        let (start, effort) =
            (Position { round, boneyard: &boneyard, leader }, &mut Effort::new(budget));
        let mut solution = Solution::default();
        self.with_search(|search| find(start, wants_all, search, effort, &mut solution));
        Ok(solution)
    }
}

/// Fills in a solution until the effort is spent.
fn find(
    mut position: Position<'_>,
    wants_all: bool,
    search: &mut Search,
    effort: &mut Effort<'_>,
    solution: &mut Solution,
) -> Option<()> {
    let (lead, legal, mut play) = (position.lead(), position.legal_moves(), Vec::new());
    let mut moves = legal.clone();
    while let [forced] = moves[..]
        && forced.tile().is_none()
    {
        play.push(position.round.apply(forced).ok()?);
        moves = position.legal_moves();
    }
    // What the best play leads to in all, from the start of the hand.
    let mut last_lead = position.lead();
    let mut options = None;
    if let Some(mover) = moves.first().map(|step| sign(step.seat)) {
        position.search(&moves, search, Deal::New, |search, now, plays| {
            let gain = search.value(now, plays, effort)?;
            last_lead += mover * gain;
            let best = if play.is_empty() {
                legal[search.first_with(now, plays, gain, effort)?]
            } else {
                legal[0]
            };
            (solution.value, solution.best) = (Some(last_lead - lead), Some(best));
            let each = plays.iter().map(|&play| Some(mover * search.value(now, &[play], effort)?));
            options = (wants_all && play.is_empty()).then(|| each.collect::<Option<Vec<_>>>());
            Some(())
        })?;
    }
    (solution.value, solution.best) =
        (Some(last_lead - lead), solution.best.or(legal.first().copied()));
    wants_all.then_some(())?;
    solution.options =
        Some(legal.into_iter().zip(options.unwrap_or(Some(vec![last_lead - lead]))?).collect());
    while let Some(&first) = moves.first() {
        let gain = sign(first.seat) * (last_lead - position.lead());
        let choose = |search: &mut Search, now: &Situation<'_>, plays: &[Play]| {
            search.first_with(now, plays, gain, effort)
        };
        let best = if moves.len() == 1 {
            0
        } else {
            position.search(&moves, search, Deal::Later, choose)?
        };
        play.push(position.round.apply(moves[best]).ok()?);
        moves = position.legal_moves();
    }
    solution.best_play = Some(play);
    Some(())
}
