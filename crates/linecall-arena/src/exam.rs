//! The player that `grade` asks.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use linecall::connect::{Game, Rules};
use linecall_records::{Examinee, Options, Reply};

use crate::digest::digest;
use crate::entry::{Entry, What};
use crate::roster::Roster;
use crate::seat::Seat;

struct Exam {
    roster: Roster,
    asked: AtomicU64,
}

impl fmt::Debug for Exam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.roster.players[0].name)
    }
}

impl Examinee for Exam {
    /// Each position is a game of its own, so the player is loaded anew for it.
    fn reply(&self, game: &Game, stop: &AtomicBool) -> Result<Reply, String> {
        let id = (self.asked.fetch_add(1, Relaxed) + 1).to_string();
        Seat::new(&self.roster, 0, &id, digest(game.board().cells())).reply(game, stop)
    }
}

/// A player's name, and why it failed its trial.
type FailedTrial = [String; 2];

/// The player for [`linecall_records::PlayOptions::examinee`]; and its name with what is wrong, if a
/// program fails a trial move.
///
/// # Errors
///
/// If it cannot be started.
pub fn examinee(
    entry: Entry,
    options: &Options,
    stop: &AtomicBool,
) -> Result<(Arc<dyn Examinee>, Option<FailedTrial>), String> {
    let is_function = matches!(entry.what, What::Function(..));
    let roster = Roster::new(vec![entry], options)?;
    let start = Game::new(Rules::new(options.boards.shape, options.boards.x));
    let failure = if is_function { None } else { roster.try_out(0, &start, stop)? };
    let note = failure.map(|failure| [roster.players[0].name.clone(), failure]);
    Ok((Arc::new(Exam { roster, asked: AtomicU64::new(0) }), note))
}
