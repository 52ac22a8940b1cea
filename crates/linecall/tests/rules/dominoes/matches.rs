use fastrand::Rng;
use linecall::dominoes::*;

use super::naive::{Naive, abridge, plain_tables, random_hand};
use super::{hands, moves, tile};

const TARGET: u32 = 60;

/// Adds up a hand's scores in order. Returns the winner and the moves made, once there is one.
fn add_hand(totals: &mut [u32], record: &RoundRecord, naive: &[Naive]) -> Option<(usize, usize)> {
    let plays = record
        .moves
        .iter()
        .zip(&naive[1..])
        .map(|(step, table)| (table.side(step.seat), table.last_score()));
    let end = naive.last().unwrap().end().and_then(|end| Some((end.1?, end.2)));
    plays.chain(end).zip(1..).find_map(|((side, points), moves)| {
        totals[side] += points;
        (totals[side] >= TARGET).then_some((side, moves))
    })
}

/// A fair match by the naive referee, and the totals when it was won.
fn random_match(
    rng: &mut Rng,
    rules: Rules,
    players: usize,
    next_lead: NextLead,
) -> (MatchRecord, Vec<Option<u32>>) {
    let (mut record, mut totals, mut leader) =
        (MatchRecord::new(Some(TARGET), next_lead, Vec::new()), vec![0; rules.sides(players)], 1);
    while record.winner.is_none() {
        let (mut round, naive) = random_hand(rng, rules, players, leader);
        if let Some((winner, moves)) = add_hand(&mut totals, &round, &naive) {
            record.winner = Some(winner);
            if moves < round.moves.len() && rng.bool() {
                round.moves.truncate(moves);
                round.claim = Claim::default();
            }
        }
        leader = match (next_lead, naive.last().unwrap().end().unwrap().0) {
            (NextLead::Rotate, _) => (leader + 1) % players,
            (NextLead::Winner, Some(out)) => out,
            (NextLead::WinningSide, _) if let Some(Some(side)) = round.claim.winner => side,
            _ => rng.usize(..players),
        };
        record.rounds.push(round);
    }
    record.totals = Some(totals.iter().map(|&total| total.into()).collect());
    (record, totals.into_iter().map(Some).collect())
}

fn faults(record: &MatchRecord) -> Vec<(Option<usize>, &'static str)> {
    audit_match(record).faults.iter().map(|(round, fault)| (*round, fault.code())).collect()
}

