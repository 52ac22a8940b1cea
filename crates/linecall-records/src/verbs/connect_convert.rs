//! A Connect X record in linecall's own form.

use linecall::connect::{Claim, Fault, Grid, Snapshot};
use serde::Serialize;

use super::audited_game::AuditedGame;
use super::connect_audit;
use super::converted::Converted;
use super::ruling::{Report, report};
use super::verb::{Context, FORMS_OF_RECORDS, Rule, Verb};
use crate::model::column::typed_struct;
use crate::model::problem::Result;
use crate::model::record::BoardRecord;
use crate::model::record::ForfeitCause;
use crate::notation::claim::{EITHER_WON, IDLE_FORFEIT, IMPOSSIBLE, NO_WINNER, VOID};

pub(super) const VERB: Verb = Verb {
    about: Some("Write each record in linecall's own form"),
    examples: &["selfplay.parquet --only clean --output clean.parquet", "episodes.zip --to csv"],
    forms: FORMS_OF_RECORDS,
    verdicts: connect_audit::VERB.verdicts,
    first_fields: 15,
    record_starts: &[&["rows", "columns", "x", "first"]],
    ..Verb::new(
        "connect convert",
        connect_audit::VERB.subject,
        OwnGame::SCHEMA,
        Rule::Boards(convert),
    )
};

fn convert(record: &BoardRecord, context: &mut Context<'_>) -> Result<()> {
    let audited = AuditedGame::new(record);
    context.deliver(&Converted { record: OwnGame::new(&audited), ruling: Box::new(audited) })
}

report! {
    /// What `connect convert` writes: a record that every verb reads.
    OwnGame {
        /// The height of the board.
        rows: usize,
        /// Its width.
        columns: usize,
        /// The length of a line.
        x: usize,
        /// Who makes the first move.
        first: u8,
        /// The columns played, from 0, legal or not.
        moves: Option<Vec<i64>>,
        /// The board at the end, as rows of `+`, `1` and `2` from the top.
        board: Option<Vec<String>>,
        /// The names of players 1 and 2.
        players: Option<[String; 2]>,
        /// The claimed winner, or 0 for a draw.
        winner: Option<u8>,
        /// The cause of a claimed forfeit, or `true` if it is not known.
        forfeit: Option<&'static str>,
        /// `no_winner`, `either_won`, `impossible`, `void` or `idle_forfeit`: what those two cannot say.
        claim: Option<&'static str>,
        /// The claimed score of the last position.
        score: Option<i64>,
        /// The board before the first move, if it is not empty.
        start_board: Option<Vec<String>>,
        /// Who made each move, if they did not take turns.
        movers: Option<Vec<u8>>,
        /// The row in which each piece is said to have landed, from 1 at the bottom.
        heights: Option<Vec<usize>>,
        /// False if a piece of the board floats.
        gravity: Option<bool>,
        /// Of the boards that were recorded during the game, the first wrong one, or else the last.
        snapshots: Option<Vec<OwnSnapshot>>,
        /// How many of the moves were an opening that the players did not choose.
        given_moves: Option<usize>,
        /// The last words of a program that forfeited.
        log: Option<String>,
    }
}

/// A board that was recorded during a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct OwnSnapshot {
    /// How many moves had been made.
    pub moves: usize,
    /// Its rows from the top.
    pub board: Vec<String>,
}

typed_struct!(OwnSnapshot { "moves": moves, "board": board });

/// The recorded board that the verdict rests on. The others follow from the moves, or come after a fault.
fn deciding_snapshot<'a>(audited: &'a AuditedGame<'_>) -> Option<&'a Snapshot> {
    let snapshots = &audited.record.game.snapshots;
    let is_wrong = |snapshot: &&Snapshot| {
        let after = snapshot.moves.checked_sub(1);
        audited.audit.faults.contains(&Fault::WrongBoard { after })
            && snapshot.grid != audited.board_after(snapshot.moves)
    };
    snapshots.iter().find(is_wrong).or(snapshots.last())
}

impl OwnGame {
    fn new(audited: &AuditedGame<'_>) -> OwnGame {
        let record = &*audited.record;
        let (game, rules) = (&record.game, record.game.rules);
        let lines = |grid: &Grid| grid.to_string().lines().map(String::from).collect();
        let (winner, is_forfeit, claim) = match game.claim {
            None => (None, false, None),
            Some(Claim::Win(player)) => (Some(player.number()), false, None),
            Some(Claim::Draw) => (Some(0), false, None),
            Some(Claim::Forfeit(winner)) => (winner.map(|player| player.number()), true, None),
            Some(Claim::ForfeitAtAnyTime(player)) => {
                (Some(player.number()), true, Some(IDLE_FORFEIT))
            }
            Some(Claim::NoWinner) if record.is_void => (None, false, Some(VOID)),
            Some(Claim::NoWinner) => (None, false, Some(NO_WINNER)),
            Some(Claim::EitherWon) => (None, false, Some(EITHER_WON)),
            Some(_) => (None, false, Some(IMPOSSIBLE)),
        };
        let took_turns =
            game.movers.iter().enumerate().all(|(index, &mover)| mover == rules.first.after(index));
        OwnGame {
            rows: rules.shape.rows(),
            columns: rules.shape.columns(),
            x: rules.x.get(),
            first: rules.first.number(),
            moves: game.moves.clone(),
            board: game.board.as_ref().map(lines),
            players: record.players.as_deref().cloned(),
            winner,
            forfeit: is_forfeit.then(|| record.forfeit_cause.map_or("true", ForfeitCause::name)),
            claim,
            score: record.score,
            given_moves: record.given_moves,
            log: record.log.as_deref().map(Into::into),
            start_board: game.start.as_deref().map(lines),
            movers: (!took_turns).then(|| game.movers.iter().map(|mover| mover.number()).collect()),
            heights: Some(game.heights.clone()).filter(|heights| !heights.is_empty()),
            gravity: game
                .board
                .as_ref()
                .and_then(|board| board.check_gravity().err())
                .map(|_| false),
            snapshots: deciding_snapshot(audited).map(|Snapshot { moves, grid }| {
                vec![OwnSnapshot { moves: *moves, board: lines(grid) }]
            }),
        }
    }
}
