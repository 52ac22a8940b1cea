//! The cost of each choice, against the naive minimax over a plain list of deals.

use fastrand::Rng;
use linecall::dominoes::*;

use super::deduce::{possible, small_table};
use super::minimax::{minimax, next_moves};
use super::naive::{Naive, presets, random_hand};
use super::solve::{is_late, order_of, two_sides};

const NO_SAMPLES: Sampling = Sampling { samples: 0, seed: 0 };

fn review(record: &RoundRecord, sampling: Sampling) -> Vec<Choice> {
    Solver::new().review(&History::of(record).unwrap(), sampling, u64::MAX)
}

/// What a move leads to for its own side.
fn gain(table: &Naive, step: Step, order: &[Tile]) -> i32 {
    minimax(&table.after(step)[0], order) * if step.seat.is_multiple_of(2) { 1 } else { -1 }
}

#[test]
fn hindsight_and_missed_points_agree_with_the_naive_referee() {
    let (rng, mut costly) = (&mut Rng::with_seed(1), 0);
    for preset in presets().collect::<Vec<_>>().into_iter().cycle().take(500) {
        let (rules, players) = two_sides(rng, preset);
        let (mut record, tables) = random_hand(rng, rules, players, 0);
        record.boneyard = order_of(rng, &record, tables.last().unwrap());
        let choices = review(&record, NO_SAMPLES);
        for (index, (&played, table)) in record.moves.iter().zip(&tables).enumerate() {
            let others = next_moves(table, played.seat, &record.boneyard);
            let is_forced = index == 0 && rules.opener == Opener::HighestDouble;
            let Some(choice) = choices.iter().find(|choice| choice.index == index) else {
                assert!(
                    is_forced || others.iter().all(|other| other.tile() == played.tile()),
                    "{index} {record:?}"
                );
                continue;
            };
            let score = |step: Step| table.after(step)[0].last_score();
            let missed = others.iter().map(|&other| score(other)).max().unwrap() - score(played);
            assert_eq!(
                choice.missed.map(|(points, by)| (points, by.map(score))),
                rules.fives.map(|_| (missed, (missed > 0).then(|| missed + score(played))))
            );
            assert!(!is_forced && choice.expected.is_none() && !choice.is_undecided);
            if is_late(table) {
                let gain = |step| gain(table, step, &record.boneyard);
                let (best, found) =
                    (others.into_iter().map(gain).max().unwrap(), choice.hindsight.unwrap());
                assert_eq!(
                    (found.margin, found.cost as i32),
                    (best, best - gain(played)),
                    "{index} {record:?}"
                );
                assert_eq!(found.better.map(gain), (found.cost > 0).then_some(best));
                costly += usize::from(found.cost > 0);
            }
        }
        // With no deal, no more is said to have been missed than was.
        record.hands = None;
        for blind in review(&record, Sampling::default()) {
            let seen = choices.iter().find(|choice| choice.index == blind.index).unwrap();
            assert!(
                blind.missed.map(|it| it.0) <= seen.missed.map(|it| it.0)
                    && blind.hindsight.is_none()
                    && blind.expected.is_none()
            );
        }
    }
    assert!(costly > 100);
}

