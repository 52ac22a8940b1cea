//! From text and bytes to records. Readers know no rules.

pub(crate) mod connect;
pub(crate) mod dominoes;
mod frame;
mod header;
mod json;
mod json_frame;
mod plan;
pub(crate) mod text;

pub(crate) use connect::npy::MAGIC as NPY_MAGIC;
pub(crate) use frame::{Chunk, Framer};

use crate::options::Options;
use crate::problem::Result;
use connect::{BoardRecord, moves::MoveStyle, npy::Stack, table::Table};
use dominoes::{TileRecord, table::TileTable};

/// How the records of one source are written.
pub(crate) enum Layout {
    Json,
    Grid,
    Table(Table),
    Moves(MoveStyle),
    Npy(connect::npy::Array),
    Tiles,
    TileTable(TileTable),
    OpenSpiel,
}

impl Layout {
    fn is_numbered_row(&self, line: &str) -> bool {
        match self {
            Layout::Table(table) => table.is_numbered_row(line),
            Layout::TileTable(table) => table.is_numbered_row(line),
            _ => false,
        }
    }
}

/// Where readers put what they find.
pub(crate) trait Sink {
    fn board(&mut self, line: Option<u64>, record: &BoardRecord);
    fn tiles(&mut self, line: u64, record: TileRecord);
    fn problem(&mut self, problem: crate::Problem);
    /// Takes boards that are still plain bytes.
    fn stack(&mut self, stack: &Stack<'_>);
    /// Says how something was read. Only a source's first note on each topic is kept.
    fn note(&mut self, topic: &'static str, text: impl FnOnce() -> String);
}

impl Options {
    /// Takes settings from a JSON object, by the keys under which a record gives its own.
    pub fn with_json(mut self, settings: &str) -> Result<Options> {
        let object = json::Object::parse(settings)?;
        if self.task.is_connect() {
            self.boards = connect::json::own_options(&object, &self.boards)?;
        } else {
            self.tiles = dominoes::json::own_options(&object, &self.tiles, self.task)?;
        }
        Ok(self)
    }
}

impl Chunk {
    pub(crate) fn read(&self, options: &Options, sink: &mut impl Sink) {
        if let Layout::Npy(array) = &*self.layout {
            return sink.stack(&Stack::new(array, &self.bytes, &options.boards));
        }
        let mut game = BoardRecord::new(&options.boards);
        self.for_each_record(|line, text| {
            let mut read = |text: &str| {
                read_record(&self.layout, line, text, options, &mut game, sink)
                    .map_err(|problem| problem.locate(text, line))
            };
            let outcome = read(text).or_else(|problem| {
                let mended = (problem.code() == "bad_json").then(|| json::quote_non_numbers(text));
                mended.flatten().map_or(Err(problem), |mended| read(&mended))
            });
            if let Err(problem) = outcome {
                sink.problem(problem);
            }
        });
    }
}

/// Move strings are all read into the one `game`, which saves an allocation for each.
#[inline]
fn read_record(
    layout: &Layout,
    line: u64,
    text: &str,
    options: &Options,
    game: &mut BoardRecord,
    sink: &mut impl Sink,
) -> Result<()> {
    let (boards, task) = (&options.boards, options.task);
    match layout {
        Layout::Grid => connect::grid::read(text, line, boards, sink)?,
        Layout::OpenSpiel => sink.tiles(line, dominoes::open_spiel::read(text, &options.tiles)?),
        _ if text::is_filler(text) && !layout.is_numbered_row(text) => {}
        Layout::Json if task.is_connect() => {
            sink.board(Some(line), &connect::json::read(text, boards)?)
        }
        Layout::Json => sink.tiles(line, dominoes::json::read(text, &options.tiles, task)?),
        Layout::Table(table) => sink.board(Some(line), &table.read(text, boards)?),
        Layout::Moves(style) => {
            game.read_moves(text, *style, boards)?;
            sink.board(Some(line), game);
        }
        Layout::Tiles => sink.tiles(line, dominoes::read_line(text, &options.tiles)?),
        Layout::TileTable(table) => sink.tiles(line, table.read(text, &options.tiles)?),
        Layout::Npy(_) => {}
    }
    Ok(())
}
