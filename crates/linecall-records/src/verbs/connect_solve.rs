//! Who wins a position with best play.

use linecall::connect::{Game, GameResult, Inquiry, Player, Solver};

use super::audited_game::AuditedGame;
use super::flags::{Flag, SEARCH, budget};
use super::position::game_of;
use super::ruling::Counted;
use super::ruling::{FaultReport, Report, Ruling, explanation, report};
use super::verb::{Context, Effort, FORMS_WITH_CODES, Outlet, Rule, Verb};
use crate::model::options::SolveOptions;
use crate::model::picture::{BoardPicture, Picture};
use crate::model::problem::Result;
use crate::model::record::BoardRecord;
use crate::model::request::Subject;
use crate::model::setting::{Given, Takes};
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::words::{capitalised, count, joined};

const RESULTS: [&str; 4] = ["first", "second", "draw", "undecided"];

pub(super) const VERB: Verb = Verb {
    about: Some("Say who wins each position with best play, and how"),
    examples: &[
        "--moves 4453 --all",
        "--rows 4 --columns 5 -x 3 --moves 33",
        "--weak episodes/ --to csv",
    ],
    flags: &[
        Flag::new(
            "all",
            Takes::Switch,
            "Also give the score of each column, and best moves to the end",
            |options, all| {
                options.solve.all = all.flag()?;
                refuse_weak_with_all(&options.solve, all)
            },
        )
        .under(SEARCH),
        Flag::new(
            "weak",
            Takes::Switch,
            "Find only who wins, and a move that keeps that, which is quicker",
            |options, weak| {
                options.solve.weak = weak.flag()?;
                refuse_weak_with_all(&options.solve, weak)
            },
        )
        .under(SEARCH),
        budget(
            Takes::Steps(Solver::DEFAULT_BUDGET),
            "The most steps to search for each record, before it is undecided",
        ),
    ],
    forms: FORMS_WITH_CODES,
    verdicts: &RESULTS,
    first_fields: PositionValue::SCHEMA.names.len() - 1,
    effort: Effort::Solver,
    ..Verb::new(
        "connect solve",
        Subject::Values,
        PositionValue::SCHEMA,
        Rule::Boards(|record, context| {
            let solved = SolvedPosition::new(record, context)?;
            context.deliver(&solved)
        }),
    )
};

fn refuse_weak_with_all(options: &SolveOptions, last: &dyn Given) -> Result<()> {
    if options.weak && options.all {
        return Err(last.refuse("weak finds no scores, so it cannot go with all"));
    }
    Ok(())
}

report! {
    /// The report of `connect solve`.
    PositionValue {
        /// Whose turn it is; nobody's in a finished game.
        to_move: Option<u8>,
        /// With best play: `first`, `second`, `draw` or `undecided`.
        result: &'static str,
        /// For the side to move, on Pascal Pons' scale.
        score: Option<i32>,
        /// How many more moves the game lasts.
        plies: Option<usize>,
        /// A best column: of equals the most central, and then the left one.
        r#move: Option<usize>,
        /// Those of an audit, and then `wrong_score`.
        faults: Vec<FaultReport>,
        /// The mover's score for each column, with none for a full one.
        scores: Option<Vec<Option<i32>>>,
        /// Best moves to the end.
        best_play: Option<Vec<usize>>,
        /// The faults in words.
        explanation: Option<String>,
        /// Which of `moves`, `board` and `result` the record had, and were checked.
        checked: Vec<&'static str>,
    }
}

/// What the solver found. A part is `None` if it was not asked for, or not decided.
#[derive(Clone, Default)]
struct Value {
    result: Option<GameResult>,
    score: Option<i32>,
    plies: Option<usize>,
    column: Option<usize>,
    scores: Option<Vec<Option<i32>>>,
    best_play: Option<Vec<usize>>,
}

