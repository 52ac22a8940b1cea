use std::io::Write;

use fastrand::Rng;
use linecall::connect::*;

use super::{oracle, random_cells, random_game, rules};

/// Enough for two whole blocks of the kernel, and a tail.
const BOARDS: usize = 300;

fn check_tails(rng: &mut Rng, Rules { shape, x, .. }: Rules) {
    let (gravity, signed, rare) = (rng.u8(..4) != 0, rng.bool(), [0, 0, 3, 4][rng.usize(..4)]);
    let (mut bytes, mut expected) = (Vec::new(), Vec::new());
    for index in 0..BOARDS {
        let mut cells = if index == 0 { vec![1; shape.cells()] } else { random_cells(rng, shape) };
        // A block with no unknown cell takes a path of its own, and so does one with only a 3.
        if index % 3 == 1 {
            let odd: &[u8] =
                if index < 128 { &[0, 1, 2, rare] } else { &[0, 0, 1, 2, 3, 0x81, 0xFF] };
            cells[rng.usize(..shape.cells())] = odd[rng.usize(..odd.len())];
        }
        let is_invalid = cells.iter().any(|&cell| cell > 2)
            || gravity && oracle::floats(&cells, shape.columns());
        expected.push(if is_invalid { 0 } else { oracle::code(&cells, shape.columns(), x.get()) });
        bytes.extend(cells.into_iter().map(|cell| match cell {
            2 if signed => 0xFF,
            0xFF if signed => 2,
            _ => cell,
        }));
    }
    let encoding = if signed { Encoding::Signed } else { Encoding::ZeroOneTwo };
    for backend in Backend::available() {
        let batch = Batch::new(shape, x)
            .with_gravity(gravity)
            .with_encoding(encoding)
            .with_backend(backend);
        for boards in [0, 1, 33, 127, 128, 129, 256, rng.usize(..BOARDS), BOARDS] {
            let mut codes = vec![9; boards];
            batch.judge(&bytes[..boards * shape.cells()], &mut codes).unwrap();
            assert_eq!(codes, expected[..boards], "{batch:?}");
        }
    }
}

#[test]
fn every_back_end_agrees_with_the_oracle_on_every_shape() {
    let mut rng = Rng::with_seed(3);
    for rows in 1..=10 {
        for columns in 1..=10 {
            for x in [rng.usize(1..=4), rng.usize(4..=11)] {
                check_tails(&mut rng, rules(rows, columns, x));
            }
        }
    }
    for (a, b) in [
        (1, 64),
        (1, 65),
        (1, 128),
        (2, 64),
        (2, 63),
        (8, 16),
        (11, 11),
        (3, 43),
        (16, 16),
        (1, 256),
        (1, 257),
    ] {
        for x in [2, 3, b] {
            check_tails(&mut rng, rules(a, b, x));
            check_tails(&mut rng, rules(b, a, x));
        }
    }
    for _ in 0..8 {
        check_tails(&mut rng, Rules::default());
    }
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    // Straight to standard error, which the test harness does not hide.
    writeln!(std::io::stderr(), "batch back ends tested: {}", names.join(", ")).unwrap();
}

#[test]
fn the_back_ends_are_those_that_the_processor_has() {
    let expected = [
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx512bw").then_some("avx512"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx2").then_some("avx2"),
        #[cfg(target_arch = "aarch64")]
        Some("neon"),
        Some("portable"),
    ];
    let expected: Vec<_> = expected.into_iter().flatten().collect();
    assert_eq!(Backend::available().map(Backend::name).collect::<Vec<_>>(), expected);
    assert_eq!(Backend::best().name(), expected[0]);
}

#[test]
fn lengths_must_match() {
    let error = Batch::new(Shape::STANDARD, RunLength::FOUR).judge(&[0; 43], &mut [0]).unwrap_err();
    assert_eq!(error.to_string(), "43 cells are not 1 boards of 42");
}