#[test]
fn matches_agree_with_the_naive_referee_whole_abridged_and_tampered() {
    let rng = &mut Rng::with_seed(6);
    for ((rules, players), &next_lead) in plain_tables()
        .repeat(7)
        .into_iter()
        .zip(NextLead::ALL.iter().chain([&NextLead::Rotate]).cycle())
    {
        let (record, totals) = random_match(rng, rules, players, next_lead);
        let (audit, rounds) = (audit_match(&record), record.rounds.len());
        assert_eq!(
            (audit.winner, &audit.totals, audit.faults, audit.rounds.len()),
            (record.winner, &totals, Vec::new(), rounds)
        );

        let changed = |change: &mut dyn FnMut(&mut MatchRecord)| {
            let mut record = record.clone();
            change(&mut record);
            record
        };
        let abridged = audit_match(&changed(&mut |record| {
            record.rounds.iter_mut().for_each(|round| abridge(rng, round))
        }));
        assert!(
            abridged.faults.is_empty()
                && (abridged.is_ambiguous || abridged.winner == record.winner),
            "{record:?}"
        );
        let unseen = audit_match(&changed(&mut |record| {
            record.rounds.iter_mut().for_each(|round| round.hands = None)
        }));
        assert_eq!(
            (unseen.winner, unseen.totals, unseen.faults),
            (record.winner, totals, Vec::new()),
            "{record:?}"
        );

        assert_eq!(
            faults(&changed(&mut |record| record.totals.as_mut().unwrap()[0] += 1)),
            [(None, "wrong_total")]
        );
        assert_eq!(
            faults(&changed(
                &mut |record| record.winner = Some(usize::from(record.winner == Some(0)))
            )),
            [(None, "wrong_result")]
        );
        assert_eq!(
            faults(&changed(&mut |record| record.rounds.push(record.rounds[0].clone()))),
            [(Some(rounds), "round_after_end")]
        );
        if rounds > 1 {
            assert!(
                faults(&changed(&mut |record| record.rounds[1].moves[0].deed = Deed::Pass))
                    .contains(&(Some(1), "illegal_pass"))
            );
            let cut = changed(&mut |record| {
                (record.rounds[0].moves, record.rounds[0].claim) = Default::default()
            });
            assert_eq!(faults(&cut)[0], (Some(0), "unfinished_round"));
            let [first, second] = [0, 1].map(|round| record.rounds[round].moves[0].seat);
            let rotated = faults(&changed(&mut |record| record.next_lead = NextLead::Rotate));
            assert_eq!(
                rotated.contains(&(Some(1), "wrong_leader")),
                second != (first + 1) % players
            );
            let out = audit.rounds[0].finish.filter(|&finish| finish != Finish::Blocked);
            let by_winner = faults(&changed(&mut |record| record.next_lead = NextLead::Winner));
            assert_eq!(
                by_winner.contains(&(Some(1), "wrong_leader")),
                out.is_some_and(|out| out != Finish::Out(second))
            );
        }
    }
}

#[test]
fn with_no_deal_and_no_claim_a_total_is_unknown() {
    let (mut record, totals) =
        random_match(&mut Rng::with_seed(7), Rules::default(), 2, NextLead::Any);
    record.rounds.iter_mut().for_each(|round| (round.hands, round.claim) = Default::default());
    let audit = audit_match(&record);
    assert_eq!(
        (audit.faults, audit.totals[record.winner.unwrap()], audit.winner),
        (Vec::new(), None, None)
    );
    record.totals = Some(vec![-1; totals.len()]);
    assert_eq!(faults(&record), [(None, "wrong_total")]);
}

#[test]
fn a_match_deals_plays_and_hides_as_it_should() {
    let rng = &mut Rng::with_seed(8);
    for (seed, (rules, players)) in (0..).zip(plain_tables().repeat(3)) {
        let (rules, next_lead) = (
            rules.with(Setting::Opener(Opener::ALL[seed as usize % 2])),
            NextLead::ALL[seed as usize % 3],
        );
        let mut game = Match::new(rules, players, TARGET, next_lead, seed).unwrap();
        assert_ne!(Ok(&game), Match::new(rules, players, TARGET, next_lead, seed + 1).as_ref());
        while let Some(seat) = game.turn() {
            let (own, other, before) =
                (game.view(seat), game.view((seat + 1) % players), game.clone());
            assert!(other.legal_moves.is_empty() && own.held == game.round().held(seat));
            assert!(own.moves.iter().all(|step| !matches!(step.deed, Deed::Draw(tile) if tile.is_some() != (step.seat == seat))));
            assert_eq!(
                own.tiles_held.iter().sum::<usize>() + own.boneyard + own.layout.tiles().len(),
                rules.set.tiles().count()
            );
            assert!(
                game.apply(Step::new(
                    seat,
                    Deed::Draw(game.round().boneyard().first().copied().or(Some(own.held[0])))
                ))
                .is_err()
                    && game == before
            );
            game.apply(rng.choice(own.legal_moves).unwrap()).unwrap();
        }
        assert_eq!(
            (game.apply(Step::new(0, Deed::Pass)), game.legal_moves()),
            (Err(MoveError::HandOver), Vec::new())
        );

        let (record, mut totals) = (game.record(), vec![0; rules.sides(players)]);
        let replayed = record.rounds.iter().map(|round| {
            let mut naive = vec![Naive::new(rules, round.hands.as_ref().unwrap())];
            round
                .moves
                .iter()
                .for_each(|&step| naive.push(naive.last().unwrap().after(step).remove(0)));
            add_hand(&mut totals, round, &naive).map(|won| won.0)
        });
        let winners: Vec<_> = replayed.collect();
        assert_eq!(
            (winners.iter().flatten().count(), winners.last(), &totals[..]),
            (1, Some(&game.winner()), game.totals())
        );
        let claimed = Some(totals.iter().map(|&total| total.into()).collect());
        assert_eq!((record.winner, &record.totals), (game.winner(), &claimed));
        assert!(record.rounds.iter().rev().skip(1).all(|round| round.claim.points.is_some()));
        assert_eq!((faults(&record), game.view(0).round + 1), (Vec::new(), winners.len()));
    }
    assert_eq!(
        Match::new(Preset::Cuban.into(), 3, 100, NextLead::Any, 0).err(),
        Some(DealError::Players(3))
    );
}

