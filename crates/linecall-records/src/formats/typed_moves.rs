//! A table whose values have types, with one move a row.

use std::sync::Arc;

use super::game_keys::{self, Runs};
use super::reading::ReadJob;
use crate::fields::move_rows::{most_rows, too_many_rows};
use crate::fields::record::RecordReader;
use crate::limits::MAX_RECORD_BYTES;
use crate::model::datum::Datum;
use crate::model::problem::{Problem, Result};
use crate::model::record::Sink;
use crate::model::record::refuse;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::schema::binding::{Binding, Fields, Row};
use crate::schema::columns::MoveRows;
use crate::syntax::rows::Rows;
use crate::syntax::value::Value;

pub(super) struct TypedMoves {
    pub(super) names: Vec<String>,
    pub(super) binding: Binding,
    pub(super) move_rows: MoveRows,
}

/// The adjacent rows of one game, which stay in their batches until the game is read.
#[derive(Default)]
struct Run {
    key: String,
    parts: Vec<(Arc<dyn Rows>, std::ops::Range<usize>)>,
    rows: usize,
    text_bytes: usize,
    refusal: Option<Problem>,
    /// Whether rows were lost just before it, some of which may have been its own.
    is_cut: bool,
}

impl TypedMoves {
    /// The jobs, each cut where a game ends.
    pub(super) fn read_jobs(
        self,
        mut batches: impl Iterator<Item = Result<Arc<dyn Rows>>>,
    ) -> impl Iterator<Item = Result<ReadJob>> {
        let (table, mut open) = (Arc::new(self), Run::default());
        game_keys::read_jobs(std::iter::from_fn(move || {
            let mut runs = match batches.next() {
                None if open.rows == 0 => return None,
                None => vec![std::mem::take(&mut open)],
                Some(Ok(rows)) => table.cut(&rows, &mut open),
                // The games on both sides of a gap may have lost moves in it.
                Some(Err(problem)) => {
                    open = Run { is_cut: true, ..Run::default() };
                    let hint = "nor were the games just before and after them";
                    return Some(Err(problem.for_one_record().with_hint(hint)));
                }
            };
            runs.retain(|run| !run.is_cut);
            let keys: Vec<_> = runs.iter().map(|run| run.key.clone()).collect();
            let weight =
                |run: &Run| size_of::<Run>() + run.text_bytes + run.rows * 8 * table.names.len();
            let (bytes, table) = (runs.iter().map(weight).sum(), table.clone());
            Some(Ok(Runs::new(&keys, bytes, move |are_apart, request, sink| {
                for (run, &is_apart) in runs.into_iter().zip(are_apart) {
                    table.read(run, is_apart, request, sink);
                }
            })))
        }))
    }

    /// The runs that end among these rows. `open` is the one that may go on.
    fn cut(&self, rows: &Arc<dyn Rows>, open: &mut Run) -> Vec<Run> {
        let (width, game) = (self.names.len(), self.binding.field(Role::Game));
        let is_key: Vec<_> = (0..width).map(|field| Some(field) == game).collect();
        let keys = rows.clone().narrowed(&is_key).unwrap_or_else(|| rows.clone());
        let (mut runs, mut start, mut values) = (Vec::new(), 0, vec![Datum::Missing; width]);
        for (row, game) in (0..rows.count()).zip(game.into_iter().cycle()) {
            keys.fill(row, &mut values);
            // A row with a blank key belongs to the game above it, as in a sheet that a person fills in.
            let key = values[game].cell();
            if key.is_empty() || key == open.key {
                continue;
            }
            if !open.key.is_empty() {
                self.extend(open, rows, std::mem::replace(&mut start, row)..row);
                runs.push(std::mem::take(open));
            }
            let has_no_value = matches!(values[game], Datum::Other(_));
            let written = Value::given(&self.names[game], &values[game]);
            open.refusal = has_no_value.then(|| written.is_not("text, a number or a timestamp"));
            open.key = key;
        }
        self.extend(open, rows, start..rows.count());
        runs
    }

    fn extend(&self, run: &mut Run, rows: &Arc<dyn Rows>, range: std::ops::Range<usize>) {
        run.rows += range.len();
        run.text_bytes += range.len() * rows.heaviest_row();
        run.parts.push((rows.clone(), range));
        if run.rows > most_rows(self.names.len()) {
            run.refusal.get_or_insert_with(|| too_many_rows(self.names.len()));
        } else if run.text_bytes > MAX_RECORD_BYTES {
            run.refusal.get_or_insert_with(Problem::of_large_record);
        }
        if run.refusal.is_some() {
            run.parts.clear();
        }
    }

    fn read(&self, run: Run, is_apart: bool, request: &Request, sink: &mut dyn Sink) {
        if let Some(problem) =
            run.refusal.or_else(|| is_apart.then(|| game_keys::stand_apart(&run.key)))
        {
            return refuse(problem, Some(&*run.key).filter(|key| !key.is_empty()), None, sink);
        }
        let (names, binding) = (&self.names, &self.binding);
        let mut values = vec![Datum::Missing; run.rows * names.len()];
        let rows =
            run.parts.iter().flat_map(|(rows, range)| range.clone().map(move |row| (rows, row)));
        rows.zip(values.chunks_mut(names.len()))
            .for_each(|((rows, row), values)| rows.fill(row, values));
        let fields = |values| Fields { binding, row: Row::Given { names, values } };
        let rows: Vec<_> = values.chunks(names.len()).map(fields).collect();
        RecordReader::new(request).move_rows(self.move_rows, &rows, None, sink);
    }
}
