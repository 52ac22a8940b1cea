use fastrand::Rng;
use linecall::dominoes::*;

use super::naive::{Naive, abridge, random_hand, tables};
use super::{hands, tile};

/// `50@55` is 5-0 on 5-5.
fn lay(fives: Fives, plays: &str) -> Result<Vec<u32>, PlayError> {
    let mut layout = Layout::new(Set::DOUBLE_SIX, Some(fives));
    let play = |word: &str| {
        layout
            .play(tile(&word[..2]), word.get(3..).map(|on| On::Tile(tile(on))))
            .map(|()| layout.count())
    };
    plays.split(' ').map(play).collect()
}

#[test]
fn the_worked_counts() {
    for (plays, counts) in [
        ("55 50@55 00@50 56@55 04@00", &[10, 10, 10, 6, 10][..]),
        ("24 44", &[6, 10]),
        ("35 55 51@55", &[8, 13, 4]),
        ("66 61@66 63@66 60@66", &[12, 13, 4, 4]),
        ("66 62@66 63@66 60@66", &[12, 14, 5, 5]),
        ("32 21 13@21 33@13 34@33", &[5, 4, 6, 9, 7]),
        ("32 21 13@21 33@13 34@32", &[5, 4, 6, 9, 10]),
    ] {
        assert_eq!(lay(Fives::AllFives, plays).unwrap(), counts, "{plays}");
    }
}

#[test]
fn which_doubles_spin() {
    let (first, second) = ("66 61 62 63", "66 61 11 12 13");
    assert_eq!(
        Fives::ALL
            .iter()
            .map(|&fives| [first, second].map(|plays| lay(fives, plays).is_ok()))
            .collect::<Vec<_>>(),
        [[true, false], [false, false], [true, true]]
    );
    assert_eq!(lay(Fives::FiveUp, "66 61 62 63 64 65"), Err(PlayError::NoMatch));
    assert_eq!(lay(Fives::AllFives, "32 21 13@21 33@13 34"), Err(PlayError::EndNotNamed));
    assert_eq!(lay(Fives::AllFives, "32 23"), Err(PlayError::Duplicate { earlier: 0 }));
    assert_eq!(
        (lay(Fives::AllFives, "77"), lay(Fives::AllFives, "66@66")),
        (Err(PlayError::OutsideSet), Err(PlayError::NoMatch))
    );
    assert_eq!(
        Hand::deal(Fives::Muggins.into(), &hands("66 / 55")).err(),
        Some(DealError::NotALine)
    );
}

#[test]
fn a_round_offers_the_moves_and_scores_of_the_naive_referee() {
    let rng = &mut Rng::with_seed(1);
    for (rules, players) in tables().repeat(6) {
        let (record, naive) = random_hand(rng, rules, players, 0);
        let mut round = Round::deal(rules, record.hands.as_ref().unwrap()).unwrap();
        for (&step, pair) in record.moves.iter().zip(naive.windows(2)) {
            // What a move leads to, since the round offers only one of the ends that are alike.
            let effects = |moves: Vec<Step>, is_ours: bool| {
                let effect = |next: Step| {
                    let after = pair[0].after(next).remove(0);
                    assert!(!is_ours || next.score.unwrap_or(0) == after.last_score().into());
                    (
                        after.held.clone(),
                        after.counts.last().copied().filter(|_| rules.fives.is_some()),
                    )
                };
                moves
                    .into_iter()
                    .filter(|next| next.seat == step.seat)
                    .map(effect)
                    .collect::<std::collections::BTreeSet<_>>()
            };
            assert_eq!(
                effects(round.legal_moves(), true),
                effects(pair[0].moves(step.seat), false)
            );
            let (before, made) = (round.clone(), round.apply(step).unwrap());
            assert_eq!(
                (made.deed, round.scored(), round.boneyard()),
                (step.deed, &pair[1].scored[..], &pair[1].boneyard[..])
            );
            assert_eq!(round.turn(), pair[1].turn.filter(|_| pair[1].end().is_none()));
            let mut undone = round.clone();
            assert_eq!((undone.undo(), undone), (Some(made), before));
        }
        let result = round.result().unwrap();
        assert_eq!(
            (Some(result.winner), Some(result.points.into())),
            (record.claim.winner, record.claim.points)
        );
    }
}

