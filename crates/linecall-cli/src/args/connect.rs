//! The flags of `linecall connect`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use linecall::connect::{DEFAULT_BUDGET, Player, Shape, Starter};
use linecall_records::{Format, InPlace, Layout, Options, Order, Symbols, Task};

use super::common::{Common, format_parser, misuse, rules};
use super::solver::{Hindsight, Making, Search};
use crate::job::{Job, Request};

const JUDGE: &str = r#"Examples:
  linecall connect judge -x 3 --board "+++/+1+/212"
  linecall connect judge boards.npy --to summary
  linecall connect judge -x 3 --no-gravity --board "x.o/.xo/..x""#;

const AUDIT: &str = "Examples:
  linecall connect audit --moves 4455667
  linecall connect audit episodes/ --to summary
  linecall connect audit games.csv --map moves=history --map winner=result
  linecall connect audit --columns 9 --rows 5 --base 0 games.txt --to jsonl";

const RECONSTRUCT: &str = r#"Examples:
  linecall connect reconstruct --board "+2++/+12+/1121"
  linecall connect reconstruct --first either boards.csv --to csv"#;

const SOLVE: &str = "Examples:
  linecall connect solve --moves 4453 --all
  linecall connect solve --rows 4 --columns 5 -x 3 --moves 33
  linecall connect solve --weak episodes/ --to csv";

const REVIEW: &str = "Examples:
  linecall connect review --moves 4455667
  linecall connect review episodes/ --to summary
  linecall connect review episodes/ --output tournament.html";

const CONVERT: &str = "Examples:
  linecall connect convert selfplay.parquet --only clean --output clean.parquet
  linecall connect convert episodes.zip --to csv";

const BOOK: &str = "Examples:
  linecall connect book --rows 5 --columns 8 --plies 6 --memory 4096 --output 8x5.book";

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Say who has X in a row on each board
    #[command(after_help = JUDGE)]
    Judge {
        #[command(flatten)]
        boards: Boards,
        /// Allow floating pieces, as in tic-tac-toe and gomoku
        #[arg(long)]
        no_gravity: bool,
    },
    /// Replay each game: is it legal, and is its recorded result true?
    #[command(after_help = AUDIT)]
    Audit {
        #[command(flatten)]
        boards: Boards,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Say whether fair play could reach each board, and by which moves
    #[command(after_help = RECONSTRUCT)]
    Reconstruct {
        #[command(flatten)]
        boards: Boards,
        /// The most steps to search for each board, before it is undecided
        #[arg(long, value_name = "STEPS", default_value_t = DEFAULT_BUDGET)]
        budget: u64,
    },
    /// Say who wins each position with best play, and how
    #[command(after_help = SOLVE)]
    Solve {
        #[command(flatten)]
        boards: Boards,
        #[command(flatten)]
        search: Search,
    },
    /// Audit each game, and find the moves that threw its result away
    #[command(after_help = REVIEW)]
    Review {
        #[command(flatten)]
        boards: Boards,
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        search: Hindsight,
    },
    /// Write each record in linecall's own form
    #[command(after_help = CONVERT)]
    Convert(Boards),
    /// Make an opening book for solve; run it again to resume
    #[command(after_help = BOOK)]
    Book(Making),
}

#[derive(Args)]
pub(super) struct Drawing {
    /// With --to svg, put the number of its move on each piece
    #[arg(long)]
    numbers: bool,
}

