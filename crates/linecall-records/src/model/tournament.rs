//! How each player did, and against whom.

use std::collections::BTreeMap;

use linecall::connect::MistakeKind;
use serde::{Deserialize, Serialize};

use super::grades::PHASES;
use super::shares::{Keys, Share, Shares};

/// What the standings need of one game. It can be deserialised from the report of a Connect X
/// audit or review.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Played {
    pub(crate) players: Option<Vec<String>>,
    pub(crate) ending: String,
    /// From 1.
    pub(crate) winner: Option<usize>,
    pub(crate) forfeit_cause: Option<String>,
    pub(crate) void: bool,
    /// Who made the first move.
    pub(crate) first: Option<usize>,
    pub(crate) values: Vec<Option<String>>,
    pub(crate) missed_wins: Vec<usize>,
    pub(crate) missed_blocks: Vec<usize>,
    pub(crate) given_moves: Option<usize>,
    pub(crate) game_key: Option<u64>,
    pub(crate) opening_key: Option<u64>,
    pub(crate) mistakes: Vec<NamedMistake>,
    pub(crate) phases: Option<[usize; 2]>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct NamedMistake {
    pub(crate) player: usize,
    pub(crate) kind: String,
}

/// Wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    /// By a line or by forfeit.
    pub wins: u64,
    /// Full boards with no line.
    pub draws: u64,
    /// Forfeits among them.
    pub losses: u64,
}

impl Results {
    fn add(&mut self, other: Results) {
        *self = Results {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        };
    }

    /// One for a win, and a half for a draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

/// One player's totals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Unfinished ones too.
    pub games: u64,
    /// In all of them.
    pub results: Results,
    /// As player 1, and as player 2.
    pub by_seat: [Results; 2],
    /// Games forfeited, by [`Standing::CAUSES`].
    pub forfeits: [u64; 4],
    /// Moves with a value both before and after, from a position that was not lost.
    pub decided_moves: u64,
    /// Those of them that made the result worse.
    pub blunders: u64,
    /// As in a review.
    pub missed_wins: u64,
    /// As in a review.
    pub missed_blocks: u64,
    /// How many there were of each of [`MistakeKind::ALL`].
    pub mistakes: [u64; MistakeKind::ALL.len()],
    /// The decided moves and the blunders of the opening, the middle game and the end.
    pub by_phase: [[u64; 2]; 3],
}

fn share_kept([decided, blunders]: [u64; 2]) -> Option<f64> {
    (decided > 0).then(|| 1.0 - blunders as f64 / decided as f64)
}

impl Standing {
    /// Why a game may be forfeited.
    pub const CAUSES: [&str; 4] = ["illegal_move", "timeout", "error", "unknown"];

    /// The share of the decided moves that kept the result, if there were any.
    pub fn kept(&self) -> Option<f64> {
        share_kept([self.decided_moves, self.blunders])
    }

    /// The same for each phase, by its name.
    pub fn kept_by_phase(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> {
        PHASES.into_iter().zip(self.by_phase.map(share_kept))
    }

    fn add(&mut self, other: &Standing) {
        self.games += other.games;
        self.results.add(other.results);
        self.by_seat.iter_mut().zip(other.by_seat).for_each(|(results, more)| results.add(more));
        self.forfeits.iter_mut().zip(other.forfeits).for_each(|(count, more)| *count += more);
        self.decided_moves += other.decided_moves;
        self.blunders += other.blunders;
        self.missed_wins += other.missed_wins;
        self.missed_blocks += other.missed_blocks;
        let counts = self.mistakes.iter_mut().chain(self.by_phase.as_flattened_mut());
        counts
            .zip(other.mistakes.iter().chain(other.by_phase.as_flattened()))
            .for_each(|(count, more)| *count += more);
    }
}

/// The standings and the cross-table of some games, by their true results.
#[derive(Clone, Debug, Default)]
pub struct Tournament {
    standings: BTreeMap<String, Standing>,
    meetings: BTreeMap<(String, String), Results>,
    shares: Shares,
    is_reviewed: bool,
}

impl Tournament {
    /// Counts a game, unless it is void. Players with no name are `player 1` and `player 2`.
    pub fn add(&mut self, game: &Played) {
        self.add_to_part(game);
        self.shares.settle();
    }

