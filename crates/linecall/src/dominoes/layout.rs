//! Tiles that may branch at doubles, and the count of their ends.

use super::{Fives, Laid, PlayError, Set, Tile, Train};

/// Where a move says that its tile went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum On {
    /// On an end that shows this number. There may be several.
    Number(u8),
    /// On this tile.
    Tile(Tile),
}

impl On {
    /// The number that `tile` covers if it is laid here; `None` if it does not match.
    pub fn covered_by(self, tile: Tile) -> Option<u8> {
        let shown = match self {
            On::Number(number) => [number; 2],
            On::Tile(other) => other.numbers(),
        };
        shown.into_iter().find(|&number| tile.other(number).is_some())
    }
}

/// One of the two ends of a line. The lead lies as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// The end that grows from the lead's first number.
    Left,
    /// The other.
    Right,
}

impl End {
    /// `left` or `right`.
    pub const fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A tile on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Joined {
    /// The number that touches the earlier tile, and then the other.
    pub numbers: Laid,
    /// That earlier tile, by its place in the order of play. The first tile has none.
    pub touches: Option<usize>,
    /// The end that it went on. The first tile has none, nor has a tile on a spinner's arm.
    pub end: Option<End>,
}

/// A number of a tile that another tile can be laid on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OpenEnd {
    /// The tile.
    pub tile: Tile,
    /// Its number.
    pub number: u8,
    /// The tile's place in the order of play.
    pub place: usize,
    /// How many tiles it takes before it stops counting.
    sides: u8,
    /// How many it takes after those, as a spinner.
    arms: u8,
    /// A bit for each [`End`] that it is. A double that was led is both.
    reach: u8,
}

impl OpenEnd {
    /// The same as that end alone, if it is that end.
    pub(super) fn as_end(self, end: End) -> Option<OpenEnd> {
        (self.reach & end.bit() != 0).then_some(OpenEnd { reach: end.bit(), ..self })
    }

    /// The end that a tile on it lies at: the right, if it is both.
    pub(super) fn end(self) -> Option<End> {
        [End::Right, End::Left].into_iter().find(|end| self.reach & end.bit() != 0)
    }
    /// What it adds to the count, or `None` for a spinner whose sides are both covered.
    pub fn count(self) -> Option<u32> {
        (self.sides > 0).then(|| u32::from(self.number) << u8::from(self.tile.is_double()))
    }
}

/// The tiles on the table of any game. A refused play changes nothing.
///
/// ```
/// use linecall::dominoes::{Fives, Layout, On, Set, Tile};
///
/// let [five, blank] = [[5, 5], [5, 0]].map(|[a, b]| Tile::new(a, b).unwrap());
/// let mut layout = Layout::new(Set::DOUBLE_SIX, Some(Fives::AllFives));
/// layout.play(five, None)?;
/// layout.play(blank, Some(On::Tile(five)))?;
/// assert_eq!(layout.count(), 10);
/// # Ok::<(), linecall::dominoes::PlayError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    set: Set,
    fives: Option<Fives>,
    tiles: Vec<Joined>,
    ends: Vec<OpenEnd>,
    /// A bit for each open number, and every bit before the first tile.
    open: u32,
    has_double: bool,
}

/// A bit for each number of a tile.
pub(super) fn bits(tile: Tile) -> u32 {
    let [low, high] = tile.numbers();
    1 << low | 1 << high
}

impl Layout {
    /// An empty table. With no game of Fives, the tiles form a single line.
    pub fn new(set: Set, fives: Option<Fives>) -> Layout {
        Layout {
            set,
            fives,
            tiles: Vec::with_capacity(28),
            ends: Vec::with_capacity(4),
            open: u32::MAX,
            has_double: false,
        }
    }

    /// Lays a tile where the move says. Where that leaves several ends, it must make no difference.
    ///
    /// # Errors
    ///
    /// If the tile is not in the set, is laid already, or fits no such end or several that differ.
    pub fn play(&mut self, tile: Tile, on: Option<On>) -> Result<(), PlayError> {
        if !self.set.contains(tile) {
            return Err(PlayError::OutsideSet);
        }
        if let Some(earlier) = self.place_of(tile) {
            return Err(PlayError::Duplicate { earlier });
        }
        let end = self.end_for(tile, on, None)?;
        self.lay(tile, end);
        Ok(())
    }

    /// The game of Fives, if it is one.
    pub fn fives(&self) -> Option<Fives> {
        self.fives
    }

    /// The tiles, in the order of play.
    pub fn tiles(&self) -> &[Joined] {
        &self.tiles
    }

    /// The ends that can be played on, oldest first.
    pub fn ends(&self) -> &[OpenEnd] {
        &self.ends
    }

    /// Each free end of a plain tile, and both halves of each double that has a free side.
    pub fn count(&self) -> u32 {
        self.ends.iter().filter_map(|end| end.count()).sum()
    }

    /// What the last tile scored: the count, if this is a game of Fives and five divides it.
    pub fn score(&self) -> u32 {
        self.fives.map(|_| self.count()).filter(|count| count.is_multiple_of(5)).unwrap_or(0)
    }

    /// The tiles as a line from left to right.
    ///
    /// It is for a single line. Of a layout that branches, it keeps the tiles that were played before
    /// the first that a line would refuse.
    pub fn to_train(&self) -> Train {
        let mut train = Train::new(self.set);
        for &Joined { numbers: [inner, outer], .. } in &self.tiles {
            if train.play_on(Tile::of(inner, outer), inner).is_err() {
                break;
            }
        }
        train
    }

