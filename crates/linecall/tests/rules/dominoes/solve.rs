//! Open-hand values against the naive minimax.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use linecall::Budget;
use linecall::dominoes::*;

use super::fair_match::random_table;
use super::minimax::{lead, minimax};
use super::naive::{Naive, presets, random_hand};
use super::{hands, moves, tiles};

/// Random rules for two sides. A tiny set lets the naive minimax start from the deal.
pub(super) fn two_sides(rng: &mut Rng, preset: Rules) -> (Rules, usize) {
    let (mut rules, players) = std::iter::repeat_with(|| random_table(rng, preset))
        .find(|(rules, players)| rules.sides(*players) == 2)
        .unwrap();
    if rules.drawing || rng.bool() {
        rules.set = Set::new(rng.u8(2..=4)).unwrap();
        let (tiles, most) = (rules.set.tiles().count(), if players == 2 { 4 } else { 3 });
        rules.hand_size = Some(rng.usize(1..=most.min(tiles / players)));
    }
    (rules, players)
}

/// The draws of a hand, and then the rest of its boneyard in some order.
pub(super) fn order_of(rng: &mut Rng, record: &RoundRecord, last: &Naive) -> Vec<Tile> {
    let mut rest = last.boneyard.clone();
    rng.shuffle(&mut rest);
    let drawn = record
        .moves
        .iter()
        .filter_map(|step| if let Deed::Draw(tile) = step.deed { tile } else { None });
    drawn.chain(rest).collect()
}

pub(super) fn is_late(table: &Naive) -> bool {
    let drawable = if table.can_draw() { table.boneyard.len() - table.rules.reserve } else { 0 };
    table.held.concat().len() + drawable <= if table.rules.fives.is_some() { 8 } else { 12 }
}

fn check(solver: &Solver, history: &History, table: &Naive, order: &[Tile]) {
    let (found, truth) = (solver.solve_all(history, u64::MAX).unwrap(), minimax(table, order));
    assert_eq!(found.value, Some(truth - lead(table)), "{history:?}");
    let options = found.options.unwrap();
    for &(step, value) in &options {
        assert_eq!(
            value,
            minimax(&table.after(step)[0], order) - lead(table),
            "{step:?} {history:?}"
        );
    }
    assert_eq!(
        found.best,
        options.iter().find(|option| Some(option.1) == found.value).map(|option| option.0)
    );
    assert_eq!(
        (options.len(), options.first().map(|it| it.0.seat)),
        (history.legal_moves().unwrap().len(), history.to_move())
    );
    let end = found
        .best_play
        .unwrap()
        .into_iter()
        .fold(table.clone(), |table, step| table.after(step).remove(0));
    assert_eq!((end.end().is_some(), lead(&end)), (true, truth));
    let plain = solver.solve(history, u64::MAX).unwrap();
    assert_eq!((plain.value, plain.best, plain.options), (found.value, found.best, None));
}

#[test]
fn values_agree_with_the_naive_minimax_under_random_settings() {
    let (rng, solver) = (&mut Rng::with_seed(1), Solver::new());
    for preset in presets().collect::<Vec<_>>().into_iter().cycle().take(1500) {
        let (mut rules, players) = two_sides(rng, preset);
        rules.opener = Opener::Any;
        let (mut record, tables) = random_hand(rng, rules, players, 0);
        record.boneyard = order_of(rng, &record, tables.last().unwrap());
        let made = tables.iter().position(is_late).unwrap_or(record.moves.len()) + rng.usize(..2);
        record.moves.truncate(made);
        record.claim = Claim::default();
        check(
            &solver,
            &History::of(&record).unwrap(),
            &tables[record.moves.len()],
            &record.boneyard,
        );
    }
}

#[test]
fn in_a_match_the_hand_has_its_bonus_and_no_pass_reaches_the_target() {
    let (rng, solver) = (&mut Rng::with_seed(2), Solver::new());
    for preset in [Preset::Dominican, Preset::PuertoRican, Preset::Draw]
        .map(Rules::from)
        .into_iter()
        .cycle()
        .take(240)
    {
        let (rules, players) = two_sides(rng, preset);
        let rules = rules
            .with(Setting::AllPass(20))
            .with(Setting::OpeningPass(15))
            .with(Setting::Opener(Opener::Any));
        let mut game = Match::new(rules, players, 61, NextLead::WinningSide, rng.u64(..)).unwrap();
        let mut totals = vec![0, 0];
        for _ in 0..60 {
            let (record, Some(seat)) = (game.record(), game.turn()) else { break };
            let (index, hand) = record.rounds.iter().enumerate().next_back().unwrap();
            if hand.moves.is_empty() {
                totals = game.totals().into();
            }
            let mut table = Naive::new(rules, hand.hands.as_ref().unwrap());
            table.stakes.bonus = rules.hand_bonuses.get(index).copied().unwrap_or(0);
            (table.stakes.lacking, table.turn) = (
                totals.iter().map(|total| 61 - total).collect(),
                hand.moves.is_empty().then_some(seat),
            );
            let table = hand.moves.iter().fold(table, |table, &step| table.after(step).remove(0));
            if is_late(&table) && rng.u8(..4) == 0 {
                check(&solver, &(&game).into(), &table, &hand.boneyard);
                check(
                    &solver,
                    &record.history(index, &audit_match(&record)).unwrap(),
                    &table,
                    &hand.boneyard,
                );
            }
            game.apply(rng.choice(game.legal_moves()).unwrap()).unwrap();
        }
    }
}

