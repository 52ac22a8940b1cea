//! From cells as written to a checked grid. Every board format ends here.

use std::borrow::Cow;

use linecall::connect::{FloatingPiece, Grid, Shape};

use super::symbols::{self, Symbol};
use crate::model::game_options::BoardOptions;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{ReadBoard, SymbolsFrom};
use crate::model::spelling::cell_key;
use crate::model::symbols::{Order, Symbols};
use crate::model::words::{cell_name, count};

/// Enough different spellings to tell the stray one from the board's own.
const MAX_SPELLINGS: usize = 24;

/// A board from cells in one list, sized by the options.
#[inline]
pub(crate) fn from_flat(cells: &[&str], options: &BoardOptions) -> Result<ReadBoard> {
    if cells.len() != options.shape.cells() {
        return Err(wrong_count(&format!("there are {}", count(cells.len(), "cell")), options));
    }
    build(cells, options.shape, Written::Flat, options)
}

/// The problem with a number of cells that is not that of a flat board.
pub(crate) fn wrong_count(found: &str, options: &BoardOptions) -> Problem {
    let (rows, columns, cells) =
        (options.shape.rows(), options.shape.columns(), options.shape.cells());
    Code::BadSize
        .because(format!("{found}, but {rows} rows of {columns} need {cells}"))
        .with_any_hint(options.size_hint("give the"))
}

/// A board of 0, 1 and 2, or of 0, 1 and −1 as signed bytes, without the cost of spelling each cell. `None` leaves
/// it to the other functions, which can say what is wrong with it.
#[inline]
pub(crate) fn from_numbers(
    mut cells: Vec<u8>,
    shape: Shape,
    options: &BoardOptions,
) -> Option<ReadBoard> {
    let is_plain = options.symbols.is_none()
        && options.order == Order::default()
        && rival_order(options).is_none();
    let has = |number: u8| cells.iter().fold(false, |any, &cell| any | (cell == number));
    let has_minus = has(u8::MAX);
    if !is_plain || has_minus && has(2) {
        return None;
    }
    let names =
        [if has_minus || has(0) { "0" } else { "+" }, "1", if has_minus { "-1" } else { "2" }];
    if has_minus {
        cells.iter_mut().for_each(|cell| *cell = if *cell == u8::MAX { 2 } else { *cell });
    }
    let grid = Grid::new(shape, cells)
        .ok()
        .filter(|grid| !options.gravity || grid.check_gravity().is_ok())?;
    Some(ReadBoard {
        grid,
        symbols: Symbols(names.map(Cow::Borrowed)),
        symbols_from: SymbolsFrom::Rule,
    })
}

fn rival_order(options: &BoardOptions) -> Option<Order> {
    options.conventions.as_ref()?.rival_order
}

/// A board from lines of cells, which give their own size.
pub(crate) fn from_rows(rows: &[Vec<&str>], options: &BoardOptions) -> Result<ReadBoard> {
    let mut widths: Vec<_> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() / 2).copied().unwrap_or(0);
    let written = Shape::new(rows.len(), usual)?;
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != usual) {
        let cause =
            format!("row {} has {}, but another has {usual}", index + 1, count(row.len(), "cell"));
        return Err(Code::Ragged.because(cause).at(row.last().copied().unwrap_or_default()));
    }
    let shape = if options.order.column_major { Shape::new(usual, rows.len())? } else { written };
    build(&rows.concat(), shape, Written::InLines, options)
}

#[derive(Clone, Copy, PartialEq)]
enum Written {
    Flat,
    InLines,
}

#[inline]
fn build(
    cells: &[&str],
    shape: Shape,
    written: Written,
    options: &BoardOptions,
) -> Result<ReadBoard> {
    let board = arrange(cells, shape, options.order, options)?;
    if !options.gravity {
        return Ok(board);
    }
    if let Err(FloatingPiece(at)) = board.grid.check_gravity() {
        let cell = cells[options.order.written_index(shape, at.row * shape.columns() + at.column)];
        let cause = format!("the piece in {} has an empty cell beneath it", cell_name(at));
        let order = obeyed_order(cells, shape, written, options);
        let hint = order.map_or(
            "for a game without gravity, judge it with --no-gravity".into(),
            |order| {
                format!(
                    "it obeys gravity when read {}: {}",
                    order.describe(),
                    order.advice(options.order)
                )
            },
        );
        return Err(Code::Floating
            .because(cause)
            .at(cell)
            .with_hint(hint)
            .with_obeyed_order(order));
    }
    if let Some(order) = rival_order(options)
        && let Some(rival) = in_order(cells, shape, written, order, options)
        && rival.grid.outcome(options.x) != board.grid.outcome(options.x)
    {
        let cause = format!(
            "most boards here obey gravity only when read {}, which gives this one another outcome",
            order.describe()
        );
        return Err(Code::Ambiguous.because(cause).with_hint(order.advice(options.order)));
    }
    Ok(board)
}

