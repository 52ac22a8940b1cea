//! What a format says of a source: how it would read it, and how sure it is.

use std::sync::Arc;

use super::reading::{ReadJob, ReadJobs};
use crate::model::note::{Note, Topic};
use crate::model::place::SourceText;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::Sink;
use crate::model::remedy::{Change, Rival};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::symbols::Order;
use crate::model::words::quote;
use crate::syntax::frames::{Chunk, Chunks, Framing};
use crate::syntax::head::Line;

/// What speaks for a reading, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    /// The lines can be read in this format, but another format's lines could be too.
    Chance,
    /// Nothing speaks for it, but this format's errors are the most likely to help.
    LastResort,
    /// The lines are as long as records are, but few of them read.
    Outline,
    /// Most lines read, and have marks that no other format has.
    Marks,
    /// A sample reads with nothing left over.
    Sample,
    /// A sample reads whole, and its records are of the kind that the verb is asked about.
    Asked,
    /// A sample reads whole, and each record has exactly the size that was given.
    Size,
    /// A header, a key, a magic number or the user says so.
    Declared,
}

pub(crate) struct Proposal {
    pub(crate) evidence: Evidence,
    /// An error is the refusal of a source that is in this format, but cannot be read.
    pub(crate) plan: Result<Plan>,
    /// If the sample reads in this way, what it then holds. It is a rival of a reading that wins.
    pub(crate) offer: Option<&'static str>,
}

impl Evidence {
    pub(crate) fn of(self, plan: Result<Plan>) -> Proposal {
        Proposal { evidence: self, plan, offer: None }
    }
}

pub(crate) struct Plan {
    /// How the source is cut into records, from its first one on.
    pub(crate) framing: Framing,
    pub(crate) read_jobs: Box<dyn FnOnce(Chunks) -> Result<ReadJobs>>,
    /// How many lines come before the records.
    pub(crate) preamble: usize,
    /// How many lines of the preamble are titles.
    pub(crate) titles: usize,
    /// What was assumed, for the user.
    pub(crate) notes: Vec<Note>,
    /// The order of the cells, if it is not the one given.
    pub(crate) order: Option<Order>,
    /// What would state the choices that were made.
    pub(crate) assumed: Vec<Change>,
    pub(crate) rivals: Vec<Rival>,
    /// Whether records have fields, to which `--map` can apply.
    pub(crate) has_fields: bool,
    pub(crate) has_header: bool,
    /// The role of the one column, if the records are bare lines under its name.
    pub(crate) lone_column: Option<Role>,
}

impl Plan {
    /// `read` gives the sink the record that some text holds. An error takes its place.
    pub(crate) fn new(
        titles: &[Line<'_>],
        framing: Framing,
        read: impl Fn(SourceText<'_>, &Request, &mut dyn Sink) -> Result<()> + Send + Sync + 'static,
    ) -> Plan {
        Plan::of_chunks(titles, framing, move |chunk, request, sink| {
            chunk.read_each(sink, |text, sink| read(text, request, sink))
        })
    }

    /// `read` gives the sink each record of a chunk, read or refused, in order. It runs on any
    /// thread, so nothing may depend on the chunks before.
    pub(crate) fn of_chunks(
        titles: &[Line<'_>],
        framing: Framing,
        read: impl Fn(&Chunk, &Request, &mut dyn Sink) + Send + Sync + 'static,
    ) -> Plan {
        let read = Arc::new(read);
        let job = move |chunk: Chunk| {
            let read = read.clone();
            ReadJob::new(chunk.bytes.len(), move |request, sink| read(&chunk, request, sink))
        };
        Plan::of_jobs(titles, framing, |chunks| Ok(Box::new(chunks.map(move |it| it.map(&job)))))
    }

    /// For a format in which one chunk bears on another.
    pub(crate) fn of_jobs(
        titles: &[Line<'_>],
        framing: Framing,
        read_jobs: impl FnOnce(Chunks) -> Result<ReadJobs> + 'static,
    ) -> Plan {
        let note = |Line { index, text }: &Line<'_>| {
            let note = format!("skipped line {} as a title: {}", index + 1, quote(text));
            Topic::Title(*index).say(note)
        };
        Plan {
            framing,
            read_jobs: Box::new(read_jobs),
            preamble: titles.last().map_or(0, |line| line.index + 1),
            titles: titles.len(),
            notes: titles.iter().map(note).collect(),
            order: None,
            has_fields: false,
            has_header: false,
            lone_column: None,
            assumed: Vec::new(),
            rivals: Vec::new(),
        }
    }

    pub(crate) fn with_fields(self) -> Plan {
        Plan { has_fields: true, ..self }
    }

    /// The proposal of a format that the source or the user has declared.
    pub(crate) fn declared(self) -> Proposal {
        Evidence::Declared.of(Ok(self))
    }

    /// Starts the records below a header.
    pub(crate) fn under(self, header: Option<Line<'_>>) -> Plan {
        let preamble = header.map_or(self.preamble, |header| header.index + 1);
        Plan { preamble, has_header: header.is_some(), ..self }
    }

    /// The same for the name of a column that stands alone.
    pub(crate) fn under_name(self, header: Option<Line<'_>>, role: Role) -> Plan {
        Plan { lone_column: header.map(|_| role), ..self.under(header) }
    }

    pub(crate) fn with_notes(mut self, notes: impl IntoIterator<Item = Note>) -> Plan {
        self.notes.extend(notes);
        self
    }
}

pub(super) fn may_be_a_size(first: &Line<'_>) -> Problem {
    let problem =
        Code::Ambiguous.because("the first line may give a size or a count, and no moves");
    problem.on_line(first.source_text().line).with_hint("if so, start it with #")
}

/// The same where the format was not given.
pub(super) fn may_be_a_count(first: &Line<'_>, format: &str) -> Problem {
    may_be_a_size(first)
        .with_hint(format!("if so, start it with #; if not, give the format as {format}"))
}

pub(crate) fn has_no_fields(role: Role) -> Note {
    Topic::Left(role).say(format!("its records have no fields, so none is the {}", role.name()))
}
