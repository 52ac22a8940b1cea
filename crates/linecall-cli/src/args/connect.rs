//! The flags of `linecall connect`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use linecall::connect::{DEFAULT_BUDGET, Player, RunLength, Shape, Starter};
use linecall_records::{Format, InPlace, Options, Order, Symbols, Task};

use super::common::{Common, format_parser, misuse};
use crate::job::Job;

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
    Audit(Boards),
    /// Say whether fair play could reach each board, and by which moves
    #[command(after_help = RECONSTRUCT)]
    Reconstruct {
        #[command(flatten)]
        boards: Boards,
        /// The most steps to search for each board, before it is undecided
        #[arg(long, value_name = "STEPS", default_value_t = DEFAULT_BUDGET)]
        budget: u64,
    },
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

    /// The number of the left column [default: 1 in text, 0 in JSON arrays]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(..=1))]
    base: Option<u8>,

    /// Which player started; either is for reconstruct
    #[arg(long, value_name = "PLAYER", default_value = "1", value_parser = starter_parser())]
    first: Starter,
}

fn starter_parser() -> impl TypedValueParser<Value = Starter> {
    let starter = |name: String| {
        name.parse().ok().and_then(Player::from_number).map_or(Starter::Either, Starter::Known)
    };
    PossibleValuesParser::new(["1", "2", "either"]).map(starter)
}

impl Verb {
    pub(super) fn into_job(self) -> Result<Job, clap::Error> {
        let (flags, task, gravity, budget) = match self {
            Verb::Judge { boards, no_gravity } => (boards, Task::ConnectJudge, !no_gravity, 0),
            Verb::Audit(boards) => (boards, Task::ConnectAudit, true, 0),
            Verb::Reconstruct { boards, budget } => {
                (boards, Task::ConnectReconstruct, true, budget)
            }
        };
        if flags.first == Starter::Either && task != Task::ConnectReconstruct {
            return Err(misuse("--first either is only for reconstruct"));
        }
        let mut options = Options::new(task);
        options.format = flags.from;
        let boards = &mut options.boards;
        boards.sides_given = [flags.rows.is_some(), flags.columns.is_some()];
        boards.shape = Shape::new(
            flags.rows.unwrap_or(boards.shape.rows()),
            flags.columns.unwrap_or(boards.shape.columns()),
        )
        .map_err(|error| misuse(&format!("--rows and --columns have a limit: {error}")))?;
        boards.x = RunLength::new(flags.x).map_err(|error| misuse(&format!("-{error}")))?;
        boards.order = Order { bottom_first: flags.bottom_first, column_major: flags.column_major };
        (boards.starter, boards.symbols, boards.base) = (flags.first, flags.symbols, flags.base);
        (boards.gravity, boards.budget) = (gravity, budget);
        let board = flags.board.map(|text| (InPlace::Board, text));
        flags.common.into_job(options, board.or(flags.moves.map(|text| (InPlace::Moves, text))))
    }
}
