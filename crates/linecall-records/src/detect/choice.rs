//! Asks each format for its reading and evidence. The strongest wins, and a tie is refused.

use std::cmp::Reverse;
use std::io::Cursor;
use std::sync::Arc;

use super::{prose, survey};
use crate::fields::partition;
use crate::formats::plan::{Evidence, Plan, Proposal, Reader, read_job};
use crate::formats::reading::{ReadJob, Reading};
use crate::formats::{FORMATS, Opening, memory};
use crate::limits::{MAX_RECORD_BYTES, MAX_TITLES};
use crate::model::note::Topic;
use crate::model::options::Format;
use crate::model::problem::{Code, Result};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::source::decode::{self, Bytes};
use crate::source::input::Memory;
use crate::source::stream::Stream;
use crate::source::walk::Source;
use crate::syntax::frames::{Chunks, whole_lines};
use crate::syntax::head::Head;
use crate::syntax::{csv, text};

/// The head has room for a few rows of a table, however large their boards.
const HEAD_BYTES_PER_CELL: usize = 32;

pub(crate) fn open(source: Source, request: Request) -> Result<Reading> {
    let mut reading = match source {
        Source::Bytes(bytes, in_place) => open_bytes(bytes, Request { in_place, ..request }),
        Source::Sheet(bytes) => open_sheet(bytes, Request { is_sheet: true, ..request }),
        #[cfg(feature = "files")]
        Source::Arrays(zip) => crate::formats::npz::open(zip, request),
        Source::Memory(Memory::Records(records)) => memory::open(records, request),
        Source::Memory(Memory::Rows(names, rows)) => {
            crate::formats::frame::open(names, rows, request)
        }
        #[cfg(feature = "arrow")]
        Source::Memory(Memory::Batches(batches)) => {
            crate::formats::arrow::of_batches(batches, request)
        }
    }?;
    if let Some(sample) = reading.sample.take() {
        reading.request.options.boards.conventions = survey::conventions(sample, &reading.request);
    }
    Ok(reading)
}

fn open_bytes(bytes: Bytes, request: Request) -> Result<Reading> {
    let marked = || {
        FORMATS.iter().filter(|row| row.games.contains(&request.game())).filter_map(|row| match row
            .opening
        {
            Opening::Marked(is_found, open) => Some((row, is_found, open)),
            Opening::Text(_) => None,
        })
    };
    if let Some((_, _, open)) = marked().find(|(_, is_found, _)| is_found(bytes.stream.buffered()))
    {
        return open(bytes, request);
    }
    match marked().find(|(row, ..)| request.options.format == Some(row.format)) {
        None => open_text(bytes, request),
        Some((row, _, open)) if matches!(row.format, Format::Npy | Format::Page) => {
            open(bytes, request)
        }
        Some((row, ..)) => {
            Err(Code::NotRecords.because(format!("this does not start as {} does", row.names[0])))
        }
    }
}

fn open_sheet(bytes: Bytes, request: Request) -> Result<Reading> {
    let head = bytes.stream.buffered();
    let has_records =
        || prose::has_records(open_text(Bytes::new(Cursor::new(head.to_vec())), request.clone()));
    if bytes.stream.is_complete() && prose::is_only_words(&text::decode(head)) && !has_records() {
        let notes = vec![Topic::Skipped.say("skipped this sheet, since it has only words")];
        return Ok(Reading {
            notes,
            may_be_empty: true,
            ..Reading::new(request, std::iter::empty())
        });
    }
    open_text(bytes, request)
}

/// Reads on until the head has the whole of a table's long header, and as much again for its rows.
fn fill_past_header(stream: &mut Stream) {
    loop {
        let head = stream.buffered();
        let is_long_header = |line: &[u8]| {
            2 * line.len() > head.len()
                && !line.trim_ascii_start().starts_with(b"{")
                && !line.trim_ascii_start().starts_with(b"[")
                && line.iter().any(u8::is_ascii_alphabetic)
                && csv::separator(&text::decode(line)).is_some()
        };
        let has_long_header =
            || whole_lines(head, true).take(MAX_TITLES + 1).any(|(_, line)| is_long_header(line));
        let can_grow = !stream.is_spent() && head.len() <= MAX_RECORD_BYTES;
        if !can_grow || !has_long_header() {
            return;
        }
        stream.fill(2 * head.len());
    }
}

