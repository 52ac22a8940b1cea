//! Runs a task over inputs on any number of threads, and gives the results in input order.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::input::{Found, Input, Walk};
use crate::options::Options;
use crate::problem::Problem;
use crate::read::{Chunk, Framer};
use crate::rule::{Finding, Item, Referee, Rulings};
use crate::summary::Summary;

/// The threads meet after about this many bytes of results each, which bounds the memory in use.
const WAVE_BYTES_PER_THREAD: usize = 2 << 20;

/// Reading this many bytes of input counts as one byte of results, so that progress shows.
const INPUT_PER_RESULT_BYTE: usize = 8;

/// Turns a finding into what the caller wants of it, or into nothing.
pub type Render = dyn Fn(&dyn Finding) -> Option<String> + Send + Sync;

/// What a run reports of the records that it can read. Only [`View::Each`] computes evidence.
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

/// Where a record stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The name of the file or stream.
    pub source: Arc<str>,
    /// The record's number in that source, from 1.
    pub record: u64,
    /// The line, from 1, where the record starts or where its problem lies.
    pub line: Option<u64>,
}

/// One result of a run.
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

/// A task in progress. It reads no further ahead than one call of [`Run::next_events`] needs.
pub struct Run {
    pieces: Pieces,
    options: Options,
    view: View,
    summary: Summary,
    source: Arc<str>,
    records_in_source: u64,
    noted_topics: Vec<&'static str>,
    stop: Arc<AtomicBool>,
}

impl Run {
    /// Prepares a run, and reads nothing yet.
    pub fn new(inputs: Vec<Input>, options: Options, view: View) -> Run {
        Run {
            pieces: Pieces { walk: Walk::new(inputs), framer: None, count: 0 },
            summary: Summary::new(options.task),
            options,
            view,
            source: "".into(),
            records_in_source: 0,
            noted_topics: Vec::new(),
            stop: Arc::default(),
        }
    }

    /// Rules on some more records; `None` once there are no more.
    pub fn next_events(&mut self) -> Option<Vec<Event>> {
        let mut wave = self.next_wave();
        if self.stop.load(Relaxed) {
            return None;
        }
        wave.sort_by_key(|&(index, _)| index);
        let mut events = (!wave.is_empty()).then(Vec::new)?;
        for (_, piece) in wave {
            self.report(piece, &mut events);
        }
        Some(events)
    }

