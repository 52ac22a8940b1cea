//! The standings as rows of text, for a terminal and for a page.

use serde::Serialize;

use crate::model::costs::Costs;
use crate::model::game::Game;
use crate::model::shares::Share;
use crate::model::summary::Summary;
use crate::model::tournament::{Results, Standing, Tournament};
use crate::model::words::{count, joined, printable};

/// The columns that say how much the games show.
const OF_A_SHARE: [&str; 3] = ["distinct", "share_low", "share_high"];
const OF_GAMES: &str =
    "The share of the points lies from share_low to share_high, at 95% confidence.
That counts a repeated game once, and the two games of an opening as one sample.";
const OF_HANDS: &str =
    "The share of the hands won lies from share_low to share_high, at 95% confidence.
That counts a repeated hand once.";

const OF_CHOICES: &str = "Costs are points for each choice. The expected cost goes by what the seat knew, and ranks the players.
It still credits both sides with sight after the move, and ignores what a choice of tile gives away.";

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

pub(super) fn percentage(share: Option<f64>) -> Cell {
    let shown = share.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share));
    Cell(shown, Some(share.unwrap_or(-1.0)))
}

fn share_cells(share: Share) -> [Cell; 3] {
    let [low, high] = [0, 1].map(|end| percentage(share.interval().map(|ends| ends[end])));
    [number(share.distinct), low, high]
}

fn forfeits(counts: [u64; 4]) -> Cell {
    let causes = ["illegal move", "time-out", "error", "other"];
    let some = counts.into_iter().zip(causes).filter(|(forfeits, _)| *forfeits > 0);
    let words = joined(some.map(|(forfeits, cause)| count(forfeits as usize, cause)), ", ");
    let all = counts.iter().sum::<u64>();
    Cell(if all == 0 { "none".into() } else { words }, Some(all as f64))
}

/// For two players, a line that says whether one is shown to be better.
fn comparison<'a>(shares: impl Iterator<Item = (&'a str, Share)>) -> String {
    let lows = shares.take(3).map(|(name, share)| (name, share.interval().map(|ends| ends[0])));
    match lows.collect::<Vec<_>>()[..] {
        [(one, Some(low)), (other, Some(other_low))] if low.max(other_low) > 0.5 => {
            let [better, worse] = if low > 0.5 { [one, other] } else { [other, one] };
            format!("{} is shown to be better than {}.\n", printable(better), printable(worse))
        }
        [(_, Some(_)), (_, Some(_))] => "Neither player is shown to be better.\n".into(),
        _ => String::new(),
    }
}

impl Standings {
    /// Those of an audit, in the order of the names.
    pub(super) fn of_summary(summary: &Summary) -> Standings {
        let shares = summary.shares.by_name();
        let share = |name: &str| shares.get(name).copied().unwrap_or_default();
        let row = |(name, counts): (&str, &[u64])| {
            let cells = [Cell(name.into(), None)].into_iter();
            cells
                .chain(counts.iter().copied().map(number))
                .chain(share_cells(share(name)))
                .collect()
        };
        Standings {
            headings: [summary.headings(), &OF_A_SHARE].concat(),
            rows: summary.standings().map(row).collect(),
            legend: comparison(summary.standings().map(|(name, _)| (name, share(name))))
                + if summary.game() == Game::Connect { OF_GAMES } else { OF_HANDS },
        }
    }

    /// The players of reviewed hands of dominoes, from the least expected cost.
    pub(super) fn of_choices(summary: &Summary) -> Standings {
        let mut players = Vec::from_iter(&summary.costs);
        players.sort_by(|one, other| {
            one.1.expected().unwrap_or(f64::MAX).total_cmp(&other.1.expected().unwrap_or(f64::MAX))
        });
        let points = |cost: Option<f64>| {
            Cell(cost.map_or("-".into(), |cost| format!("{cost:.2}")), Some(cost.unwrap_or(-1.0)))
        };
        let mut headings = vec![
            "player",
            "choices",
            "expected cost",
            "standard error",
            "errors",
            "cost in hindsight",
        ];
        headings
            .extend(players.iter().any(|player| player.1.missed > 0).then_some("points missed"));
        let row = |(name, costs): (&String, &Costs)| {
            let [expected, error, hindsight] =
                [costs.expected(), costs.standard_error(), costs.hindsight()].map(points);
            let cells = [
                Cell(name.clone(), None),
                number(costs.choices),
                expected,
                error,
                number(costs.errors),
                hindsight,
                number(costs.missed),
            ];
            cells.into_iter().take(headings.len()).collect()
        };
        Standings {
            rows: players.into_iter().map(row).collect(),
            headings,
            legend: OF_CHOICES.into(),
        }
    }

    /// Those of Connect X games, from the most points.
    pub(super) fn of_games(tournament: &Tournament, most_rows: usize) -> Standings {
        let ranked = tournament.standings();
        let mut headings =
            vec!["player", "points", "games", "results", "as player 1", "as player 2", "forfeits"];
        headings.extend(OF_A_SHARE);
        let mut legend =
            comparison(ranked.iter().map(|&(name, _, share)| (name, share))) + OF_GAMES;
        legend += "\nResults are wins-draws-losses.";
        if tournament.is_reviewed() {
            headings.extend(["kept", "blunders", "missed wins", "missed blocks"]);
            legend += "\nKept is the share of decided moves that kept the result, leaving out positions already lost.";
        }
        let row = |(name, standing, share): (&str, &Standing, Share)| {
            let (points, [distinct, low, high]) = (standing.results.points(), share_cells(share));
            let cells = [
                Cell(name.into(), None),
                Cell(points.to_string(), Some(points)),
                number(standing.games),
                results(standing.results),
                results(standing.by_seat[0]),
                results(standing.by_seat[1]),
                forfeits(standing.forfeits),
                distinct,
                low,
                high,
                percentage(standing.kept()),
                number(standing.blunders),
                number(standing.missed_wins),
                number(standing.missed_blocks),
            ];
            cells.into_iter().take(headings.len()).collect()
        };
        Standings { rows: ranked.into_iter().take(most_rows).map(row).collect(), headings, legend }
    }
}
