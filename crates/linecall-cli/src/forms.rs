//! The forms of output: one row and one writer each.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anstream::{AutoStream, ColorChoice};
use linecall_records::{
    CsvRow, Detail, Form, JsonLine, Note, Page, PageGame, Place, Problem, Ruling, Status, Summary,
    Task, grades_table, numbered_svg, svg, text, totals_in_words, totals_table,
};

use crate::job::Job;
use crate::messages;
use crate::output::{self, Buffered, Rows, Writer};

pub(crate) struct FormRow {
    pub(crate) form: Form,
    /// What `--to` calls it. It is also an extension.
    pub(crate) name: &'static str,
    /// Its other extensions.
    pub(crate) extensions: &'static [&'static str],
    /// `None` if it holds no rulings.
    write: Option<fn(Job) -> io::Result<Status>>,
}

const fn row<W: Writer>(
    form: Form,
    name: &'static str,
    extensions: &'static [&'static str],
) -> FormRow {
    FormRow { form, name, extensions, write: Some(output::write::<W>) }
}

pub(crate) const FORMS: &[FormRow] = &[
    row::<Text>(Form::Text, "text", &[]),
    row::<JsonLines>(Form::Jsonl, "jsonl", &["ndjson"]),
    row::<Csv>(Form::Csv, "csv", &[]),
    #[cfg(feature = "arrow")]
    row::<Parquet>(Form::Parquet, "parquet", &["pq"]),
    row::<Totals>(Form::Summary, "summary", &[]),
    row::<Codes>(Form::Code, "code", &[]),
    row::<Svg>(Form::Svg, "svg", &[]),
    row::<Page>(Form::Html, "html", &["htm"]),
    FormRow { form: Form::Npz, name: "npz", extensions: &[], write: None },
];

pub(crate) fn write(job: Job) -> io::Result<Status> {
    let write = FORMS.iter().find(|row| row.form == job.form).and_then(|row| row.write);
    write.ok_or(io::ErrorKind::Unsupported)?(job)
}

/// The form of a task's that a path's extension names.
pub(crate) fn by_extension(task: Task, path: &Path) -> Option<Form> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    let row =
        FORMS.iter().find(|row| row.name == extension || row.extensions.contains(&&*extension));
    row.map(|row| row.form).filter(|form| task.forms().contains(form))
}

struct Text {
    is_in_place: bool,
    ends_with_totals: bool,
    has_written: bool,
}

impl Writer for Text {
    type Row = String;

    /// An audit of files shows only what is wrong, and then totals. A review shows every game first,
    /// and grades show just their totals.
    fn new(job: &Job, _: &mut Buffered) -> io::Result<(Text, Rows<String>)> {
        let (task, is_in_place) = (job.options.task, job.is_in_place);
        let has_colour =
            job.output.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let row = move |ruling: &dyn Ruling| text(&ruling.picture(), &ruling.account(), has_colour);
        let ends_with_totals = task.is_audit() && !is_in_place;
        let shows_only_faults =
            ends_with_totals && job.options.only.is_none() && !task.has_standings();
        let rows = match task {
            Task::ConnectGrade if !is_in_place => Rows::of(Detail::Totals),
            _ if shows_only_faults => Rows::each_fault(row),
            _ => Rows::each(row),
        };
        Ok((Text { is_in_place, ends_with_totals, has_written: false }, rows))
    }

    fn add(&mut self, out: &mut Buffered, place: &Place, text: String) -> io::Result<()> {
        if std::mem::replace(&mut self.has_written, true) {
            writeln!(out)?;
        }
        if !self.is_in_place {
            writeln!(out, "{}", messages::place(place, None))?;
        }
        out.write_all(text.as_bytes())
    }

    fn finish(self, out: &mut Buffered, summary: &Summary) -> io::Result<bool> {
        if !self.is_in_place {
            out.write_all(grades_table(summary).as_bytes())?;
        }
        if self.ends_with_totals && summary.records() > 0 {
            write!(
                out,
                "{}{}",
                if self.has_written { "\n" } else { "" },
                totals_in_words(summary)
            )?;
        }
        Ok(true)
    }
}

struct JsonLines(Task);

impl Writer for JsonLines {
    type Row = JsonLine;

    fn new(job: &Job, _: &mut Buffered) -> io::Result<(JsonLines, Rows<JsonLine>)> {
        let task = job.options.task;
        Ok((JsonLines(task), Rows::each(move |ruling| JsonLine::of_ruling(task, ruling))))
    }

    fn add(&mut self, out: &mut Buffered, place: &Place, line: JsonLine) -> io::Result<()> {
        writeln!(out, "{}", line.at(place))
    }

    fn add_problem(
        &mut self,
        out: &mut Buffered,
        place: &Place,
        problem: &Problem,
    ) -> io::Result<()> {
        self.add(out, place, JsonLine::of_problem(self.0, problem))
    }
}

struct Csv {
    task: Task,
    /// `None` once it is written.
    header: Option<String>,
    is_filtered: bool,
}

impl Writer for Csv {
    type Row = CsvRow;

    fn new(job: &Job, _: &mut Buffered) -> io::Result<(Csv, Rows<CsvRow>)> {
        let (task, is_filtered) = (job.options.task, job.options.only.is_some());
        let rows = Rows::each(move |ruling| CsvRow::of_ruling(task, ruling));
        Ok((Csv { task, header: Some(CsvRow::header(task)), is_filtered }, rows))
    }

