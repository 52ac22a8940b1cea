//! However a match is shortened, a fair one is never blamed, and what is false in every reading is.

use std::collections::BTreeMap;

use fastrand::Rng;
use linecall::dominoes::*;

use super::fair_match::{FairMatch, Omit, abridge_hand, abridged, abridgements};
use super::naive::{Naive, presets};

fn is_unknown_or<T: PartialEq>(stated: Option<T>, truth: Option<T>) -> bool {
    stated.is_none() || stated == truth
}

/// What the audit of a hand gets wrong. `tables` go from where its record stops to its end.
fn error_in_hand(audit: &RoundAudit, tables: &[Naive]) -> Option<&'static str> {
    let (mut table, last) = (&tables[0], tables.last().unwrap());
    // Where nothing fits, only the draws that empty the boneyard are still to come.
    if audit.lacks_draws && table.fitting() == 0 {
        table = last;
    }
    let end = table.end();
    let finish = end.map(|end| end.0.map_or(Finish::Blocked, Finish::Out));
    let mut scores = audit.scores.iter().zip(table.totals());
    let is_said_to_go_on = audit.finish.is_none() && audit.doubt.is_none();
    let checks = [
        (is_unknown_or(audit.finish, finish), "a hand's finish"),
        (!is_said_to_go_on || end.is_none_or(|end| end.0.is_none()), "a seat that went out"),
        (!is_said_to_go_on || end.is_none() || audit.scores.contains(&None), "a block"),
        (is_unknown_or(audit.winner, end.map(|end| end.1)), "a hand's winner"),
        (is_unknown_or(audit.points, end.map(|end| end.2)), "a hand's points"),
        (scores.all(|(&stated, truth)| is_unknown_or(stated, truth)), "a hand's scores"),
    ];
    checks.into_iter().find(|check| !check.0).map(|check| check.1)
}

/// Whether a record names every tile that is touched, and keeps every hand's result.
fn shows_all_points(record: &MatchRecord, fair: &FairMatch) -> bool {
    let plays = |round: &RoundRecord| -> Vec<_> {
        let deeds = round.moves.iter().map(|step| step.deed);
        deeds.filter(|deed| matches!(deed, Deed::Play(..))).collect()
    };
    let mut rounds = record.rounds.iter().zip(&fair.record.rounds);
    rounds.all(|(round, whole)| round.claim == whole.claim && plays(round) == plays(whole))
}

fn error_in_match(record: &MatchRecord, fair: &FairMatch) -> Option<&'static str> {
    let audit = audit_match(record);
    let is_seen_won = fair.record.winner.is_some() && shows_all_points(record, fair);
    let tables = |hand: usize| &fair.tables[hand][fair.record.rounds[hand].moves.len()..];
    let mut hands = audit.rounds.iter().enumerate();
    let mut totals = audit.totals.iter().zip(&fair.totals);
    match () {
        () if !audit.faults.is_empty() => Some("a false fault"),
        () if audit.winner != fair.record.winner.filter(|_| !audit.is_ambiguous) => Some("winner"),
        () if !totals.all(|(&stated, &truth)| is_unknown_or(stated, Some(truth))) => Some("totals"),
        () if is_seen_won && audit.totals.contains(&None) => Some("a needless doubt"),
        () => hands.find_map(|(hand, audit)| error_in_hand(audit, tables(hand))),
    }
}

/// Abridges each hand in a way of its own, and follows each block with a round of passes.
fn mixed(rng: &mut Rng, fair: &FairMatch, ways: &[Vec<Omit>]) -> MatchRecord {
    let mut record = fair.record.clone();
    for (hand, round) in record.rounds.iter_mut().enumerate() {
        if fair.table(hand).end().is_some_and(|end| end.0.is_none()) {
            let mut seats: Vec<_> = (0..round.players).collect();
            rng.shuffle(&mut seats);
            round.moves.extend(seats.into_iter().map(|seat| Step::new(seat, Deed::Pass)));
        }
        abridge_hand(round, rng.choice(ways).unwrap());
    }
    record
}

/// Gives each preset each abridgement once, and some matches whose hands are abridged differently.
fn check_fair_matches(seeds: std::ops::Range<u64>) {
    let (mut errors, mut audits) = (BTreeMap::new(), 0);
    for (seed, preset) in seeds.flat_map(|seed| presets().map(move |preset| (seed, preset))) {
        let (rng, mut ways) = (&mut Rng::with_seed(seed), abridgements());
        rng.shuffle(&mut ways);
        for some_ways in ways.chunks(8) {
            let fair = FairMatch::random(rng, preset);
            let mixed = mixed(rng, &fair, &ways);
            for record in some_ways.iter().map(|way| abridged(&fair.record, way)).chain([mixed]) {
                // On its own, a hand has no bonus for being the first, and no target.
                let first = record.rounds[0].rules;
                let is_as_alone = first.hand_bonuses[0] == 0 && !first.pays_passes();
                let lone = audit_round(&record.rounds[0]);
                let tables = &fair.tables[0][fair.record.rounds[0].moves.len()..];
                let error = error_in_match(&record, &fair)
                    .or((is_as_alone && !lone.faults.is_empty())
                        .then_some("a false fault in a lone hand"))
                    .or(error_in_hand(&lone, tables).filter(|_| is_as_alone));
                if let Some(error) = error {
                    errors.entry(error).or_insert((0, seed, record)).0 += 1;
                }
                audits += 1;
            }
        }
    }
    let counts: Vec<_> = errors.iter().map(|(error, found)| (error, found.0)).collect();
    assert!(errors.is_empty(), "{counts:?} in {audits}, such as {:?}", errors.first_key_value());
}

