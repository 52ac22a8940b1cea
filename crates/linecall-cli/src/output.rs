//! Writes a referee's calls in the chosen form.

use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::{AutoStream, ColorChoice};
use linecall_records::{Call, CsvRow, Detail, JsonLine, Place, Problem, Status, Summary, Task};
use linecall_records::{svg, text, totals_in_words, totals_table};

use crate::job::{Form, Job};
use crate::messages;

/// A record in the chosen form, but for its place.
pub(crate) enum Written {
    Text(String),
    Json(JsonLine),
    Csv(CsvRow),
    Svg(String),
}

pub(crate) struct Printer {
    out: BufWriter<StdoutLock<'static>>,
    form: Form,
    task: Task,
    is_in_place: bool,
    has_colour: bool,
    has_printed: bool,
    /// The one picture, held back until it is known to be the only one.
    picture: Option<String>,
}

impl Printer {
    pub(crate) fn new(job: &Job) -> Printer {
        Printer {
            has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            out: BufWriter::with_capacity(64 << 10, io::stdout().lock()),
            form: job.form,
            task: job.options.task,
            is_in_place: job.is_in_place,
            has_printed: false,
            picture: None,
        }
    }

    /// An audit of files shows only what is wrong, and then totals.
    fn shows_only_faults(&self) -> bool {
        self.task.is_audit() && !self.is_in_place
    }

    pub(crate) fn detail(&self) -> Detail<Written> {
        let (task, has_colour, only_faults) =
            (self.task, self.has_colour, self.shows_only_faults());
        match self.form {
            Form::Summary => Detail::Totals,
            Form::Code => Detail::Codes,
            Form::Jsonl => {
                Detail::each(move |ruling| Some(Written::Json(JsonLine::of_ruling(task, ruling))))
            }
            Form::Csv => {
                Detail::each(move |ruling| Some(Written::Csv(CsvRow::of_ruling(task, ruling))))
            }
            Form::Svg => {
                Detail::each(|ruling| Some(Written::Svg(svg(&ruling.picture(), &ruling.account()))))
            }
            Form::Text => Detail::each(move |ruling| {
                (!only_faults || ruling.status() != Status::Clean)
                    .then(|| Written::Text(text(&ruling.picture(), &ruling.account(), has_colour)))
            }),
        }
    }

    pub(crate) fn print(&mut self, calls: Vec<Call<Written>>) -> io::Result<()> {
        for call in calls {
            match call {
                Call::Verdict(place, written) => self.write(&place, written)?,
                Call::Codes(codes) => self.out.write_all(codes.as_bytes())?,
                Call::Unreadable(place, problem) => self.unreadable(&place, &problem)?,
                Call::Note(source, note) => {
                    self.out.flush()?;
                    messages::note(&source, note.text());
                }
                _ => {}
            }
        }
        self.out.flush()
    }

    fn write(&mut self, place: &Place, written: Written) -> io::Result<()> {
        match written {
            Written::Json(line) => writeln!(self.out, "{}", line.at(place)),
            Written::Csv(row) => {
                if !std::mem::replace(&mut self.has_printed, true) {
                    writeln!(self.out, "{}", CsvRow::header(self.task))?;
                }
                writeln!(self.out, "{}", row.at(place))
            }
            Written::Svg(picture) => {
                self.picture.get_or_insert(picture);
                Ok(())
            }
            Written::Text(text) => {
                self.leave_gap()?;
                if !self.is_in_place {
                    writeln!(self.out, "{}", messages::place(place, None))?;
                }
                self.out.write_all(text.as_bytes())
            }
        }
    }

    fn unreadable(&mut self, place: &Place, problem: &Problem) -> io::Result<()> {
        match self.form {
            Form::Jsonl => self.write(place, Written::Json(JsonLine::of_problem(problem)))?,
            Form::Csv => self.write(place, Written::Csv(CsvRow::of_problem(self.task, problem)))?,
            Form::Text | Form::Summary | Form::Code | Form::Svg => {}
        }
        self.out.flush()?;
        messages::problem((!self.is_in_place).then_some(place), problem);
        Ok(())
    }

    fn leave_gap(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_printed, true) { writeln!(self.out) } else { Ok(()) }
    }

    pub(crate) fn finish(mut self, summary: &Summary) -> io::Result<Status> {
        match self.form {
            Form::Summary => self.out.write_all(totals_table(summary).as_bytes())?,
            Form::Text if self.shows_only_faults() && summary.records() > 0 => {
                self.leave_gap()?;
                self.out.write_all(totals_in_words(summary).as_bytes())?;
            }
            Form::Svg if summary.records() > 1 => {
                messages::failure(&format!(
                    "--to svg draws one record, but there are {}",
                    summary.records()
                ));
                return Ok(Status::Undecided);
            }
            Form::Svg => self.out.write_all(self.picture.take().unwrap_or_default().as_bytes())?,
            _ => {}
        }
        self.out.flush()?;
        Ok(summary.status())
    }
}
