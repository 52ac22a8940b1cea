//! From cells as written to a checked grid. Every board format ends here.

use linecall::connect::{FloatingPiece, Grid, Shape};

use super::symbols::{self, Symbol};
use crate::options::{BoardOptions, Order, Symbols};
use crate::problem::{Problem, Result};
use crate::read::text::cell_key;
use crate::show::words::{cell_name, count};

/// Enough different spellings to tell the stray one from the board's own.
const MAX_SPELLINGS: usize = 24;

pub(super) struct ReadBoard {
    pub(super) grid: Grid,
    pub(super) symbols: Symbols,
    pub(super) is_inferred: bool,
}

/// A board from cells in one list, sized by the options.
pub(super) fn from_flat(cells: &[&str], options: &BoardOptions) -> Result<ReadBoard> {
    let shape = options.shape;
    if cells.len() != shape.cells() {
        let (found, rows, columns) = (count(cells.len(), "cell"), shape.rows(), shape.columns());
        let cause =
            format!("there are {found}, but {rows} rows of {columns} need {}", shape.cells());
        return Err(
            Problem::new("bad_size", cause).with_hint("give the size with --rows and --columns")
        );
    }
    build(cells, shape, Written::Flat, options)
}

/// A board from lines of cells, which give their own size.
pub(super) fn from_rows(rows: &[Vec<&str>], options: &BoardOptions) -> Result<ReadBoard> {
    let mut widths: Vec<_> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() / 2).copied().unwrap_or(0);
    let written = Shape::new(rows.len(), usual)?;
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != usual) {
        let cause =
            format!("row {} has {}, but another has {usual}", index + 1, count(row.len(), "cell"));
        return Err(Problem::new("ragged", cause).at(row.last().copied().unwrap_or_default()));
    }
    let shape = if options.order.column_major { Shape::new(usual, rows.len())? } else { written };
    build(&rows.concat(), shape, Written::InLines, options)
}

#[derive(Clone, Copy, PartialEq)]
enum Written {
    Flat,
    InLines,
}

fn build(
    cells: &[&str],
    shape: Shape,
    written: Written,
    options: &BoardOptions,
) -> Result<ReadBoard> {
    let board = arrange(cells, shape, options.order, options)?;
    match board.grid.check_gravity() {
        Err(FloatingPiece(at)) if options.gravity => {
            let cell =
                cells[options.order.written_index(shape, at.row * shape.columns() + at.column)];
            let cause = format!("the piece in {} has an empty cell beneath it", cell_name(at));
            Err(Problem::new("floating", cause)
                .at(cell)
                .with_hint(gravity_hint(cells, shape, written, options)))
        }
        _ => Ok(board),
    }
}

/// The grid that the cells give in this order, whether or not it obeys gravity.
fn arrange(
    cells: &[&str],
    shape: Shape,
    order: Order,
    options: &BoardOptions,
) -> Result<ReadBoard> {
    let (mut symbols, mut indexes) = index_symbols(cells)?;
    if order != Order::default() {
        indexes =
            (0..indexes.len()).map(|index| indexes[order.written_index(shape, index)]).collect();
    }
    let is_inferred = options.symbols.is_none() && !symbols::are_standard(&symbols);
    if is_inferred {
        for (&above, &below) in indexes.iter().zip(&indexes[shape.columns()..]) {
            symbols[usize::from(below)].could_be_empty &= above == below;
        }
    }
    let roles = match &options.symbols {
        Some(given) => symbols::given_roles(&symbols, given)?,
        None => symbols::inferred_roles(&symbols, options.gravity)?,
    };
    indexes.iter_mut().for_each(|index| *index = roles[usize::from(*index)]);
    let grid =
        Grid::new(shape, indexes).map_err(|error| Problem::new("bad_size", error.to_string()))?;
    let symbols = options.symbols.clone().unwrap_or_else(|| symbols::spell(&symbols, &roles));
    Ok(ReadBoard { grid, symbols, is_inferred })
}

/// The different symbols, and for each cell the index of its own.
fn index_symbols<'a>(cells: &[&'a str]) -> Result<(Vec<Symbol<'a>>, Vec<u8>)> {
    const UNSEEN: u8 = u8::MAX;
    let mut symbols: Vec<Symbol<'a>> = Vec::with_capacity(3);
    let mut by_byte = [UNSEEN; 128];
    let mut by_spelling: Vec<(&str, u8)> = Vec::new();
    let mut indexes = Vec::with_capacity(cells.len());
    for &cell in cells {
        let mut index = match cell.as_bytes() {
            &[byte] => by_byte[usize::from(byte & 0x7F)],
            _ => by_spelling.iter().find(|known| known.0 == cell).map_or(UNSEEN, |known| known.1),
        };
        if index == UNSEEN {
            let key = cell_key(cell);
            if symbols.len() == MAX_SPELLINGS {
                return Err(Problem::new(
                    "bad_symbol",
                    "there are too many different symbols for a board",
                )
                .at(cell));
            }
            index =
                symbols.iter().position(|symbol| symbol.key == key).unwrap_or(symbols.len()) as u8;
            if usize::from(index) == symbols.len() {
                symbols.push(Symbol { cell, key, count: 0, could_be_empty: true });
            }
            match cell.as_bytes() {
                &[byte] => by_byte[usize::from(byte & 0x7F)] = index,
                _ if by_spelling.len() < MAX_SPELLINGS => by_spelling.push((cell, index)),
                _ => {}
            }
        }
        symbols[usize::from(index)].count += 1;
        indexes.push(index);
    }
    Ok((symbols, indexes))
}

fn gravity_hint(cells: &[&str], shape: Shape, written: Written, options: &BoardOptions) -> String {
    let given = options.order;
    let flipped = Order { bottom_first: !given.bottom_first, ..given };
    let turned =
        [true, false].map(|bottom_first| Order { bottom_first, column_major: !given.column_major });
    let obeys = |&order: &Order| {
        let is_turned = written == Written::InLines && order.column_major != given.column_major;
        let shape = if is_turned {
            Shape::new(shape.columns(), shape.rows()).unwrap_or(shape)
        } else {
            shape
        };
        arrange(cells, shape, order, options).is_ok_and(|board| board.grid.check_gravity().is_ok())
    };
    // Turned on its side, a small drawing obeys gravity by chance too often to be worth a hint.
    let is_worth_turning = written == Written::Flat || shape.cells() >= 30;
    let mut orders = [flipped].into_iter().chain(turned.into_iter().filter(|_| is_worth_turning));
    let Some(order) = orders.find(obeys) else {
        return "for a game without gravity, judge it with --no-gravity".into();
    };
    let flags = match (order.column_major, order.bottom_first) {
        (false, false) => "it without --bottom-first and --column-major",
        (false, true) => "--bottom-first",
        (true, false) => "--column-major",
        (true, true) => "--column-major --bottom-first",
    };
    format!("it obeys gravity when read {}: try {flags}", order.describe())
}
