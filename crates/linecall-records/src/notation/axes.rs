//! Which axes of an array hold a board. Files and Python's arrays both come through here.

use linecall::connect::Shape;

use super::cells::sizes_of;
use super::planes::{NO_CELL, Planes};
use crate::model::game_options::BoardOptions;
use crate::model::layout::Layout;
use crate::model::problem::{Code, Problem, Result};
use crate::model::remedy::Change;
use crate::model::symbols::Order;
use crate::model::words::listed;

/// How the last axes of an array hold a board.
#[derive(Clone, Copy)]
pub struct BoardAxes {
    shape: Shape,
    count: usize,
    pub(crate) planes: Option<Planes>,
}

impl BoardAxes {
    /// For an array with axes of these lengths. `values` are its values in C order, as signed bytes
    /// in runs of any length. They are read only as far as is needed to tell boards from planes.
    ///
    /// # Errors
    ///
    /// If the array holds no boards, or if no layout is given and it could have more than one.
    pub fn new(
        lengths: &[u64],
        options: &BoardOptions,
        values: impl Iterator<Item = Vec<u8>>,
    ) -> Result<BoardAxes> {
        if let Some(layout) = options.layout.filter(|layout| layout.has_planes()) {
            let planes = Planes::new(layout, lengths, options)?;
            return Ok(BoardAxes { shape: planes.shape, count: planes.axes, planes: Some(planes) });
        }
        let given = options.shape;
        let cells = given.cells() as u64;
        let sides = |lines: u64, width: u64| {
            if options.order.column_major { (width, lines) } else { (lines, width) }
        };
        let is_given =
            |lines, width| sides(lines, width) == (given.rows() as u64, given.columns() as u64);
        let grid = |lines, width, count| {
            let side = |length| usize::try_from(length).unwrap_or(usize::MAX);
            let (rows, columns) = sides(lines, width);
            Ok(BoardAxes { shape: Shape::new(side(rows), side(columns))?, count, planes: None })
        };
        match (options.layout, lengths) {
            (Some(Layout::Kaggle), &[.., last]) | (_, &[last] | &[_, last]) if last == cells => {
                Ok(BoardAxes { shape: given, count: 1, planes: None })
            }
            (Some(Layout::Cells), &[.., lines, width]) => grid(lines, width, 2),
            (None, &[.., lines, width])
                if !is_given(lines, width) && [2 * cells, 3 * cells].contains(&width) =>
            {
                Err(either(lengths, "flat planes", &["planes", "open_spiel"]))
            }
            (None, &[.., lines, width]) if !is_given(lines, width) && width == cells => {
                Err(either(lengths, "flat boards", &["kaggle"]))
            }
            (None, &[lines, width]) if !is_given(lines, width) => {
                let cause = format!("{} may be one board or flat boards", array_of(lengths));
                Err(either_layout(Code::Ambiguous.because(cause), &[])
                    .suggesting_each(sizes_of(width as usize)))
            }
            // One channel after the cells, as Keras has it.
            (None, &[_, lines, width, 1]) if !is_given(width, 1) => grid(lines, width, 3),
            (None, &[.., lines, width]) => {
                // Symbols were given, so the array holds cells and no planes.
                if options.symbols.is_none() {
                    refuse_planes(lengths, options, values)?;
                }
                grid(lines, width, 2)
            }
            _ => Err(Code::BadSize
                .because(format!("{} holds no boards", array_of(lengths)))
                .suggesting_each(sizes_of(lengths.last().map_or(0, |&cells| cells as usize)))),
        }
    }

    /// The size of each board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How many of the last axes hold one board.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The cells of some whole boards as 0, 1 and 2 from the top, with another byte where their
    /// planes contradict one another. It is `None` if the layout has no planes.
    pub fn cells_of_planes(&self, values: &[u8]) -> Option<Vec<u8>> {
        self.planes.map(|planes| planes.cells(values, Order::default()))
    }
}

/// A plane has only 0 and 1, so it also reads as a board on which player 2 has no piece.
fn refuse_planes(
    lengths: &[u64],
    options: &BoardOptions,
    values: impl Iterator<Item = Vec<u8>>,
) -> Result<()> {
    let &[ref leading @ .., planes, rows, columns] = lengths else { return Ok(()) };
    let fitting = [
        (Layout::PettingZoo, columns == 2, &["pettingzoo"][..]),
        (Layout::Planes, planes == 2, &["planes"]),
        (Layout::Planes, planes == 3, &["planes", "open_spiel"]),
    ];
    let mut fitting = fitting.into_iter().filter(|&(_, fits, _)| fits).peekable();
    let found = if leading.is_empty() {
        let mut fitting = fitting
            .filter_map(|(layout, _, name)| {
                Some((Planes::new(layout, lengths, options).ok()?, name))
            })
            .peekable();
        let values: Vec<_> = fitting.peek().map_or(Vec::new(), |_| values.flatten().collect());
        // With no piece it is taken for boards, since every reading finds the same empty board.
        let has_pieces = values.iter().any(|&value| value != 0);
        fitting
            .find(|(planes, _)| {
                has_pieces && !planes.cells(&values, Order::default()).contains(&NO_CELL)
            })
            .map(|(_, name)| name)
    } else if planes == 1 && fitting.peek().is_none() {
        None
    } else {
        // Among many boards some planes may be damaged, so only player 2's piece rules planes out.
        let is_third = |index: u64| planes == 3 && index / (rows * columns).max(1) % 3 == 2;
        let (mut seen, mut has_first) = (0, false);
        for run in values {
            if memchr::memchr2_iter(2, u8::MAX, &run).any(|at| !is_third(seen + at as u64)) {
                return Ok(());
            }
            (seen, has_first) = (seen + run.len() as u64, has_first || run.contains(&1));
        }
        let is_whole = lengths.iter().try_fold(1u64, |all, &n| all.checked_mul(n)) == Some(seen);
        let name = fitting.next().map(|(.., name)| name);
        name.or((has_first || !is_whole).then_some(&["planes"]))
    };
    found.map_or(Ok(()), |layouts| Err(either(lengths, "planes", layouts)))
}

fn either(lengths: &[u64], other: &str, layouts: &[&str]) -> Problem {
    let cause = format!("{} may be {other}, or rows of cells", array_of(lengths));
    either_layout(Code::Ambiguous.because(cause), layouts)
}

fn either_layout(problem: Problem, layouts: &[&str]) -> Problem {
    let layouts = [layouts, &["cells"]].concat();
    let problem = problem.with_hint(format!("give its layout: {}", listed(&layouts, "or")));
    problem.suggesting_each(layouts.iter().map(|name| vec![Change::set("layout", name)]))
}

fn array_of(lengths: &[u64]) -> String {
    format!("an array of shape {lengths:?}")
}
