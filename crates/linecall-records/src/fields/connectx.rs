//! An episode of Kaggle's ConnectX.

use linecall::connect::{Board, Grid, Outcome, Snapshot, Starter};

use super::episode::{Episode, Forfeit, PLAYERS, Status};
use crate::model::game_options::BoardOptions;
use crate::model::problem::Result;
use crate::model::record::{BoardRecord, ForfeitCause};
use crate::notation::boards::board_of;
use crate::schema::settings::of_episode;

pub(super) fn read(
    episode: &Episode<'_>,
    flags: &BoardOptions,
) -> Result<(BoardRecord, Option<Forfeit>)> {
    let options = of_episode(episode.configuration.members.iter().copied(), flags)?;
    let mut record = BoardRecord::new(&options);
    let (mut moves, mut forfeit, mut moves_on_board) = (Vec::new(), None, 0);
    let mut mover = 0;
    for (index, step) in episode.steps.iter().enumerate() {
        if index > 0 {
            // If either agent fails, even the idle one, the move of that step is not made.
            forfeit = match (step[mover].failure(), step[1 - mover].failure()) {
                (Some(cause), other) => Some(Forfeit {
                    cause,
                    offender: other.is_none().then_some(mover),
                    is_out_of_turn: false,
                }),
                (None, Some(cause)) => {
                    Some(Forfeit { cause, offender: Some(1 - mover), is_out_of_turn: true })
                }
                (None, None) => None,
            };
            let agent = &step[mover];
            let column = match (&forfeit, agent.failure()) {
                (None, _) => Some(agent.fields.require("action")?.integer()?),
                (_, Some(ForfeitCause::IllegalMove)) if step[1 - mover].failure().is_none() => {
                    agent.fields.get("action")?.and_then(|action| action.integer().ok())
                }
                _ => None,
            };
            moves.extend(column);
            record.game.movers.extend(column.map(|_| PLAYERS[mover]));
            moves_on_board = moves.len() - usize::from(forfeit.is_some() && column.is_some());
            mover = 1 - mover;
        }
        if step[mover].status != Status::Active && step[1 - mover].status == Status::Active {
            mover = 1 - mover;
        }
        if index == 0 {
            record.game.rules.first = PLAYERS[mover];
        }
        for agent in step {
            let grid =
                agent.observed("board")?.map(|board| board_of(board, &options)).transpose()?;
            record
                .game
                .snapshots
                .extend(grid.map(|board| Snapshot { moves: moves_on_board, grid: board.grid }));
        }
    }
    record.game.moves = Some(moves);
    record.game.start = starting_board(&record);
    let pieces = record.game.start.as_deref().map_or(0, pieces);
    record.starter = Starter::Known(record.game.rules.first.after(pieces));
    Ok((record, forfeit))
}

fn pieces(grid: &Grid) -> usize {
    grid.cells().iter().filter(|&&cell| cell != 0).count()
}

/// The position that play started from. Pieces on the first board that the next one lacks, or
/// that no game in progress could have, are no start but a wrong board.
fn starting_board(record: &BoardRecord) -> Option<Board> {
    let (snapshots, rules) = (&record.game.snapshots, record.game.rules);
    let first =
        &snapshots.first().filter(|first| first.moves == 0 && pieces(&first.grid) > 0)?.grid;
    let keeps = |next: &Snapshot| {
        first
            .cells()
            .iter()
            .zip(next.grid.cells())
            .all(|(&cell, &later)| cell == 0 || cell == later)
    };
    let is_start = first.shape() == rules.shape
        && first.outcome(rules.x) == Outcome::Neither
        && snapshots.iter().find(|next| next.moves > 0).is_none_or(keeps);
    Board::new(first.clone()).ok().filter(|_| is_start)
}
