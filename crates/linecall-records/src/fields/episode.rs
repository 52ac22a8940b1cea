//! What Kaggle's two kinds of episode share: steps, statuses and rewards.

use linecall::connect::{Claim, Player};

use crate::model::problem::Result;
use crate::model::record::ForfeitCause;
use crate::syntax::value::{Object, Value};

pub(super) const PLAYERS: [Player; 2] = [Player::First, Player::Second];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Active,
    Done,
    Failed(ForfeitCause),
    Waiting,
}

fn status(value: Value<'_>) -> Status {
    let text = value.text().to_ascii_uppercase();
    let known = [
        ("ACTIVE", Status::Active),
        ("DONE", Status::Done),
        ("INVALID", Status::Failed(ForfeitCause::IllegalMove)),
        ("ERROR", Status::Failed(ForfeitCause::Error)),
        ("TIMEOUT", Status::Failed(ForfeitCause::Timeout)),
    ];
    // ConnectX writes `Invalid column: 9`.
    known
        .into_iter()
        .find(|(word, _)| text.starts_with(word))
        .map_or(Status::Waiting, |(_, status)| status)
}

/// One agent's part of a step.
pub(super) struct Agent<'a> {
    pub(super) fields: Object<'a>,
    pub(super) status: Status,
}

impl<'a> Agent<'a> {
    fn new(value: Value<'a>) -> Result<Agent<'a>> {
        let fields = value.object()?;
        Ok(Agent { status: status(fields.require("status")?), fields })
    }

    pub(super) fn failure(&self) -> Option<ForfeitCause> {
        if let Status::Failed(cause) = self.status { Some(cause) } else { None }
    }

    pub(super) fn observed(&self, key: &str) -> Result<Option<Value<'a>>> {
        Ok(self.fields.read("observation", |seen| seen.object()?.get(key))?.flatten())
    }
}

pub(super) type Step<'a> = [Agent<'a>; 2];

/// A forfeit that an episode's statuses or actions show.
pub(super) struct Forfeit {
    pub(super) cause: ForfeitCause,
    /// The index of the agent that failed, where only one did.
    pub(super) offender: Option<usize>,
    /// Whether that agent was not the one to move.
    pub(super) is_out_of_turn: bool,
}

/// Whether a value is the steps of an episode, as `env.steps` has them.
pub(super) fn are_steps(value: Value<'_>) -> bool {
    value.at_path("0.0.status").is_some()
}

pub(super) struct Episode<'a> {
    pub(super) object: &'a Object<'a>,
    pub(super) configuration: Object<'a>,
    /// There is at least one.
    pub(super) steps: Vec<Step<'a>>,
}

impl<'a> Episode<'a> {
    /// `None` if the object is no episode.
    pub(super) fn new(object: &'a Object<'a>) -> Result<Option<Episode<'a>>> {
        let Some(steps) = object.get("steps")? else { return Ok(None) };
        let none = || are_steps(steps).then(|| Object { whole: steps, members: Vec::new() });
        let Some(configuration) = object.read("configuration", Value::object)?.or_else(none) else {
            return Ok(None);
        };
        let steps: Vec<_> = steps.each(|step| {
            step.each(Agent::new)?.try_into().map_err(|_| step.is_not("two agents"))
        })?;
        if steps.is_empty() {
            return Err(object.lacks("step"));
        }
        Ok(Some(Episode { object, configuration, steps }))
    }

    pub(super) fn last(&self) -> &Step<'a> {
        &self.steps[self.steps.len() - 1]
    }

    pub(super) fn rewards(&self) -> Result<[Option<f64>; 2]> {
        let [one, two] = self.last();
        Ok([one.fields.read("reward", reward)?, two.fields.read("reward", reward)?])
    }

    /// Kaggle scores no episode in which both agents are marked as failed, and neither has a reward.
    pub(super) fn is_void(&self) -> Result<bool> {
        Ok(self.last().iter().all(|agent| agent.failure().is_some())
            && self.rewards()? == [None; 2])
    }

    /// An episode gives its rewards and its statuses twice, and each must say the same both times.
    pub(super) fn claim(&self, forfeit: Option<&Forfeit>) -> Result<Claim> {
        let last = self.last();
        let [loss, draw, win] = self.reward_scale()?.map(Some);
        let is_stopped = last[0].status != Status::Done || self.is_at_step_limit()?;
        let claim_of = |rewards: [Option<f64>; 2]| match (forfeit, better_off(rewards)) {
            // Where one agent is blamed and the other is rewarded, the two must agree.
            (Some(_), Some(better)) if last[better].failure().is_some() => Claim::Impossible,
            (Some(&Forfeit { offender: Some(offender), is_out_of_turn: true, .. }), _) => {
                Claim::ForfeitAtAnyTime(PLAYERS[1 - offender])
            }
            (Some(forfeit), better) => Claim::Forfeit(
                forfeit
                    .offender
                    .map(|offender| 1 - offender)
                    .or(better)
                    .map(|winner| PLAYERS[winner]),
            ),
            (None, Some(better)) if [rewards[better], rewards[1 - better]] == [win, loss] => {
                Claim::Win(PLAYERS[better])
            }
            (None, None) if is_stopped && [draw, None].contains(&rewards[0]) => Claim::NoWinner,
            (None, None) if rewards[0] == draw => Claim::Draw,
            (None, _) => Claim::Impossible,
        };
        let rewards = self.rewards()?;
        let rewards_at_top = self
            .object
            .read("rewards", |list| list.each(|value| value.present().map(reward).transpose()))?;
        let statuses_at_top =
            self.object.read("statuses", |list| list.each(|value| Ok(status(value))))?;
        let is_consistent = rewards_at_top.is_none_or(|at_top| at_top == rewards)
            && statuses_at_top.is_none_or(|at_top| at_top == [last[0].status, last[1].status]);
        Ok(if is_consistent { claim_of(rewards) } else { Claim::Impossible })
    }

    /// The rewards for a loss, a draw and a win. Old episodes score 0, 0.5 and 1.
    fn reward_scale(&self) -> Result<[f64; 3]> {
        let value = self
            .object
            .get("specification")?
            .and_then(|specification| specification.at_path("reward.enum"));
        let Some(value) = value.and_then(Value::present) else {
            // Each agent starts with the reward of a draw.
            let is_old = self.steps[0][0].fields.read("reward", reward) == Ok(Some(0.5));
            return Ok(if is_old { [0.0, 0.5, 1.0] } else { [-1.0, 0.0, 1.0] });
        };
        let mut scale = value.each(reward)?;
        scale.sort_by(f64::total_cmp);
        scale.try_into().map_err(|_| value.is_not("three rewards"))
    }

    fn is_at_step_limit(&self) -> Result<bool> {
        let limit = self.configuration.get("episodeSteps")?.or(self.configuration.get("steps")?);
        limit.map_or(Ok(false), |limit| Ok(self.steps.len() >= limit.count()?))
    }
}

/// The index of the agent with the greater reward. No reward is less than any.
pub(super) fn better_off(rewards: [Option<f64>; 2]) -> Option<usize> {
    (rewards[0] != rewards[1]).then(|| usize::from(rewards[1] > rewards[0]))
}

fn reward(value: Value<'_>) -> Result<f64> {
    value
        .text()
        .parse()
        .ok()
        .filter(|reward: &f64| reward.is_finite())
        .ok_or_else(|| value.is_not("a number"))
}
