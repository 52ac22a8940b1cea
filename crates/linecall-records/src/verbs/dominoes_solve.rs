//! What a hand of dominoes is worth when both sides see every tile and play best.

use linecall::dominoes::{Deed, MAX_SEARCHED_TILES, Solution, Solver, Step};

use super::audited_play::AuditedPlay;
use super::dominoes_audit::HandFault;
use super::flags::{Flag, MEMORY, SEARCH, SECONDS, budget, seat};
use super::hand_in_play::{HandInPlay, MoveReport};
use super::ruling::{Counted, Report, Ruling, report};
use super::verb::{Context, Effort, FORMS_WITH_CODES, Rule, Verb};
use crate::model::picture::Picture;
use crate::model::problem::Result;
use crate::model::record::TileRecord;
use crate::model::request::Subject;
use crate::model::setting::Takes;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::words::{capitalised, count, joined, listed};

const RESULTS: [&str; 4] = ["side 0 gains", "side 1 gains", "even", "undecided"];

pub(super) const VERB: Verb = Verb {
    about: Some("Say what each hand is worth with every tile seen, and by which move"),
    examples: &["deal.txt --all", "--rules dominican deals.jsonl --to code"],
    flags: &[
        Flag::new(
            "all",
            Takes::Switch,
            "Also give the value of each legal move, and best moves to the end",
            |options, all| all.flag().map(|all| options.solve.all = all),
        )
        .under(SEARCH),
        seat("Who leads, if nobody has and the rules let anyone [default: 0]"),
        budget(
            Takes::Steps(Solver::DEFAULT_BUDGET),
            "The most steps to search for each record, before it is undecided",
        ),
        SECONDS,
        MEMORY,
    ],
    forms: FORMS_WITH_CODES,
    verdicts: &RESULTS,
    effort: Effort::Solver,
    ..Verb::new(
        "dominoes solve",
        Subject::Hands,
        HandValue::SCHEMA,
        Rule::Tiles(|record, context| {
            let solved = SolvedHand::new(record, context)?;
            context.deliver(&solved)
        }),
    )
};

report! {
    /// The report of `dominoes solve`, on the position after the legal moves of a record's last hand.
    HandValue {
        /// Whose turn it is; nobody's once the hand is over.
        to_move: Option<usize>,
        /// Side 0's points less side 1's, from here to the end of the hand; `None` if it is undecided.
        value: Option<i32>,
        /// The first of the legal moves that has that value.
        r#move: Option<MoveReport>,
        /// Every move of the seat whose turn it is.
        legal: Vec<MoveReport>,
        /// With `all`, each of those with its value.
        options: Option<Vec<MoveReport>>,
        /// With `all`, best moves to the end.
        best_play: Option<Vec<MoveReport>>,
        /// `solved` or `undecided`.
        result: &'static str,
        /// In a match, which hand it is, from 0.
        round: Option<usize>,
        /// As in an audit.
        faults: Vec<HandFault>,
        /// As in an audit.
        explanation: Option<String>,
        /// As in an audit.
        players: Option<Vec<String>>,
    }
}

struct SolvedHand<'a> {
    play: HandInPlay<'a>,
    solution: Solution,
    wants_all: bool,
}

impl<'a> SolvedHand<'a> {
    fn new(record: &'a TileRecord, context: &Context<'_>) -> Result<SolvedHand<'a>> {
        let (mut play, options) =
            (HandInPlay::new(AuditedPlay::new(record)?)?, &context.options.solve);
        if let Some(seat) = play.hand().asked_seat(context.options)? {
            play.history = play.history.led_by(seat);
        }
        let (solver, budget) = (
            options.tile_solver.clone().unwrap_or_default(),
            context.budget(Solver::DEFAULT_BUDGET),
        );
        let solution = if options.all {
            solver.solve_all(&play.history, budget)
        } else {
            solver.solve(&play.history, budget)
        };
        let solution = solution.map_err(|why| {
            let (hand, legal) =
                (play.hand(), play.history.legal_moves().filter(|legal| !legal.is_empty()));
            let reports = legal
                .as_ref()
                .map(|legal| Vec::from_iter(legal.iter().map(|&step| hand.move_report(step))));
            let problem = hand
                .no_value(why)
                .with_legal(reports.and_then(|legal| serde_json::to_string(&legal).ok()));
            problem.with_hints(legal.map(|legal| legal_in_words(&play, &legal)))
        })?;
        Ok(SolvedHand { play, solution, wants_all: options.all })
    }

    fn is_undecided(&self) -> bool {
        self.solution.value.is_none() || self.wants_all && self.solution.best_play.is_none()
    }

    fn headline(&self) -> String {
        let (hand, history) = (self.play.hand(), &self.play.history);
        let Some(mover) = history.to_move() else {
            return format!("No move is left. {}", hand.ending());
        };
        let unplayed = history.rules().set.tiles().count() - history.layout().tiles().len();
        let outcome = match self.solution.value {
            None if unplayed > MAX_SEARCHED_TILES => {
                return format!(
                    "Undecided: the search needs a larger budget, or more than {MAX_SEARCHED_TILES} tiles are in play."
                );
            }
            None => return "Undecided: the search ran out of steps or of time.".into(),
            Some(0) => "neither side gains".into(),
            Some(value) => format!(
                "{} {}",
                hand.side_does((value < 0).into(), ["gains", "gain"]),
                count(value.unsigned_abs() as usize, "point")
            ),
        };
        let best = self.solution.best.map_or(String::new(), |best| hand.move_in_words(best));
        let verb = if history.layout().tiles().is_empty() { "leads" } else { "is to move" };
        format!(
            "With open hands and best play, {outcome} from here. {} {verb}, and does best with {best}.",
            capitalised(hand.seat(mover))
        )
    }
}

