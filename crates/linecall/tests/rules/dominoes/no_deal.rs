use fastrand::Rng;
use linecall::dominoes::*;

use super::naive::{abridge, random_hand, tables};
use super::{moves, tile};

#[test]
fn a_fair_hand_is_never_blamed_and_what_is_said_of_it_is_true() {
    let (rng, mut known) = (&mut Rng::with_seed(4), [0; 2]);
    for (rules, players) in tables().repeat(30) {
        let (mut record, naive) = random_hand(rng, rules, players, 1);
        let (last, (out, winner, points)) =
            (naive.last().unwrap(), naive.last().unwrap().end().unwrap());
        record.hands = None;
        let audit = audit_round(&record);
        assert_eq!(
            (&audit.faults, audit.finish),
            (&Vec::new(), Some(out.map_or(Finish::Blocked, Finish::Out))),
            "{record:?}"
        );
        assert_eq!(audit.winner, out.map(|_| winner));
        assert!(
            audit.points.is_none_or(|found| found == points)
                && audit.is_claim_checked == audit.points.is_some()
        );
        assert!(
            audit
                .scores
                .iter()
                .zip(last.totals())
                .all(|(found, total)| found.is_none() || *found == total)
        );
        known[usize::from(audit.points.is_some())] += 1;

        abridge(rng, &mut record);
        record
            .moves
            .iter_mut()
            .filter(|step| matches!(step.deed, Deed::Draw(_)))
            .for_each(|step| step.deed = Deed::Draw(None));
        assert_eq!(audit_round(&record).faults, [], "{record:?}");
        record.moves.retain(|step| step.deed != Deed::Draw(None));
        assert_eq!(audit_round(&record).faults, [], "{record:?}");
    }
    assert!(known[0] > 30 && known[1] > 30, "{known:?}");
}

#[test]
fn each_false_pass_that_a_later_tile_proves_is_found() {
    let (rng, mut proven) = (&mut Rng::with_seed(5), 0);
    for (rules, players) in tables().repeat(60).into_iter().filter(|(rules, _)| !rules.drawing) {
        let (fair, naive) = random_hand(rng, rules, players, 0);
        let index = rng.usize(1..fair.moves.len().max(2));
        let Some(&Step { seat, deed: Deed::Play(..), .. }) = fair.moves.get(index) else {
            continue;
        };
        let mut record = RoundRecord::new(
            rules,
            players,
            [&fair.moves[..index], &[Step::new(seat, Deed::Pass)]].concat(),
        );
        let (mut table, mut proof) = (naive[index].clone(), None);
        table.turn = Some((seat + 1) % players);
        while let Some(step) = rng.choice(table.moves(table.turn.unwrap())) {
            if let Deed::Play(tile, _) = step.deed
                && step.seat == seat
                && !naive[index].after(Step::new(seat, Deed::Play(tile, None))).is_empty()
            {
                proof.get_or_insert((record.moves.len(), tile));
            }
            record.moves.push(step);
            table = table.after(step).remove(0);
        }
        let audit = audit_round(&record);
        let faults = Vec::from_iter(
            proof.map(|(_, tile)| Fault::IllegalMove { index, why: MoveError::PassWithPlay(tile) }),
        );
        assert_eq!((audit.faults, audit.proof), (faults, proof.map(|proof| proof.0)), "{record:?}");
        if proof.is_some() {
            proven += 1;
            record.moves.truncate(index);
            assert_eq!(audit.layout.tiles(), audit_round(&record).layout.tiles());
        }
    }
    assert!(proven > 100, "{proven}");
}

fn audited(
    rules: Rules,
    players: usize,
    text: &str,
    claim: (Option<usize>, Option<i64>),
) -> RoundAudit {
    let mut record =
        RoundRecord::new(rules, players, moves(text).into_iter().map(Step::from).collect());
    record.claim = Claim { winner: claim.0.map(Some), points: claim.1 };
    audit_round(&record)
}

