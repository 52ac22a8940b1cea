//! Times the solver for `solver.py`, which sets it beside a peer.
//!
//! Each line of input is `standard` or `any-size`, the threads, and a game. Each line of output is
//! its score and the seconds that it took, with the table cleared beforehand.

use std::time::Instant;

use linecall::connect::{Code, Game, Rules, Solver};

pub(crate) fn serve() -> std::io::Result<()> {
    let mut solvers = std::collections::HashMap::new();
    for line in std::io::stdin().lines() {
        let line = line?;
        let (setup, moves) = line.rsplit_once(' ').expect("a setup and a game");
        let solver = solvers.entry(setup.to_owned()).or_insert_with(|| {
            let (code, threads) = setup.split_once(' ').expect("the code and the threads");
            let code = if code == "standard" { Code::Fastest } else { Code::AnySize };
            Solver::new()
                .with_book(None)
                .with_code(code)
                .with_threads(threads.parse().expect("a number"))
        });
        let mut game = Game::new(Rules::default());
        for digit in moves.bytes() {
            game.play(usize::from(digit - b'1')).expect("a legal move");
        }
        solver.clear();
        let start = Instant::now();
        let score = solver.score(&game, u64::MAX).expect("a score");
        println!("{score} {}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
