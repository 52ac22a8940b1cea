//! An audited game, as a page steps through it.

use linecall::connect::{Ending, Fault, Line, Player, Position};

use super::audited_game::AuditedGame;
use crate::model::record::ForfeitCause;
use crate::model::replay::{BoardReplay, Moment, Replay, Table, shown_name};
use crate::model::words::{capitalised, printable};

/// The most characters of the end of a log that a page shows.
const LONGEST_LOG: usize = 2000;

/// Why a game was forfeited: in short, and as a clause.
fn cause(audited: &AuditedGame<'_>, refused: Option<i64>) -> (&'static str, String) {
    let columns = 0..audited.record.game.rules.shape.columns() as i64;
    let tried = |column: i64, which| {
        format!("it played column {}, which {which}", column.saturating_add(1))
    };
    match (refused, audited.forfeit_cause()) {
        (Some(column), _) if columns.contains(&column) => {
            ("full column", tried(column, "was full"))
        }
        (Some(column), _) => ("no such column", tried(column, "does not exist")),
        (_, Some(ForfeitCause::IllegalMove)) => {
            ("other illegal move", "its answer was no legal move".into())
        }
        (_, Some(ForfeitCause::Timeout)) => ("time-out", "it ran out of time".into()),
        (_, Some(ForfeitCause::Error)) => ("error", "its program failed".into()),
        (_, None) => ("cause unknown", "the record does not say why".into()),
    }
}

fn end_of(log: &str) -> String {
    let start = log.char_indices().nth_back(LONGEST_LOG).map_or(0, |(start, _)| start);
    Vec::from_iter(log[start..].lines().map(printable)).join("\n")
}

pub(super) fn replay(audited: &AuditedGame<'_>) -> Option<Replay> {
    let (game, audit) = (&audited.record.game, &audited.audit);
    let (shape, legal) = (game.rules.shape, audit.moves.unwrap_or(0));
    let cell = |at: Position| at.row * shape.columns() + at.column;
    let mut board = game.board_after(0).ok()?;
    let first = game.board.as_ref().filter(|_| audit.moves.is_none()).unwrap_or(&board);
    let filled = first.cells().iter().enumerate().filter(|&(_, &number)| number > 0);
    let start = filled.map(|(index, &number)| 2 * index + usize::from(number - 1)).collect();
    let play = |index| {
        let player = game.rules.first.after(index);
        let at = board.drop_piece(audited.column(index)? as usize, player).ok()?;
        Some(2 * cell(at) + usize::from(player.number() - 1))
    };
    let pieces = (0..legal).map(play).collect::<Option<_>>()?;
    let last = game.board.as_ref().filter(|_| audit.moves.is_none()).unwrap_or(&board);
    let ends = |line: &Line| Some([cell(line.start), cell(line.cells().last()?)]);
    let mut table = BoardReplay {
        size: [shape.rows(), shape.columns()],
        start,
        pieces,
        lines: last.judge(game.rules.x).lines.iter().filter_map(ends).collect(),
        given: audited.record.given_moves.unwrap_or(0),
        refused: audited.column(legal),
        ..BoardReplay::default()
    };

    let loser = audit.winner.map(Player::opponent);
    let forfeiter = loser.filter(|_| audit.ending == Ending::Forfeit);
    table.last = legal + usize::from(table.refused.is_some() || forfeiter.is_some());
    let (mut focus, mut marks) = (table.last, Vec::from_iter(loser.map(|_| "loss".to_owned())));
    if let Some(player) = forfeiter {
        let (cause, clause) = cause(audited, table.refused);
        marks.extend(["forfeit".into(), format!("forfeit: {cause}")]);
        table
            .remarks
            .insert(focus, capitalised(format!("{} forfeits: {clause}.", audited.name(player))));
        table.log = audited.record.log.as_deref().map(end_of).filter(|log| !log.is_empty());
    } else if let Some(column) = table.refused {
        let mover = audited.name(game.rules.first.after(legal));
        table
            .remarks
            .insert(focus, format!("Refused: {mover} played column {}.", column.saturating_add(1)));
    }
    for &fault in audit.faults.iter().rev() {
        match fault {
            Fault::IllegalMove { index, .. } => focus = index + 1,
            Fault::WrongBoard { after } => {
                focus = after.map_or(legal, |index| index + 1);
                table.wrong =
                    Some((focus, audited.difference(after).1.into_iter().map(cell).collect()));
            }
            _ => continue,
        }
        table.remarks.insert(focus, audited.explain(fault));
    }
    let name = |player: Player| match &audited.record.players {
        Some(names) => shown_name(&names[usize::from(player.number() - 1)]),
        None => player.to_string(),
    };
    Some(Replay {
        sides: [Player::First, Player::Second].map(|player| vec![name(player)]).into(),
        faults: audit.faults.iter().map(|fault| fault.code()).collect(),
        marks: marks
            .into_iter()
            .map(|mark| (mark, usize::from(loser == Some(Player::Second))))
            .collect(),
        focus: Moment { hand: 0, step: focus },
        told: Default::default(),
        table: Table::Board(Box::new(table)),
    })
}
