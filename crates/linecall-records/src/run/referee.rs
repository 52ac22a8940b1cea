//! Runs a task over inputs on any number of threads, and gives the results in input order.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::call::{Call, Detail};
use super::opening::Tried;
use super::pool::{Pool, Recorder};
use super::tally::{JobResults, Tally};
use super::threads::fan_out;
use crate::formats::has_extension;
use crate::formats::reading::{ReadJob, ReadJobs, Reading};
use crate::model::note::{Note, Topic};
use crate::model::options::Options;
use crate::model::place::Place;
use crate::model::problem::{Code, Problem};
use crate::model::request::Request;
use crate::model::roles::RoleSet;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::source::found::Found;
use crate::source::input::Input;
use crate::source::walk::Walk;

/// The threads meet after about this many bytes of results each, which bounds the memory in use.
const WAVE_BYTES_PER_THREAD: usize = 2 << 20;

/// Reading this many bytes of input counts as one byte of results, so that progress shows.
const INPUT_PER_RESULT_BYTE: usize = 8;

/// About what is kept of a record that is reported.
const ENTRY_BYTES: usize = 512;

/// How many verdicts wait for some record to have each field that the user named. If the run ends
/// first, they are never given.
const MOST_HELD: u64 = 10_000;

/// How many different notes on fields that `convert` drops are given in one run.
const MOST_DROPPED: usize = 32;

/// A task in progress. It reads no further ahead than one call of [`Referee::next_calls`] needs.
pub struct Referee<T> {
    steps: Steps,
    detail: Arc<Detail<T>>,
    /// For a verb whose records may each take long.
    pool: Option<Pool<Step<JobResults<T>>>>,
    summary: Summary,
    source: Arc<str>,
    records_in_source: u64,
    noted_topics: Vec<Topic>,
    /// For the first record of the source that is refused, from this index on.
    hints: (u64, Vec<String>),
    found: RoleSet,
    /// The steps that wait, and their records; `None` once nothing waits any more.
    held: Option<(Vec<Step<JobResults<T>>>, u64)>,
    /// The last table that had no row.
    empty_table: Option<Arc<str>>,
    has_ended: bool,
    stop: Arc<AtomicBool>,
}

/// Searches that are still running are of no use to anyone.
impl<T> Drop for Referee<T> {
    fn drop(&mut self) {
        if self.pool.is_some() {
            self.stop.store(true, Relaxed);
        }
    }
}

