//! The input formats: one file each, and one table that lists them.

mod array_boards;
mod array_table;
#[cfg(feature = "arrow")]
pub(crate) mod arrow;

mod game_keys;
mod grids;
mod json;
pub(crate) mod memory;
mod move_table;
mod moves;
mod npy;
#[cfg(feature = "files")]
pub(crate) mod npz;
mod one_game;
mod open_spiel;
mod open_spiel_games;
mod page;
#[cfg(feature = "arrow")]
mod parquet;
pub(crate) mod plan;
pub(crate) mod reading;
pub(crate) mod rivals;
mod score_pad;
mod score_sheet;
mod sheet_breaks;
mod steps;
mod table;
mod tagged;
mod tiles;
mod typed;
mod typed_moves;

use crate::model::game::{BOTH_GAMES, CONNECT, DOMINOES, Game};
use crate::model::options::Format;
use crate::model::problem::Result;
use crate::model::request::Request;
use crate::source::decode::Bytes;
use crate::syntax::head::Head;
use plan::Proposal;
use reading::Opened;

pub(crate) struct Row {
    pub(crate) format: Format,
    /// What `--from` calls it.
    pub(crate) names: &'static [&'static str],
    /// The extensions by which a walk of a folder takes its files. They decide nothing else.
    extensions: &'static [&'static str],
    pub(crate) games: &'static [Game],
    pub(crate) opening: Opening,
}

#[derive(Clone, Copy)]
pub(crate) enum Opening {
    /// How a format of text would read a source; `None` if it surely would not. If the user named
    /// the format, only its rows are asked, and one must answer.
    Text(fn(&Head<'_>, &Request) -> Option<Proposal>),
    /// Whether a source has this format by its first bytes, whatever the user named; and how it is read.
    Marked(fn(&[u8]) -> bool, fn(Bytes) -> Result<Opened>),
}

const fn row(
    format: Format,
    names: &'static [&'static str],
    extensions: &'static [&'static str],
    games: &'static [Game],
    opening: Opening,
) -> Row {
    Row { format, names, extensions, games, opening }
}

/// What `--from` takes for a game, and the format of each.
pub(crate) fn named(game: Game) -> (Vec<&'static str>, Vec<Format>) {
    // This copy points to no reader, so a program that reads no files is linked without them.
    const NAMES: [(&[Game], &[&str], Format); FORMATS.len()] = {
        let (mut names, mut index) = ([(CONNECT, &[] as &[&str], Format::Json); FORMATS.len()], 0);
        while index < names.len() {
            names[index] = (FORMATS[index].games, FORMATS[index].names, FORMATS[index].format);
            index += 1;
        }
        names
    };
    let rows = NAMES.iter().filter(|(games, ..)| games.contains(&game));
    rows.flat_map(|&(_, names, format)| names.iter().map(move |&name| (name, format))).unzip()
}

pub(crate) fn has_extension(extension: &str) -> bool {
    FORMATS.iter().any(|row| row.extensions.contains(&extension))
}

#[cfg(feature = "files")]
impl crate::source::input::Input {
    /// Whether this is that file, under any name, or a folder whose walk would take it.
    pub fn reads(&self, file: &std::path::Path) -> bool {
        crate::source::files::folder::leads_to(self, file, has_extension)
    }
}

#[cfg(not(feature = "arrow"))]
mod arrow {
    use super::{Bytes, Opened, Result};
    use crate::model::problem::Code;

    pub(super) fn open(_: Bytes) -> Result<Opened> {
        let problem = Code::NotRecords.because("this build reads no Parquet and no Arrow");
        Err(problem.with_hint("build it with the feature `arrow`"))
    }
}
#[cfg(not(feature = "arrow"))]
use arrow as parquet;

fn is_parquet(head: &[u8]) -> bool {
    matches!(head, [b'P', b'A', b'R', b'1' | b'E', after @ ..] if after.iter().take(16).any(|byte| *byte < b'\t' || *byte == 0x15))
}

fn is_arrow(head: &[u8]) -> bool {
    head.starts_with(b"ARROW1\0\0") || matches!(head, [0xFF, 0xFF, 0xFF, 0xFF, _, _, _, 0, ..])
}

/// Detection asks them in this order, and stops at the first that a source declares.
#[rustfmt::skip]
pub(crate) const FORMATS: &[Row] = {
    use Opening::{Marked, Text};
    &[
        row(Format::JsonLines, &[], &[], CONNECT, Text(steps::propose)),
        row(Format::Json, &[], &[], CONNECT, Text(steps::propose)),
        row(Format::JsonLines, &["jsonl"], &["jsonl", "ndjson"], BOTH_GAMES, Text(json::propose_lines)),
        row(Format::Json, &["json", "kaggle"], &["json"], CONNECT, Text(json::propose_values)),
        row(Format::Json, &["json"], &["json"], DOMINOES, Text(json::propose_values)),
        row(Format::Tagged, &["pgn"], &["pgn"], CONNECT, Text(tagged::propose)),
        row(Format::OpenSpiel, &["open-spiel"], &["txt"], CONNECT, Text(open_spiel_games::propose)),
        row(Format::OpenSpiel, &["open-spiel"], &["txt"], DOMINOES, Text(open_spiel::propose)),
        row(Format::ScorePad, &["score-pad"], &["txt"], DOMINOES, Text(score_pad::propose)),
        row(Format::ScoreSheet, &["sheet"], &["txt"], DOMINOES, Text(score_sheet::propose)),
        row(Format::Csv, &["csv", "tsv"], &["csv", "tsv", "data", "dat"], BOTH_GAMES, Text(table::propose)),
        row(Format::Grid, &["grid"], &["txt"], CONNECT, Text(grids::propose)),
        row(Format::DoubleSpaced, &["double-spaced"], &["txt"], CONNECT, Text(grids::propose_double_spaced)),
        row(Format::Moves, &["moves"], &["txt"], CONNECT, Text(moves::propose)),
        row(Format::Tiles, &["tiles"], &["txt"], DOMINOES, Text(tiles::propose)),
        row(Format::OneGame, &["one-game"], &[], BOTH_GAMES, Text(one_game::propose)),
        row(Format::Npy, &["npy"], &["npy", "npz"], BOTH_GAMES, Marked(npy::is_found, |bytes| Ok(Opened::of_bytes(bytes, npy::open)))),
        row(Format::Parquet, &["parquet"], &["parquet", "pq"], BOTH_GAMES, Marked(is_parquet, parquet::open)),
        row(Format::Arrow, &["arrow"], &["arrow", "arrows", "feather", "ipc"], BOTH_GAMES, Marked(is_arrow, arrow::open)),
        row(Format::Page, &["page"], &[], CONNECT, Marked(page::is_found, |bytes| Ok(Opened::new(|request| page::open(bytes, request))))),
    ]
};
