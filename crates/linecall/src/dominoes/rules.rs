//! The rules of a hand: presets, and the options on which tables disagree.

use std::fmt;
use std::str::FromStr;

use super::Set;

/// A word that names no value of a setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not one of {}", expected.join(", "))]
pub struct UnknownName {
    found: String,
    expected: &'static [&'static str],
}

/// Declares a setting whose values have names. The first value is the default.
macro_rules! named_setting {
    ($(#[$doc:meta])* $setting:ident { $($(#[$value_doc:meta])* $value:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $setting {
            $($(#[$value_doc])* $value,)*
        }

        impl $setting {
            /// Every value, the default first.
            pub const ALL: &[$setting] = &[$($setting::$value),*];
            /// The names of [`Self::ALL`].
            pub const NAMES: &[&str] = &[$($name),*];

            /// The value's name in records and flags.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl Default for $setting {
            fn default() -> $setting {
                Self::ALL[0]
            }
        }

        impl FromStr for $setting {
            type Err = UnknownName;

            fn from_str(text: &str) -> Result<$setting, UnknownName> {
                let wanted = text.trim().replace('_', "-");
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(&wanted));
                found.copied().ok_or_else(|| UnknownName { found: text.into(), expected: Self::NAMES })
            }
        }
    };
}

named_setting! {
    /// A well-known game.
    Preset {
        /// Double-six for two to four, with no drawing.
        Block = "block",
        /// As `Block`, but a player who cannot play draws until able.
        Draw = "draw",
        /// Double-six for two teams of two, with seven tiles each.
        Partnership = "partnership",
        /// Double-nine for two teams of two, with ten tiles each.
        Cuban = "cuban",
    }
}

named_setting! {
    /// What the winning side scores.
    Points {
        /// The pips left to the other sides.
        Opponents = "opponents",
        /// All pips left, the winners' too.
        All = "all",
        /// The other sides' pips less the winners', and at least 0.
        Difference = "difference",
    }
}

named_setting! {
    /// Who wins a blocked hand.
    BlockWinner {
        /// The side with the fewest pips.
        Team = "team",
        /// The side of the player with the fewest pips.
        Individual = "individual",
    }
}

named_setting! {
    /// Who opens, and with what.
    Opener {
        /// Anyone, with any tile.
        Any = "any",
        /// The highest double dealt or, with none, the heaviest tile; 6-3 is heavier than 5-4.
        HighestDouble = "highest-double",
    }
}

named_setting! {
    /// A game in which the ends are counted after each tile, and a multiple of five scores.
    Fives {
        /// The first double that is played is a spinner.
        AllFives = "all-fives",
        /// No double is a spinner.
        Muggins = "muggins",
        /// Every double is a spinner.
        FiveUp = "five-up",
    }
}

named_setting! {
    /// Who leads each hand of a match after the first.
    NextLead {
        /// Anyone.
        Any = "any",
        /// The seat that went out, or anyone after a block.
        Winner = "winner",
        /// The seat after the one that led the last hand.
        Rotate = "rotate",
    }
}

/// The rules of one hand. Start from a [`Preset`] or a game of [`Fives`], and change what differs at your table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The tiles in use.
    pub set: Set,
    /// Whether four play, seats 0 and 2 against 1 and 3. Otherwise two to four play alone.
    pub teams: bool,
    /// The tiles dealt to each seat. `None` is 7 for two players, and 5 for more.
    pub hand_size: Option<usize>,
    /// Whether a player who cannot play must draw.
    pub drawing: bool,
    /// How many tiles of the boneyard cannot be drawn.
    pub reserve: usize,
    /// What the winners score.
    pub points: Points,
    /// Who wins a blocked hand.
    pub block_winner: BlockWinner,
    /// Who opens.
    pub opener: Opener,
    /// The game of Fives, if it is one.
    pub fives: Option<Fives>,
    /// In a single line, the bonus for going out with a tile that is no double and fits both ends.
    pub capicua: u32,
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Rules {
        let (set, teams, hand_size) = match preset {
            Preset::Block | Preset::Draw => (Set::DOUBLE_SIX, false, None),
            Preset::Partnership => (Set::DOUBLE_SIX, true, Some(7)),
            Preset::Cuban => (Set::DOUBLE_NINE, true, Some(10)),
        };
        Rules {
            set,
            teams,
            hand_size,
            drawing: preset == Preset::Draw,
            reserve: 0,
            points: Points::default(),
            block_winner: BlockWinner::default(),
            opener: Opener::default(),
            fives: None,
            capicua: 0,
        }
    }
}

impl From<Fives> for Rules {
    fn from(fives: Fives) -> Rules {
        Rules { fives: Some(fives), ..Preset::Draw.into() }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Preset::default().into()
    }
}

impl Rules {
    /// The same rules with one option changed.
    #[must_use]
    pub fn with(self, setting: Setting) -> Rules {
        match setting {
            Setting::Set(set) => Rules { set, ..self },
            Setting::HandSize(size) => Rules { hand_size: Some(size), ..self },
            Setting::Reserve(reserve) => Rules { reserve, ..self },
            Setting::Points(points) => Rules { points, ..self },
            Setting::BlockWinner(block_winner) => Rules { block_winner, ..self },
            Setting::Opener(opener) => Rules { opener, ..self },
            Setting::Teams(teams) => Rules { teams, ..self },
            Setting::Capicua(capicua) => Rules { capicua, ..self },
        }
    }

    /// The side that a seat plays for: its team, or the seat itself.
    pub fn side_of(&self, seat: usize) -> usize {
        if self.teams { seat % 2 } else { seat }
    }

    /// How many sides so many players make.
    pub fn sides(&self, players: usize) -> usize {
        if self.teams { 2 } else { players }
    }

    /// How many tiles each of so many players is dealt.
    pub fn tiles_each(&self, players: usize) -> usize {
        self.hand_size.unwrap_or(if players == 2 { 7 } else { 5 })
    }
}

/// One option of the [`Rules`], with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// [`Rules::set`].
    Set(Set),
    /// [`Rules::hand_size`].
    HandSize(usize),
    /// [`Rules::reserve`].
    Reserve(usize),
    /// [`Rules::points`].
    Points(Points),
    /// [`Rules::block_winner`].
    BlockWinner(BlockWinner),
    /// [`Rules::opener`].
    Opener(Opener),
    /// [`Rules::teams`].
    Teams(bool),
    /// [`Rules::capicua`].
    Capicua(u32),
}

/// Writes the option's name and its value, as in `points all`.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Setting::Set(set) => write!(f, "set {}", set.highest()),
            Setting::HandSize(size) => write!(f, "hand-size {size}"),
            Setting::Reserve(reserve) => write!(f, "reserve {reserve}"),
            Setting::Points(points) => write!(f, "points {}", points.name()),
            Setting::BlockWinner(winner) => write!(f, "block-winner {}", winner.name()),
            Setting::Opener(opener) => write!(f, "opener {}", opener.name()),
            Setting::Teams(teams) => write!(f, "teams {teams}"),
            Setting::Capicua(bonus) => write!(f, "capicua {bonus}"),
        }
    }
}
