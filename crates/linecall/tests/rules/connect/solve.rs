use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use linecall::Budget;
use linecall::connect::Player::{First, Second};
use linecall::connect::*;

use super::minimax::{Minimax, most_central};
use super::{board, rules};

const NO_LIMIT: u64 = u64::MAX;

fn game_at(rules: Rules, cells: &[u8], mover: u8) -> Game {
    let board = Board::new(Grid::new(rules.shape, cells.into()).unwrap()).unwrap();
    Game::from_board(board, rules.x, Player::from_number(mover).unwrap()).unwrap()
}

/// The game after these columns, counted from 1.
fn played(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(rules);
    for digit in moves.bytes() {
        game.play(usize::from(digit - b'1')).unwrap();
    }
    game
}

fn searcher() -> Solver {
    Solver::new().with_book(None)
}

/// Compares all that the solver says of a position with the naive minimax.
fn check(solver: &Solver, minimax: &mut Minimax, game: &Game) {
    let (cells, mover) = (game.board().cells(), game.to_move().unwrap());
    let ((score, plies), moves) =
        (minimax.value(cells, mover.number()), minimax.moves(cells, mover.number()));
    let result = [GameResult::Win(mover.opponent()), GameResult::Draw, GameResult::Win(mover)]
        [(score.signum() + 1) as usize];
    let (inquiry, context) =
        (solver.inquiry(NO_LIMIT), format!("{mover}, {:?}\n{}", game.rules().x, **game.board()));
    for budget in [0, 1, 3, 10, 40] {
        let brief = solver.inquiry(budget);
        for [least, most] in [brief.weak_bounds(game), brief.bounds(game)].map(Option::unwrap) {
            assert!(
                (least..=most).contains(&score),
                "{least}..{most} in {budget} steps, {context}"
            );
        }
    }
    // A suggestion wins at once if a move does, and loses at once only if all do.
    let suggested = moves[solver.inquiry(0).suggest(game).unwrap()].unwrap();
    assert!((suggested.1 == 1 || plies > 1) && (suggested.1 > 2 || plies <= 2), "{context}");
    assert_eq!(inquiry.result(game), Some(result), "{context}");
    let signs = moves.iter().map(|value| value.map(|value| value.0.signum())).collect();
    assert_eq!(inquiry.weak_column_scores(game), Some(signs), "{context}");
    let kept = most_central(&moves, |found| found.signum() == score.signum());
    assert_eq!(inquiry.column_keeping(game, result), Some(kept), "{context}");
    let found = inquiry.solve(game).unwrap();
    let best = most_central(&moves, |found| found == score);
    assert_eq!(
        (found.result, found.score, found.plies, found.column),
        (result, score, plies, best),
        "{context}"
    );
    let scores = moves.iter().map(|value| value.map(|value| value.0)).collect();
    assert_eq!(inquiry.column_scores(game), Some(scores), "{context}");
    let (play, mut end) = (inquiry.best_play(game, score).unwrap(), game.clone());
    for &column in &play {
        end.play(column).unwrap();
    }
    assert_eq!((play[0], play.len(), end.result()), (best, plies, Some(result)), "{context}");
}

#[test]
fn every_position_of_small_boards_equals_a_naive_minimax() {
    let sizes = [
        (4, 4, 4),
        (3, 4, 3),
        (5, 3, 3),
        (3, 5, 4),
        (2, 6, 5),
        (6, 2, 3),
        (3, 3, 2),
        (1, 9, 3),
        (9, 1, 2),
        (2, 3, 1),
        (2, 3, 9),
    ];
    for (rows, columns, x) in sizes {
        let (rules, solver, mut minimax) =
            (rules(rows, columns, x), searcher(), Minimax::new(columns, x));
        minimax.value(&vec![0; rows * columns], 1 + x as u8 % 2);
        let mut positions: Vec<_> = minimax.known.clone().into_iter().collect();
        // The fullest first, so that no answer is in the table before it is asked for.
        positions.sort_by_key(|((cells, _), _)| {
            (cells.iter().filter(|&&cell| cell == 0).count(), cells.clone())
        });
        for (index, ((cells, mover), (score, _))) in positions.iter().enumerate() {
            let game = game_at(rules, cells, *mover);
            assert_eq!(
                solver.score(&game, NO_LIMIT),
                Some(*score),
                "{mover}, X = {x}\n{}",
                **game.board()
            );
            if index % 400 == 0 {
                solver.clear();
                check(&solver, &mut minimax, &game);
            }
        }
    }
}