#[test]
fn what_else_the_table_shows() {
    let (block, draw) = (
        Rules::default().with(Setting::HandSize(2)),
        Rules::from(Preset::Draw).with(Setting::HandSize(2)),
    );
    let (highest, small) = (
        block.with(Setting::Opener(Opener::HighestDouble)),
        draw.with(Setting::Set(Set::new(2).unwrap())),
    );
    for (rules, players, text, expected) in [
        (block, 2, "0:66 1:54", (1, MoveError::NoMatch)),
        (block, 2, "0:65 1:56", (1, MoveError::AlreadyLaid)),
        (block, 2, "0:65 1:57", (1, MoveError::NotInHand)),
        (block, 2, "0:65 2:54", (1, MoveError::NoSuchSeat)),
        (block, 2, "0:-", (0, MoveError::MustOpen)),
        (block, 2, "0:66 1:65 0:54 1:43", (3, MoveError::HandOver)),
        (block, 3, "0:66 2:65 1:61", (1, MoveError::OutOfTurn(1))),
        (block, 2, "0:66 1:- 0:- 1:65", (1, MoveError::PassWithPlay(tile("65")))),
        (block, 2, "0:66 1:+54", (1, MoveError::NoDrawing)),
        (highest, 2, "0:65 1:55", (0, MoveError::WrongOpener { seat: 1, tile: tile("55") })),
        (draw, 2, "0:+66", (0, MoveError::DrawToOpen)),
        (draw, 2, "0:66 1:+66", (1, MoveError::NotInBoneyard)),
        (draw, 2, "0:66 1:+12 1:+12", (2, MoveError::NotInBoneyard)),
        (draw, 2, "0:66 1:+12 1:-", (2, MoveError::PassWithDraw)),
        (draw, 2, "0:66 1:+12 0:61", (2, MoveError::OutOfTurn(1))),
        (draw, 2, "0:66 1:+61 1:+12", (2, MoveError::DrawWithPlay(tile("61")))),
        (draw, 2, "0:66 1:+12 1:+61 1:61 0:12", (4, MoveError::NotInHand)),
        (small, 2, "0:22 1:+00 1:+01 1:+11", (3, MoveError::BoneyardSpent)),
    ] {
        assert_eq!(
            audited(rules, players, text, (None, None)).faults,
            [Fault::IllegalMove { index: expected.0, why: expected.1 }],
            "{text}"
        );
    }
    assert_eq!(
        audited(small, 4, "0:22", (None, None)).faults,
        [Fault::BadDeal(DealError::SetTooSmall)]
    );
    assert_eq!(audited(block, 2, "0:66 1:- 0:-", (None, None)).finish, Some(Finish::Blocked));
    assert!(audited(draw, 2, "0:66 1:65 0:54 1:43", (None, None)).lacks_draws);

    // Seat 0 goes out, and seat 1 holds one tile, of at most 10 pips.
    let is_blamed = |claim| !audited(block, 2, "0:66 1:65 0:54", claim).faults.is_empty();
    assert_eq!(
        [(0, 0), (0, 10), (0, 11), (0, -1), (1, 5)]
            .map(|(side, points)| is_blamed((Some(side), Some(points)))),
        [false, false, true, true, true]
    );
    let unfinished = audited(Preset::Partnership.into(), 4, "0:66 1:65", (Some(0), None));
    assert_eq!(unfinished.faults[0].code(), "wrong_result");
    assert_eq!(audited(block, 2, "0:66", (Some(2), None)).faults[0].code(), "wrong_result");
}

#[test]
fn a_higher_tile_shows_a_wrong_opener_only_if_it_was_dealt() {
    let rules = Rules::from(Preset::Draw).with(Setting::Opener(Opener::HighestDouble));
    let proof = |text| audited(rules, 2, text, (None, None)).proof;
    assert_eq!(proof("0:55 1:56 0:66 1:+12"), Some(2));
    assert_eq!(proof("0:55 1:56 0:+66 0:66"), None);
    // Once a tile has been drawn unseen, it may be any that is laid later.
    assert_eq!(proof("0:55 1:+12 1:+56 1:56 0:66"), None);
}

