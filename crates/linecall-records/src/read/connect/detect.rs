//! Tells tables, games and drawn boards apart.

use super::grid::{self, Notation};
use super::grid_plan::Grids;
use super::moves::MoveStyle;
use super::moves_plan::Games;
use super::table_plan;
use crate::input::InPlace;
use crate::options::{Format, Options, Task};
use crate::problem::{Problem, Result};
use crate::read::Layout;
use crate::read::frame::Framing;
use crate::read::plan::{Head, Plan};
use crate::read::text::{fields, separator};

/// A sheet with more columns than this is more often a table of boards than one board.
const WIDE_SHEET: usize = 15;

pub(in crate::read) fn plan(
    head: &Head<'_>,
    in_place: Option<InPlace>,
    options: &Options,
) -> Result<Plan> {
    let boards = &options.boards;
    match (options.format, in_place) {
        (Some(Format::Grid), _) => Ok(Grids::new(head, boards, 1).plan()),
        (Some(Format::DoubleSpaced), _) => Ok(Grids::new(head, boards, 2).plan()),
        (Some(Format::Moves), _) => Ok(Games::new(head, boards).plan()),
        (Some(_), _) => {
            let cause =
                format!("its rows do not hold the {} cells of a board", boards.shape.cells());
            let problem = Problem::new("bad_size", cause)
                .with_hint("give the size with --rows and --columns");
            table_plan::candidate(head, boards).ok_or(problem)?.plan
        }
        (None, Some(InPlace::Moves)) => {
            Ok(Plan::new(Layout::Moves(MoveStyle::default()), Framing::Lines, &[]))
        }
        (None, _) => detect(head, in_place.is_none(), options),
    }
}

fn detect(head: &Head<'_>, may_be_games: bool, options: &Options) -> Result<Plan> {
    let boards = &options.boards;
    let (games, grids) = (Games::new(head, boards), Grids::new(head, boards, 1));
    let notations = || head.lines.iter().take(8).map(|line| grid::notation(line.text, boards));
    let has_brackets = notations().any(|notation| matches!(notation, Notation::Literal(_)));
    let is_no_drawing = notations().any(|notation| !matches!(notation, Notation::Drawing));
    let reads_as_grid = grids.first_reads();
    let reads_as_games = may_be_games && games.are_most_lines();
    let looks_like_games = reads_as_games && games.are_unlike_rows();
    // Lines such as `1212` are both rows and games. An audit is asked of games.
    let (could_be_games, is_audit) =
        (reads_as_games && games.all_fit(), options.task == Task::ConnectAudit);
    let is_audit_of_games = could_be_games && is_audit;

    let table = table_plan::candidate(head, boards);
    if let Some(table) = table.filter(|table| table.is_convincing || !table.may_be_one_board) {
        if table.may_be_one_board && table.is_headless && reads_as_grid && head.lines.len() > 1 {
            return Err(Problem::new(
                "ambiguous",
                "each line may be a board with labels, or a row of one board",
            )
            .with_hint("use --from csv for the one, or --from grid for the other"));
        }
        let has_rival = table.is_headless && (has_brackets || is_audit_of_games);
        let is_anything_else =
            is_no_drawing || looks_like_games || reads_as_grid && head.lines.len() > 1;
        if table.is_convincing && !has_rival || !is_anything_else {
            return table.plan;
        }
    }
    if is_audit_of_games || looks_like_games && !reads_as_grid {
        let other = if reads_as_grid { "; for rows of a board, use --from grid" } else { "" };
        return Ok(games.plan().with_note(games.describe() + other));
    }
    grids.refuse_if_double_spaced()?;
    let other = if could_be_games && reads_as_grid {
        Some("for games, use --from moves")
    } else {
        is_wide_sheet(head).then_some("if each is a board, give its size with --rows and --columns")
    };
    let note = other
        .filter(|_| !is_no_drawing)
        .map(|other| format!("read the lines as rows of a board; {other}"));
    Ok(note.into_iter().fold(grids.plan(), Plan::with_note))
}

fn is_wide_sheet(head: &Head<'_>) -> bool {
    let line = head.lines.last().map_or("", |line| line.text);
    separator(line).is_some_and(|mark| fields(line, mark).nth(WIDE_SHEET).is_some())
}
