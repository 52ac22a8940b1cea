//! A branching layout, and where its tiles lie so that none overlaps another.
//!
//! Arms run straight. Where one would meet another, it starts further out, at the end of a link.

use linecall::dominoes::{Laid, Layout};
use serde::{Deserialize, Serialize};

use super::words::joined;

/// The layout of a game of Fives, and perhaps a tile that could not join it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LayoutPicture {
    /// In the order of play: the numbers, the inner first; the tile that it touches; and which halves count.
    pub tiles: Vec<(Laid, Option<usize>, [bool; 2])>,
    /// The tile that was refused.
    pub refused: Option<Laid>,
}

pub(super) type Point = [i32; 2];

/// A tile in its place, on a grid of cells that runs right and down.
pub(crate) struct Placed {
    pub(crate) centre: Point,
    pub(crate) is_upright: bool,
    /// The left or top half first.
    pub(crate) numbers: Laid,
    pub(crate) counts: [bool; 2],
    /// The first and last cell between it and the tile that it touches, if they lie apart.
    pub(crate) link: Option<[Point; 2]>,
}

/// How many cells a tile reaches from its centre, across and down: when it lies flat, and upright.
pub(crate) type Reach = [Point; 2];

/// Its top left and bottom right cells.
#[derive(Clone, Copy)]
struct Area(Point, Point);

impl Area {
    fn between(one: Point, other: Point) -> Area {
        Area(
            [0, 1].map(|axis| one[axis].min(other[axis])),
            [0, 1].map(|axis| one[axis].max(other[axis])),
        )
    }

    fn moved(self, by: Point) -> Area {
        Area(sum(self.0, by), sum(self.1, by))
    }

    fn meets(self, other: Area) -> bool {
        (0..2).all(|axis| self.0[axis] <= other.1[axis] && other.0[axis] <= self.1[axis])
    }
}

pub(super) fn sum(one: Point, other: Point) -> Point {
    [one[0] + other[0], one[1] + other[1]]
}

pub(super) fn times([x, y]: Point, factor: i32) -> Point {
    [x * factor, y * factor]
}

impl Placed {
    fn areas(&self, reach: Reach) -> impl Iterator<Item = Area> {
        let half = reach[usize::from(self.is_upright)];
        let tile = Area(times(half, -1), half).moved(self.centre);
        [tile].into_iter().chain(self.link.map(|[from, to]| Area::between(from, to)))
    }

    fn move_by(&mut self, by: Point) {
        (self.centre, self.link) =
            (sum(self.centre, by), self.link.map(|ends| ends.map(|end| sum(end, by))));
    }
}

impl LayoutPicture {
    pub(crate) fn new(layout: &Layout, refused: Option<Laid>) -> LayoutPicture {
        let tile = |(place, joined): (usize, &linecall::dominoes::Joined)| {
            let counts = |number| {
                layout.ends().iter().any(|end| {
                    layout.fives().is_some()
                        && end.place == place
                        && end.number == number
                        && end.count().is_some()
                })
            };
            (joined.numbers, joined.touches, joined.numbers.map(counts))
        };
        LayoutPicture { tiles: layout.tiles().iter().enumerate().map(tile).collect(), refused }
    }

    /// Adds up the ends that count, if there is a tile.
    pub fn remark(&self) -> Option<String> {
        let ends = |&([inner, outer], _, counts): &(Laid, _, [bool; 2])| match counts {
            [true, true] if inner == outer => vec![2 * u32::from(inner)],
            _ => [inner, outer]
                .into_iter()
                .zip(counts)
                .filter(|half| half.1)
                .map(|half| half.0.into())
                .collect(),
        };
        let ends: Vec<u32> = self.tiles.iter().flat_map(ends).collect();
        let parts = if ends.len() > 1 { joined(&ends, " + ") + " = " } else { String::new() };
        (!ends.is_empty())
            .then(|| format!("The marked ends count {parts}{}.", ends.iter().sum::<u32>()))
    }

    /// The tiles in the order of play, from the cell `[0, 0]` on, and the width and height that they
    /// take. If they are wider than `width` and would be less so, they are turned.
    pub(crate) fn arrange(&self, reach: Reach, width: i32) -> (Vec<Placed>, Point) {
        let across = self.arrange_toward([1, 0], reach);
        let down = (across.1[0] > width).then(|| self.arrange_toward([0, 1], reach));
        down.filter(|down| down.1[0] < across.1[0]).unwrap_or(across)
    }

    fn arrange_toward(&self, direction: Point, reach: Reach) -> (Vec<Placed>, Point) {
        let mut tiles =
            if self.tiles.is_empty() { Vec::new() } else { self.branch(0, direction, reach) };
        tiles.sort_by_key(|tile| tile.0);
        let mut tiles: Vec<_> = tiles.into_iter().map(|tile| tile.1).collect();
        let areas = || tiles.iter().flat_map(|tile| tile.areas(reach));
        let corner = [0, 1].map(|axis| areas().map(|area| area.0[axis]).min().unwrap_or(0));
        let size = [0, 1]
            .map(|axis| areas().map(|area| area.1[axis] + 1 - corner[axis]).max().unwrap_or(0));
        tiles.iter_mut().for_each(|tile| tile.move_by(times(corner, -1)));
        (tiles, size)
    }