#[derive(Args)]
pub(super) struct Boards {
    /// A board, given in place
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["paths", "moves"])]
    board: Option<String>,

    /// A game, given in place
    #[arg(long, allow_hyphen_values = true, conflicts_with = "paths")]
    moves: Option<String>,

    #[command(flatten)]
    common: Common,

    /// The format of the input [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(Task::ConnectJudge))]
    from: Option<Format>,

    /// How many pieces in a row make a line
    #[arg(short, value_name = "N", default_value_t = 4)]
    x: usize,

    /// The height of a board that does not give its own [default: 6]
    #[arg(long, value_name = "N")]
    rows: Option<usize>,

    /// The width of a board that does not give its own [default: 7]
    #[arg(long, value_name = "N")]
    columns: Option<usize>,

    /// The symbols of an empty cell and of players 1 and 2, as in .,R,Y [default: worked out]
    #[arg(long, value_name = "EMPTY,ONE,TWO", allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// The cells are written from the bottom up
    #[arg(long)]
    bottom_first: bool,

    /// The cells are written column by column
    #[arg(long)]
    column_major: bool,

    /// How an array holds a board [default: cells]
    #[arg(long, value_name = "NAME", value_parser = layout_parser())]
    layout: Option<Layout>,

    /// The number of the left column [default: 1 in text, 0 in JSON arrays]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(..=1))]
    base: Option<u8>,

    /// Which player started; either is for reconstruct and solve
    #[arg(long, value_name = "PLAYER", default_value = "1", value_parser = starter_parser())]
    first: Starter,
}

fn layout_parser() -> impl TypedValueParser<Value = Layout> {
    let value = |&(name, layout): &(&'static str, Layout)| {
        PossibleValue::new(name).aliases((layout == Layout::OpenSpiel).then_some("open-spiel"))
    };
    PossibleValuesParser::new(Layout::NAMED.iter().map(value)).try_map(|name| name.parse())
}

fn starter_parser() -> impl TypedValueParser<Value = Starter> {
    let starter = |name: String| {
        name.parse().ok().and_then(Player::from_number).map_or(Starter::Either, Starter::Known)
    };
    PossibleValuesParser::new(["1", "2", "either"]).map(starter)
}

impl Verb {
    pub(super) fn into_request(self) -> Result<Request, clap::Error> {
        let job = match self {
            Verb::Judge { boards, no_gravity } => {
                let mut job = boards.into_job(Task::ConnectJudge)?;
                job.options.boards.gravity = !no_gravity;
                job
            }
            Verb::Audit { boards, drawing } => {
                Job { is_numbered: drawing.numbers, ..boards.into_job(Task::ConnectAudit)? }
            }
            Verb::Review { boards, drawing, search } => {
                let mut job =
                    Job { is_numbered: drawing.numbers, ..boards.into_job(Task::ConnectReview)? };
                search.apply(&mut job)?;
                job
            }
            Verb::Convert(boards) => boards.into_job(Task::ConnectConvert)?,
            Verb::Reconstruct { boards, budget } => {
                let mut job = boards.into_job(Task::ConnectReconstruct)?;
                job.options.boards.budget = budget;
                job
            }
            Verb::Solve { boards, search } => {
                let mut job = boards.into_job(Task::ConnectSolve)?;
                search.apply(&mut job)?;
                job
            }
            Verb::Book(making) => return Ok(Request::Book(Box::new(making.into_job()?))),
        };
        Ok(Request::Rule(Box::new(job)))
    }
}

impl Boards {
    fn into_job(self, task: Task) -> Result<Job, clap::Error> {
        if self.first == Starter::Either && (!task.searches() || task.is_audit()) {
            return Err(misuse("--first either is only for reconstruct and solve"));
        }
        let (rows, columns) = (
            self.rows.unwrap_or(Shape::STANDARD.rows()),
            self.columns.unwrap_or(Shape::STANDARD.columns()),
        );
        let (rules, mut options) = (rules(rows, columns, self.x)?, Options::new(task));
        options.format = self.from;
        let boards = &mut options.boards;
        (boards.shape, boards.x, boards.layout) = (rules.shape, rules.x, self.layout);
        boards.sides_given = [self.rows.is_some(), self.columns.is_some()];
        boards.order = Order { bottom_first: self.bottom_first, column_major: self.column_major };
        (boards.starter, boards.symbols, boards.base) = (self.first, self.symbols, self.base);
        let board = self.board.map(|text| (InPlace::Board, text));
        self.common.into_job(options, board.or(self.moves.map(|text| (InPlace::Moves, text))))
    }
}
