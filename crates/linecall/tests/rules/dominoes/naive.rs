//! A referee that lays real tiles side by side, tries every end, and merges nothing.

use fastrand::Rng;
use linecall::dominoes::*;

/// A tile on the table, with the tiles that touch it and the number at which each does.
#[derive(Clone)]
struct Bone {
    tile: Tile,
    is_spinner: bool,
    touching: Vec<u8>,
}

#[derive(Clone)]
pub(super) struct Naive {
    pub(super) rules: Rules,
    pub(super) held: Vec<Vec<Tile>>,
    pub(super) boneyard: Vec<Tile>,
    table: Vec<Bone>,
    pub(super) turn: Option<usize>,
    pub(super) counts: Vec<Option<u32>>,
    pub(super) scored: Vec<u32>,
    /// What the last tile earned.
    bonus: u32,
    /// The seat of each tile on the table, and how many have passed since the last.
    layers: Vec<usize>,
    passes: usize,
    pub(super) stakes: Stakes,
}

/// What a match adds to a hand: its bonus, and what each side lacks of the target.
#[derive(Clone, Default)]
pub(super) struct Stakes {
    pub(super) bonus: u32,
    pub(super) lacking: Vec<u32>,
}

/// How a hand ended: the seat that went out, the winning side, and its points.
pub(super) type End = (Option<usize>, Option<usize>, u32);

impl Naive {
    pub(super) fn new(rules: Rules, held: &[Vec<Tile>]) -> Naive {
        let boneyard = rules.set.tiles().filter(|tile| !held.concat().contains(tile)).collect();
        let scored = vec![0; if rules.teams { 2 } else { held.len() }];
        Naive {
            rules,
            held: held.into(),
            boneyard,
            table: Vec::new(),
            turn: None,
            counts: Vec::new(),
            scored,
            bonus: 0,
            layers: Vec::new(),
            passes: 0,
            stakes: Stakes::default(),
        }
    }

    pub(super) fn side(&self, seat: usize) -> usize {
        seat % self.scored.len()
    }

    /// Each place where a tile can go: a tile of the table, and its number.
    fn places(&self) -> Vec<(usize, u8)> {
        let free = |(index, bone): (usize, &Bone)| {
            let [low, high] = bone.tile.numbers();
            let room = if bone.is_spinner { 4 } else { 2 };
            let numbers = match low == high {
                true => vec![low; usize::from(bone.touching.len() < room)],
                false => [low, high]
                    .into_iter()
                    .filter(|number| !bone.touching.contains(number))
                    .collect(),
            };
            numbers.into_iter().map(move |number| (index, number))
        };
        self.table.iter().enumerate().flat_map(free).collect()
    }

    fn count(&self) -> u32 {
        let worth = |(index, number): (usize, u8)| match &self.table[index] {
            bone if !bone.tile.is_double() => number,
            bone if bone.touching.len() < 2 => 2 * number,
            _ => 0,
        };
        self.places().into_iter().map(worth).map(u32::from).sum()
    }

    pub(super) fn can_play(&self, seat: usize) -> bool {
        self.table.is_empty()
            || self.held[seat]
                .iter()
                .any(|tile| self.places().iter().any(|place| tile.numbers().contains(&place.1)))
    }

    /// How many tiles that are not on the table would fit it.
    pub(super) fn fitting(&self) -> usize {
        let fits = |tile: &&Tile| self.places().iter().any(|end| tile.numbers().contains(&end.1));
        self.held.iter().flatten().chain(&self.boneyard).filter(fits).count()
    }

    pub(super) fn can_draw(&self) -> bool {
        self.rules.drawing && self.boneyard.len() > self.rules.reserve
    }

    pub(super) fn end(&self) -> Option<End> {
        let out = self.held.iter().position(Vec::is_empty);
        if out.is_none()
            && (self.can_draw() || (0..self.held.len()).any(|seat| self.can_play(seat)))
        {
            return None;
        }
        let mut pips = vec![0; self.scored.len()];
        self.held.iter().enumerate().for_each(|(seat, tiles)| {
            pips[self.side(seat)] += tiles.iter().map(|tile| tile.pips()).sum::<u32>()
        });
        let last = *self.layers.last()?;
        let weight = |seat: usize| match self.rules.block_winner {
            BlockWinner::Rival if seat != last && seat != (last + 1) % self.held.len() => 9999,
            BlockWinner::Rival => self.held[seat].iter().map(|tile| tile.pips()).sum(),
            BlockWinner::Individual => self.held[seat].iter().map(|tile| tile.pips()).sum(),
            _ => pips[self.side(seat)],
        };
        let seats = 0..self.held.len();
        let is_lowest = |seat: usize| seats.clone().all(|other| weight(seat) <= weight(other));
        let lowest: Vec<_> = (0..pips.len())
            .filter(|&side| seats.clone().any(|seat| self.side(seat) == side && is_lowest(seat)))
            .collect();
        let winner = out
            .map(|seat| self.side(seat))
            .or((lowest.len() == 1).then_some(lowest[0]))
            .or(match self.rules.block_tie {
                BlockTie::Leader => {
                    Some(self.side(self.layers[0])).filter(|side| lowest.contains(side))
                }
                BlockTie::Blocker => Some(self.side(last)).filter(|side| lowest.contains(side)),
                _ => None,
            });
        let all: u32 = pips.iter().sum();
        let points = winner.map_or(0, |side| match self.rules.points {
            Points::All => all,
            Points::Difference => all.saturating_sub(2 * pips[side]),
            _ => all - pips[side],
        });
        let points = match self.rules.fives {
            Some(_) => (points as f64 / 5.0).round() as u32 * self.five(),
            None => points + self.bonus,
        };
        Some((out, winner, points + winner.map_or(0, |_| self.stakes.bonus)))
    }

