//! Runs games of Connect X between programs, for linecall's own front ends. Any release may change it.
//!
//! Players run with the user's rights: this is no sandbox. An error is a sentence for the user.

// Each module imports only those above it.
mod digest;

#[cfg(unix)]
mod stopwatch;

#[cfg(unix)]
mod warden;

#[cfg_attr(not(unix), path = "no_process.rs")]
mod process;

mod yardstick;

mod entry;

mod submission;

mod roster;

mod seat;

mod exam;

mod openings;

mod schedule;

mod played_game;

mod games_file;

mod tournament;

pub use entry::{Entry, Function};
pub use exam::examinee;
pub use games_file::Output;
pub use played_game::PlayedGame;
pub use roster::RUNNER;
pub use tournament::{Event, play};
