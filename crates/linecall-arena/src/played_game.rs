//! A game as it is written.

use std::sync::atomic::AtomicBool;

use linecall_records::{Datum, Options, Ruling, Status, Task};
use serde::{Deserialize, Serialize};

/// A line of the file of games: what `convert` writes, and then how the game went.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct PlayedGame {
    /// Its place in the schedule, from 1.
    pub id: String,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) x: usize,
    pub(crate) first: u8,
    /// The last is illegal if a player forfeited by it.
    pub(crate) moves: Vec<i64>,
    pub(crate) players: [String; 2],
    pub(crate) winner: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) forfeit: Option<String>,
    pub(crate) given_moves: usize,
    /// What each move was charged, which is 0 for one that was given.
    pub seconds: Vec<f64>,
    /// After a forfeit, the end of what the player wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<String>,
    /// A digest of all that decides which games are played, and how.
    pub(crate) settings: String,
}

impl PlayedGame {
    /// Its line, with the line end.
    pub fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    /// What a verb makes of it, unless that finds a fault.
    pub fn ruling(&self, task: Task) -> Option<Box<dyn Ruling>> {
        let number = |number: usize| Datum::Integer(number as i64);
        let fields = [
            ("rows", number(self.rows)),
            ("columns", number(self.columns)),
            ("x", number(self.x)),
            ("first", number(self.first.into())),
            ("moves", Datum::Integers(self.moves.clone())),
            ("players", Datum::List(self.players.clone().map(Datum::Text).into())),
            ("winner", number(self.winner.into())),
            ("forfeit", self.forfeit.clone().map_or(Datum::Null, Datum::Text)),
            ("given_moves", number(self.given_moves)),
        ];
        let record = Datum::Fields(fields.map(|(name, value)| (name.into(), value)).into());
        let ruling = Options::new(task).rule_on(&record, &AtomicBool::new(false)).ruling;
        ruling.ok().filter(|ruling| ruling.status() == Status::Clean)
    }
}
