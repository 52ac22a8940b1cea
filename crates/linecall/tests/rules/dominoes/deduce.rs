//! What the passes gave away, against a plain list of the deals in which the same moves are legal.

use fastrand::Rng;
use linecall::dominoes::*;

use super::minimax::deals;
use super::naive::{Naive, random_hand};
use super::{hands, moves};

/// What each seat would now hold, in each deal under which the naive referee allows the moves.
pub(super) fn possible(
    record: &RoundRecord,
    table: &Naive,
    viewer: Option<usize>,
) -> Vec<Vec<Vec<Tile>>> {
    let others = (0..record.players).filter(|&seat| Some(seat) != viewer);
    let unseen = Vec::from_iter(
        others.flat_map(|seat| table.held[seat].clone()).chain(table.boneyard.clone()),
    );
    let sizes = Vec::from_iter(
        (0..record.players)
            .map(|seat| if Some(seat) == viewer { 0 } else { table.held[seat].len() }),
    );
    let mut all = deals(&unseen, &sizes, &|_, _| true);
    all.retain_mut(|held| {
        viewer.into_iter().for_each(|seat| held[seat] = table.held[seat].clone());
        let mut dealt = held.clone();
        record.moves.iter().for_each(|step| dealt[step.seat].extend(step.tile()));
        let rank = |tile: &Tile| (tile.is_double(), tile.pips(), tile.numbers()[1]);
        let highest = dealt
            .concat()
            .into_iter()
            .max_by_key(rank)
            .filter(|_| record.rules.opener == Opener::HighestDouble);
        // That the hand goes on is left out, so the referee is asked only who could play.
        let mut now = Naive::new(record.rules, &dealt);
        let is_legal = |step: &Step| {
            step.tile().is_some() && now.after(*step).pop().map(|next| now = next).is_some()
                || step.tile().is_none() && !now.can_play(step.seat)
        };
        record.moves.first().is_none_or(|lead| highest.is_none_or(|tile| lead.tile() == Some(tile)))
            && record.moves.iter().all(is_legal)
    });
    all
}

pub(super) fn small_table(rng: &mut Rng) -> (Rules, usize) {
    let (preset, players, size) =
        [(Preset::Dominican, 4, 3), (Preset::Block, 2, 5), (Preset::Block, 3, 4)][rng.usize(..3)];
    let rules =
        Rules::from(preset).with(Setting::Set(Set::new(4).unwrap())).with(Setting::HandSize(size));
    (rules.with(Setting::Opener(*rng.choice(Opener::ALL).unwrap())), players)
}

#[test]
fn chances_are_the_shares_of_a_plain_list_of_deals() {
    let (rng, mut passes) = (&mut Rng::with_seed(1), 0);
    for _ in 0..250 {
        let (rules, players) = small_table(rng);
        let (mut record, tables) = random_hand(rng, rules, players, 0);
        let Some(made) = rng.choice(
            (0..record.moves.len())
                .filter(|&made| tables[made].held.concat().len() <= 6)
                .collect::<Vec<_>>(),
        ) else {
            continue;
        };
        record.moves.truncate(made);
        record.claim = Claim::default();
        passes += record.moves.iter().filter(|step| step.deed == Deed::Pass).count();
        let viewer = rng.bool().then(|| rng.usize(..players));
        let all = possible(&record, &tables[made], viewer);
        let found = deduce(&History::of(&record).unwrap(), viewer).unwrap();
        assert_eq!(
            (found.deals.exact, found.deals.rounded),
            (Some(all.len() as u128), all.len() as f64),
            "{record:?}"
        );
        assert_eq!(found.tiles_held, Vec::from_iter(tables[made].held.iter().map(Vec::len)));
        for ((tile, chances), seat) in
            found.chances.iter().flat_map(|tile| (0..players).map(move |seat| (tile, seat)))
        {
            let share = all.iter().filter(|held| held[seat].contains(tile)).count() as f64
                / all.len() as f64;
            assert!((chances[seat] - share).abs() < 1e-12, "{record:?}");
            assert!(
                share == 0.0
                    || found.lacks[seat].iter().all(|&number| tile.other(number).is_none())
            );
        }
        // The other hands add nothing, and passes need not be written before a later move.
        let last = record.moves.pop();
        record.moves.retain(|step| {
            step.deed != Deed::Pass || last.is_some_and(|last| last.deed == Deed::Pass)
        });
        record.moves.extend(last);
        record.some_hands = record
            .hands
            .take()
            .unwrap()
            .into_iter()
            .enumerate()
            .map(|(seat, hand)| (Some(seat) == viewer).then_some(hand))
            .collect();
        let history = History::of(&record).unwrap();
        assert!(history.to_move().is_none() || deduce(&history, viewer) == Ok(found), "{record:?}");
    }
    assert!(passes > 100);
}

