use fastrand::Rng;
use linecall::connect::Player::{First, Second};
use linecall::connect::*;

use super::{board, random_game, rules};

/// Whether the board is reachable. A "yes" must replay to the board.
fn is_reachable(board: &Board, x: RunLength, starter: Starter, budget: u64) -> Option<bool> {
    match reconstruct(board, x, starter, budget) {
        Reconstruction::Reachable { first, moves } => {
            let mut game = Game::new(Rules::new(board.shape(), x).starting_with(first));
            assert!(moves.iter().all(|&column| game.play(column).is_ok()));
            assert_eq!(game.board(), board);
            assert!(starter == Starter::Either || starter == Starter::Known(first));
            Some(true)
        }
        Reconstruction::Unreachable(_) => Some(false),
        Reconstruction::Undecided => None,
    }
}

fn for_each_board(board: &Board, column: usize, visit: &mut impl FnMut(&Board)) {
    if column == board.shape().columns() {
        return visit(board);
    }
    for_each_board(board, column + 1, visit);
    for player in [First, Second] {
        let mut taller = board.clone();
        if taller.drop_piece(column, player).is_ok() {
            for_each_board(&taller, column, visit);
        }
    }
}

/// Each "yes" is replayed, so the right count leaves no room for a wrong "no".
#[test]
fn small_sizes_give_the_published_counts() {
    let sizes = [(1, 1, 2), (7, 1, 750), (9, 1, 6010), (5, 2, 4688), (6, 2, 29737), (4, 3, 12031)];
    for (columns, rows, expected) in sizes.into_iter().chain([(3, 4, 6000), (4, 4, 161_029)]) {
        let mut reachable = 0;
        for_each_board(&Board::empty(Shape::new(rows, columns).unwrap()), 0, &mut |board| {
            let answer =
                is_reachable(board, RunLength::FOUR, Starter::Known(First), DEFAULT_BUDGET);
            reachable += usize::from(answer.unwrap());
        });
        assert_eq!(reachable, expected, "{columns}×{rows}");
    }
}

/// A board with balanced counts, its colours shuffled.
fn random_balanced(rng: &mut Rng, shape: Shape, least_height: usize) -> Board {
    let mut places = Vec::new();
    for column in 0..shape.columns() {
        places.extend(vec![column; rng.usize(least_height..=shape.rows())]);
    }
    let mut colours: Vec<_> = (0..places.len()).map(|index| First.after(index)).collect();
    rng.shuffle(&mut colours);
    let mut board = Board::empty(shape);
    for (column, colour) in places.into_iter().zip(colours) {
        board.drop_piece(column, colour).unwrap();
    }
    board
}

/// Takes pieces off in every legal order, with no pruning.
fn oracle(
    cells: &mut Vec<u8>,
    columns: usize,
    x: usize,
    dead: &mut std::collections::HashSet<Vec<u8>>,
) -> bool {
    let pieces = cells.iter().filter(|&&cell| cell != 0).count();
    let mover = if pieces % 2 == 1 { 1 } else { 2 };
    pieces == 0
        || dead.insert(cells.clone())
            && (0..columns).any(|column| {
                let top = (column..cells.len()).step_by(columns).find(|&index| cells[index] != 0);
                top.filter(|&top| cells[top] == mover).is_some_and(|top| {
                    cells[top] = 0;
                    let found = super::oracle::code(cells, columns, x) == 4
                        && oracle(cells, columns, x, dead);
                    cells[top] = mover;
                    found
                })
            })
}

#[test]
fn random_boards_agree_with_a_plain_search() {
    let mut rng = Rng::with_seed(4);
    for (rows, columns, x) in [(3, 3, 1), (3, 4, 2), (4, 5, 3), (6, 4, 5), (9, 3, 6), (4, 6, 5)] {
        let Rules { shape, x, .. } = rules(rows, columns, x);
        for _ in 0..300 {
            let board = random_balanced(&mut rng, shape, 0);
            let expected =
                oracle(&mut board.cells().to_vec(), columns, x.get(), &mut Default::default());
            let found = is_reachable(&board, x, Starter::Known(First), DEFAULT_BUDGET);
            assert_eq!(found, Some(expected), "{}", *board);
        }
    }
}

/// With X too long for a line, every board goes to the search.
#[test]
fn random_ten_by_ten_boards_are_decided() {
    let mut rng = Rng::with_seed(5);
    let Rules { shape, x, .. } = rules(10, 10, 11);
    for index in 0..3000 {
        let board = random_balanced(&mut rng, shape, index % 11);
        assert!(
            is_reachable(&board, x, Starter::Known(First), DEFAULT_BUDGET / 40).is_some(),
            "{}",
            *board
        );
    }
}

#[test]
fn played_games_are_reachable_however_long() {
    let mut rng = Rng::with_seed(6);
    for (rules, games) in
        [(Rules::default(), 2000), (rules(120, 140, 5), 10), (rules(600, 100, 40), 1)]
    {
        for _ in 0..games {
            let game = random_game(&mut rng, rules.starting_with(Second));
            assert_eq!(
                is_reachable(game.board(), rules.x, Starter::Either, DEFAULT_BUDGET),
                Some(true)
            );
        }
    }
}

