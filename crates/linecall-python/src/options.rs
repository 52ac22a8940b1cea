//! Python's keywords as options.

use linecall::connect::Starter;
use linecall_records::{Format, Options, Status, Task};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::datum::datum_of;
use crate::errors::{bad_setting, unreadable};
use crate::solver::Solver;

const MOST_THREADS: u64 = 1024;

pub(crate) fn task_named(name: &str) -> PyResult<Task> {
    Task::ALL
        .iter()
        .copied()
        .find(|task| task.name() == name)
        .ok_or_else(|| bad_setting(format!("there is no task {name}")))
}

pub(crate) fn options(task: Task, keywords: &Bound<'_, PyDict>) -> PyResult<Options> {
    if keywords.is_empty() {
        return Ok(Options::new(task));
    }
    let given = |name| Ok::<_, PyErr>(keywords.get_item(name)?.filter(|value| !value.is_none()));
    let is_set = |name| given(name)?.map_or(Ok(false), |flag| flag.is_truthy());
    let task = if is_set("longest")? { Task::DominoesLongest } else { task };
    let mut options = Options::new(task).with_settings(&datum_of(keywords)?).map_err(unreadable)?;
    if options.boards.starter == Starter::Either && (!task.searches() || task.is_audit()) {
        return Err(bad_setting("first: 'either' is only for reconstruct and solve"));
    }
    if let Some(name) = given("format")? {
        let names: Vec<_> = Format::for_task(task).iter().map(|&(name, _)| name).collect();
        let format = name.extract::<String>().ok().and_then(|name| Format::named(&name, task));
        options.format =
            Some(format.ok_or_else(|| {
                bad_setting(format!("format: expected one of {}", names.join(", ")))
            })?);
    }
    if let Some(pad) = given("pad")? {
        let pad = pad.str()?.to_cow()?.parse().map_err(|why| bad_setting(format!("pad: {why}")))?;
        (options.boards.pad, options.tiles.pad) = (Some(pad), Some(pad));
    }
    if let Some(layout) = given("layout")? {
        options.boards.layout = Some(
            layout.str()?.to_cow()?.parse().map_err(|why| bad_setting(format!("layout: {why}")))?,
        );
    }
    if let Some(only) = given("only")? {
        options.only = Some(match &*only.str()?.to_cow()? {
            "clean" => Status::Clean,
            "faulty" => Status::Faulty,
            _ => return Err(bad_setting("only: expected 'clean' or 'faulty'")),
        });
    }
    if let Some(threads) = given("threads")? {
        options.threads = at_least(1, "threads", &threads)?.min(MOST_THREADS) as usize;
    }
    if let Some(budget) = given("budget")? {
        let steps = at_least(0, "budget", &budget)?;
        (options.boards.budget, options.tiles.budget, options.solve.budget) = (steps, steps, steps);
        options.solve.review_budget = Some(steps);
    }
    if let Some(solver) = given("solver")? {
        options.solve.solver = Some(solver.cast::<Solver>()?.get().of_this_process());
        (options.solve.weak, options.solve.all) = (is_set("weak")?, is_set("all")?);
    }
    if let Some(map) = given("map")? {
        let expected = |_| bad_setting("map: expected a dict of roles and the names of fields");
        for pair in map.call_method0("items").map_err(expected)?.try_iter()? {
            let (role, field): (String, Bound<'_, PyAny>) = pair?.extract().map_err(expected)?;
            let field = if field.is_none() { String::new() } else { field.str()?.to_string() };
            options.map_role(&role, &field).map_err(unreadable)?;
        }
    }
    Ok(options)
}

/// A count, which saturates if it is huge.
fn at_least(least: u64, name: &str, value: &Bound<'_, PyAny>) -> PyResult<u64> {
    let count = value.extract().or_else(|error| {
        if value.gt(u64::MAX).unwrap_or(false) { Ok(u64::MAX) } else { Err(error) }
    });
    count
        .ok()
        .filter(|&count| count >= least)
        .ok_or_else(|| bad_setting(format!("{name}: expected a number from {least}, not {value}")))
}
