//! Threads for a verb whose records may each take long. They take one record at a time, and each
//! result is given as soon as those before it are.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::model::note::Topic;
use crate::model::place::Origin;
use crate::model::problem::Problem;
use crate::model::record::{Record, Sink};
use crate::model::roles::Role;

/// The longest wait for a result, so that the caller can show progress.
const PATIENCE: Duration = Duration::from_millis(100);

/// The most results that wait behind one that is slow, which bounds their memory.
const MOST_WAITING: usize = 1 << 14;

/// A job's place in the order, and its work.
type Job<R> = (usize, Box<dyn FnOnce() -> R + Send>);

/// Runs jobs on several threads, and gives their results in order.
pub(super) struct Pool<R> {
    jobs: Sender<Job<R>>,
    queue: Arc<Mutex<Receiver<Job<R>>>>,
    results: Receiver<(usize, std::thread::Result<R>)>,
    outlet: Sender<(usize, std::thread::Result<R>)>,
    /// A place for each result that has not been given yet, and how many have.
    waiting: VecDeque<Option<R>>,
    given: usize,
    unfinished: usize,
    threads: usize,
    started: usize,
}

impl<R: Send + 'static> Pool<R> {
    pub(super) fn new(threads: usize) -> Pool<R> {
        let ((jobs, queue), (outlet, results)) = (channel(), channel());
        let queue = Arc::new(Mutex::new(queue));
        Pool {
            jobs,
            queue,
            results,
            outlet,
            waiting: VecDeque::new(),
            given: 0,
            unfinished: 0,
            threads: threads.max(1),
            started: 0,
        }
    }

    /// Whether a thread will soon have nothing to do.
    pub(super) fn wants_jobs(&self) -> bool {
        self.unfinished < 2 * self.threads && self.waiting.len() < MOST_WAITING
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(super) fn add_result(&mut self, result: R) {
        self.waiting.push_back(Some(result));
    }

    pub(super) fn add_job(&mut self, job: impl FnOnce() -> R + Send + 'static) {
        if self.started < self.threads.min(self.unfinished + 1) {
            self.start_thread();
        }
        // If the system gives no thread at all, the caller's does the work.
        if self.started == 0 {
            return self.add_result(job());
        }
        // The receiver lives as long as the pool.
        let _ = self.jobs.send((self.given + self.waiting.len(), Box::new(job)));
        self.waiting.push_back(None);
        self.unfinished += 1;
    }

    /// The thread ends when the pool is dropped.
    fn start_thread(&mut self) {
        let (queue, outlet) = (self.queue.clone(), self.outlet.clone());
        let next = move || queue.lock().ok()?.recv().ok();
        let work = move || {
            std::iter::from_fn(next).try_for_each(|(index, job)| {
                outlet.send((index, catch_unwind(AssertUnwindSafe(job)))).ok()
            })
        };
        self.started += usize::from(std::thread::Builder::new().spawn(work).is_ok());
    }

    /// The results that are next in order. It waits a moment for one, if there is none.
    pub(super) fn take_results(&mut self) -> Vec<R> {
        let first = matches!(self.waiting.front(), Some(None))
            .then(|| self.results.recv_timeout(PATIENCE).ok())
            .flatten();
        for (index, result) in first.into_iter().chain(self.results.try_iter()) {
            self.waiting[index - self.given] =
                Some(result.unwrap_or_else(|panic| resume_unwind(panic)));
            self.unfinished -= 1;
        }
        let ready = self.waiting.iter().take_while(|result| result.is_some()).count();
        self.given += ready;
        self.waiting.drain(..ready).flatten().collect()
    }
}

/// A call that a reader made of its sink, kept to be made again of another sink.
pub(super) type SinkCall = Box<dyn FnOnce(&mut dyn Sink) + Send>;

/// Keeps what a reader finds in a chunk, so that each record can be a job of its own.
#[derive(Default)]
pub(super) struct Recorder {
    pub(super) calls: Vec<SinkCall>,
    topics: Vec<Topic>,
}

impl Recorder {
    fn keep(
        &mut self,
        origin: Origin<'_>,
        tell: impl FnOnce(&mut dyn Sink, Origin<'_>) + Send + 'static,
    ) {
        let (line, id) = (origin.line, origin.id.map(String::from));
        self.calls.push(Box::new(move |sink| tell(sink, Origin { line, id: id.as_deref() })));
    }
}

impl Sink for Recorder {
    fn record(&mut self, origin: Origin<'_>, record: Record<'_>) {
        match record {
            Record::Board(record) => {
                let record = record.clone();
                self.keep(origin, move |sink, origin| sink.record(origin, Record::Board(&record)));
            }
            Record::Tiles(record) => {
                let record = record.clone();
                self.keep(origin, move |sink, origin| sink.record(origin, Record::Tiles(&record)));
            }
        }
    }

    fn problem(&mut self, origin: Origin<'_>, problem: Problem) {
        self.keep(origin, move |sink, origin| sink.problem(origin, problem));
    }

    fn note(&mut self, topic: Topic, text: &dyn Fn() -> Option<String>) {
        if let Some(text) = (!self.topics.contains(&topic)).then(text).flatten() {
            self.topics.push(topic);
            self.calls.push(Box::new(move |sink| sink.note(topic, &|| Some(text.clone()))));
        }
    }

    fn found(&mut self, role: Role) {
        self.calls.push(Box::new(move |sink| sink.found(role)));
    }

    fn skip(&mut self, lines: usize) {
        self.calls.push(Box::new(move |sink| sink.skip(lines)));
    }
}
