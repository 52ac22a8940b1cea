//! Tournaments and grades.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;

use linecall_arena::{Event, Output, PlayedGame};
use linecall_records::{Graded, Grades, Task};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::bad_setting;
use crate::options::options;
use crate::players::{Examinee, Given, entry, warn};
use crate::results::{Evidence, Origin, of_ruling};
use crate::waiting::receive;

/// What the thread of a tournament tells the one that called it.
enum Message {
    Note(String, String),
    Start(usize, usize),
    /// With whether it is new.
    Game(Box<PlayedGame>, bool),
    Replaced,
    End(Result<(), String>),
}

impl From<Event<'_>> for Message {
    fn from(event: Event<'_>) -> Message {
        match event {
            Event::Note(about, note) => Message::Note(about.into(), note.into()),
            Event::Start(done, all) => Message::Start(done, all),
            Event::Game(game) => Message::Game(game.clone().into(), true),
            Event::Earlier(game) => Message::Game(game.clone().into(), false),
            Event::Replaced => Message::Replaced,
        }
    }
}

type Record<'py> = (Bound<'py, PyDict>, Evidence);

fn record<'py>(py: Python<'py>, game: &PlayedGame) -> PyResult<Record<'py>> {
    let ruling =
        game.ruling(Task::ConnectConvert).ok_or_else(|| bad_setting("a game is faulty"))?;
    let origin =
        Origin { source: &PyString::new(py, ""), record: 0, id: Some(&game.id), line: None };
    let (fields, evidence) = of_ruling(Task::ConnectConvert, ruling, &origin)?;
    fields.set_item("seconds", &game.seconds)?;
    fields.set_item("log", &game.log)?;
    Ok((fields, evidence))
}

/// Every game, in the order in which they ended. `progress` is told how many are played, of how many.
#[pyfunction]
pub(crate) fn play_games<'py>(
    players: Vec<Given<'py>>,
    settings: &Bound<'py, PyDict>,
    progress: Option<&Bound<'py, PyAny>>,
    output: Option<PathBuf>,
    is_forced: bool,
) -> PyResult<Vec<Record<'py>>> {
    let (py, options) = (settings.py(), options(Task::ConnectPlay, settings)?);
    let entries = players.into_iter().map(entry).collect::<PyResult<_>>()?;
    let output = output.map(|path| Output { path, is_forced, force_word: "force=True" });
    let (stop, (sender, mut receiver)) = (Arc::new(AtomicBool::new(false)), channel());
    let flag = stop.clone();
    std::thread::Builder::new().spawn(move || {
        let tell = |event: Event<'_>| sender.send(event.into()).map_err(|error| error.to_string());
        let outcome = linecall_arena::play(entries, &options, output, &flag, &tell);
        sender.send(Message::End(outcome.map(drop))).ok()
    })?;

    let (mut games, mut count) = (Vec::new(), (0, 0));
    let mut follow = || loop {
        match receive(py, &mut receiver)?.unwrap_or(Message::End(Err("the run failed".into()))) {
            Message::Note(about, note) => warn(py, &about, &note)?,
            Message::Start(done, all) => count = (done, all),
            Message::Game(game, is_new) => {
                games.push(record(py, &game)?);
                count.0 += usize::from(is_new);
                progress.filter(|_| is_new).map(|tell| tell.call1(count)).transpose()?;
                py.check_signals()?;
            }
            Message::Replaced => games.clear(),
            Message::End(outcome) => return outcome.map_err(bad_setting),
        }
    };
    follow().inspect_err(|_| stop.store(true, Relaxed)).map(|()| games)
}

#[pyfunction]
pub(crate) fn examinee(player: Given<'_>, settings: &Bound<'_, PyDict>) -> PyResult<Examinee> {
    Examinee::start(player, options(Task::ConnectGrade, settings)?)
}

/// A row for each phase of some grades, and one for all.
#[pyfunction]
pub(crate) fn grade_rows<'py>(reports: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let mut grades = Grades::default();
    for report in reports.try_iter()? {
        grades.add(&pythonize::depythonize::<Graded>(&report?)?);
    }
    Ok(pythonize::pythonize(reports.py(), &grades.rows())?)
}
