//! Writes the events of a run in the chosen form.

use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use linecall_records::{Event, Place, Problem, Status, Summary, Task, View};
use linecall_records::{error_members, json_line, json_members, svg, text};

use crate::args::Job;
use crate::{messages, table, totals};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Form {
    // Plain comments, since doc comments would make every --help a page longer.
    Text,
    Jsonl,
    Csv,
    Summary,
    Code,
    Svg,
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
        matches!(self.task, Task::ConnectAudit | Task::DominoesAudit) && !self.is_in_place
    }

    pub(crate) fn view(&self) -> View {
        let (task, has_colour, only_faults) =
            (self.task, self.has_colour, self.shows_only_faults());
        match self.form {
            Form::Summary => View::Summary,
            Form::Code => View::Codes,
            Form::Jsonl => View::each(move |finding| Some(json_members(task, finding))),
            Form::Csv => View::each(|finding| Some(table::verdict_fields(finding))),
            Form::Svg => View::each(|finding| Some(svg(&finding.picture(), &finding.account()))),
            Form::Text => View::each(move |finding| {
                (!only_faults || finding.status() != Status::Clean)
                    .then(|| text(&finding.picture(), &finding.account(), has_colour))
            }),
        }
    }

    pub(crate) fn print(&mut self, events: Vec<Event>) -> io::Result<()> {
        for event in events {
            match event {
                Event::Verdict(place, text) => self.verdict(&place, text)?,
                Event::Codes(codes) => self.out.write_all(codes.as_bytes())?,
                Event::Unreadable(place, problem) => self.unreadable(&place, &problem)?,
                Event::Note(source, note) => {
                    self.out.flush()?;
                    messages::note(&source, &note);
                }
                _ => {}
            }
        }
        self.out.flush()
    }

    fn verdict(&mut self, place: &Place, text: String) -> io::Result<()> {
        match self.form {
            Form::Jsonl => writeln!(self.out, "{}", json_line(place, &text)),
            Form::Csv => self.row(place, &text),
            Form::Svg => {
                self.picture.get_or_insert(text);
                Ok(())
            }
            _ => {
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
            Form::Jsonl => writeln!(self.out, "{}", json_line(place, &error_members(problem)))?,
            Form::Csv => self.row(place, &table::error_fields(self.task, problem))?,
            _ => {}
        }
        self.out.flush()?;
        messages::problem((!self.is_in_place).then_some(place), problem);
        Ok(())
    }

    fn row(&mut self, place: &Place, fields: &str) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_printed, true) {
            writeln!(self.out, "{}", table::header(self.task))?;
        }
        writeln!(self.out, "{},{},{fields}", table::source_field(&place.source), place.record)
    }

    fn leave_gap(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_printed, true) { writeln!(self.out) } else { Ok(()) }
    }

    pub(crate) fn finish(mut self, summary: &Summary) -> io::Result<Status> {
        match self.form {
            Form::Summary => self.out.write_all(totals::table(summary).as_bytes())?,
            Form::Text if self.shows_only_faults() && summary.records() > 0 => {
                self.leave_gap()?;
                self.out.write_all(totals::sentence(summary).as_bytes())?;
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
