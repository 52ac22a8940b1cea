//! NumPy's `.npy` files: boards, planes, padded games, or strings.

use linecall::connect::Shape;

use super::array_boards::Boards;
use super::array_table::{self, Column};
use super::reading::Reading;
use crate::fields::sample::SAMPLE_ROWS;
use crate::model::layout::Layout;
use crate::model::note::{Note, Topic};
use crate::model::options::{BoardOptions, Format};
use crate::model::problem::{Code, Problem, Result};
use crate::model::request::Request;
use crate::model::roles::{Game, Role};
use crate::notation::planes::{Planes, likely_layout};
use crate::source::decode::Bytes;
use crate::syntax::npy::{Array, MAGIC};
use crate::syntax::npy_blocks::Blocks;
use crate::syntax::text::distinct;

pub(super) fn is_found(head: &[u8]) -> bool {
    head.starts_with(MAGIC)
}

pub(super) fn open(bytes: Bytes, request: Request) -> Result<Reading> {
    let array = Array::from_header(bytes.stream.buffered())?;
    let (options, items) =
        (&request.options.boards, &bytes.stream.buffered()[array.header_bytes..]);
    let first: Vec<_> = items
        .chunks_exact(array.item_size)
        .filter(|_| !array.is_text())
        .take(1 << 13)
        .map(|item| array.value(item))
        .collect();
    if let Some((role, inner_axes)) = as_column(&array, &first, &request) {
        let name = request.options.map.field(role).unwrap_or(role.name()).to_owned();
        return array_table::open(
            vec![(name, Column::Entries(Blocks::new(bytes, array, inner_axes)?))],
            request,
        );
    }
    let planes = options
        .layout
        .filter(|layout| layout.has_planes())
        .map(|layout| Planes::new(layout, &array.lengths, options))
        .transpose()?;
    let are_bits =
        options.layout.is_none() && first.iter().all(|&value| value == 0.0 || value == 1.0);
    let doubt = likely_layout(&array.lengths)
        .filter(|_| are_bits)
        .map(|flag| format!("it looks like planes; if it is, use {flag}"));
    let (shape, axes, note) = match planes {
        Some(planes) => (planes.shape, planes.axes, None),
        None => board_in(&array.lengths, options)
            .map_err(|problem| problem.with_any_hint(doubt.clone()))?,
    };
    let doubt = doubt.filter(|_| first.contains(&1.0));
    let doubt = doubt.map(|doubt| {
        Topic::Rival
            .say(format!("read the array as boards, but {doubt}, and if not, --layout cells"))
    });
    let left = request.options.map.named().next().map(|(role, field)| {
        Topic::Left(role)
            .say(format!("its records have no fields, so {} does nothing", role.flag(field)))
    });
    let portions = Boards::portions(Blocks::new(bytes, array, axes)?, shape, planes);
    Ok(Reading {
        notes: [note, doubt, left].into_iter().flatten().collect(),
        ..Reading::new(request, portions)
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
            // A board has three values at most. In Fortran order these are not rows, but tell as much.
            let rows: Vec<_> = first.chunks(width as usize).take(SAMPLE_ROWS).collect();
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

/// The size of a board, how many of the last axes hold one, and what was assumed.
fn board_in(lengths: &[u64], options: &BoardOptions) -> Result<(Shape, usize, Option<Note>)> {
    let flat = options.shape.cells() as u64;
    let side = |length: u64| usize::try_from(length).unwrap_or(usize::MAX);
    let sized = |lines, width| {
        let (rows, columns) =
            if options.order.column_major { (width, lines) } else { (lines, width) };
        Shape::new(side(rows), side(columns)).map_err(Problem::from)
    };
    match (options.layout, lengths) {
        (Some(Layout::Kaggle), &[.., cells]) | (_, &[cells]) if cells == flat => {
            Ok((options.shape, 1, None))
        }
        (_, &[_, cells]) if cells == flat => {
            let (rows, columns, order) =
                (options.shape.rows(), options.shape.columns(), options.order.describe());
            let note =
                format!("read each row as a board of {rows} rows and {columns} columns, {order}");
            Ok((options.shape, 1, Some(Topic::Reading.say(note))))
        }
        (None | Some(Layout::Cells), &[lines, width]) => {
            let hint = options
                .size_hint("if each row is a game, use --from moves; if each is a board, give its");
            let shape =
                sized(lines, width).map_err(|problem| problem.with_any_hint(hint.clone()))?;
            let topic = if shape == options.shape { Topic::Reading } else { Topic::Rival };
            let note =
                ["read the array as one board".into()].into_iter().chain(hint).collect::<Vec<_>>();
            Ok((shape, 2, Some(topic.say(note.join("; ")))))
        }
        (None, &[_, lines, width] | &[_, 1, lines, width])
        | (Some(Layout::Cells), &[.., lines, width]) => Ok((sized(lines, width)?, 2, None)),
        (None, &[_, lines, width, 1]) => Ok((sized(lines, width)?, 3, None)),
        _ => {
            let hint = options
                .size_hint("save (boards, rows, columns), or give a --layout, or a flat board's");
            Err(Code::BadNpy
                .because(format!("an array of shape {lengths:?} is not boards"))
                .with_any_hint(hint))
        }
    }
}
