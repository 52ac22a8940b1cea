//! Kaggle's episodes: ConnectX, and Game Arena's `open_spiel_connect_four`.

use linecall::connect::{Claim, Player, Snapshot};

use super::json::{players, take_size};
use super::{BoardRecord, grid};
use crate::options::{BoardOptions, Order};
use crate::problem::{Problem, Result};
use crate::read::json::{Object, Value};
use crate::show::words::quote;

const PLAYERS: [Player; 2] = [Player::First, Player::Second];

/// The two agents' parts of a step.
type Step<'a> = [Object<'a>; 2];

/// `None` if the object is no episode.
pub(super) fn read(episode: &Object<'_>, flags: &BoardOptions) -> Result<Option<BoardRecord>> {
    let (Some(steps), Some(configuration)) =
        (episode.get("steps")?, episode.read("configuration", Value::object)?)
    else {
        return Ok(None);
    };
    let name = episode.get("name")?.map(Value::string).unwrap_or("connectx".into());
    let is_arena = match &*name.to_ascii_lowercase() {
        "connectx" => false,
        "open_spiel_connect_four" => true,
        _ => {
            return Err(Problem::new(
                "not_records",
                format!("this is an episode of {}", quote(&name)),
            ));
        }
    };
    // An episode has one layout whatever the flags say. A floating piece makes a wrong board.
    let order = Order { bottom_first: is_arena, column_major: false };
    let mut options = BoardOptions {
        shape: flags.shape,
        x: flags.x,
        order,
        gravity: false,
        ..BoardOptions::default()
    };
    let parameters = configuration.read("openSpielGameParameters", Value::object)?;
    take_size(parameters.as_ref().unwrap_or(&configuration), &mut options)?;

    let info = episode.read("info", Value::object)?;
    let steps = steps
        .each(|step| step.each(Value::object)?.try_into().map_err(|_| step.is_not("two agents")))?;
    let last: &Step<'_> = steps.last().ok_or_else(|| episode.lacks("step"))?;
    let mut record = BoardRecord::new(&options);
    let is_forfeit = match &info {
        Some(info) if is_arena => read_arena(info, last, &options, &mut record)?,
        None if is_arena => return Err(episode.lacks("info")),
        _ => read_connectx(&steps, &options, &mut record)?,
    };
    record.game.claim = Some(claim(episode, last, is_forfeit, is_arena)?);
    record.players = info.map(|info| info.read("TeamNames", players)).transpose()?.flatten();
    Ok(Some(record))
}

fn has_status(agent: &Object<'_>, statuses: &[&str]) -> Result<bool> {
    let status = agent.require("status")?.string().to_ascii_uppercase();
    Ok(statuses.iter().any(|wanted| status.starts_with(wanted)))
}

fn has_failed(agent: &Object<'_>) -> Result<bool> {
    has_status(agent, &["INVALID", "ERROR", "TIMEOUT"])
}

/// Takes the moves and boards, and says whether the episode ends in a forfeit.
fn read_connectx(
    steps: &[Step<'_>],
    options: &BoardOptions,
    record: &mut BoardRecord,
) -> Result<bool> {
    let mut moves = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let mut moves_on_board = moves.len();
        if let Some(before) = index.checked_sub(1).map(|before| &steps[before]) {
            let mover = moves.len() % 2;
            if !has_status(&before[mover], &["ACTIVE"])?
                && has_status(&before[1 - mover], &["ACTIVE"])?
            {
                let cause = format!("the agents do not take turns at step {index}");
                return Err(
                    Problem::new("bad_field", cause).at(before[1 - mover].require("status")?.text)
                );
            }
            if !has_failed(&step[mover])? {
                moves.push(step[mover].require("action")?.integer()?);
                moves_on_board += 1;
            } else if has_status(&step[mover], &["INVALID"])? {
                moves.extend(step[mover].get("action")?.and_then(|action| action.integer().ok()));
            }
        }
        for agent in step {
            if let Some(board) = agent
                .read("observation", Value::object)?
                .map(|seen| seen.get("board"))
                .transpose()?
                .flatten()
            {
                let grid = grid::read_string(board.text, options)?.grid;
                record.game.snapshots.push(Snapshot { moves: moves_on_board, grid });
            }
        }
    }
    record.game.moves = Some(moves);
    let last = &steps[steps.len() - 1];
    Ok(has_failed(&last[0])? || has_failed(&last[1])?)
}

