//! NumPy's `.npy` files: boards, planes, padded games, or strings.

use super::array_boards::Boards;
use super::array_table::{self, Column};
use super::plan::has_no_fields;
use super::reading::Reading;
use crate::limits::{MAX_NUMBER, MAX_RECORD_BYTES, MAX_VALUES};
use crate::model::game::Game;
use crate::model::game_options::BoardOptions;
use crate::model::note::{Note, Topic};
use crate::model::options::Format;
use crate::model::problem::{Problem, Result};
use crate::model::remedy::Change;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::notation::axes::BoardAxes;
use crate::notation::planes::byte_of;
use crate::notation::tiles::may_be_halves;
use crate::schema::partition;
use crate::source::decode::Bytes;
use crate::source::stream::Stream;
use crate::syntax::npy::{Array, MAGIC};
use crate::syntax::npy_blocks::Blocks;
use crate::syntax::text::distinct;
use crate::thresholds::SAMPLE;

/// How many values are looked at in one go.
const RUN: usize = 1 << 13;

pub(super) fn is_found(head: &[u8]) -> bool {
    head.starts_with(MAGIC)
}

pub(super) fn open(mut bytes: Bytes, request: Request) -> Result<Reading> {
    let array = Array::from_header(bytes.stream.buffered())?;
    let (options, items) =
        (&request.options.boards, &bytes.stream.buffered()[array.header_bytes..]);
    let first: Vec<_> = items
        .chunks_exact(array.item_size)
        .filter(|_| !array.is_text())
        .take(RUN)
        .map(|item| array.value(item))
        .collect();
    let are_halves = first.iter().all(|&value| value <= MAX_NUMBER.into()) && !first.is_empty();
    if request.game() == Game::Dominoes && matches!(array.lengths[..], [_, 2]) && are_halves {
        let hint = "for one game, give the array a first axis of length 1";
        return Err(may_be_halves().with_hint(hint));
    }
    if let Some((role, inner_axes)) = as_column(&array, &first, &request) {
        let inner = &array.lengths[array.lengths.len() - inner_axes..];
        if inner.iter().fold(1, |all, &length| length.saturating_mul(all)) > MAX_VALUES as u64 {
            return Err(Problem::limit(MAX_VALUES, "values in one list"));
        }
        let name = request.options.map.field(role).unwrap_or(role.name()).to_owned();
        return array_table::open(
            vec![(name, Column::Entries(Blocks::new(bytes, array, inner_axes)?))],
            request,
        );
    }
    partition::refuse_roles(&request, |role| !role.is_setting(), "its records have no fields")?;
    let values = values_in_c_order(&mut bytes.stream, &array);
    let axes = BoardAxes::new(&array.lengths, options, values)
        .map_err(|problem| problem.suggesting([Change::set("format", "moves")]))?;
    let note = note_on_two_axes(&array.lengths, axes, options);
    let left = request.options.map.named().next().map(|(role, _)| has_no_fields(role));
    let read_jobs = Boards::read_jobs(Blocks::new(bytes, array, axes.count())?, axes);
    Ok(Reading {
        notes: [note, left].into_iter().flatten().collect(),
        ..Reading::new(request, read_jobs)
    })
}

/// The role of the array's entries, and how many axes one has, unless they are boards of numbers.
fn as_column(array: &Array, first: &[f64], request: &Request) -> Option<(Role, usize)> {
    let (options, axes) = (&request.options.boards, array.lengths.len());
    let are_said_to_be_games =
        options.pad.is_some() || request.options.format == Some(Format::Moves);
    match (request.game(), &array.lengths[..]) {
        (Game::Dominoes, _) => Some((
            Role::Tiles,
            if array.is_text() || axes > 1 { axes.saturating_sub(1) } else { axes },
        )),
        (_, [] | [_])
            if array.is_text() && (are_said_to_be_games || request.subject.favours_games()) =>
        {
            Some((Role::Moves, 0))
        }
        (_, [_, _])
            if array.is_text()
                && array.item_size <= 4
                && array.lengths[1] != options.shape.cells() as u64 =>
        {
            Some((Role::Board, 2))
        }
        _ if array.is_text() => Some((Role::Board, axes.saturating_sub(1))),
        (_, &[width] | &[_, width]) if width > 0 => {
            // A board has at most three different values, which shows in Fortran order too.
            let rows: Vec<_> = first.chunks(width as usize).take(SAMPLE).collect();
            let varied = rows
                .iter()
                .filter(|row| distinct(row.iter().map(|value| value.to_bits()), 4) > 3)
                .count();
            let is_like_board =
                array.lengths == [options.shape.rows() as u64, options.shape.columns() as u64];
            let high = rows.iter().filter(|row| row.iter().any(|&value| value > 2.0)).count();
            let are_games = 2 * varied > rows.len()
                || 2 * high > rows.len() && request.subject.favours_games() && !is_like_board;
            let is_open = options.symbols.is_none() && options.layout.is_none();
            (are_said_to_be_games || are_games && is_open).then_some((Role::Moves, 1))
        }
        _ => None,
    }
}

/// The array's first values, read ahead by at most one record's bytes. In Fortran order a value
/// may lie further on than that, and is then given as 0.
fn values_in_c_order(stream: &mut Stream, array: &Array) -> impl Iterator<Item = Vec<u8>> {
    let (size, all) = (array.item_size, array.lengths.iter().product::<u64>());
    let stored_index = move |index: u64| {
        let turn = |(rest, stored), &length| (rest / length, stored * length + rest % length);
        if array.is_fortran { array.lengths.iter().rev().fold((index, 0), turn).1 } else { index }
    };
    (0..all).step_by(RUN).map_while(move |start| {
        let places: Vec<_> = (start..all)
            .take(RUN)
            .map(|index| stored_index(index).min((MAX_RECORD_BYTES / size) as u64) as usize * size)
            .collect();
        stream.fill(array.header_bytes + places.iter().max()? + size);
        let items = &stream.buffered()[array.header_bytes..];
        let items = &items[..items.len().min(MAX_RECORD_BYTES)];
        let value = |&at: &usize| items.get(at..at + size).map_or(0.0, |item| array.value(item));
        (start < (items.len() / size) as u64)
            .then(|| places.iter().map(value).map(byte_of).collect())
    })
}

/// Says which of its two readings an array of cells with two axes got.
fn note_on_two_axes(lengths: &[u64], axes: BoardAxes, options: &BoardOptions) -> Option<Note> {
    let (rows, columns) = (axes.shape().rows(), axes.shape().columns());
    let read = if axes.count() == 1 { "each row as a" } else { "the array as one" };
    (lengths.len() == 2 && axes.planes.is_none()).then(|| {
        let order = options.order.describe();
        Topic::Reading
            .say(format!("read {read} board of {rows} rows and {columns} columns, {order}"))
    })
}
