//! How tiles in no order could be laid.

use linecall::Budget;
use linecall::dominoes::{DEFAULT_BUDGET, Laid, Longest, NoTrain, arrange, longest};

use super::flags::{Flag, SEARCH, budget};
use super::ruling::Counted;
use super::ruling::{Report, Ruling, report};
use super::verb::{Effort, Rule, Verb};
use crate::model::picture::{Picture, TrainPicture};
use crate::model::problem::Result;
use crate::model::record::TileRecord;
use crate::model::request::Subject;
use crate::model::setting::Takes;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::task::Task;
use crate::model::words::{count, joined, listed};

pub(super) const VERB: Verb = Verb {
    about: Some("Lay tiles that are in no order as one train"),
    examples: &[
        r#"--ring --tiles "12 31 23""#,
        r#"--longest --set 12 --start 12 --tiles "12-3 3-7 5-5 7-1 3-5""#,
    ],
    flags: FLAGS,
    verdicts: &["possible", "impossible"],
    first_fields: 4,
    ..Verb::new(
        "dominoes reconstruct",
        Subject::LooseTiles,
        TrainReconstruction::SCHEMA,
        Rule::Tiles(|record, context| context.deliver(&ArrangedTiles::new(record, None)?)),
    )
};

/// What `--longest` makes of it, since the report then has other fields.
pub(super) const LONGEST: Verb = Verb {
    flags: FLAGS,
    verdicts: &["proven", "unproven"],
    first_fields: 6,
    effort: Effort::Search,
    ..Verb::new(
        "dominoes longest",
        Subject::LooseTiles,
        LongestTrain::SCHEMA,
        Rule::Tiles(|record, context| {
            context.deliver(&ArrangedTiles::new(record, Some(context.budget(DEFAULT_BUDGET)))?)
        }),
    )
};

const FLAGS: &[Flag] = &[
    Flag::new(
        "longest",
        Takes::Switch,
        "Find the longest train among the tiles",
        |options, longest| {
            options.task = if longest.flag()? { Task::DominoesLongest } else { options.task };
            Ok(())
        },
    )
    .under(SEARCH),
    budget(
        Takes::Steps(DEFAULT_BUDGET),
        "The most steps to search for each longest train, before it is unproven",
    ),
];

report! {
    /// The report of `dominoes reconstruct`.
    TrainReconstruction {
        /// Whether one train takes all the tiles.
        possible: bool,
        /// That train, from left to right.
        train: Option<Vec<Laid>>,
        /// Why no train takes all the tiles, in words.
        reason: Option<String>,
        /// The same as a stable name.
        reason_code: Option<&'static str>,
    }
}

report! {
    /// The report of `dominoes reconstruct --longest`.
    LongestTrain {
        /// Whether one train takes all the tiles.
        possible: bool,
        /// The longest train that was found, from left to right.
        train: Option<Vec<Laid>>,
        /// Why no train takes all the tiles, in words.
        reason: Option<String>,
        /// The same as a stable name.
        reason_code: Option<&'static str>,
        /// How many tiles that train has.
        length: usize,
        /// Whether there is surely no longer one.
        proven: bool,
    }
}

#[derive(Clone)]
struct ArrangedTiles {
    tiles: usize,
    is_ring: bool,
    whole: std::result::Result<Vec<Laid>, NoTrain>,
    longest: Option<Longest>,
}

impl ArrangedTiles {
    /// With a budget, it also looks for the longest train.
    fn new(record: &TileRecord, budget: Option<Budget<'_>>) -> Result<ArrangedTiles> {
        let (tiles, wanted) = (record.some_tiles()?, record.wanted);
        let longest = budget.map(|budget| longest(tiles, wanted, budget));
        Ok(ArrangedTiles {
            tiles: tiles.len(),
            is_ring: wanted.ring,
            whole: arrange(tiles, wanted),
            longest,
        })
    }

    fn train(&self) -> Option<&Vec<Laid>> {
        self.longest.as_ref().map(|longest| &longest.train).or(self.whole.as_ref().ok())
    }

    fn kind(&self) -> &'static str {
        if self.is_ring { "ring" } else { "train" }
    }

    fn reason(&self) -> Option<String> {
        Some(match self.whole.as_ref().err()? {
            NoTrain::Repeated(tile) => {
                format!("{tile} is repeated, and repeats are not allowed")
            }
            NoTrain::Disconnected(groups) => {
                let groups: Vec<_> =
                    groups.iter().map(|group| format!("{{{}}}", joined(group, ", "))).collect();
                format!("no tile joins the groups of numbers {}", listed(&groups, "and"))
            }
            NoTrain::OddNumbers(odd) => {
                let most = if self.is_ring { "no such number" } else { "at most two such numbers" };
                format!(
                    "{} each occur an odd number of times, and a {} has {most}",
                    listed(odd, "and"),
                    self.kind()
                )
            }
            NoTrain::WrongStart(starts) => {
                format!("they can start only with {}", listed(starts, "or"))
            }
            other => other.code().into(),
        })
    }
}

impl Counted for ArrangedTiles {
    fn count(&self, summary: &mut Summary) {
        match (&self.longest, &self.whole) {
            (Some(longest), _) => summary.add_verdict(usize::from(!longest.proven), 1),
            (None, whole) => {
                summary.add_verdict(usize::from(whole.is_err()), 1);
                summary.add_faults(whole.as_ref().err().map(NoTrain::code));
            }
        }
    }
}

impl Ruling for ArrangedTiles {
    fn status(&self) -> Status {
        match &self.longest {
            Some(Longest { proven: false, .. }) => Status::Undecided,
            longest => Status::faulty_if(longest.is_none() && self.whole.is_err()),
        }
    }

    fn report(&self) -> Box<dyn Report> {
        let (possible, train, reason) = (self.whole.is_ok(), self.train().cloned(), self.reason());
        let reason_code = self.whole.as_ref().err().map(NoTrain::code);
        match &self.longest {
            None => Box::new(TrainReconstruction { possible, train, reason, reason_code }),
            Some(longest) => {
                let (length, proven) = (longest.train.len(), longest.proven);
                Box::new(LongestTrain { possible, train, reason, reason_code, length, proven })
            }
        }
    }

    fn account(&self) -> Vec<String> {
        let (kind, tiles) = (self.kind(), count(self.tiles, "tile"));
        vec![match (&self.longest, self.reason()) {
            (Some(Longest { train, proven: true, .. }), _) => {
                format!("The longest {kind} takes {} of the {tiles}.", train.len())
            }
            (Some(Longest { train, .. }), _) => {
                format!(
                    "The longest {kind} found takes {} of the {tiles}; to prove it or find a longer, raise the budget.",
                    train.len()
                )
            }
            (None, None) => format!("One {kind} takes the {tiles}."),
            (None, Some(reason)) => format!("No {kind} takes the {tiles}: {reason}."),
        }]
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(self.clone())
    }

    fn picture(&self) -> Picture {
        let train = self.train().cloned().unwrap_or_default();
        let ends = train
            .first()
            .zip(train.last())
            .map(|(first, last)| [first[0].min(last[1]), first[0].max(last[1])]);
        Picture::Train(TrainPicture { train, ends: Vec::from_iter(ends), refused: None })
    }
}