impl<T: Send + 'static> Referee<T> {
    /// Prepares a run, and reads nothing yet.
    pub fn new(inputs: Vec<Input>, options: Options, detail: Detail<T>) -> Referee<T> {
        Referee {
            summary: options.task.verb().summary(),
            pool: options.task.solves().then(|| Pool::new(options.threads)),
            steps: Steps {
                walk: Walk::new(inputs, has_extension),
                request: options.task.verb().request(options),
                open: None,
                is_by_line: false,
                count: 0,
            },
            detail: Arc::new(detail),
            source: "".into(),
            records_in_source: 0,
            noted_topics: Vec::new(),
            hints: Default::default(),
            found: RoleSet::default(),
            held: Some((Vec::new(), 0)),
            empty_table: None,
            has_ended: false,
            stop: Arc::default(),
        }
    }

    /// Rules on some more records; `None` once there are no more. While the solver works on one, it
    /// returns with no call several times a second.
    pub fn next_calls(&mut self) -> Option<Vec<Call<T>>> {
        let steps = if self.pool.is_some() { self.next_solved() } else { self.next_wave() };
        let mut calls = Vec::new();
        match steps {
            _ if self.stop.load(Relaxed) || self.has_ended => return None,
            Some(steps) => {
                self.release(steps).into_iter().for_each(|step| self.announce(step, &mut calls))
            }
            None => self.announce_end(&mut calls),
        }
        (!self.has_ended || !calls.is_empty()).then_some(calls)
    }

    /// The steps that need wait no longer.
    fn release(&mut self, steps: Vec<Step<JobResults<T>>>) -> Vec<Step<JobResults<T>>> {
        let mut records = 0;
        for step in &steps {
            if let Step::Records(results) = step {
                self.found.extend(results.found);
                records += results.summary.records();
            }
        }
        let Some((mut held, earlier)) = self.held.take() else { return steps };
        held.extend(steps);
        if earlier + records < MOST_HELD
            && !self.steps.is_by_line
            && self.steps.request.options.map.unfound(self.found).is_some()
        {
            self.held = Some((held, earlier + records));
            return Vec::new();
        }
        held
    }

    /// Tells of what only the whole run shows.
    fn announce_end(&mut self, calls: &mut Vec<Call<T>>) {
        self.has_ended = true;
        let has_verdicts = |summary: &Summary| summary.records() > summary.unreadable();
        let unfound = self.steps.request.options.map.unfound(self.found);
        if let Some(problem) = unfound.clone().filter(|_| has_verdicts(&self.summary)) {
            self.announce_failure(problem, calls);
        }
        let mut is_refused = false;
        for step in self.held.take().into_iter().flat_map(|held| held.0) {
            is_refused &= !matches!(step, Step::Start(_));
            match (step, &unfound) {
                (Step::Records(_), _) if is_refused => {}
                (Step::Records(results), Some(problem)) if has_verdicts(&results.summary) => {
                    is_refused = true;
                    self.announce_failure(problem.clone(), calls);
                }
                (step, _) => self.announce(step, calls),
            }
        }
        let is_silent = self.summary.records() == 0 && self.summary.status() == Status::Clean;
        if let Some(source) = self.empty_table.take().filter(|_| is_silent) {
            self.source = source;
            self.announce(Step::End { may_be_empty: false }, calls);
        }
    }

    /// A flag that ends the run when it is set, even in the middle of a search.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.stop.clone()
    }

    /// The totals so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Makes a job of each record, and returns those that are done.
    fn next_solved(&mut self) -> Option<Vec<Step<JobResults<T>>>> {
        let pool = self.pool.as_mut()?;
        while pool.wants_jobs()
            && (pool.is_empty() || !self.steps.is_by_line)
            && let Some(step) = self.steps.next()
        {
            let (request, read_job) = match step.into_records() {
                Ok(records) => records,
                Err(step) => {
                    pool.add_result(step);
                    continue;
                }
            };
            let mut recorder = Recorder::default();
            read_job.read(&request, &mut recorder);
            for tell in recorder.calls {
                let (request, detail, stop) =
                    (request.clone(), self.detail.clone(), self.stop.clone());
                pool.add_job(move || {
                    let mut tally = Tally::new(&request, &detail, &stop);
                    tell(&mut tally);
                    Step::Records(tally.finish())
                });
            }
        }
        (!pool.is_empty()).then(|| pool.take_results())
    }

    /// Each thread takes a job in its turn, and rules on its records while they are still in that core's cache.
    fn next_wave(&mut self) -> Option<Vec<Step<JobResults<T>>>> {
        let (detail, stop) = (&*self.detail, &*self.stop);
        let threads = if self.steps.is_by_line { 1 } else { self.steps.request.options.threads };
        let limit = WAVE_BYTES_PER_THREAD.saturating_mul(threads.max(1));
        let (steps, weight) = (Mutex::new(&mut self.steps), AtomicUsize::new(0));
        let next_step = || {
            let mut steps = steps
                .lock()
                .ok()
                .filter(|_| weight.load(Relaxed) < limit && !stop.load(Relaxed))?;
            let step = steps.next()?;
            // What follows a failure may be slow to skip, so the failure is reported first.
            let step_weight = match &step {
                Step::Failure(_) => limit,
                _ if steps.is_by_line => limit,
                Step::Records((_, read_job)) => read_job.bytes / INPUT_PER_RESULT_BYTE,
                Step::Start(_) | Step::End { .. } => 1024,
            };
            weight.fetch_add(step_weight, Relaxed);
            Some((steps.count, step))
        };
        let rule = |(request, read_job): Unread| {
            let (mut tally, bytes) = (Tally::new(&request, detail, stop), read_job.bytes);
            read_job.read(&request, &mut tally);
            let results = tally.finish();
            weight.fetch_add(
                ENTRY_BYTES * results.entries.len()
                    + bytes * usize::from(!results.entries.is_empty()),
                Relaxed,
            );
            results
        };
        let work = || {
            std::iter::from_fn(next_step)
                .map(|(index, step)| {
                    (
                        index,
                        step.into_records()
                            .map_or_else(|step| step, |records| Step::Records(rule(records))),
                    )
                })
                .collect::<Vec<_>>()
        };
        let mut wave: Vec<_> = fan_out(threads, work).into_iter().flatten().collect();
        wave.sort_by_key(|&(index, _)| index);
        (!wave.is_empty()).then(|| wave.into_iter().map(|(_, step)| step).collect())
    }

    fn announce(&mut self, step: Step<JobResults<T>>, calls: &mut Vec<Call<T>>) {
        match step {
            Step::Start(Start { name, notes, titles, hints, failure }) => {
                (self.source, self.records_in_source, self.hints) = (name.into(), 0, hints);
                self.noted_topics.retain(|topic| matches!(topic, Topic::Dropped(_)));
                self.summary.add_skipped_lines(titles);
                self.announce_notes(notes, calls);
                failure.into_iter().for_each(|problem| self.announce_failure(problem, calls));
            }
            Step::Failure(problem) => self.announce_failure(problem, calls),
            Step::End { .. } if self.records_in_source > 0 => {}
            Step::End { may_be_empty: true } => self.empty_table = Some(self.source.clone()),
            Step::End { may_be_empty: false } => {
                self.announce_failure(Code::NoRecords.because("there is no record in it"), calls);
            }
            Step::Records(results) => {
                self.announce_notes(results.notes, calls);
                for entry in results.entries {
                    let place = self.place(entry.index, entry.line, entry.id);
                    calls.push(match entry.outcome {
                        Ok(verdict) => Call::Verdict(place, verdict),
                        Err(problem) => {
                            let problem = self.with_hints(place.record, problem);
                            Call::Unreadable(Place { line: problem.line(), ..place }, problem)
                        }
                    });
                }
                calls.extend((!results.codes.is_empty()).then_some(Call::Codes(results.codes)));
                self.records_in_source += results.summary.records();
                self.summary.merge(results.summary);
            }
        }
    }

    fn announce_notes(&mut self, notes: Vec<Note>, calls: &mut Vec<Call<T>>) {
        for note in notes {
            let is_one_too_many =
                matches!(note.topic, Topic::Dropped(_)) && self.noted_topics.len() >= MOST_DROPPED;
            if !self.noted_topics.contains(&note.topic) && !is_one_too_many {
                self.noted_topics.push(note.topic);
                if note.is_warning() {
                    self.summary.add_warning();
                }
                calls.push(Call::Note(self.source.clone(), note));
            }
        }
    }

    fn with_hints(&mut self, record: u64, problem: Problem) -> Problem {
        if record > self.hints.0 {
            problem.with_hints(std::mem::take(&mut self.hints.1))
        } else {
            problem
        }
    }

    fn announce_failure(&mut self, problem: Problem, calls: &mut Vec<Call<T>>) {
        let problem = self.with_hints(u64::MAX, problem);
        let (is_record, records) = (problem.kind() != Code::NoRecords, problem.records());
        calls.push(Call::Unreadable(self.place(0, problem.line(), None), problem.of_source()));
        if is_record
            && matches!(*self.detail, Detail::Codes)
            && self.steps.request.options.only.is_none()
        {
            calls.push(Call::Codes("?\n".into()));
        }
        self.records_in_source = self.records_in_source.saturating_add(records);
        self.summary.add_unreadable(is_record);
    }

    fn place(&self, index: u64, line: Option<u64>, id: Option<String>) -> Place {
        Place {
            source: self.source.clone(),
            record: self.records_in_source + index + 1,
            line,
            id,
            source_line: line,
        }
    }
}

