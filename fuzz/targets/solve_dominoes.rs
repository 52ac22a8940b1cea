#![no_main]

//! Bytes choose the rules, the deal and the first moves. The value must be the naive minimax's, or undecided.

#[allow(dead_code)]
#[path = "../../crates/linecall/tests/rules/dominoes/minimax.rs"]
mod minimax;
#[allow(dead_code)]
#[path = "../../crates/linecall/tests/rules/dominoes/naive.rs"]
mod naive;

use linecall::dominoes::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut bytes = data.iter();
    let mut next = |choices: usize| bytes.next().map_or(0, |&byte| usize::from(byte) % choices);
    let mut rules = naive::presets().nth(next(9)).unwrap();
    (rules.teams, rules.reserve, rules.set) =
        (next(2) == 1, next(4), Set::new(2 + next(5) as u8).unwrap());
    [rules.capicua, rules.chuchazo, rules.all_pass, rules.opening_pass] =
        [(); 4].map(|()| next(64) as u32);
    (rules.points, rules.block_winner) = (Points::ALL[next(3)], BlockWinner::ALL[next(3)]);
    (rules.block_tie, rules.capicua_kind) = (BlockTie::ALL[next(3)], CapicuaKind::ALL[next(3)]);
    let (players, mut tiles) = (if rules.teams { 4 } else { 2 }, Vec::from_iter(rules.set.tiles()));
    let size = 1 + next(tiles.len() / players);
    rules.hand_size = Some(size);
    (1..tiles.len()).for_each(|last| tiles.swap(last, next(last + 1)));
    let (dealt, order) = tiles.split_at(players * size);
    let hands = Vec::from_iter(dealt.chunks(size).map(<[_]>::to_vec));
    let (mut round, mut table) =
        (Round::deal(rules, &hands).unwrap(), naive::Naive::new(rules, &hands));
    let in_play = |table: &naive::Naive| {
        table.held.concat().len() + usize::from(table.can_draw()) * table.boneyard.len()
    };
    while table.end().is_none() && in_play(&table) > if rules.fives.is_some() { 7 } else { 10 } {
        let moves = minimax::next_moves(&table, table.turn.unwrap_or(0), order);
        let step = moves[next(moves.len())];
        round.apply(step).unwrap();
        table = table.after(step).remove(0);
    }
    let (history, solver) = (History::from(&round).with_boneyard(order.into()), Solver::new());
    let truth = minimax::minimax(&table, order) - minimax::lead(&table);
    assert_eq!(solver.solve_all(&history, u64::MAX).unwrap().value, Some(truth));
    assert!(
        solver.solve(&history, next(256) as u64).unwrap().value.is_none_or(|value| value == truth)
    );
    assert!(deduce(&history, Some(next(players))).is_ok());
    solver.review(&history, Sampling { samples: 3, seed: 0 }, 2000);
});
