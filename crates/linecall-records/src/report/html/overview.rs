//! What a page says of a whole run: its tables, and a section for each player.

use std::collections::HashMap;

use linecall::connect::MistakeKind;
use serde::Serialize;

use crate::model::game::Game;
use crate::model::replay::{kind_in_words, shown_name};
use crate::model::shares::Share;
use crate::model::summary::Summary;
use crate::model::tournament::Standing;
use crate::model::words::{capitalised, count};
use crate::report::standings::{Cell, Standings, percentage, results};

/// A cross-table of more players than this could not be read.
const MOST_CROSSED: usize = 40;
/// With this, the size of a page is bounded however many players there are.
const MOST_PLAYERS: usize = 500;

#[derive(Serialize)]
pub(super) struct Tables {
    /// Each with its element's id and its heading.
    standings: Vec<(&'static str, &'static str, Standings)>,
    crossed: Vec<String>,
    cross_table: Vec<Vec<Option<Cell>>>,
    cross_legend: String,
    players: Vec<PlayerSection>,
}

#[derive(Serialize)]
struct PlayerSection {
    name: String,
    sentences: Vec<String>,
    /// For each phase, the share of the moves that kept the result, and of how many.
    phases: Vec<(String, Cell, u64)>,
    /// The most frequent first: its place in [`MistakeKind::ALL`], how many there were, and what one is called.
    mistakes: Vec<(usize, String, &'static str)>,
}

fn section((name, standing, share): (&str, &Standing, Share)) -> PlayerSection {
    let (all, [first, second]) =
        (results(standing.results).0, standing.by_seat.map(|it| results(it).0));
    let mut sentences = vec![format!(
        "Wins-draws-losses in {}: {all}; as player 1, {first}; as player 2, {second}.",
        count(standing.games as usize, "game")
    )];
    sentences.extend(share.interval().map(|ends| {
        let ([low, high], games) = (
            ends.map(|end| percentage(Some(end)).0),
            count(share.distinct as usize, "distinct game"),
        );
        format!("The share of the points lies from {low} to {high} at 95% confidence, by {games}.")
    }));
    let phases =
        standing.kept_by_phase().zip(standing.by_phase).filter(|_| standing.decided_moves > 0);
    let mut mistakes =
        Vec::from_iter(MistakeKind::ALL.into_iter().zip(standing.mistakes).filter(|it| it.1 > 0));
    mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.1));
    let mistake = |(kind, number): (MistakeKind, u64)| {
        let words = kind_in_words(kind);
        (kind as usize, format!("{number} {}", words[usize::from(number > 1)]), words[0])
    };
    PlayerSection {
        name: shown_name(name),
        sentences,
        phases: phases
            .map(|((phase, kept), [moves, _])| (capitalised(phase.into()), percentage(kept), moves))
            .collect(),
        mistakes: mistakes.into_iter().map(mistake).collect(),
    }
}

/// The first rows of a table.
fn bounded(mut standings: Standings) -> Standings {
    if standings.rows.len() > MOST_PLAYERS {
        standings.legend += &format!(" Only the first {MOST_PLAYERS} players are shown.");
        standings.rows.truncate(MOST_PLAYERS);
    }
    standings.rows.iter_mut().for_each(|row| row[0].0 = shown_name(&row[0].0));
    standings
}

/// The rows in the order of the cross-table, and then those that it lacks.
fn in_order(mut standings: Standings, ranked: &[(&str, &Standing, Share)]) -> Standings {
    let ranks = HashMap::<_, _>::from_iter(ranked.iter().map(|player| player.0).zip(0..));
    standings.rows.sort_by_key(|row| ranks.get(&*row[0].0).copied().unwrap_or(usize::MAX));
    standings
}

impl Tables {
    pub(super) fn new(summary: &Summary) -> Tables {
        let (tournament, is_connect) = (summary.tournament(), summary.game() == Game::Connect);
        let ranked = tournament.standings();
        let crossed = Vec::from_iter(ranked.iter().take(MOST_CROSSED).map(|player| player.0));
        let standings = match is_connect {
            true => {
                vec![("standings", "Standings", Standings::of_games(tournament, MOST_PLAYERS + 1))]
            }
            false => vec![
                ("standings", "Standings", in_order(Standings::of_summary(summary), &ranked)),
                ("costs", "What the choices cost", Standings::of_choices(summary)),
            ],
        };
        let row = |one: &&str| {
            crossed.iter().map(|other| tournament.meeting(one, other).map(results)).collect()
        };
        let mut cross_legend = format!(
            "The {} of each row's player against each column's.",
            if is_connect { "wins-draws-losses" } else { "hands won-tied-lost" }
        );
        cross_legend.extend(
            (ranked.len() > MOST_CROSSED)
                .then(|| format!(" Only the first {MOST_CROSSED} players are shown.")),
        );
        Tables {
            standings: standings
                .into_iter()
                .filter(|table| !table.2.rows.is_empty())
                .map(|(id, heading, table)| (id, heading, bounded(table)))
                .collect(),
            cross_table: crossed.iter().map(row).collect(),
            crossed: crossed.iter().map(|name| shown_name(name)).collect(),
            cross_legend,
            players: ranked
                .iter()
                .copied()
                .take(if is_connect { MOST_PLAYERS } else { 0 })
                .map(section)
                .collect(),
        }
    }
}
