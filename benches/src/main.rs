//! The in-memory benchmarks. `run.py` calls this, and sets its rates beside each other.
//!
//! Each line of output is a name, a tab and a rate per second. The games that the other
//! benchmarks use are written to the folder named by the first argument. If that is `solver`, it
//! times positions instead.

mod connect;
mod dominoes;
mod solver;

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A name, and some work that asserts its own answer.
type Entrant<'a> = (String, Box<dyn FnMut() + 'a>);

fn entrant<'a>(name: &str, work: impl FnMut() + 'a) -> Entrant<'a> {
    (name.into(), Box::new(work))
}

/// Prints each entrant's best rate. They run in turns, since noise on a shared machine comes in
/// spells, and only ever slows a run.
fn race<'a>(units: usize, rounds: usize, entrants: impl IntoIterator<Item = Entrant<'a>>) {
    let mut entrants: Vec<_> =
        entrants.into_iter().map(|entrant| (entrant, Duration::MAX)).collect();
    for _ in 0..rounds {
        for ((_, work), best) in &mut entrants {
            let start = Instant::now();
            work();
            *best = start.elapsed().min(*best);
        }
    }
    for ((name, _), best) in entrants {
        println!("{name}\t{}", units as f64 / best.as_secs_f64());
    }
}

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).expect("a folder for the games"));
    if folder.as_os_str() == "solver" {
        return solver::serve();
    }
    let games = connect::random_games(Default::default(), 200_000);
    connect::write_games(&games, &folder)?;
    connect::batch("7x6", &games);
    connect::batch("10x10", &connect::random_games(connect::ten_by_ten(), 50_000));
    connect::replays(&games);
    connect::reconstructions(&games[..20_000]);
    dominoes::last_valid();
    dominoes::audits();
    dominoes::longest_trains();
    Ok(())
}