/// The published start of SplitMix64 from the seed 0 decides the last swaps' tiles.
#[test]
fn a_seed_keeps_its_deal() {
    let mut tiles: Vec<_> = Set::DOUBLE_SIX.tiles().collect();
    for (last, random) in
        [(27, 0xE220_A839_7B1D_CDAF_u64), (26, 0x6E78_9E6A_A1B9_65F4), (25, 0x06C4_5D18_8009_454F)]
    {
        tiles.swap(last, (random % (last as u64 + 1)) as usize);
    }
    let game = Match::new(Preset::Partnership.into(), 4, 100, NextLead::Any, 0).unwrap();
    assert_eq!(game.round().held(3)[4..], tiles[25..]);
}

/// A hand of two tiles each, from its deal if that is not empty, and the claim of a winner and points.
fn short(deal: &str, played: &str, claim: (Option<Option<usize>>, Option<i64>)) -> RoundRecord {
    let rules = Rules::default().with(Setting::HandSize(2));
    let mut round = RoundRecord::new(rules, 2, moves(played).into_iter().map(Step::from).collect());
    (round.claim.winner, round.claim.points) = claim;
    if deal.is_empty() { round } else { round.dealt(hands(deal)) }
}

const OUT: &str = "0:66 1:65 0:54";
const BLOCKED: &str = "0:66 1:- 0:-";

#[test]
fn what_a_hand_with_no_deal_adds_to_a_match() {
    let of = |rounds: &[RoundRecord]| MatchRecord::new(Some(10), NextLead::Any, rounds.into());
    let result = |rounds: &[RoundRecord]| {
        let audit = audit_match(&of(rounds));
        (audit.winner, audit.totals)
    };
    let [untold, claimed] = [None, Some(10)].map(|points| short("", OUT, (None, points)));
    let other_wins = short("", "1:66 0:65 1:54", (None, Some(10)));
    assert_eq!(result(&[short("", BLOCKED, (Some(None), None))]), (None, vec![Some(0); 2]));
    assert_eq!(result(&[short("", BLOCKED, (None, None))]), (None, vec![None; 2]));
    // A second hand shows that the first did not reach the target, whatever it scored.
    assert_eq!(result(&[untold.clone(), claimed]), (Some(0), vec![None, Some(0)]));
    assert_eq!(result(&[untold.clone(), other_wins]), (Some(1), vec![None, Some(10)]));

    // The one tile that seat 1 holds has at most 10 pips.
    let mut record = of(&[untold]);
    for (winner, totals, is_fair) in
        [(0, [10, 0], true), (0, [11, 0], false), (1, [10, 0], false), (0, [10, 1], false)]
    {
        (record.winner, record.totals) = (Some(winner), Some(totals.into()));
        assert_eq!(faults(&record).is_empty(), is_fair, "{winner} {totals:?}");
    }
    let mut record = of(&[short("", BLOCKED, (None, None))]);
    record.winner = Some(2);
    assert_eq!(faults(&record), [(None, "wrong_result")]);
}