    /// The tiles of a single line from left to right, each at the end that it went on.
    pub fn line(&self) -> Vec<Laid> {
        let at = |end| self.tiles.iter().filter(move |joined| joined.end == end);
        let left = at(Some(End::Left)).rev().map(|joined| [joined.numbers[1], joined.numbers[0]]);
        left.chain(at(None).chain(at(Some(End::Right))).map(|joined| joined.numbers)).collect()
    }

    /// The table as it was with only so many tiles.
    #[must_use]
    pub fn after(&self, tiles: usize) -> Layout {
        let mut layout = Layout::new(self.set, self.fives);
        for &Joined { numbers: [inner, outer], touches, end } in self.tiles.iter().take(tiles) {
            let tile = Tile::of(inner, outer);
            let open =
                layout.ends_for(tile, Some(On::Number(inner))).find(|it| Some(it.place) == touches);
            let open = open.map(|open| end.and_then(|end| open.as_end(end)).unwrap_or(open));
            layout.lay_as_written(tile, open, inner > outer);
        }
        layout
    }

    /// The number that is open at one end.
    pub fn number_at(&self, end: End) -> Option<u8> {
        self.ends.iter().find_map(|open| open.as_end(end)).map(|open| open.number)
    }

    pub(super) fn open_numbers(&self) -> u32 {
        self.open
    }

    pub(super) fn place_of(&self, tile: Tile) -> Option<usize> {
        self.tiles.iter().position(|&Joined { numbers: [a, b], .. }| Tile::of(a, b) == tile)
    }

    /// The ends that a move may mean.
    pub(super) fn ends_for(&self, tile: Tile, on: Option<On>) -> impl Iterator<Item = OpenEnd> {
        let is_named = move |end: &OpenEnd| {
            on.is_none_or(|on| on == On::Number(end.number) || on == On::Tile(end.tile))
        };
        self.ends
            .iter()
            .copied()
            .filter(move |end| bits(tile) >> end.number & 1 == 1 && is_named(end))
    }

    /// Whether a move can be the first, which touches nothing and may name one of its own numbers.
    pub(super) fn is_opening(&self, tile: Tile, on: Option<On>) -> bool {
        self.tiles.is_empty()
            && on.is_none_or(|on| matches!(on, On::Number(number) if tile.other(number).is_some()))
    }

    /// Two ends are of one class if laying a tile on either leaves the same game.
    pub(super) fn end_class(&self, end: OpenEnd) -> [u8; 4] {
        [end.number, end.sides, end.arms, u8::from(self.fives.is_some() && end.tile.is_double())]
    }

    /// The end that a move means, or `None` for the first tile. The tile must not be on the table.
    pub(super) fn end_for(
        &self,
        tile: Tile,
        on: Option<On>,
        at: Option<End>,
    ) -> Result<Option<OpenEnd>, PlayError> {
        let mut ends =
            self.ends_for(tile, on).filter_map(|open| at.map_or(Some(open), |at| open.as_end(at)));
        match ends.next() {
            None if self.is_opening(tile, on) => Ok(None),
            None => Err(PlayError::NoMatch),
            Some(end) if ends.all(|other| self.end_class(other) == self.end_class(end)) => {
                Ok(Some(end))
            }
            Some(_) => Err(PlayError::EndNotNamed),
        }
    }

    /// Lays a tile on one of [`Layout::ends_for`], or as the first.
    pub(super) fn lay(&mut self, tile: Tile, end: Option<OpenEnd>) {
        self.lay_as_written(tile, end, false);
    }

    /// The same, but a first tile that `is_reversed` has its higher number at the left.
    pub(super) fn lay_as_written(&mut self, tile: Tile, end: Option<OpenEnd>, is_reversed: bool) {
        let ([low, high], place) = (tile.numbers(), self.tiles.len());
        let inner = end.map_or(if is_reversed { high } else { low }, |end| end.number);
        let (outer, at) = (low + high - inner, end.and_then(OpenEnd::end));
        let reach = at.map_or(0, End::bit);
        let is_it = |open: &OpenEnd| {
            end.is_some_and(|end| (end.place, end.number) == (open.place, open.number))
        };
        if let Some(index) = self.ends.iter().position(is_it) {
            let covered = &mut self.ends[index];
            covered.reach &= !reach;
            *(if covered.sides > 0 { &mut covered.sides } else { &mut covered.arms }) -= 1;
            if covered.sides + covered.arms == 0 {
                self.ends.remove(index);
            }
        }
        let is_spinner = tile.is_double()
            && (self.fives == Some(Fives::FiveUp)
                || self.fives == Some(Fives::AllFives) && !self.has_double);
        let new =
            OpenEnd { tile, number: outer, place, sides: 1, arms: 2 * u8::from(is_spinner), reach };
        let [left, right] = [End::Left.bit(), End::Right.bit()];
        match end {
            Some(_) => self.ends.push(new),
            None if tile.is_double() => {
                self.ends.push(OpenEnd { sides: 2, reach: left | right, ..new })
            }
            None => {
                let mut both = [
                    OpenEnd { number: inner, reach: left, ..new },
                    OpenEnd { reach: right, ..new },
                ];
                both.rotate_left(usize::from(is_reversed));
                self.ends.extend(both);
            }
        }
        self.tiles.push(Joined {
            numbers: [inner, outer],
            touches: end.map(|end| end.place),
            end: at,
        });
        self.open = self.ends.iter().fold(0, |open, end| open | 1 << end.number);
        self.has_double |= tile.is_double();
    }

    /// Whether a tile that is not on the table matches an open end.
    pub(super) fn takes(&self, tile: Tile) -> bool {
        bits(tile) & self.open != 0
    }
}
