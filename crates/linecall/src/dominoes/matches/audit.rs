//! Checks a recorded match: each hand, who leads it, and the totals.
//!
//! Every reading that is left goes on into the next hand. Each check drops those that fail it, and
//! is a fault only if they all do.

use super::record::{MatchAudit, MatchRecord};
use super::standing::{PointRange, Standing};
use super::tally::Tally;
use crate::dominoes::round::audit::report;
use crate::dominoes::round::award::is_paid;
use crate::dominoes::round::best::{BestReadings, MatchContext};
use crate::dominoes::round::mending::{first_to_mend, is_of_scores, mend, other_tables};
use crate::dominoes::{Fault, NextLead, RoundAudit, Setting};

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
    sides: usize,
    /// Whether to look for the rules that would make a hand's false scores true.
    seeks_rules: bool,
}

impl Progress {
    /// Audits the next hand of a match that is not won.
    fn add_hand(&mut self, record: &MatchRecord) {
        let index = self.rounds.len();
        let (round, is_followed) = (record.round(index), index + 1 < record.rounds.len());
        // The target may fall at any move of the last hand of a game of Fives.
        let keeps_order = round.rules.fives.is_some() && !is_followed;
        let room = std::array::from_fn(|side| {
            let least = self.standings.iter().map(|one| one.totals[side].least).min().unwrap_or(0);
            record.target.map_or(u32::MAX, |target| target.saturating_sub(least))
        });
        let context = MatchContext { is_followed, keeps_order, keeps_ends: false, room };
        let best = BestReadings::of(&round, context);
        let mut audit = report(&round, &best);
        if self.seeks_rules {
            mend(&round, &best, context, &mut audit);
        }
        self.doubt_unsure_bonuses(&mut audit, record.target);
        if let Some(lead) = round.moves.first().filter(|_| best.is_ok())
            && !narrow(&mut self.standings, |one| {
                one.barred == 0 || lead.seat < 4 && one.barred >> lead.seat & 1 == 0
            })
        {
            let seat = self.standings[0].barred.trailing_ones() as usize;
            self.faults.push((Some(index), Fault::WrongLeader { seat }));
        }
        self.standings.iter_mut().for_each(|standing| standing.barred = 0);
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
        if let Some(claimed) = round.totals.as_deref().filter(|_| !self.is_past_limit) {
            let mut chosen = self.standings.clone();
            if !self.narrow_by_totals(&mut chosen, record, claimed) {
                self.faults.push((Some(index), Fault::WrongTotal));
            }
            self.choose(chosen);
        }
    }

    /// Leaves out the bonuses for passes that unknown totals may have left unpaid.
    fn doubt_unsure_bonuses(&self, audit: &mut RoundAudit, target: Option<u32>) {
        let mut room: [u32; 4] = std::array::from_fn(|side| {
            let most = self.standings.iter().map(|one| one.totals[side].most).max().unwrap_or(0);
            target.map_or(u32::MAX, |target| target.saturating_sub(most))
        });
        audit.awards.retain(|award| {
            let is_sure =
                !award.kind.is_for_passes() || is_paid(&mut room[award.side], award.points);
            audit.scores[award.side].take_if(|_| !is_sure);
            is_sure
        });
    }

    fn narrow_by_totals(
        &self,
        chosen: &mut Vec<Standing>,
        record: &MatchRecord,
        claimed: &[i64],
    ) -> bool {
        let is_by_fives = record.rounds.iter().all(|round| round.rules.scores_by_fives());
        let allows = |(total, &claimed): (&PointRange, &i64)| {
            total.contains(claimed) && (!is_by_fives || claimed % 5 == 0)
        };
        let agrees = |totals: [PointRange; 4]| {
            claimed.len() == self.sides && totals.iter().zip(claimed).all(allows)
        };
        // A hand in which the target is reached may be played on, and counted to its end.
        narrow(chosen, |one| agrees(one.result()) || agrees(one.totals))
    }

