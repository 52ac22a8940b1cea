//! The column that brief searches like best. It is no verdict.

use std::cmp::Reverse;

use super::geometry::Geometry;
use super::node::Node;
use super::solver::Solver;
use super::team::Effort;
use super::window::{Bounds, Window};

/// The steps of each brief search. They find what longer ones have left in the table.
const BRIEF_STEPS: u64 = 256;

/// Of some columns that do not win at once: the quickest win, a sure draw or the slowest loss, as
/// far as those are proved, and then the most winning cells. Of equals it is the first.
pub(super) fn among(
    columns: &[usize],
    solver: &Solver,
    geometry: Geometry,
    node: &Node<u128>,
) -> Option<usize> {
    let dislike = |&column: &usize| {
        let after =
            node.play(&geometry, geometry.playable(node.pieces) & geometry.column::<u128>(column));
        let mut proved = Bounds::of_quiet_game(after.empty);
        let known = solver.known_score(&geometry, &after);
        for beta in [Bounds::at_an_end, Bounds::near_a_draw].into_iter().filter(|_| known.is_none())
        {
            solver.with_engine(geometry, &Effort::new(BRIEF_STEPS.into()), |engine| {
                let mut window = Window::new(engine, &after, Bounds::ANY);
                window.proved = proved;
                window.take_turn(BRIEF_STEPS, beta);
                proved = window.proved;
            });
        }
        let Bounds { least, most } = known.map_or(proved, Bounds::exactly).negated();
        let spoils_a_win = node.own_wins >> 1 & after.pieces & !node.pieces != 0;
        Reverse((least.max(-1), most.min(0), !spoils_a_win, after.other_wins.count_ones()))
    };
    columns.iter().copied().min_by_key(dislike)
}
