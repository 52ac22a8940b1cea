//! Asks each format for its reading and evidence. The strongest wins, and a tie is refused.

use std::cmp::Reverse;

use super::survey;
use crate::formats::plan::{Evidence, Plan, Proposal};
use crate::formats::{FORMATS, Row};
use crate::limits::MAX_RECORD_BYTES;
use crate::model::note::Topic;
use crate::model::problem::{Code, Result};
use crate::model::request::Request;
use crate::source::decode;
use crate::source::input::Source;
use crate::syntax::frames::{Chunks, whole_lines};
use crate::syntax::head::Head;
use crate::syntax::text;

/// The head has room for a few rows of a table, however large their boards.
const HEAD_BYTES_PER_CELL: usize = 32;

/// A source, ready to be read.
pub(crate) struct Reading {
    pub(crate) plan: Plan,
    /// The user's request, with what was assumed of the source.
    pub(crate) request: Request,
    pub(crate) chunks: Chunks,
}

fn is_binary(bytes: &[u8]) -> bool {
    FORMATS.iter().filter_map(|row| row.magic).any(|magic| bytes.starts_with(magic))
}

pub(crate) fn open(source: Source, mut request: Request) -> Result<Reading> {
    let mut stream = decode::open(source.reader, is_binary)?;
    stream.fill((HEAD_BYTES_PER_CELL * request.options.boards.shape.cells()).min(MAX_RECORD_BYTES));
    let (bytes, is_whole) = (stream.buffered(), stream.is_complete());
    let text = text::decode(if is_binary(bytes) { &[] } else { sample_of(bytes, is_whole) });
    let mut plan = choose(&Head::new(bytes, &text, is_whole), &request)?;

    let (lines, more_bytes) = plan.preamble;
    let preamble =
        whole_lines(bytes, true).take(lines).last().map_or(0, |(range, _)| range.end) + more_bytes;
    if let Some(order) = plan.order {
        (request.options.boards.order, request.is_order_assumed) = (order, true);
    }
    if let Some((role, field)) = request.options.map.named().next().filter(|_| !plan.has_fields) {
        plan.notes.push(
            Topic::Left(role)
                .say(format!("its records have no fields, so {} does nothing", role.flag(field))),
        );
    }
    if plan.has_boards {
        request.options.boards.habits =
            survey::habits(&*plan.reader, &bytes[preamble..], is_whole, &request);
    }
    Ok(Reading { chunks: Chunks::new(stream, plan.reader.framing(), preamble), plan, request })
}

/// The head without its last line, which may be cut, unless that is most of it.
fn sample_of(bytes: &[u8], is_whole: bool) -> &[u8] {
    let last_line_end = memchr::memrchr(b'\n', bytes).filter(|&end| end > bytes.len() / 2);
    let last_character = || bytes.iter().rposition(|&byte| byte & 0xC0 != 0x80);
    &bytes[..last_line_end.or_else(last_character).filter(|_| !is_whole).unwrap_or(bytes.len())]
}

fn choose(head: &Head<'_>, request: &Request) -> Result<Plan> {
    let is_asked = |row: &&Row| match () {
        () if !row.games.contains(&request.game()) => false,
        () if is_binary(head.bytes) => row.magic.is_some_and(|magic| head.bytes.starts_with(magic)),
        () => request.options.format.is_none_or(|format| format == row.format),
    };
    let mut proposals: Vec<Proposal> = Vec::new();
    for proposal in FORMATS.iter().filter(is_asked).filter_map(|row| (row.propose)(head, request)) {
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