    fn five(&self) -> u32 {
        if self.rules.fives_unit == FivesUnit::Five { 1 } else { 5 }
    }

    fn pay_for_passes(&mut self, seat: usize, bonus: u32) {
        let side = self.side(seat);
        if self.rules.fives.is_none()
            && self
                .stakes
                .lacking
                .get(side)
                .is_none_or(|&lacking| self.scored[side] + bonus < lacking)
        {
            self.scored[side] += bonus;
        }
    }

    fn pass(&mut self) {
        self.passes += 1;
        if let Some(&last) = self.layers.last().filter(|_| self.passes + 1 == self.held.len()) {
            self.pay_for_passes(last, self.rules.all_pass);
        }
    }

    /// The table after each way of making a move. There is none if it is illegal.
    pub(super) fn after(&self, step: Step) -> Vec<Naive> {
        let (mut next, seat, seats) = (self.clone(), step.seat, self.held.len());
        while next.turn.is_some_and(|turn| turn != seat && !self.can_play(turn) && !self.can_draw())
            && seat < seats
        {
            next.turn = next.turn.map(|turn| (turn + 1) % seats);
            next.pass();
        }
        if self.end().is_some() || seat >= seats || next.turn.is_some_and(|turn| turn != seat) {
            return Vec::new();
        }
        next.turn = Some((seat + 1) % seats);
        let Deed::Play(tile, on) = step.deed else {
            next.counts.push(None);
            let is_legal = match step.deed {
                Deed::Draw(Some(tile)) => {
                    next.boneyard.retain(|&other| other != tile);
                    next.held[seat].push(tile);
                    next.turn = Some(seat);
                    self.can_draw() && self.boneyard.contains(&tile)
                }
                _ => {
                    next.pass();
                    !self.can_draw()
                }
            };
            return Vec::from_iter((is_legal && !self.can_play(seat)).then_some(next));
        };
        next.held[seat].retain(|&other| other != tile);
        let fits = |place: &(usize, u8)| tile.numbers().contains(&place.1);
        let fits_both_ends = !self.table.is_empty() && self.places().iter().all(fits);
        let is_of_kind = match self.rules.capicua_kind {
            CapicuaKind::NoDouble => !tile.is_double(),
            CapicuaKind::DifferentEnds => {
                self.places().iter().any(|place| place.1 != self.places()[0].1)
            }
            _ => true,
        };
        if next.held[seat].is_empty() {
            next.bonus = u32::from(is_of_kind && fits_both_ends) * self.rules.capicua
                + u32::from(tile.pips() == 0) * self.rules.chuchazo;
        }
        if self.rules.teams && self.table.len() == 1 && next.passes == 1 {
            next.pay_for_passes(seat, self.rules.opening_pass);
        }
        next.layers.push(seat);
        next.passes = 0;
        let is_named = |&(index, number): &(usize, u8)| {
            on.is_none_or(|on| [On::Number(number), On::Tile(self.table[index].tile)].contains(&on))
        };
        let mut places: Vec<_> =
            self.places().into_iter().filter(fits).filter(is_named).map(Some).collect();
        let may_open = on.is_none_or(|on| tile.numbers().map(On::Number).contains(&on));
        places.extend((self.table.is_empty() && may_open).then_some(None));
        let is_spinner = match self.rules.fives {
            Some(Fives::FiveUp) => true,
            Some(Fives::AllFives) => self.table.iter().all(|bone| !bone.tile.is_double()),
            _ => false,
        };
        let lay = |place: Option<(usize, u8)>| {
            let mut next = next.clone();
            place.into_iter().for_each(|(index, number)| next.table[index].touching.push(number));
            next.table.push(Bone {
                tile,
                is_spinner,
                touching: Vec::from_iter(place.map(|place| place.1)),
            });
            next.counts.push(Some(next.count()));
            next.scored[self.side(seat)] += next.last_score();
            next
        };
        places.into_iter().filter(|_| self.held[seat].contains(&tile)).map(lay).collect()
    }

