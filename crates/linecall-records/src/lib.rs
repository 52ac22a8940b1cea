//! Reads records of Connect X and dominoes in the forms that people have them, and rules on each.
//!
//! A [`Referee`] reads files and streams, on any number of threads. It accounts for all of its
//! input: each record gets a [`Ruling`] or a [`Problem`], and what was assumed gets a [`Note`].
//! [`Options::rule_on`] does the same for one record in memory.
//!
//! ```
//! use linecall_records::{Call, Detail, Input, Options, Referee, Task};
//!
//! let input = Input::bytes("games", "id,history\ng1,4455667\ng2,12121212\n");
//! let mut options = Options::new(Task::ConnectAudit);
//! options.map_role("moves", "history")?;
//! let detail = Detail::each(|ruling| Some(ruling.account().join(" ")));
//! let mut referee = Referee::new(vec![input], options, detail);
//! while let Some(calls) = referee.next_calls() {
//!     for call in calls {
//!         if let Call::Verdict(place, text) = call {
//!             println!("{}: {text}", place.id.unwrap_or_default());
//!         }
//!     }
//! }
//! assert_eq!((referee.summary().records(), referee.summary().faulty()), (2, 1));
//! # Ok::<(), linecall_records::Problem>(())
//! ```
//!
//! What this example uses is stable. The rest of the crate serves linecall's own front ends, and
//! may change in any release.
//!
//! The feature `files` reads paths, archives, workbooks and compressed streams, and `arrow` adds
//! Parquet and Arrow. Without them the crate has no C code, and on one thread it starts no other.

#![cfg_attr(not(feature = "files"), allow(dead_code, reason = "some parts serve only files"))]
#![cfg_attr(
    feature = "slim",
    allow(unused, unreachable_pub, reason = "some parts serve only runs")
)]

// Each module imports only those above it.
pub mod limits;
mod thresholds;

mod model;

mod source;

mod syntax;

mod notation;

mod schema;

mod fields;

mod formats;

mod detect;

mod verbs;

mod report;

mod trial;

mod run;

pub use model::arrangement::LayoutPicture;
pub use model::datum::Datum;
pub use model::form::Form;
pub use model::game::Game;
pub use model::game_options::{BoardOptions, TileOptions};
pub use model::grades::{GradeRow, Graded, Grades};
pub use model::layout::{Layout, Pad};
pub use model::note::Note;
pub use model::options::{Format, Options, SolveOptions};
pub use model::picture::{BoardPicture, Picture, TrainPicture};
pub use model::place::Place;
pub use model::play::{Examinee, OpeningSource, PlayOptions, Reply};
pub use model::problem::{Excerpt, Problem};
pub use model::record::ForfeitCause;
pub use model::remedy::{Change, Wording};
pub use model::request::InPlace;
pub use model::review_budget::steps_for_a_position;
pub use model::roles::RoleMap;
pub use model::setting::{Setting, Takes};
pub use model::shares::Share;
pub use model::status::Status;
pub use model::summary::Summary;
pub use model::symbols::{Order, Symbols};
pub use model::task::Task;
pub use model::tournament::{Played, Results, Standing, Tournament};
pub use model::words::{count, listed, printable, quote, quoted_lines};
pub use notation::axes::BoardAxes;
pub use report::csv::CsvRow;
#[cfg(feature = "files")]
pub use report::earlier::EarlierOutput;
#[cfg(not(feature = "slim"))]
pub use report::html::{Page, PageGame};
pub use report::json::JsonLine;
#[cfg(feature = "arrow")]
pub use report::parquet::ParquetWriter;
pub use report::sample::write_sample;
pub use report::svg::{numbered_svg, svg};
#[cfg(feature = "arrow")]
pub use report::table::{ReportTable, TableRow};
pub use report::terminal::text;
pub use report::totals::{grades_table, standings_table, totals_in_words, totals_table};
pub use run::call::{Call, Detail};
pub use run::explanation::{Explanation, explain};
pub use run::one::Answer;
#[cfg(not(feature = "slim"))]
pub use run::referee::Referee;
pub use run::sample::Sample;
pub use run::threads::{cores, fan_out};
#[cfg(feature = "files")]
pub use source::files::sieve::UNFINISHED_PREFIX;
pub use source::input::Input;
pub use verbs::flags::SEARCH;
pub use verbs::reports;
pub use verbs::ruling::{Report, Ruling};