#[test]
fn a_fair_match_is_never_blamed_and_what_is_said_of_it_is_true() {
    check_fair_matches(0..1);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_fair_matches() {
    check_fair_matches(1..101);
}

type Lie = (&'static str, MatchRecord, (Option<usize>, &'static str));

/// Changes that no unseen tile, draw or end could make true, each with its fault.
fn lies(fair: &FairMatch, way: &[Omit]) -> Vec<Lie> {
    let record = abridged(&fair.record, way);
    let (rules, players) = (record.rounds[0].rules, record.rounds[0].players);
    let (target, sides) = (i64::from(record.target.unwrap()), fair.totals.len());
    let mut lies = Vec::new();
    let mut lie = |name, fault, change: &dyn Fn(&mut MatchRecord)| {
        let mut record = record.clone();
        change(&mut record);
        lies.push((name, record, fault));
    };
    let (wrong_total, names_ends) = ((None, "wrong_total"), !way.contains(&Omit::Ends));

    lie("more than all pips", wrong_total, &|record| record.totals = Some(vec![100_000; sides]));
    if rules.fives.is_some() && rules.fives_unit == FivesUnit::One && rules.hand_bonuses[0] == 0 {
        lie("no multiple of five", wrong_total, &|record| {
            record.totals = Some(fair.totals.iter().map(|&total| i64::from(total) + 1).collect())
        });
    } else if rules.fives.is_none() {
        lie("two winners", wrong_total, &|record| record.totals = Some(vec![target; sides]));
    }
    if let Some(winner) = fair.record.winner.filter(|_| shows_all_points(&record, fair)) {
        lie("the loser wins", (None, "wrong_result"), &|record| {
            record.winner = Some((winner + 1) % sides)
        });
        lie("a total too low", wrong_total, &|record| {
            let mut totals: Vec<_> = fair.totals.iter().map(|&total| total.into()).collect();
            totals[winner] -= 5;
            record.totals = Some(totals);
        });
        lie("one more hand", (Some(record.rounds.len()), "round_after_end"), &|record| {
            record.rounds.push(record.rounds[0].clone())
        });
    }

    // The first hand cannot be blocked if more tiles fit than can lie in the boneyard.
    let undealt = fair.tables[0][0].boneyard.len();
    let asleep = if rules.drawing { undealt.min(rules.reserve) } else { undealt };
    let out = fair.table(0).end().and_then(|end| end.0);
    let out = out.filter(|_| names_ends && fair.table(0).fitting() > asleep);
    if let Some(out) = out {
        lie("another went out", (Some(0), "wrong_result"), &|record| {
            record.rounds[0].claim.winner = Some(Some((rules.side_of(out) + 1) % sides))
        });
    }
    if let [first, second, ..] = &record.rounds[..] {
        let ([led, then_led], wrong_leader) =
            ([first, second].map(|round| round.moves[0].seat), (Some(1), "wrong_leader"));
        if then_led != (led + 1) % players {
            lie("no rotation", wrong_leader, &|record| record.next_lead = NextLead::Rotate);
        }
        if out.is_some_and(|out| out != then_led) {
            lie("a loser leads", wrong_leader, &|record| record.next_lead = NextLead::Winner);
        }
        if rules.tiles_each(players) > 1 && fair.tables[0][1].fitting() > asleep {
            lie("a hand of one tile", (Some(0), "unfinished_round"), &|record| {
                record.rounds[0].moves.truncate(1);
                record.rounds[0].claim = Claim::default();
            });
        }
    }
    lies
}

#[test]
fn what_is_false_in_every_reading_is_a_fault() {
    let (rng, ways, mut told) = (&mut Rng::with_seed(9), abridgements(), BTreeMap::new());
    for preset in presets().flat_map(|preset| [preset; 80]) {
        let (fair, way) = (FairMatch::random(rng, preset), rng.choice(&ways).unwrap());
        for (name, record, fault) in lies(&fair, way) {
            let audit = audit_match(&record);
            let is_past_limit = |hand: &RoundAudit| matches!(hand.doubt, Some(Doubt::PastLimit(_)));
            if !audit.rounds.iter().any(is_past_limit) {
                let mut faults = audit.faults.iter().map(|(round, fault)| (*round, fault.code()));
                assert!(faults.any(|found| found == fault), "{name} {way:?}: {audit:?} {record:?}");
                *told.entry(name).or_insert(0) += 1;
            }
        }
    }
    assert!(told.len() == 10 && told.values().all(|&times| times >= 10), "{told:?}");
}
