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

// Each module imports only those above it.
pub mod limits;

mod model;

mod source;

mod syntax;

mod notation;

mod fields;

mod formats;

mod detect;

mod verbs;

mod report;

mod run;

mod compat;

pub use compat::{
    Event, Finding, Render, Run, View, error_members, json_line, json_members, read_tile,
};
pub use model::arrangement::LayoutPicture;
pub use model::datum::Datum;
pub use model::layout::{Layout, Pad};
pub use model::note::Note;
pub use model::options::{BoardOptions, Format, Options, SolveOptions, Task, TileOptions};
pub use model::picture::{BoardPicture, Picture, TrainPicture};
pub use model::place::Place;
pub use model::problem::{Excerpt, Problem};
pub use model::request::InPlace;
pub use model::roles::RoleMap;
pub use model::status::Status;
pub use model::summary::Summary;
pub use model::symbols::{Order, Symbols};
pub use model::tournament::{Played, Results, Standing, Tournament};
pub use model::words::printable;
pub use notation::axes::BoardAxes;
pub use report::csv::CsvRow;
pub use report::earlier::EarlierOutput;
pub use report::html::{Page, PageGame};
pub use report::json::JsonLine;
#[cfg(feature = "arrow")]
pub use report::parquet::ParquetWriter;
pub use report::svg::{numbered_svg, svg};
#[cfg(feature = "arrow")]
pub use report::table::{ReportTable, TableRow};
pub use report::terminal::text;
pub use report::totals::{totals_in_words, totals_table};
pub use run::call::{Call, Detail};
pub use run::one::Answer;
pub use run::referee::Referee;
pub use source::input::Input;
pub use source::sieve::UNFINISHED_PREFIX;
pub use verbs::ruling::{Report, Ruling};

/// The typed report of each verb, which serialises to its line of JSON Lines.
pub mod reports {
    pub use crate::verbs::connect_audit::GameAudit;
    pub use crate::verbs::connect_convert::{OwnGame, OwnSnapshot};
    pub use crate::verbs::connect_judge::{BoardVerdict, LineReport};
    pub use crate::verbs::connect_reconstruct::BoardReconstruction;
    pub use crate::verbs::connect_review::{BlunderReport, GameReview};
    pub use crate::verbs::connect_solve::PositionValue;
    pub use crate::verbs::dominoes_audit::{HandAudit, HandFault};
    pub use crate::verbs::dominoes_convert::{Mention, OwnHand, OwnMove, OwnResult, OwnRound};
    pub use crate::verbs::dominoes_judge::TileVerdict;
    pub use crate::verbs::dominoes_reconstruct::{LongestTrain, TrainReconstruction};
    pub use crate::verbs::ruling::FaultReport;
}