/// The grid that the cells give in this order, whether or not it obeys gravity.
#[inline]
fn arrange(
    cells: &[&str],
    shape: Shape,
    order: Order,
    options: &BoardOptions,
) -> Result<ReadBoard> {
    let (mut found, mut indexes) = index_symbols(cells)?;
    if order != Order::default() {
        indexes =
            (0..indexes.len()).map(|index| indexes[order.written_index(shape, index)]).collect();
    }
    let (roles, symbols, symbols_from) = match (&options.symbols, symbols::fixed_roles(&found)) {
        (Some(given), _) => {
            (symbols::given_roles(&found, given)?, given.clone(), SymbolsFrom::Rule)
        }
        (None, Some(roles)) => (roles, symbols::spell(&found, roles), SymbolsFrom::Rule),
        (None, None) => {
            indexes.iter().for_each(|&index| found[usize::from(index)].count += 1);
            for (&above, &below) in indexes.iter().zip(&indexes[shape.columns()..]) {
                found[usize::from(below)].could_be_empty &= above == below;
            }
            symbols::inferred_roles(&found, options.gravity, options.conventions.as_deref())?
        }
    };
    // Comparisons, unlike a table look-up, let the compiler handle many cells at a time.
    let role = |index| {
        if index == 0 {
            roles[0]
        } else if index == 1 {
            roles[1]
        } else {
            roles[2]
        }
    };
    indexes.iter_mut().for_each(|index| *index = role(*index));
    let grid =
        Grid::new(shape, indexes).map_err(|error| Code::BadSize.because(error.to_string()))?;
    Ok(ReadBoard { grid, symbols, symbols_from })
}

/// The different symbols, and for each cell the index of its own.
#[inline]
fn index_symbols<'a>(cells: &[&'a str]) -> Result<(Vec<Symbol<'a>>, Vec<u8>)> {
    const UNSEEN: u8 = u8::MAX;
    let mut symbols: Vec<Symbol<'a>> = Vec::with_capacity(3);
    let mut by_byte = [UNSEEN; 128];
    let mut by_spelling: Vec<(&str, u8)> = Vec::new();
    let mut indexes = vec![0; cells.len()];
    for (&cell, slot) in cells.iter().zip(&mut indexes) {
        let mut index = match cell.as_bytes() {
            &[byte] => by_byte[usize::from(byte & 0x7F)],
            _ => by_spelling.iter().find(|known| known.0 == cell).map_or(UNSEEN, |known| known.1),
        };
        if index == UNSEEN {
            let key = cell_key(cell);
            if symbols.len() == MAX_SPELLINGS {
                return Err(Code::BadSymbol
                    .because("there are too many different symbols for a board")
                    .at(cell));
            }
            index =
                symbols.iter().position(|symbol| symbol.key == key).unwrap_or(symbols.len()) as u8;
            if usize::from(index) == symbols.len() {
                symbols.push(Symbol::new(cell));
            }
            match cell.as_bytes() {
                &[byte] => by_byte[usize::from(byte & 0x7F)] = index,
                _ if by_spelling.len() < MAX_SPELLINGS => by_spelling.push((cell, index)),
                _ => {}
            }
        }
        *slot = index;
    }
    Ok((symbols, indexes))
}

/// The board as read in another order, if it then obeys gravity.
fn in_order(
    cells: &[&str],
    shape: Shape,
    written: Written,
    order: Order,
    options: &BoardOptions,
) -> Option<ReadBoard> {
    let is_turned = written == Written::InLines && order.column_major != options.order.column_major;
    let shape = if is_turned { Shape::new(shape.columns(), shape.rows()).ok()? } else { shape };
    arrange(cells, shape, order, options).ok().filter(|board| board.grid.check_gravity().is_ok())
}

#[cold]
fn obeyed_order(
    cells: &[&str],
    shape: Shape,
    written: Written,
    options: &BoardOptions,
) -> Option<Order> {
    let given = options.order;
    let flipped = Order { bottom_first: !given.bottom_first, ..given };
    let turned =
        [true, false].map(|bottom_first| Order { bottom_first, column_major: !given.column_major });
    // Turned on its side, a small drawing obeys gravity by chance too often to be worth a hint.
    let is_worth_turning = written == Written::Flat || shape.cells() >= 30;
    let others = [flipped].into_iter().chain(turned.into_iter().filter(|_| is_worth_turning));
    rival_order(options)
        .into_iter()
        .chain(others)
        .find(|&order| in_order(cells, shape, written, order, options).is_some())
}
