//! The settings of each game, which a record may also give for itself.

use std::sync::Arc;

use linecall::connect::{Player, RunLength, Shape, Starter};
use linecall::dominoes::{NextLead, Rules, Set, Setting, Wanted};

use super::layout::{Layout, Pad};
use super::symbols::{BoardConventions, Order, Symbols};

/// The settings for Connect X. A record's own values win over these.
#[derive(Clone, Debug)]
pub struct BoardOptions {
    /// The size, for records that do not give theirs.
    pub shape: Shape,
    /// The length of a line.
    pub x: RunLength,
    /// Who started. Only a reconstruction and the solver try both.
    pub starter: Starter,
    /// The symbols, if they are not to be worked out.
    pub symbols: Option<Symbols>,
    /// The order of the cells.
    pub order: Order,
    /// Whether a floating piece is an error.
    pub gravity: bool,
    /// The number of the left column. `None` is 1 in text, and 0 in arrays.
    pub base: Option<u8>,
    /// Whether the user gave the rows, and the columns, so that no hint need ask for them.
    pub sides_given: [bool; 2],
    /// What fills a list after its last move. It is the run's, so lists of tiles go by it too.
    pub pad: Option<Pad>,
    /// How an array holds a board, if that was given.
    pub layout: Option<Layout>,
    pub(crate) conventions: Option<Arc<BoardConventions>>,
}

impl BoardOptions {
    pub(crate) fn has_rows(&self) -> bool {
        self.sides_given[0] || self.shape.rows() != Shape::STANDARD.rows()
    }

    pub(crate) fn has_columns(&self) -> bool {
        self.sides_given[1] || self.shape.columns() != Shape::STANDARD.columns()
    }

    /// The advice to give a size, with those of its flags that are not given yet.
    pub(crate) fn size_hint(&self, opening: &str) -> Option<String> {
        let flags = match (self.has_rows(), self.has_columns()) {
            (false, false) => "--rows and --columns",
            (false, true) => "--rows",
            (true, false) => "--columns",
            (true, true) => return None,
        };
        Some(format!("{opening} size with {flags}"))
    }
}

impl Default for BoardOptions {
    fn default() -> BoardOptions {
        BoardOptions {
            shape: Shape::STANDARD,
            x: RunLength::FOUR,
            starter: Starter::Known(Player::First),
            symbols: None,
            order: Order::default(),
            gravity: true,
            base: None,
            sides_given: [false; 2],
            pad: None,
            layout: None,
            conventions: None,
        }
    }
}

/// The settings for dominoes. A record's own values win over these.
#[derive(Clone, Debug, Default)]
pub struct TileOptions {
    /// The rules that were named, before any setting changes them.
    pub preset: Rules,
    /// The total that wins a match.
    pub target: Option<u32>,
    /// Who leads each later hand of a match.
    pub next_lead: NextLead,
    /// Changes to those rules. The set also applies to loose tiles.
    pub settings: Vec<Setting>,
    /// The kind of train to reconstruct.
    pub wanted: Wanted,
}

impl TileOptions {
    /// The preset, with the settings applied.
    pub fn rules(&self) -> Rules {
        self.settings.iter().copied().fold(self.preset, Rules::with)
    }

    /// The set of tiles that come with no rules.
    pub(crate) fn loose_set(&self) -> Set {
        self.given_set().unwrap_or(Set::DOUBLE_NINE)
    }

    pub(crate) fn given_set(&self) -> Option<Set> {
        let set =
            |setting: &Setting| if let Setting::Set(set) = *setting { Some(set) } else { None };
        self.settings.iter().rev().find_map(set)
    }
}
