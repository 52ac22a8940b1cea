//! The handle of a verb.

/// A game and a verb, such as [`Task::ConnectAudit`]. [`Task::ALL`] lists them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Task(pub(crate) u8);

impl Task {
    /// Its place in [`Task::ALL`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}
