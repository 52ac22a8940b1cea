//! The transposition table: the bounds that searches have proved, shared without locks.
//!
//! An entry identifies its position exactly, so no collision can give a wrong score. The table has
//! tiers of growing size, and moves to the next when one fills: a small job then stays in the
//! processor's cache, and touches little memory. Positions near the end go to a small local table,
//! one for each thread, since threads that shared it would keep evicting each other's cache lines.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

use super::memory::Memory;

/// The first tier, which is also the least memory that a table takes.
pub(super) const LEAST_BYTES: usize = 1 << 20;
const LEAST_WORDS: usize = LEAST_BYTES / 8;

/// How many times as large each tier is as the one before, but for the last.
const GROWTH: usize = 16;

/// The bits of a key that a narrow entry holds. Its bucket's place gives the others.
const STORED_BITS: u32 = 40;

/// A key of up to so many bits has narrow entries, two to a bucket of two words. The first tier has
/// 2¹⁶ buckets.
pub(super) const NARROW_KEY_BITS: u32 = STORED_BITS + 16;

/// A wider key has a bucket of eight words under a seqlock: a version and a packed entry, three
/// keys of two words each, and two more packed entries.
const WIDE_WORDS: usize = 8;

/// An odd number, so that multiplying by it only permutes the keys.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// What is known of a position: its bounds, its best move's lane, and the logarithm of the work that
/// found them. That is never 0, so no entry looks empty.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry {
    pub(super) lower: i32,
    pub(super) upper: i32,
    pub(super) lane: usize,
    pub(super) work: u32,
}

impl Entry {
    /// A lane that no position has.
    pub(super) const NO_LANE: usize = 127;

    /// The bound that says whether the score is at least `beta`, if one does.
    #[inline(always)]
    pub(super) fn bound(self, beta: i32) -> Option<i32> {
        if self.lower >= beta {
            Some(self.lower)
        } else {
            (self.upper < beta).then_some(self.upper)
        }
    }

    /// `SCORE` and `LANE` are the widths of those fields, and the work has the lowest five bits.
    #[inline(always)]
    fn pack<const SCORE: u32, const LANE: u32>(self) -> u64 {
        let score = |score: i32| score as u64 & ((1 << SCORE) - 1);
        ((score(self.lower) << SCORE | score(self.upper)) << LANE
            | self.lane as u64 & ((1 << LANE) - 1))
            << 5
            | u64::from(self.work)
    }

    #[inline(always)]
    fn unpack<const SCORE: u32, const LANE: u32>(bits: u64) -> Entry {
        let score = |above: u32| ((bits << (64 - SCORE - above)) as i64 >> (64 - SCORE)) as i32;
        let lane = (bits >> 5) as usize & ((1 << LANE) - 1);
        Entry { lower: score(5 + LANE + SCORE), upper: score(5 + LANE), lane, work: work_of(bits) }
    }
}

#[inline(always)]
fn work_of(bits: u64) -> u32 {
    bits as u32 & 31
}

pub(super) struct TranspositionTable {
    memory: Memory,
    is_narrow: bool,
    /// Where each tier's words begin, and where the last one's end. The spare local tables come
    /// before them.
    bounds: Vec<usize>,
    tier: AtomicUsize,
    /// How many entries have been stored, as far as the searches have said.
    stored: AtomicUsize,
    /// A bit for each local table that is in use. Local table 0 is the first tier.
    taken_local_tables: AtomicU64,
    /// The highest local table that may hold an entry.
    last_local_table: AtomicUsize,
}

/// One search's table of the positions near the end, which stays in its processor's cache.
pub(super) struct LocalTable<'a> {
    table: &'a TranspositionTable,
    /// Its bit in `taken_local_tables`; 0 if all were taken, and it shares the first.
    bit: u64,
    pub(super) tier: Tier<'a>,
}

impl Drop for LocalTable<'_> {
    fn drop(&mut self) {
        self.table.taken_local_tables.fetch_and(!self.bit, Relaxed);
    }
}

impl TranspositionTable {
    /// It takes less than `bytes` if the system will not give so much, and `None` if not even the least.
    pub(super) fn new(is_narrow: bool, bytes: usize, threads: usize) -> Option<TranspositionTable> {
        let mut sizes = std::iter::successors(Some(bytes.max(LEAST_BYTES)), |&size| {
            (size > LEAST_BYTES).then(|| LEAST_BYTES.max(size / 2))
        });
        let (memory, spare_local_tables) = sizes.find_map(|size| {
            let units = size / LEAST_BYTES;
            let spare_local_tables = threads.saturating_sub(1).min(units / 4).min(63);
            let memory =
                Memory::zeroed(units * LEAST_BYTES, (spare_local_tables + 1) * LEAST_BYTES)?;
            Some((memory, spare_local_tables))
        })?;
        let (words, mut bounds, mut tier) =
            (memory.words().len(), vec![spare_local_tables * LEAST_WORDS], LEAST_WORDS);
        while bounds.len() < 3 && bounds[0] + 6 * tier <= words {
            bounds.push(bounds[bounds.len() - 1] + tier);
            tier *= GROWTH;
        }
        bounds.push(words);
        Some(TranspositionTable {
            memory,
            is_narrow,
            bounds,
            tier: AtomicUsize::new(0),
            stored: AtomicUsize::new(0),
            taken_local_tables: AtomicU64::new(0),
            last_local_table: AtomicUsize::new(0),
        })
    }