#[test]
fn many_games_at_once_agree_with_the_oracle() {
    let rng = &mut Rng::with_seed(16);
    let shapes =
        [(6, 7, 4), (6, 7, 4), (6, 7, 3), (6, 9, 5), (8, 7, 4), (2, 2, 3), (1, 9, 1), (9, 9, 4)];
    for ((rows, columns, x), left) in
        shapes.into_iter().zip([b'1', 0, b'a', 250].into_iter().cycle())
    {
        let (rules, left) = (rules(rows, columns, x), left.min(255 - columns as u8));
        let (mut bytes, mut games, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..1500 {
            let mut moves = random_game(rng, rules).moves().to_vec();
            let any = rng.usize(..moves.len());
            match rng.u8(..8) {
                0 => moves.truncate(any),
                1 => moves.extend((0..rng.u8(1..40)).map(|_| rng.usize(..columns))),
                2 => moves.push(rng.usize(..columns)),
                3 => moves[any] = rng.usize(..=columns),
                4 => moves[any] = rng.usize(..256),
                5 => moves = vec![rng.usize(..columns); rng.usize(1..rows + 3)],
                _ => {}
            }
            expected.push(match oracle::replay((rows, columns, x), 1, &moves) {
                (_, _, Some(_)) => Batch::INVALID,
                (_, 0, None) => 4,
                (_, winner, None) => winner,
            });
            games.push(bytes.len()..bytes.len() + moves.len());
            bytes.extend(moves.iter().map(|&column| left.wrapping_add(column as u8)));
        }
        games.push(bytes.len() - 1..bytes.len() + 1);
        expected.push(Batch::INVALID);
        for backend in Backend::available() {
            let batch = Batch::new(rules.shape, rules.x).with_backend(backend);
            assert_eq!(batch.judge_games(&bytes, &games, left), expected, "{batch:?}");
        }
    }
}

/// What `Game` makes of a move on these cells, and the cells after it.
fn stepped(cells: &[u8], rules: Rules, column: i64, mover: Option<u8>) -> (Stepped, Vec<u8>) {
    let count = |piece| cells.iter().filter(|&&cell| cell == piece).count();
    let by_count = count(1).checked_sub(count(2)).and_then(|lead| [1, 2].get(lead).copied());
    let board = Grid::new(rules.shape, cells.into()).ok().and_then(|grid| Board::new(grid).ok());
    let (Some(board), Some(mover)) = (board, mover.or(by_count).and_then(Player::from_number))
    else {
        return (Stepped::InvalidBoard, cells.into());
    };
    let Some(mut game) = Game::from_board(board, rules.x, mover) else {
        return (Stepped::GameOver, cells.into());
    };
    let found = match (game.play(column as usize), game.result()) {
        (Err(MoveError::GameOver), _) => Stepped::GameOver,
        (Err(MoveError::ColumnFull), _) => Stepped::ColumnFull,
        (Err(_), _) => Stepped::NoSuchColumn,
        (Ok(_), Some(GameResult::Win(Player::First))) => Stepped::FirstWon,
        (Ok(_), Some(GameResult::Win(Player::Second))) => Stepped::SecondWon,
        (Ok(_), Some(GameResult::Draw)) => Stepped::Draw,
        (Ok(_), None) => Stepped::Open,
    };
    (found, game.board().cells().into())
}

#[test]
fn a_step_on_many_boards_agrees_with_a_game_on_each() {
    let (rng, mut seen) = (&mut Rng::with_seed(17), std::collections::HashSet::new());
    let shapes = [
        (6, 7, 4),
        (3, 3, 3),
        (1, 64, 2),
        (64, 1, 2),
        (8, 8, 5),
        (5, 13, 20),
        (9, 9, 4),
        (1, 1, 1),
        (15, 17, 6),
        (1, 255, 3),
        (255, 1, 3),
        (1, 256, 3),
        (16, 16, 9),
        (3, 90, 4),
    ];
    for (round, (rows, columns, x)) in shapes.into_iter().flat_map(|shape| [shape; 4]).enumerate() {
        let (rules, is_signed, names_movers) =
            (rules(rows, columns, x), round & 1 == 1, round & 2 == 2);
        let (mut before, mut after, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        let (mut played, mut movers) = (Vec::new(), Vec::new());
        for index in 0..rng.usize(260..300) {
            let mut game = random_game(rng, rules);
            let undone = [0, 1, 1, rng.usize(..=game.moves().len())][rng.usize(..4)];
            let last = (0..undone).filter_map(|_| game.undo()).last().unwrap_or(0) as i64;
            let mut cells = game.board().cells().to_vec();
            if rng.u8(..8) == 0 {
                // A block in which every byte fits two bits takes a path of its own.
                cells[rng.usize(..rows * columns)] = rng.u8(..if index < 128 { 4 } else { 5 });
            }
            let column =
                [last, last, rng.i64(-1..=columns as i64), 256 + last, i64::MIN][rng.usize(..5)];
            let mover = [1, 2, 1, 2, 1, 2, 0, 3][rng.usize(..8)];
            let (found, cells_after) =
                stepped(&cells, rules, column, names_movers.then_some(mover));
            let encoded = |cell| if is_signed && cell == 2 { 0xFF } else { cell };
            before.extend(cells.into_iter().map(encoded));
            after.extend(cells_after.into_iter().map(encoded));
            expected.push(found);
            played.push(column);
            movers.push(mover);
        }
        let encoding = if is_signed { Encoding::Signed } else { Encoding::ZeroOneTwo };
        for backend in Backend::available() {
            let batch =
                Batch::new(rules.shape, rules.x).with_encoding(encoding).with_backend(backend);
            let (mut cells, movers) = (before.clone(), names_movers.then_some(&movers[..]));
            assert!(batch.step(&mut cells, &played[1..], movers).is_err());
            assert!(batch.step(&mut cells, &played, Some(&[1])).is_err());
            assert_eq!(batch.step(&mut cells, &played, movers).unwrap(), expected, "{batch:?}");
            assert!(cells == after, "{batch:?}");
        }
        seen.extend(expected.into_iter().map(|found| (rows * columns > 255, found)));
    }
    assert_eq!(seen.len(), 16, "each of the eight results, on a small and on a large board");
}

#[test]
fn a_step_finds_the_turn_from_every_count_of_pieces() {
    for columns in (1..=17).chain([31, 32, 42, 127, 128]) {
        let (rules, mut before) = (rules(1, columns, columns + 1), Vec::new());
        for first in 0..=columns {
            for pieces in first..=columns {
                let cell = |at| if at < first { 1 } else { 2 * u8::from(at < pieces) };
                before.extend((0..columns).rev().map(cell));
            }
        }
        let (expected, after): (Vec<_>, Vec<_>) =
            before.chunks(columns).map(|cells| stepped(cells, rules, 0, None)).unzip();
        for backend in Backend::available() {
            let (batch, mut cells) =
                (Batch::new(rules.shape, rules.x).with_backend(backend), before.clone());
            assert_eq!(batch.step(&mut cells, &vec![0; after.len()], None).unwrap(), expected);
            assert!(cells == after.concat(), "{batch:?}");
        }
    }
}

#[test]
fn a_two_is_no_signed_cell_even_in_a_block_with_no_other_piece() {
    let (batch, mut codes) = (Batch::new(Shape::STANDARD, RunLength::FOUR), [9; BOARDS]);
    batch.with_encoding(Encoding::Signed).judge(&[2; 42 * BOARDS], &mut codes).unwrap();
    assert_eq!(codes, [Batch::INVALID; BOARDS]);
}

#[test]
fn only_the_bytes_of_columns_are_moves() {
    for (backend, left) in Backend::available().flat_map(|b| [0, b'1', 127, 254].map(|l| (b, l))) {
        let batch = Batch::new(Shape::STANDARD, RunLength::FOUR).with_backend(backend);
        for byte in 0..=u8::MAX {
            let is_column = (left..=left.saturating_add(6)).contains(&byte);
            let expected = if is_column { 4 } else { Batch::INVALID };
            let codes = batch.judge_games(&[left, byte, left], &[0..2, 1..2, 1..3], left);
            assert_eq!(codes, [expected; 3], "{byte} from {left}, {batch:?}");
        }
    }
}

#[test]
fn any_number_of_floating_pieces_and_unknown_cells_is_invalid() {
    let every_board = (0..1 << 12).map(|bits| [0, 2, 4, 6, 8, 10].map(|at| (bits >> at & 3) as u8));
    let boards: Vec<_> = every_board.collect();
    let code = |cells: &[u8; 6]| {
        let is_invalid = cells.contains(&3) || oracle::floats(cells, 2);
        if is_invalid { Batch::INVALID } else { oracle::code(cells, 2, 2) }
    };
    let (expected, rules): (Vec<_>, _) = (boards.iter().map(code).collect(), rules(3, 2, 2));
    for backend in Backend::available() {
        let batch = Batch::new(rules.shape, rules.x).with_gravity(true).with_backend(backend);
        let mut codes = vec![9; boards.len()];
        batch.judge(boards.as_flattened(), &mut codes).unwrap();
        assert_eq!(codes, expected, "{batch:?}");
    }
}
