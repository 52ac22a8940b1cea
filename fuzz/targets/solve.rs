//! The solver against a naive minimax, on the last cells of a board of any size.
#![no_main]

#[allow(dead_code)]
#[path = "../../crates/linecall/tests/rules/connect/minimax.rs"]
mod minimax;
#[allow(dead_code)]
#[path = "../../crates/linecall/tests/rules/connect/oracle.rs"]
mod oracle;

use linecall::connect::{Code, Game, Player, Rules, RunLength, Shape, Solver};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [rows, columns, x, options, choices @ ..] = data else { return };
    let (rows, columns, x) =
        (1 + usize::from(rows % 12), 1 + usize::from(columns % 14), 1 + usize::from(x % 6));
    let first = if options & 1 == 0 { Player::First } else { Player::Second };
    let mut game = Game::new(
        Rules::new(Shape::new(rows, columns).unwrap(), RunLength::new(x).unwrap())
            .starting_with(first),
    );
    // Each byte chooses a column, or the next one that does not end the game.
    for &choice in choices {
        let order = (0..columns).map(|step| (usize::from(choice) + step) % columns);
        order.into_iter().any(|column| {
            game.play(column).is_ok() && (game.result().is_none() || game.undo().is_none())
        });
    }
    if game.empty_cells() > 10 || game.legal_columns().count() > 6 {
        return;
    }
    let code = [Code::Fastest, Code::AnySize, Code::Portable][usize::from(options / 2 % 3)];
    let solver = Solver::new().with_memory(0).with_code(code);
    let moves = minimax::Minimax::new(columns, x)
        .moves(game.board().cells(), game.to_move().unwrap().number());
    let (score, plies) = moves.iter().flatten().copied().max().unwrap();
    let best = minimax::most_central(&moves, |found| found == score);
    for budget in [0, u64::from(options / 8)] {
        let inquiry = solver.inquiry(budget);
        for [least, most] in [inquiry.weak_bounds(&game), inquiry.bounds(&game)].map(Option::unwrap)
        {
            assert!((least..=most).contains(&score), "{least}..{most}");
        }
    }
    let found = solver.solve(&game, u64::MAX).map(|found| (found.score, found.plies, found.column));
    let is_provable = Solver::can_search(game.rules().shape) || plies <= 3;
    assert!(found == Some((score, plies, best)) || found.is_none() && !is_provable, "{found:?}");
});
