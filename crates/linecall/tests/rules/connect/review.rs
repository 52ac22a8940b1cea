use fastrand::Rng;
use linecall::connect::*;

use super::minimax::{Minimax, most_central};
use super::oracle::has_line;
use super::rules;

fn random_game(rng: &mut Rng, rules: Rules, most: usize) -> Game {
    let mut game = Game::new(rules.starting_with(Player::from_number(rng.u8(1..3)).unwrap()));
    while let Some(column) =
        rng.choice(game.legal_columns().collect::<Vec<_>>()).filter(|_| game.moves().len() < most)
    {
        game.play(column).unwrap();
    }
    game
}

/// The position before each move, and then the last.
fn positions(game: &Game) -> Vec<Game> {
    let mut positions = vec![Game::new(game.rules())];
    for &column in game.moves() {
        positions.push(positions.last().unwrap().clone());
        positions.last_mut().unwrap().play(column).unwrap();
    }
    positions
}

fn winning_columns(game: &Game, player: Player) -> Vec<usize> {
    let (columns, x) = (game.rules().shape.columns(), game.rules().x.get());
    let wins = |&column: &usize| {
        let mut board = game.board().clone();
        board.drop_piece(column, player).is_ok()
            && has_line(board.cells(), columns, x, player.number())
    };
    (0..columns).filter(wins).collect()
}

#[test]
fn values_and_blunders_equal_a_naive_minimax() {
    let rng = &mut Rng::with_seed(14);
    for (rows, columns, x) in [(4, 4, 4), (3, 4, 3), (5, 3, 3), (2, 6, 3), (3, 3, 2), (2, 2, 1)] {
        let (solver, mut minimax) = (Solver::new(), Minimax::new(columns, x));
        for most in (0..120).map(|index| index % 20) {
            let game = random_game(rng, rules(rows, columns, x), most);
            let positions = positions(&game);
            let mut value = |game: &Game| {
                game.result().or_else(|| {
                    game.result_of_score(
                        minimax.value(game.board().cells(), game.to_move()?.number()).0,
                    )
                })
            };
            let values: Vec<_> = positions.iter().map(&mut value).collect();
            let blunder = |index: usize| {
                let mover = positions[index].to_move().unwrap();
                let moves = minimax.moves(positions[index].board().cells(), mover.number());
                let best = moves.iter().flatten().max().unwrap().0.signum();
                (
                    index,
                    mover,
                    values[index],
                    values[index + 1],
                    Some(most_central(&moves, |score| score.signum() == best)),
                )
            };
            let blunders: Vec<_> = (0..game.moves().len())
                .filter(|&index| values[index] != values[index + 1])
                .map(blunder)
                .collect();
            let found = review(&game, &solver.inquiry(u64::MAX));
            assert_eq!(found.values, values, "{game:?}");
            let parts = |blunder: &Blunder| {
                (
                    blunder.index,
                    blunder.player,
                    Some(blunder.before),
                    Some(blunder.after),
                    blunder.better,
                )
            };
            assert_eq!(found.blunders.iter().map(parts).collect::<Vec<_>>(), blunders, "{game:?}");

            for budget in [0, 10, 30, 100] {
                let brief = review(&game, &Solver::new().with_memory(0).inquiry(budget));
                let is_true = |(brief, value): (&Option<_>, _)| brief.is_none() || brief == value;
                assert!(brief.values.iter().zip(&values).all(is_true), "{game:?}");
                assert!(brief.blunders.iter().all(|blunder| blunder.better.is_some()), "{game:?}");
            }
        }
    }
}

#[test]
fn missed_wins_and_blocks_are_found_on_any_board() {
    let (rng, mut missed) = (&mut Rng::with_seed(15), 0);
    for (rows, columns, x) in
        [(6, 7, 4), (14, 12, 4), (12, 12, 5), (30, 5, 3), (1, 40, 3), (9, 9, 2)]
    {
        for _ in 0..12 {
            let game = random_game(rng, rules(rows, columns, x), usize::MAX);
            let (mut wins, mut blocks) = (Vec::new(), Vec::new());
            for (index, (position, column)) in positions(&game).iter().zip(game.moves()).enumerate()
            {
                let mover = position.to_move().unwrap();
                let [own, other] =
                    [mover, mover.opponent()].map(|player| winning_columns(position, player));
                wins.extend((!own.is_empty() && !own.contains(column)).then_some(index));
                blocks.extend(
                    (own.is_empty() && other.len() == 1 && other[0] != *column).then_some(index),
                );
            }
            missed += wins.len().min(blocks.len());
            let found = review(&game, &Solver::new().inquiry(0));
            assert!(wins.iter().all(|&index| found.values[index]
                == Some(GameResult::Win(game.rules().first.after(index)))));
            assert_eq!((found.missed_wins, found.missed_blocks), (wins, blocks), "{game:?}");
        }
    }
    assert!(missed > 100, "{missed}");
}

