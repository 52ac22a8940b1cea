//! How each source would be read, and why.

use std::sync::atomic::AtomicBool;

use super::call::Detail;
use super::opening::Tried;
use super::tally::Tally;
use crate::formats::has_extension;
use crate::formats::reading::Reading;
use crate::model::options::Options;
use crate::model::picture::Picture;
use crate::model::place::Origin;
use crate::model::problem::{Code, Problem};
use crate::model::record::{Record, Sink};
use crate::model::remedy::Change;
use crate::model::request::{Request, Subject};
use crate::model::task::Task;
use crate::source::found::Found;
use crate::source::input::Input;
use crate::source::walk::Walk;

/// How one source would be read.
#[derive(Default)]
pub struct Explanation {
    /// The name that reports give it.
    pub source: String,
    /// What states this reading, with what the user stated; `None` if the source is refused.
    pub changes: Option<Vec<Change>>,
    /// The fields with no role.
    pub unused: Vec<String>,
    /// What states each other reading that was tried and read.
    pub others: Vec<Vec<Change>>,
    /// What was assumed and what came of it, or why it is refused, in sentences that are safe to print.
    pub reasons: Vec<String>,
    /// Its first record.
    pub picture: Option<Picture>,
}

/// Explains each source behind the inputs, and rules on none.
pub fn explain(inputs: Vec<Input>, options: Options) -> impl Iterator<Item = Explanation> {
    let (request, mut walk) =
        (options.task.verb().request(options), Walk::new(inputs, has_extension));
    std::iter::from_fn(move || {
        let (source, tried) = loop {
            match walk.next()? {
                Found::Note(..) => {}
                Found::Unreadable(name, problem) => break (name, Err(problem)),
                Found::Source(name, source) => {
                    let tried = Tried::new(&name, walk.above_input, source, &request);
                    break (name, tried);
                }
            }
        };
        let mut explanation = Explanation { source, ..Explanation::default() };
        if let Err(problem) = tried.and_then(|tried| explanation.fill(tried, &request)) {
            explanation.changes = None;
            explanation.reasons = [&[problem.cause().into()], problem.hints()].concat();
        }
        Some(explanation)
    })
}

impl Explanation {
    fn fill(&mut self, tried: Tried, request: &Request) -> Result<(), Problem> {
        let (mut changes, hints) = (request.options.stated.clone(), tried.hints().1);
        let mut summary = None;
        if let (Some(outcome), Some(sample)) = (&tried.outcome, &tried.opened.sample) {
            (changes, self.unused, summary) =
                (outcome.statement(sample), outcome.unused(), Some(outcome.own.account()));
            self.others =
                outcome.others.iter().map(|other| other.request.options.stated.clone()).collect();
        }
        let mend = |problem: Problem| problem.with_hints(hints.clone());
        let Reading { request, read_jobs, notes, .. } = tried.reading().map_err(mend)?;
        let mut first = First { request: &request, picture: None, problem: None };
        for job in read_jobs {
            job.map_err(mend)?.read(&request, &mut first);
            if first.picture.is_some() || first.problem.is_some() {
                break;
            }
        }
        let none = || Code::NoRecords.because("there is no record in it");
        self.picture = Some(first.picture.ok_or_else(|| mend(first.problem.unwrap_or_else(none)))?);
        self.changes = Some(changes);
        self.reasons =
            notes.iter().map(|note| note.text().into()).chain(summary).chain(hints).collect();
        Ok(())
    }
}

/// Draws the first record that can be read, with a verb that needs no search.
struct First<'a> {
    request: &'a Request,
    picture: Option<Picture>,
    problem: Option<Problem>,
}

impl Sink for First<'_> {
    fn record(&mut self, origin: Origin<'_>, record: Record<'_>) {
        let task = match (record, self.request.subject) {
            _ if self.picture.is_some() => return,
            (Record::Board(_), Subject::Grids) => Task::ConnectJudge,
            (Record::Board(_), _) => Task::ConnectAudit,
            (Record::Tiles(tiles), _) if tiles.hand.is_some() => Task::DominoesAudit,
            (Record::Tiles(_), _) => Task::DominoesJudge,
        };
        let (request, stop) = (task.verb().request(Options::new(task)), AtomicBool::new(false));
        let detail = Detail::each(|ruling| Some(ruling.picture()));
        let mut tally = Tally::new(&request, &detail, &stop);
        tally.record(origin, record);
        match tally.finish().entries.pop().map(|entry| entry.outcome) {
            Some(Err(problem)) => self.problem(origin, problem),
            drawn => self.picture = drawn.and_then(Result::ok),
        }
    }

    fn problem(&mut self, _: Origin<'_>, problem: Problem) {
        self.problem.get_or_insert(problem);
    }
}
