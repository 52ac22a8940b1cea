//! Reads records of Connect X and dominoes in the forms that people have them, and rules on each.
//!
//! Data flows one way: `input` turns files into chunks of whole records, `read` turns those into
//! checked values, `rule` asks the `linecall` crate for a [`Finding`], and [`Run`] puts the
//! results back in order.
//!
//! ```
//! use linecall_records::{Event, Input, Options, Run, Task, View};
//!
//! let input = Input::bytes("games", "4455667\n12121212\n");
//! let view = View::each(|finding| Some(finding.account().join(" ")));
//! let mut run = Run::new(vec![input], Options::new(Task::ConnectAudit), view);
//! while let Some(events) = run.next_events() {
//!     for event in events {
//!         if let Event::Verdict(place, text) = event {
//!             println!("game {}: {text}", place.record);
//!         }
//!     }
//! }
//! assert_eq!((run.summary().records(), run.summary().faulty()), (2, 1));
//! ```

mod input;
pub mod limits;
mod options;
mod problem;
mod read;
mod rule;
mod run;
mod show;
mod summary;

pub use input::{InPlace, Input};
pub use options::{BoardOptions, Format, Options, Order, Symbols, Task, TileOptions};
pub use problem::{Excerpt, Problem};
pub use read::dominoes::read_tile;
pub use rule::{Finding, Status};
pub use run::{Event, Place, Render, Run, View};
pub use show::json::{error_members, json_line, json_members};
pub use show::picture::{BoardPicture, Picture, TrainPicture};
pub use show::svg::svg;
pub use show::terminal::text;
pub use show::words::printable;
pub use summary::Summary;
