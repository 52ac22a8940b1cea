//! An audited game, as a page steps through it.

use linecall::connect::{Fault, Line, Player, Position};

use super::audited_game::AuditedGame;
use crate::model::replay::{BoardReplay, Replay, Table};
use crate::model::words::printable;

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
        refused: audited.column(legal),
        ..BoardReplay::default()
    };

    let mut remarks = std::collections::BTreeMap::new();
    let mut focus = legal + usize::from(table.refused.is_some());
    if let Some(column) = table.refused {
        let mover = audited.name(game.rules.first.after(legal));
        remarks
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
        remarks.insert(focus, audited.explain(fault));
    }
    let name = |player: Player| match &audited.record.players {
        Some(names) => printable(&names[usize::from(player.number() - 1)]).into_owned(),
        None => player.to_string(),
    };
    Some(Replay {
        players: [Player::First, Player::Second].map(name).into(),
        faults: audit.faults.iter().map(|fault| fault.code()).collect(),
        remarks,
        focus,
        table: Table::Board(table),
    })
}
