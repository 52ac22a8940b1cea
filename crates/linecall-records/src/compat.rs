//! The interface of release 0.1.0, as a thin layer over [`Referee`]. Its reports have the fields
//! of that release.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use linecall::dominoes::Tile;

use crate::formats::FORMATS;
use crate::model::options::{Format, Options, Task};
use crate::model::picture::Picture;
use crate::model::place::Place;
use crate::model::problem::Problem;
use crate::model::roles::Game;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::notation::tiles;
use crate::report::json::{ErrorReport, to_json};
use crate::run::call::{Call, Detail};
use crate::run::referee::Referee;
use crate::source::input::Input;
use crate::syntax::value::{Object, Value};
use crate::verbs::ruling::Ruling;

mod sealed {
    pub trait Sealed {}
}

/// The verdict on one record, with its fields as JSON. [`Ruling`] has them typed.
pub trait Finding: sealed::Sealed {
    /// How the record fares.
    fn status(&self) -> Status;

    /// The value of each of [`Task::fields`], as JSON.
    fn fields(&self) -> Vec<String>;

    /// The verdict for a person, in a sentence or a few. It counts from 1, and is safe to print.
    fn account(&self) -> Vec<String>;

    /// The board or the train that shows it.
    fn picture(&self) -> Picture;
}

struct Ruled<'a>(Task, &'a dyn Ruling);

impl sealed::Sealed for Ruled<'_> {}

impl Finding for Ruled<'_> {
    fn status(&self) -> Status {
        self.1.status()
    }

    fn fields(&self) -> Vec<String> {
        self.1
            .report()
            .fields()
            .into_iter()
            .take(self.0.fields().len())
            .map(|(_, value)| to_json(value))
            .collect()
    }

    fn account(&self) -> Vec<String> {
        self.1.account()
    }

    fn picture(&self) -> Picture {
        self.1.picture()
    }
}

/// Turns a finding into what the caller wants of it, or into nothing.
pub type Render = dyn Fn(&dyn Finding) -> Option<String> + Send + Sync;

/// What a [`Run`] reports of the records that it can read. Only [`View::Each`] computes evidence.
#[derive(Clone)]
#[non_exhaustive]
pub enum View {
    /// Nothing but the totals.
    Summary,
    /// A judge's integers, as [`Event::Codes`].
    Codes,
    /// Whatever this makes of each finding, as [`Event::Verdict`]. It runs on the worker threads.
    Each(Arc<Render>),
}

impl View {
    /// Shorthand for [`View::Each`].
    pub fn each(render: impl Fn(&dyn Finding) -> Option<String> + Send + Sync + 'static) -> View {
        View::Each(Arc::new(render))
    }
}

/// One result of a [`Run`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// What the view made of a record.
    Verdict(Place, String),
    /// Some records' integers, one a line, with `?` for an unreadable record.
    Codes(String),
    /// A record, or the rest of a source, could not be read.
    Unreadable(Place, Problem),
    /// A source's name, and a remark on how it was read.
    Note(Arc<str>, String),
}

/// A [`Referee`] whose verdicts are text.
pub struct Run(Referee<String>);

impl Run {
    /// Prepares a run, and reads nothing yet.
    pub fn new(inputs: Vec<Input>, options: Options, view: View) -> Run {
        let task = options.task;
        let detail = match view {
            View::Summary => Detail::Totals,
            View::Codes => Detail::Codes,
            View::Each(render) => Detail::each(move |ruling| render(&Ruled(task, ruling))),
        };
        Run(Referee::new(inputs, options, detail))
    }

    /// Rules on some more records; `None` once there are no more.
    pub fn next_events(&mut self) -> Option<Vec<Event>> {
        let event = |call| match call {
            Call::Verdict(place, text) => Event::Verdict(place, text),
            Call::Codes(codes) => Event::Codes(codes),
            Call::Unreadable(place, problem) => Event::Unreadable(place, problem),
            Call::Note(source, note) => Event::Note(source, note.text().into()),
        };
        Some(self.0.next_calls()?.into_iter().map(event).collect())
    }

    /// A flag that ends the run when it is set, even in the middle of a search.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.0.stop_flag()
    }

    /// The totals so far.
    pub fn summary(&self) -> &Summary {
        self.0.summary()
    }
}

impl Task {
    /// The names of the fields of a [`Finding`], in the order of reports.
    pub fn fields(self) -> &'static [&'static str] {
        &self.verb().fields[..self.verb().first_fields]
    }
}

impl Format {
    /// The formats that a task reads, by name.
    pub fn for_task(task: Task) -> &'static [(&'static str, Format)] {
        static BY_GAME: [OnceLock<Vec<(&str, Format)>>; 2] = [const { OnceLock::new() }; 2];
        let game = task.verb().subject.game();
        BY_GAME[usize::from(game == Game::Dominoes)].get_or_init(|| {
            let rows = FORMATS.iter().filter(|row| row.games.contains(&game));
            rows.flat_map(|row| row.names.iter().map(|&name| (name, row.format))).collect()
        })
    }

    /// The format of this name, if the task reads it.
    pub fn named(name: &str, task: Task) -> Option<Format> {
        Format::for_task(task).iter().find(|(known, _)| *known == name).map(|&(_, format)| format)
    }
}

impl Options {
    /// As [`Options::with_settings`], from a JSON object.
    ///
    /// # Errors
    ///
    /// If it is no such object, or a setting has a value that it cannot have.
    pub fn with_json(self, settings: &str) -> Result<Options, Problem> {
        self.with_members(&Object::parse(settings)?)
    }
}

/// One tile of any set, written as a record in JSON may write it: `64`, `"6-4"` or `[6, 4]`.
///
/// # Errors
///
/// If it is anything else.
pub fn read_tile(json: &str) -> Result<Tile, Problem> {
    tiles::tile_of(Value::json("tile", json), tiles::largest_set())
}

/// The members of a finding's JSON object, for [`json_line`].
pub fn json_members(task: Task, finding: &dyn Finding) -> String {
    let members = task
        .fields()
        .iter()
        .zip(finding.fields())
        .map(|(name, value)| format!("\"{name}\":{value}"));
    members.collect::<Vec<_>>().join(",")
}

/// The member of an unreadable record's JSON object, for [`json_line`].
pub fn error_members(problem: &Problem) -> String {
    format!("\"error\":{}", to_json(&ErrorReport::from(problem)))
}

/// A record's whole object. Its place is known only after its finding is made, and so is added here.
pub fn json_line(place: &Place, members: &str) -> String {
    format!(r#"{{"source":{},"record":{},{members}}}"#, to_json(&*place.source), place.record)
}
