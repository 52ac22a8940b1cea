//! The flags of `linecall dominoes`.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use linecall::dominoes::{
    BlockWinner, DEFAULT_BUDGET, Fives, MAX_NUMBER, NextLead, Opener, Points, Preset, Set, Setting,
    UnknownName,
};
use linecall_records::limits::MAX_POINTS;
use linecall_records::{Format, InPlace, Options, Task};

use super::common::{Common, format_parser, misuse};
use crate::job::Job;

const JUDGE: &str = r#"Examples:
  linecall dominoes judge --tiles "01 02 31 12"
  linecall dominoes judge --set 12 games.txt --to code"#;

const AUDIT: &str = "Examples:
  linecall dominoes audit hands.jsonl
  linecall dominoes audit --rules all-fives --target 150 sheet.txt
  linecall dominoes audit --rules partnership --points all hands.jsonl --to summary";

const RECONSTRUCT: &str = r#"Examples:
  linecall dominoes reconstruct --ring --tiles "12 31 23"
  linecall dominoes reconstruct --longest --set 12 --start 12 --tiles "12-3 3-7 5-5 7-1 3-5""#;

const CONVERT: &str = "Examples:
  linecall dominoes convert hands.jsonl --only clean --output clean.parquet";

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Find the last valid move of each game
    #[command(after_help = JUDGE)]
    Judge(Tiles),
    /// Replay each hand or match: deal, turns, passes, draws and score
    #[command(after_help = AUDIT)]
    Audit {
        #[command(flatten)]
        tiles: Tiles,
        #[command(flatten)]
        table: Table,
    },
    /// Lay tiles that are in no order as one train
    #[command(after_help = RECONSTRUCT)]
    Reconstruct {
        #[command(flatten)]
        tiles: Tiles,
        #[command(flatten)]
        train: Train,
    },
    /// Write each record in linecall's own form
    #[command(after_help = CONVERT)]
    Convert {
        #[command(flatten)]
        tiles: Tiles,
        #[command(flatten)]
        table: Table,
    },
}

#[derive(Args)]
pub(super) struct Tiles {
    /// A record, given in place
    #[arg(long, allow_hyphen_values = true, conflicts_with = "paths")]
    tiles: Option<String>,

    #[command(flatten)]
    common: Common,

    /// The format of the input [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(Task::DominoesJudge))]
    from: Option<Format>,

    /// The tiles are of a double-N set [default: 9; in audit, that of the rules]
    #[arg(long, value_name = "N", value_parser = number().try_map(Set::new))]
    set: Option<Set>,
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct Table {
    /// The game that was played
    #[arg(long, default_value = "block", value_parser = PossibleValuesParser::new([Preset::NAMES, Fives::NAMES].concat()))]
    rules: String,

    /// Four play as two teams, seats 0 and 2 against 1 and 3
    #[arg(long)]
    teams: bool,

    /// What the winners score
    #[arg(long, default_value = "opponents", value_parser = named::<Points>(Points::NAMES))]
    points: Points,

    /// Whether a blocked hand goes by the sides' pips or by the lowest hand
    #[arg(long, value_name = "WHO", default_value = "team", value_parser = named::<BlockWinner>(BlockWinner::NAMES))]
    block_winner: BlockWinner,

    /// Who opens
    #[arg(long, value_name = "WHO", default_value = "any", value_parser = named::<Opener>(Opener::NAMES))]
    opener: Opener,

    /// How many tiles each player is dealt [default: that of the rules]
    #[arg(long, value_name = "N")]
    hand_size: Option<usize>,

    /// How many tiles of the boneyard cannot be drawn
    #[arg(long, value_name = "N", default_value_t = 0)]
    reserve: usize,

    /// The bonus for going out with a tile that is no double and fits both ends
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_POINTS)))]
    capicua: u32,

    /// The total that wins a match; the hands of a score sheet are then one match
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_POINTS)))]
    target: Option<u32>,

    /// Who leads each later hand of a match
    #[arg(long, value_name = "WHO", default_value = "any", value_parser = named::<NextLead>(NextLead::NAMES))]
    next_lead: NextLead,
}

#[derive(Args)]
#[command(next_help_heading = "Train")]
pub(super) struct Train {
    /// The two ends must match
    #[arg(long)]
    ring: bool,

    /// The train must start with this number
    #[arg(long, value_name = "N", value_parser = number())]
    start: Option<u8>,

    /// The tiles may come from several sets
    #[arg(long)]
    allow_repeats: bool,

    /// Find the longest train among the tiles
    #[arg(long)]
    longest: bool,

    /// The most steps to search for each longest train, before it is unproven
    #[arg(long, value_name = "STEPS", default_value_t = DEFAULT_BUDGET)]
    budget: u64,
}

fn number() -> impl TypedValueParser<Value = u8> {
    clap::value_parser!(u8).range(..=i64::from(MAX_NUMBER))
}

fn named<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = UnknownName> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

impl Table {
    fn options(self, task: Task) -> Result<Options, clap::Error> {
        let mut options = Options::new(task);
        options.tiles.name_rules(&self.rules).map_err(|why| misuse(&why))?;
        (options.tiles.target, options.tiles.next_lead) = (self.target, self.next_lead);
        options.tiles.settings = vec![
            Setting::Points(self.points),
            Setting::BlockWinner(self.block_winner),
            Setting::Opener(self.opener),
            Setting::Reserve(self.reserve),
            Setting::Capicua(self.capicua),
        ];
        options.tiles.settings.extend(self.hand_size.map(Setting::HandSize));
        options.tiles.settings.extend(self.teams.then_some(Setting::Teams(true)));
        Ok(options)
    }
}

impl Verb {
    pub(super) fn into_job(self) -> Result<Job, clap::Error> {
        let (flags, mut options) = match self {
            Verb::Judge(tiles) => (tiles, Options::new(Task::DominoesJudge)),
            Verb::Audit { tiles, table } => (tiles, table.options(Task::DominoesAudit)?),
            Verb::Convert { tiles, table } => (tiles, table.options(Task::DominoesConvert)?),
            Verb::Reconstruct { tiles, train } => {
                let mut options = Options::new(if train.longest {
                    Task::DominoesLongest
                } else {
                    Task::DominoesReconstruct
                });
                let wanted = &mut options.tiles.wanted;
                (wanted.ring, wanted.start, wanted.allow_repeats) =
                    (train.ring, train.start, train.allow_repeats);
                options.tiles.budget = train.budget;
                (tiles, options)
            }
        };
        options.format = flags.from;
        options.tiles.settings.extend(flags.set.map(Setting::Set));
        flags.common.into_job(options, flags.tiles.map(|text| (InPlace::Tiles, text)))
    }
}
