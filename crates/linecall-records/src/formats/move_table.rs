//! CSV with one move a row.

use std::ops::Range;
use std::sync::Arc;

use super::game_keys::{self, Runs};
use super::plan::Plan;
use crate::fields::move_rows::{most_rows, too_many_rows};
use crate::fields::record::RecordReader;
use crate::model::place::SourceText;
use crate::model::problem::Result;
use crate::model::record::{Sink, refuse};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::{offset_of, unquoted};
use crate::schema::binding::{Binding, Row};
use crate::schema::columns::MoveRows;
use crate::syntax::csv::{Splitter, ragged};
use crate::syntax::frames::{Boundaries, Chunk, Framing};
use crate::syntax::head::Line;
use crate::syntax::text::{decode, is_empty_row, is_filler};

pub(super) struct MoveTable {
    pub(super) separator: u8,
    pub(super) names: Vec<String>,
    /// The header as written, since files that were joined repeat it.
    pub(super) header: Option<String>,
    pub(super) binding: Binding,
    pub(super) move_rows: MoveRows,
}

impl MoveTable {
    /// A line that starts as a comment does is a row if it is as wide as one, as with the game `#1`.
    fn is_row(&self, line: &str, splitter: &mut Splitter) -> bool {
        self.header.as_deref() != Some(line)
            && (!is_filler(line)
                || !is_empty_row(line) && splitter.fields(line).len() == self.names.len())
    }

    /// The game that a row belongs to. It is blank if the row does not say.
    fn key(&self, row: &str, splitter: &mut Splitter) -> String {
        let game = self.binding.field(Role::Game).filter(|_| self.is_row(row, splitter));
        game.and_then(|game| Some(unquoted(splitter.fields(row).get(game)?).into()))
            .unwrap_or_default()
    }

    /// The key of a run of rows: the first that is not blank.
    fn key_of_run(&self, run: &str, splitter: &mut Splitter) -> String {
        let first = |most| {
            let rows = splitter.rows(run, most).into_iter();
            rows.map(|row| self.key(row, splitter)).find(|key| !key.is_empty())
        };
        [1, most_rows(self.names.len())].into_iter().find_map(first).unwrap_or_default()
    }

    /// Reads the rows of one game, unless it has others elsewhere.
    fn read_run(
        &self,
        source_text: SourceText<'_>,
        is_apart: bool,
        splitter: &mut Splitter,
        request: &Request,
        sink: &mut dyn Sink,
    ) {
        let (width, most) = (self.names.len(), most_rows(self.names.len()));
        let mut lines = splitter.rows(source_text.text, most + 1);
        let is_too_long = lines.len() > most;
        lines.retain(|line| self.is_row(line, splitter));
        let Some(first) = lines.first() else { return };
        let source_text = source_text.from(offset_of(first, source_text.text));
        let key = self.key_of_run(source_text.text, splitter);
        let cells_of = |line| {
            let mut cells = Vec::with_capacity(width);
            splitter.split(line, &mut cells)?;
            if cells.get(width..).is_some_and(|more| more.iter().all(|field| is_empty_row(field))) {
                cells.truncate(width);
                cells.shrink_to_fit();
                return Ok(cells);
            }
            Err(ragged(cells.len(), width).at(line))
        };
        let rows = match () {
            () if is_apart => Err(game_keys::stand_apart(&key)),
            () if is_too_long => Err(too_many_rows(width)),
            () => lines.into_iter().map(cells_of).collect::<Result<Vec<_>>>(),
        };
        match rows {
            Ok(rows) => {
                let (binding, names) = (&self.binding, &self.names[..]);
                let rows = rows.iter().map(|cells| binding.of(Row::Cells { names, cells }));
                let (rows, text) = (Vec::from_iter(rows), Some(source_text));
                RecordReader::new(request).move_rows(self.move_rows, &rows, text, sink);
            }
            Err(problem) => {
                refuse(problem, Some(&*key).filter(|key| !key.is_empty()), Some(source_text), sink)
            }
        }
    }

    pub(super) fn plan(self, titles: &[Line<'_>]) -> Plan {
        let table = Arc::new(self);
        let (own, mut splitter) =
            (table.clone(), Splitter::of_table(table.separator, table.names.len()));
        let framing = Framing::by(move |bytes: &[u8], is_complete| {
            own.next_run(bytes, is_complete, &mut splitter)
        });
        let runs = move |chunk: Result<Chunk>| Ok(table.clone().runs(chunk?));
        Plan::of_jobs(titles, framing, |chunks| {
            Ok(Box::new(game_keys::read_jobs(chunks.map(runs))))
        })
    }

    fn next_run(&self, bytes: &[u8], is_all: bool, rows: &mut Splitter) -> Option<Range<usize>> {
        let (mut end, mut game) = (0, String::new());
        while end < bytes.len() {
            let span = rows.next_record(&bytes[end..], is_all)?;
            match self.key(&decode(&bytes[end..][span.clone()]), rows) {
                key if key.is_empty() || key == game => {}
                key if game.is_empty() => game = key,
                _ => return Some(0..end),
            }
            end += span.end;
        }
        is_all.then_some(0..end)
    }

    fn runs(self: Arc<Self>, chunk: Chunk) -> Runs {
        let (mut splitter, mut keys) = (Splitter::new(self.separator), Vec::new());
        chunk.for_each_span(|_, run| {
            keys.push(self.key_of_run(&decode(&chunk.bytes[run]), &mut splitter))
        });
        Runs::new(&keys, chunk.bytes.len(), move |are_apart, request, sink| {
            let mut are_apart = are_apart.iter();
            chunk.read_each(sink, |run, sink| {
                self.read_run(run, are_apart.next() == Some(&true), &mut splitter, request, sink);
                Ok(())
            });
        })
    }
}