/// Records that are yet to be read, and how.
type Unread = (Arc<Request>, ReadJob);

/// A source begins, or fails to.
#[derive(Default)]
struct Start {
    name: String,
    notes: Vec<Note>,
    titles: usize,
    hints: (u64, Vec<String>),
    failure: Option<Problem>,
}

/// A part of a run, whose records are first a job of reading them and then what came of it.
enum Step<R> {
    Start(Start),
    Records(R),
    Failure(Problem),
    End { may_be_empty: bool },
}

impl<R> Step<R> {
    /// The records, or else the same step with any other kind of them.
    fn into_records<S>(self) -> Result<R, Step<S>> {
        match self {
            Step::Records(records) => Ok(records),
            Step::Start(start) => Err(Step::Start(start)),
            Step::Failure(problem) => Err(Step::Failure(problem)),
            Step::End { may_be_empty } => Err(Step::End { may_be_empty }),
        }
    }
}

/// The part of the work that must be done in order.
struct Steps {
    walk: Walk,
    request: Request,
    /// The source that is being read, and whether it may be empty.
    open: Option<(Arc<Request>, ReadJobs, bool)>,
    /// Whether its writer waits for the answer to each line, so that nothing may be read ahead.
    is_by_line: bool,
    count: u64,
}

impl Steps {
    fn next(&mut self) -> Option<Step<Unread>> {
        self.count += 1;
        if let Some((request, mut read_jobs, may_be_empty)) = self.open.take() {
            let Some(read_job) = read_jobs.next() else { return Some(Step::End { may_be_empty }) };
            self.open = Some((request.clone(), read_jobs, may_be_empty));
            return Some(
                read_job.map_or_else(Step::Failure, |read_job| Step::Records((request, read_job))),
            );
        }
        let (name, source) = match self.walk.next()? {
            Found::Note(name, note) => {
                return Some(Step::Start(Start { name, notes: vec![note], ..Start::default() }));
            }
            Found::Unreadable(name, problem) => (name, Err(problem)),
            Found::Source(name, source) => (name, Ok(source)),
        };
        let tried = source
            .and_then(|source| Tried::new(&name, self.walk.above_input, source, &self.request));
        self.is_by_line = tried.as_ref().is_ok_and(|tried| tried.opened.is_by_line);
        let start = Start {
            name,
            hints: tried.as_ref().map(Tried::hints).unwrap_or_default(),
            ..Start::default()
        };
        Some(Step::Start(match tried.and_then(Tried::reading) {
            Err(problem) => Start { failure: Some(problem), ..start },
            Ok(Reading { request, read_jobs, notes, titles, may_be_empty, .. }) => {
                // Spark writes an empty part of JSON Lines or CSV as a file of no bytes.
                let file = start.name.rsplit(std::path::is_separator).next().unwrap_or_default();
                self.open =
                    Some((Arc::new(request), read_jobs, may_be_empty || file.starts_with("part-")));
                Start { notes, titles, ..start }
            }
        }))
    }
}
