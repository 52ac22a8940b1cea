//! The settings of each game, which a record may also give for itself.

use std::sync::Arc;

use linecall::connect::{Player, RunLength, Shape, Starter};
use linecall::dominoes::{NextLead, Rules, Set, Setting, Wanted};

use super::layout::{Layout, Pad};
use super::symbols::{Order, Symbols};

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
    /// The keys of the words for a win of player 1, of player 2 and perhaps for a draw, if given.
    pub(crate) winners: Option<Arc<[String]>>,
    /// What fills a list after its last move. It is the run's, so lists of tiles go by it too.
    pub pad: Option<Pad>,
    /// How an array holds a board, if that was given.
    pub layout: Option<Layout>,
    /// The symbols that the first boards of the source have, as far as they were worked out.
    pub(crate) usual_symbols: Option<Arc<[Option<String>; 3]>>,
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
            winners: None,
            pad: None,
            layout: None,
            usual_symbols: None,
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
    /// Who leads each later hand of a match under those rules.
    pub(crate) preset_lead: NextLead,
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

    /// Who leads each later hand of a match.
    pub fn next_lead(&self) -> NextLead {
        let lead = |setting: &Setting| {
            if let Setting::NextLead(who) = *setting { Some(who) } else { None }
        };
        self.settings.iter().rev().find_map(lead).unwrap_or(self.preset_lead)
    }

    /// The set of tiles that come with no rules.
    pub(crate) fn loose_set(&self) -> Set {
        let set =
            |setting: &Setting| if let Setting::Set(set) = *setting { Some(set) } else { None };
        self.settings.iter().rev().find_map(set).unwrap_or(Set::DOUBLE_NINE)
    }
}
