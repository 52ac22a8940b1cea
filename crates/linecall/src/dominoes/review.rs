//! What each choice of a hand cost: in hindsight, and from what its seat knew. The two are never mixed.

use super::deduce::knowledge::deals_for;
use super::random::{next_random, shuffle};
use super::round::plays::plays;
use super::solve::search::{Deal, Play, Search};
use super::solve::situation::{Effort, Situation, Tiles};
use super::solve::solver::sign;
use super::{DealCount, Deed, History, Layout, Opener, Remaining, Solver, Step, Tile};
use crate::Budget;

/// A move that had an alternative.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// Its place among the moves of the record.
    pub index: usize,
    /// The move, with the tile that it touches.
    pub played: Step,
    /// What it cost with open hands; `None` if the hand has no value, or that was not decided.
    pub hindsight: Option<Hindsight>,
    /// What it was to be expected to cost; likewise.
    pub expected: Option<Expectation>,
    /// In a game of Fives, how many more points another move would have scored at once, and that move.
    pub missed: Option<(u32, Option<Step>)>,
    /// Whether a search was needed, and the budget did not allow it.
    pub is_undecided: bool,
}

/// A move, as it was with every tile seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hindsight {
    /// The points that it gave up.
    pub cost: u32,
    /// A best move, if this one was none.
    pub better: Option<Step>,
    /// By how much best play would have had the mover's side ahead in the whole hand.
    pub margin: i32,
}

/// What the mean values say of a move, as far as their standard error allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// Another move was better.
    Error,
    /// None was.
    Sound,
    /// The samples do not tell.
    Unclear,
}

/// A move, by its mean value over the deals that its seat could not tell apart. Those values still let both
/// sides see every tile after this move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expectation {
    /// The best mean less that of this move.
    pub cost: f64,
    /// That of the gap between this move and the best of the others; 0 if every deal was taken.
    pub standard_error: f64,
    /// How many such deals there are.
    pub deals: DealCount,
    /// The move with the best mean, if this one does not have it.
    pub better: Option<Step>,
    /// Whether the gaps are wider than chance would make them.
    pub judgement: Judgement,
}

/// Which deals an [`Expectation`] is taken over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    /// If there are more deals, so many are drawn, and at least 2. With 0, no expectation is found.
    pub samples: usize,
    /// What the draws follow from.
    pub seed: u64,
}

impl Default for Sampling {
    fn default() -> Sampling {
        Sampling { samples: 200, seed: 0 }
    }
}

/// A choice, with what a search needs of it.
struct Fork {
    choice: Choice,
    /// How many turns came before it.
    turns: usize,
    layout: Layout,
    moves: Vec<Step>,
    /// Which of them was made, if the record shows that.
    made: Option<usize>,
    /// Side 0's counts of Fives so far, less side 1's.
    lead: i32,
}

/// The tiles that a seat is known to have held before a turn, with no deal too.
fn surely_held(history: &History, turns: usize) -> Vec<Tile> {
    let seat = history.turns[turns].step.seat;
    history.held(seat, turns).unwrap_or_else(|| {
        let own =
            || history.turns[turns..].iter().map(|turn| turn.step).filter(|step| step.seat == seat);
        let is_draw = |step: &Step| matches!(step.deed, Deed::Draw(_));
        let may_hide_draws =
            history.drawable(0) > 0 && history.draws(history.turns.len()).next().is_none();
        let later = own().take_while(|step| !is_draw(step)).filter_map(|step| step.tile());
        let mut held = Vec::from_iter(later.take(if may_hide_draws { 1 } else { usize::MAX }));
        if let Some(Remaining::Tiles(left)) = history
            .remaining
            .get(seat)
            .filter(|_| !may_hide_draws && !own().any(|step| is_draw(&step)))
        {
            held.extend(left);
        }
        held
    })
}

