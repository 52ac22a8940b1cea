//! Tells where the games end, in a table with one move a row.

use std::collections::HashSet;

use crate::model::words::quote;

/// How many games back a key is remembered, which bounds the memory.
const REMEMBERED: usize = 1 << 12;

#[derive(Default)]
pub(super) struct GameKeys {
    current: String,
    seen: HashSet<String>,
    doubt: Option<String>,
}

impl GameKeys {
    /// A row with a blank key belongs to the game above it, as in a sheet that a person fills in.
    pub(super) fn starts_game(&mut self, key: &str) -> bool {
        if key.is_empty() || key == self.current {
            return false;
        }
        if self.seen.len() == REMEMBERED {
            self.seen.clear();
        }
        if !self.seen.insert(key.into()) && self.doubt.is_none() {
            let game = quote(key);
            self.doubt = Some(format!(
                "the rows of game {game} do not stand together, and were read as several games; sort them"
            ));
        }
        key.clone_into(&mut self.current);
        true
    }

    /// A warning, if the rows of some game were found apart.
    pub(super) fn doubt(&self) -> Option<String> {
        self.doubt.clone()
    }
}
