//! NumPy's arrays as the columns of a table, with an entry of each for a record.

use std::sync::Arc;

use super::reading::Reading;
use super::typed::Started;
use crate::model::datum::Datum;
use crate::model::game::Game;
use crate::model::layout::Pad;
use crate::model::note::{Note, Topic};
use crate::model::problem::{Code, Result};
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
    let mut note = None;
    if let Some(moves) = table.names.iter().position(|name| name.eq_ignore_ascii_case(moves))
        && request.game() == Game::Connect
        && request.options.boards.pad.is_none()
    {
        let games: Vec<_> = table.sample.iter().map(|row| &row[moves]).collect();
        (request.options.boards.pad, note) = padding(&games, &request)?.unzip();
    }
    let mut reading = table.open(request)?;
    reading.notes.extend(note);
    Ok(reading)
}

/// The games of an array are all as long, so most are padded. Only −1 and NaN are surely padding.
fn padding(games: &[&Datum], request: &Request) -> Result<Option<(Pad, Note)>> {
    let (options, mut ends) = (&request.options.boards, Vec::new());
    let assumed = |pad, flag| {
        Ok(Some((
            pad,
            Topic::Taken(Role::Moves).say(format!("read each row as a game, as with {flag}")),
        )))
    };
    for game in games {
        match game {
            Datum::Integers(moves) if moves.last() == Some(&-1) => {
                return assumed(Pad::Number(-1), "--pad=-1");
            }
            Datum::Integers(moves) => ends
                .extend(moves.last_chunk().filter(|[one, other]| one == other).map(|end| end[0])),
            Datum::List(moves) if matches!(moves.last(), Some(Datum::Real(last)) if last.is_nan()) =>
            {
                return assumed(Pad::Missing, "--pad nan");
            }
            _ => {}
        }
    }
    ends.sort_unstable();
    let commonest = ends
        .chunk_by(PartialEq::eq)
        .max_by_key(|run| run.len())
        .filter(|run| run.len() > 1 && 2 * run.len() > games.len());
    let Some(&[pad, ..]) = commonest else { return Ok(None) };
    let base = if pad == 0 && options.base.is_none() {
        ", with --base 1 if the columns count from 1"
    } else {
        ""
    };
    let problem =
        Code::Ambiguous.because(format!("most of these games end in {pad}, which may be padding"));
    Err(problem.with_hint(format!("if it is, use --pad={pad}{base}; if nothing is, use --pad nan")))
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