#[test]
fn the_deals_before_the_lead_are_the_multinomials() {
    let count = |rules: Rules| {
        deduce(&History::of(&RoundRecord::new(rules, 4, Vec::new())).unwrap(), None)
            .map(|it| it.deals)
    };
    assert_eq!(count(Preset::Partnership.into()).unwrap().exact, Some(472_518_347_558_400));
    assert_eq!(
        count(Preset::Cuban.into()).unwrap().exact,
        Some(55_992_385_231_545_856_038_192_233_927_740_800)
    );
    let large = |size| {
        Rules::from(Preset::Cuban)
            .with(Setting::Set(Set::new(18).unwrap()))
            .with(Setting::HandSize(size))
    };
    let huge = count(large(7)).unwrap();
    assert!(huge.exact.is_none() && (huge.rounded / 1.220030131977e+48 - 1.0).abs() < 1e-9);
    assert_eq!(count(large(45)), Err(NoDeduction::TooLarge));
}

#[test]
fn a_drawn_tile_that_is_kept_undoes_what_was_shown() {
    let lacks = |written: &str| {
        let steps = moves(written).into_iter().map(Step::from).collect();
        let record =
            RoundRecord::new(Rules::from(Preset::Draw).with(Setting::HandSize(4)), 2, steps)
                .dealt(hands("66 65 43 11 / 00 01 02 12"));
        assert!(audit_round(&record).faults.is_empty());
        deduce(&History::of(&record).unwrap(), None).map(|it| (it.lacks[1].clone(), it.tiles_held))
    };
    assert_eq!(lacks("0:66 1:+64"), Ok((vec![], vec![3, 5])));
    assert_eq!(lacks("0:66 1:+64 1:64"), Ok((vec![6], vec![3, 4])));
    assert_eq!(lacks("0:66 1:+64 1:64 0:65 1:+55 1:55"), Ok((vec![4, 5, 6], vec![2, 4])));
    assert_eq!(lacks("0:66 1:+64 1:64 0:65 1:+33 1:+55 1:55"), Ok((vec![4, 5], vec![2, 5])));
}

#[test]
fn what_cannot_be_counted_is_refused() {
    let ask = |preset: Preset, written: &str, seat| {
        let record = RoundRecord::new(
            preset.into(),
            if preset == Preset::Draw { 2 } else { 4 },
            moves(written).into_iter().map(Step::from).collect(),
        );
        deduce(&History::of(&record).unwrap(), seat).err()
    };
    assert_eq!(ask(Preset::Partnership, "0:66", Some(1)), Some(NoDeduction::UnknownHand(1)));
    assert_eq!(
        ask(Preset::Partnership, "0:12 1:23 2:13 3:-", None),
        Some(NoDeduction::UnnamedEnd(2))
    );
    assert_eq!(ask(Preset::Partnership, "0:12 1:23 2:13", None), None);
    assert_eq!(ask(Preset::Partnership, "0:12 1:- 2:- 3:-", None), Some(NoDeduction::NoDeal));
    assert_eq!(ask(Preset::Draw, "0:66 1:-", None), Some(NoDeduction::LacksDraws));
}
