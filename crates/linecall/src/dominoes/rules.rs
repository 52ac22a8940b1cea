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
        /// As `Partnership`, with all pips scored, and 25 for a capicúa or for passes.
        Dominican = "dominican",
        /// As `Partnership`, with all pips scored, and bonuses for the last tile and the first hands.
        PuertoRican = "puerto-rican",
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
        /// The side of the seat that laid the last tile or of the next seat, whichever seat has fewer.
        Rival = "rival",
    }
}

named_setting! {
    /// Who wins a blocked hand in which the pips are equal.
    BlockTie {
        /// Nobody.
        None = "none",
        /// The side that led the hand, if it is in the tie.
        Leader = "leader",
        /// The side that laid the last tile, likewise.
        Blocker = "blocker",
    }
}

named_setting! {
    /// Which last tile that fits both ends is a capicúa.
    CapicuaKind {
        /// One that is no double.
        NoDouble = "no-double",
        /// One that is laid while the two ends differ.
        DifferentEnds = "different-ends",
        /// Any.
        Any = "any",
    }
}

named_setting! {
    /// What a five is worth in a game of Fives.
    FivesUnit {
        /// Five points.
        One = "1",
        /// One point.
        Five = "5",
    }
}

/// The bonuses for winning the first hand of a match, the second, and so on.
pub type HandBonuses = [u32; 8];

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
        /// Any seat of the side that won the last hand, or anyone after a tie.
        WinningSide = "winning-side",
    }
}

impl Preset {
    /// Who leads each later hand of a match of this game.
    pub const fn next_lead(self) -> NextLead {
        match self {
            Preset::Dominican => NextLead::Winner,
            Preset::PuertoRican => NextLead::WinningSide,
            _ => NextLead::Any,
        }
    }

    /// How a club's game differs from `Partnership`.
    pub const fn settings(self) -> &'static [Setting] {
        match self {
            Preset::Dominican => &[
                Setting::Points(Points::All),
                Setting::BlockWinner(BlockWinner::Rival),
                Setting::BlockTie(BlockTie::Leader),
                Setting::Capicua(25),
                Setting::CapicuaKind(CapicuaKind::Any),
                Setting::AllPass(25),
                Setting::OpeningPass(25),
            ],
            Preset::PuertoRican => &[
                Setting::Points(Points::All),
                Setting::Capicua(100),
                Setting::Chuchazo(100),
                Setting::HandBonuses([100, 75, 50, 25, 0, 0, 0, 0]),
            ],
            _ => &[],
        }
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
    /// In a single line, the bonus for going out with a tile that fits both ends.
    pub capicua: u32,
    /// Which such tiles earn it.
    pub capicua_kind: CapicuaKind,
    /// In a single line, the bonus for going out with 0-0.
    pub chuchazo: u32,
    /// In a single line, the bonus for a tile on which every other seat passes, if the hand goes on.
    pub all_pass: u32,
    /// In a single line, the bonus for a lead on which the next seat passes and the partner plays.
    pub opening_pass: u32,
    /// The bonuses for winning the hands of a match. A hand on its own earns none.
    pub hand_bonuses: HandBonuses,
    /// Who wins a block with equal pips.
    pub block_tie: BlockTie,
    /// What a five is worth in a game of Fives.
    pub fives_unit: FivesUnit,
    /// The one of `hand_bonuses` that this hand is played for.
    pub(super) hand_bonus: u32,
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Rules {
        let (set, teams, hand_size) = match preset {
            Preset::Block | Preset::Draw => (Set::DOUBLE_SIX, false, None),
            Preset::Cuban => (Set::DOUBLE_NINE, true, Some(10)),
            _ => (Set::DOUBLE_SIX, true, Some(7)),
        };
        let plain = Rules {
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
            capicua_kind: CapicuaKind::default(),
            chuchazo: 0,
            all_pass: 0,
            opening_pass: 0,
            hand_bonuses: HandBonuses::default(),
            block_tie: BlockTie::default(),
            fives_unit: FivesUnit::default(),
            hand_bonus: 0,
        };
        preset.settings().iter().copied().fold(plain, Rules::with)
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
            Setting::CapicuaKind(capicua_kind) => Rules { capicua_kind, ..self },
            Setting::Chuchazo(chuchazo) => Rules { chuchazo, ..self },
            Setting::AllPass(all_pass) => Rules { all_pass, ..self },
            Setting::OpeningPass(opening_pass) => Rules { opening_pass, ..self },
            Setting::HandBonuses(hand_bonuses) => Rules { hand_bonuses, ..self },
            Setting::BlockTie(block_tie) => Rules { block_tie, ..self },
            Setting::FivesUnit(fives_unit) => Rules { fives_unit, ..self },
            Setting::NextLead(_) => self,
        }
    }

    /// The rules of one hand of a match, from 0: it has its bonus, and only the first has the opener.
    pub(super) fn of_hand(self, index: usize) -> Rules {
        let opener = if index == 0 { self.opener } else { Opener::Any };
        Rules { opener, hand_bonus: self.hand_bonuses.get(index).copied().unwrap_or(0), ..self }
    }

    /// Whether passes can score.
    pub fn pays_passes(&self) -> bool {
        self.fives.is_none() && self.all_pass | self.opening_pass != 0
    }

    /// What a multiple of five is worth in a game of Fives.
    pub(super) fn worth(&self, count: u32) -> u32 {
        if self.fives_unit == FivesUnit::Five { count / 5 } else { count }
    }

    /// Whether five divides all that can be scored.
    pub(super) fn scores_by_fives(&self) -> bool {
        self.fives.is_some()
            && self.fives_unit == FivesUnit::One
            && self.hand_bonuses.iter().all(|bonus| bonus.is_multiple_of(5))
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

/// One option of the [`Rules`] or of a match, with a value.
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
    /// [`Rules::capicua_kind`].
    CapicuaKind(CapicuaKind),
    /// [`Rules::chuchazo`].
    Chuchazo(u32),
    /// [`Rules::all_pass`].
    AllPass(u32),
    /// [`Rules::opening_pass`].
    OpeningPass(u32),
    /// [`Rules::hand_bonuses`].
    HandBonuses(HandBonuses),
    /// [`Rules::block_tie`].
    BlockTie(BlockTie),
    /// [`Rules::fives_unit`].
    FivesUnit(FivesUnit),
    /// Who leads in a match. It changes no rule of a hand.
    NextLead(NextLead),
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
            Setting::CapicuaKind(kind) => write!(f, "capicua-kind {}", kind.name()),
            Setting::Chuchazo(bonus) => write!(f, "chuchazo {bonus}"),
            Setting::AllPass(bonus) => write!(f, "all-pass {bonus}"),
            Setting::OpeningPass(bonus) => write!(f, "opening-pass {bonus}"),
            Setting::HandBonuses(bonuses) => {
                let last = bonuses.iter().rposition(|&bonus| bonus > 0).unwrap_or(0);
                write!(f, "hand-bonuses {}", bonuses[0])?;
                bonuses[1..=last].iter().try_for_each(|bonus| write!(f, ",{bonus}"))
            }
            Setting::BlockTie(winner) => write!(f, "block-tie {}", winner.name()),
            Setting::FivesUnit(unit) => write!(f, "fives-unit {}", unit.name()),
            Setting::NextLead(who) => write!(f, "next-lead {}", who.name()),
        }
    }
}