fn legal_in_words(play: &HandInPlay<'_>, legal: &[Step]) -> String {
    let moves = Vec::from_iter(legal.iter().map(|&step| play.hand().move_in_words(step)));
    let seat = play.hand().seat(legal[0].seat);
    match &moves[..] {
        [only] => format!("the only legal move of {seat} is {only}"),
        _ => format!("the legal moves of {seat} are {}", listed(&moves, "and")),
    }
}

impl Counted for SolvedHand<'_> {
    fn count(&self, summary: &mut Summary) {
        summary.add_verdict(
            self.solution.value.map_or(3, |value| [1, 2, 0][(value.signum() + 1) as usize]),
            1,
        );
        self.play.audited.count_faults(summary);
    }

    fn code(&self) -> Option<i64> {
        self.solution.value.map(Into::into)
    }
}

impl Ruling for SolvedHand<'_> {
    fn status(&self) -> Status {
        if self.is_undecided() {
            Status::Undecided
        } else {
            Status::faulty_if(self.play.audited.faults().next().is_some())
        }
    }

    fn report(&self) -> Box<dyn Report> {
        let (hand, solution, audit) =
            (self.play.hand(), &self.solution, self.play.audited.fields());
        let option = |&(step, value): &(Step, i32)| MoveReport {
            value: Some(value),
            ..hand.move_report(step)
        };
        let played =
            |&step: &Step| MoveReport { player: Some(step.seat), ..hand.move_report(step) };
        Box::new(HandValue {
            to_move: self.play.history.to_move(),
            value: solution.value,
            r#move: solution.best.map(|step| hand.move_report(step)),
            legal: self
                .play
                .history
                .legal_moves()
                .into_iter()
                .flatten()
                .map(|step| hand.move_report(step))
                .collect(),
            options: solution.options.as_ref().map(|options| options.iter().map(option).collect()),
            best_play: solution.best_play.as_ref().map(|play| play.iter().map(played).collect()),
            result: if solution.value.is_some() { "solved" } else { "undecided" },
            round: self.play.round(),
            faults: audit.faults,
            explanation: audit.explanation,
            players: audit.players,
        })
    }

    fn account(&self) -> Vec<String> {
        let (hand, solution, mut sentences) =
            (self.play.hand(), &self.solution, vec![self.headline()]);
        match (&solution.options, self.play.history.legal_moves().filter(|legal| !legal.is_empty()))
        {
            (Some(options), Some(legal)) => {
                let side = hand.record.rules.side_of(legal[0].seat);
                let mut options = Vec::from_iter(
                    options
                        .iter()
                        .map(|&(step, value)| (step, if side == 0 { value } else { -value })),
                );
                options.sort_by_key(|option| -option.1);
                let options = options
                    .into_iter()
                    .map(|(step, gain)| format!("{} ({gain:+})", hand.move_in_words(step)));
                sentences.push(format!(
                    "For {}, each move is worth: {}.",
                    hand.side(side),
                    joined(options, ", ")
                ));
            }
            (None, Some(legal)) if self.is_undecided() => {
                sentences.extend(solution.value.map(|_| "The other moves are undecided.".into()));
                sentences.push(capitalised(legal_in_words(&self.play, &legal)) + ".");
            }
            _ => {}
        }
        let played = |&step: &Step| match step.deed {
            Deed::Pass => format!("{} passes", hand.seat(step.seat)),
            Deed::Draw(tile) => format!("{} draws {}", hand.seat(step.seat), joined(tile, "")),
            _ => format!("{} {}", hand.seat(step.seat), hand.move_in_words(step)),
        };
        let play = solution.best_play.as_ref().filter(|play| !play.is_empty());
        sentences.extend(
            play.map(|play| format!("Best play: {}.", joined(play.iter().map(played), ", "))),
        );
        sentences.into_iter().chain(self.play.audited.explanations()).collect()
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(SolvedHand { play: self.play.owned(), solution: self.solution.clone(), ..*self })
    }

    fn picture(&self) -> Picture {
        self.play.hand().picture()
    }
}
