//! The verbs: one file each, from a record to its ruling, and one table that lists them.

mod audited_game;
mod audited_hand;
pub(crate) mod connect_audit;
pub(crate) mod connect_convert;
pub(crate) mod connect_judge;
pub(crate) mod connect_reconstruct;
mod connect_replay;
pub(crate) mod connect_review;
pub(crate) mod connect_solve;
mod converted;
pub(crate) mod dominoes_audit;
pub(crate) mod dominoes_convert;
pub(crate) mod dominoes_judge;
pub(crate) mod dominoes_reconstruct;
mod dominoes_replay;
mod position;
pub(crate) mod ruling;
pub(crate) mod verb;

use crate::model::options::Task;
use crate::model::request::Subject;
use verb::Verb;

macro_rules! verbs {
    ($($task:ident => $verb:path,)*) => {
        impl Task {
            /// Every task.
            pub const ALL: &[Task] = &[$(Task::$task),*];

            pub(crate) fn verb(self) -> &'static Verb {
                match self { $(Task::$task => &$verb),* }
            }
        }
    };
}

verbs! {
    ConnectJudge => connect_judge::VERB,
    ConnectAudit => connect_audit::VERB,
    ConnectReconstruct => connect_reconstruct::VERB,
    DominoesJudge => dominoes_judge::VERB,
    DominoesAudit => dominoes_audit::VERB,
    DominoesReconstruct => dominoes_reconstruct::VERB,
    DominoesLongest => dominoes_reconstruct::LONGEST,
    ConnectSolve => connect_solve::VERB,
    ConnectConvert => connect_convert::VERB,
    DominoesConvert => dominoes_convert::VERB,
    ConnectReview => connect_review::VERB,
}

impl Task {
    /// The game and the verb, as in `connect audit`.
    pub fn name(self) -> &'static str {
        self.verb().name
    }

    /// The names in a line of its JSON Lines report, in order.
    pub fn report_names(self) -> impl Iterator<Item = &'static str> {
        let (first, later) = self.verb().fields.split_at(self.verb().first_fields);
        let parts = if self.writes_records() {
            [&["id"], first, &[], later]
        } else {
            [&["source", "record"][..], first, &["id", "source_line"], later]
        };
        parts.into_iter().flatten().copied()
    }

    /// Whether its report is the record itself, with no place and no error in it.
    pub fn writes_records(self) -> bool {
        matches!(self, Task::ConnectConvert | Task::DominoesConvert)
    }

    /// Whether each ruling has an integer that stands for it.
    pub fn has_codes(self) -> bool {
        self.verb().has_codes
    }

    /// Whether it is an audit, whose point is what is wrong with a record.
    pub fn is_audit(self) -> bool {
        matches!(self.verb().subject, Subject::Games | Subject::Hands) && !self.writes_records()
    }

    /// Whether one record may take long.
    pub fn searches(self) -> bool {
        self.verb().searches
    }
}