/// A random position with so many empty cells, in which nobody has won. Random play seldom gets so
/// far, so it begins as a drawn pattern, in which cells then change sides.
fn late_game(rng: &mut Rng, rules: Rules, empty: usize) -> Game {
    let (rows, columns) = (rules.shape.rows(), rules.shape.columns());
    let mut cells: Vec<_> = (0..rows * columns)
        .map(|cell| 1 + ((cell % columns / 2 + cell / columns) % 2) as u8)
        .collect();
    let (mut left, width) = (empty, rng.usize(empty.div_ceil(rows)..=columns));
    let start = rng.usize(..=columns - width);
    while left > 0 {
        let mut column = (start + rng.usize(..width)..cells.len()).step_by(columns);
        if let Some(top) = column.find(|&cell| cells[cell] != 0) {
            (cells[top], left) = (0, left - 1);
        }
    }
    let mover = rng.u8(1..=2);
    for _ in 0..rng.usize(..2 * cells.len()) {
        let (cell, mut changed) = (rng.usize(..cells.len()), cells.clone());
        changed[cell] = (3 - changed[cell]) % 3;
        if game_at(rules, &changed, mover).result().is_none() {
            cells = changed;
        }
    }
    game_at(rules, &cells, mover)
}

#[test]
fn late_positions_of_every_kind_of_board_equal_it_too() {
    let sizes = [
        (6, 7, 4),
        (5, 7, 4),
        (5, 9, 4),
        (7, 8, 4),
        (6, 10, 4),
        (10, 10, 4),
        (10, 10, 5),
        (6, 7, 5),
        (7, 8, 5),
        (7, 9, 4),
        (19, 6, 4),
        (20, 6, 4),
        (6, 9, 6),
        (5, 5, 3),
        (3, 14, 4),
        (1, 64, 3),
        (31, 4, 4),
        (7, 16, 6),
    ];
    let mut rng = Rng::with_seed(1);
    for (rows, columns, x) in sizes {
        let solvers =
            [Code::Fastest, Code::AnySize, Code::Portable].map(|code| searcher().with_code(code));
        for index in 0..24 {
            let game = late_game(
                &mut rng,
                rules(rows, columns, x),
                if rows == 1 { 6 } else { 8 + index % 5 },
            );
            check(&solvers[index % 3], &mut Minimax::new(columns, x), &game);
        }
    }
}

/// John Tromp's results for the empty board, on Pascal Pons' scale.
#[test]
fn empty_boards_have_their_published_scores() {
    for (rows, columns, score) in
        [(4, 5, 0), (5, 5, 0), (4, 6, -1), (5, 6, 0), (4, 7, 0), (4, 8, -1), (12, 4, 0)]
    {
        let game = Game::new(rules(rows, columns, 4));
        assert_eq!(searcher().score(&game, NO_LIMIT), Some(score), "{rows} rows of {columns}");
    }
}

/// The columns of the empty 7×6 board have the published scores −2, −1, 0, 1, 0, −1 and −2.
#[test]
fn the_book_needs_no_step() {
    let (solver, empty) = (Solver::new(), Game::new(Rules::default().starting_with(Second)));
    assert_eq!(
        solver.inquiry(0).column_scores(&empty),
        Some([-2, -1, 0, 1, 0, -1, -2].map(Some).into())
    );
    assert_eq!(
        solver.solve(&empty, 0).map(|found| (found.result, found.plies)),
        Some((GameResult::Win(Second), 41))
    );
    assert_eq!(Book::from_bytes(Book::STANDARD.bytes().into()), Ok(Book::STANDARD));
    assert!(Book::STANDARD.bytes().len() <= 5_000_000);
    assert_eq!(solver.score(&Game::new(rules(6, 7, 5)), 0), None);
    assert_eq!(solver.score(&played(Rules::default(), "4444443333337"), 0), None);
}

/// Positions after eight moves, whose search takes long enough to fill a tier and to share out.
const HARD: [&str; 3] = ["44444413", "43443376", "12345671"];

#[test]
fn the_search_agrees_with_the_book_on_any_threads_and_memory() {
    for (moves, solver) in HARD.into_iter().zip([
        searcher().with_threads(3),
        searcher().with_memory(0),
        searcher().with_memory(7 << 20),
    ]) {
        let game = played(Rules::default(), moves);
        assert_eq!(solver.score(&game, NO_LIMIT), Solver::new().score(&game, 0), "{moves}");
    }
}

fn steps(solver: &Solver, game: &Game) -> u64 {
    let inquiry = solver.inquiry(NO_LIMIT);
    inquiry.score(game).unwrap();
    inquiry.steps()
}

