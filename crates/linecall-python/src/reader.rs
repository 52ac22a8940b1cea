//! A run of `linecall-records`, a wave of events at a time.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use linecall_records::{
    Event, Format, InPlace, Input, Options, Run, Task, View, error_members, json_line, json_members,
};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::{bad_setting, unreadable};

/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

pub(crate) fn options(task: Task, settings: &str) -> PyResult<Options> {
    Options::new(task).with_json(settings).map_err(unreadable)
}

fn task_named(name: &str) -> PyResult<Task> {
    Ok(match name {
        "connect judge" => Task::ConnectJudge,
        "connect audit" => Task::ConnectAudit,
        "connect reconstruct" => Task::ConnectReconstruct,
        "dominoes judge" => Task::DominoesJudge,
        "dominoes audit" => Task::DominoesAudit,
        "dominoes reconstruct" => Task::DominoesReconstruct,
        "dominoes longest" => Task::DominoesLongest,
        _ => return Err(bad_setting(format!("there is no task {name}"))),
    })
}

/// Files and folders, or one record as text.
#[derive(FromPyObject)]
enum Sources {
    InPlace(String),
    Paths(Vec<PathBuf>),
}

#[pyclass(module = "linecall._native")]
pub(crate) struct Reader {
    /// `None` once it is spent or interrupted.
    run: Mutex<Option<Run>>,
    may_take_long: bool,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(
        task: &str,
        sources: Sources,
        settings: &str,
        format: Option<&str>,
        threads: usize,
        budget: Option<u64>,
    ) -> PyResult<Reader> {
        let task = task_named(task)?;
        let mut options = options(task, settings)?;
        let format_named = |name| {
            let names: Vec<_> = Format::for_task(task).iter().map(|&(name, _)| name).collect();
            Format::named(name, task)
                .ok_or_else(|| bad_setting(format!("format: expected one of {}", names.join(", "))))
        };
        (options.format, options.threads) = (format.map(format_named).transpose()?, threads);
        if let Some(budget) = budget {
            (options.boards.budget, options.tiles.budget) = (budget, budget);
        }
        let may_take_long = matches!(sources, Sources::Paths(_))
            || matches!(task, Task::ConnectReconstruct | Task::DominoesLongest);
        let inputs = match (sources, task) {
            (Sources::Paths(paths), _) => paths.into_iter().map(Input::path).collect(),
            (Sources::InPlace(text), Task::ConnectAudit) => {
                vec![Input::in_place(InPlace::Moves, &text)]
            }
            (Sources::InPlace(text), Task::ConnectJudge | Task::ConnectReconstruct) => {
                vec![Input::in_place(InPlace::Board, &text)]
            }
            (Sources::InPlace(text), _) => vec![Input::in_place(InPlace::Tiles, &text)],
        };
        let view = View::each(move |finding| {
            let (status, account) = (finding.status() as u8, json!(finding.account()));
            let picture = json!(serde_json::to_string(&finding.picture()).ok()?);
            Some(format!(
                r#"{},"shown":[{status},{account},{picture}]"#,
                json_members(task, finding)
            ))
        });
        Ok(Reader { run: Mutex::new(Some(Run::new(inputs, options, view))), may_take_long })
    }

    /// Some more events, each as JSON; `None` once there are no more.
    fn next_events(&mut self, py: Python<'_>) -> PyResult<Option<Vec<String>>> {
        let Ok(slot) = self.run.get_mut() else { return Ok(None) };
        let Some(mut run) = slot.take() else { return Ok(None) };
        let stop = run.stop_flag();
        let work = move || {
            (
                run.next_events()
                    .map(|events| events.into_iter().filter_map(to_json).collect::<Vec<_>>()),
                run,
            )
        };
        let (events, run) = if self.may_take_long {
            interruptibly(py, work).inspect_err(|_| stop.store(true, Relaxed))?
        } else {
            py.detach(work)
        };
        *slot = events.is_some().then_some(run);
        Ok(events)
    }
}

/// Works on another thread, since only this one can learn of Ctrl-C.
fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                done => {
                    return done.map_err(|_| PyRuntimeError::new_err("linecall's worker failed"));
                }
            }
        }
    })
}

/// A report's line, with `shown` or `column` added; or a note.
fn to_json(event: Event) -> Option<String> {
    match event {
        Event::Verdict(place, members) => Some(json_line(&place, &members)),
        Event::Unreadable(place, problem) => Some(json_line(
            &place,
            &format!(r#"{},"column":{}"#, error_members(&problem), json!(problem.column())),
        )),
        Event::Note(source, note) => {
            Some(json!({"source": linecall_records::printable(&source), "note": note}).to_string())
        }
        _ => None,
    }
}
