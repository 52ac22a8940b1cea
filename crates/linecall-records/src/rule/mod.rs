//! Asks the rules for a verdict on each record, and puts it in words, fields and a picture.

mod connect_audit;
mod connect_judge;
mod connect_reconstruct;
mod dominoes_audit;
mod dominoes_judge;
mod dominoes_reconstruct;
mod referee;

pub(crate) use referee::{Item, Referee, Rulings};

use serde::Serialize;

use crate::options::Task;
use crate::show::picture::Picture;
use crate::summary::Summary;

/// How a record fares. Its number is the command's exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It breaks no rule.
    Clean = 0,
    /// It has a fault.
    Faulty = 1,
    /// It could not be read or decided.
    Undecided = 2,
}

impl Status {
    fn faulty_if(has_fault: bool) -> Status {
        if has_fault { Status::Faulty } else { Status::Clean }
    }
}

mod sealed {
    /// What a run needs of every finding, which must be cheap.
    pub trait Counted {
        fn count(&self, summary: &mut crate::Summary);

        /// The problem statement's integer, for a judge.
        fn code(&self) -> Option<usize> {
            None
        }
    }
}
use sealed::Counted;

/// The verdict on one record. Its evidence is computed when it is asked for.
pub trait Finding: Counted {
    /// How the record fares.
    fn status(&self) -> Status;

    /// The value of each of [`Task::fields`], as JSON.
    fn fields(&self) -> Vec<String>;

    /// The verdict for a person, in a sentence or a few. It counts from 1, and is safe to print.
    fn account(&self) -> Vec<String>;

    /// The board or the train that shows it.
    fn picture(&self) -> Picture;
}

impl Task {
    /// The names of the fields of a finding, in the order of reports.
    pub fn fields(self) -> &'static [&'static str] {
        match self {
            Task::ConnectJudge => &["outcome", "code", "full", "lines", "symbols"],
            Task::ConnectAudit => {
                &["ending", "winner", "moves", "faults", "players", "explanation"]
            }
            Task::ConnectReconstruct => &["reachable", "first", "moves", "reason", "reason_code"],
            Task::DominoesJudge => &["last_valid", "fault", "train", "ends", "repeats"],
            Task::DominoesAudit => {
                &["ending", "winner", "points", "faults", "right_under", "explanation"]
            }
            Task::DominoesReconstruct => &["possible", "train", "reason", "reason_code"],
            Task::DominoesLongest => {
                &["possible", "train", "reason", "reason_code", "length", "proven"]
            }
        }
    }

    /// What a summary counts.
    pub(crate) fn verdicts(self) -> &'static [&'static str] {
        match self {
            Task::ConnectJudge => &["first", "second", "both", "neither"],
            Task::ConnectAudit => &["line", "draw", "forfeit", "unfinished"],
            Task::ConnectReconstruct => &["yes", "no", "undecided"],
            Task::DominoesJudge => &["valid", "invalid"],
            Task::DominoesAudit => &["out", "blocked", "unfinished", "ambiguous"],
            Task::DominoesReconstruct => &["possible", "impossible"],
            Task::DominoesLongest => &["proven", "unproven"],
        }
    }
}

/// The JSON of each expression.
macro_rules! fields {
    ($($value:expr),* $(,)?) => { vec![$(crate::show::json::to_json(&$value)),*] };
}
use fields;

#[derive(Serialize)]
struct FaultField {
    code: &'static str,
    #[serde(rename = "move")]
    index: Option<usize>,
}

/// The sentences after the first, which say what is wrong, if there are any.
fn explanation(account: &[String]) -> Option<String> {
    account.get(1..).filter(|faults| !faults.is_empty()).map(|faults| faults.join(" "))
}

fn count_faults(summary: &mut Summary, codes: impl IntoIterator<Item = &'static str>) {
    codes.into_iter().for_each(|code| summary.add_fault(code, 1));
}