#[test]
fn each_no_has_its_reason() {
    let (first, either) = (Starter::Known(First), Starter::Either);
    for (rows, starter, expected, code) in [
        ("2++", first, Unreachable::Counts { first: 0, second: 1 }, "counts"),
        ("1+1", either, Unreachable::Counts { first: 2, second: 0 }, "counts"),
        ("111222", first, Unreachable::BothHaveLines, "both_have_lines"),
        ("111+22+2", first, Unreachable::WinnerNotLast(First), "winner_not_last"),
        ("222+11+1+1", either, Unreachable::WinnerNotLast(Second), "winner_not_last"),
        ("111111+22+22+2", first, Unreachable::NoLastPiece(First), "no_last_piece"),
        ("222222+11+11+1", either, Unreachable::NoLastPiece(Second), "no_last_piece"),
        ("111111+22+22+22", either, Unreachable::NoLastPiece(First), "no_last_piece"),
        ("222222+11+11+11", either, Unreachable::NoLastPiece(Second), "no_last_piece"),
        ("1/2", first, Unreachable::NoOrder, "no_order"),
    ] {
        let found = reconstruct(&board(rows), RunLength::new(3).unwrap(), starter, DEFAULT_BUDGET);
        assert_eq!(
            (found, expected.code()),
            (Reconstruction::Unreachable(expected), code),
            "{rows}"
        );
    }
}

#[test]
fn either_tries_player_one_first() {
    let found = reconstruct(&board("12"), RunLength::FOUR, Starter::Either, DEFAULT_BUDGET);
    assert_eq!(found, Reconstruction::Reachable { first: First, moves: vec![0, 1] });
}

#[test]
fn a_spent_budget_is_undecided() {
    // Each move of an easy board costs one step, and the two searches take turns of 256.
    for (pieces, steps) in [(4, 4), (300, 556)] {
        let tower = board(&["2", "1"].repeat(pieces / 2).join("/"));
        let answer = |starter, budget| is_reachable(&tower, RunLength::FOUR, starter, budget);
        assert_eq!(answer(Starter::Known(First), steps), Some(true));
        assert_eq!(answer(Starter::Either, steps - 1), None);
    }
    assert_eq!(is_reachable(&board("1/2"), RunLength::FOUR, Starter::Either, 1), None);
}

#[test]
fn a_flag_ends_the_search() {
    for is_set in [false, true] {
        let stop = std::sync::atomic::AtomicBool::new(is_set);
        let budget = linecall::Budget::from(DEFAULT_BUDGET).until(&stop);
        let found = reconstruct(&board("12"), RunLength::FOUR, Starter::Either, budget);
        assert_eq!(found == Reconstruction::Undecided, is_set);
    }
}

#[test]
fn a_run_that_the_other_columns_cannot_offset_is_seen_at_once() {
    for rows in ["2+/2+/2+/2+/1+/1+/12/11", "1+/1+/1+/1+/2+/2+/22/21"] {
        let x = RunLength::new(9).unwrap();
        assert_eq!(is_reachable(&board(rows), x, Starter::Known(First), 1), Some(false), "{rows}");
    }
}

/// Each "yes" is replayed, which shows whether it stopped at the line.
#[test]
fn a_hard_board_with_a_line_ends_on_that_line() {
    let mut rng = Rng::with_seed(14);
    let Rules { shape, x, .. } = rules(40, 5, 7);
    let boards = std::iter::repeat_with(|| random_balanced(&mut rng, shape, 20));
    let won = boards.filter(|board| board.outcome(x).winner().is_some()).take(5000);
    let answer = |board: &Board, budget| is_reachable(board, x, Starter::Known(First), budget);
    let hard = won.filter(|board| answer(board, 300).is_none());
    assert!(hard.filter(|board| answer(board, DEFAULT_BUDGET).unwrap()).count() > 0);
}

fn least_budget(board: &Board) -> u64 {
    let x = RunLength::new(99).unwrap();
    (0..).find(|&budget| is_reachable(board, x, Starter::Known(First), budget).is_some()).unwrap()
}

/// The documented bound: each of the two searches visits each set of heights at most once.
#[test]
fn no_state_is_searched_twice() {
    let mut rng = Rng::with_seed(15);
    let Rules { shape, x, .. } = rules(30, 3, 31);
    for _ in 0..3000 {
        let board = random_balanced(&mut rng, shape, 25);
        let states: usize = (0..3).map(|column| board.height(column) + 1).product();
        assert!(is_reachable(&board, x, Starter::Known(First), 2 * states as u64).is_some());
    }
}

/// So that the budget bounds memory, a dead end costs a step more for every ten columns past ten.
#[test]
fn dead_ends_cost_more_on_a_wide_board() {
    let (mut rng, mut dead_ends) = (Rng::with_seed(16), 0);
    for _ in 0..100 {
        let game = random_game(&mut rng, rules(6, 3, 7));
        let narrow = game.board().to_string();
        let [three, ten, fifteen, twenty, thirty] = [3, 10, 15, 20, 30].map(|columns| {
            let rows: Vec<_> = narrow.lines().map(|row| format!("{row:+<columns$}")).collect();
            least_budget(&board(&rows.join("/")))
        });
        // One step for each move, and one into each dead end.
        let wasted = three - 18;
        assert_eq!([ten, fifteen, twenty, thirty], [1, 2, 2, 3].map(|cost| 18 + cost * wasted));
        dead_ends += wasted;
    }
    assert!(dead_ends > 0);
}
