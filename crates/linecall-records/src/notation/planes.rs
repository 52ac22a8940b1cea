//! Boards as planes of 0 and 1, one for each player.

use linecall::connect::Shape;

use super::cells;
use crate::limits::{MAX_NESTING, MAX_VALUES};
use crate::model::game_options::BoardOptions;
use crate::model::layout::Layout;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::ReadBoard;
use crate::model::symbols::Order;
use crate::syntax::value::{Kind, Value};

/// Stands for any value that is no cell.
pub(crate) const NO_CELL: u8 = 0x80;

/// A value as a signed byte, with no wrapping or rounding into a cell's.
pub(crate) fn byte_of(value: f64) -> u8 {
    if f64::from(value as i8) == value { value as i8 as u8 } else { NO_CELL }
}

/// Where the planes of one board lie among its values.
#[derive(Clone, Copy)]
pub(crate) struct Planes {
    layout: Layout,
    pub(crate) shape: Shape,
    planes: usize,
    /// How many of the last axes hold one board.
    pub(crate) axes: usize,
}

impl Planes {
    /// For an array with axes of these lengths, in a layout that has planes.
    pub(crate) fn new(layout: Layout, lengths: &[u64], options: &BoardOptions) -> Result<Planes> {
        let cells = options.shape.cells() as u64;
        let [flat_rows, flat_columns] =
            [options.shape.rows(), options.shape.columns()].map(|side| side as u64);
        let (planes, rows, columns, axes) = match (layout, lengths) {
            (Layout::PettingZoo, &[.., rows, columns, 2]) => (2, rows, columns, 3),
            (Layout::OpenSpiel, &[.., flat]) if flat == 3 * cells => {
                (3, flat_rows, flat_columns, 1)
            }
            (Layout::Planes, &[.., flat]) if flat == 2 * cells || flat == 3 * cells => {
                (flat / cells, flat_rows, flat_columns, 1)
            }
            (Layout::OpenSpiel, &[.., planes @ 3, rows, columns])
            | (Layout::Planes, &[.., planes @ (2 | 3), rows, columns]) => {
                (planes, rows, columns, 3)
            }
            _ => {
                let cause = format!(
                    "an array of shape {lengths:?} holds no board in the layout that was given"
                );
                let flat = lengths.last().map_or(0, |&flat| flat as usize);
                let sizes = [2, 3].into_iter().flat_map(|planes| cells::sizes_of(flat / planes));
                return Err(Code::BadSize.because(cause).suggesting_each(sizes));
            }
        };
        let side = |length: u64| usize::try_from(length).unwrap_or(usize::MAX);
        Ok(Planes {
            layout,
            shape: Shape::new(side(rows), side(columns))?,
            planes: planes as usize,
            axes,
        })
    }

    pub(crate) fn values(self) -> usize {
        self.planes * self.shape.cells()
    }

    /// The cells of some whole boards in reading order, from their values.
    pub(crate) fn cells(self, values: &[u8], order: Order) -> Vec<u8> {
        let (size, columns) = (self.shape.cells(), self.shape.columns());
        let cell = |first: u8, second: u8| {
            if (first | second) > 1 || first & second != 0 { NO_CELL } else { first | second << 1 }
        };
        let mut cells = vec![0; values.len() / self.values() * size];
        for (board, cells) in values.chunks_exact(self.values()).zip(cells.chunks_exact_mut(size)) {
            if self.layout == Layout::PettingZoo {
                let pairs = cells.iter_mut().zip(board.as_chunks().0);
                pairs.for_each(|(found, &[first, second])| *found = cell(first, second));
            } else {
                let pairs = cells.iter_mut().zip(board.iter().zip(&board[size..]));
                pairs.for_each(|(found, (&first, &second))| *found = cell(first, second));
            }
            if self.layout == Layout::OpenSpiel {
                for (found, &empty) in cells.iter_mut().zip(&board[2 * size..]) {
                    *found = if empty == u8::from(*found == 0) { *found } else { NO_CELL };
                }
            }
            if order.bottom_first || self.layout == Layout::OpenSpiel {
                cells.reverse();
                cells.chunks_exact_mut(columns).for_each(<[u8]>::reverse);
            }
        }
        cells
    }

    pub(crate) fn board(self, values: &[u8], options: &BoardOptions) -> Result<ReadBoard> {
        let mut spelt = Vec::with_capacity(self.shape.cells());
        for (index, cell) in self.cells(values, options.order).into_iter().enumerate() {
            let (row, column) =
                (index / self.shape.columns() + 1, index % self.shape.columns() + 1);
            let unknown = || {
                let cause = format!(
                    "the planes give no one piece or empty cell in row {row}, column {column}"
                );
                Code::BadSymbol.because(cause)
            };
            spelt.push(*["0", "1", "2"].get(usize::from(cell)).ok_or_else(unknown)?);
        }
        let plain = BoardOptions {
            shape: self.shape,
            order: Order::default(),
            symbols: None,

            ..options.clone()
        };
        cells::from_flat(&spelt, &plain)
    }
}

/// The board in a field that holds its planes as lists.
pub(super) fn board_of(
    value: Value<'_>,
    layout: Layout,
    options: &BoardOptions,
) -> Result<ReadBoard> {
    let (mut lengths, mut values) = (Vec::new(), Vec::new());
    flatten(value.typed(), 0, &mut lengths, &mut values)?;
    let planes = Planes::new(layout, &lengths, options)?;
    if values.len() != planes.values() {
        return Err(value.is_not("the planes of one board"));
    }
    planes.board(&values, options)
}

fn flatten(
    value: Value<'_>,
    depth: usize,
    lengths: &mut Vec<u64>,
    values: &mut Vec<u8>,
) -> Result<()> {
    let ragged = || Code::Ragged.because("the planes, or their rows, differ in length");
    if depth > MAX_NESTING || values.len() > 2 * MAX_VALUES {
        return Err(Problem::limit(MAX_VALUES, "values in one list"));
    }
    if value.kind() != Kind::List {
        values.push(value.flag().map_or(NO_CELL, u8::from));
        return if depth == lengths.len() { Ok(()) } else { Err(ragged()) };
    }
    let items = value.items()?;
    if depth == lengths.len() && values.is_empty() {
        lengths.push(items.len() as u64);
    }
    if lengths.get(depth) != Some(&(items.len() as u64)) {
        return Err(ragged());
    }
    items.into_iter().try_for_each(|item| flatten(item, depth + 1, lengths, values))
}