#[test]
fn an_expected_cost_is_the_mean_over_the_deals_and_samples_come_near_it() {
    let (rng, mut exact, mut sampled) = (&mut Rng::with_seed(2), 0, [0; 3]);
    while exact < 150 {
        let (rules, players) = small_table(rng);
        if players == 3 {
            continue;
        }
        let (record, tables) = random_hand(rng, rules, players, 0);
        let (whole, few) = (
            review(&record, Sampling { samples: 400, seed: 0 }),
            review(&record, Sampling { samples: 40, seed: rng.u64(..) }),
        );
        for (choice, estimate) in whole
            .iter()
            .zip(&few)
            .filter(|(choice, _)| tables[choice.index].held.concat().len() <= 7)
        {
            let (table, seat, found) =
                (&tables[choice.index], choice.played.seat, choice.expected.unwrap());
            let mut before = record.clone();
            before.moves.truncate(choice.index);
            if found.deals.rounded > 400.0 {
                continue;
            }
            let all = possible(&before, table, Some(seat));
            let in_deal = |held: &Vec<Vec<Tile>>, step| {
                let mut table = table.clone();
                table.held.clone_from(held);
                f64::from(gain(&table, step, &[]))
            };
            let mean =
                |step| all.iter().map(|held| in_deal(held, step)).sum::<f64>() / all.len() as f64;
            let cost = table.moves(seat).into_iter().map(mean).fold(f64::MIN, f64::max)
                - mean(choice.played);
            assert!(
                (found.cost - cost).abs() < 1e-9
                    && found.standard_error == 0.0
                    && found.deals.rounded == all.len() as f64,
                "{record:?}"
            );
            assert_eq!(
                found.judgement,
                if cost > 1e-9 { Judgement::Error } else { Judgement::Sound }
            );
            assert!(
                found.better.map_or(cost < 1e-9, |better| (mean(better)
                    - mean(choice.played)
                    - cost)
                    .abs()
                    < 1e-9)
            );
            exact += 1;
            if let Some(estimate) = estimate.expected.filter(|it| it.standard_error > 0.0) {
                let is_misjudged =
                    ![found.judgement, Judgement::Unclear].contains(&estimate.judgement);
                let is_far = (estimate.cost - cost).abs() > 2.5 * estimate.standard_error;
                sampled = [
                    sampled[0] + 1,
                    sampled[1] + usize::from(is_far || is_misjudged),
                    sampled[2] + usize::from(estimate.judgement == Judgement::Unclear),
                ];
            }
        }
    }
    assert!(
        sampled[0] > 30 && 10 * sampled[1] < sampled[0] && (1..sampled[0]).contains(&sampled[2]),
        "{sampled:?}"
    );
}

#[test]
fn an_expected_cost_is_the_same_for_deals_that_the_seat_cannot_tell_apart() {
    let (rng, sampling, mut differ) =
        (&mut Rng::with_seed(3), Sampling { samples: 10, seed: 7 }, 0);
    for _ in 0..40 {
        let (mut record, tables) = random_hand(rng, Preset::Dominican.into(), 4, 0);
        record.moves.truncate(rng.usize(6..12));
        record.claim = Claim::default();
        let (index, seat) = (record.moves.len() - 1, record.moves.last().unwrap().seat);
        let last = |record: &RoundRecord| {
            review(record, sampling).pop().filter(|choice| choice.index == index)
        };
        let (Some(own), mut other) = (last(&record), record.clone()) else { continue };
        let [one, two] =
            [1, 2].map(|next| ((seat + next) % 4, tables[index].held[(seat + next) % 4][0]));
        for ((holder, gives), (_, gets)) in [(one, two), (two, one)] {
            *other.hands.as_mut().unwrap()[holder]
                .iter_mut()
                .find(|tile| **tile == gives)
                .unwrap() = gets;
        }
        if audit_round(&other).faults.is_empty() {
            assert_eq!(last(&other).unwrap().expected, own.expected);
            differ += usize::from(last(&other).unwrap().hindsight != own.hindsight);
        }
        other.hands = None;
        other.some_hands =
            (0..4).map(|own| (own == seat).then(|| tables[0].held[seat].clone())).collect();
        assert_eq!(
            last(&other).map(|choice| (choice.hindsight, choice.expected)),
            Some((None, Some(own.expected.unwrap())))
        );
    }
    assert!(differ > 5);
}

#[test]
fn a_small_budget_decides_the_last_choices() {
    let (record, _) = random_hand(&mut Rng::with_seed(4), Preset::Partnership.into(), 4, 0);
    let choices = Solver::new().review(&History::of(&record).unwrap(), NO_SAMPLES, 2000);
    assert!(choices[0].is_undecided && choices[0].hindsight.is_none());
    assert_eq!(choices.last(), review(&record, NO_SAMPLES).last());
}
