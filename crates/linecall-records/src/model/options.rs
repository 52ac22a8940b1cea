//! What to do with the records, and how to read them.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use std::sync::atomic::AtomicBool;

use linecall::connect::Solver;
use linecall::{Budget, dominoes};

use super::game_options::{BoardOptions, TileOptions};
use super::play::PlayOptions;
use super::remedy::{Change, Wording, as_flags};
use super::review_budget::ReviewBudget;
use super::roles::RoleMap;
use super::status::Status;
use super::task::Task;

/// An input format, for when detection should not decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// A domino score sheet, with its moves and scores in lines.
    ScoreSheet,
    /// A domino score pad, with a column for each side.
    ScorePad,
}

/// The settings for solving positions.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    /// A solver whose table is to be kept. Without one, a run makes its own.
    pub solver: Option<Arc<Solver>>,
    /// Whether only the result is wanted, and a move that keeps it.
    pub weak: bool,
    /// Whether each column's score is wanted too, and best moves to the end.
    pub all: bool,
    /// Whether a picture is to show best moves to the end, even without `all`.
    pub draws_play: bool,
    /// The longest that a search may take for each record.
    pub(crate) time: Option<Duration>,
    pub(crate) review_budget: Arc<ReviewBudget>,
    /// The solver for dominoes that a run has made, and the most bytes that it is to take.
    pub(crate) tile_solver: Option<Arc<dominoes::Solver>>,
    pub(crate) memory: Option<usize>,
    /// The seat of a hand of dominoes that is asked about, by its number or its name.
    pub(crate) seat: Option<String>,
    /// How many deals a review takes for each choice, if not the default.
    pub(crate) samples: Option<usize>,
}

/// The settings for drawing random positions.
#[derive(Clone, Debug, Default)]
pub(crate) struct SampleOptions {
    pub(crate) count: Option<usize>,
    pub(crate) plies: Option<RangeInclusive<usize>>,

    pub(crate) is_balanced: bool,
    pub(crate) has_labels: bool,
}

/// All the settings of a [`crate::Referee`].
#[derive(Clone, Debug)]
pub struct Options {
    /// What to do.
    pub task: Task,
    /// The format of every input, if it is not to be detected.
    pub format: Option<Format>,
    /// How many threads rule on records. The results do not depend on it.
    pub threads: usize,
    /// The steps that a search may take for each record, if not the verb's default.
    pub budget: Option<u64>,
    /// For Connect X.
    pub boards: BoardOptions,
    /// For dominoes.
    pub tiles: TileOptions,
    /// The fields that hold roles other than by their names.
    pub map: RoleMap,
    /// For solving.
    pub solve: SolveOptions,
    pub(crate) sample: SampleOptions,
    /// For games between programs.
    pub play: PlayOptions,
    /// What everything random follows from.
    pub seed: u64,
    /// Tell only of the rulings that fare so. The totals still cover all.
    pub only: Option<Status>,
    /// Whether an audit keeps each named player's totals.
    pub standings: bool,
    /// Whether it keeps the full standings and the cross-table.
    pub tournament: bool,
    /// The encoding of text, if it is not to be detected.
    pub(crate) encoding: Option<&'static encoding_rs::Encoding>,
    /// How hints and notes write a change of these options.
    pub wording: Wording,
    /// The settings that were given by name. No other reading goes against them.
    pub(crate) stated: Vec<Change>,
}

impl Options {
    /// The defaults for a task, on one thread.
    pub fn new(task: Task) -> Options {
        Options {
            task,
            format: None,
            threads: 1,
            budget: None,
            boards: Default::default(),
            tiles: Default::default(),
            map: RoleMap::default(),
            solve: SolveOptions::default(),
            sample: SampleOptions::default(),
            play: PlayOptions::default(),
            seed: 0,
            only: None,
            standings: false,
            tournament: false,
            encoding: None,
            wording: as_flags,
            stated: Vec::new(),
        }
    }

    /// Whether the setting of this name was given, or the role of this name was mapped.
    pub(crate) fn is_stated(&self, name: &str) -> bool {
        self.stated.iter().any(|change| change.name() == name)
    }

    /// What a search may spend on one record from now on, given its verb's default number of steps.
    pub fn search_budget<'a>(&self, default: u64, stop: &'a AtomicBool) -> Budget<'a> {
        // A limit of time takes the place of the default.
        let default = if self.solve.time.is_some() { u64::MAX } else { default };
        let budget = Budget::from(self.budget.unwrap_or(default)).until(stop);
        self.solve.time.map_or(budget, |time| budget.within(time))
    }

    pub(crate) fn word(&self, changes: &[Change]) -> String {
        format!("`{}`", (self.wording)(changes))
    }

    /// Whether each line of a pipe is answered before the next is waited for.
    pub fn answers_by_line(&self) -> bool {
        matches!(self.format, Some(Format::JsonLines | Format::Moves | Format::Tiles))
    }
}