/// Seat 0 goes out. Its partner holds one tile, and so does each opponent.
#[test]
fn a_partners_tiles_count_only_if_the_rules_say_so() {
    let rules = Rules::from(Preset::Partnership).with(Setting::Set(Set::new(3).unwrap()));
    let rules = rules.with(Setting::HandSize(2)).with(Setting::Opener(Opener::Any));
    // Left are 0-0, 0-1, 0-2, 2-2 and 1-3, with 0, 1, 2, 4 and 4 pips.
    let fair = |points| {
        let rules = rules.with(Setting::Points(points));
        let is_fair = |claim: &i64| {
            audited(rules, 4, "0:33 1:32 2:21 3:11 0:30", (Some(0), Some(*claim))).faults.is_empty()
        };
        ((0..20).find(is_fair), (0..20).rfind(is_fair))
    };
    assert_eq!(fair(Points::Opponents), (Some(1), Some(8)));
    assert_eq!(fair(Points::All), (Some(3), Some(10)));
}

#[test]
fn a_second_pass_on_other_numbers_says_more() {
    let proof = |text| audited(Rules::default(), 2, text, (None, None)).proof;
    assert_eq!(proof("0:66 1:- 0:61 1:- 0:12 1:23"), None);
    assert_eq!(proof("0:66 1:- 0:61 1:- 0:12 1:23 0:34 1:41"), Some(7));
}

#[test]
fn with_draws_left_out_a_hand_ends_only_as_every_reading_has_it() {
    let rules = Rules::from(Preset::Draw).with(Setting::HandSize(2));
    let small = rules.with(Setting::Set(Set::new(2).unwrap())).with(Setting::HandSize(1));
    let found = |rules, text, winner| {
        let audit = audited(rules, 2, text, (winner, None));
        assert_eq!(audit.faults, [], "{text}");
        (audit.finish, audit.doubt.is_some(), audit.lacks_draws)
    };
    // Seat 0 has laid as many tiles as it was dealt, but may have drawn more.
    assert_eq!(found(rules, "0:66 1:65", None), (None, false, false));
    assert_eq!(found(rules, "0:66 1:65 0:54", None), (None, true, true));
    assert_eq!(found(rules, "0:66 1:65 0:54", Some(0)), (Some(Finish::Out(0)), false, false));

    // Every 2 is laid and both ends show one. Seat 1 is out, unless a pass shows that it is not.
    let (shut, blocked) = ("0:22 1:21 0:10 1:02@0", (Some(Finish::Blocked), false, true));
    assert_eq!(found(small, shut, None), (None, true, true));
    assert_eq!(found(small, shut, Some(0)), blocked);
    assert_eq!(found(small, "0:22 1:21 0:10 1:02@0 0:-", None), blocked);
    assert_eq!(found(small.with(Setting::HandSize(3)), shut, None).0, Some(Finish::Blocked));

    // Two tiles can be drawn, so seat 0 has none left after its second.
    let short = small.with(Setting::Reserve(2));
    assert_eq!(found(short, "0:22 1:21 0:11", None), (Some(Finish::Out(0)), false, true));
    assert_eq!(
        audited(short, 2, "0:22 1:21 0:11 1:10", (None, None)).faults,
        [Fault::IllegalMove { index: 3, why: MoveError::HandOver }]
    );
}

/// Seat 0 goes out, and the tile that seat 1 holds has at most 10 pips.
#[test]
fn the_points_of_a_hand_of_fives_are_a_multiple_of_five() {
    let rules = Rules::from(Fives::Muggins).with(Setting::HandSize(2)).with(Setting::Reserve(24));
    let is_fair =
        |&points: &i64| audited(rules, 2, "0:66 1:65 0:54", (None, Some(points))).faults.is_empty();
    assert_eq!((-5..20).filter(is_fair).collect::<Vec<_>>(), [0, 5, 10]);
}
