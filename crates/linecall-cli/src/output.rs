//! Writes a referee's calls in the chosen form.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anstream::{AutoStream, ColorChoice};
use linecall_records::{
    Call, CsvRow, Detail, EarlierOutput, JsonLine, Page, PageGame, Place, Problem, Ruling, Status,
    Summary, Task,
};
#[cfg(feature = "arrow")]
use linecall_records::{ParquetWriter, TableRow};
use linecall_records::{numbered_svg, svg, text, totals_in_words, totals_table};

use crate::destination::{Draft, Out};
use crate::job::{Form, Job};
use crate::messages;

/// A record in the chosen form, but for its place.
pub(crate) enum Written {
    Text(String),
    Json(JsonLine),
    Csv(CsvRow),
    Svg(Option<String>),
    Html(PageGame),
    #[cfg(feature = "arrow")]
    Typed(TableRow),
}

pub(crate) struct Printer {
    out: BufWriter<Out>,
    /// It has the output to itself, if there is one.
    #[cfg(feature = "arrow")]
    parquet: Option<ParquetWriter<Out>>,
    draft: Option<Draft>,
    form: Form,
    task: Task,
    only: Option<Status>,
    is_in_place: bool,
    is_numbered: bool,
    has_colour: bool,
    page: Page,
    /// How many records were written.
    written: u64,
    /// The one picture, held back until it is known to be the only one.
    picture: Option<String>,
    /// How many records could have been drawn or, unless `only` is given, could not be read.
    candidates: u64,
    /// Whether an input could not be opened or read to its end.
    lacks_input: bool,
}

impl Printer {
    pub(crate) fn new(job: &Job) -> io::Result<Printer> {
        let is_own = |file| match EarlierOutput::of(file) {
            Some(EarlierOutput::Report) => true,
            Some(EarlierOutput::Codes) => job.form == Form::Code,
            Some(EarlierOutput::Records(task)) => task == job.options.task,
            None => false,
        };
        let (out, draft) = match &job.output {
            Some(destination) => destination.open(is_own)?,
            None => (Box::new(io::stdout()) as Out, None),
        };
        #[cfg(feature = "arrow")]
        let (parquet, out) = match job.form {
            Form::Parquet => {
                (Some(ParquetWriter::new(job.options.task, out)?), Box::new(io::sink()) as Out)
            }
            _ => (None, out),
        };
        Ok(Printer {
            has_colour: job.output.is_none()
                && AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            out: BufWriter::with_capacity(64 << 10, out),
            #[cfg(feature = "arrow")]
            parquet,
            draft,
            form: job.form,
            task: job.options.task,
            only: job.options.only,
            is_in_place: job.is_in_place,
            is_numbered: job.is_numbered,
            page: Page::new(job.options.task, &job.paths),
            written: 0,
            picture: None,
            candidates: 0,
            lacks_input: false,
        })
    }

    /// An audit of files shows only what is wrong, and then totals. A review shows every game first.
    fn ends_with_totals(&self) -> bool {
        self.task.is_audit() && !self.is_in_place
    }

    pub(crate) fn detail(&self) -> Detail<Written> {
        let (task, has_colour) = (self.task, self.has_colour);
        let only_faults =
            self.ends_with_totals() && self.only.is_none() && task != Task::ConnectReview;
        match self.form {
            Form::Summary => Detail::Totals,
            Form::Code => Detail::Codes,
            Form::Jsonl => {
                Detail::each(move |ruling| Some(Written::Json(JsonLine::of_ruling(task, ruling))))
            }
            Form::Csv => {
                Detail::each(move |ruling| Some(Written::Csv(CsvRow::of_ruling(task, ruling))))
            }
            #[cfg(feature = "arrow")]
            Form::Parquet => {
                Detail::each(|ruling| Some(Written::Typed(TableRow::of_ruling(ruling))))
            }
            Form::Svg => {
                let draw = if self.is_numbered { numbered_svg } else { svg };
                // A second record is refused, so only one is ever drawn.
                let is_drawn = AtomicBool::new(false);
                Detail::each(move |ruling| {
                    let picture = || draw(&ruling.picture(), &ruling.account());
                    Some(Written::Svg((!is_drawn.swap(true, Relaxed)).then(picture)))
                })
            }
            Form::Html => Detail::each(|ruling| Some(Written::Html(PageGame::of_ruling(ruling)))),
            Form::Text => {
                let tell = Arc::new(move |ruling: &dyn Ruling| {
                    Some(Written::Text(text(&ruling.picture(), &ruling.account(), has_colour)))
                });
                if only_faults { Detail::EachFault(tell) } else { Detail::Each(tell) }
            }
        }
    }

