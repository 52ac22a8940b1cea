//! What a hand needs to take a move back.

use std::sync::Arc;

use super::seats::Seats;

/// Two hands that stand alike are equal, however they came about, so every history equals every other.
#[derive(Clone, Debug)]
pub(in crate::dominoes) struct History<M> {
    pub(in crate::dominoes) deal: Arc<Seats>,
    pub(in crate::dominoes) moves: Vec<M>,
}

impl<M> History<M> {
    pub(in crate::dominoes) fn new(deal: &Seats) -> History<M> {
        History { deal: Arc::new(deal.clone()), moves: Vec::new() }
    }

    /// The deal, the moves but the last, and the last; which leaves no move in the history.
    pub(in crate::dominoes) fn rewind(&mut self) -> Option<(Seats, Vec<M>, M)> {
        let last = self.moves.pop()?;
        Some(((*self.deal).clone(), std::mem::take(&mut self.moves), last))
    }
}

impl<M> PartialEq for History<M> {
    fn eq(&self, _: &History<M>) -> bool {
        true
    }
}

impl<M> Eq for History<M> {}