impl Value {
    /// `None` unless the result and the best column are both decided, so that a decided answer is
    /// always the same one. The column is not looked for if nobody would see it.
    fn new(
        game: &Game,
        inquiry: &Inquiry<'_>,
        options: &SolveOptions,
        wants_column: bool,
    ) -> Option<Value> {
        if game.result().is_some() {
            return Some(Value {
                result: game.result(),
                plies: (!options.weak).then_some(0),
                ..Value::default()
            });
        }
        if options.weak {
            let result = inquiry.result(game)?;
            let column =
                if wants_column { Some(inquiry.column_keeping(game, result)?) } else { None };
            return Some(Value { result: Some(result), column, ..Value::default() });
        }
        if !wants_column && !options.all {
            let score = inquiry.score(game)?;
            return Some(Value {
                result: game.result_of_score(score),
                score: Some(score),
                ..Value::default()
            });
        }
        let solution = inquiry.solve(game)?;
        Some(Value {
            result: Some(solution.result),
            score: Some(solution.score),
            plies: Some(solution.plies),
            column: Some(solution.column),
            best_play: (options.all || options.draws_play)
                .then(|| inquiry.best_play(game, solution.score))
                .flatten(),
            scores: options.all.then(|| inquiry.column_scores(game)).flatten(),
        })
    }
}

struct SolvedPosition<'a> {
    audited: AuditedGame<'a>,
    game: Game,
    value: Value,
    wants_all: bool,
}

impl<'a> SolvedPosition<'a> {
    fn new(record: &'a BoardRecord, context: &Context<'_>) -> Result<SolvedPosition<'a>> {
        let (audited, options) = (AuditedGame::new(record), &context.options.solve);
        let game = game_of(record, audited.audit.moves)?;
        let own = options.solver.is_none().then(Solver::new);
        let inquiry = options
            .solver
            .as_deref()
            .or(own.as_ref())
            .map(|solver| solver.inquiry(context.budget(Solver::DEFAULT_BUDGET)));
        let wants_column = matches!(context.outlet, Outlet::Each(_));
        let value = inquiry
            .and_then(|inquiry| Value::new(&game, &inquiry, options, wants_column))
            .unwrap_or_default();
        Ok(SolvedPosition { audited, game, value, wants_all: options.all && !options.weak })
    }

    /// Whether the record's score is true, if it has one that could be checked. Without a score of
    /// the position's own, only its sign is.
    fn is_score_true(&self) -> Option<bool> {
        let claimed = self.audited.record.score?;
        let sign = match (self.value.result?, self.game.to_move()) {
            (GameResult::Draw, _) => 0,
            (GameResult::Win(winner), mover) => {
                if Some(winner) == mover {
                    1
                } else {
                    -1
                }
            }
        };
        Some(self.value.score.map_or(claimed.signum() == sign, |score| claimed == i64::from(score)))
    }

    fn faults(&self) -> impl Iterator<Item = FaultReport> {
        let wrong_score = (self.is_score_true() == Some(false))
            .then_some(FaultReport { code: "wrong_score", index: None });
        self.audited.faults().chain(wrong_score)
    }

    fn verdict(&self) -> usize {
        match self.value.result {
            Some(GameResult::Win(player)) => usize::from(player.number() - 1),
            Some(GameResult::Draw) => 2,
            None => 3,
        }
    }

    fn lacks_details(&self) -> bool {
        self.wants_all
            && self.value.score.is_some()
            && (self.value.scores.is_none() || self.value.best_play.is_none())
    }

    fn why_undecided(&self) -> &'static str {
        if Solver::can_search(self.game.rules().shape) {
            "the search ran out of steps, and needs a larger budget"
        } else {
            "the board is too large to search"
        }
    }

    fn headline(&self) -> String {
        let name = |player| self.audited.name(player);
        let (Some(mover), Some(result)) = (self.game.to_move(), self.value.result) else {
            return match self.value.result {
                Some(GameResult::Win(winner)) => {
                    format!("The game is over: {} has won.", name(winner))
                }
                Some(GameResult::Draw) => "The game is over: it is a draw.".into(),
                None => format!("Undecided: {}.", self.why_undecided()),
            };
        };
        let column = self.value.column.unwrap_or_default() + 1;
        let length = self
            .value
            .plies
            .map_or("with best play".into(), |plies| format!("in {}", count(plies, "more move")));
        let score =
            self.value.score.map_or(String::new(), |score| format!(" The score is {score}."));
        capitalised(match result {
            GameResult::Win(winner) if winner == mover => {
                format!("{} wins {length}, starting with column {column}.{score}", name(winner))
            }
            GameResult::Win(winner) if self.value.plies.is_none() => {
                format!("{} wins {length}, whatever {} does.", name(winner), name(mover))
            }
            GameResult::Win(winner) => format!(
                "{} wins {length}; {} lasts longest with column {column}.{score}",
                name(winner),
                name(mover)
            ),
            GameResult::Draw => {
                format!("best play draws, with {} starting in column {column}.", name(mover))
            }
        })
    }

    /// The headline, and then what is wrong with the record.
    fn headline_and_faults(&self) -> Vec<String> {
        let claimed = self.audited.record.score.filter(|_| self.is_score_true() == Some(false));
        let wrong_score = claimed.map(|score| format!("The record claims a score of {score}."));
        [self.headline()]
            .into_iter()
            .chain(self.audited.account().into_iter().skip(1))
            .chain(wrong_score)
            .collect()
    }
}

