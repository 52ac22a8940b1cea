//! An episode of Kaggle's Game Arena, which plays OpenSpiel's `connect_four`.

use linecall::connect::{Grid, Snapshot};

use super::episode::{Episode, Forfeit, Status, better_off};
use crate::model::game_options::BoardOptions;
use crate::model::problem::Result;
use crate::model::record::{BoardRecord, ForfeitCause};
use crate::model::symbols::Order;
use crate::notation::boards::{board_of, from_text};
use crate::schema::settings::of_open_spiel;
use crate::syntax::value::{Kind, Object, Value};

pub(super) fn read(
    episode: &Episode<'_>,
    flags: &BoardOptions,
) -> Result<(BoardRecord, Option<Forfeit>)> {
    let info = episode.object.require("info")?.object()?;
    let options = options(episode, &info, flags)?;
    let mut record = BoardRecord::new(&options);
    let moves =
        info.read("actionHistory", |actions| actions.each(Value::integer))?.unwrap_or_default();
    let snapshots = &mut record.game.snapshots;
    let mut add_board = |moves_made: usize, state: Value<'_>| {
        let grid = board(&state.text(), &options).map_err(|problem| state.blame(problem))?;
        // A board in a step after the last move must show the final position.
        snapshots.extend(grid.map(|grid| Snapshot { moves: moves_made.min(moves.len()), grid }));
        Result::Ok(())
    };
    for (moves_made, state) in
        info.read("stateHistory", Value::items)?.into_iter().flatten().enumerate()
    {
        add_board(moves_made, state)?;
    }
    // The first two steps set the game up, with its opening if it has one, and each other is a turn.
    let opening = info.read("initialActions", Value::items)?.map_or(0, |actions| actions.len());
    for (turns, step) in episode.steps.iter().skip(1).enumerate() {
        for agent in step {
            agent
                .observed("observationString")?
                .map(|state| add_board(opening + turns, state))
                .transpose()?;
        }
    }
    record.game.snapshots.sort_by_key(|snapshot| snapshot.moves);
    let was_last_turn_lost = opening + episode.steps.len() > moves.len() + 2;
    let forfeit = forfeit(episode, moves.len() % 2, was_last_turn_lost)?;
    let refused = forfeit
        .as_ref()
        .filter(|forfeit| was_last_turn_lost && forfeit.cause == ForfeitCause::IllegalMove);
    let submitted = episode.last()[moves.len() % 2].fields.whole.at_path("info.actionSubmitted");
    // Game Arena takes a column written as a string for an illegal move, even if it is open.
    let column = refused
        .and(submitted)
        .filter(|action| action.kind() == Kind::Number)
        .and_then(|action| action.integer().ok());
    record.game.moves = Some(moves.into_iter().chain(column).collect());
    Ok((record, forfeit))
}

/// The size and X. The game string that the episode resolved has the last word on them.
fn options(episode: &Episode<'_>, info: &Object<'_>, flags: &BoardOptions) -> Result<BoardOptions> {
    let configuration = &episode.configuration;
    let parameters = configuration.read("openSpielGameParameters", Value::object)?;
    let resolved = info.get("openSpielGameStringResolved")?;
    let game =
        resolved.or(configuration.get("openSpielGameString")?.filter(|_| parameters.is_none()));
    let game = game.map(Value::text).unwrap_or_default();
    of_open_spiel(
        parameters.as_ref().unwrap_or(configuration).members.iter().copied(),
        &game,
        flags,
    )
}

/// The board in a state: JSON with the bottom row first or, without Kaggle's proxy game,
/// OpenSpiel's own picture with the top row first. An information state lists actions instead.
fn board(state: &str, options: &BoardOptions) -> Result<Option<Grid>> {
    let board = if state.starts_with('{') {
        let order = Order { bottom_first: true, column_major: false };
        board_of(
            Object::parse(state)?.require("board")?,
            &BoardOptions { order, ..options.clone() },
        )?
    } else if state.contains(['.', 'x', 'o']) {
        from_text(state, options)?
    } else {
        return Ok(None);
    };
    Ok(Some(board.grid))
}

/// An illegal action leaves both agents `DONE`, and shows only in the rewards and in a turn that
/// made no move. An error may be written as the status of both.
fn forfeit(
    episode: &Episode<'_>,
    mover: usize,
    was_last_turn_lost: bool,
) -> Result<Option<Forfeit>> {
    let last = episode.last();
    let is_over = last[0].observed("isTerminal")?.map(Value::flag).transpose()? == Some(true);
    let failed = |cause| (0..2).filter(move |&agent| last[agent].failure() == Some(cause));
    for cause in [ForfeitCause::Timeout, ForfeitCause::Error, ForfeitCause::IllegalMove] {
        if let Some(agent) = failed(cause).next() {
            let offender = (failed(cause).count() == 1).then_some(agent);
            // Both agents act while the game is set up, so the one that fails need not be the mover.
            let is_out_of_turn = offender.is_some_and(|offender| offender != mover);
            return Ok(Some(Forfeit { cause, offender, is_out_of_turn }));
        }
    }
    let loser = better_off(episode.rewards()?).map(|winner| 1 - winner);
    // The package blanks an action that is no object, even that of the agent who is waiting.
    let has_no_action = last[mover].fields.get("action")?.is_none();
    let is_forfeit = last[mover].status == Status::Done
        && !is_over
        && loser.is_some()
        && (was_last_turn_lost || has_no_action);
    let have_both_lost = was_last_turn_lost
        && episode.rewards()?.iter().all(|reward| reward.is_some_and(|reward| reward < 0.0));
    Ok((is_forfeit || have_both_lost).then_some(Forfeit {
        cause: ForfeitCause::IllegalMove,
        offender: None,
        is_out_of_turn: false,
    }))
}
