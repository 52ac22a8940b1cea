//! Work that several threads share.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::thread::{Builder, available_parallelism, scope};

/// How many cores this process may use, under its affinity and its container's quota.
pub fn cores() -> usize {
    available_parallelism().map_or(1, NonZero::get)
}

/// Runs `work` on so many threads, of which this is one, and gives what each returned.
///
/// The system may give fewer, or none, so each must take jobs until there are no more.
pub fn fan_out<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    scope(|scope| {
        let start = |_| Builder::new().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..threads).map_while(start).collect();
        let own = work();
        let others = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        others.chain([own]).collect()
    })
}