impl Counted for SolvedPosition<'_> {
    fn count(&self, summary: &mut Summary) {
        summary.add_verdict(self.verdict(), 1);
        summary.add_checked_result(
            self.audited.record.game.claim.is_some() || self.is_score_true().is_some(),
        );
        summary.add_faults(self.faults().map(|fault| fault.code));
    }

    fn code(&self) -> Option<i64> {
        self.value.score.map(Into::into)
    }
}

impl Ruling for SolvedPosition<'_> {
    fn status(&self) -> Status {
        if self.value.result.is_none() || self.lacks_details() {
            Status::Undecided
        } else {
            Status::faulty_if(self.faults().next().is_some())
        }
    }

    fn report(&self) -> Box<dyn Report> {
        let Value { score, plies, column, scores, best_play, .. } = self.value.clone();
        Box::new(PositionValue {
            to_move: self.game.to_move().map(Player::number),
            result: RESULTS[self.verdict()],
            score,
            plies,
            r#move: column,
            faults: self.faults().collect(),
            scores,
            best_play: best_play
                .or_else(|| self.game.result().map(|_| Vec::new()))
                .filter(|_| self.wants_all),
            explanation: self
                .faults()
                .next()
                .and_then(|_| explanation(&self.headline_and_faults())),
            checked: self.audited.checked(self.is_score_true().is_some()),
        })
    }

    fn account(&self) -> Vec<String> {
        let between = if self.game.rules().shape.columns() > 9 { " " } else { "" };
        let play = self.value.best_play.as_ref().map(|play| {
            format!("Best play: {}", joined(play.iter().map(|column| column + 1), between))
        });
        let lack = self
            .lacks_details()
            .then(|| format!("The other columns are undecided: {}.", self.why_undecided()));
        self.headline_and_faults().into_iter().chain(play).chain(lack).collect()
    }

    fn detached(&self) -> Box<dyn Ruling> {
        let (game, value) = (self.game.clone(), self.value.clone());
        Box::new(SolvedPosition {
            audited: self.audited.owned(),
            game,
            value,
            wants_all: self.wants_all,
        })
    }

    fn picture(&self) -> Picture {
        let play = self.value.best_play.clone().unwrap_or(Vec::from_iter(self.value.column));
        let picture = BoardPicture::of_play(&self.game, self.audited.record.shown_symbols(), &play);
        Picture::Board(BoardPicture {
            scores: self.value.scores.clone().unwrap_or_default(),
            ..picture
        })
    }
}
