//! Each player's share of the points, with a 95% interval that counts no evidence twice.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

/// The normal distribution has 95% of its weight within so many deviations of its mean.
const Z: f64 = 1.959_963_984_540_054;

/// What the games of one player show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    /// The games that repeat no earlier one between the same players.
    pub distinct: u64,
    samples: u64,
    sum: f64,
    squares: f64,
}

impl Share {
    fn add_sample(&mut self, share: f64) {
        self.samples += 1;
        self.sum += share;
        self.squares += share * share;
    }

    /// The least and the most that the true share may be; `None` if no game has a result.
    ///
    /// As in Agresti and Coull's interval, about two won samples and two lost ones are added, so that
    /// a few like results do not look certain. The variance is that of the samples, since draws and
    /// pairs vary less than single wins do.
    pub fn interval(self) -> Option<[f64; 2]> {
        let (count, added) = (self.samples as f64 + Z * Z, Z * Z / 2.0);
        let mean = (self.sum + added) / count;
        let margin = Z * (((self.squares + added) / count - mean * mean) / count).sqrt();
        (self.samples > 0).then(|| [mean - margin, mean + margin].map(|end| end.clamp(0.0, 1.0)))
    }
}

/// What tells a game from others. A game with no key repeats none, and one with no opening has no pair.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Keys {
    pub(crate) game: Option<u64>,
    pub(crate) opening: Option<u64>,
}

/// One player's part in a game.
#[derive(Clone, Debug)]
struct Part {
    player: usize,
    /// The first part of each game has seat 0.
    seat: usize,
    points: Option<f32>,
    /// With the players mixed in.
    keys: Keys,
}

/// Threads each list their own games, and only the total can tell which are repeats.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shares {
    places: HashMap<String, usize>,
    shares: Vec<Share>,
    listed: Vec<Part>,
    seen: HashSet<u64>,
    /// For a player and an opening, the games that wait for one from the other seat.
    unpaired: HashMap<(usize, u64), VecDeque<(usize, f32)>>,
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Shares {
    fn place(&mut self, name: &str) -> usize {
        self.places.get(name).copied().unwrap_or_else(|| {
            self.places.insert(name.into(), self.shares.len());
            self.shares.push(Share::default());
            self.shares.len() - 1
        })
    }

    /// Lists a game by its players, each with their points if it has a result.
    pub(crate) fn list(&mut self, players: &[(&str, Option<f32>)], keys: Keys) {
        let mut game = DefaultHasher::new();
        players.iter().for_each(|(name, points)| (name, points.map(f32::to_bits)).hash(&mut game));
        let pairing = || players.iter().fold(0, |sum, it| digest(it.0).wrapping_add(sum));
        let keys = Keys {
            game: keys.game.map(|key| key ^ game.finish()),
            opening: keys.opening.map(|key| key ^ pairing()),
        };
        for (seat, &(name, points)) in players.iter().enumerate() {
            let player = self.place(name);
            self.listed.push(Part { player, seat, points, keys });
        }
    }

    /// Counts the games that are listed.
    pub(crate) fn settle(&mut self) {
        let mut is_new = false;
        for Part { player, seat, points, keys } in std::mem::take(&mut self.listed) {
            if seat == 0 {
                is_new = keys.game.is_none_or(|key| self.seen.insert(key));
            }
            self.shares[player].distinct += u64::from(is_new);
            match (points.filter(|_| is_new), keys.opening) {
                (None, _) => {}
                (Some(points), None) => self.shares[player].add_sample(points.into()),
                (Some(points), Some(opening)) => self.pair((player, opening), seat, points),
            }
        }
    }

    fn pair(&mut self, key: (usize, u64), seat: usize, points: f32) {
        let waiting = self.unpaired.entry(key).or_default();
        match waiting.front().copied().filter(|other| other.0 != seat) {
            Some((_, other)) => {
                waiting.pop_front();
                self.shares[key.0].add_sample(f64::from(points + other) / 2.0);
            }
            None => waiting.push_back((seat, points)),
        }
        if waiting.is_empty() {
            self.unpaired.remove(&key);
        }
    }

    /// Counts the games that another has listed.
    pub(crate) fn merge(&mut self, other: Shares) {
        let mut places = vec![0; other.shares.len()];
        other.places.iter().for_each(|(name, &place)| places[place] = self.place(name));
        let own = |part: Part| Part { player: places[part.player], ..part };
        self.listed.extend(other.listed.into_iter().map(own));
        self.settle();
    }

    /// Each player's share. A game whose pair is lacking is a sample by itself.
    pub(crate) fn by_name(&self) -> HashMap<&str, Share> {
        let mut shares = self.shares.clone();
        for (&(player, _), games) in &self.unpaired {
            games.iter().for_each(|&(_, points)| shares[player].add_sample(points.into()));
        }
        self.places.iter().map(|(name, &place)| (name.as_str(), shares[place])).collect()
    }
}

/// A digest of some numbers that is the same in every release, and that a float holds exactly.
pub(crate) fn stable_key(numbers: impl IntoIterator<Item = u64>) -> u64 {
    let mix = |key: u64, number: u64| {
        let product = (key ^ number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ product >> 32
    };
    numbers.into_iter().fold(1 << 63, mix) >> (u64::BITS - f64::MANTISSA_DIGITS)
}
