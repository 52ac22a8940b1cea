//! The standings and the cross-table of some reports.

use linecall::connect::MistakeKind;
use linecall_records::{Played, Results, Share, Standing, Tournament};
use pyo3::prelude::*;
use pyo3::types::PyDict;

type Rows<'py> = Vec<Bound<'py, PyDict>>;

fn set_results(row: &Bound<'_, PyDict>, suffix: &str, results: Results) -> PyResult<()> {
    let counts = [("wins", results.wins), ("draws", results.draws), ("losses", results.losses)];
    counts.into_iter().try_for_each(|(name, count)| row.set_item(format!("{name}{suffix}"), count))
}

/// A row for each player, and one for each player and each opponent that they met.
#[pyfunction]
pub(crate) fn tournament<'py>(reports: &Bound<'py, PyAny>) -> PyResult<(Rows<'py>, Rows<'py>)> {
    let (py, mut tournament) = (reports.py(), Tournament::default());
    for report in reports.try_iter()? {
        tournament.add(&pythonize::depythonize::<Played>(&report?)?);
    }
    let standing = |(name, standing, share): (&str, &Standing, Share)| {
        let row = PyDict::new(py);
        row.set_item("player", name)?;
        row.set_item("points", standing.results.points())?;
        row.set_item("games", standing.games)?;
        set_results(&row, "", standing.results)?;
        set_results(&row, "_first", standing.by_seat[0])?;
        set_results(&row, "_second", standing.by_seat[1])?;
        for (cause, count) in Standing::CAUSES.iter().zip(standing.forfeits) {
            row.set_item(format!("forfeits_{cause}"), count)?;
        }
        if tournament.is_reviewed() {
            row.set_item("decided_moves", standing.decided_moves)?;
            row.set_item("kept", standing.kept())?;
            row.set_item("blunders", standing.blunders)?;
            row.set_item("missed_wins", standing.missed_wins)?;
            row.set_item("missed_blocks", standing.missed_blocks)?;
        }
        row.set_item("distinct", share.distinct)?;
        row.set_item("share_low", share.interval().map(|[low, _]| low))?;
        row.set_item("share_high", share.interval().map(|[_, high]| high))?;
        if tournament.is_reviewed() {
            for (phase, kept) in standing.kept_by_phase() {
                row.set_item(format!("kept_{phase}"), kept)?;
            }
            // The first two kinds have their columns above.
            for (kind, count) in MistakeKind::ALL.iter().zip(standing.mistakes).skip(2) {
                row.set_item(kind.name(), count)?;
            }
        }
        Ok(row)
    };
    let meeting = |(player, opponent, results): (&str, &str, Results)| {
        let row = PyDict::new(py);
        row.set_item("player", player)?;
        row.set_item("opponent", opponent)?;
        row.set_item("points", results.points())?;
        set_results(&row, "", results).map(|()| row)
    };
    let standings = tournament.standings().into_iter().map(standing).collect::<PyResult<_>>()?;
    Ok((standings, tournament.meetings().map(meeting).collect::<PyResult<_>>()?))
}