/// Compares an audit with the best of all the naive referee's readings. Returns its faults' codes.
fn check(record: &RoundRecord) -> Vec<&'static str> {
    let mut readings = vec![(Naive::new(record.rules, record.hands.as_ref().unwrap()), Vec::new())];
    let mut illegal = None;
    for (index, &step) in record.moves.iter().enumerate() {
        let after = |(table, false_scores): &(Naive, Vec<usize>)| {
            let is_false = move |next: &Naive| {
                record.rules.fives.is_some()
                    && step.score.is_some_and(|score| score != next.last_score().into())
            };
            let false_scores = false_scores.clone();
            table.after(step).into_iter().map(move |next| {
                (
                    next.clone(),
                    [&false_scores[..], &[index][..usize::from(is_false(&next))]].concat(),
                )
            })
        };
        let next: Vec<_> = readings.iter().flat_map(after).collect();
        let is_blocked =
            readings.iter().any(|(table, _)| table.end().is_some_and(|end| end.0.is_none()));
        // The naive referee knows no round of passes after a block, and would be slow on so many.
        if next.len() > 300 || is_blocked && step.deed == Deed::Pass {
            return Vec::new();
        }
        if next.is_empty() {
            illegal = Some(index);
            break;
        }
        readings = next;
    }
    let has_claim = record.claim != Claim::default();
    let is_true = |table: &Naive| {
        !has_claim
            || table.end().is_some_and(|end| {
                (Some(end.1), Some(end.2.into())) == (record.claim.winner, record.claim.points)
            })
    };
    let demerit = |(table, false_scores): &(Naive, Vec<usize>)| {
        (false_scores.len(), !is_true(table), has_claim && table.end().is_none())
    };
    let least = readings.iter().map(demerit).min().unwrap();
    readings.retain(|reading| demerit(reading) == least);

    let (audit, (table, _), context) = (audit_round(record), &readings[0], format!("{record:?}"));
    let of_kind = |is: fn(&Fault) -> bool| {
        audit.faults.iter().filter(|fault| is(fault)).map(Fault::move_index).collect::<Vec<_>>()
    };
    assert_eq!(
        of_kind(|fault| matches!(fault, Fault::IllegalMove { .. })),
        Vec::from_iter(illegal.map(Some)),
        "{context}"
    );
    let false_scores: Vec<_> =
        of_kind(|fault| fault.code() == "wrong_score").into_iter().flatten().collect();
    assert!(readings.iter().any(|reading| reading.1 == false_scores), "{context}");
    assert_eq!(
        of_kind(|fault| fault.code() == "wrong_result").len(),
        usize::from(least.1),
        "{context}"
    );
    let is_ambiguous = readings
        .iter()
        .any(|(other, _)| (other.end(), other.totals()) != (table.end(), table.totals()));
    assert_eq!(audit.doubt, is_ambiguous.then_some(Doubt::Readings), "{context}");
    let count = |index: usize| {
        table.counts[index].filter(|_| {
            readings.iter().all(|(other, _)| other.counts[index] == table.counts[index])
        })
    };
    assert_eq!(
        audit.counts,
        record
            .rules
            .fives
            .iter()
            .flat_map(|_| 0..table.counts.len())
            .map(count)
            .collect::<Vec<_>>(),
        "{context}"
    );
    if !is_ambiguous {
        let finish = table.end().map(|end| end.0.map_or(Finish::Blocked, Finish::Out));
        assert_eq!(
            (audit.finish, audit.winner.zip(audit.points)),
            (finish, table.end().map(|end| (end.1, end.2))),
            "{context}"
        );
        assert_eq!(
            (&audit.scores, audit.is_claim_checked),
            (&table.totals(), has_claim),
            "{context}"
        );
    }
    audit.faults.iter().map(Fault::code).chain(is_ambiguous.then_some("ambiguous")).collect()
}

