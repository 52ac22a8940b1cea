//! Times the solver for `solver.py`, which sets it beside a peer. It is also built with the released crate.
//!
//! Each line of input is `standard`, `any-size` or `columns`; the threads, rows, columns and X; and
//! a game as digits from 0. Each line of output is its score, or with `columns` that of each column
//! by the book, and the seconds that it took with the table cleared beforehand.

use std::time::Instant;

use linecall::connect::{Book, Code, Game, Rules, RunLength, Shape, Solver};

pub(crate) fn serve() -> std::io::Result<()> {
    let mut solvers = std::collections::HashMap::new();
    for line in std::io::stdin().lines() {
        let line = line?;
        let (setup, moves) = line.rsplit_once(' ').expect("a setup and a game");
        let (kind, numbers) = setup.split_once(' ').expect("a kind and its numbers");
        let numbers = Vec::from_iter(numbers.split(' ').map(|it| it.parse().expect("a number")));
        let [threads, rows, columns, x] = numbers[..] else { panic!("expected four numbers") };
        let solver = solvers.entry((kind.to_owned(), threads)).or_insert_with(|| {
            let code = if kind == "any-size" { Code::AnySize } else { Code::Fastest };
            let book = (kind == "columns").then_some(Book::STANDARD);
            Solver::new().with_book(book).with_code(code).with_threads(threads)
        });
        let shape = Shape::new(rows, columns).expect("a size");
        let mut game = Game::new(Rules::new(shape, RunLength::new(x).expect("an X")));
        for digit in moves.bytes() {
            game.play(usize::from(digit - b'0')).expect("a legal move");
        }
        solver.clear();
        let (start, inquiry) = (Instant::now(), solver.inquiry(u64::MAX));
        let scores = match kind {
            "columns" => inquiry.column_scores(&game).expect("the scores"),
            _ => vec![inquiry.score(&game)],
        };
        let seconds = start.elapsed().as_secs_f64();
        scores.into_iter().flatten().for_each(|score| print!("{score} "));
        println!("{seconds}");
    }
    Ok(())
}
