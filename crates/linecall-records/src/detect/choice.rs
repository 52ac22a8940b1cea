//! Asks each format for its reading and evidence. The strongest wins, and a tie is refused.

use std::cmp::Reverse;

use super::prose;
use crate::formats::plan::{Evidence, Plan, Proposal, has_no_fields};
use crate::formats::reading::{Opened, ReadJob, Reading};
use crate::formats::{FORMATS, Opening, memory, rivals};
use crate::limits::{MAX_RECORD_BYTES, MAX_TITLES};
use crate::model::note::Topic;
use crate::model::options::Format;
use crate::model::problem::{Code, Result};
use crate::model::remedy::{Change, Ground, Rival};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::schema::partition;
use crate::source::decode::{self, Bytes};
use crate::source::input::Memory;
use crate::source::stream::Stream;
use crate::source::walk::Source;
use crate::syntax::frames::{Chunks, whole_lines};
use crate::syntax::head::Head;
use crate::syntax::{csv, text};
use crate::thresholds::{HEAD_BYTES, HEAD_BYTES_PER_CELL};

pub(crate) fn open(source: Source, request: &mut Request) -> Result<Opened> {
    match source {
        Source::Bytes(bytes, in_place) => {
            request.in_place = in_place;
            open_bytes(bytes, request)
        }
        Source::Sheet(bytes) => {
            request.is_sheet = true;
            open_sheet(bytes, request)
        }
        #[cfg(feature = "files")]
        Source::Arrays(zip) => Ok(crate::formats::npz::open(zip)),
        Source::Memory(Memory::Records(records)) => Ok(memory::of_records(records)),
        Source::Memory(Memory::Rows(names, rows)) => Ok(memory::of_rows(names, rows)),
        #[cfg(feature = "arrow")]
        Source::Memory(Memory::Batches(batches)) => Ok(crate::formats::arrow::of_batches(batches)),
    }
}

fn open_bytes(mut bytes: Bytes, request: &Request) -> Result<Opened> {
    let rows = FORMATS.iter().filter(|row| row.games.contains(&request.game()));
    let marked = rows.filter_map(|row| match row.opening {
        Opening::Marked(is_found, open) => Some((row, is_found, open)),
        Opening::Text(_) => None,
    });
    if let Some((_, _, open)) =
        marked.clone().find(|(_, is_found, _)| is_found(bytes.stream.buffered()))
    {
        bytes.stream.is_by_line = false;
        bytes.stream.fill(HEAD_BYTES);
        return open(bytes);
    }
    match marked.clone().find(|(row, ..)| request.options.format == Some(row.format)) {
        None => Ok(open_text(bytes, request)),
        Some((row, _, open)) if matches!(row.format, Format::Npy | Format::Page) => open(bytes),
        Some((row, ..)) => {
            Err(Code::NotRecords.because(format!("this does not start as {} does", row.names[0])))
        }
    }
}

fn open_sheet(bytes: Bytes, request: &Request) -> Result<Opened> {
    let is_prose =
        bytes.stream.is_complete() && prose::is_only_words(&text::decode(bytes.stream.buffered()));
    if !is_prose || prose::has_records(read_text(bytes.head(), request.clone())) {
        return Ok(open_text(bytes, request));
    }
    let notes = vec![Topic::Skipped.say("skipped this sheet, since it has only words")];
    Ok(Opened::new(|request| {
        Ok(Reading { notes, may_be_empty: true, ..Reading::new(request, std::iter::empty()) })
    }))
}

fn open_text(mut bytes: Bytes, request: &Request) -> Opened {
    fill_head(&mut bytes.stream, request);
    let (head, is_by_line) = (bytes.stream.buffered(), bytes.stream.is_by_line);
    // An episode of Kaggle's declares all that a trial could ask.
    let is_episode = [&b"\"observation\""[..], b"\"status\""]
        .iter()
        .all(|key| memchr::memmem::find(head, key).is_some());
    if is_by_line || is_episode {
        return Opened { is_by_line, ..Opened::new(|request| read_text(bytes, request)) };
    }
    Opened::of_bytes(bytes, read_text)
}

/// Reads on until the head has the whole of a table's long header, and as much again for its rows.
fn fill_head(stream: &mut Stream, request: &Request) {
    stream.fill((HEAD_BYTES_PER_CELL * request.options.boards.shape.cells()).min(MAX_RECORD_BYTES));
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
        let can_grow = !stream.is_spent() && !stream.is_by_line && head.len() <= MAX_RECORD_BYTES;
        if !can_grow || !has_long_header() {
            return;
        }
        stream.fill(2 * head.len());
    }
}