    fn view(&self, tier: usize) -> Tier<'_> {
        Tier {
            words: &self.memory.words()[self.bounds[tier]..self.bounds[tier + 1]],
            is_narrow: self.is_narrow,
        }
    }

    /// Takes the first local table that is free.
    pub(super) fn local_table(&self) -> LocalTable<'_> {
        let first_free = |taken: u64| {
            Some(taken.trailing_ones() as usize)
                .filter(|local| local * LEAST_WORDS <= self.bounds[0])
        };
        let take = |taken: u64| first_free(taken).map(|local| taken | 1 << local);
        let local =
            self.taken_local_tables.fetch_update(Relaxed, Relaxed, take).ok().and_then(first_free);
        let mut tier = self.view(0);
        if let Some(spare @ 1..) = local {
            self.last_local_table.fetch_max(spare, Relaxed);
            tier.words = &self.memory.words()[self.local_table_start(spare)..][..LEAST_WORDS];
        }
        LocalTable { table: self, bit: local.map_or(0, |local| 1 << local), tier }
    }

    fn local_table_start(&self, local: usize) -> usize {
        self.bounds[0] - local * LEAST_WORDS
    }

    /// The tier to use from now on, after so many more entries were stored.
    pub(super) fn tier(&self, stored: usize) -> Tier<'_> {
        let tier = self.tier.load(Relaxed);
        // A 32-bit count can wrap, but only long after the last tier is reached.
        let stored = self.stored.fetch_add(stored, Relaxed).wrapping_add(stored);
        let (old, is_last) = (self.view(tier), tier + 2 == self.bounds.len());
        let entries = if old.is_narrow { old.words.len() } else { old.words.len() / 3 };
        // The first tier also holds the positions near the end, which are not counted.
        let room = if tier == 0 { entries / 4 } else { entries };
        // Other threads may go on with the old tier for a while, which costs only what they store there.
        if !is_last
            && stored > room
            && self.tier.compare_exchange(tier, tier + 1, Relaxed, Relaxed).is_ok()
        {
            old.copy_to(self.view(tier + 1));
        }
        self.view(self.tier.load(Relaxed))
    }

    /// Forgets everything, and keeps the memory.
    pub(super) fn clear(&mut self) {
        let used = self.bounds[std::mem::take(self.tier.get_mut()) + 1];
        let last_local_table = std::mem::take(self.last_local_table.get_mut());
        self.memory.words()[self.local_table_start(last_local_table)..used]
            .iter()
            .for_each(|word| word.store(0, Relaxed));
        *self.stored.get_mut() = 0;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tier<'a> {
    words: &'a [AtomicU64],
    is_narrow: bool,
}

/// The place of one position in a tier.
#[derive(Clone, Copy)]
pub(super) enum Slot<'a> {
    /// The bucket, and the stored bits of the key, at the top of a word.
    Narrow(&'a [AtomicU64; 2], u64),
    Wide(&'a [AtomicU64; WIDE_WORDS], [u64; 2]),
}

impl<'a> Tier<'a> {
    /// `NARROW` must be what the table was made for.
    #[inline(always)]
    pub(super) fn slot<const NARROW: bool>(self, key: u128) -> Slot<'a> {
        if NARROW {
            return self.narrow_slot((key as u64).wrapping_mul(MIXER << (64 - NARROW_KEY_BITS)));
        }
        let (key, buckets) = ([key as u64, (key >> 64) as u64], self.words.as_chunks().0);
        Slot::Wide(
            &buckets[scaled(
                (key[0] ^ key[1].wrapping_mul(MIXER).rotate_left(32)).wrapping_mul(MIXER),
                buckets.len(),
            )],
            key,
        )
    }

    /// Mixed keys in one bucket differ by less than 2⁴⁰, so their lowest 40 bits tell them apart.
    #[inline(always)]
    fn narrow_slot(self, mixed_at_top: u64) -> Slot<'a> {
        let buckets = self.words.as_chunks().0;
        Slot::Narrow(
            &buckets[scaled(mixed_at_top, buckets.len())],
            mixed_at_top << (NARROW_KEY_BITS - STORED_BITS),
        )
    }

    fn copy_to(self, larger: Tier<'_>) {
        if !self.is_narrow {
            for (key, bits) in self
                .words
                .as_chunks()
                .0
                .iter()
                .filter_map(read_wide)
                .flatten()
                .filter(|entry| entry.1 != 0)
            {
                larger
                    .slot::<false>(u128::from(key[1]) << 64 | u128::from(key[0]))
                    .store(Entry::unpack::<8, 7>(bits));
            }
            return;
        }
        let buckets = (self.words.len() / 2) as u128;
        for (index, bits) in self
            .words
            .iter()
            .map(|word| word.load(Relaxed))
            .enumerate()
            .filter(|entry| entry.1 != 0)
        {
            let least = ((index as u128 / 2) << NARROW_KEY_BITS).div_ceil(buckets) as u64;
            let mixed = least
                + ((bits >> (64 - STORED_BITS)).wrapping_sub(least) & ((1 << STORED_BITS) - 1));
            larger.narrow_slot(mixed << (64 - NARROW_KEY_BITS)).store(Entry::unpack::<7, 5>(bits));
        }
    }
}

