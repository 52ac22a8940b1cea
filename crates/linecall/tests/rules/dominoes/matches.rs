use fastrand::Rng;
use linecall::dominoes::*;

use super::naive::{Naive, abridge, random_hand, tables};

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
    for ((rules, players), &next_lead) in
        tables().repeat(7).into_iter().zip(NextLead::ALL.iter().chain([&NextLead::Rotate]).cycle())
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
    for (seed, (rules, players)) in (0..).zip(tables().repeat(3)) {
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