#[test]
fn only_the_last_hand_may_be_unfinished() {
    let (whole, cut) =
        (short("66 54 / 65 01", OUT, (None, None)), short("66 54 / 65 01", "0:66", (None, None)));
    let of = |rounds| faults(&MatchRecord::new(Some(10), NextLead::Any, rounds));
    assert_eq!(of(vec![whole.clone(), cut.clone()]), []);
    assert_eq!(of(vec![whole.clone(), cut, whole]), [(Some(1), "unfinished_round")]);
}

/// The 3-4 makes a count of 7 on the 3-3, and of 10 on the 3-2.
#[test]
fn a_match_is_ambiguous_if_its_readings_differ_in_who_won() {
    let played = moves("0:32 1:21 0:13@1 1:33 0:34");
    let mut round =
        RoundRecord::new(Fives::AllFives.into(), 2, played.into_iter().map(Step::from).collect());
    round.moves[3].deed = Deed::Play(tile("33"), Some(On::Tile(tile("13"))));
    let mut record = MatchRecord::new(Some(15), NextLead::Any, vec![round]);
    let audit = audit_match(&record);
    assert_eq!((audit.is_ambiguous, audit.winner, audit.totals), (true, None, vec![None; 2]));
    record.winner = Some(0);
    let audit = audit_match(&record);
    assert_eq!(
        (audit.is_ambiguous, audit.winner, audit.totals),
        (false, Some(0), vec![Some(15), Some(0)])
    );
}

#[test]
fn a_hand_with_too_many_readings_leaves_its_match_open_and_unblamed() {
    let rules =
        Rules::from(Fives::FiveUp).with(Setting::Set(Set::DOUBLE_NINE)).with(Setting::HandSize(27));
    let (whole, _) = random_hand(&mut Rng::with_seed(3), rules, 2, 0);
    let mut bare = whole.clone();
    for step in &mut bare.moves {
        if let Deed::Play(tile, _) = step.deed {
            *step = Step::new(step.seat, Deed::Play(tile, None));
        }
    }
    let mut record =
        MatchRecord::new(Some(10_000), NextLead::Any, vec![whole.clone(), bare, whole]);
    record.totals = Some(vec![1, 1]);
    let audit = audit_match(&record);
    assert_eq!(
        (audit.is_ambiguous, audit.totals, audit.faults, audit.rounds.len()),
        (true, vec![None; 2], vec![], 2)
    );
}

/// Each hand is a block that any of four seats may have won, so the readings multiply.
#[test]
fn a_match_with_too_many_readings_is_unknown_and_still_has_bounds() {
    let block = |points| {
        let mut round = short("", "0:66", (None, Some(points)));
        round.players = 4;
        round
    };
    let points: Vec<i64> = (0..300).map(|hand| 1 + hand * 7 % 40).collect();
    let mut record =
        MatchRecord::new(None, NextLead::Any, points.iter().map(|&points| block(points)).collect());
    let won_by = |seat| points.iter().skip(seat).step_by(4).sum();
    record.totals = Some((0..4).map(won_by).collect());
    let audit = audit_match(&record);
    assert_eq!((audit.faults, audit.totals, audit.rounds.len()), (vec![], vec![None; 4], 300));
    record.totals = Some(vec![points.iter().sum::<i64>() + 1, 0, 0, 0]);
    assert_eq!(faults(&record), [(None, "wrong_total")]);
}

#[test]
fn the_work_on_empty_hands_is_linear() {
    let bytes = |hands| {
        let record =
            MatchRecord::new(None, NextLead::Any, vec![short("", "", (None, None)); hands]);
        let audit = || assert_eq!(audit_match(&record).faults.len(), hands - 1);
        allocation_counter::measure(audit).bytes_total
    };
    assert!(bytes(8192) < 10 * bytes(1024));
}
