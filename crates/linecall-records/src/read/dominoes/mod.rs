//! Domino records in every format.

pub(super) mod json;
pub(super) mod open_spiel;
pub(super) mod table;
mod tiles;

use std::ops::Range;

use linecall::dominoes::{Action, HandRecord, Rules, Set, Setting, Tile, Wanted};

use super::Layout;
use super::frame::{Framing, whole_lines};
use super::plan::{Head, Plan};
use super::text::{bracket_balance, decode, has_word, is_filler, trim, uncommented};
use crate::limits::MAX_NUMBER;
use crate::options::{Format, TileOptions};
use crate::problem::Result;

/// Tiles in the order written, and the hand that they were played in if the record has one.
pub(crate) struct TileRecord {
    pub(crate) set: Set,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) wanted: Wanted,
    pub(crate) hand: Option<Box<HandRecord>>,
}

impl TileRecord {
    fn of_hand(hand: HandRecord, wanted: Wanted) -> TileRecord {
        let played = hand.moves.iter().filter_map(|next| match next.action {
            Action::Play { tile, .. } => Some(tile),
            _ => None,
        });
        TileRecord {
            set: hand.rules.set,
            tiles: played.collect(),
            wanted,
            hand: Some(Box::new(hand)),
        }
    }
}

impl TileOptions {
    /// The preset, with the settings applied.
    pub fn rules(&self) -> Rules {
        self.settings.iter().copied().fold(self.preset.into(), Rules::with)
    }

    /// The set of tiles that come with no rules.
    fn loose_set(&self) -> Set {
        let double_nine = Rules::default().with(Setting::Set(Set::DOUBLE_NINE));
        self.settings.iter().copied().fold(double_nine, Rules::with).set
    }
}

/// One tile of any set, written as a record in JSON may write it: `64`, `"6-4"` or `[6, 4]`.
pub fn read_tile(json: &str) -> Result<Tile> {
    let largest = Set::new(MAX_NUMBER).unwrap_or(Set::DOUBLE_NINE);
    json::tile(super::json::Value::of("tile", json), largest)
}

pub(super) fn read_line(line: &str, options: &TileOptions) -> Result<TileRecord> {
    let set = options.loose_set();
    Ok(TileRecord { set, tiles: tiles::read(line, set)?, wanted: options.wanted, hand: None })
}

pub(super) fn plan(head: &Head<'_>, format: Option<Format>) -> Result<Plan> {
    if format.map_or_else(|| open_spiel::is_in(head.text), |format| format == Format::OpenSpiel) {
        return Ok(Plan::new(Layout::OpenSpiel, Framing::OpenSpiel, &[]));
    }
    let (titles, games) = head.split_titles(|line| has_word(line) && !tiles::has_tiles(line));
    // A header may have only rows such as `#1,66 64` under it, which the head leaves out.
    let (above, rows) =
        if titles.is_empty() && games.len() == 1 { (games, titles) } else { (titles, games) };
    if let Some((header, titles)) = above.split_last()
        && let Some(table) = table::TileTable::under(header, rows)?
    {
        let plan = Plan::new(Layout::TileTable(table), Framing::Lines, titles);
        return Ok(Plan { preamble: header.index + 1, ..plan });
    }
    let framing = if games.iter().any(|line| goes_on(line.text)) {
        Framing::TileLists
    } else {
        Framing::Lines
    };
    Ok(Plan::new(Layout::Tiles, framing, titles))
}

/// Whether a line opens a list and stops where more must follow.
fn goes_on(line: &str) -> bool {
    let line = trim(uncommented(line));
    line.ends_with([',', '[', '{']) && bracket_balance(line) > 0
}

pub(super) fn next_list(bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
    let mut lines = whole_lines(bytes, is_complete).map(|(range, line)| (range.end, decode(line)));
    let (mut end, first) = lines.next()?;
    let mut depth = if goes_on(&first) { bracket_balance(uncommented(&first)) } else { 0 };
    while depth > 0 {
        match lines.next() {
            Some((_, line)) if is_filler(&line) || line.starts_with('{') => break,
            Some((line_end, line)) => {
                (end, depth) = (line_end, depth + bracket_balance(uncommented(&line)))
            }
            None if is_complete => break,
            None => return None,
        }
    }
    Some(0..end)
}
