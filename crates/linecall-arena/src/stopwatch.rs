//! The time that a process takes for a move, less what it spent waiting for a core.
//!
//! Linux counts both for each thread. Elsewhere nothing is taken off.

use std::collections::HashMap;
use std::fs::{read_dir, read_to_string};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A shorter move is not worth the reading of those counts.
pub(crate) const SHORT_MOVE: Duration = Duration::from_millis(5);

/// So many processes of one player are looked at.
const MOST_PROCESSES: usize = 256;

/// For each thread, the nanoseconds that it has run and that it has waited to.
type Threads = HashMap<PathBuf, [u64; 2]>;

pub(crate) struct Stopwatch {
    process: u32,
    start: Instant,
    /// When the counts were first read, and what they were.
    baseline: Option<(Duration, Threads)>,
}

/// Those of a process and its descendants.
fn threads_of(process: u32) -> Threads {
    let (mut threads, mut processes) = (Threads::new(), vec![process.to_string()]);
    for _ in 0..MOST_PROCESSES {
        let Some(process) = processes.pop() else { break };
        for thread in read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let read = |file| read_to_string(thread.path().join(file)).unwrap_or_default();
            processes.extend(read("children").split_whitespace().map(String::from));
            let counts = read("schedstat");
            let mut counts = counts.split(' ').map(|count| count.parse().unwrap_or(0));
            threads.insert(thread.path(), [(); 2].map(|()| counts.next().unwrap_or(0)));
        }
    }
    threads
}

impl Stopwatch {
    pub(crate) fn start(process: u32) -> Stopwatch {
        Stopwatch { process, start: Instant::now(), baseline: None }
    }

    /// The time on the wall. The first call after a short move's time starts the count of waiting.
    pub(crate) fn elapsed(&mut self) -> Duration {
        let elapsed = self.start.elapsed();
        if elapsed >= SHORT_MOVE {
            self.baseline.get_or_insert_with(|| (elapsed, threads_of(self.process)));
        }
        elapsed
    }

    /// It is never less than all the threads ran, so a player gains nothing by crowding itself.
    pub(crate) fn charge(&self) -> Duration {
        let elapsed = self.start.elapsed();
        let Some((unwatched, before)) = &self.baseline else { return elapsed };
        let (mut run, mut waited) = (0, 0);
        for (thread, now) in threads_of(self.process) {
            let then = before.get(&thread).copied().unwrap_or_default();
            run += now[0].saturating_sub(then[0]);
            waited = now[1].saturating_sub(then[1]).max(waited);
        }
        let least = (*unwatched + Duration::from_nanos(run)).min(elapsed);
        elapsed.saturating_sub(Duration::from_nanos(waited)).max(least)
    }
}
