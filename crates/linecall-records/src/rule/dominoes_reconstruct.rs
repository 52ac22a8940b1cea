//! How tiles in no order could be laid.

use linecall::Budget;
use linecall::dominoes::{Laid, Longest, NoTrain, arrange, longest};

use super::{Counted, Finding, Status, count_faults, fields};
use crate::read::dominoes::TileRecord;
use crate::show::picture::{Picture, TrainPicture};
use crate::show::words::{count, joined, listed};
use crate::summary::Summary;

pub(super) struct ArrangedTiles {
    record: TileRecord,
    whole: Result<Vec<Laid>, NoTrain>,
    longest: Option<Longest>,
}

impl ArrangedTiles {
    /// With a budget, it also looks for the longest train.
    pub(super) fn new(record: TileRecord, budget: Option<Budget<'_>>) -> ArrangedTiles {
        let longest = budget.map(|budget| longest(&record.tiles, record.wanted, budget));
        ArrangedTiles { whole: arrange(&record.tiles, record.wanted), longest, record }
    }

    fn train(&self) -> Option<&Vec<Laid>> {
        self.longest.as_ref().map(|longest| &longest.train).or(self.whole.as_ref().ok())
    }

    fn kind(&self) -> &'static str {
        if self.record.wanted.ring { "ring" } else { "train" }
    }

    fn reason(&self) -> Option<String> {
        Some(match self.whole.as_ref().err()? {
            NoTrain::Repeated(tile) => {
                format!("{tile} is repeated; for tiles from several sets, use --allow-repeats")
            }
            NoTrain::Disconnected(groups) => {
                let groups: Vec<_> =
                    groups.iter().map(|group| format!("{{{}}}", joined(group, ", "))).collect();
                format!("no tile joins the groups of numbers {}", listed(&groups, "and"))
            }
            NoTrain::OddNumbers(odd) => {
                let most = if self.record.wanted.ring {
                    "no such number"
                } else {
                    "at most two such numbers"
                };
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
            (Some(longest), _) => {
                summary.add_verdict(if longest.proven { "proven" } else { "unproven" }, 1)
            }
            (None, whole) => {
                summary.add_verdict(if whole.is_ok() { "possible" } else { "impossible" }, 1);
                count_faults(summary, whole.as_ref().err().map(NoTrain::code));
            }
        }
    }
}

impl Finding for ArrangedTiles {
    fn status(&self) -> Status {
        match &self.longest {
            Some(Longest { proven: false, .. }) => Status::Undecided,
            longest => Status::faulty_if(longest.is_none() && self.whole.is_err()),
        }
    }

    fn fields(&self) -> Vec<String> {
        let mut fields = fields![
            self.whole.is_ok(),
            self.train(),
            self.reason(),
            self.whole.as_ref().err().map(NoTrain::code)
        ];
        fields.extend(
            self.longest.iter().flat_map(|longest| fields![longest.train.len(), longest.proven]),
        );
        fields
    }

    fn account(&self) -> Vec<String> {
        let (kind, tiles) = (self.kind(), count(self.record.tiles.len(), "tile"));
        vec![match (&self.longest, self.reason()) {
            (Some(Longest { train, proven: true, .. }), _) => {
                format!("The longest {kind} takes {} of the {tiles}.", train.len())
            }
            (Some(Longest { train, .. }), _) => {
                format!(
                    "The longest {kind} found takes {} of the {tiles}; to prove it or find a longer, raise --budget.",
                    train.len()
                )
            }
            (None, None) => format!("One {kind} takes the {tiles}."),
            (None, Some(reason)) => format!("No {kind} takes the {tiles}: {reason}."),
        }]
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
