//! Who meets whom in each game. It follows from the settings alone, so ids are the same on any machine.

use linecall_records::limits::MAX_GAMES;
use linecall_records::{PlayOptions, count};

use crate::openings::Opening;

pub(crate) struct Schedule {
    pairings: Vec<[usize; 2]>,
    pub(crate) openings: Vec<Opening>,
    /// A pair is the two games of one opening.
    pairs_of_a_pairing: usize,
    shard: [usize; 2],
}

impl Schedule {
    pub(crate) fn new(
        players: usize,
        openings: Vec<Opening>,
        options: &PlayOptions,
    ) -> Result<Schedule, String> {
        let hosts = 0..if options.is_gauntlet { 1 } else { players };
        let pairings: Vec<_> =
            hosts.flat_map(|one| (one + 1..players).map(move |other| [one, other])).collect();
        let pairs_of_a_pairing = openings.len().saturating_mul(options.rounds);
        if pairs_of_a_pairing.saturating_mul(2 * pairings.len()) > MAX_GAMES {
            return Err(format!("the limit is {MAX_GAMES} games in one tournament"));
        }
        if options.shard[1] > pairs_of_a_pairing * pairings.len() {
            let pairs = count(pairs_of_a_pairing * pairings.len(), "pair");
            return Err(format!("{} shards are too many for {pairs} of games", options.shard[1]));
        }
        Ok(Schedule { pairings, openings, pairs_of_a_pairing, shard: options.shard })
    }

    /// Those of all the shards.
    pub(crate) fn games(&self) -> usize {
        2 * self.pairs_of_a_pairing * self.pairings.len()
    }

    /// The indexes of this shard's games, which are whole pairs.
    pub(crate) fn own_games(&self) -> impl Iterator<Item = usize> + Clone + Send + use<> {
        let [own, all] = self.shard;
        (own..self.games() / 2).step_by(all).flat_map(|pair| [2 * pair, 2 * pair + 1])
    }

    /// Players 1 and 2 of a game, and its opening. One pairing ends before the next begins, so that
    /// few players are loaded at once.
    pub(crate) fn game(&self, index: usize) -> ([usize; 2], &Opening) {
        let mut players = self.pairings[index / 2 / self.pairs_of_a_pairing];
        players.rotate_left(index % 2);
        (players, &self.openings[index / 2 % self.openings.len()])
    }
}
