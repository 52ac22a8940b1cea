//! From cells as written to a checked grid. Every board format ends here.

use std::borrow::Cow;

use linecall::connect::{FloatingPiece, Grid, Shape};

use super::symbols::{self, Symbol};
use crate::limits::MAX_SIDE;
use crate::model::game_options::BoardOptions;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{ReadBoard, SymbolsFrom};
use crate::model::remedy::Change;
use crate::model::spelling::cell_key;
use crate::model::symbols::{Order, Symbols};
use crate::model::words::{cell_name, count};
use crate::syntax::text::distinct;
use crate::thresholds::HEAD_BYTES;

/// Enough different spellings to tell the stray one from the board's own.
const MAX_SPELLINGS: usize = 24;

/// A board from cells in one list, sized by the options.
#[inline]
pub(crate) fn from_flat(cells: &[&str], options: &BoardOptions) -> Result<ReadBoard> {
    if cells.len() != options.shape.cells() {
        return Err(wrong_count("there are", cells.len(), "cell", options));
    }
    build(cells, options.shape, options)
}

/// The problem with a number of cells that is not that of a flat board.
pub(crate) fn wrong_count(
    opening: &str,
    found: usize,
    thing: &str,
    options: &BoardOptions,
) -> Problem {
    let (shape, number) = (options.shape, count(found, thing));
    let (rows, columns, cells) = (shape.rows(), shape.columns(), shape.cells());
    let cause = format!("{opening} {number}, but {rows} rows of {columns} need {cells}");
    Code::BadSize.because(cause).suggesting_each(sizes_of(found))
}

/// The sizes that have so many cells, and neither side more than twice the other.
pub(crate) fn sizes_of(cells: usize) -> impl Iterator<Item = Vec<Change>> {
    let is_side = move |&rows: &usize| {
        cells.is_multiple_of(rows) && rows <= 2 * (cells / rows) && cells / rows <= 2 * rows
    };
    (2..=MAX_SIDE.min(cells)).filter(is_side).map(move |rows| Change::size(rows, cells / rows))
}

/// A board of 0, 1 and 2, or of 0, 1 and −1 as signed bytes, without the cost of spelling each cell. `None` leaves
/// it to the other functions, which can say what is wrong with it.
#[inline]
pub(crate) fn from_numbers(
    mut cells: Vec<u8>,
    shape: Shape,
    options: &BoardOptions,
) -> Option<ReadBoard> {
    let is_plain = options.symbols.is_none() && options.order == Order::default();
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
    build(&rows.concat(), shape, options)
}

#[inline]
fn build(cells: &[&str], shape: Shape, options: &BoardOptions) -> Result<ReadBoard> {
    let may_be_named = |problem: Problem| {
        // Sorting the cells of a large board would make its refusal slow.
        let is_worth_it =
            cells.len() <= HEAD_BYTES && distinct(cells.iter().map(|it| cell_key(it)), 4) < 4;
        problem.suggesting_each(is_worth_it.then(|| symbols::namings(cells)).into_iter().flatten())
    };
    let board = arrange(cells, shape, options.order, options).map_err(may_be_named)?;
    let Some(Err(FloatingPiece(at))) = options.gravity.then(|| board.grid.check_gravity()) else {
        return Ok(board);
    };
    let cell = cells[options.order.written_index(shape, at.row * shape.columns() + at.column)];
    let cause = format!("the piece in {} has an empty cell beneath it", cell_name(at));
    Err(may_be_named(Code::Floating.because(cause).at(cell)))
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
            symbols::inferred_roles(&found, options.gravity, options.usual_symbols.as_deref())?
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