    /// A flag that ends the run when it is set, even in the middle of a search.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.stop.clone()
    }

    /// The totals so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Each thread reads a chunk in its turn, and rules on it while it is still in that core's cache.
    fn next_wave(&mut self) -> Vec<(u64, Piece<Rulings>)> {
        let (options, view, stop) = (&self.options, &self.view, &*self.stop);
        let limit = WAVE_BYTES_PER_THREAD.saturating_mul(options.threads.max(1));
        let (pieces, weight) = (Mutex::new(&mut self.pieces), AtomicUsize::new(0));
        let next_piece = || {
            let mut pieces = pieces
                .lock()
                .ok()
                .filter(|_| weight.load(Relaxed) < limit && !stop.load(Relaxed))?;
            let piece = pieces.next(options)?;
            // What follows a failure may be slow to skip, so the failure is reported first.
            let piece_weight = match &piece {
                Piece::Failure(_) => limit,
                Piece::Work(chunk) => chunk.size() / INPUT_PER_RESULT_BYTE,
                _ => 1024,
            };
            weight.fetch_add(piece_weight, Relaxed);
            Some((pieces.count, piece))
        };
        let work = || {
            let rule = |chunk: Chunk| {
                let mut referee = Referee::new(options, view, stop);
                chunk.read(options, &mut referee);
                weight.fetch_add(referee.rulings.weight, Relaxed);
                referee.rulings
            };
            std::iter::from_fn(next_piece)
                .map(|(index, piece)| (index, piece.map(rule)))
                .collect::<Vec<_>>()
        };
        std::thread::scope(|scope| {
            // If the system gives fewer threads than were asked for, those do the work.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..options.threads).map_while(spawn).collect();
            let mut wave = work();
            for helper in helpers {
                wave.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            wave
        })
    }

    fn report(&mut self, piece: Piece<Rulings>, events: &mut Vec<Event>) {
        match piece {
            Piece::Start(name, notes, failure) => {
                (self.source, self.records_in_source) = (name.into(), 0);
                self.noted_topics.clear();
                events.extend(notes.into_iter().map(|note| Event::Note(self.source.clone(), note)));
                failure.into_iter().for_each(|problem| self.report_failure(problem, events));
            }
            Piece::Failure(problem) => self.report_failure(problem, events),
            Piece::End if self.records_in_source == 0 => {
                self.report_failure(Problem::new("no_records", "there is no record in it"), events);
            }
            Piece::End => {}
            Piece::Work(rulings) => {
                for (topic, note) in rulings.notes {
                    if !self.noted_topics.contains(&topic) {
                        self.noted_topics.push(topic);
                        events.push(Event::Note(self.source.clone(), note));
                    }
                }
                events.extend(rulings.items.into_iter().map(|(index, item)| match item {
                    Item::Verdict(line, text) => Event::Verdict(self.place(index, line), text),
                    Item::Unreadable(problem) => {
                        Event::Unreadable(self.place(index, problem.line()), problem)
                    }
                }));
                events.extend((!rulings.codes.is_empty()).then_some(Event::Codes(rulings.codes)));
                self.records_in_source += rulings.summary.records();
                self.summary.merge(rulings.summary);
            }
        }
    }

    fn report_failure(&mut self, problem: Problem, events: &mut Vec<Event>) {
        let is_record = problem.code() != "no_records";
        events.push(Event::Unreadable(self.place(0, problem.line()), problem));
        if is_record && matches!(self.view, View::Codes) {
            events.push(Event::Codes("?\n".into()));
        }
        self.records_in_source += 1;
        self.summary.add_unreadable(is_record);
    }

    fn place(&self, index: u64, line: Option<u64>) -> Place {
        Place { source: self.source.clone(), record: self.records_in_source + index + 1, line }
    }
}

enum Piece<W> {
    /// A source's name, notes on it, and why it cannot be read if it cannot.
    Start(String, Vec<String>, Option<Problem>),
    Work(W),
    Failure(Problem),
    End,
}

impl Piece<Chunk> {
    fn map(self, rule: impl FnOnce(Chunk) -> Rulings) -> Piece<Rulings> {
        match self {
            Piece::Start(name, notes, failure) => Piece::Start(name, notes, failure),
            Piece::Work(chunk) => Piece::Work(rule(chunk)),
            Piece::Failure(problem) => Piece::Failure(problem),
            Piece::End => Piece::End,
        }
    }
}

/// The part of the work that must be done in order.
struct Pieces {
    walk: Walk,
    framer: Option<Framer>,
    count: u64,
}

impl Pieces {
    fn next(&mut self, options: &Options) -> Option<Piece<Chunk>> {
        self.count += 1;
        if let Some(mut framer) = self.framer.take() {
            let Some(chunk) = framer.next() else { return Some(Piece::End) };
            self.framer = Some(framer);
            return Some(chunk.map_or_else(Piece::Failure, Piece::Work));
        }
        Some(match self.walk.next()? {
            Found::Note(name, note) => Piece::Start(name, vec![note], None),
            Found::Unreadable(name, problem) => Piece::Start(name, Vec::new(), Some(problem)),
            Found::Source(source) => match (source.name.clone(), Framer::open(source, options)) {
                (name, Err(problem)) => Piece::Start(name, Vec::new(), Some(problem)),
                (name, Ok((framer, notes))) => {
                    self.framer = Some(framer);
                    Piece::Start(name, notes, None)
                }
            },
        })
    }
}