    /// A tile that was laid in this direction, at `[0, 0]`, and all that were laid on it.
    fn branch(&self, index: usize, ahead: Point, reach: Reach) -> Vec<(usize, Placed)> {
        let (mut numbers, _, mut counts) = self.tiles[index];
        let (is_double, back, left) =
            (numbers[0] == numbers[1], times(ahead, -1), [ahead[1], -ahead[0]]);
        let mut ways = [ahead, back, left, times(left, -1)]
            .into_iter()
            .filter(|&way| index == 0 || way != back);
        let touching =
            (index + 1..self.tiles.len()).filter(|&later| self.tiles[later].1 == Some(index));
        let way = |later: usize| match () {
            () if is_double => ways.next(),
            () => Some(if self.tiles[later].0[0] == numbers[1] { ahead } else { back }),
        };
        let arms: Vec<_> = touching.clone().zip(touching.map_while(way)).collect();
        if ahead[0] + ahead[1] < 0 {
            numbers.reverse();
            counts.reverse();
        }
        let own = Placed {
            centre: [0, 0],
            is_upright: (ahead[0] == 0) != is_double,
            numbers,
            counts,
            link: None,
        };
        let mut tiles = vec![(index, own)];
        for (done, &(later, way)) in arms.iter().enumerate() {
            // The way back, and that of each later arm, must stay clear for a link.
            let kept_clear = arms[done + 1..]
                .iter()
                .map(|arm| arm.1)
                .chain((index > 0).then_some(back))
                .filter(|&other| other != way);
            let mut taken: Vec<_> =
                kept_clear.map(|way| Area::between([0, 0], times(way, 1 << 20))).collect();
            taken.extend(tiles.iter().flat_map(|tile| tile.1.areas(reach)));
            let mut arm = self.branch(later, way, reach);
            let along =
                |tile: &Placed| reach[usize::from(tile.is_upright)][usize::from(way[0] == 0)];
            let (edge, first) = (along(&tiles[0].1) + 1, along(&arm[0].1));
            let meets = |gap: i32| {
                let mut areas = arm
                    .iter()
                    .flat_map(|tile| tile.1.areas(reach))
                    .map(|area| area.moved(times(way, edge + gap + first)));
                areas.any(|area| taken.iter().any(|&other| area.meets(other)))
            };
            let gap = (0..1 << 16).find(|&gap| !meets(gap)).unwrap_or(0);
            arm.iter_mut().for_each(|tile| tile.1.move_by(times(way, edge + gap + first)));
            arm[0].1.link = (gap > 0).then(|| [times(way, edge), times(way, edge + gap - 1)]);
            tiles.append(&mut arm);
        }
        tiles
    }
}

#[cfg(test)]
mod tests {
    use linecall::dominoes::{Fives, On, Set};

    use super::*;

    #[test]
    fn no_tiles_overlap_and_each_touches_its_own() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (round, &fives) in Fives::ALL.iter().cycle().take(150).enumerate() {
            let set = Set::new([6, 6, 9, 6, 12][round % 5]).unwrap();
            let mut layout = Layout::new(set, Some(fives));
            let tiles: Vec<_> = set.tiles().collect();
            for _ in 0..3000 {
                let on = rng.choice(layout.ends()).map(|end| On::Tile(end.tile));
                layout.play(tiles[rng.usize(..tiles.len())], on).ok();
            }
            let (picture, reach) = (LayoutPicture::new(&layout, None), [[2, 0], [1, 1]]);
            let (placed, size) = picture.arrange(reach, 60);
            let mut cells = std::collections::HashMap::new();
            for (index, tile) in placed.iter().enumerate() {
                for Area([left, top], [right, bottom]) in tile.areas(reach) {
                    assert!(left >= 0 && top >= 0 && right < size[0] && bottom < size[1]);
                    let all = (left..=right).flat_map(|x| (top..=bottom).map(move |y| [x, y]));
                    all.for_each(|cell| assert_eq!(cells.insert(cell, index), None, "{picture:?}"));
                }
            }
            for (index, joined) in layout.tiles().iter().enumerate().skip(1) {
                let beside = |cell: Point| {
                    [[0, 1], [1, 0], [0, -1], [-1, 0]]
                        .iter()
                        .any(|&way| cells.get(&sum(cell, way)).copied() == joined.touches)
                };
                assert!(
                    cells.iter().any(|(&cell, &owner)| owner == index && beside(cell)),
                    "{picture:?}"
                );
            }
        }
    }
}
