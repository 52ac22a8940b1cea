//! The search for a single line with nothing to draw. A position is the tiles that are held, the two
//! ends and the turn, and a pass is no position of its own.

use super::order::{Counts, KINDS, Order, kind};
use super::situation::{Effort, Situation};
use super::table::{Key, Table};
use crate::dominoes::score::{Course, LastTile, score};
use crate::dominoes::{Finish, Points, Rules, Tile};

/// With so few tiles, a search is quicker than a look into the table.
const FEW_TILES: u32 = 6;

/// Stands for more bonuses for passes than a hand can earn.
const UNLIMITED: u8 = 63;

/// Who holds which tile; and the ends, the turn and the bonuses that can still be paid.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(Rust, packed(4))]
pub(super) struct LineKey(u64, u32);

impl Key for LineKey {
    #[inline(always)]
    fn hash(&self) -> u64 {
        self.0
            .wrapping_add(u64::from(self.1).wrapping_mul(0xD6E8_FEB8_6659_FD93))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

/// A tile that may be held, by its index.
#[derive(Clone, Copy)]
struct Held {
    tile: Tile,
    numbers: [u8; 2],
    pips: i32,
    /// What it adds to a key while its seat holds it.
    code: u64,
}

pub(super) struct Line {
    rules: Rules,
    pub(super) table: Table<LineKey>,
    tiles: [Held; 64],
    indexes: [u8; 256],
    /// For each number, a bit for each tile that has it.
    suits: [u64; 32],
    counts: [Counts; 32],
    /// Each seat's tiles at the start of the search.
    dealt: [u64; 4],
    /// One less than the number of seats, which is a power of two.
    last_seat: usize,
    orders: [[Order; KINDS]; 4],

    leader: usize,
    /// What a winner's own pips count: 1, 0 or -1.
    own_pips: i32,
    /// The most that a winner gets beside the pips.
    most_bonus: i32,
    /// For each side, how many more bonuses for all passing can be paid.
    payable: [u8; 2],
    start: State,
}

/// What changes with each tile.
#[derive(Clone, Copy, Default)]
struct State {
    /// A bit for each tile that is held.
    held: u64,
    key: u64,
    /// Those of the mover's side, and of the other.
    pips: [i32; 2],
    tiles: u32,
    /// How many each seat holds.
    sizes: Counts,
}

impl Line {
    pub(super) fn new() -> Line {
        Line {
            rules: Rules::default(),
            table: Table::default(),
            tiles: [Held { tile: Tile::of(0, 0), numbers: [0; 2], pips: 0, code: 0 }; 64],
            indexes: [0; 256],
            suits: [0; 32],
            counts: [0; 32],
            dealt: [0; 4],
            last_seat: 0,
            orders: Default::default(),

            leader: 0,
            own_pips: 0,
            most_bonus: 0,
            payable: [0; 2],
            start: State::default(),
        }
    }

    /// Takes the rules, and up to 64 tiles that may be held.
    pub(super) fn set_up(&mut self, rules: &Rules, players: usize, tiles: &[Tile]) {
        (self.rules, self.last_seat, self.suits) = (*rules, players - 1, [0; 32]);
        for (index, &tile) in tiles.iter().enumerate() {
            self.tiles[index] =
                Held { tile, numbers: tile.numbers(), pips: tile.pips() as i32, code: 1 << index };
            self.indexes[usize::from(tile.key)] = index as u8;
            tile.numbers()
                .into_iter()
                .for_each(|number| self.suits[usize::from(number)] |= 1 << index);
        }
        for seat in 0..players {
            self.orders[seat] = std::array::from_fn(|kind| Order::new(seat, players, kind));
        }
        self.own_pips = match rules.points {
            Points::All => 1,
            Points::Opponents => 0,
            Points::Difference => -1,
        };
        self.most_bonus = LastTile { is_capicua: true, is_chuchazo: true }.points(rules, 0) as i32;
    }

    /// Gives the seats their tiles. `code` says what each adds to a key, if the table is to serve other deals too.
    pub(super) fn deal(
        &mut self,
        seat: usize,
        held: &[Vec<Tile>],
        code: impl Fn(Tile, usize) -> Option<u64>,
    ) {
        (self.counts, self.dealt, self.start) = ([0; 32], [0; 4], State::default());

        for (holder, tile) in held
            .iter()
            .enumerate()
            .flat_map(|(holder, tiles)| tiles.iter().map(move |&tile| (holder, tile)))
        {
            let index = usize::from(self.indexes[usize::from(tile.key)]);
            self.tiles[index].code = code(tile, holder).unwrap_or(1 << index);
            self.dealt[holder] |= 1 << index;
            self.count(tile.numbers(), 1 << (16 * holder));
            self.start.held |= 1 << index;
            self.start.key ^= self.tiles[index].code;
            self.start.pips[(holder ^ seat) & 1] += tile.pips() as i32;
            self.start.tiles += 1;
            self.start.sizes += 1 << (16 * holder);
        }
    }

    /// A double counts twice.
    #[inline(always)]
    fn count(&mut self, numbers: [u8; 2], change: u64) {
        for number in numbers {
            let count = &mut self.counts[usize::from(number) % 32];
            *count = count.wrapping_add(change);
        }
    }

    /// As [`Line::search`], for the mover's side once it lays this tile on this number.
    pub(super) fn after(
        &mut self,
        now: &Situation<'_>,
        tile: Tile,
        on: Option<u8>,
        beta: i32,
        effort: &mut Effort<'_>,
    ) -> i32 {
        let (rules, side, index) =
            (self.rules, now.seat & 1, usize::from(self.indexes[usize::from(tile.key)]));
        let [low, high] = tile.numbers();
        let numbers = || now.layout.ends().iter().map(|end| end.number);
        // A lead is as if it were laid on an end that shows one of its numbers, beside another such end.
        let covered = on.unwrap_or(low);
        let kept = numbers().find(|&number| number != covered).unwrap_or(covered);
        let (opened, open) =
            (low + high - covered, self.suits[usize::from(low)] | self.suits[usize::from(high)]);
        let can_follow = |seat: usize| self.dealt[seat & 3] & open & !(1 << index) != 0;
        let is_partner_next = on.is_none()
            && rules.teams
            && self.dealt[now.seat] != 1 << index
            && !can_follow(now.seat + 1)
            && can_follow(now.seat + 2);
        let is_paid =
            (is_partner_next || now.earns_opening_pass()) && rules.opening_pass < now.room[side];
        let gain = if is_paid { rules.opening_pass } else { 0 };
        self.leader = now.leader;
        self.payable = [0, 1].map(|own| {
            let room = now.room[own].saturating_sub(1 + if own == side { gain } else { 0 });
            room.checked_div(rules.all_pass)
                .map_or(0, |bonuses| bonuses.min(UNLIMITED.into()) as u8)
        });
        if on.is_none() && self.dealt[now.seat] == 1 << index {
            // A lead fits no two ends.
            return self.win(&self.start, index, u32::MAX);
        }
        let (start, ends) = (self.start, [covered, kept, opened]);
        gain as i32
            + match rules.all_pass {
                0 => self.lay::<false>(start, now.seat, index, ends, beta - gain as i32, effort),
                _ => self.lay::<true>(start, now.seat, index, ends, beta - gain as i32, effort),
            }
    }

    /// What the mover's side scores by going out with a tile.
    #[inline(always)]
    fn win(&self, state: &State, index: usize, open: u32) -> i32 {
        let held = &self.tiles[index % 64];
        let pips = (state.pips[1] + self.own_pips * (state.pips[0] - held.pips)).max(0);
        if self.most_bonus == 0 {
            return pips;
        }
        LastTile::of(&self.rules, held.tile, open).points(&self.rules, pips as u32) as i32
    }

    /// What the side of the seat that blocked gains.
    fn block(&self, held: u64, seat: usize) -> i32 {
        let pips = self
            .dealt
            .map(|dealt| bits(dealt & held).map(|index| self.tiles[index % 64].pips as u32).sum());
        let course = Course { leader: Some(self.leader), last: seat };
        let result = score(
            &self.rules,
            &pips[..=self.last_seat],
            Finish::Blocked,
            LastTile::default(),
            course,
        );
        result.points as i32 * if result.winner == Some(seat & 1) { 1 } else { -1 }
    }

    /// The most that a side can gain, where it and the other hold so many pips.
    #[inline(always)]
    fn most<const PAYS_PASSES: bool>(
        &self,
        state: &State,
        side: usize,
        [own, other]: [i32; 2],
    ) -> i32 {
        let for_pips = other + own * self.own_pips.max(0) + self.most_bonus;
        if !PAYS_PASSES {
            return for_pips;
        }
        for_pips + self.rules.all_pass as i32 * self.most_passes(state, side)
    }

    /// A seat's last tile earns no bonus for passes.
    #[inline(always)]
    fn most_passes(&self, state: &State, side: usize) -> i32 {
        let tiles = ((state.sizes + (state.sizes >> 32)) >> (16 * side)) as u16 as i32;
        (tiles - (self.last_seat as i32 + 1) / 2).min(self.payable[side & 1].into())
    }

    /// As [`Line::search`], once the mover lays a tile that covers, leaves and opens these numbers.
    #[inline(always)]
    fn lay<const PAYS_PASSES: bool>(
        &mut self,
        before: State,
        seat: usize,
        index: usize,
        [covered, kept, opened]: [u8; 3],
        beta: i32,
        effort: &mut Effort<'_>,
    ) -> i32 {
        let Held { numbers, pips, code, .. } = self.tiles[index % 64];
        let held = before.held ^ 1 << index;
        if held & self.dealt[seat & 3] == 0 {
            return self.win(&before, index, 1 << covered | 1 << kept);
        }
        let fitting =
            held & (self.suits[usize::from(kept) % 32] | self.suits[usize::from(opened) % 32]);
        if fitting == 0 {
            return self.block(held, seat);
        }
        let mut next = (seat + 1) & self.last_seat;
        while fitting & self.dealt[next & 3] == 0 {
            next = (next + 1) & self.last_seat;
        }
        let (side, [own, other]) = (seat & 1, [before.pips[0] - pips, before.pips[1]]);
        let mut state = State {
            held,
            key: before.key ^ code,
            pips: [own, other],
            tiles: before.tiles - 1,
            sizes: before.sizes - (1 << (16 * seat)),
        };
        let is_paid = PAYS_PASSES && next == seat && self.payable[side] > 0;
        let gain = if is_paid { self.rules.all_pass as i32 } else { 0 };
        let most = gain + self.most::<PAYS_PASSES>(&state, side, [own, other]);
        let least = gain - self.most::<PAYS_PASSES>(&state, side ^ 1, [other, own]);

        if most < beta || least >= beta {
            return if most < beta { most } else { least };
        }
        let spent = u8::from(is_paid && self.payable[side] != UNLIMITED);
        self.payable[side] -= spent;
        self.count(numbers, (1u64 << (16 * seat)).wrapping_neg());
        let ends = [kept.min(opened), kept.max(opened)];
        let value = if (next ^ seat) & 1 == 0 {
            gain + self.search::<PAYS_PASSES>(state, next, ends, beta - gain, effort)
        } else {
            state.pips = [other, own];
            -self.search::<PAYS_PASSES>(state, next, ends, 1 - beta, effort)
        };
        self.count(numbers, 1 << (16 * seat));
        self.payable[side] += spent;
        value
    }

    /// What the mover's side gains: at least the result if that is `beta` or more, and else at most it.
    /// The mover can lay a tile. Once the effort is spent, the result means nothing.
    fn search<const PAYS_PASSES: bool>(
        &mut self,
        state: State,
        seat: usize,
        ends: [u8; 2],
        beta: i32,
        effort: &mut Effort<'_>,
    ) -> i32 {
        if !effort.step() {
            return beta;
        }
        let own = state.held & self.dealt[seat & 3];
        let on_low = own & self.suits[usize::from(ends[0]) % 32];
        let on_high =
            if ends[0] == ends[1] { 0 } else { own & self.suits[usize::from(ends[1]) % 32] };
        // A move is its tile's index, and in the lowest bit its end.
        let numbers = |line: &Line, play: usize| {
            let (covered, [low, high]) = (ends[play & 1], line.tiles[(play >> 1) % 64].numbers);
            [covered, ends[!play & 1], low ^ high ^ covered]
        };
        let either = on_low | on_high;
        if either & (either - 1) == 0 && on_low != on_high {
            let play = 2 * either.trailing_zeros() as usize + usize::from(on_low == 0);
            return self.lay::<PAYS_PASSES>(
                state,
                seat,
                play >> 1,
                numbers(self, play),
                beta,
                effort,
            );
        }

        let payable = if PAYS_PASSES {
            u32::from(self.payable[0]) << 6 | u32::from(self.payable[1])
        } else {
            0
        };
        let key = LineKey(
            state.key,
            ((payable << 5 | u32::from(ends[0])) << 5 | u32::from(ends[1])) << 2 | seat as u32,
        );
        let mut entry = (state.tiles > FEW_TILES).then(|| self.table.get(key));
        match entry {
            Some(entry) if entry.lower >= beta => return entry.lower,
            Some(entry) if entry.upper < beta => return entry.upper,
            _ => {}
        }

        // No seat has more than 19 tiles with one number.
        let (mut plays, mut length) = ([0i32; 40], 0);
        let (order, first) = (
            &self.orders[seat & 3][kind(state.tiles, beta)],
            entry.map(|entry| usize::from(entry.best)),
        );
        for (end, tiles) in [on_low, on_high].into_iter().enumerate() {
            for index in bits(tiles) {
                let (play, held) = (2 * index + end, &self.tiles[index % 64]);
                let [covered, kept, opened] = numbers(self, play);
                let count = |number: u8| self.counts[usize::from(number) % 32];
                let merit =
                    order.merit(covered == opened, held.pips, [opened, kept, covered].map(count));
                plays[length] =
                    (if first == Some(play) { 1 << 20 } else { merit }) << 8 | play as i32;
                length += 1;
            }
        }
        let (mut best, mut best_play) = (i32::MIN, 0);
        while length > 0 && best < beta {
            let mut top = 0;
            for place in 1..length {
                top = if plays[place] > plays[top] { place } else { top };
            }
            let play = (plays[top] & 0xFF) as usize;
            length -= 1;
            plays[top] = plays[length];
            let value =
                self.lay::<PAYS_PASSES>(state, seat, play >> 1, numbers(self, play), beta, effort);
            if value > best {
                (best, best_play) = (value, play);
            }
        }
        if let Some(entry) = entry.as_mut().filter(|_| !effort.is_spent) {
            if best >= beta {
                (entry.lower, entry.best) = (best, best_play as u16);
            } else {
                entry.upper = best;
            }
            self.table.put(*entry);
        }
        best
    }
}

/// The index of each bit that is set.
#[inline(always)]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        index
    })
}