/// Pruning, ordering and the table change no answer, so only the count of steps shows that they work.
/// The ceilings are no oracle: they guard against a change that makes the search do more.
#[test]
fn searches_take_no_more_steps_than_they_should() {
    for (rules, moves, most) in [
        (Rules::default(), "4444441326", 63_000),
        (rules(5, 5, 4), "", 31_000),
        (rules(7, 8, 4), "44444445555555333333366666662", 5300),
        (rules(6, 10, 4), "5555556446644664469299229229", 28_000),
        (rules(5, 5, 5), "", 50_000),
    ] {
        let (solver, game) = (searcher(), played(rules, moves));
        let first = steps(&solver, &game);
        assert!((1000..most).contains(&first), "{moves}: {first} steps");
        assert!(steps(&solver, &game) < 50, "{moves} is forgotten");
        solver.clear();
        assert_eq!(steps(&solver, &game), first);
    }
}

#[test]
fn a_search_that_is_cut_off_gives_no_answer_and_spoils_no_later_one() {
    let (solver, game) = (searcher().with_threads(2), played(Rules::default(), HARD[0]));
    for budget in [0, 1, 5000, 30_000] {
        let inquiry = solver.inquiry(budget);
        assert_eq!(inquiry.solve(&game), None);
        assert!((budget..budget + 10_000).contains(&inquiry.steps()), "{budget}");
    }
    assert_eq!(solver.score(&game, NO_LIMIT), Solver::new().score(&game, 0));

    let stop = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let endless = scope.spawn(|| {
            solver.score(&Game::new(rules(10, 10, 4)), Budget::from(NO_LIMIT).until(&stop))
        });
        stop.store(true, Relaxed);
        assert_eq!(endless.join().unwrap(), None);
    });
}

#[test]
fn a_large_board_gets_only_what_is_cheap_to_prove() {
    let (solver, large) = (Solver::new(), rules(120, 140, 4));
    let solved = |moves| {
        solver
            .solve(&played(large, moves), NO_LIMIT)
            .map(|found| (found.result, found.score, found.plies, found.column))
    };
    let win = GameResult::Win(First);
    assert_eq!(solved("223344"), Some((win, 1 + (16_800 - 7) / 2, 1, 4)));
    assert_eq!(solved("22334"), Some((win, -1 - (16_800 - 7) / 2, 2, 69)));
    assert_eq!(solved("2233"), Some((win, 1 + (16_800 - 7) / 2, 3, 3)));
    assert_eq!((solved(""), solved("11223"), solved("1212121")), (None, None, None));
    assert_eq!(solver.score(&played(large, "2233"), 100), None);
    // Player 1 has three in each of the two lowest rows, so a block in column 4 opens the other line.
    assert_eq!(solver.score(&played(large, "18192928353"), 0), Some(-1 - (16_800 - 13) / 2));
    assert_eq!(solver.score(&played(large, "11223"), 0), None);
    assert_eq!(solver.score(&Game::new(rules(20, 20, 21)), 0), Some(0));
    assert_eq!(solver.score(&Game::new(rules(20, 19, 20)), NO_LIMIT), None);
    assert!(
        Solver::can_search(rules(15, 8, 4).shape) && !Solver::can_search(rules(42, 3, 4).shape)
    );

    let mut rng = Rng::with_seed(2);
    let mut decided = 0;
    for empty in (1..7).cycle().take(60) {
        let game = late_game(&mut rng, rules(12, 12, 5), empty);
        let (score, plies) =
            Minimax::new(12, 5).value(game.board().cells(), game.to_move().unwrap().number());
        assert_eq!(solver.score(&game, NO_LIMIT), (plies <= 3).then_some(score));
        for budget in [0, 30, NO_LIMIT] {
            let [least, most] = solver.inquiry(budget).bounds(&game).unwrap();
            assert!((least..=most).contains(&score), "{least}..{most}\n{}", **game.board());
        }
        decided += usize::from(plies <= 3);
    }
    assert!((20..60).contains(&decided), "{decided}");
}

/// The counts are those of the naive minimax, which visits every position of play.
#[test]
fn random_games_are_all_the_positions_of_a_length_once() {
    let mut minimax = Minimax::new(4, 3);
    minimax.value(&[0; 12], 1);
    for plies in 0..=12 {
        let images = |game: Game| {
            let mirrored = game.board().cells().chunks(4).flat_map(|row| row.iter().rev().copied());
            std::collections::BTreeSet::from([game.board().cells().to_vec(), mirrored.collect()])
        };
        let mut drawn: Vec<_> =
            RandomGames::new(rules(3, 4, 3), plies, 7).flat_map(images).collect();
        let known = minimax.known.keys().map(|(cells, _)| cells.clone());
        let mut all: Vec<_> = known
            .filter(|cells| cells.iter().filter(|&&cell| cell != 0).count() == plies)
            .collect();
        drawn.sort();
        all.sort();
        assert_eq!(drawn, all, "{plies}");
    }
}