    /// A claim that unknown points merely allow is no evidence of who won.
    fn choose(&mut self, chosen: Vec<Standing>) {
        if chosen.iter().all(is_exact) {
            self.standings = chosen;
        }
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
    fn check_result(&mut self, record: &MatchRecord) {
        let mut chosen = self.standings.clone();
        if record.winner.is_some() && !narrow(&mut chosen, |one| one.winner() == record.winner) {
            self.faults.push((None, Fault::WrongResult { right_under: Vec::new() }));
        }
        if record
            .totals
            .as_deref()
            .is_some_and(|claimed| !self.narrow_by_totals(&mut chosen, record, claimed))
        {
            self.faults.push((None, Fault::WrongTotal));
        }
        self.choose(chosen);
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
    let mut audit = rule_on(record, true);
    audit.right_under = settings_that_mend(record, &audit);
    audit
}

fn settings_that_mend(record: &MatchRecord, audit: &MatchAudit) -> Vec<Setting> {
    let may_be_mended = |(_, fault): &(_, Fault)| {
        is_of_scores(fault)
            || matches!(
                fault,
                Fault::WrongTotal
                    | Fault::WrongLeader { .. }
                    | Fault::RoundAfterEnd
                    | Fault::BadDeal(_)
            )
    };
    let first = record.rounds.iter().find(|round| !round.moves.is_empty());
    let Some(first) =
        first.filter(|_| !audit.faults.is_empty() && audit.faults.iter().all(may_be_mended))
    else {
        return Vec::new();
    };
    let mut of_hands = Vec::new();
    for &setting in audit.rounds.iter().flat_map(|round| &round.right_under) {
        of_hands.extend((!of_hands.contains(&setting)).then_some(setting));
    }
    let tables = other_tables(&first.rules);
    let both: Vec<_> = tables.iter().map(|table| [&table[..], &of_hands].concat()).collect();
    let lists = Vec::from_iter([of_hands].into_iter().chain(tables).chain(both));
    let with_lead =
        |list: &Vec<Setting>| [&list[..], &[Setting::NextLead(NextLead::WinningSide)]].concat();
    let with_lead = Vec::from_iter(
        lists.iter().filter(|_| record.next_lead == NextLead::Winner).map(with_lead),
    );
    first_to_mend(lists.into_iter().chain(with_lead), |settings| {
        let mut changed = record.clone();
        for &setting in settings {
            changed.rounds.iter_mut().for_each(|round| round.rules = round.rules.with(setting));
            if let Setting::NextLead(who) = setting {
                changed.next_lead = who;
            }
        }
        let after = rule_on(&changed, false);
        let is_proved =
            |(was, is): (&RoundAudit, &RoundAudit)| is.is_claim_checked || !was.is_claim_checked;
        after.faults.is_empty()
            && after.totals.iter().all(Option::is_some)
            && audit.rounds.iter().zip(&after.rounds).all(is_proved)
    })
}

fn rule_on(record: &MatchRecord, seeks_rules: bool) -> MatchAudit {
    let sides = record.rounds.first().map_or(0, |round| round.rules.sides(round.players.min(4)));
    let mut progress = Progress {
        standings: vec![Standing::default()],
        faults: Vec::new(),
        rounds: Vec::new(),
        is_past_limit: false,
        sides,
        seeks_rules,
    };
    let totals = |progress: &Progress| {
        let is_known = !progress.is_ambiguous();
        Vec::from_iter((0..sides).map(|side| progress.total(side).filter(|_| is_known)))
    };
    let mut totals_after = Vec::with_capacity(record.rounds.len());
    while progress.rounds.len() < record.rounds.len() && !progress.is_past_limit {
        if !narrow(&mut progress.standings, |standing| standing.won.is_none()) {
            progress.faults.push((Some(progress.rounds.len()), Fault::RoundAfterEnd));
            break;
        }
        progress.add_hand(record);
        totals_after.push(totals(&progress));
    }
    if !progress.is_past_limit {
        progress.check_result(record);
    }
    let is_ambiguous = progress.is_ambiguous();
    let winner = progress.standings[0].winner().filter(|_| !is_ambiguous);
    let totals = totals(&progress);
    totals_after.last_mut().into_iter().for_each(|last| last.clone_from(&totals));
    let Progress { faults, rounds, .. } = progress;
    MatchAudit {
        winner,
        is_ambiguous,
        totals,
        faults,
        rounds,
        totals_after,
        right_under: Vec::new(),
    }
}