#[test]
fn audits_agree_with_the_naive_referee_whole_abridged_and_tampered() {
    let (rng, mut seen) = (&mut Rng::with_seed(2), std::collections::BTreeSet::new());
    for (rules, players) in tables().repeat(25) {
        let (whole, _) = random_hand(rng, rules, players, players - 1);
        let mut abridged = whole.clone();
        abridge(rng, &mut abridged);
        assert_eq!(check(&whole), [""; 0]);
        assert!(check(&abridged).iter().all(|&code| code == "ambiguous"));
        for mut record in [whole, abridged] {
            let (index, any) = (
                rng.usize(..record.moves.len()),
                rng.choice(rules.set.tiles().collect::<Vec<_>>()).unwrap(),
            );
            let step = &mut record.moves[index];
            match (rng.u8(..7), &mut step.deed) {
                (0, _) => step.seat = rng.usize(..=players),
                (1, _) => step.score = rules.fives.map(|_| 5),
                (2, deed) => *deed = Deed::Pass,
                (3, Deed::Play(_, on)) => *on = Some(On::Number(rng.u8(..7))),
                (4, Deed::Play(tile, _)) => *tile = any,
                (5, deed) => *deed = Deed::Draw(Some(any)),
                _ => drop(record.moves.remove(index)),
            }
            seen.extend(check(&record));
        }
    }
    let kinds = [
        "ambiguous",
        "illegal_draw",
        "illegal_pass",
        "no_match",
        "not_in_hand",
        "out_of_turn",
        "wrong_result",
        "wrong_score",
    ];
    assert!(kinds.iter().all(|kind| seen.contains(kind)), "{seen:?}");
}

#[test]
fn too_many_readings_are_ambiguous_unless_scores_choose() {
    let rules = Rules::from(Fives::FiveUp)
        .with(Setting::Set(Set::new(9).unwrap()))
        .with(Setting::HandSize(27));
    let (mut record, _) = random_hand(&mut Rng::with_seed(3), rules, 2, 0);
    let whole = audit_round(&record);
    for step in &mut record.moves {
        step.deed =
            if let Deed::Play(tile, _) = step.deed { Deed::Play(tile, None) } else { step.deed };
    }
    let scored = audit_round(&record);
    assert_eq!((scored.doubt, scored.scores, scored.faults), (None, whole.scores, Vec::new()));
    record.moves.iter_mut().for_each(|step| step.score = None);
    let bare = audit_round(&record);
    assert!(
        matches!(bare.doubt, Some(Doubt::PastLimit(index)) if index + 1 == bare.counts.len())
            && bare.faults.is_empty(),
        "{:?}",
        bare.doubt
    );
}

/// The 3-4 scores 10 on the 3-2, but the next move names a 3 there that it would have covered.
#[test]
fn a_claimed_score_does_not_choose_an_end_that_makes_a_later_move_illegal() {
    let play = |seat, digits, on: Option<&str>| {
        Step::new(seat, Deed::Play(tile(digits), on.map(|on| On::Tile(tile(on)))))
    };
    let mut moves = vec![
        play(0, "32", None),
        play(1, "21", None),
        play(0, "13", Some("21")),
        play(1, "33", Some("13")),
        play(0, "34", None),
        play(1, "36", Some("32")),
    ];
    moves[4].score = Some(10);
    let audit = audit_round(&RoundRecord::new(Fives::AllFives.into(), 2, moves));
    assert_eq!(audit.faults, [Fault::WrongScore { index: 4, scored: 0 }]);
    assert_eq!((audit.layout.fives(), audit.counts[5]), (Some(Fives::AllFives), Some(10)));
}

#[test]
fn a_round_says_whether_a_tile_fits_no_end_or_several() {
    let rules = Rules::from(Fives::FiveUp).with(Setting::HandSize(4));
    let mut round = Round::deal(rules, &hands("32 13 00 44 / 21 01 55 66")).unwrap();
    let mut play =
        |seat, digits| round.apply(Step::new(seat, Deed::Play(tile(digits), None))).err();
    assert_eq!([play(0, "32"), play(1, "21")], [None; 2]);
    assert_eq!(
        [play(0, "44"), play(0, "13")],
        [MoveError::NoMatch, MoveError::EndNotNamed].map(Some)
    );
    assert_eq!(round.layout().fives(), Some(Fives::FiveUp));
}
