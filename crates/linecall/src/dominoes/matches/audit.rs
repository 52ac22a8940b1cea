//! Checks a recorded match: each hand, who leads it, and the totals.
//!
//! Every reading that is left goes on into the next hand. Each check drops those that fail it, and
//! is a fault only if they all do.

use super::record::{MatchAudit, MatchRecord};
use super::standing::{PointRange, Standing};
use super::tally::Tally;
use crate::dominoes::round::audit::{BestReadings, MatchContext, report};
use crate::dominoes::{Fault, RoundAudit};

/// How many pairs of a standing and a tally a hand may try for each of its moves, and in all. These
/// keep the time linear in the length of the record, and the memory bounded.
const PAIRS_PER_MOVE: usize = 2048;
const MAX_PAIRS: usize = 65_536;

/// Drops the standings that fail a test, unless all do. Returns whether any passed.
fn narrow(standings: &mut Vec<Standing>, passes: impl Fn(&Standing) -> bool) -> bool {
    let is_passed = standings.iter().any(&passes);
    standings.retain(|standing| !is_passed || passes(standing));
    is_passed
}

/// The hands of a match that have been audited.
struct Progress {
    /// There is at least one.
    standings: Vec<Standing>,
    faults: Vec<(Option<usize>, Fault)>,
    rounds: Vec<RoundAudit>,
    is_past_limit: bool,
}

impl Progress {
    /// Audits the next hand of a match that is not won.
    fn add_hand(&mut self, record: &MatchRecord) {
        let index = self.rounds.len();
        let (round, is_followed) = (record.round(index), index + 1 < record.rounds.len());
        // The target may fall at any move of the last hand of a game of Fives.
        let keeps_order = round.rules.fives.is_some() && !is_followed;
        let best = BestReadings::of(&round, MatchContext { is_followed, keeps_order });
        let audit = report(&round, &best);
        if let Some(lead) = round.moves.first().filter(|_| best.is_ok())
            && !narrow(&mut self.standings, |one| one.leader.is_none_or(|seat| seat == lead.seat))
            && let Some(seat) = self.standings[0].leader
        {
            self.faults.push((Some(index), Fault::WrongLeader { seat }));
        }
        self.standings.iter_mut().for_each(|standing| standing.leader = None);
        match best {
            Ok(best) if best.is_past_limit => self.is_past_limit = true,
            Ok(best) => {
                let tallies = Tally::all(&round, &best, &audit, record.next_lead);
                let most_pairs = round.moves.len().saturating_mul(PAIRS_PER_MOVE).min(MAX_PAIRS);
                self.add_tallies(&tallies, most_pairs, record.target);
                if is_followed
                    && audit.faults.is_empty()
                    && !tallies.iter().any(|tally| tally.may_be_over)
                    && self.standings.iter().any(|standing| standing.won.is_none())
                {
                    self.faults.push((Some(index), Fault::UnfinishedRound));
                }
            }
            Err(_) => {}
        }
        self.faults.extend(audit.faults.iter().map(|fault| (Some(index), fault.clone())));
        self.rounds.push(audit);
    }

    fn add_tallies(&mut self, tallies: &[Tally], most_pairs: usize, target: Option<u32>) {
        if self.standings.len().saturating_mul(tallies.len()) > most_pairs {
            self.standings = Vec::from_iter(self.standings.drain(..).reduce(Standing::widened));
        }
        // As in a `Match`, a target of 0 is won by the first point.
        let target = target.map(|target| target.max(1));
        for standing in std::mem::take(&mut self.standings) {
            tallies.iter().for_each(|tally| tally.add_to(standing, target, &mut self.standings));
        }
        self.standings.sort_unstable();
        self.standings.dedup();
    }

    /// Checks the claimed winner and totals, which may then choose among the standings.
    fn check_result(&mut self, record: &MatchRecord, sides: usize) {
        let mut chosen = self.standings.clone();
        if record.winner.is_some() && !narrow(&mut chosen, |one| one.winner() == record.winner) {
            self.faults.push((None, Fault::WrongResult { right_under: Vec::new() }));
        }
        if let Some(claimed) = &record.totals {
            let is_by_fives = record.rounds.iter().all(|round| round.rules.fives.is_some());
            let allows = |(total, &claimed): (&PointRange, &i64)| {
                total.contains(claimed) && (!is_by_fives || claimed % 5 == 0)
            };
            let agrees = |totals: [PointRange; 4]| {
                claimed.len() == sides && totals.iter().zip(claimed).all(allows)
            };
            // A hand in which the target is reached may be played on, and counted to its end.
            if !narrow(&mut chosen, |one| agrees(one.result()) || agrees(one.totals)) {
                self.faults.push((None, Fault::WrongTotal));
            }
        }
        // A claim that unknown points merely allow is no evidence of who won.
        if chosen.iter().all(is_exact) {
            self.standings = chosen;
        }
    }

    /// Whether the standings differ in who won, or in totals that each of them knows.
    fn is_ambiguous(&self) -> bool {
        let (first, standings) = (self.standings[0], || self.standings.iter());
        self.is_past_limit
            || standings().any(|other| other.winner() != first.winner())
            || standings().all(is_exact)
                && standings().any(|other| other.result() != first.result())
    }

    fn total(&self, side: usize) -> Option<u32> {
        let total = self.standings[0].result()[side];
        total.exact().filter(|_| self.standings.iter().all(|other| other.result()[side] == total))
    }
}

fn is_exact(standing: &Standing) -> bool {
    standing.result().iter().all(|total| total.exact().is_some())
}

/// Audits each hand, and adds up what its legal moves score. A fault stops only its own hand.
///
/// Where the record leaves things out, there is no fault if any reading of all its hands is clean,
/// and what the readings differ in is unknown.
pub fn audit_match(record: &MatchRecord) -> MatchAudit {
    let sides = record.rounds.first().map_or(0, |round| round.rules.sides(round.players.min(4)));
    let mut progress = Progress {
        standings: vec![Standing::default()],
        faults: Vec::new(),
        rounds: Vec::new(),
        is_past_limit: false,
    };
    while progress.rounds.len() < record.rounds.len() && !progress.is_past_limit {
        if !narrow(&mut progress.standings, |standing| standing.won.is_none()) {
            progress.faults.push((Some(progress.rounds.len()), Fault::RoundAfterEnd));
            break;
        }
        progress.add_hand(record);
    }
    if !progress.is_past_limit {
        progress.check_result(record, sides);
    }
    let is_ambiguous = progress.is_ambiguous();
    let winner = progress.standings[0].winner().filter(|_| !is_ambiguous);
    let totals = (0..sides).map(|side| progress.total(side).filter(|_| !is_ambiguous)).collect();
    MatchAudit { winner, is_ambiguous, totals, faults: progress.faults, rounds: progress.rounds }
}