/// Takes the moves and boards, and says whether the episode ends in a forfeit.
fn read_arena(
    info: &Object<'_>,
    last: &Step<'_>,
    options: &BoardOptions,
    record: &mut BoardRecord,
) -> Result<bool> {
    let mut moves =
        info.read("actionHistory", |actions| actions.each(Value::integer))?.unwrap_or_default();
    for (moves, state) in info.read("stateHistory", Value::items)?.into_iter().flatten().enumerate()
    {
        let state = state.string();
        // Without Kaggle's proxy game, a state is OpenSpiel's own picture, with the top row first.
        let board = if state.starts_with('{') {
            grid::read_string(Object::parse(&state)?.require("board")?.text, options)?
        } else {
            grid::read_string(&state, &BoardOptions { order: Order::default(), ..options.clone() })?
        };
        record.game.snapshots.push(Snapshot { moves, grid: board.grid });
    }
    // An illegal action is not in the history, and its agent's status is DONE.
    let mut is_forfeit = has_failed(&last[0])? || has_failed(&last[1])?;
    if let Some(turn) = last[moves.len() % 2].read("info", Value::object)?
        && let (Some(submitted), None) = (turn.get("actionSubmitted")?, turn.get("actionApplied")?)
    {
        moves.extend(submitted.integer());
        is_forfeit = true;
    }
    record.game.moves = Some(moves);
    Ok(is_forfeit)
}

/// An episode gives its rewards twice, and both must say the same.
fn claim(episode: &Object<'_>, last: &Step<'_>, is_forfeit: bool, is_arena: bool) -> Result<Claim> {
    let scale = reward_scale(episode)?;
    let in_last_step = [last[0].read("reward", reward)?, last[1].read("reward", reward)?];
    let at_top = episode.read("rewards", |rewards| {
        let found = rewards.each(|value| (!value.is_null()).then(|| reward(value)).transpose())?;
        <[Option<f64>; 2]>::try_from(found).map_err(|_| rewards.is_not("two rewards"))
    })?;
    let is_stopped = !has_status(&last[0], &["DONE"])? || is_at_step_limit(episode)?;
    let blamed = [has_failed(&last[0])?, has_failed(&last[1])?];
    let claim_of = |rewards: [Option<f64>; 2]| {
        let [loss, draw, win] = scale.map(Some);
        let better = (rewards[0] != rewards[1]).then(|| usize::from(rewards[1] > rewards[0]));
        match better {
            // Where one agent is blamed and the other is rewarded, the two must agree.
            Some(better) if is_forfeit && blamed[better] => Claim::Impossible,
            _ if is_forfeit && !is_arena && blamed[0] != blamed[1] => {
                Claim::Forfeit(Some(PLAYERS[usize::from(blamed[0])]))
            }
            _ if is_forfeit => Claim::Forfeit(better.map(|better| PLAYERS[better])),
            Some(better) if [rewards[better], rewards[1 - better]] == [win, loss] => {
                Claim::Win(PLAYERS[better])
            }
            None if is_stopped && [draw, None].contains(&rewards[0]) => Claim::NoWinner,
            None if rewards[0] == draw => Claim::Draw,
            _ => Claim::Impossible,
        }
    };
    let claim = claim_of(in_last_step);
    Ok(if at_top.is_none_or(|rewards| claim_of(rewards) == claim) {
        claim
    } else {
        Claim::Impossible
    })
}

fn reward(value: Value<'_>) -> Result<f64> {
    value
        .string()
        .parse()
        .ok()
        .filter(|reward: &f64| reward.is_finite())
        .ok_or_else(|| value.is_not("a number"))
}

/// The rewards for a loss, a draw and a win. Old episodes score 0, 0.5 and 1.
fn reward_scale(episode: &Object<'_>) -> Result<[f64; 3]> {
    let mut value = episode.get("specification")?;
    for key in ["reward", "enum"] {
        value = value.map(|value| value.object()?.get(key)).transpose()?.flatten();
    }
    let Some(value) = value else { return Ok([-1.0, 0.0, 1.0]) };
    let mut scale = value.each(reward)?;
    scale.sort_by(f64::total_cmp);
    scale.try_into().map_err(|_| value.is_not("three rewards"))
}

fn is_at_step_limit(episode: &Object<'_>) -> Result<bool> {
    let configuration = episode.require("configuration")?.object()?;
    let Some(limit) = configuration.get("episodeSteps")?.or(configuration.get("steps")?) else {
        return Ok(false);
    };
    Ok(episode.require("steps")?.items()?.len() >= limit.count()?)
}
