//! The bounds that a search has proved. An entry has its whole position, so no collision can give a
//! wrong value.

/// Small enough for the processor's cache, and for clearing to cost little.
const FIRST_ENTRIES: usize = 1 << 13;

pub(super) const NO_MOVE: u16 = u16::MAX;

pub(super) trait Key: Copy + Default + PartialEq {
    /// Its high bits are well mixed.
    fn hash(&self) -> u64;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry<K> {
    /// No position is the default, which has no tile.
    pub(super) key: K,
    pub(super) lower: i32,
    pub(super) upper: i32,
    pub(super) best: u16,
}

#[derive(Default)]
pub(super) struct Table<K> {
    entries: Vec<Entry<K>>,
    most_entries: usize,
    /// How many entries the present deal has stored.
    stored: usize,
}

impl<K: Key> Table<K> {
    /// Forgets everything. The table may then grow to so many bytes.
    pub(super) fn clear(&mut self, bytes: usize) {
        self.most_entries = (bytes / size_of::<Entry<K>>()).max(FIRST_ENTRIES);
        self.entries.clear();
        self.entries.resize(FIRST_ENTRIES, Entry::default());
        self.stored = 0;
    }

    /// Keeps the entries for another deal. Only what one deal needs makes the table grow.
    pub(super) fn go_on(&mut self) {
        self.stored = 0;
    }

    #[inline(always)]
    fn place(&self, key: &K) -> usize {
        (((key.hash() >> 32) * self.entries.len() as u64) >> 32) as usize
    }

    /// What is known of a position, if anything.
    #[inline(always)]
    pub(super) fn get(&self, key: K) -> Entry<K> {
        let entry = &self.entries[self.place(&key)];
        if entry.key == key {
            *entry
        } else {
            Entry { key, lower: i32::MIN, upper: i32::MAX, best: NO_MOVE }
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, entry: Entry<K>) {
        let place = self.place(&entry.key);
        self.entries[place] = entry;
        self.stored += 1;
        if self.stored == self.entries.len() {
            self.grow();
        }
    }

    /// Each entry moves to a later place, so they are moved from the last, with no second table.
    #[cold]
    fn grow(&mut self) {
        let old = self.entries.len();
        let new = (4 * old).min(self.most_entries).min(u32::MAX as usize);
        if new == old || self.entries.try_reserve_exact(new - old).is_err() {
            return;
        }
        self.entries.resize(new, Entry::default());
        for index in (0..old).rev() {
            let entry = std::mem::take(&mut self.entries[index]);
            let place = self.place(&entry.key);
            if entry.key != K::default() {
                self.entries[place] = entry;
            }
        }
    }
}
