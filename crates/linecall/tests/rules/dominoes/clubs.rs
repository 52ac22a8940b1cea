//! The rules of clubs against the naive referee: bonuses, remaining tiles, ends and written scores.

use std::collections::VecDeque;

use fastrand::Rng;
use linecall::dominoes::*;

use super::fair_match::{FairMatch, random_table};
use super::naive::{Naive, presets, random_hand};
use super::{hands, moves};

fn random_hands(seed: u64, count: usize, mut check: impl FnMut(&mut Rng, RoundRecord, &Naive)) {
    let rng = &mut Rng::with_seed(seed);
    for preset in presets().collect::<Vec<_>>().into_iter().cycle().take(count) {
        let (rules, players) = random_table(rng, preset);
        let leader = rng.usize(..players);
        let (record, tables) = random_hand(rng, rules, players, leader);
        check(rng, record, tables.last().unwrap());
    }
}

fn codes(audit: &RoundAudit) -> Vec<&'static str> {
    audit.faults.iter().map(Fault::code).collect()
}

fn sums(awards: &[Award], sides: usize) -> Vec<Option<u32>> {
    (0..sides)
        .map(|side| Some(awards.iter().filter(|it| it.side == side).map(|it| it.points).sum()))
        .collect()
}

fn pips(tiles: &[Tile]) -> u32 {
    tiles.iter().map(|tile| tile.pips()).sum()
}

#[test]
fn a_hand_scores_as_the_naive_referee_does_whatever_stands_for_its_deal() {
    random_hands(1, 4000, |rng, mut record, table| {
        let (truth, (_, winner, points)) = (table.totals(), table.end().unwrap());
        let mut round = Round::deal(record.rules, record.hands.as_ref().unwrap()).unwrap();
        assert!(record.moves.iter().all(|&step| round.apply(step).is_ok()));
        assert_eq!(
            (round.scored(), sums(&round.awards(), truth.len())),
            (&table.scored[..], truth.clone())
        );
        assert_eq!(audit_round(&record).awards, round.awards(), "{record:?}");

        let keeps_passes = rng.bool();
        record.moves.retain(|step| keeps_passes || step.deed != Deed::Pass);
        let as_tiles: Vec<_> = table.held.iter().cloned().map(Remaining::Tiles).collect();
        let as_pips: Vec<_> = table.held.iter().map(|held| Remaining::Pips(pips(held))).collect();
        for (has_deal, remaining) in [
            (true, vec![]),
            (true, as_pips.clone()),
            (false, as_tiles),
            (false, as_pips),
            (false, vec![]),
        ] {
            let mut record = record.clone();
            record.hands.take_if(|_| !has_deal);
            record.remaining = remaining;
            let audit = audit_round(&record);
            assert_eq!(codes(&audit), [""; 0], "{record:?}");
            // With no draw written and only pips shown, a seat that has none may hold the 0-0 or nothing.
            if !has_deal
                && (record.remaining.is_empty() || audit.doubt.is_some() && record.rules.drawing)
            {
                assert!(
                    audit
                        .scores
                        .iter()
                        .zip(&truth)
                        .all(|(found, truth)| found.is_none() || found == truth)
                );
                continue;
            }
            assert_eq!(
                (audit.winner, audit.points, &audit.scores),
                (Some(winner), Some(points), &truth),
                "{record:?}"
            );
            assert_eq!(sums(&audit.awards, truth.len()), truth);
            assert!(audit.is_claim_checked);
            record.claim.points = Some(i64::from(points) + rng.i64(1..40));
            assert_eq!(codes(&audit_round(&record)), ["wrong_result"], "{record:?}");
        }
    });
}

#[test]
fn remaining_tiles_that_cannot_be_true_are_a_fault() {
    random_hands(2, 2000, |rng, mut record, table| {
        let seat = rng
            .choice(Vec::from_iter(
                (0..record.players).filter(|&seat| !table.held[seat].is_empty()),
            ))
            .unwrap();
        let (held, laid) = (&table.held[seat], record.moves[0].tile().unwrap());
        let lies = [
            Remaining::Tiles([&held[1..], &[laid]].concat()),
            Remaining::Pips(18 * 55),
            Remaining::Tiles([&held[..], &held[..1]].concat()),
        ];
        record.hands.take_if(|_| rng.bool());
        for lie in lies {
            record.remaining = table.held.iter().cloned().map(Remaining::Tiles).collect();
            record.remaining[seat] = lie;
            assert_eq!(audit_round(&record).faults, [Fault::WrongRemaining { seat }], "{record:?}");
        }
    });
}