/// A hash as a fraction of `length`.
#[inline(always)]
fn scaled(hash: u64, length: usize) -> usize {
    let length = length as u64;
    match usize::BITS {
        // The same product, where one of 128 bits would be a call.
        32 => (((hash >> 32) * length + (((hash & 0xFFFF_FFFF) * length) >> 32)) >> 32) as usize,
        _ => ((u128::from(hash) * u128::from(length)) >> 64) as usize,
    }
}

/// The reading side of the seqlock: a wide bucket's keys and packed entries, or `None` if it was
/// being written. Its version is odd during a write.
#[inline(always)]
fn read_wide(bucket: &[AtomicU64; WIDE_WORDS]) -> Option<[([u64; 2], u64); 3]> {
    let first = bucket[0].load(Acquire);
    let word = |index: usize| bucket[index].load(Relaxed);
    let last = word(7);
    let entries = [
        ([word(1), word(2)], first >> 32),
        ([word(3), word(4)], last & 0xFFFF_FFFF),
        ([word(5), word(6)], last >> 32),
    ];
    fence(Acquire);
    (first & 1 == 0 && word(0) == first).then_some(entries)
}

impl<'a> Slot<'a> {
    #[inline(always)]
    pub(super) fn first_word(self) -> &'a AtomicU64 {
        match self {
            Slot::Narrow(bucket, _) => &bucket[0],
            Slot::Wide(bucket, _) => &bucket[0],
        }
    }

    #[inline(always)]
    pub(super) fn load(self) -> Option<Entry> {
        match self {
            Slot::Narrow([first, second], tag) => {
                let (first, second) = (first.load(Relaxed), second.load(Relaxed));
                let bits = std::hint::select_unpredictable(has_tag(first, tag), first, second);
                (has_tag(bits, tag) && bits != 0).then(|| Entry::unpack::<7, 5>(bits))
            }
            Slot::Wide(bucket, key) => {
                let mut found = 0;
                for &(stored, bits) in &read_wide(bucket)? {
                    found |= if is_same(stored, key) { bits } else { 0 };
                }
                (found != 0).then(|| Entry::unpack::<8, 7>(found))
            }
        }
    }

    /// Takes the place of the position's own entry, or else of the one that cost least work.
    #[inline(always)]
    pub(super) fn store(self, entry: Entry) {
        match self {
            Slot::Narrow(bucket, tag) => {
                let (first, second) = (bucket[0].load(Relaxed), bucket[1].load(Relaxed));
                let is_second = !has_tag(first, tag)
                    & (has_tag(second, tag) | (work_of(second) < work_of(first)));
                bucket[usize::from(is_second)].store(tag | entry.pack::<7, 5>(), Relaxed);
            }
            Slot::Wide(bucket, key) => store_wide(bucket, key, entry.pack::<8, 7>()),
        }
    }
}

/// With no branch, and no call where the build is for size.
#[inline(always)]
fn is_same(one: [u64; 2], other: [u64; 2]) -> bool {
    one[0] ^ other[0] | one[1] ^ other[1] == 0
}

#[inline(always)]
fn has_tag(bits: u64, tag: u64) -> bool {
    (bits ^ tag) >> (64 - STORED_BITS) == 0
}

/// The writing side of the seqlock. If another thread is writing the bucket, the entry is dropped,
/// which costs only time.
#[inline(always)]
fn store_wide(bucket: &[AtomicU64; WIDE_WORDS], key: [u64; 2], bits: u64) {
    let first = bucket[0].load(Relaxed);
    if first & 1 == 1 || bucket[0].compare_exchange(first, first + 1, Acquire, Relaxed).is_err() {
        return;
    }
    fence(Release);
    let last = bucket[7].load(Relaxed);
    let mut summaries = [first >> 32, last & 0xFFFF_FFFF, last >> 32];
    let (mut place, mut least_work) = (0, u32::MAX);
    for other in 0..3 {
        let stored = [bucket[2 * other + 1].load(Relaxed), bucket[2 * other + 2].load(Relaxed)];
        let work = if is_same(stored, key) { 0 } else { 1 + work_of(summaries[other]) };
        if work < least_work {
            (place, least_work) = (other, work);
        }
    }
    summaries[place] = bits;
    bucket[2 * place + 1].store(key[0], Relaxed);
    bucket[2 * place + 2].store(key[1], Relaxed);
    bucket[7].store(summaries[2] << 32 | summaries[1], Relaxed);
    bucket[0].store(summaries[0] << 32 | u64::from((first as u32).wrapping_add(2)), Release);
}
