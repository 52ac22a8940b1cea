//! The in-memory benchmarks. `run.py` calls this, and sets its rates beside each other.
//!
//! Each line of output is a name, a tab and a rate per second. The games that the other
//! benchmarks use are written to the folder named by the first argument.

mod connect;
mod dominoes;

use std::path::PathBuf;
use std::time::Instant;

/// Prints the best rate of some runs, since noise on a shared machine only ever slows one.
fn measure<T>(name: &str, units: usize, runs: usize, mut work: impl FnMut() -> T) -> T {
    let mut timed = || {
        let start = Instant::now();
        let answer = std::hint::black_box(work());
        (start.elapsed(), answer)
    };
    let (time, answer) = (0..runs).map(|_| timed()).min_by_key(|run| run.0).expect("a run");
    println!("{name}\t{}", units as f64 / time.as_secs_f64());
    answer
}

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).expect("a folder for the games"));
    let games = connect::random_games(Default::default(), 200_000);
    connect::write_games(&games, &folder)?;
    connect::batch("7x6", &games);
    connect::batch("10x10", &connect::random_games(connect::ten_by_ten(), 50_000));
    connect::replays(&games);
    connect::reconstructions(&games[..20_000]);
    dominoes::last_valid();
    dominoes::longest_trains();
    Ok(())
}
