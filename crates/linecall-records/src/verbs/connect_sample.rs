//! Random positions, as a training set or as openings.

use linecall::connect::{Game, Player};

use super::flags::{Flag, at_least, budget};
use super::ruling::{Counted, Report, Ruling, report};
use super::verb::{Effort, Rule, Verb};
use crate::limits::MAX_SAMPLE;
use crate::model::form::Form;
use crate::model::picture::{BoardPicture, Picture};
use crate::model::problem::Result;
use crate::model::request::Subject;
use crate::model::setting::{Given, Takes};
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
        Flag::new(
            "count",
            Takes::Number("N"),
            "How many positions [default: 1000]",
            |options, given| {
                let count =
                    usize::try_from(at_least(1, given)?).ok().filter(|&count| count <= MAX_SAMPLE);
                let too_many = || given.is_not(&format!("a number from 1 to {MAX_SAMPLE}"));
                count.ok_or_else(too_many).map(|count| options.sample.count = Some(count))
            },
        ),
        Flag::new(
            "plies",
            Takes::Number("A..B"),
            "The fewest and the most moves, or one number [default: 8..21, or fewer on a small board]",
            |options, given| {
                plies(given).map(|[first, last]| options.sample.plies = Some(first..=last))
            },
        ),
        Flag::new(
            "seed",
            Takes::Number("S"),
            "The same seed gives the same positions [default: 0]",
            |options, given| {
                let seed = given
                    .text()
                    .parse()
                    .map_err(|_| given.is_not("a whole number from 0, below 2⁶⁴"));
                seed.map(|seed| options.sample.seed = seed)
            },
        ),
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

fn plies(given: &dyn Given) -> Result<[usize; 2]> {
    let text = given.text();
    let (first, last) = text.split_once("..").unwrap_or((&text, &text));
    match [first, last].map(|number| number.trim().parse()) {
        [Ok(first), Ok(last)] if first <= last => Ok([first, last]),
        _ => Err(given.is_not("a number of moves, or the fewest and the most, as in 8..24")),
    }
}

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
