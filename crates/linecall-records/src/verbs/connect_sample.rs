//! Random positions, as a training set or as openings.

use linecall::connect::{Game, Player, Rules};

use super::flags::{Flag, budget, seed, within};
use super::position::unfinished;
use super::ruling::{Counted, Report, Ruling, report};
use super::verb::{Effort, Rule, Verb};
use crate::limits::MAX_SAMPLE;
use crate::model::form::Form;
use crate::model::picture::{BoardPicture, Picture};
use crate::model::problem::Code;
use crate::model::request::Subject;
use crate::model::setting::Takes;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::symbols::Symbols;
use crate::model::words::count;

pub(super) const VERB: Verb = Verb {
    about: Some("Draw distinct random positions, and label them with the solver"),
    examples: &[
        "--count 20000 --plies 8..24 --label --output train.npz",
        "--count 10 --plies 4 --balanced",
    ],
    flags: &[
        count_of("How many positions [default: 1000]"),
        plies_of(
            "The fewest and the most moves, or one number [default: 8..21, or fewer on a small board]",
        ),
        seed("The same seed gives the same positions [default: 0]"),
        Flag::new(
            "balanced",
            Takes::Switch,
            "Take only positions that best play draws",
            |options, given| given.flag().map(|is| options.sample.is_balanced = is),
        ),
        Flag::new(
            "label",
            Takes::Switch,
            "Add the board, whose turn it is, and the score of each column",
            |options, given| given.flag().map(|has| options.sample.has_labels = has),
        ),
        budget(
            Takes::Number("STEPS"),
            "The most steps to search for each position [default: 250000000; 1000000 on a board too large to solve]",
        ),
    ],
    forms: &[Form::Jsonl, Form::Csv, Form::Parquet, Form::Npz],
    record_starts: &[&["rows", "columns", "x", "first"]],
    effort: Effort::Solver,
    ..Verb::new("connect sample", Subject::Values, SampledGame::SCHEMA, Rule::Nothing)
};

pub(super) const fn count_of(help: &'static str) -> Flag {
    Flag::new("count", Takes::Number("N"), help, |options, given| {
        within(1..=MAX_SAMPLE, given).map(|count| options.sample.count = Some(count))
    })
}

pub(super) const fn plies_of(help: &'static str) -> Flag {
    Flag::new("plies", Takes::Number("A..B"), help, |options, given| {
        let text = given.text();
        let (first, last) = text.split_once("..").unwrap_or((&text, &text));
        options.sample.plies = match [first, last].map(|number| number.trim().parse()) {
            [Ok(first), Ok(last)] if first <= last => Some(first..=last),
            _ => {
                let expected = "a number of moves, or the fewest and the most, as in 8..24";
                return Err(given.is_not(expected));
            }
        };
        Ok(())
    })
}

/// Reads the positions that games are to start from.
pub(super) const OPENINGS: Verb = Verb::new(
    "connect openings",
    Subject::Values,
    SampledGame::SCHEMA,
    Rule::Boards(|record, context| {
        let (game, boards) = (unfinished(record)?, &context.options.boards);
        let rules = Rules::new(boards.shape, boards.x);
        if game.moves().len() + game.empty_cells() != game.rules().shape.cells() {
            return Err(Code::NoPosition.because("an opening is moves from the empty board"));
        } else if game.rules() != rules {
            let cause = "this opening has another size, X or first player than the games";
            return Err(Code::BadSize.because(cause));
        }
        context.deliver(&SampledPosition { game, scores: None })
    }),
);

report! {
    /// What `connect sample` writes: a record that every verb reads.
    SampledGame {
        /// The height of the board.
        rows: usize,
        /// Its width.
        columns: usize,
        /// The length of a line.
        x: usize,
        /// Who makes the first move.
        first: u8,
        /// The columns played, from 0.
        moves: Vec<usize>,
        /// With labels: the board, as rows of `+`, `1` and `2` from the top.
        board: Option<Vec<String>>,
        /// With labels: whose turn it is.
        to_move: Option<u8>,
        /// With labels: the mover's score for each column, with none for a full one.
        scores: Option<Vec<Option<i32>>>,
    }
}

/// A position of a sample.
#[derive(Clone)]
pub struct SampledPosition {
    pub(crate) game: Game,
    pub(crate) scores: Option<Vec<Option<i32>>>,
}

impl Counted for SampledPosition {
    fn count(&self, _: &mut Summary) {}
}

impl Ruling for SampledPosition {
    fn status(&self) -> Status {
        Status::Clean
    }

    fn report(&self) -> Box<dyn Report> {
        let (game, rules, has_labels) = (&self.game, self.game.rules(), self.scores.is_some());
        Box::new(SampledGame {
            rows: rules.shape.rows(),
            columns: rules.shape.columns(),
            x: rules.x.get(),
            first: rules.first.number(),
            moves: game.moves().into(),
            board: has_labels.then(|| game.board().to_string().lines().map(String::from).collect()),
            to_move: game.to_move().filter(|_| has_labels).map(Player::number),
            scores: self.scores.clone(),
        })
    }

    fn account(&self) -> Vec<String> {
        vec![format!("The game is unfinished after {}.", count(self.game.moves().len(), "move"))]
    }

    fn picture(&self) -> Picture {
        let picture = BoardPicture::of_play(&self.game, &Symbols::STATEMENT, &[]);
        Picture::Board(BoardPicture { scores: self.scores.clone().unwrap_or_default(), ..picture })
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(self.clone())
    }
}