fn open_text(bytes: Bytes, mut request: Request) -> Result<Reading> {
    let mut stream = decode::text(bytes.stream)?;
    stream.fill((HEAD_BYTES_PER_CELL * request.options.boards.shape.cells()).min(MAX_RECORD_BYTES));
    fill_past_header(&mut stream);
    let (bytes, is_whole) = (stream.buffered(), stream.is_complete());
    let mut plan =
        choose(&Head::new(&text::decode(sample_of(bytes, is_whole)), is_whole), &request)?;

    let preamble =
        whole_lines(bytes, true).take(plan.preamble).last().map_or(0, |(range, _)| range.end);
    if let Some(order) = plan.order {
        (request.options.boards.order, request.is_order_assumed) = (order, true);
    }
    let given: Vec<_> = partition::roles(&request).chain(plan.lone_column).collect();
    if !plan.has_fields {
        let is_field = |role: Role| !role.is_setting() && role != Role::Id;
        partition::refuse_roles(&request, is_field, "its records have no fields")?;
        let unused = request.options.map.named().find(|(role, _)| !given.contains(role));
        plan.notes.extend(unused.map(|(role, field)| {
            Topic::Left(role)
                .say(format!("its records have no fields, so {} does nothing", role.flag(field)))
        }));
    }
    let Plan { reader, notes, titles, has_boards, has_header, .. } = plan;
    let reader = Arc::<dyn Reader>::from(reader);
    let sample = has_boards
        .then(|| read_job(reader.clone(), reader.framing().sample(&bytes[preamble..], is_whole)));
    let chunks = Chunks::new(stream, reader.framing(), preamble);
    let found = ReadJob::new(0, |_, sink| given.into_iter().for_each(|role| sink.found(role)));
    let read_jobs = [Ok(found)].into_iter().chain(reader.read_jobs(chunks));
    Ok(Reading {
        notes,
        titles,
        sample,
        may_be_empty: has_header,
        ..Reading::new(request, read_jobs)
    })
}

/// The head without its last line, which may be cut, unless that is most of it.
fn sample_of(bytes: &[u8], is_whole: bool) -> &[u8] {
    let last_line_end = memchr::memrchr(b'\n', bytes).filter(|&end| end > bytes.len() / 2);
    let last_character = || bytes.iter().rposition(|&byte| byte & 0xC0 != 0x80);
    &bytes[..last_line_end.or_else(last_character).filter(|_| !is_whole).unwrap_or(bytes.len())]
}

fn choose(head: &Head<'_>, request: &Request) -> Result<Plan> {
    let asked = FORMATS.iter().filter(|row| {
        row.games.contains(&request.game())
            && request.options.format.is_none_or(|format| format == row.format)
    });
    let propose =
        |opening| if let Opening::Text(propose) = opening { propose(head, request) } else { None };
    let mut proposals: Vec<Proposal> = Vec::new();
    for proposal in asked.filter_map(|row| propose(row.opening)) {
        if proposal.evidence == Evidence::Declared {
            return proposal.plan;
        }
        proposals.push(proposal);
    }
    proposals.sort_by_key(|proposal| Reverse(proposal.evidence));
    let mut proposals = proposals.into_iter();
    let best = proposals
        .next()
        .ok_or_else(|| Code::NotRecords.because("this format holds no records of this game"))?;
    let rival = proposals.find_map(|rival| Some((rival.evidence, rival.offer?)));
    match (best.offer, rival) {
        (Some((one, its_flags)), Some((evidence, (other, flags)))) if evidence == best.evidence => {
            let problem = Code::Ambiguous.because(format!("this may be {one}, or {other}"));
            Err(problem.with_hint(format!("use {its_flags} for the one, or {flags} for the other")))
        }
        (Some(_), Some((_, (other, flags)))) => {
            let note =
                Topic::Alternative.say(format!("it can also be read as {other}, with {flags}"));
            best.plan.map(|plan| plan.with_notes([note]))
        }
        _ => best.plan,
    }
}