    /// Whether there is more than the form can hold, so that reading on is of no use.
    pub(crate) fn is_overfull(&self) -> bool {
        self.form == Form::Svg && self.candidates > 1
    }

    pub(crate) fn print(&mut self, calls: Vec<Call<Written>>) -> io::Result<()> {
        for call in calls {
            if self.is_overfull() {
                break;
            }
            match call {
                Call::Verdict(place, written) => self.write(&place, written)?,
                Call::Codes(codes) => self.out.write_all(codes.as_bytes())?,
                Call::Unreadable(place, problem) => self.unreadable(&place, &problem)?,
                Call::Note(source, note) => {
                    self.out.flush()?;
                    messages::note(&source, note.text());
                    self.page.note(&source, &note);
                }
                _ => {}
            }
        }
        self.out.flush()
    }

    fn write(&mut self, place: &Place, written: Written) -> io::Result<()> {
        let is_first = self.written == 0;
        self.written += 1;
        match written {
            Written::Json(line) => writeln!(self.out, "{}", line.at(place)),
            Written::Csv(row) => {
                if is_first {
                    writeln!(self.out, "{}", CsvRow::header(self.task))?;
                }
                writeln!(self.out, "{}", row.at(place))
            }
            #[cfg(feature = "arrow")]
            Written::Typed(row) => {
                self.parquet.iter_mut().try_for_each(|file| file.add(place, Ok(&row)))
            }
            Written::Html(game) => {
                self.page.add(place, &game);
                Ok(())
            }
            Written::Svg(picture) => {
                (self.picture, self.candidates) = (picture, self.candidates + 1);
                Ok(())
            }
            Written::Text(text) => {
                if !is_first {
                    writeln!(self.out)?;
                }
                if !self.is_in_place {
                    writeln!(self.out, "{}", messages::place(place, None))?;
                }
                self.out.write_all(text.as_bytes())
            }
        }
    }

    fn unreadable(&mut self, place: &Place, problem: &Problem) -> io::Result<()> {
        self.lacks_input |= problem.code() == "io";
        self.candidates += u64::from(self.only.is_none() && problem.code() != "no_records");
        match self.form {
            _ if self.only.is_some() || self.task.writes_records() => {}
            Form::Jsonl => self.write(place, Written::Json(JsonLine::of_problem(problem)))?,
            Form::Csv => self.write(place, Written::Csv(CsvRow::of_problem(self.task, problem)))?,
            #[cfg(feature = "arrow")]
            Form::Parquet => {
                self.parquet.iter_mut().try_for_each(|file| file.add(place, Err(problem)))?
            }
            Form::Html => self.page.add(place, &PageGame::of_problem(problem)),
            Form::Text | Form::Summary | Form::Code | Form::Svg => {}
        }
        self.out.flush()?;
        messages::problem((!self.is_in_place).then_some(place), problem);
        Ok(())
    }

    pub(crate) fn finish(mut self, summary: &Summary) -> io::Result<Status> {
        match self.form {
            Form::Summary => self.out.write_all(totals_table(summary).as_bytes())?,
            Form::Text if self.ends_with_totals() && summary.records() > 0 => {
                write!(
                    self.out,
                    "{}{}",
                    if self.written > 0 { "\n" } else { "" },
                    totals_in_words(summary)
                )?;
            }
            Form::Csv if self.written == 0 && self.only.is_some() => {
                writeln!(self.out, "{}", CsvRow::header(self.task))?
            }
            Form::Html => self.out.write_all(self.page.finish(summary).as_bytes())?,
            Form::Svg if self.is_overfull() => {
                messages::failure("--to svg draws one record, but there are more");
                return Ok(Status::Undecided);
            }
            Form::Svg => self.out.write_all(self.picture.take().unwrap_or_default().as_bytes())?,
            _ => {}
        }
        self.out.flush()?;
        #[cfg(feature = "arrow")]
        self.parquet.map(|file| file.finish()?.flush()).transpose()?;
        // A mistyped input must not cost the user the output of an earlier run.
        let has_only_errors = summary.records() == summary.unreadable();
        let has_nothing = has_only_errors || self.form == Form::Svg && self.written == 0;
        let why_not = match &self.draft {
            Some(_) if has_nothing => Some("there is no record to write"),
            Some(draft) if self.lacks_input && draft.would_replace() => {
                Some("an input could not be read")
            }
            _ => None,
        };
        if let Some(why) = why_not {
            messages::failure(&format!("{why}, so --output was left as it was"));
            return Ok(summary.status());
        }
        self.draft.map(Draft::keep).transpose()?;
        if self.task.writes_records() && !self.is_in_place && !has_only_errors {
            messages::converted(self.written, summary);
        }
        Ok(summary.status())
    }
}