#[test]
fn with_no_boneyard_the_pips_must_add_up_and_one_seat_may_be_left_out() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..500 {
        let (mut record, tables) = random_hand(rng, Preset::Dominican.into(), 4, 0);
        let (table, seat) = (tables.last().unwrap(), rng.usize(..4));
        let deal = record.hands.take().unwrap();
        record.remaining = table.held.iter().map(|held| Remaining::Pips(pips(held))).collect();
        for more in [1, 2] {
            record.remaining[seat] = Remaining::Pips(pips(&table.held[seat]) + more);
            assert_eq!(codes(&audit_round(&record)), ["wrong_remaining"]);
        }
        record.remaining[seat] = Remaining::Unknown;
        assert_eq!(audit_round(&record).scores, table.totals());
        record.remaining = table.held.iter().cloned().map(Remaining::Tiles).collect();
        record.remaining[seat] = Remaining::Unknown;
        let sorted = |mut hand: Vec<Tile>| (hand.sort(), hand).1;
        assert_eq!(audit_round(&record).deal, Some(deal.into_iter().map(sorted).collect()));
    }
}

#[test]
fn written_scores_are_those_of_the_whole_hand_or_of_its_end() {
    random_hands(4, 2000, |rng, mut record, table| {
        let ((_, winner, points), truth) = (table.end().unwrap(), table.totals());
        let line = |side: usize, points: u32| ScoreLine {
            side,
            points: points.into(),
            ..ScoreLine::default()
        };
        record.claim = Claim::default();
        record.lines = (0..truth.len()).map(|side| line(side, truth[side].unwrap())).collect();
        assert!(audit_round(&record).faults.is_empty(), "{record:?}");
        let side = rng.usize(..truth.len());
        record.lines[side].points += rng.i64(1..40);
        assert_eq!(codes(&audit_round(&record)), ["wrong_result"], "{record:?}");
        let Some(side) = winner else { return };
        record.lines =
            vec![ScoreLine { parts: vec![2, i64::from(points) - 2], ..line(side, points) }];
        assert!(audit_round(&record).faults.is_empty(), "{record:?}");
        record.lines[0].parts[0] = 3;
        assert_eq!(audit_round(&record).faults, [Fault::WrongSum]);
    });
}

#[test]
fn a_call_is_true_only_of_the_hand_that_ends_so() {
    random_hands(5, 2000, |_, mut record, table| {
        let is_out = table.end().unwrap().0.is_some();
        let gains = |with: Setting, without: Setting| {
            let points = |setting| {
                let start = Naive::new(record.rules.with(setting), record.hands.as_ref().unwrap());
                record
                    .moves
                    .iter()
                    .fold(start, |table, &step| table.after(step).remove(0))
                    .end()
                    .unwrap()
                    .2
            };
            points(with) > points(without)
        };
        let truths = [
            is_out,
            !is_out,
            gains(Setting::Capicua(1), Setting::Capicua(0)),
            gains(Setting::Chuchazo(1), Setting::Chuchazo(0)),
        ];
        for (&call, is_true) in Call::ALL.iter().zip(truths) {
            record.call = Some(call);
            let audit = audit_round(&record);
            assert_eq!(
                (audit.faults.is_empty(), audit.is_call_true),
                (is_true, is_true),
                "{record:?}"
            );
        }
    });
}

#[test]
fn left_and_right_are_the_ends_of_a_real_line() {
    let rng = &mut Rng::with_seed(6);
    for _ in 0..2000 {
        let mut unplayed: Vec<_> = Set::DOUBLE_SIX.tiles().collect();
        rng.shuffle(&mut unplayed);
        let mut lead = Step::new(0, Deed::Play(unplayed.pop().unwrap(), None));
        lead.is_reversed = rng.bool() && !lead.tile().unwrap().is_double();
        let [low, high] = lead.tile().unwrap().numbers();
        let (mut line, mut steps) = (
            VecDeque::from([if lead.is_reversed { [high, low] } else { [low, high] }]),
            vec![lead],
        );
        let mut fault = None;
        while steps.len() < 12 && fault.is_none() {
            let end = [End::Left, End::Right][rng.usize(..2)];
            let open = if end == End::Left { line[0][0] } else { line.back().unwrap()[1] };
            let place =
                unplayed.iter().position(|tile| tile.other(open).is_some() || rng.u8(..60) == 0);
            let tile = unplayed.remove(place.unwrap_or(0));
            match (tile.other(open), end) {
                (None, _) => fault = Some(steps.len()),
                (Some(outer), End::Left) => line.push_front([outer, open]),
                (Some(outer), End::Right) => line.push_back([open, outer]),
            }
            steps.push(Step::new(steps.len() % 2, Deed::Play(tile, None)));
            steps.last_mut().unwrap().end = Some(end);
        }
        let mut record = RoundRecord::new(Rules::default(), 2, steps);
        let audit = audit_round(&record);
        assert_eq!(
            (audit.faults.first().and_then(Fault::move_index), audit.layout.line()),
            (fault, line.into())
        );
        // A move that leaves its end out may have gone on either.
        record.moves.iter_mut().filter(|_| rng.bool()).for_each(|step| step.end = None);
        assert!(audit_round(&record).faults.is_empty() || fault.is_some(), "{record:?}");
    }
}

