//! The settings of games between programs, and what such a program answers.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use linecall::connect::Game;

use super::record::ForfeitCause;

/// Where the first moves of a tournament's games come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpeningSource {
    /// So many balanced ones; with 0, the empty board.
    Drawn(usize),
    /// The records at this path.
    Read(String),
}

/// The settings of `play` and `grade`.
#[derive(Clone, Debug)]
pub struct PlayOptions {
    /// The openings.
    pub openings: OpeningSource,
    /// How often each pairing plays each opening from both sides.
    pub rounds: usize,
    /// The time for each move.
    pub move_time: Duration,
    /// The bank of each player in each game, which pays for what goes over.
    pub overage: Duration,
    /// The interpreter of Python agents.
    pub python: String,
    /// Whether only the first player meets the others.
    pub is_gauntlet: bool,
    /// Which part of the games to play, from 0, and of how many.
    pub shard: [usize; 2],
    /// The player that `grade` asks.
    pub examinee: Option<Arc<dyn Examinee>>,
}

impl Default for PlayOptions {
    fn default() -> PlayOptions {
        PlayOptions {
            openings: OpeningSource::Drawn(10),
            rounds: 1,
            move_time: Duration::from_secs(2),
            overage: Duration::from_secs(60),
            python: "python3".into(),
            is_gauntlet: false,
            shard: [0, 1],
            examinee: None,
        }
    }
}

/// What came of asking a player for a move.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// The column that it named, legal or not.
    pub column: Option<i64>,
    /// Why it forfeits, if it does. Else the column is legal.
    pub forfeit: Option<ForfeitCause>,
    /// After a forfeit, the end of what it wrote.
    pub log: Option<String>,
    /// The time that it is charged.
    pub time: Duration,
}

/// A player that is asked about unrelated positions, from any thread.
pub trait Examinee: Debug + Send + Sync {
    /// Its move in an unfinished game.
    ///
    /// # Errors
    ///
    /// A sentence, if it could not be asked through no fault of its own.
    fn reply(&self, game: &Game, stop: &AtomicBool) -> Result<Reply, String>;
}