    fn add(&mut self, out: &mut Buffered, place: &Place, row: CsvRow) -> io::Result<()> {
        self.header.take().map(|header| writeln!(out, "{header}")).transpose()?;
        writeln!(out, "{}", row.at(place))
    }

    fn add_problem(
        &mut self,
        out: &mut Buffered,
        place: &Place,
        problem: &Problem,
    ) -> io::Result<()> {
        self.add(out, place, CsvRow::of_problem(self.task, problem))
    }

    fn finish(self, out: &mut Buffered, _: &Summary) -> io::Result<bool> {
        let header = self.header.filter(|_| self.is_filtered);
        header.map(|header| writeln!(out, "{header}")).transpose().map(|_| true)
    }
}

#[cfg(feature = "arrow")]
struct Parquet(linecall_records::ParquetWriter<crate::destination::Out>);

#[cfg(feature = "arrow")]
impl Writer for Parquet {
    type Row = linecall_records::TableRow;

    /// Its library buffers the output, and must own it.
    fn new(job: &Job, out: &mut Buffered) -> io::Result<(Parquet, Rows<Self::Row>)> {
        let out = std::mem::replace(out.get_mut(), Box::new(io::sink()));
        let file = linecall_records::ParquetWriter::new(job.options.task, out)?;
        Ok((Parquet(file), Rows::each(Self::Row::of_ruling)))
    }

    fn add(&mut self, _: &mut Buffered, place: &Place, row: Self::Row) -> io::Result<()> {
        self.0.add(place, Ok(&row))
    }

    fn add_problem(
        &mut self,
        _: &mut Buffered,
        place: &Place,
        problem: &Problem,
    ) -> io::Result<()> {
        self.0.add(place, Err(problem))
    }

    fn finish(self, _: &mut Buffered, _: &Summary) -> io::Result<bool> {
        self.0.finish()?.flush().map(|()| true)
    }
}

struct Totals;

impl Writer for Totals {
    type Row = ();

    fn new(_: &Job, _: &mut Buffered) -> io::Result<(Totals, Rows<()>)> {
        Ok((Totals, Rows::of(Detail::Totals)))
    }

    fn add(&mut self, _: &mut Buffered, _: &Place, (): ()) -> io::Result<()> {
        Ok(())
    }

    fn finish(self, out: &mut Buffered, summary: &Summary) -> io::Result<bool> {
        out.write_all(totals_table(summary).as_bytes()).map(|()| true)
    }
}

/// The referee writes the codes itself, a block at a time.
struct Codes;

impl Writer for Codes {
    type Row = ();

    fn new(_: &Job, _: &mut Buffered) -> io::Result<(Codes, Rows<()>)> {
        Ok((Codes, Rows::of(Detail::Codes)))
    }

    fn add(&mut self, _: &mut Buffered, _: &Place, (): ()) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Default)]
struct Svg {
    /// It is held back until it is known to be the only one.
    picture: Option<String>,
    records: u64,
}

impl Writer for Svg {
    type Row = Option<String>;

    fn new(job: &Job, _: &mut Buffered) -> io::Result<(Svg, Rows<Option<String>>)> {
        let draw = if job.is_numbered { numbered_svg } else { svg };
        // A second record is refused, so only one is ever drawn.
        let is_drawn = AtomicBool::new(false);
        let row = move |ruling: &dyn Ruling| {
            (!is_drawn.swap(true, Relaxed)).then(|| draw(&ruling.picture(), &ruling.account()))
        };
        Ok((Svg::default(), Rows::each(row)))
    }

    fn add(&mut self, _: &mut Buffered, _: &Place, picture: Option<String>) -> io::Result<()> {
        (self.picture, self.records) = (picture, self.records + 1);
        Ok(())
    }

    fn add_problem(&mut self, _: &mut Buffered, _: &Place, problem: &Problem) -> io::Result<()> {
        self.records += u64::from(problem.code() != "no_records");
        Ok(())
    }

    fn refusal(&self) -> Option<&'static str> {
        (self.records > 1).then_some("--to svg draws one record, but there are more")
    }

    fn finish(self, out: &mut Buffered, _: &Summary) -> io::Result<bool> {
        self.picture.map_or(Ok(false), |picture| out.write_all(picture.as_bytes()).map(|()| true))
    }
}

impl Writer for Page {
    type Row = PageGame;

    fn new(job: &Job, _: &mut Buffered) -> io::Result<(Page, Rows<PageGame>)> {
        Ok((Page::new(job.options.task, &job.paths), Rows::each(PageGame::of_ruling)))
    }

    fn add(&mut self, _: &mut Buffered, place: &Place, game: PageGame) -> io::Result<()> {
        Page::add(self, place, &game);
        Ok(())
    }

    fn add_problem(
        &mut self,
        out: &mut Buffered,
        place: &Place,
        problem: &Problem,
    ) -> io::Result<()> {
        Writer::add(self, out, place, PageGame::of_problem(problem))
    }

    fn add_note(&mut self, source: &str, note: &Note) {
        self.note(source, note);
    }

    fn finish(self, out: &mut Buffered, summary: &Summary) -> io::Result<bool> {
        out.write_all(Page::finish(self, summary).as_bytes()).map(|()| true)
    }
}
