//! What to do with the records, and how to read them.

use std::borrow::Cow;
use std::str::FromStr;

use linecall::connect::{self, Player, RunLength, Shape, Starter};
use linecall::dominoes::{self, Preset, Setting, Wanted};

use crate::read::text::cell_key;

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
}

impl Task {
    pub(crate) fn is_connect(self) -> bool {
        matches!(self, Task::ConnectJudge | Task::ConnectAudit | Task::ConnectReconstruct)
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
    /// A table with one board a row.
    Csv,
    /// One Connect X game a line.
    Moves,
    /// A NumPy array of boards.
    Npy,
    /// One game of dominoes a line.
    Tiles,
    /// OpenSpiel's action strings for dominoes.
    OpenSpiel,
}

impl Format {
    /// The formats that a task reads, by name.
    pub fn for_task(task: Task) -> &'static [(&'static str, Format)] {
        if task.is_connect() {
            &[
                ("jsonl", Format::JsonLines),
                ("json", Format::Json),
                ("kaggle", Format::Json),
                ("grid", Format::Grid),
                ("double-spaced", Format::DoubleSpaced),
                ("csv", Format::Csv),
                ("tsv", Format::Csv),
                ("moves", Format::Moves),
                ("npy", Format::Npy),
            ]
        } else {
            &[
                ("jsonl", Format::JsonLines),
                ("json", Format::Json),
                ("tiles", Format::Tiles),
                ("open-spiel", Format::OpenSpiel),
            ]
        }
    }

    /// The format of this name, if the task reads it.
    pub fn named(name: &str, task: Task) -> Option<Format> {
        Format::for_task(task).iter().find(|(known, _)| *known == name).map(|&(_, format)| format)
    }
}

/// The symbols of an empty cell and of players 1 and 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(pub(crate) [Cow<'static, str>; 3]);

impl Symbols {
    pub(crate) const STATEMENT: Symbols =
        Symbols([Cow::Borrowed("+"), Cow::Borrowed("1"), Cow::Borrowed("2")]);

    /// Three symbols that differ in more than case.
    pub fn new(symbols: &[impl AsRef<str>]) -> Result<Symbols, String> {
        let keys: Vec<_> = symbols.iter().map(|symbol| cell_key(symbol.as_ref())).collect();
        match &keys[..] {
            [empty, one, two] if empty != one && empty != two && one != two => {
                Ok(Symbols([0, 1, 2].map(|role| symbols[role].as_ref().to_owned().into())))
            }
            _ => Err("expected three different symbols, as in .,R,Y or 0,1,-1".into()),
        }
    }

    pub(crate) fn of(&self, player: Player) -> &str {
        &self.0[usize::from(player.number())]
    }
}

impl Default for Symbols {
    fn default() -> Symbols {
        Symbols::STATEMENT
    }
}

/// Reads `EMPTY,ONE,TWO`.
impl FromStr for Symbols {
    type Err = String;

    fn from_str(text: &str) -> Result<Symbols, String> {
        Symbols::new(&text.splitn(4, ',').collect::<Vec<_>>())
    }
}

/// The order in which cells are written. The default is row by row from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// The bottom row, or the foot of each column, comes first.
    pub bottom_first: bool,
    /// Cells come column by column; each line of a grid is a column.
    pub column_major: bool,
}

impl Order {
    /// Where a cell stands as written, by its index in reading order.
    pub(crate) fn written_index(self, shape: Shape, index: usize) -> usize {
        let (row, column) = (index / shape.columns(), index % shape.columns());
        let row = if self.bottom_first { shape.rows() - 1 - row } else { row };
        if self.column_major { column * shape.rows() + row } else { row * shape.columns() + column }
    }

    pub(crate) fn describe(self) -> &'static str {
        match (self.column_major, self.bottom_first) {
            (false, false) => "row by row from the top",
            (false, true) => "row by row from the bottom",
            (true, false) => "column by column from the top",
            (true, true) => "column by column from the bottom",
        }
    }
}

/// The settings for Connect X. A record's own values win over these.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardOptions {
    /// The size, for records that do not give theirs.
    pub shape: Shape,
    /// The length of a line.
    pub x: RunLength,
    /// Who started. Only a reconstruction tries both.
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
        }
    }
}

/// The settings for dominoes. A record's own values win over these.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileOptions {
    /// The rules of a hand.
    pub preset: Preset,
    /// Changes to those rules. The set also applies to loose tiles.
    pub settings: Vec<Setting>,
    /// The kind of train to reconstruct.
    pub wanted: Wanted,
    /// The steps that a search for the longest train may take.
    pub budget: u64,
}

impl Default for TileOptions {
    fn default() -> TileOptions {
        let (preset, settings, wanted) = Default::default();
        TileOptions { preset, settings, wanted, budget: dominoes::DEFAULT_BUDGET }
    }
}

/// All the settings of a [`crate::Run`].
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
        }
    }
}
