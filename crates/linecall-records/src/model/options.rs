//! What to do with the records, and how to read them.

use std::sync::Arc;

use linecall::connect::{self, Player, RunLength, Shape, Solver, Starter};
use linecall::dominoes::{self, Fives, NextLead, Preset, Rules, Set, Setting, Wanted};

use super::layout::{Layout, Pad};
use super::patience::Patience;
use super::roles::RoleMap;
use super::spelling::trim;
use super::status::Status;
use super::symbols::{Habits, Order, Symbols};

/// A game and a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// Who has X in a row?
    ConnectJudge,
    /// Is this game legal, and its result true?
    ConnectAudit,
    /// Could fair play reach this board?
    ConnectReconstruct,
    /// Which is the last valid move?
    DominoesJudge,
    /// Is this hand legal, and its result true?
    DominoesAudit,
    /// In which order could these tiles be laid?
    DominoesReconstruct,
    /// Which is the longest train among these tiles?
    DominoesLongest,
    /// Who wins this position with best play?
    ConnectSolve,
    /// What is this Connect X record in linecall's own form?
    ConnectConvert,
    /// What is this domino record in linecall's own form?
    DominoesConvert,
    /// Which moves of this game threw its result away?
    ConnectReview,
}

impl Task {
    pub(crate) fn solves(self) -> bool {
        matches!(self, Task::ConnectSolve | Task::ConnectReview)
    }
}

/// An input format, for when detection should not decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One JSON object a line.
    JsonLines,
    /// JSON objects in any layout, or an array of them. Kaggle episodes are such objects.
    Json,
    /// Drawn boards and literals, with blank lines between them.
    Grid,
    /// Drawn boards with a blank line after every row, and more between boards.
    DoubleSpaced,
    /// A table with one record a row.
    Csv,
    /// One Connect X game a line.
    Moves,
    /// A NumPy array.
    Npy,
    /// One game of dominoes a line.
    Tiles,
    /// OpenSpiel's playthroughs and action strings.
    OpenSpiel,
    /// The moves or tiles of one game, on any number of lines.
    OneGame,
    /// Connect X games with tags, in the style of PGN.
    Tagged,
    /// A Parquet file.
    Parquet,
    /// An Arrow IPC file or stream.
    Arrow,
    /// An HTML page or a notebook, with Kaggle episodes in it.
    Page,
    /// A domino score sheet, with a move on each line.
    ScoreSheet,
}

/// The settings for Connect X. A record's own values win over these.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    /// The steps that a reconstruction may take.
    pub budget: u64,
    /// Whether the user gave the rows, and the columns, so that no hint need ask for them.
    pub sides_given: [bool; 2],
    /// What fills a list after its last move.
    pub pad: Option<Pad>,
    /// How an array holds a board, if that was given.
    pub layout: Option<Layout>,
    pub(crate) habits: Option<Arc<Habits>>,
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
            budget: connect::DEFAULT_BUDGET,
            sides_given: [false; 2],
            pad: None,
            layout: None,
            habits: None,
        }
    }
}

/// The settings for dominoes. A record's own values win over these.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileOptions {
    /// The rules of a hand.
    pub preset: Preset,
    /// A game of Fives, which then stands in the place of the preset.
    pub fives: Option<Fives>,
    /// The total that wins a match.
    pub target: Option<u32>,
    /// Who leads each later hand of a match.
    pub next_lead: NextLead,
    /// Changes to those rules. The set also applies to loose tiles.
    pub settings: Vec<Setting>,
    /// The kind of train to reconstruct.
    pub wanted: Wanted,
    /// The steps that a search for the longest train may take.
    pub budget: u64,
    /// What fills a list after its last tile.
    pub pad: Option<Pad>,
}

impl TileOptions {
    /// The preset, with the settings applied.
    pub fn rules(&self) -> Rules {
        self.settings
            .iter()
            .copied()
            .fold(self.fives.map_or(self.preset.into(), Rules::from), Rules::with)
    }

    /// Takes the preset or the game of Fives that has this name.
    ///
    /// # Errors
    ///
    /// If none has.
    pub fn name_rules(&mut self, name: &str) -> Result<(), String> {
        (self.preset, self.fives) = match (name.parse(), trim(name).replace(' ', "-").parse()) {
            (Ok(preset), _) => (preset, None),
            (_, Ok(fives)) => (Preset::Draw, Some(fives)),
            _ => {
                return Err(format!(
                    "{name:?} is not one of {}",
                    [Preset::NAMES, Fives::NAMES].concat().join(", ")
                ));
            }
        };
        Ok(())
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

impl Default for TileOptions {
    fn default() -> TileOptions {
        let (preset, settings, wanted, fives, target, next_lead) = Default::default();
        TileOptions {
            preset,
            fives,
            target,
            next_lead,
            settings,
            wanted,
            budget: dominoes::DEFAULT_BUDGET,
            pad: None,
        }
    }
}

/// The settings for solving positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// A solver whose table is to be kept. Without one, a run makes its own.
    pub solver: Option<Arc<Solver>>,
    /// The steps that each record may take.
    pub budget: u64,
    /// Whether only the result is wanted, and a move that keeps it.
    pub weak: bool,
    /// Whether each column's score is wanted too, and best moves to the end.
    pub all: bool,
    /// Whether a picture is to show best moves to the end, even without `all`.
    pub draws_play: bool,
    /// The steps that a review may take for each game. With `None`, a board that is too large to
    /// solve gets only a few.
    pub review_budget: Option<u64>,
    pub(crate) patience: Arc<Patience>,
}

impl Default for SolveOptions {
    fn default() -> SolveOptions {
        SolveOptions {
            solver: None,
            budget: Solver::DEFAULT_BUDGET,
            weak: false,
            all: false,
            draws_play: false,
            review_budget: None,
            patience: Arc::default(),
        }
    }
}

/// All the settings of a [`crate::Referee`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What to do.
    pub task: Task,
    /// The format of every input, if it is not to be detected.
    pub format: Option<Format>,
    /// How many threads rule on records. The results do not depend on it.
    pub threads: usize,
    /// For Connect X.
    pub boards: BoardOptions,
    /// For dominoes.
    pub tiles: TileOptions,
    /// The fields that hold roles other than by their names.
    pub map: RoleMap,
    /// For solving.
    pub solve: SolveOptions,
    /// Tell only of the rulings that fare so. The totals still cover all.
    pub only: Option<Status>,
    /// Whether an audit keeps the full standings and the cross-table, as a review always does.
    pub tournament: bool,
}

impl Options {
    /// The defaults for a task, on one thread.
    pub fn new(task: Task) -> Options {
        Options {
            task,
            format: None,
            threads: 1,
            boards: Default::default(),
            tiles: Default::default(),
            map: RoleMap::default(),
            solve: SolveOptions::default(),
            only: None,
            tournament: task == Task::ConnectReview,
        }
    }

    /// Settles what follows from the settings, such as the one solver that all records share.
    pub(crate) fn settled(mut self) -> Options {
        // There, player 1 is whoever observes.
        if self.boards.layout == Some(Layout::PettingZoo)
            && self.boards.starter == Starter::Known(Player::First)
        {
            self.boards.starter = Starter::Either;
        }
        if self.task.solves() {
            self.solve
                .solver
                .get_or_insert_with(|| Arc::new(Solver::new().with_threads(self.threads)));
        }
        self
    }
}