#[test]
fn a_match_has_the_naive_totals_after_each_hand_and_finds_a_tampered_score() {
    let rng = &mut Rng::with_seed(7);
    for preset in presets().collect::<Vec<_>>().into_iter().cycle().take(900) {
        let fair = FairMatch::random(rng, preset);
        let (mut record, mut totals) = (fair.record.clone(), vec![0; fair.totals.len()]);
        let has_deals = rng.bool();
        for (index, hand) in
            record.rounds.iter_mut().enumerate().filter(|(_, hand)| hand.has_claim() && !has_deals)
        {
            hand.hands = None;
            hand.remaining = fair.table(index).held.iter().cloned().map(Remaining::Tiles).collect();
        }
        let (audit, last) = (audit_match(&record), record.rounds.len() - 1);
        assert_eq!((&audit.faults[..], audit.winner), (&[][..], record.winner), "{record:?}");
        assert_eq!(audit.totals, Vec::from_iter(fair.totals.iter().copied().map(Some)));
        for index in 0..last {
            totals
                .iter_mut()
                .zip(fair.table(index).totals())
                .for_each(|(total, scored)| *total += scored.unwrap());
            assert_eq!(audit.totals_after[index], Vec::from_iter(totals.iter().copied().map(Some)));
            assert_eq!(sums(&audit.rounds[index].awards, totals.len()), fair.table(index).totals());
            record.rounds[index].totals = Some(totals.iter().map(|&total| total.into()).collect());
        }
        let (index, tampers_totals) = (rng.usize(..=last), rng.bool());
        let (score, code) = match &mut record.rounds[index] {
            RoundRecord { totals: Some(totals), .. } if tampers_totals => {
                (&mut totals[0], "wrong_total")
            }
            RoundRecord { claim: Claim { points: Some(points), .. }, .. } => {
                (points, "wrong_result")
            }
            _ => continue,
        };
        *score += 5;
        let faults = Vec::from_iter(
            audit_match(&record).faults.iter().map(|(round, fault)| (*round, fault.code())),
        );
        assert_eq!(faults, [(Some(index), code)], "{record:?}");
    }
}

#[test]
fn a_match_in_play_keeps_the_naive_totals() {
    let rng = &mut Rng::with_seed(8);
    for preset in presets().collect::<Vec<_>>().into_iter().cycle().take(270) {
        let ((rules, players), next_lead) =
            (random_table(rng, preset), *rng.choice(NextLead::ALL).unwrap());
        let mut game = Match::new(rules, players, 120, next_lead, rng.u64(..)).unwrap();
        for _ in 0..400 {
            let Some(step) = rng.choice(game.legal_moves()) else { break };
            game.apply(step).unwrap();
        }
        let (record, mut totals) = (game.record(), vec![0; game.totals().len()]);
        for (index, hand) in record.rounds.iter().enumerate() {
            let mut table = Naive::new(rules, hand.hands.as_ref().unwrap());
            table.stakes.bonus = rules.hand_bonuses.get(index).copied().unwrap_or(0);
            table.stakes.lacking = totals.iter().map(|total| 120 - total).collect();
            let table = hand.moves.iter().fold(table, |table, &step| table.after(step).remove(0));
            let fell_in_play =
                totals.iter().zip(&table.scored).any(|(total, scored)| total + scored >= 120);
            for (side, total) in totals.iter_mut().enumerate() {
                *total +=
                    if fell_in_play { table.scored[side] } else { table.totals()[side].unwrap() };
            }
        }
        assert_eq!(game.totals(), totals);
        assert_eq!(audit_match(&record).faults, [], "{record:?}");
    }
}

#[test]
fn right_under_names_the_settings_of_the_table_that_played() {
    let rng = &mut Rng::with_seed(9);
    let five_up = Rules::from(Fives::FiveUp);
    let tables = [
        (Rules::from(Preset::Dominican), Rules::from(Preset::Partnership), NextLead::Winner),
        (Preset::PuertoRican.into(), Preset::Partnership.into(), NextLead::WinningSide),
        (
            five_up.with(Setting::FivesUnit(FivesUnit::Five)).with(Setting::HandSize(5)),
            five_up,
            NextLead::Winner,
        ),
    ];
    for (played, assumed, next_lead) in tables.into_iter().cycle().take(60) {
        let players = if played.teams { 4 } else { 2 };
        let mut game = Match::new(
            played,
            players,
            if played.teams { 300 } else { 30 },
            next_lead,
            rng.u64(..),
        )
        .unwrap();
        while let Some(step) = rng.choice(game.legal_moves()) {
            game.apply(step).unwrap();
        }
        let under = |settings: &[Setting]| {
            let mut record = game.record();
            record
                .rounds
                .iter_mut()
                .for_each(|hand| hand.rules = settings.iter().copied().fold(assumed, Rules::with));
            let is_named = settings.contains(&Setting::NextLead(NextLead::WinningSide));
            record.next_lead = if is_named { NextLead::WinningSide } else { NextLead::Winner };
            audit_match(&record)
        };
        let settings = under(&[]).right_under;
        assert!(!settings.is_empty() && under(&settings).faults.is_empty(), "{settings:?}");
        for spared in 0..settings.len() {
            assert!(
                !under(&[&settings[..spared], &settings[spared + 1..]].concat()).faults.is_empty()
            );
        }
    }
}