#[test]
fn a_large_board_is_searched_only_back_to_its_first_undecided_position() {
    let mut game = Game::new(rules(120, 140, 4));
    for column in [70, 0, 71, 0, 72, 139, 73] {
        game.play(column).unwrap();
    }
    let (solver, won) = (Solver::new(), Some(GameResult::Win(Player::First)));
    let inquiry = solver.inquiry(u64::MAX);
    assert_eq!(review(&game, &inquiry).values, [None, None, None, None, won, won, won, won]);
    assert!(inquiry.steps() < 3 * 140 * 140);
}

/// Whether some reply threatens a line, and no move after it stops every line.
fn allows_double_threat(game: &Game, column: usize) -> bool {
    let after = |game: &Game, column| {
        let mut game = game.clone();
        game.play(column).unwrap();
        game
    };
    let (played, other) = (after(game, column), game.to_move().unwrap().opponent());
    let threatens =
        |game: &Game| game.result().is_none() && !winning_columns(game, other).is_empty();
    played.legal_columns().map(|reply| after(&played, reply)).any(|game| {
        threatens(&game) && game.legal_columns().all(|column| threatens(&after(&game, column)))
    })
}

#[test]
fn mistakes_are_those_that_a_naive_minimax_shows() {
    let (rng, mut seen) = (&mut Rng::with_seed(28), std::collections::BTreeSet::new());
    for (rows, columns, x) in [(4, 4, 3), (3, 5, 3), (4, 4, 4), (2, 7, 3)] {
        let (solver, mut minimax) = (Solver::new(), Minimax::new(columns, x));
        for _ in 0..150 {
            let game = random_game(rng, rules(rows, columns, x), 20);
            let found = review(&game, &solver.inquiry(u64::MAX)).mistakes;
            for (index, (position, &column)) in
                positions(&game).iter().zip(game.moves()).enumerate()
            {
                let mover = position.to_move().unwrap();
                let [own, other] =
                    [mover, mover.opponent()].map(|it| winning_columns(position, it));
                let moves = minimax.moves(position.board().cells(), mover.number());
                // In how many moves of both players each column loses.
                let lasts = |column: usize| {
                    moves[column].map(|(score, plies)| if score < 0 { plies } else { 99 })
                };
                let (played, longest) =
                    (lasts(column).unwrap(), (0..columns).filter_map(lasts).max().unwrap());
                let is_safe =
                    |column| lasts(column) > Some(2) && !allows_double_threat(position, column);
                let kind = match played {
                    _ if !own.is_empty() => {
                        (!own.contains(&column)).then_some(MistakeKind::MissedWin)
                    }
                    _ if !other.is_empty() => {
                        (other.len() == 1 && other[0] != column).then_some(MistakeKind::MissedBlock)
                    }
                    2 => (longest > 2).then_some(MistakeKind::UnderWinningCell),
                    _ if allows_double_threat(position, column) => {
                        (0..columns).any(is_safe).then_some(MistakeKind::AllowedDoubleThreat)
                    }
                    _ => (played <= 10 && played < longest && longest < 99)
                        .then_some(MistakeKind::HastenedLoss),
                };
                let mistake = found.iter().find(|mistake| mistake.index == index);
                assert_eq!(
                    mistake.map(|it| (it.kind, it.player)),
                    kind.zip(Some(mover)),
                    "{index} of {game:?}"
                );
                assert!(mistake.is_none_or(|it| match it.kind {
                    MistakeKind::MissedWin => own.contains(&it.better),
                    MistakeKind::MissedBlock => other == [it.better],
                    MistakeKind::AllowedDoubleThreat => is_safe(it.better),
                    _ => lasts(it.better) > Some(played),
                }));
                let best = moves.iter().flatten().max().unwrap().0.signum();
                assert!(mistake.is_none_or(|it| moves[it.better].unwrap().0.signum() == best));
                seen.extend(kind);
            }
        }
    }
    assert_eq!(Vec::from_iter(seen), MistakeKind::ALL);
}
