//! Which tile lost a hand of dominoes, and whether its player could have known.

use linecall::dominoes::{Choice, Judgement, Sampling, Solver};
use serde::Serialize;

use super::audited_hand::AuditedHand;
use super::audited_play::AuditedPlay;
use super::dominoes_audit::{self, HandAudit};
use super::flags::{Flag, MEMORY, SEARCH, SECONDS, budget, seed, within};
use super::hand_in_play::{DealsReport, MoveReport};
use super::reviewed_hand::ReviewedHand;
use super::ruling::{Counted, Report, Ruling, Schema};
use super::verb::{Context, Effort, Rule, Verb};
use crate::limits::MAX_SAMPLE;
use crate::model::column::{Column, Typed, typed_struct};
use crate::model::costs::Costs;
use crate::model::picture::Picture;
use crate::model::problem::Result;
use crate::model::record::TileRecord;
use crate::model::replay::{Replay, Table};
use crate::model::setting::Takes;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::tournament::Played;
use crate::model::words::count;

pub(super) const VERB: Verb = Verb {
    name: "dominoes review",
    about: Some("Audit each hand, and say what each choice cost: in hindsight, and by what its seat knew"),
    examples: &["evening.txt", "hands.jsonl --to summary", "evening.txt --output evening.html"],
    flags: &[
        Flag::new("samples", Takes::Number("N"), "How many deals to take for each choice, if there are more; 0 finds no expected costs [default: 200]", |options, samples| {
            within(0..=MAX_SAMPLE, samples).map(|samples| options.solve.samples = Some(samples))
        })
        .under(SEARCH),
        seed("What those deals follow from [default: 0]").under(SEARCH),
        budget(Takes::Steps(Solver::DEFAULT_BUDGET), "The most steps to search for each hand"),
        SECONDS,
        MEMORY,
    ],
    rule: Rule::Tiles(|record, context| {
        let reviewed = ReviewedPlay::new(record, context)?;
        context.deliver(&reviewed)
    }),
    report: HandReview::SCHEMA,
    effort: Effort::Solver,
    has_standings: true,
    ..dominoes_audit::VERB
};

/// The report of `dominoes review`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HandReview {
    /// Its fields stand first.
    #[serde(flatten)]
    pub audit: HandAudit,
    /// Each legal move that had an alternative.
    pub choices: Vec<ChoiceReport>,
}

impl HandReview {
    const NAMES: [&str; HandAudit::SCHEMA.names.len() + 1] = {
        let mut names = ["choices"; _];
        names
            .split_at_mut(HandAudit::SCHEMA.names.len())
            .0
            .copy_from_slice(HandAudit::SCHEMA.names);
        names
    };

    const SCHEMA: Schema = Schema {
        names: &HandReview::NAMES,
        #[cfg(not(feature = "slim"))]
        columns: || {
            (HandAudit::SCHEMA.columns)()
                .into_iter()
                .chain([Vec::<ChoiceReport>::column()])
                .collect()
        },
    };
}

impl Report for HandReview {
    fn fields(&self) -> Vec<(&'static str, &dyn erased_serde::Serialize)> {
        let mut fields = self.audit.fields();
        fields.push(("choices", &self.choices));
        fields
    }

    #[cfg(not(feature = "slim"))]
    fn append_to(&self, columns: &mut [Column]) {
        self.audit.append_to(columns);
        columns.last_mut().into_iter().for_each(|column| self.choices.append_to(column));
    }
}

/// A move that had an alternative. What has no value, or was not decided, is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChoiceReport {
    /// Which move, from 0.
    #[serde(rename = "move")]
    pub index: usize,
    /// Its seat.
    pub player: usize,
    /// The points that it gave up, in hindsight.
    pub cost: Option<u32>,
    /// A best move in hindsight, if this one was none.
    pub better: Option<MoveReport>,
    /// The best mean value less its own, over the deals that its seat could not tell apart.
    pub expected_cost: Option<f64>,
    /// That of the gap to the best of the other moves; 0 if every deal was taken.
    pub standard_error: Option<f64>,
    /// How many such deals there are.
    pub deals: Option<DealsReport>,
    /// In a game of Fives, how many more points another move would have scored at once.
    pub missed: Option<u32>,
    /// The move with the best mean value, if this one does not have it.
    pub expected_better: Option<MoveReport>,
    /// `error`, `sound` or `unclear`, as far as the standard error allows.
    pub judgement: Option<&'static str>,
    /// Whether it is the last move that changed who wins with open hands.
    pub decided: bool,
    /// In a match, its hand, from 0.
    pub round: Option<usize>,
}

typed_struct!(ChoiceReport {
    "move": index, "player": player, "cost": cost, "better": better, "expected_cost": expected_cost,
    "standard_error": standard_error, "deals": deals, "missed": missed, "expected_better": expected_better,
    "judgement": judgement, "decided": decided, "round": round,
});

const CAVEAT: &str = "Even what a seat knew is judged as if all saw every tile after its move.";

struct ReviewedPlay<'a> {
    audited: AuditedPlay<'a>,
    /// Hand by hand, or why a hand has no value.
    choices: Vec<(Vec<Choice>, Option<String>)>,
}

