use fastrand::Rng;
use linecall::dominoes::*;

use super::{hands, moves};

fn record(
    preset: Preset,
    deal: &str,
    text: &str,
    claim: Option<(Option<usize>, i64)>,
) -> HandRecord {
    let hands = hands(deal);
    let rules = Rules::from(preset).with(Setting::HandSize(hands[0].len()));
    let mut record = HandRecord::new(rules, hands, moves(text));
    record.claim = Claim { winner: claim.map(|claim| claim.0), points: claim.map(|claim| claim.1) };
    record
}

fn faults(record: &HandRecord) -> Vec<(&'static str, Option<usize>)> {
    audit(record).faults.iter().map(|fault| (fault.code(), fault.move_index())).collect()
}

#[test]
fn later_moves_and_the_claim_choose_between_readings() {
    // After 1-3, the ends are 1 and 1, which blocks, or 3 and 3, which lets seat 1 go on.
    let deal = "12 13 55 / 23 34 00";
    for (more, claim, ending, expected) in [
        ("", None, "ambiguous", vec![]),
        ("1:34", None, "blocked", vec![]),
        ("1:-", None, "blocked", vec![]),
        ("1:- 0:-", None, "blocked", vec![]),
        ("1:- 0:- 1:-", None, "blocked", vec![("move_after_end", Some(5))]),
        ("2:-", None, "ambiguous", vec![("move_after_end", Some(3))]),
        ("", Some((Some(1), 10)), "blocked", vec![]),
        ("", Some((Some(0), 10)), "blocked", vec![("wrong_result", None)]),
    ] {
        let record = record(Preset::Block, deal, &format!("0:12 1:23 0:13 {more}"), claim);
        assert_eq!(
            (audit(&record).ending.name(), faults(&record)),
            (ending, expected),
            "{more} {claim:?}"
        );
    }
    let both_block = record(Preset::Block, "12 13 55 / 23 44 00", "0:12 1:23 0:13", None);
    assert_eq!(audit(&both_block).ending.name(), "blocked");
    let open = record(Preset::Block, "12 13 55 / 23 14 34", "0:12 1:23 0:13", Some((None, 0)));
    assert_eq!(
        (audit(&open).ending.name(), faults(&open)),
        ("unfinished", vec![("wrong_result", None)])
    );
    let out = record(Preset::Block, "12 / 23", "0:12 1:-", None);
    assert_eq!(
        (audit(&out).ending.name(), faults(&out)),
        ("out", vec![("move_after_end", Some(1))])
    );
}

#[test]
fn a_wrong_result_names_the_setting_that_would_make_it_right() {
    let mends = |record: HandRecord| match &audit(&record).faults[..] {
        [Fault::WrongResult { right_under }] => right_under.clone(),
        other => panic!("{other:?}"),
    };
    let claiming = |side, points| {
        mends(record(
            Preset::Partnership,
            "66 01 / 02 11 / 55 45 / 03 12",
            "0:66",
            Some((Some(side), points)),
        ))
    };
    let individual = Setting::BlockWinner(BlockWinner::Individual);
    assert_eq!(claiming(1, 30), [Setting::Points(Points::All)]);
    assert_eq!(claiming(0, 10), [individual]);
    assert_eq!(claiming(0, 0), [Setting::Points(Points::Difference), individual]);
    assert_eq!(claiming(1, 21), []);
    assert_eq!(
        mends(record(Preset::Draw, "66 01 / 02 11", "0:66", Some((Some(0), 4)))),
        [Setting::Reserve(24)]
    );
}

/// A random legal hand under any preset, with its true result.
fn random_hand(rng: &mut Rng, opener: Opener) -> HandRecord {
    let rules = Rules::from(Preset::ALL[rng.usize(..4)]).with(Setting::Opener(opener));
    let players = if rules.teams { 4 } else { rng.usize(2..=4) };
    let mut tiles: Vec<_> = rules.set.tiles().collect();
    rng.shuffle(&mut tiles);
    let hands: Vec<_> =
        tiles.chunks(rules.tiles_each(players)).take(players).map(<[_]>::to_vec).collect();
    let mut hand = Hand::deal(rules, &hands).unwrap();
    let mut record = HandRecord::new(rules, hands, Vec::new());
    while let Some(next) = rng.choice(hand.legal_moves()) {
        hand.apply(next).unwrap();
        record.moves.push(next);
        assert!(record.moves.len() < 300);
    }
    let result = hand.result().unwrap();
    record.claim = Claim { winner: Some(result.winner), points: Some(result.points.into()) };
    record
}

#[test]
fn legal_hands_stay_clean_without_ends_and_passes() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..500 {
        let mut record = random_hand(&mut rng, Opener::Any);
        let ending = audit(&record).ending;
        record.moves.retain(|next| next.action != Action::Pass);
        for next in &mut record.moves {
            if let Action::Play { on, .. } = &mut next.action {
                *on = None;
            }
        }
        assert_eq!((audit(&record).ending, faults(&record)), (ending, vec![]), "{record:?}");
    }
}

/// A move that breaks one rule, in place of the legal move `at`. It looks only at the record.
fn spoilt_move(record: &HandRecord, at: usize, code: &str) -> Option<Move> {
    let Move { seat, action: Action::Play { tile, on } } = record.moves[at] else { return None };
    let next_seat = (seat + 1) % record.hands.len();
    let (seat, action) = match code {
        "wrong_opener" => (next_seat, Action::Play { tile: record.hands[next_seat][0], on: None }),
        "out_of_turn" => (next_seat, Action::Play { tile, on }),
        "not_in_hand" => (seat, Action::Play { tile: record.hands[next_seat][0], on }),
        "no_match" => (seat, Action::Play { tile, on: (0..3).find(|&n| tile.other(n).is_none()) }),
        "illegal_pass" => (seat, Action::Pass),
        "illegal_draw" => (seat, Action::Draw(tile)),
        _ => unreachable!(),
    };
    Some(Move { seat, action })
}

#[test]
fn each_planted_fault_is_found_at_its_move() {
    let mut rng = Rng::with_seed(9);
    let mut planted = 0;
    for _ in 0..200 {
        let legal = random_hand(&mut rng, Opener::HighestDouble);
        for code in [
            "wrong_opener",
            "out_of_turn",
            "not_in_hand",
            "no_match",
            "illegal_pass",
            "illegal_draw",
        ] {
            let at =
                if code == "wrong_opener" { 0 } else { rng.usize(1..legal.moves.len().max(2)) };
            if let Some(spoilt) = legal.moves.get(at).and_then(|_| spoilt_move(&legal, at, code)) {
                let mut record = legal.clone();
                record.moves[at] = spoilt;
                assert_eq!(
                    faults(&record),
                    [(code, Some(at)), ("wrong_result", None)],
                    "{record:?}"
                );
                planted += 1;
            }
        }
        let mut record = legal.clone();
        record.moves.push(legal.moves[0]);
        assert_eq!(faults(&record), [("move_after_end", Some(legal.moves.len()))]);
        let mut record = legal.clone();
        record.claim.points = legal.claim.points.map(|points| points + 1);
        assert_eq!(faults(&record), [("wrong_result", None)]);
        record.hands[1][0] = legal.hands[0][0];
        assert_eq!(faults(&record), [("bad_deal", None)]);
    }
    assert!(planted > 800, "{planted}");
}
