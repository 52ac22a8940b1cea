//! The choices of a reviewed hand of dominoes, in words.

use std::collections::BTreeMap;

use linecall::dominoes::{Choice, Judgement, Step};

use super::audited_hand::AuditedHand;
use crate::model::replay::ChoiceReplay;
use crate::model::words::{capitalised, count};

/// How many errors of one hand are told.
const MOST_TOLD: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct ReviewedHand<'a> {
    pub(super) hand: AuditedHand<'a>,
    pub(super) choices: &'a [Choice],
}

fn outcome(margin: i32) -> String {
    match margin {
        0 => "a tie".into(),
        1.. => format!("a win by {margin}"),
        _ => format!("a loss by {}", -margin),
    }
}

impl ReviewedHand<'_> {
    /// The last move that changed who wins with open hands. `None` if that is not known.
    pub(super) fn turning_point(&self) -> Option<Option<&Choice>> {
        for choice in self.choices.iter().rev() {
            let hindsight = choice.hindsight?;
            if hindsight.margin.signum()
                != hindsight.margin.saturating_sub_unsigned(hindsight.cost).signum()
            {
                return Some(Some(choice));
            }
        }
        (!self.choices.is_empty()).then_some(None)
    }

    /// What a move did with open hands, as a sentence that lacks its start.
    fn in_hindsight(&self, choice: &Choice) -> Option<String> {
        let hindsight = choice.hindsight?;
        let Some(better) = hindsight.better else { return Some("no move did better.".into()) };
        let (before, after) = (
            outcome(hindsight.margin),
            outcome(hindsight.margin.saturating_sub_unsigned(hindsight.cost)),
        );
        Some(format!(
            "it turned {before} into {after}; {} was better.",
            self.hand.move_in_words(better)
        ))
    }

    /// Likewise, what its seat could expect of it.
    fn as_known(&self, choice: &Choice) -> Option<String> {
        let expected = choice.expected?;
        let error = if expected.standard_error > 0.0 {
            format!(" ± {:.1}", expected.standard_error)
        } else {
            String::new()
        };
        Some(match (expected.judgement, expected.better) {
            (Judgement::Error, Some(better)) => format!(
                "{} was better by {:.1}{error} points.",
                self.hand.move_in_words(better),
                expected.cost
            ),
            (Judgement::Sound, _) => "no move was better.".into(),
            _ => "the samples do not tell whether another move was better.".into(),
        })
    }

    /// Likewise, what it left unscored in a game of Fives.
    fn missed(&self, choice: &Choice) -> Option<String> {
        let (points, Some(better)) = choice.missed? else { return None };
        Some(format!(
            "{} would have scored {} at once.",
            self.hand.move_in_words(better),
            count(points as usize, "more point")
        ))
    }

    fn played(&self, choice: &Choice) -> String {
        format!(
            "move {}, where {} played {}",
            choice.index + 1,
            self.hand.seat(choice.played.seat),
            self.hand.move_in_words(choice.played)
        )
    }

    /// What a page says of each choice, by its step.
    pub(super) fn replay(&self) -> BTreeMap<usize, ChoiceReplay> {
        let decided = self.turning_point().flatten().map(|choice| choice.index);
        let replay = |choice: &Choice| {
            let (seat, error) =
                (choice.played.seat, choice.expected.filter(|it| it.judgement == Judgement::Error));
            let views = [
                (
                    "In hindsight, with open hands".into(),
                    self.in_hindsight(choice),
                    choice.hindsight.and_then(|it| it.better),
                ),
                (
                    format!("From what {} knew", self.hand.seat(seat)),
                    self.as_known(choice),
                    error.and_then(|it| it.better),
                ),
                ("On the table".into(), self.missed(choice), choice.missed.and_then(|it| it.1)),
            ];
            let tile = |better: Option<Step>| Some(better?.tile()?.numbers());
            let views = views
                .into_iter()
                .filter_map(|(heading, words, better)| Some((heading, words?, tile(better))));
            let kind = match () {
                () if decided == Some(choice.index) => Some("decided the hand"),
                () if error.is_some() => Some("was an error"),
                () => self.missed(choice).map(|_| "missed points"),
            };
            (choice.index + 1, ChoiceReplay { seat, kind, views: views.collect() })
        };
        self.choices.iter().map(replay).collect()
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let (mut sentences, turning_point) = (Vec::new(), self.turning_point());
        let knew = |choice: &Choice| {
            Some(format!(
                "from what {} knew, {}",
                self.hand.seat(choice.played.seat),
                self.as_known(choice)?
            ))
        };
        match turning_point {
            Some(Some(choice)) => {
                let hindsight = self.in_hindsight(choice).unwrap_or_default();
                sentences.push(format!(
                    "The hand was decided at {}. With open hands {hindsight}",
                    self.played(choice)
                ));
                sentences.extend(knew(choice).map(|knew| {
                    match choice.expected.map(|expected| expected.judgement) {
                        Some(Judgement::Error) => format!("That was an error: {knew}"),
                        Some(Judgement::Sound) => format!("That was bad luck: {knew}"),
                        _ => capitalised(knew),
                    }
                }));
            }
            Some(None) => sentences.push("No move changed who wins with open hands.".into()),
            None => {}
        }
        let is_other = |choice: &&Choice| {
            turning_point.flatten().is_none_or(|told| told.index != choice.index)
        };
        let cost = |choice: &Choice| {
            choice.expected.filter(|it| it.judgement == Judgement::Error).map(|it| it.cost)
        };
        let mut errors = Vec::from_iter(
            self.choices.iter().filter(is_other).filter_map(|choice| Some((cost(choice)?, choice))),
        );
        errors.sort_by(|one, other| other.0.total_cmp(&one.0));
        let errors = errors.into_iter().filter_map(|(_, choice)| {
            Some(format!("An error at {}: {}", self.played(choice), knew(choice)?))
        });
        sentences.extend(errors.take(MOST_TOLD));
        sentences.extend(self.choices.iter().filter_map(|choice| {
            Some(format!("At {}, {}", self.played(choice), self.missed(choice)?))
        }));
        let undecided = self.choices.iter().filter(|choice| choice.is_undecided).count();
        sentences.extend((undecided > 0).then(|| {
            format!(
                "The search left {undecided} of {} undecided.",
                count(self.choices.len(), "choice")
            )
        }));
        sentences
    }
}
