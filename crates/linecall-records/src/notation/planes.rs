//! Boards as planes of 0 and 1, one for each player.

use linecall::connect::Shape;

use super::cells;
use crate::limits::{MAX_NESTING, MAX_VALUES};
use crate::model::layout::Layout;
use crate::model::options::BoardOptions;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::ReadBoard;
use crate::model::symbols::Order;
use crate::syntax::value::{Kind, Value};

/// Stands for any value that is no cell.
pub(crate) const NO_CELL: u8 = 0x80;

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
                return Err(Code::BadSize
                    .because(cause)
                    .with_any_hint(options.size_hint("for flat planes, give the")));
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

    /// The cells of a board in reading order, from its values.
    pub(crate) fn cells(self, values: &[u8], order: Order) -> impl Iterator<Item = u8> {
        let order = Order {
            bottom_first: order.bottom_first || self.layout == Layout::OpenSpiel,
            column_major: false,
        };
        let size = self.shape.cells();
        (0..size).map(move |index| {
            let at = order.written_index(self.shape, index);
            let planes = match self.layout {
                Layout::PettingZoo => [values[2 * at], values[2 * at + 1]],
                _ => [values[at], values[size + at]],
            };
            let is_marked_empty = (self.layout == Layout::OpenSpiel).then(|| values[2 * size + at]);
            match (planes, is_marked_empty) {
                ([0, 0], None | Some(1)) => 0,
                ([1, 0], None | Some(0)) => 1,
                ([0, 1], None | Some(0)) => 2,
                _ => NO_CELL,
            }
        })
    }

    pub(crate) fn board(self, values: &[u8], options: &BoardOptions) -> Result<ReadBoard> {
        let mut spelt = Vec::with_capacity(self.shape.cells());
        for (index, cell) in self.cells(values, options.order).enumerate() {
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
            habits: None,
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

/// The layout that an array of nothing but 0 and 1 with these axes most likely has.
pub(crate) fn likely_layout(lengths: &[u64]) -> Option<&'static str> {
    match lengths {
        [.., (3..), (3..), 2] => Some("--layout pettingzoo"),
        [.., 2, (3..), (3..)] => Some("--layout planes"),
        [.., 3, (3..), (3..)] => Some("--layout planes, or open_spiel"),
        _ => None,
    }
}