fn forks(history: &History) -> Vec<Fork> {
    let (rules, mut forks, mut lead, mut was_sure) = (&history.rules, Vec::new(), 0, true);
    for (turns, (turn, layout)) in history.tables().enumerate() {
        let (is_start_sure, seat) =
            (std::mem::replace(&mut was_sure, turn.is_sure), turn.step.seat);
        let (Some(index), Some(own)) = (turn.index, play(&layout, turn.step)) else { continue };
        let mut held = surely_held(history, turns);
        held.sort_unstable();
        let moves = plays(&layout, rules, seat, held.iter().copied());
        let class = |(tile, end): Play| (tile, end.map(|end| layout.end_class(end)));
        let made =
            moves.iter().position(|&step| play(&layout, step).map(class) == Some(class(own)));
        let (before, scored) = (lead, made.and_then(|made| moves[made].score));
        lead += sign(seat) * scored.unwrap_or(0) as i32;
        if moves.len() < 2 || !is_start_sure || turns == 0 && rules.opener == Opener::HighestDouble
        {
            continue;
        }
        // A seat's last tile does the same at either end of a line.
        let made = made.filter(|_| {
            turn.is_sure
                || rules.fives.is_none() && history.held(seat, turns + 1) == Some(Vec::new())
        });
        let most = moves.iter().rev().max_by_key(|step| step.score).copied();
        let missed = made
            .and(scored)
            .zip(most.and_then(|most| most.score))
            .map(|(own, more)| ((more - own) as u32, most.filter(|_| more > own)));
        let choice = Choice {
            index,
            played: turn.step,
            hindsight: None,
            expected: None,
            missed,
            is_undecided: false,
        };
        forks.push(Fork { choice, turns, layout, moves, made, lead: before });
    }
    forks
}

fn play(layout: &Layout, step: Step) -> Option<Play> {
    let Deed::Play(tile, on) = step.deed else { return None };
    Some((tile, layout.ends_for(tile, on).next()))
}

struct Reviewer<'a> {
    history: &'a History,
    search: &'a mut Search,
    effort: Effort<'a>,
}

impl<'a> Reviewer<'a> {
    /// Setting up a search for every move that is left would overrun a limit of time.
    fn history_if_unspent(&self) -> Option<&'a History> {
        (!self.effort.is_spent).then_some(self.history)
    }

    /// What each move of a fork gains for its side.
    fn values(
        &mut self,
        fork: &Fork,
        now: &Situation<'_>,
        tiles: Tiles<'_>,
        deal: Deal,
    ) -> Option<Vec<i32>> {
        self.search.deal(now, tiles, deal)?;
        let value =
            |&step: &Step| self.search.value(now, &[play(&fork.layout, step)?], &mut self.effort);
        fork.moves.iter().map(value).collect()
    }

    fn hindsight(&mut self, fork: &Fork, now: &Situation<'_>, order: &[Tile]) -> Option<Hindsight> {
        let (history, turns) = (self.history_if_unspent()?, fork.turns);
        let held: Vec<_> =
            (0..history.players()).map(|seat| history.held(seat, turns)).collect::<Option<_>>()?;
        let stock = &order[history.draws(turns).count()..][..history.drawable(turns)];
        let values = self.values(fork, now, Tiles { held: &held, stock }, Deal::New)?;
        let (best, own) = (*values.iter().max()?, values[fork.made?]);
        let for_passes = |side: usize| (history.first_room[side] - now.room[side]) as i32;
        let margin = best + sign(now.seat) * (fork.lead + for_passes(0) - for_passes(1));
        let better = values
            .iter()
            .position(|&value| value == best && best > own)
            .map(|index| fork.moves[index]);
        Some(Hindsight { cost: best.abs_diff(own), better, margin })
    }

    /// It sees only the moves so far and the seat's own tiles.
    fn expectation(
        &mut self,
        fork: &Fork,
        now: &Situation<'_>,
        sampling: Sampling,
    ) -> Option<Expectation> {
        let (history, turns, made) = (self.history_if_unspent()?, fork.turns, fork.made?);
        let (deals, drawable) =
            (deals_for(history, turns, now.seat).ok()?, history.drawable(turns));
        let count = deals.count();
        let (mut held, mut boneyard) = (vec![Vec::new(); history.players()], Vec::new());
        let own = history.held(now.seat, turns)?;

        let takes_all = count.rounded <= sampling.samples as f64
            && (drawable == 0 || drawable + history.rules.reserve == 1);
        let samples = if takes_all { count.rounded as usize } else { sampling.samples.max(2) };
        let mut random = next_random(&mut sampling.seed.clone()) ^ turns as u64;
        // For each move, the sum of what it gains beyond the one that was made, and of the squares of that.
        let mut sums = vec![[0.0; 2]; fork.moves.len()];
        for sample in 0..samples {
            held.iter_mut().chain([&mut boneyard]).for_each(Vec::clear);
            held[now.seat].clone_from(&own);
            let give = |tile, seat: Option<usize>| {
                seat.map_or(&mut boneyard, |seat| &mut held[seat]).push(tile)
            };
            if takes_all {
                deals.nth(sample, give)
            } else {
                deals.draw(&mut random, give)
            }
            shuffle(&mut boneyard, &mut random);
            let deal = if sample == 0 { Deal::FirstSample } else { Deal::NextSample };
            let values =
                self.values(fork, now, Tiles { held: &held, stock: &boneyard[..drawable] }, deal)?;
            for (sum, gap) in
                sums.iter_mut().zip(values.iter().map(|value| f64::from(value - values[made])))
            {
                *sum = [sum[0] + gap, sum[1] + gap * gap];
            }
        }
        let samples = samples as f64;
        let gap = |other: usize| {
            let [mean, square] = sums[other].map(|sum| sum / samples);
            let error = if takes_all {
                0.0
            } else {
                ((square - mean * mean).max(0.0) / (samples - 1.0)).sqrt()
            };
            (other, mean, error)
        };
        let mut gaps = (0..sums.len()).rev().filter(|&other| other != made).map(gap);
        let (best, mean, standard_error) =
            gaps.clone().max_by(|one, other| one.1.total_cmp(&other.1))?;
        // The best of several means is too high by chance, so it must lie further out.
        let errors = 2.0 + 0.25 * (sums.len() as f64 - 1.0).log2();
        let judgement = match () {
            () if !takes_all && samples < LEAST_SAMPLES_TO_JUDGE => Judgement::Unclear,
            () if mean > errors * standard_error => Judgement::Error,
            () if gaps.all(|(_, mean, error)| mean + 2.0 * error <= 0.0) => Judgement::Sound,
            () => Judgement::Unclear,
        };
        let better = Some(fork.moves[best]).filter(|_| mean > 0.0);
        Some(Expectation { cost: mean.max(0.0), standard_error, deals: count, better, judgement })
    }
}

