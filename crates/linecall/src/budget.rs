//! How long a search may go on.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

/// The steps that a search may take. A plain `u64` converts to one.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    steps: u64,
    stop: Option<&'a AtomicBool>,
    deadline: Option<Instant>,
}

impl<'a> Budget<'a> {
    /// The same budget, which also runs out as soon as another thread sets this flag.
    #[must_use]
    pub fn until(self, stop: &'a AtomicBool) -> Budget<'a> {
        Budget { stop: Some(stop), ..self }
    }

    /// The same budget, which also runs out so long from now.
    #[must_use]
    pub fn within(self, time: Duration) -> Budget<'a> {
        Budget { deadline: Instant::now().checked_add(time), ..self }
    }

    pub(crate) fn steps(self) -> u64 {
        self.steps
    }

    pub(crate) fn is_spent_by(self, steps: u64) -> bool {
        steps >= self.steps
            || self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl From<u64> for Budget<'_> {
    fn from(steps: u64) -> Self {
        Budget { steps, stop: None, deadline: None }
    }
}