fn read_text(bytes: Bytes, mut request: Request) -> Result<Reading> {
    let mut stream =
        decode::text(bytes.stream, request.options.encoding.filter(|_| !request.is_sheet))?;
    fill_head(&mut stream, &request);
    let (bytes, is_whole) = (stream.buffered(), stream.is_complete());
    let text = text::decode(sample_of(bytes, is_whole));
    let head = Head::new(&text, is_whole);
    let (plan, mut rivals) = choose(&head, &request);
    // A refusal that has advice knows its cause, which other readings would only hide.
    let is_settled = plan.as_ref().map_or_else(|it| !it.hints().is_empty(), |it| it.has_fields);
    if request.is_trial && request.in_place.is_none() && !is_settled {
        rivals.extend(rivals::of_lines(&head, &request));
    }
    let mut plan = match plan {
        Ok(plan) => plan,
        Err(problem) => {
            return Ok(Reading { rivals, ..Reading::new(request, [Err(problem)].into_iter()) });
        }
    };
    let preamble =
        whole_lines(bytes, true).take(plan.preamble).last().map_or(0, |(range, _)| range.end);
    request.options.boards.order = plan.order.unwrap_or(request.options.boards.order);
    let given: Vec<_> = partition::roles(&request).chain(plan.lone_column).collect();
    if !plan.has_fields {
        let is_field = |role: Role| !role.is_setting() && role != Role::Id;
        partition::refuse_roles(&request, is_field, "its records have no fields")?;
        let unused = request.options.map.named().find(|(role, _)| !given.contains(role));
        plan.notes.extend(unused.map(|(role, _)| has_no_fields(role)));
    }
    let Plan { framing, read_jobs, notes, titles, assumed, has_header, .. } = plan;
    rivals.extend(plan.rivals);
    let found = ReadJob::new(0, |_, sink| given.into_iter().for_each(|role| sink.found(role)));
    let read_jobs =
        [Ok(found)].into_iter().chain(read_jobs(Chunks::new(stream, framing, preamble))?);
    Ok(Reading {
        notes,
        titles,
        assumed,
        rivals,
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

/// The best plan, and the other formats that read the head.
fn choose(head: &Head<'_>, request: &Request) -> (Result<Plan>, Vec<Rival>) {
    let mut proposals: Vec<(Proposal, Vec<Change>)> = Vec::new();
    for row in FORMATS.iter().filter(|row| row.games.contains(&request.game())) {
        if let Opening::Text(propose) = row.opening
            && request.options.format.is_none_or(|format| format == row.format)
            && request.detected.as_deref().is_none_or(|name| row.names.first() == Some(&name))
            && let Some(proposal) = propose(head, request)
        {
            let is_declared = proposal.evidence == Evidence::Declared;
            proposals.retain(|_| !is_declared);
            proposals.push((
                proposal,
                Vec::from_iter(row.names.first().map(|name| Change::set("format", name))),
            ));
            if is_declared {
                break;
            }
        }
    }
    proposals.sort_by_key(|(proposal, _)| Reverse(proposal.evidence));
    let mut proposals = proposals.into_iter();
    let Some((best, format)) = proposals.next() else {
        return (
            Err(Code::NotRecords.because("this format holds no records of this game")),
            Vec::new(),
        );
    };
    let (others, refusals): (Vec<_>, Vec<_>) =
        proposals.partition(|(other, _)| other.offer.is_some());
    let suggested =
        refusals.iter().filter_map(|(other, _)| other.plan.as_ref().err()?.suggestions().first());
    let plan = match (best.offer, others.first()) {
        (Some(one), Some((Proposal { evidence, offer: Some(other), .. }, _)))
            if *evidence == best.evidence =>
        {
            Err(Code::Ambiguous
                .because(format!("this may be {one}, or {other}"))
                .suggesting(format))
        }
        _ => best.plan.map(|plan| Plan { assumed: [format, plan.assumed].concat(), ..plan }),
    };
    let rivals = others.into_iter().map(|(_, format)| format).chain(suggested.cloned());
    (plan, rivals.map(|changes| Ground::Values.of(changes)).collect())
}
