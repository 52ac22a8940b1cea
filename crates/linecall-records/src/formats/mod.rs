//! The input formats: one file each, and one table that lists them.

mod grids;
mod json;
mod moves;
mod npy;
mod one_game;
mod open_spiel;
pub(crate) mod plan;
mod table;
mod tiles;

use crate::model::options::Format;
use crate::model::request::Request;
use crate::model::roles::{BOTH_GAMES, CONNECT, DOMINOES, Game};
use crate::syntax::head::Head;
use plan::Proposal;

pub(crate) struct Row {
    pub(crate) format: Format,
    /// What `--from` calls it.
    pub(crate) names: &'static [&'static str],
    pub(crate) games: &'static [Game],
    /// The first bytes of a binary format.
    pub(crate) magic: Option<&'static [u8]>,
    /// How the format would read a source; `None` if it surely would not. If the user named the
    /// format, it is the only one asked, and must answer.
    pub(crate) propose: fn(&Head<'_>, &Request) -> Option<Proposal>,
}

const fn text(
    format: Format,
    names: &'static [&'static str],
    games: &'static [Game],
    propose: fn(&Head<'_>, &Request) -> Option<Proposal>,
) -> Row {
    Row { format, names, games, magic: None, propose }
}

/// Detection asks them in this order, and stops at the first that a source declares.
#[rustfmt::skip]
pub(crate) const FORMATS: &[Row] = &[
    text(Format::JsonLines, &["jsonl"], BOTH_GAMES, json::propose_lines),
    text(Format::Json, &["json", "kaggle"], CONNECT, json::propose_values),
    text(Format::Json, &["json"], DOMINOES, json::propose_values),
    text(Format::OpenSpiel, &["open-spiel"], DOMINOES, open_spiel::propose),
    text(Format::Csv, &["csv", "tsv"], BOTH_GAMES, table::propose),
    text(Format::Grid, &["grid"], CONNECT, grids::propose),
    text(Format::DoubleSpaced, &["double-spaced"], CONNECT, grids::propose_double_spaced),
    text(Format::Moves, &["moves"], CONNECT, moves::propose),
    text(Format::Tiles, &["tiles"], DOMINOES, tiles::propose),
    text(Format::OneGame, &["one-game"], BOTH_GAMES, one_game::propose),
    Row { magic: Some(npy::MAGIC), ..text(Format::Npy, &["npy"], CONNECT, npy::propose) },
];