#[test]
fn a_book_has_the_scores_of_a_naive_minimax() {
    for (rows, columns, x, plies) in
        [(3, 4, 3, 5), (2, 3, 3, 9), (3, 3, 3, 6), (2, 5, 3, 7), (6, 1, 2, 4)]
    {
        let (rules, mut minimax) = (rules(rows, columns, x), Minimax::new(columns, x));
        let openings = Openings::new(rules.shape, rules.x, plies).unwrap();
        let games: Vec<_> = (0..).map_while(|index| openings.game(index)).collect();
        for game in &games {
            let counts = [First, Second].map(|player| game.board().count(player));
            assert_eq!(
                (counts, game.to_move()),
                ([plies.div_ceil(2), plies / 2], Some(First.after(plies)))
            );
        }
        let scores: Vec<_> = games
            .iter()
            .map(|game| {
                minimax.value(game.board().cells(), game.to_move().unwrap().number()).0 as i8
            })
            .collect();
        let one_too_many = [&scores[..], &[0]].concat();
        assert_eq!((scores.len(), openings.book(&one_too_many)), (openings.deepest(), None));
        assert_eq!(openings.scores_in(openings.book(&scores).unwrap()).as_ref(), Some(&scores));
        assert_eq!(openings.scores_in(Book::STANDARD), None);
        let mut half = scores.clone();
        half[scores.len() / 2..].fill(Openings::UNKNOWN);
        let half = Solver::new().with_book(openings.book(&half));
        let bytes = openings.book(&scores).unwrap().bytes().to_vec();
        let solver = Solver::new().with_book(Book::from_bytes(bytes.clone()).ok());
        minimax.value(&vec![0; rows * columns], 1);
        for ((cells, mover), (score, _)) in &minimax.known {
            if cells.iter().filter(|&&cell| cell != 0).count() <= plies {
                let partly = half.score(&game_at(rules, cells, *mover), 0);
                assert!(partly.is_none_or(|found| found == *score), "{cells:?}");
                assert_eq!(
                    solver.score(&game_at(rules, cells, *mover), 0),
                    Some(*score),
                    "{cells:?}"
                );
            }
        }
        assert_eq!(Book::from_bytes(bytes[..bytes.len() - 1].into()), Err(BookError::Damaged));
        assert_eq!(Book::from_bytes(bytes[1..].into()), Err(BookError::NotABook));
        let mut with_a_false_score = bytes.clone();
        with_a_false_score[bytes.len() - 9] ^= 1;
        assert_eq!(Book::from_bytes(with_a_false_score), Err(BookError::Damaged));
    }
    let refusal = |rules: Rules, plies| Openings::new(rules.shape, rules.x, plies).err();
    assert_eq!(
        (refusal(rules(12, 12, 4), 1), refusal(rules(10, 10, 4), 70)),
        (Some(BookError::TooLarge), Some(BookError::TooDeep))
    );
}

/// OEIS A212693 counts the positions of 7×6, and no game is over before its seventh move.
#[test]
fn a_book_lists_each_position_once_but_for_mirror_images() {
    for (plies, positions) in [1, 7, 49, 238, 1120, 4263, 16_422].into_iter().enumerate() {
        let openings = Openings::new(Rules::default().shape, Rules::default().x, plies).unwrap();
        let games = (0..).map_while(|index| openings.game(index));
        let images = games.map(|game| if game.key() == game.mirror_key() { 1 } else { 2 });
        assert_eq!(images.sum::<usize>(), positions);
    }
}

#[test]
fn the_counts_of_pieces_say_whose_turn_it_is() {
    let starters = [Starter::Known(First), Starter::Known(Second), Starter::Either];
    for (rows, expected) in [
        ("12+", [Some(First), Some(Second), Some(First)]),
        ("1++", [Some(Second), None, Some(Second)]),
        ("2++", [None, Some(First), Some(First)]),
        ("11+", [None; 3]),
    ] {
        assert_eq!(starters.map(|starter| board(rows).to_move(starter)), expected, "{rows}");
    }
    assert_eq!(Game::from_board(board("22/11"), RunLength::new(2).unwrap(), First), None);
    assert_eq!(
        Game::from_board(board("12"), RunLength::new(2).unwrap(), First).unwrap().result(),
        Some(GameResult::Draw)
    );
}