    /// The same in a part that is to be merged into the whole.
    pub(crate) fn add_to_part(&mut self, game: &Played) {
        let unnamed = ["player 1".to_owned(), "player 2".into()];
        let names = if game.void { &[] } else { game.players.as_deref().unwrap_or(&unnamed) };
        let is_drawn = game.winner.is_none() && game.ending == "draw";
        for (name, seat) in names.iter().zip(1..) {
            let against = |other: Option<usize>| Results {
                wins: u64::from(game.winner == Some(seat)),
                draws: u64::from(is_drawn),
                losses: u64::from(game.winner.is_some_and(|winner| {
                    winner != seat && other.is_none_or(|other| other == winner)
                })),
            };
            let mut standing = Standing { games: 1, results: against(None), ..game.moves_of(seat) };
            standing
                .by_seat
                .get_mut(seat - 1)
                .into_iter()
                .for_each(|results| *results = against(None));
            let cause = Standing::CAUSES
                .iter()
                .position(|&cause| game.forfeit_cause.as_deref() == Some(cause));
            standing.forfeits[cause.unwrap_or(3)] =
                if game.ending == "forfeit" { standing.results.losses } else { 0 };
            self.standings.entry(name.clone()).or_default().add(&standing);
            for (opponent, other) in names.iter().zip(1..).filter(|&(_, other)| other != seat) {
                self.meetings
                    .entry((name.clone(), opponent.clone()))
                    .or_default()
                    .add(against(Some(other)));
            }
        }
        let points = |seat| match game.winner {
            Some(winner) => Some(f32::from(winner == seat)),
            None => is_drawn.then_some(0.5),
        };
        let players: Vec<_> = names.iter().zip(1..).map(|it| (&**it.0, points(it.1))).collect();
        self.shares.list(&players, Keys { game: game.game_key, opening: game.opening_key });
        self.is_reviewed |= !game.values.is_empty();
    }

    pub(crate) fn merge(&mut self, other: Tournament) {
        other
            .standings
            .into_iter()
            .for_each(|(name, more)| self.standings.entry(name).or_default().add(&more));
        other
            .meetings
            .into_iter()
            .for_each(|(pair, more)| self.meetings.entry(pair).or_default().add(more));
        self.shares.merge(other.shares);
        self.is_reviewed |= other.is_reviewed;
    }

    /// The players by points, and of equals by name.
    pub fn standings(&self) -> Vec<(&str, &Standing, Share)> {
        let (shares, standings) = (self.shares.by_name(), self.standings.iter());
        let mut ranked: Vec<_> =
            standings.map(|(name, standing)| (&**name, standing, shares[&**name])).collect();
        ranked.sort_by(|one, other| other.1.results.points().total_cmp(&one.1.results.points()));
        ranked
    }

    /// How a player did against another, if they met.
    pub fn meeting(&self, player: &str, opponent: &str) -> Option<Results> {
        self.meetings.get(&(player.into(), opponent.into())).copied()
    }

    /// Each player, each opponent that they met, and how the player did; in the order of their names.
    pub fn meetings(&self) -> impl Iterator<Item = (&str, &str, Results)> {
        self.meetings
            .iter()
            .map(|((player, opponent), &results)| (player.as_str(), opponent.as_str(), results))
    }

    /// Whether it has what reviews say of the moves.
    pub fn is_reviewed(&self) -> bool {
        self.is_reviewed
    }
}

impl Played {
    /// What a review says of the moves of one seat.
    fn moves_of(&self, seat: usize) -> Standing {
        let is_own = |index: usize| index.is_multiple_of(2) == (self.first.unwrap_or(1) == seat);
        let own = |moves: &[usize]| moves.iter().filter(|&&index| is_own(index)).count() as u64;
        let lost = if seat == 1 { "second" } else { "first" };
        let mut standing = Standing {
            missed_wins: own(&self.missed_wins),
            missed_blocks: own(&self.missed_blocks),
            mistakes: MistakeKind::ALL.map(|kind| {
                self.mistakes
                    .iter()
                    .filter(|it| it.player == seat && it.kind == kind.name())
                    .count() as u64
            }),
            ..Standing::default()
        };
        let chosen = self.values.windows(2).enumerate().skip(self.given_moves.unwrap_or(0));
        for (index, pair) in chosen.filter(|&(index, _)| is_own(index)) {
            if let [Some(before), Some(after)] = pair
                && before != lost
            {
                standing.decided_moves += 1;
                standing.blunders += u64::from(before != after);
                if let Some(starts) = self.phases {
                    let phase =
                        &mut standing.by_phase[starts.partition_point(|&start| start <= index)];
                    *phase = [phase[0] + 1, phase[1] + u64::from(before != after)];
                }
            }
        }
        standing
    }
}
