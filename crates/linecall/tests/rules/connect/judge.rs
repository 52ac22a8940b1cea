use fastrand::Rng;
use linecall::connect::*;

use super::{board, oracle, random_cells, rules};

fn check(shape: Shape, cells: &[u8], x: usize) {
    let grid = Grid::new(shape, cells.to_vec()).unwrap();
    let verdict = grid.judge(RunLength::new(x).unwrap());
    let run =
        |line: &Line| (line.player.number(), line.cells().map(|at| (at.row, at.column)).collect());
    let mut runs: Vec<oracle::Run> = verdict.lines.iter().map(run).collect();
    runs.sort();
    assert_eq!(runs, Vec::from_iter(oracle::runs(cells, shape.columns(), x)), "x = {x}\n{grid}");
    assert_eq!(verdict.outcome.code(), oracle::code(cells, shape.columns(), x), "x = {x}\n{grid}");
    assert_eq!(verdict.full, !cells.contains(&0));
    assert_eq!(Board::new(grid).is_err(), oracle::floats(cells, shape.columns()));
}

#[test]
fn every_small_grid_agrees_with_the_oracle() {
    for (rows, columns) in [(1, 1), (1, 5), (5, 1), (2, 4), (4, 2), (3, 3)] {
        let shape = Shape::new(rows, columns).unwrap();
        for number in 0..3usize.pow(shape.cells() as u32) {
            let digit = |place| (number / 3usize.pow(place) % 3) as u8;
            let cells: Vec<u8> = (0..shape.cells() as u32).map(digit).collect();
            (1..=rows.max(columns) + 1).for_each(|x| check(shape, &cells, x));
        }
    }
}

#[test]
fn random_boards_agree_at_the_word_boundaries_and_beyond() {
    let mut rng = Rng::with_seed(1);
    let sides = [(7, 9), (8, 8), (5, 13), (1, 64), (1, 65), (1, 127), (1, 128), (1, 129), (2, 64)];
    for (a, b) in sides.into_iter().chain([(8, 16), (3, 43), (10, 10), (11, 12), (17, 23)]) {
        for shape in [Shape::new(a, b).unwrap(), Shape::new(b, a).unwrap()] {
            for x in (1..=12).chain([b - 1, b, b + 1, usize::MAX]) {
                check(shape, &random_cells(&mut rng, shape), x);
                check(shape, &random_cells(&mut rng, shape), x);
            }
            check(shape, &vec![2; shape.cells()], b);
        }
    }
}

#[test]
fn the_largest_board_takes_the_longest_run() {
    let Rules { shape, x, .. } = rules(1024, 1024, 1024);
    let verdict = Grid::new(shape, vec![1; shape.cells()]).unwrap().judge(x);
    assert_eq!(verdict.lines.len(), 1024 + 1024 + 2);
}

#[test]
fn lines_come_by_first_cell_and_then_direction() {
    let verdict = board("11/11").judge(RunLength::new(2).unwrap());
    let found: Vec<_> =
        verdict.lines.iter().map(|l| (l.start.row, l.start.column, l.direction)).collect();
    use Direction::*;
    let from_top = [(0, 0, Right), (0, 0, Down), (0, 0, DownRight), (0, 1, Down), (0, 1, DownLeft)];
    assert_eq!(found, [&from_top[..], &[(1, 0, Right)]].concat());
}

#[test]
fn impossible_setups_are_refused() {
    assert_eq!(Shape::new(0, 1), Err(SetupError::Rows(0)));
    assert_eq!(Shape::new(1025, 1), Err(SetupError::Rows(1025)));
    assert_eq!(Shape::new(1, 1025), Err(SetupError::Columns(1025)));
    assert_eq!(RunLength::new(0), Err(SetupError::ZeroRunLength));
    let shape = Shape::new(2, 3).unwrap();
    assert_eq!(Grid::new(shape, vec![0]), Err(GridError::CellCount { found: 1, expected: 6 }));
    let at = Position { row: 1, column: 2 };
    assert_eq!(Grid::new(shape, vec![0, 0, 0, 1, 2, 3]), Err(GridError::Value { at, found: 3 }));
}

#[test]
fn a_board_answers_for_its_cells() {
    let board = board("+1+/21+");
    let get = |row, column| board.get(Position { row, column });
    assert_eq!(
        [get(0, 0), get(0, 1), get(1, 0)],
        [None, Some(Player::First), Some(Player::Second)]
    );
    assert_eq!([get(0, 3), get(2, 0)], [None, None]);
    assert_eq!([0, 1, 2, 3].map(|column| board.height(column)), [1, 2, 0, 0]);
    assert_eq!(Grid::from(board).to_string(), "+1+\n21+\n");
    assert_eq!(Outcome::ALL.map(Outcome::name), ["first", "second", "both", "neither"]);
    assert_eq!(Player::Second.to_string(), "player 2");
}
