//! The cells of a sheet, read as CSV a row at a time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::{self, Read};

use crate::limits::{MAX_HELD_BYTES, MAX_SIDE};
use crate::model::problem::{Problem, Result};
use crate::thresholds::WIDEST_GAP;

/// A row and a column, from 0.
pub(super) type Address = (u32, u32);

/// Its top left and bottom right cells.
pub(super) type Area = [Address; 2];

pub(super) struct Sheet {
    cells: BTreeMap<Address, String>,
    /// The place in a row of each column that has a value.
    places: BTreeMap<u32, usize>,
    width: usize,
    /// The rows that are left to write, and the first that has its separators even if it is blank.
    rows: std::ops::RangeInclusive<u32>,
    first_drawn: Option<u32>,
    text: VecDeque<u8>,
}

impl Sheet {
    /// There must be a cell. `formatted` also covers those that have only a format.
    pub(super) fn new(
        cells: Vec<(Address, String)>,
        merged: impl Iterator<Item = Area>,
        formatted: Area,
    ) -> Result<Sheet> {
        let too_large = || Problem::limit(MAX_HELD_BYTES >> 20, "MiB for a sheet");
        let mut bytes: usize = cells.iter().map(|cell| cell.1.len()).sum();
        let mut cells = BTreeMap::from_iter(cells);
        let rows: BTreeSet<_> = cells.keys().map(|address| address.0).collect();
        // A cell that is merged down holds for each row beside it.
        for [(top, left), (bottom, _)] in merged.filter(|[start, end]| start.0 < end.0) {
            let Some(value) = cells.get(&(top, left)).cloned() else { continue };
            for &row in rows.range(top + 1..=bottom) {
                bytes += value.len() + size_of::<(Address, String)>();
                if bytes > MAX_HELD_BYTES {
                    return Err(too_large());
                }
                cells.insert((row, left), value.clone());
            }
        }
        // The blank cells of a drawn board are cells too, as far as its borders or colours go.
        let [(top, left), (bottom, right)] = formatted;
        let is_drawn = cells.values().all(|value| value.chars().count() <= 2)
            && (bottom - top).max(right - left) < MAX_SIDE as u32;
        let mut columns: BTreeSet<_> = cells.keys().map(|address| address.1).collect();
        if is_drawn {
            columns.extend(left..=right);
        }
        let (mut places, mut width, mut last) = (BTreeMap::new(), 0, None);
        for column in columns {
            let gap = last.replace(column).map_or(0, |last| (column - last - 1).min(WIDEST_GAP));
            width += gap as usize + 1;
            places.insert(column, width - 1);
        }
        let last_row = if is_drawn { bottom } else { rows.last().copied().unwrap_or(0) };
        if rows.len().saturating_mul(width).saturating_add(bytes + last_row as usize)
            > MAX_HELD_BYTES
        {
            return Err(too_large());
        }
        let (rows, first_drawn) = (0..=last_row, is_drawn.then_some(top));
        Ok(Sheet { cells, places, width, rows, first_drawn, text: VecDeque::new() })
    }

    pub(super) fn has(&self, value: &str) -> bool {
        self.cells.values().any(|own| own == value)
    }

    fn write_row(&mut self, row: u32) {
        let (mut place, mut is_blank) = (0, self.first_drawn.is_none_or(|first| row < first));
        while let Some(cell) = self.cells.first_entry().filter(|cell| cell.key().0 == row) {
            let own = self.places[&cell.key().1];
            self.text.extend(std::iter::repeat_n(b',', own - place).chain(cell.remove().bytes()));
            (place, is_blank) = (own, false);
        }
        let rest = if is_blank { 0 } else { self.width - 1 - place };
        self.text.extend(std::iter::repeat_n(b',', rest).chain([b'\n']));
    }
}

impl Read for Sheet {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.text.len() < out.len()
            && let Some(row) = self.rows.next()
        {
            self.write_row(row);
        }
        self.text.read(out)
    }
}