fn dominican(deal: &str, written: &str) -> RoundRecord {
    let (deal, steps) = (hands(deal), moves(written).into_iter().map(Step::from).collect());
    RoundRecord::new(
        Rules::from(Preset::Dominican).with(Setting::HandSize(deal[0].len())),
        4,
        steps,
    )
    .dealt(deal)
}

#[test]
fn a_bonus_may_be_claimed_from_its_tile_to_the_next() {
    // All pass on the 6-6. Seat 0 then lays 6-5, on which they all pass again, and 5-4 blocks.
    let mut record = dominican(
        "66 65 54 00 / 11 12 13 22 / 23 33 01 02 / 03 91 92 93",
        "0:66 1:- 2:- 3:- 0:65 0:54",
    );
    record.rules = record.rules.with(Setting::Set(Set::DOUBLE_NINE));
    let awards = Vec::from_iter(
        audit_round(&record).awards.iter().map(|it| (it.kind.name(), it.points, it.index)),
    );
    assert_eq!(
        awards,
        [("all_pass", 25, Some(3)), ("all_pass", 25, Some(5)), ("pips", 63, Some(5))]
    );
    for (index, claimed) in (0..6).flat_map(|index| [(index, 25), (index, 30)]) {
        let mut record = record.clone();
        record.moves[index].score = Some(claimed);
        let faults =
            Vec::from_iter((claimed == 30).then_some(Fault::WrongScore { index, scored: 25 }));
        assert_eq!(audit_round(&record).faults, faults);
    }
    let mut record = dominican("66 00 01 / 61 22 23 / 12 33 34 / 24 44 45", "0:66 1:61 2:12 3:24");
    record.moves[2].score = Some(25);
    assert_eq!(audit_round(&record).faults, [Fault::WrongScore { index: 2, scored: 0 }]);
}

#[test]
fn results_alone_are_added_at_their_word() {
    let hand = |lines: &[(usize, i64, bool)]| {
        let mut record = RoundRecord::new(Preset::Dominican.into(), 4, Vec::new());
        record.lines = lines
            .iter()
            .map(|&(side, points, is_for_passes)| ScoreLine {
                side,
                points,
                is_for_passes,
                parts: Vec::new(),
            })
            .collect();
        record
    };
    let audit = |rounds: Vec<RoundRecord>| {
        audit_match(&MatchRecord::new(Some(100), NextLead::Winner, rounds))
    };
    let won = audit(vec![
        hand(&[(0, 13, false)]),
        hand(&[(0, 25, true), (1, 75, false)]),
        hand(&[(0, 0, false)]),
        hand(&[(1, 25, false)]),
    ]);
    assert_eq!((won.winner, &won.faults[..]), (Some(1), &[][..]));
    assert_eq!(
        won.totals_after,
        [[13, 0], [38, 75], [38, 75], [38, 100]].map(|totals| totals.map(Some))
    );
    assert_eq!(
        Vec::from_iter(won.rounds.iter().map(|it| it.winner)),
        [Some(0), Some(1), None, Some(1)].map(Some)
    );
    assert!(!won.rounds.iter().any(|hand| hand.is_claim_checked));

    let by_passes = audit(vec![hand(&[(1, 75, false)]), hand(&[(1, 25, true)])]);
    assert_eq!(
        (by_passes.winner, by_passes.totals, by_passes.faults.len()),
        (None, vec![Some(0), Some(75)], 1)
    );
    let just_short = audit(vec![hand(&[(1, 74, false)]), hand(&[(1, 25, true)])]);
    assert_eq!((just_short.totals, just_short.faults), (vec![Some(0), Some(99)], Vec::new()));
    assert_eq!(
        audit(vec![hand(&[(0, 100, false)]), hand(&[(1, 5, false)])]).faults,
        [(Some(1), Fault::RoundAfterEnd)]
    );
    assert_eq!(audit(vec![hand(&[(0, -5, false)])]).faults[0].1.code(), "wrong_result");
}
