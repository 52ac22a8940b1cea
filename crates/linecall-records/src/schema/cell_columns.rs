//! Which columns of a table are the cells of a board, and in which order, by how many rows read so.

use std::borrow::Cow;

use linecall::connect::Outcome;

use super::profile::most;
use crate::model::game_options::BoardOptions;
use crate::model::problem::{Code, Result};
use crate::model::remedy::Change;
use crate::model::roles::Role;
use crate::model::spelling::cell_key;
use crate::model::symbols::Order;
use crate::notation::cells;
use crate::thresholds::MOST_LABELS;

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
    pub(super) fn new(fields: &[usize], rows: &Rows<'_>, options: &BoardOptions) -> CellColumns {
        let boards: Vec<Vec<&str>> = rows
            .iter()
            .map(|row| fields.iter().filter_map(|&field| Some(&**row.get(field)?)).collect())
            .collect();
        let is_like_uci = |cells: &Vec<&str>| {
            cells.iter().all(|cell| ["x", "o", "b"].contains(&&*cell_key(cell)))
        };
        let may_be_uci = fields.len() == 42
            && options.order == Order::default()
            && most(&boards, is_like_uci)
            && boards.iter().flatten().any(|cell| cell_key(cell) == "b");
        let read = |order| {
            let options = BoardOptions { order, ..options.clone() };
            let outcome = |cells: &Vec<_>| {
                Some(cells::from_flat(cells, &options).ok()?.grid.outcome(options.x))
            };
            CellColumns {
                fields: fields.into(),
                order,
                outcomes: boards.iter().map(outcome).collect(),
            }
        };
        let (usual, uci) = (read(options.order), may_be_uci.then(|| read(Order::UCI)));
        uci.filter(|uci| uci.readable() >= usual.readable().max(1)).unwrap_or(usual)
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
        spare.len().checked_sub(needed).filter(|&labels| labels <= MOST_LABELS)?;
        let mut choices: Vec<_> =
            spare.windows(needed).map(|fields| CellColumns::new(fields, rows, options)).collect();
        let most = choices.iter().map(CellColumns::readable).max()?;
        choices.retain(|choice| choice.readable() == most);
        let differs = |rival: &CellColumns| {
            let mut pairs = choices[0].outcomes.iter().zip(&rival.outcomes);
            pairs.any(|pair| matches!(pair, (Some(one), Some(other)) if one != other))
        };
        if !choices.iter().any(differs) {
            return choices.into_iter().next().map(Ok);
        }
        let cause = "the labels may stand before the cells or after them, and the outcomes differ";
        let maps = choices.iter().map(|choice| vec![choice.map(names)]);
        Some(Err(Code::Ambiguous.because(cause).suggesting_each(maps)))
    }

    pub(super) fn readable(&self) -> usize {
        self.outcomes.iter().flatten().count()
    }

    pub(super) fn map(&self, names: &[String]) -> Change {
        let [first, last] = [0, self.fields.len() - 1].map(|end| &names[self.fields[end]]);
        Change::map(Role::Board, format!("{first}..{last}"))
    }
}
