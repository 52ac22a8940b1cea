//! A board that fair play reached is never refused, and a reconstruction replays to its board.
#![no_main]

use linecall::connect::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[rows, columns, x, ref drops @ ..] = data else { return };
    let [rows, columns, x] = [rows, columns, x].map(|byte| usize::from(byte % 10 + 1));
    let rules = Rules::new(Shape::new(rows, columns).unwrap(), RunLength::new(x).unwrap());
    let (mut fair, mut any) = (Game::new(rules), Board::empty(rules.shape));
    for &drop in drops {
        let column = usize::from(drop / 2) % columns;
        let _ = fair.play(column);
        let _ = any.drop_piece(column, Player::First.after(drop.into()));
    }
    for (board, is_fair) in [(fair.board(), true), (&any, false)] {
        match reconstruct(board, rules.x, Starter::Either, 20_000) {
            Reconstruction::Reachable { first, moves } => {
                let mut game = Game::new(rules.starting_with(first));
                assert!(moves.into_iter().all(|column| game.play(column).is_ok()));
                assert_eq!(game.board(), board);
            }
            Reconstruction::Unreachable(why) => assert!(!is_fair, "{why:?}"),
            Reconstruction::Undecided => {}
        }
    }
});
