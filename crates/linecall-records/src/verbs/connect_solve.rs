//! Who wins a position with best play.

use linecall::connect::{Game, GameResult, Inquiry, Player, Solver};

use super::audited_game::AuditedGame;
use super::flags::{Flag, SEARCH, SECONDS, budget};
use super::position::game_of;
use super::ruling::Counted;
use super::ruling::{FaultReport, Report, Ruling, explanation, report};
use super::verb::{Context, Effort, FORMS_WITH_CODES, Outlet, Rule, Verb};
use crate::model::options::SolveOptions;
use crate::model::picture::{BoardPicture, Picture};
use crate::model::problem::Result;
use crate::model::record::BoardRecord;
use crate::model::request::Subject;
use crate::model::setting::Takes;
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
            |options, all| all.flag().map(|all| options.solve.all = all),
        )
        .under(SEARCH),
        Flag::new(
            "weak",
            Takes::Switch,
            "Find only who wins, and a move that keeps that, which is quicker",
            |options, weak| weak.flag().map(|weak| options.solve.weak = weak),
        )
        .under(SEARCH),
        budget(
            Takes::Steps(Solver::DEFAULT_BUDGET),
            "The most steps to search for each record, before it is undecided",
        ),
        SECONDS,
    ],
    forms: FORMS_WITH_CODES,
    verdicts: &RESULTS,
    first_fields: 9,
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
        /// The columns that are not full, unless the game is over.
        legal: Vec<usize>,
        /// The least and the most that the score is proved to be.
        bounds: Option<[i32; 2]>,
        /// A best column if one is known, and else the search's favourite, which is no verdict.
        suggestion: Option<usize>,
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
    bounds: Option<[i32; 2]>,
    suggestion: Option<usize>,
}

impl Value {
    /// No column is looked for if nobody would see it.
    fn new(
        game: &Game,
        inquiry: &Inquiry<'_>,
        options: &SolveOptions,
        wants_column: bool,
    ) -> Value {
        let bounds = if options.weak { inquiry.weak_bounds(game) } else { inquiry.bounds(game) };
        let Some(proved) = bounds else {
            let plies = (!options.weak).then_some(0);
            return Value { result: game.result(), plies, ..Value::default() };
        };
        let value =
            Value::decided(game, proved, inquiry, options, wants_column).unwrap_or_default();
        let suggest = || match value.column {
            // Where all columns lose alike, or only the result is kept, it may be no block or no win.
            Some(column) => {
                game.sensible_columns().into_iter().min_by_key(|&other| other != column)
            }
            None => inquiry.suggest(game),
        };
        Value { bounds, suggestion: wants_column.then(suggest).flatten(), ..value }
    }

    /// `None` unless the result and the best column are both decided, so that a decided answer is
    /// always the same one.
    fn decided(
        game: &Game,
        [least, most]: [i32; 2],
        inquiry: &Inquiry<'_>,
        options: &SolveOptions,
        wants_column: bool,
    ) -> Option<Value> {
        let is_known = if options.weak { least.signum() == most.signum() } else { least == most };
        let result = game.result_of_score(least).filter(|_| is_known)?;
        let mut value = Value { result: Some(result), ..Value::default() };
        if options.weak {
            if wants_column {
                value.column = Some(inquiry.column_keeping(game, result)?);
            }
            value.scores = options.all.then(|| inquiry.weak_column_scores(game)).flatten();
            return Some(value);
        }
        value.score = Some(least);
        if wants_column || options.all {
            let solution = inquiry.solution(game, least)?;
            (value.plies, value.column) = (Some(solution.plies), Some(solution.column));
            value.scores = options.all.then(|| inquiry.column_scores(game)).flatten();
            value.best_play = (options.all || options.draws_play)
                .then(|| inquiry.best_play(game, least))
                .flatten();
        }
        Some(value)
    }
}

struct SolvedPosition<'a> {
    audited: AuditedGame<'a>,
    game: Game,
    value: Value,
    wants_scores: bool,
    wants_play: bool,
    /// Whether the search had a limit of time.
    is_timed: bool,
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
            .map(|inquiry| Value::new(&game, &inquiry, options, wants_column))
            .unwrap_or_default();
        let (wants_scores, wants_play) = (options.all, options.all && !options.weak);
        Ok(SolvedPosition {
            audited,
            game,
            value,
            wants_scores,
            wants_play,
            is_timed: options.time.is_some(),
        })
    }

    /// Whether the record's score is true, if it has one that could be checked. Without a score of
    /// the position's own, only its sign is.
    fn is_score_true(&self) -> Option<bool> {
        let claimed = self.audited.record.score?;
        if let (None, Some([least, most])) = (self.value.result, self.value.bounds) {
            return (!(i64::from(least)..=most.into()).contains(&claimed)).then_some(false);
        }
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
        self.value.result.is_some()
            && self.game.result().is_none()
            && (self.wants_scores && self.value.scores.is_none()
                || self.wants_play && self.value.best_play.is_none())
    }

    fn why_undecided(&self) -> &'static str {
        if !Solver::can_search(self.game.rules().shape) {
            "the board is too large to search"
        } else if self.is_timed {
            "the search ran out of time or of steps"
        } else {
            "the search ran out of steps, and needs a larger budget"
        }
    }

    /// What is proved of an undecided position, and apart from that what is only suggested.
    fn advice(&self) -> Option<[String; 2]> {
        let ([least, most], column) = (self.value.bounds?, self.value.suggestion? + 1);
        let mover = self.audited.name(self.game.to_move().filter(|_| self.value.result.is_none())?);
        let outcome = match (least.signum(), most.signum()) {
            (1, _) => format!(", so {mover} wins"),
            (_, -1) => format!(", so {mover} loses"),
            (0, _) => format!(", so {mover} need not lose"),
            (_, 0) => format!(", so {mover} cannot force a win"),
            _ => String::new(),
        };
        let score =
            if least == most { least.to_string() } else { format!("from {least} to {most}") };
        Some([
            format!("Proved: the score is {score}{outcome}."),
            format!("A suggestion, and no verdict: {mover} might try column {column}."),
        ])
    }

    fn headline(&self) -> String {
        let name = |player| self.audited.name(player);
        let (Some(mover), Some(result)) = (self.game.to_move(), self.value.result) else {
            return match self.value.result {
                Some(GameResult::Win(winner)) => {
                    format!("The game is over: {} has won.", name(winner))
                }
                Some(GameResult::Draw) => "The game is over: it is a draw.".into(),
                None if self.value.bounds.is_some_and(|[least, most]| least == most) => {
                    format!("The best move is undecided: {}.", self.why_undecided())
                }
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
        let Value { score, plies, column, scores, best_play, bounds, suggestion, .. } =
            self.value.clone();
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
                .filter(|_| self.wants_play),
            explanation: self
                .faults()
                .next()
                .and_then(|_| explanation(&self.headline_and_faults())),
            checked: self.audited.checked(self.is_score_true().is_some()),
            legal: self.game.legal_columns().collect(),
            bounds,
            suggestion,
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
        let advice = self.advice().into_iter().flatten();
        self.headline_and_faults().into_iter().chain(advice).chain(play).chain(lack).collect()
    }

    fn detached(&self) -> Box<dyn Ruling> {
        let (game, value) = (self.game.clone(), self.value.clone());
        Box::new(SolvedPosition { audited: self.audited.owned(), game, value, ..*self })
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
