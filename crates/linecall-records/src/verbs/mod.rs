//! The verbs: one file each, from a record to its ruling, and one row each in the table below.

mod audited_game;
mod audited_hand;
mod audited_play;
pub(crate) mod connect_audit;
mod connect_convert;
mod connect_grade;
mod connect_judge;
mod connect_play;
mod connect_reconstruct;
mod connect_replay;
mod connect_review;
pub(crate) mod connect_sample;
mod connect_solve;
mod converted;
mod dominoes_audit;
mod dominoes_convert;
mod dominoes_deduce;
mod dominoes_judge;
mod dominoes_reconstruct;
mod dominoes_replay;
mod dominoes_review;
mod dominoes_solve;
pub(crate) mod flags;
mod hand_in_play;
mod hand_scores;
pub(crate) mod position;
mod reviewed_hand;
pub(crate) mod ruling;
mod settings;
pub(crate) mod verb;

use crate::model::task::Task;
use verb::{Rule, Verb};

/// A verb that the npm package lacks. With the feature `slim` it has no rule, which is then not linked.
const fn beyond_slim(verb: Verb) -> Verb {
    if cfg!(feature = "slim") { Verb { rule: Rule::Nothing, flags: &[], ..verb } } else { verb }
}

/// Nor has the package any `--help`.
const fn as_built(verb: Verb) -> Verb {
    if cfg!(feature = "slim") { Verb { about: None, examples: &[], ..verb } } else { verb }
}

macro_rules! verbs {
    ($($task:ident => $file:ident::$verb:ident $(| $filter:ident)?,)*) => {
        enum Index { $($task),* }

        #[expect(non_upper_case_globals, reason = "they are used as an enum's variants are")]
        impl Task {
            $(#[doc = concat!("The verb `", stringify!($task), "`.")]
            pub const $task: Task = Task(Index::$task as u8);)*

            /// Every task, in the order of `--help`.
            pub const ALL: &[Task] = &[$(Task::$task),*];

            pub(crate) fn verb(self) -> &'static Verb {
                const VERBS: &[Verb] = &[$(as_built($($filter)?($file::$verb))),*];
                &VERBS[self.index()]
            }
        }

        /// The typed report of each verb, which serialises to its line of JSON Lines.
        pub mod reports {
            pub use super::hand_in_play::{DealsReport, MoveReport};
            pub use super::hand_scores::{AwardReport, RoundReport};
            pub use super::ruling::FaultReport;
            $(#[allow(unused_imports, unreachable_pub, reason = "a file may have two verbs")]
            pub use super::$file::*;)*
        }
    };
}

verbs! {
    ConnectJudge => connect_judge::VERB,
    ConnectAudit => connect_audit::VERB,
    ConnectReconstruct => connect_reconstruct::VERB | beyond_slim,
    ConnectSolve => connect_solve::VERB,
    ConnectReview => connect_review::VERB,
    ConnectConvert => connect_convert::VERB | beyond_slim,
    ConnectSample => connect_sample::VERB | beyond_slim,
    ConnectOpenings => connect_sample::OPENINGS | beyond_slim,
    ConnectPlay => connect_play::VERB | beyond_slim,
    ConnectGrade => connect_grade::VERB | beyond_slim,
    DominoesJudge => dominoes_judge::VERB,
    DominoesAudit => dominoes_audit::VERB,
    DominoesReconstruct => dominoes_reconstruct::VERB | beyond_slim,
    DominoesLongest => dominoes_reconstruct::LONGEST | beyond_slim,
    DominoesSolve => dominoes_solve::VERB,
    DominoesDeduce => dominoes_deduce::VERB,
    DominoesReview => dominoes_review::VERB,
    DominoesConvert => dominoes_convert::VERB | beyond_slim,
}
