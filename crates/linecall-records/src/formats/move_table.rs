//! CSV with one move a row.

use std::ops::Range;

use super::game_keys::GameKeys;
use super::plan::Reader;
use crate::fields::binding::{Binding, Fields, Row};
use crate::fields::move_rows::MoveRows;
use crate::fields::record::refuse;
use crate::model::note::Topic;
use crate::model::problem::{Code, Result};
use crate::model::record::Sink;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::{offset_of, unquoted};
use crate::model::words::count;
use crate::syntax::csv::Splitter;
use crate::syntax::frames::{Boundaries, Chunk, Framing, Resumption};
use crate::syntax::text::{decode, is_empty_row, is_filler};

#[derive(Clone)]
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
}

struct Games(MoveTable, Splitter);

impl Boundaries for Games {
    fn resumption(&self) -> Resumption {
        Resumption::Never
    }

    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        let (mut end, mut game) = (0, String::new());
        while end < bytes.len() {
            let span = self.1.next_record(&bytes[end..], is_complete)?;
            match self.0.key(&decode(&bytes[end..][span.clone()]), &mut self.1) {
                key if key.is_empty() || key == game => {}
                key if game.is_empty() => game = key,
                _ => return Some(0..end),
            }
            end += span.end;
        }
        is_complete.then_some(0..end)
    }
}

impl Reader for MoveTable {
    fn framing(&self) -> Framing {
        Framing::Text(Box::new(Games(self.clone(), Splitter::new(self.separator))))
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        let (mut splitter, mut keys, width) =
            (Splitter::new(self.separator), GameKeys::default(), self.names.len());
        chunk.for_each_record(|passage| {
            let mut lines = splitter.rows(passage.text, usize::MAX);
            lines.retain(|line| self.is_row(line, &mut splitter));
            let Some(first) = lines.first() else { return };
            let (passage, key) =
                (passage.from(offset_of(first, passage.text)), self.key(first, &mut splitter));
            keys.starts_game(&key);
            let cells_of = |line| {
                let mut cells = Vec::new();
                splitter.split(line, &mut cells)?;
                if cells
                    .get(width..)
                    .is_some_and(|more| more.iter().all(|field| is_empty_row(field)))
                {
                    return Ok(cells);
                }
                Err(Code::Ragged
                    .because(format!(
                        "this row has {}, but the table has {width}",
                        count(cells.len(), "field")
                    ))
                    .at(line))
            };
            match lines.into_iter().map(cells_of).collect::<Result<Vec<_>>>() {
                Ok(rows) => {
                    let fields = |cells| Fields {
                        binding: &self.binding,
                        row: Row::Cells { names: &self.names, cells },
                    };
                    let rows: Vec<_> = rows.iter().map(|cells| fields(cells)).collect();
                    self.move_rows.read(&rows, Some(passage), request, sink);
                }
                Err(problem) => {
                    refuse(problem, Some(&*key).filter(|key| !key.is_empty()), Some(passage), sink)
                }
            }
        });
        sink.note(Topic::Left(Role::Game), &|| keys.doubt());
    }
}
