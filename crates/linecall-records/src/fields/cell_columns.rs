//! Which columns of a table are the cells of a board, and in which order, by how many rows read so.

use std::borrow::Cow;

use linecall::connect::Outcome;

use crate::model::game_options::BoardOptions;
use crate::model::problem::{Code, Result};
use crate::model::roles::Role;
use crate::model::spelling::cell_key;
use crate::model::symbols::Order;
use crate::notation::cells;

/// The most columns of labels that may stand beside cells that have no names.
const MAX_LABELS: usize = 3;

pub(super) type Rows<'a> = [Vec<Cow<'a, str>>];

/// One way to read the rows as boards.
pub(super) struct CellColumns {
    pub(super) fields: Vec<usize>,
    pub(super) order: Order,
    /// The board of each row, where the row can be read so.
    outcomes: Vec<Option<Outcome>>,
}

impl CellColumns {
    /// The cells in these columns. Those of the UCI data set, `x`, `o` and `b`, are in its order,
    /// unless more rows read in the usual one.
    pub(super) fn new(fields: Vec<usize>, rows: &Rows<'_>, options: &BoardOptions) -> CellColumns {
        let cells_of = |row: &Vec<Cow<'_, str>>| {
            fields.iter().filter_map(|&field| Some(row.get(field)?.to_string())).collect::<Vec<_>>()
        };
        let boards: Vec<_> = rows.iter().map(cells_of).collect();
        let keys = || boards.iter().flatten().map(|cell| cell_key(cell));
        let may_be_uci = fields.len() == 42
            && options.order == Order::default()
            && keys().any(|key| key == "b")
            && 100 * keys().filter(|key| ["x", "o", "b"].contains(&&**key)).count()
                > 99 * keys().count();
        let read = |order| {
            let options = BoardOptions { order, ..options.clone() };
            let outcome = |cells: &Vec<String>| {
                let board = cells::from_flat(
                    &cells.iter().map(String::as_str).collect::<Vec<_>>(),
                    &options,
                );
                board.ok().map(|board| board.grid.outcome(options.x))
            };
            CellColumns {
                fields: fields.clone(),
                order,
                outcomes: boards.iter().map(outcome).collect(),
            }
        };
        let usual = read(options.order);
        may_be_uci
            .then(|| read(Order::UCI))
            .filter(|uci| uci.readable() >= usual.readable().max(1))
            .unwrap_or(usual)
    }

    /// Finds the cells among columns with no names; `None` if there are too few or too many.
    /// Labels are taken to follow the cells, unless more rows can be read with them in front.
    pub(super) fn among(
        spare: &[usize],
        names: &[String],
        rows: &Rows<'_>,
        options: &BoardOptions,
    ) -> Option<Result<CellColumns>> {
        let needed = options.shape.cells();
        spare.len().checked_sub(needed).filter(|&labels| labels <= MAX_LABELS)?;
        let mut choices: Vec<_> = spare
            .windows(needed)
            .map(|fields| CellColumns::new(fields.to_vec(), rows, options))
            .collect();
        let most = choices.iter().map(CellColumns::readable).max()?;
        choices.retain(|choice| choice.readable() == most);
        let best = choices.remove(0);
        let differs = |rival: &&CellColumns| {
            best.outcomes
                .iter()
                .zip(&rival.outcomes)
                .any(|pair| matches!(pair, (Some(one), Some(other)) if one != other))
        };
        Some(match choices.iter().find(differs) {
            Some(rival) => {
                let cause =
                    "the labels may stand before the cells or after them, and the outcomes differ";
                let hint = format!(
                    "use {} for the one, or {} for the other",
                    rival.flag(names),
                    best.flag(names)
                );
                Err(Code::Ambiguous.because(cause).with_hint(hint))
            }
            None => Ok(best),
        })
    }

    pub(super) fn readable(&self) -> usize {
        self.outcomes.iter().flatten().count()
    }

    /// The flag that names these columns.
    pub(super) fn flag(&self, names: &[String]) -> String {
        let [first, last] = [self.fields.first(), self.fields.last()]
            .map(|field| field.map_or("", |&field| &names[field]));
        Role::Board.flag(&format!("{first}..{last}"))
    }
}