/// Of fewer samples, the standard error is itself too unsure.
const LEAST_SAMPLES_TO_JUDGE: f64 = 30.0;

impl Solver {
    /// Each move of a hand that had an alternative, with what it cost. With no deal, the alternatives are
    /// the tiles that its seat is seen to have held. The budget goes to the last moves first.
    pub fn review<'a>(
        &self,
        history: &History,
        sampling: Sampling,
        budget: impl Into<Budget<'a>>,
    ) -> Vec<Choice> {
        let (mut forks, budget) = (forks(history), budget.into());
        let has_two_sides = history.rules.sides(history.players()) == 2;

        self.with_search(|search| {
            let mut reviewer = Reviewer { history, search, effort: Effort::new(budget) };
            for is_hindsight in [true, false] {
                for fork in
                    forks.iter_mut().rev().filter(|fork| fork.made.is_some() && has_two_sides)
                {
                    let (seat, order) = (fork.choice.played.seat, history.order(fork.turns));
                    let now = Situation {
                        rules: &history.rules,
                        layout: &fork.layout,
                        seat,
                        leader: history.leader(),
                        room: history.room(fork.turns),
                    };
                    let is_known = order.is_ok()
                        || history.drawable(fork.turns) == 0 && history.dealt[seat].is_some();
                    let is_undecided = match order {
                        Ok(order) if is_hindsight => {
                            fork.choice.hindsight = reviewer.hindsight(fork, &now, &order);
                            fork.choice.hindsight.is_none()
                        }
                        _ if !is_hindsight && is_known && sampling.samples > 0 => {
                            fork.choice.expected = reviewer.expectation(fork, &now, sampling);
                            fork.choice.expected.is_none()
                        }
                        _ => false,
                    };
                    fork.choice.is_undecided |= is_undecided;
                }
            }
        });
        forks.into_iter().map(|fork| fork.choice).collect()
    }
}
