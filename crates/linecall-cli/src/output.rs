//! Runs a job, and hands the referee's calls to the writer of its form.

use std::any::Any;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use linecall_records::{
    Call, Detail, EarlierOutput, Form, Note, Place, Problem, Referee, Ruling, Status, Summary,
};

use crate::destination::{Draft, Fate, Out, has_mark};
use crate::job::Job;
use crate::messages;

pub(crate) type Buffered = BufWriter<Out>;

/// What a worker thread made of a ruling. Its type is hidden so that the referee is compiled once.
type AnyRow = Box<dyn Any + Send>;

/// Which rulings a writer wants, and the row that it makes of each on a worker thread.
pub(crate) struct Rows<T>(Detail<AnyRow>, std::marker::PhantomData<T>);

impl<T: Send + 'static> Rows<T> {
    pub(crate) fn each(row: impl Fn(&dyn Ruling) -> T + Send + Sync + 'static) -> Rows<T> {
        Rows::of(Detail::each(move |ruling| Some(Box::new(row(ruling)) as AnyRow)))
    }

    pub(crate) fn each_fault(row: impl Fn(&dyn Ruling) -> T + Send + Sync + 'static) -> Rows<T> {
        Rows::of(Detail::EachFault(Arc::new(move |ruling| Some(Box::new(row(ruling))))))
    }

    pub(crate) fn of(detail: Detail<AnyRow>) -> Rows<T> {
        Rows(detail, std::marker::PhantomData)
    }
}

/// One form of output.
pub(crate) trait Writer: Sized {
    type Row: Send + 'static;

    fn new(job: &Job, out: &mut Buffered) -> io::Result<(Self, Rows<Self::Row>)>;

    fn add(&mut self, out: &mut Buffered, place: &Place, row: Self::Row) -> io::Result<()>;

    /// Adds a record that could not be read, if the form has a place for one.
    fn add_problem(&mut self, _: &mut Buffered, _: &Place, _: &Problem) -> io::Result<()> {
        Ok(())
    }

    fn add_note(&mut self, _source: &str, _: &Note) {}

    /// Why it cannot hold what it was given, so that reading on is of no use.
    fn refusal(&self) -> Option<&'static str> {
        None
    }

    /// Ends the output, and says whether that is worth keeping.
    fn finish(self, _: &mut Buffered, _: &Summary) -> io::Result<bool> {
        Ok(true)
    }
}

struct Run<W> {
    writer: W,
    out: Buffered,
    /// Whether a record that could not be read goes into the output.
    shows_problems: bool,
    is_in_place: bool,
    /// How many rulings were written.
    written: u64,
    /// Whether an input could not be opened or read to its end.
    lacks_input: bool,
}

impl<W: Writer> Run<W> {
    fn write(&mut self, calls: Vec<Call<AnyRow>>) -> io::Result<()> {
        for call in calls {
            match call {
                _ if self.writer.refusal().is_some() => break,
                Call::Verdict(place, row) => {
                    self.written += 1;
                    if let Ok(row) = row.downcast() {
                        self.writer.add(&mut self.out, &place, *row)?;
                    }
                }
                Call::Codes(codes) => self.out.write_all(codes.as_bytes())?,
                Call::Unreadable(place, problem) => {
                    self.lacks_input |= problem.code() == "io";
                    if self.shows_problems {
                        self.writer.add_problem(&mut self.out, &place, &problem)?;
                    }
                    self.out.flush()?;
                    messages::problem((!self.is_in_place).then_some(&place), &problem);
                }
                Call::Note(source, note) => {
                    self.out.flush()?;
                    messages::note(&source, note.text());
                    self.writer.add_note(&source, &note);
                }
            }
        }
        self.out.flush()
    }

    fn write_all(
        &mut self,
        referee: &mut Referee<AnyRow>,
        progress: &ProgressBar,
    ) -> io::Result<()> {
        let mut is_long = false;
        while self.writer.refusal().is_none()
            && let Some(calls) = referee.next_calls()
        {
            if is_long {
                progress.suspend(|| self.write(calls))?;
            } else {
                self.write(calls)?;
            }
            is_long = progress.elapsed() > Duration::from_secs(1);
            if is_long {
                progress.set_position(referee.summary().records());
            }
        }
        Ok(())
    }
}

/// Tells one command from another by its first input, which stays when a pattern matches more files.
/// It is FNV-1a, since the standard library's hash may change between releases.
fn digest_of_inputs(job: &Job) -> u64 {
    let first = job.paths.first().map(|path| std::path::absolute(path).unwrap_or_default());
    let bytes = first.unwrap_or_default().into_os_string().into_encoded_bytes();
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |digest, &byte| {
        (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}

fn open(job: &Job) -> io::Result<(Buffered, Option<Draft>)> {
    // Converted records and codes look just like games that somebody wrote.
    let mark = (job.options.task.writes_records() || job.form == Form::Code)
        .then(|| digest_of_inputs(job));
    let fate = |file: File| {
        let is_marked = mark.is_some_and(|mark| has_mark(&file, mark));
        match EarlierOutput::of(file) {
            Some(EarlierOutput::Report) => return Fate::Replaced,
            Some(EarlierOutput::Codes) if job.form == Form::Code => {}
            Some(EarlierOutput::Records(task)) if task == job.options.task => {}
            _ => return Fate::Spared,
        }
        if is_marked { Fate::Replaced } else { Fate::Extended }
    };
    let (out, mut draft) = match &job.output {
        Some(destination) => destination.open(fate)?,
        None => (Box::new(io::stdout()) as Out, None),
    };
    draft.iter_mut().for_each(|draft| draft.mark = mark);
    Ok((BufWriter::with_capacity(64 << 10, out), draft))
}

pub(crate) fn write<W: Writer>(job: Job) -> io::Result<Status> {
    let (mut out, draft) = open(&job)?;
    let (writer, Rows(detail, _)) = W::new(&job, &mut out)?;
    let (writes_records, is_in_place) = (job.options.task.writes_records(), job.is_in_place);
    let shows_problems = job.options.only.is_none() && !writes_records;
    let mut run = Run { writer, out, shows_problems, is_in_place, written: 0, lacks_input: false };
    let mut referee = Referee::new(job.inputs, job.options, detail);
    // It draws only on a terminal.
    let progress = ProgressBar::new_spinner();
    if let Ok(style) = ProgressStyle::with_template("{spinner} {human_pos} records in {elapsed}") {
        progress.set_style(style);
    }
    let outcome = run.write_all(&mut referee, &progress);
    progress.finish_and_clear();
    outcome?;
    if let Some(why) = run.writer.refusal() {
        messages::failure(why);
        return Ok(Status::Undecided);
    }
    let summary = referee.summary();
    let is_worth_keeping = run.writer.finish(&mut run.out, summary)?;
    run.out.flush()?;

    // A mistyped input must not cost the user the output of an earlier run.
    let has_only_errors = summary.records() == summary.unreadable();
    let why_not = match &draft {
        Some(_) if has_only_errors || !is_worth_keeping => Some("there is no record to write"),
        Some(draft) if run.lacks_input && draft.would_replace() => {
            Some("an input could not be read")
        }
        _ => None,
    };
    if let Some(why) = why_not {
        messages::failure(&format!("{why}, so --output was left as it was"));
        return Ok(summary.status());
    }
    draft.map(Draft::keep).transpose()?;
    if writes_records && !is_in_place && !has_only_errors {
        messages::converted(run.written, summary);
    }
    Ok(summary.status())
}
