//! The standings as rows of text, for a terminal and for a page.

use serde::Serialize;

use crate::model::summary::Summary;
use crate::model::tournament::{Results, Standing, Tournament};

/// What is shown, and the number that it sorts by if it is no name.
#[derive(Serialize)]
pub(super) struct Cell(pub(super) String, Option<f64>);

#[derive(Serialize)]
pub(super) struct Standings {
    pub(super) headings: Vec<&'static str>,
    pub(super) rows: Vec<Vec<Cell>>,
    /// What the headings do not say.
    pub(super) legend: String,
}

fn number(count: u64) -> Cell {
    Cell(count.to_string(), Some(count as f64))
}

pub(super) fn results(results: Results) -> Cell {
    Cell(format!("{}-{}-{}", results.wins, results.draws, results.losses), Some(results.points()))
}

impl Standings {
    /// Those of an audit, in the order of the names.
    pub(super) fn of_summary(summary: &Summary) -> Standings {
        let row = |(name, counts): (&str, &[u64])| {
            [Cell(name.into(), None)]
                .into_iter()
                .chain(counts.iter().copied().map(number))
                .collect()
        };
        Standings {
            headings: summary.headings().into(),
            rows: summary.standings().map(row).collect(),
            legend: String::new(),
        }
    }

    /// Those of Connect X games, by points.
    pub(super) fn of_games(tournament: &Tournament) -> Standings {
        let is_review = tournament.decided().1 > 0;
        let mut headings =
            vec!["player", "points", "games", "results", "as player 1", "as player 2", "forfeits"];
        let mut legend = "Results are wins-draws-losses. Forfeits are by illegal move/time-out/error/unknown cause.".to_owned();
        if is_review {
            headings.extend(["kept", "blunders", "missed wins", "missed blocks"]);
            legend += "\nKept is the share of decided moves that kept the result, leaving out positions already lost.";
        }
        let row = |(name, standing): (&str, &Standing)| {
            let (points, forfeits) = (standing.results.points(), standing.forfeits);
            let cells = [
                Cell(name.into(), None),
                Cell(points.to_string(), Some(points)),
                number(standing.games),
                results(standing.results),
                results(standing.by_seat[0]),
                results(standing.by_seat[1]),
                Cell(
                    forfeits.map(|count| count.to_string()).join("/"),
                    Some(forfeits.iter().sum::<u64>() as f64),
                ),
                standing.kept().map_or(Cell("-".into(), Some(-1.0)), |kept| {
                    Cell(format!("{:.1}%", 100.0 * kept), Some(kept))
                }),
                number(standing.blunders),
                number(standing.missed_wins),
                number(standing.missed_blocks),
            ];
            cells.into_iter().take(headings.len()).collect()
        };
        Standings { rows: tournament.standings().into_iter().map(row).collect(), headings, legend }
    }
}