fn whole_deal(rng: &mut Rng, rules: Rules) -> Round {
    let mut tiles: Vec<_> = rules.set.tiles().collect();
    rng.shuffle(&mut tiles);
    Round::deal(rules, &Vec::from_iter(tiles.chunks(rules.tiles_each(4)).take(4))).unwrap()
}

#[test]
fn the_table_changes_no_value_of_a_whole_deal() {
    let rng = &mut Rng::with_seed(3);
    for preset in [Preset::Partnership, Preset::Dominican, Preset::PuertoRican].repeat(4) {
        let mut round = whole_deal(rng, preset.into());
        let found = Solver::new().solve_all(&(&round).into(), u64::MAX).unwrap();
        assert_eq!(
            Solver::new().with_memory(0).solve_all(&(&round).into(), u64::MAX).as_ref(),
            Ok(&found)
        );
        for step in found.best_play.unwrap() {
            let lead = round.scored()[0] as i32 - round.scored()[1] as i32;
            assert_eq!(
                Solver::new().solve(&(&round).into(), u64::MAX).unwrap().value,
                found.value.map(|value| value - lead)
            );
            round.apply(step).unwrap();
        }
    }
}

#[test]
fn a_search_that_is_cut_short_gives_no_value() {
    let (solver, history) = (
        Solver::new(),
        History::from(&whole_deal(&mut Rng::with_seed(4), Preset::Partnership.into())),
    );
    let whole = solver.solve_all(&history, u64::MAX).unwrap();
    let found = Vec::from_iter(
        (0..24).map(|power| solver.solve_all(&history, (1u64 << power) - 1).unwrap()),
    );
    assert!(
        found
            .iter()
            .all(|it| it.value.is_none_or(|_| (it.value, it.best) == (whole.value, whole.best)))
    );
    assert!(found.iter().all(|it| it.options.is_none() || it.options == whole.options));
    assert_eq!(
        (&found[0], &found[8], &found[23]),
        (&Solution::default(), &Solution::default(), &whole)
    );
    assert_eq!(
        solver.solve(&history, Budget::from(u64::MAX).until(&AtomicBool::new(true))),
        Ok(Solution::default())
    );
    let large = Rules::from(Preset::Cuban)
        .with(Setting::Set(Set::new(12).unwrap()))
        .with(Setting::HandSize(17));
    assert_eq!(
        solver.solve(&(&whole_deal(&mut Rng::with_seed(4), large)).into(), u64::MAX),
        Ok(Solution::default())
    );
}

#[test]
fn a_hand_with_no_value_says_why_and_still_has_its_legal_moves() {
    let record = |preset: Preset, deal: &str, written: &str| {
        let (deal, steps) = (hands(deal), moves(written).into_iter().map(Step::from).collect());
        let rules = Rules::from(preset)
            .with(Setting::HandSize(deal[0].len()))
            .with(Setting::Set(Set::new(3).unwrap()));
        RoundRecord::new(rules, 0, steps).dealt(deal)
    };
    let ask = |record: &RoundRecord| {
        let history = History::of(record)?;
        let legal = history
            .legal_moves()
            .map(|legal| Vec::from_iter(legal.iter().filter_map(|step| step.tile())));
        Ok((Solver::new().solve(&history, u64::MAX).err(), legal))
    };
    assert_eq!(
        ask(&record(Preset::Block, "33 01 / 31 22 / 12 00", "0:33")),
        Ok((Some(NoValue::Sides(3)), Some(tiles("31"))))
    );
    assert_eq!(
        ask(&record(Preset::Block, "33 32 11 00 / 31 12 01 22", "0:33 1:31 0:32 1:12")),
        Ok((Some(NoValue::UnnamedEnd(3)), None))
    );
    let mut drawn = record(Preset::Draw, "33 01 / 11 22", "0:33 1:+00");
    assert_eq!(ask(&drawn), Ok((Some(NoValue::UnknownOrder), Some(Vec::new()))));
    for (order, why) in [
        ("00 02 03 12 13 23", None),
        ("02 03 12 13 23", None),
        ("02 00 03 12 13 23", Some(NoValue::FalseOrder)),
        ("02 03", Some(NoValue::FalseOrder)),
    ] {
        drawn.boneyard = tiles(order);
        assert_eq!(ask(&drawn).unwrap().0, why);
    }
    let mut partial = record(Preset::Block, "33 01 / 31 22", "0:33");
    partial.hands = None;
    for (held, expected) in [
        ("31 22", Ok((Some(NoValue::UnknownHand(0)), Some(tiles("31"))))),
        ("33 22", Err(NoValue::FalseHand(1))),
        ("31", Err(NoValue::FalseHand(1))),
    ] {
        partial.some_hands = vec![None, Some(tiles(held))];
        assert_eq!(ask(&partial), expected);
    }
    partial.some_hands[1] = Some(tiles("31 22"));
    partial.moves.push(Step::new(1, Deed::Pass));
    assert_eq!(ask(&partial), Err(NoValue::FalseHand(1)));
}