impl<'a> ReviewedPlay<'a> {
    fn new(record: &'a TileRecord, context: &Context<'_>) -> Result<ReviewedPlay<'a>> {
        let (audited, options) = (AuditedPlay::new(record)?, context.options);
        let sampling = Sampling {
            samples: options.solve.samples.unwrap_or(Sampling::default().samples),
            seed: options.seed,
        };
        let (solver, budget) = (
            options.solve.tile_solver.clone().unwrap_or_default(),
            context.budget(Solver::DEFAULT_BUDGET),
        );
        let review = |(index, hand): (usize, AuditedHand<'_>)| {
            let history = audited.history(index);
            let mut choices = history
                .as_ref()
                .map_or(Vec::new(), |history| solver.review(history, sampling, budget));
            // No more points than the target are of use, so the move that reaches it costs nothing.
            choices.retain(|choice| {
                audited.winning_move(index).is_none_or(|last| choice.index < last)
            });
            let lacks_values = !hand.record.moves.is_empty()
                && choices.iter().all(|choice| choice.hindsight.is_none());
            let why =
                history.and_then(|history| history.check_value()).err().filter(|_| lacks_values);
            (choices, why.map(|why| hand.no_value(why).cause().into()))
        };
        Ok(ReviewedPlay { choices: audited.hands().enumerate().map(review).collect(), audited })
    }

    fn hands(&self) -> impl Iterator<Item = ReviewedHand<'_>> {
        self.audited
            .hands()
            .zip(&self.choices)
            .map(|(hand, (choices, _))| ReviewedHand { hand, choices })
    }

    fn in_hand(&self, number: usize, sentence: String) -> String {
        if self.audited.of_match().is_some() {
            format!("Hand {number}: {sentence}")
        } else {
            sentence
        }
    }

    fn findings(&self) -> impl Iterator<Item = String> {
        self.hands().zip(1..).flat_map(move |(hand, number)| {
            hand.sentences().into_iter().map(move |it| self.in_hand(number, it))
        })
    }
}

impl Counted for ReviewedPlay<'_> {
    fn count(&self, summary: &mut Summary) {
        self.audited.count(summary);
        let choices = || self.choices.iter().flat_map(|hand| &hand.0);
        summary.undecided_choices += choices().filter(|choice| choice.is_undecided).count() as u64;
    }

    fn count_players(&self, summary: &mut Summary) {
        self.audited.count_players(summary);
        for ReviewedHand { hand, choices } in self.hands() {
            for choice in choices {
                summary
                    .costs
                    .entry(hand.seat(choice.played.seat))
                    .or_default()
                    .add(Costs::of(choice));
            }
        }
    }

    fn meetings(&self) -> Vec<Played> {
        self.audited.meetings()
    }

    fn replay(&self) -> Option<Replay> {
        let mut replay = self.audited.replay()?;
        let Table::Dominoes { hands, is_match, .. } = &mut replay.table else { return None };
        for (hand, reviewed) in hands.iter_mut().zip(self.hands()) {
            hand.choices = reviewed.replay();
            let side = |seat| reviewed.hand.record.rules.side_of(seat);
            let errors = reviewed
                .choices
                .iter()
                .filter(|it| it.expected.is_some_and(|it| it.judgement == Judgement::Error));
            replay.marks.extend(errors.map(|choice| ("error".into(), side(choice.played.seat))));
            if let Some(choice) = reviewed
                .turning_point()
                .flatten()
                .filter(|_| replay.faults.is_empty() && !*is_match)
            {
                replay.focus.step = choice.index + 1;
            }
        }
        // A match would have dozens of these, and each stands at its move.
        replay.told.extend(self.findings().filter(|_| *is_match));
        Some(replay)
    }
}

impl Ruling for ReviewedPlay<'_> {
    fn status(&self) -> Status {
        self.audited.status()
    }

    fn report(&self) -> Box<dyn Report> {
        let mut choices = Vec::new();
        for (round, reviewed) in self.hands().enumerate() {
            let (decided, report) =
                (reviewed.turning_point().flatten().map(|it| it.index), |step| {
                    reviewed.hand.move_report(step)
                });
            choices.extend(reviewed.choices.iter().map(
                |&Choice { index, played, hindsight, expected, missed, .. }| ChoiceReport {
                    index,
                    player: played.seat,
                    cost: hindsight.map(|it| it.cost),
                    better: hindsight.and_then(|it| it.better).map(report),
                    expected_cost: expected.map(|it| it.cost),
                    standard_error: expected.map(|it| it.standard_error),
                    deals: expected.map(|it| DealsReport(it.deals)),
                    missed: missed.map(|missed| missed.0),
                    expected_better: expected.and_then(|it| it.better).map(report),
                    judgement: expected.map(|it| match it.judgement {
                        Judgement::Error => "error",
                        Judgement::Sound => "sound",
                        Judgement::Unclear => "unclear",
                    }),
                    decided: decided == Some(index),
                    round: self.audited.of_match().map(|_| round),
                },
            ));
        }
        Box::new(HandReview { audit: self.audited.fields(), choices })
    }

    fn account(&self) -> Vec<String> {
        let mut sentences = self.audited.account();
        for ((reviewed, (_, why)), number) in self.hands().zip(&self.choices).zip(1..) {
            let lack = why.as_ref().map(|why| format!("No cost in hindsight is found: {why}."));
            sentences.extend(
                reviewed.sentences().into_iter().chain(lack).map(|it| self.in_hand(number, it)),
            );
        }
        let expected =
            self.choices.iter().flat_map(|hand| &hand.0).filter_map(|choice| choice.expected);
        let judged = |judgement| expected.clone().filter(|it| it.judgement == judgement).count();
        let [errors, sound, unclear] =
            [Judgement::Error, Judgement::Sound, Judgement::Unclear].map(judged);
        if errors + sound + unclear > 0 {
            let more = if unclear > 0 { "; more samples would tell more" } else { "" };
            sentences.push(format!(
                "By what the seats knew: {}, {sound} sound and {unclear} unclear{more}.",
                count(errors, "error")
            ));
            sentences.push(CAVEAT.into());
        }
        sentences
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(ReviewedPlay { audited: self.audited.owned(), choices: self.choices.clone() })
    }

    fn picture(&self) -> Picture {
        self.audited.picture()
    }
}
