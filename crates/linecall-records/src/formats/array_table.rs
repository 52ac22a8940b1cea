//! NumPy's arrays as the columns of a table, with an entry of each for a record.

use std::sync::Arc;

use super::reading::Reading;
use super::typed::Started;
use crate::model::datum::Datum;
use crate::model::game::Game;
use crate::model::layout::Pad;
use crate::model::note::Topic;
use crate::model::problem::Result;
use crate::model::remedy::Change;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::syntax::npy::Array;
use crate::syntax::npy_blocks::Blocks;
use crate::syntax::rows::{Rows, TypedTable};

pub(super) enum Column {
    Entries(Blocks),
    /// An array with no axis, which holds for every record.
    Constant(Datum),
    Unwanted,
}

struct Arrays {
    names: Vec<String>,
    columns: Vec<Column>,
}

pub(super) fn open(columns: Vec<(String, Column)>, mut request: Request) -> Result<Reading> {
    let (names, columns): (Vec<_>, _) = columns.into_iter().unzip();
    let table = Started::new(Arrays { names, columns });
    let moves = request.options.map.field(Role::Moves).unwrap_or(Role::Moves.name());
    let mut pad = None;
    if let Some(moves) = table.names.iter().position(|name| name.eq_ignore_ascii_case(moves))
        && request.game() == Game::Connect
        && request.options.boards.pad.is_none()
    {
        pad = table.sample.iter().find_map(|row| padding(&row[moves]));
        request.options.boards.pad = pad.map(|(pad, _)| pad);
    }
    let mut reading = table.open(request)?;
    if let Some(pad) = pad.map(|(_, written)| [Change::set("pad", written)]) {
        let note =
            format!("read each row as a game, as with {}", reading.request.options.word(&pad));
        reading.notes.push(Topic::Taken(Role::Moves).say(note));
        reading.assumed.extend(pad);
    }
    Ok(reading)
}

/// The games of an array are all as long, so most are padded. Only −1 and NaN are surely padding.
fn padding(game: &Datum) -> Option<(Pad, &'static str)> {
    match game {
        Datum::Integers(moves) if moves.last() == Some(&-1) => Some((Pad::Number(-1), "-1")),
        Datum::List(moves) if matches!(moves.last(), Some(Datum::Real(last)) if last.is_nan()) => {
            Some((Pad::Missing, "nan"))
        }
        _ => None,
    }
}

struct Entries {
    count: usize,
    columns: Vec<(usize, Array, Vec<u8>, usize)>,
    constants: Vec<(usize, Datum)>,
}

impl Rows for Entries {
    fn count(&self) -> usize {
        self.count
    }

    fn fill(&self, row: usize, values: &mut [Datum]) {
        for (place, array, bytes, size) in &self.columns {
            values[*place] = array.datum(&bytes[row * size..][..*size], &array.lengths[1..]);
        }
        self.constants.iter().for_each(|(place, datum)| values[*place].clone_from(datum));
    }
}

impl TypedTable for Arrays {
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn next_rows(&mut self, is_wanted: &[bool]) -> Option<Result<Arc<dyn Rows>>> {
        self.columns
            .iter_mut()
            .zip(is_wanted)
            .filter(|pair| !pair.1)
            .for_each(|(column, _)| *column = Column::Unwanted);
        let usual = |column: &Column| {
            if let Column::Entries(blocks) = column { Some(blocks.usual_entries()) } else { None }
        };
        let most = self.columns.iter().filter_map(usual).min()?.min(4096);
        let mut entries = Entries { count: most, columns: Vec::new(), constants: Vec::new() };
        let mut has_ended = false;
        for (place, column) in self.columns.iter_mut().enumerate() {
            match column {
                Column::Entries(blocks) => match blocks.take_entries(most) {
                    Some(Ok(bytes)) => {
                        // If an array is cut short, the next call gives that error and no more rows.
                        entries.count = entries.count.min(bytes.len() / blocks.entry_bytes());
                        entries.columns.push((
                            place,
                            blocks.array.clone(),
                            bytes,
                            blocks.entry_bytes(),
                        ));
                    }
                    Some(Err(problem)) => {
                        self.columns.clear();
                        return Some(Err(problem));
                    }
                    None => has_ended = true,
                },
                Column::Constant(datum) => entries.constants.push((place, datum.clone())),
                Column::Unwanted => {}
            }
        }
        (!has_ended).then(|| Ok(Arc::new(entries) as _))
    }
}