    pub(super) fn last_score(&self) -> u32 {
        self.counts
            .last()
            .copied()
            .flatten()
            .filter(|count| count % 5 == 0 && self.rules.fives.is_some())
            .map_or(0, |count| count / 5 * self.five())
    }

    pub(super) fn totals(&self) -> Vec<Option<u32>> {
        let points = |side| self.end().filter(|end| end.1 == Some(side)).map_or(0, |end| end.2);
        (0..self.scored.len()).map(|side| Some(self.scored[side] + points(side))).collect()
    }

    /// Every legal move of a seat, with each play naming the tile that it touches.
    pub(super) fn moves(&self, seat: usize) -> Vec<Step> {
        let ons: Vec<_> = self
            .table
            .iter()
            .map(|bone| Some(On::Tile(bone.tile)))
            .chain(self.table.is_empty().then_some(None))
            .collect();
        let plays = self.held[seat]
            .iter()
            .flat_map(|&tile| ons.iter().map(move |&on| Deed::Play(tile, on)));
        let deeds = plays
            .chain(self.boneyard.iter().map(|&tile| Deed::Draw(Some(tile))))
            .chain([Deed::Pass]);
        deeds
            .map(|deed| Step::new(seat, deed))
            .filter(|&step| !self.after(step).is_empty())
            .collect()
    }
}

pub(super) fn presets() -> impl Iterator<Item = Rules> {
    let of_fives = Fives::ALL.iter().map(|&fives| fives.into());
    Preset::ALL.iter().map(|&preset| preset.into()).chain(of_fives)
}

/// Every preset, with each number of players that it is for, and some other settings.
pub(super) fn tables() -> Vec<(Rules, usize)> {
    let variants = |rules: Rules| match rules.teams {
        true => vec![
            (rules, 4),
            (rules.with(Setting::Points(Points::All)).with(Setting::Capicua(25)), 4),
        ],
        false => vec![
            (rules, 2),
            (rules.with(Setting::Reserve(2)), 3),
            (rules.with(Setting::Teams(true)), 4),
        ],
    };
    presets().flat_map(variants).collect()
}

/// Those at which a hand scores in a match as it does alone. `FairMatch` plays at the others too.
pub(super) fn plain_tables() -> Vec<(Rules, usize)> {
    tables()
        .into_iter()
        .filter(|(rules, _)| !rules.pays_passes() && rules.hand_bonuses[0] == 0)
        .collect()
}

/// A random hand with everything written down, and the table after each number of its moves.
pub(super) fn random_hand(
    rng: &mut Rng,
    rules: Rules,
    players: usize,
    leader: usize,
) -> (RoundRecord, Vec<Naive>) {
    random_hand_for(rng, rules, players, leader, Stakes::default())
}

pub(super) fn random_hand_for(
    rng: &mut Rng,
    rules: Rules,
    players: usize,
    leader: usize,
    stakes: Stakes,
) -> (RoundRecord, Vec<Naive>) {
    let mut tiles: Vec<_> = rules.set.tiles().collect();
    rng.shuffle(&mut tiles);
    let hands: Vec<_> =
        tiles.chunks(rules.tiles_each(players)).take(players).map(<[_]>::to_vec).collect();
    let (mut tables, mut record) = (
        vec![Naive { stakes, ..Naive::new(rules, &hands) }],
        RoundRecord::new(rules, players, Vec::new()).dealt(hands),
    );
    loop {
        let table = tables.last().unwrap();
        if let Some((_, winner, points)) = table.end() {
            record.claim = Claim { winner: Some(winner), points: Some(points.into()) };
            return (record, tables);
        }
        let mut step = if table.turn.is_none() && rules.opener == Opener::HighestDouble {
            let rank = |tile: &Tile| (tile.is_double(), tile.pips(), tile.numbers()[1]);
            let tile = table.held.concat().into_iter().max_by_key(rank).unwrap();
            let seat = table.held.iter().position(|held| held.contains(&tile)).unwrap();
            Step::new(seat, Deed::Play(tile, None))
        } else {
            rng.choice(table.moves(table.turn.unwrap_or(leader))).unwrap()
        };
        let after = table.after(step).remove(0);
        step.score = rules.fives.map(|_| after.last_score().into());
        record.moves.push(step);
        tables.push(after);
    }
}

/// Leaves out passes, some ends and some claims.
pub(super) fn abridge(rng: &mut Rng, record: &mut RoundRecord) {
    record.moves.retain(|step| step.deed != Deed::Pass || rng.bool());
    let keeps_scores = rng.bool();
    for step in &mut record.moves {
        if let Deed::Play(tile, on) = &mut step.deed
            && let Some(On::Tile(touched)) = *on
        {
            let number =
                touched.numbers().into_iter().find(|number| tile.numbers().contains(number));
            *on = [*on, *on, number.map(On::Number), None][rng.usize(..4)];
        }
        step.score = step.score.filter(|_| keeps_scores);
    }
    record.claim = if rng.bool() { record.claim } else { Claim::default() };
}
