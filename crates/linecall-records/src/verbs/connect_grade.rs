//! Whether a player's move in a position keeps its result.

use linecall::connect::{Game, Solver};

use super::connect_play::{MOVE_TIME, OVERAGE, PYTHON};
use super::connect_sample::{count_of, plies_of};
use super::flags::{SECONDS, budget, seed};
use super::position::unfinished;
use super::ruling::{Counted, Report, Ruling, report};
use super::verb::{Context, Effort, Rule, Verb};
use crate::model::grades::{Graded, phase_of};
use crate::model::picture::{BoardPicture, Picture};
use crate::model::play::Reply;
use crate::model::problem::{Code, Result};
use crate::model::record::{BoardRecord, ForfeitCause};
use crate::model::request::Subject;
use crate::model::review_budget::steps_for_a_position;
use crate::model::setting::Takes;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::symbols::Symbols;
use crate::model::words::listed;

pub(super) const VERB: Verb = Verb {
    about: Some("Ask a player for a move in each position, and say how often it keeps the result"),
    examples: &["agent.py --count 1000", "'./bot --depth 6' positions.txt --to csv"],
    flags: &[
        count_of("Ask about so many random positions, in place of any input"),
        plies_of("With --count, the fewest and the most moves [default: 4..33 on 7×6]"),
        seed(
            "The same seed gives the same positions, and the same lots to the player [default: 0]",
        ),
        MOVE_TIME,
        OVERAGE,
        PYTHON,
        budget(
            Takes::Number("STEPS"),
            "The most steps to search for each position [default: 250000000; 1000000 on a board too large to solve]",
        ),
        SECONDS,
    ],
    verdicts: &["kept", "not kept", "undecided"],
    effort: Effort::Solver,
    ..Verb::new("connect grade", Subject::Values, MoveGrade::SCHEMA, Rule::Boards(grade))
};

report! {
    /// The report of `connect grade`.
    MoveGrade {
        /// The column that the player named, legal or not.
        played: Option<i64>,
        /// Whether the result under best play stayed; `None` if the solver did not decide.
        kept: Option<bool>,
        /// Whether no column scores more; likewise.
        best: Option<bool>,
        /// `illegal_move`, `timeout` or `error`, if the player gave no legal move in time.
        forfeit_cause: Option<&'static str>,
        /// `opening`, `middle` or `end`, by thirds of the cells.
        phase: &'static str,
        /// The legal columns.
        legal: Vec<usize>,
        /// Those that keep the result.
        keeping: Option<Vec<usize>>,
        /// The mover's score for each column, with none for a full one.
        scores: Option<Vec<Option<i32>>>,
        /// After a forfeit, the end of what the player wrote.
        log: Option<String>,
    }
}

#[derive(Clone)]
struct GradedMove {
    game: Game,
    grade: MoveGrade,
}

fn best_columns(scores: &[Option<i32>]) -> Vec<usize> {
    (0..scores.len()).filter(|&column| scores.iter().all(|&it| it <= scores[column])).collect()
}

fn grade(record: &BoardRecord, context: &mut Context<'_>) -> Result<()> {
    let (game, options, own) = (unfinished(record)?, context.options, Solver::new());
    let examinee = options.play.examinee.as_ref();
    let reply = examinee.ok_or("there is no player to grade".into());
    let reply = reply.and_then(|examinee| examinee.reply(&game, context.stop));
    let Reply { column, forfeit, log, .. } = reply.map_err(|cause| Code::Io.because(cause))?;

    let solver = options.solve.solver.as_deref().unwrap_or(&own);
    let inquiry = solver.inquiry(context.budget(steps_for_a_position(game.rules())));
    let keeping = inquiry.weak_column_scores(&game).map(|signs| best_columns(&signs));
    let scores = keeping.as_ref().and_then(|_| inquiry.column_scores(&game));
    let is_among = |columns: &[usize]| {
        forfeit.is_none() && columns.iter().any(|&it| Some(it as i64) == column)
    };
    let grade = MoveGrade {
        played: column,
        kept: keeping.as_deref().map(is_among),
        best: scores.as_deref().map(|scores| is_among(&best_columns(scores))),
        forfeit_cause: forfeit.map(ForfeitCause::name),
        phase: phase_of(&game),
        legal: game.legal_columns().collect(),
        keeping,
        scores,
        log,
    };
    context.deliver(&GradedMove { game, grade })
}

impl Counted for GradedMove {
    fn count(&self, summary: &mut Summary) {
        let MoveGrade { kept, best, forfeit_cause, phase, legal, keeping, log, .. } =
            self.grade.clone();
        let (phase, forfeit_cause) = (phase.into(), forfeit_cause.map(Into::into));
        summary.add_verdict(kept.map_or(2, |kept| usize::from(!kept)), 1);
        summary.grades.add(&Graded { phase, kept, best, forfeit_cause, legal, keeping, log });
    }
}

impl Ruling for GradedMove {
    fn status(&self) -> Status {
        if self.grade.kept.is_some() { Status::Clean } else { Status::Undecided }
    }

    fn report(&self) -> Box<dyn Report> {
        Box::new(self.grade.clone())
    }

    fn account(&self) -> Vec<String> {
        let MoveGrade { played, kept, best, forfeit_cause, keeping, .. } = &self.grade;
        let column = played.unwrap_or_default().saturating_add(1);
        let verdict = match (forfeit_cause, kept, best) {
            (Some(cause), ..) => format!("The player forfeits: {}.", cause.replace('_', " ")),
            (_, None, _) => format!("The player chose column {column}; the solver did not decide."),
            (_, _, Some(true)) => format!("The player chose column {column}, which is best."),
            (_, Some(true), _) => {
                format!("The player chose column {column}, which keeps the result.")
            }
            _ => format!("The player chose column {column}, which makes the result worse."),
        };
        let better = keeping.as_ref().filter(|_| *kept == Some(false)).map(|columns| {
            let columns: Vec<_> = columns.iter().map(|column| column + 1).collect();
            format!("Column {} keeps the result.", listed(&columns, "or"))
        });
        [verdict].into_iter().chain(better).collect()
    }

    fn picture(&self) -> Picture {
        let picture = BoardPicture::of_play(&self.game, &Symbols::STATEMENT, &[]);
        let scores = self.grade.scores.clone().unwrap_or_default();
        Picture::Board(BoardPicture { scores, ..picture })
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(self.clone())
    }
}
