//! Lays the tiles out as on a table: an arm runs straight until it must turn a corner.

use linecall::dominoes::Laid;

use super::arrangement::{LayoutPicture, Placed, Point, sum, times};

/// How many cells make a unit. A tile takes four units by two.
const UNIT: i32 = 5;
/// The widths and heights to try, in units. A phone shows the first at a size that can be read.
const TABLES: [Point; 8] =
    [[32, 22], [34, 26], [36, 30], [40, 34], [48, 40], [64, 54], [96, 80], [144, 120]];
/// How often tiles are taken up again before a larger table is tried.
const MOST_RETREATS: usize = 150;

#[derive(Clone, Copy, Default)]
struct Spot {
    centre: Point,
    /// The way in which it was laid. A double lies across that.
    ahead: Point,
    is_double: bool,
}

fn turned([x, y]: Point) -> Point {
    [-y, x]
}

impl Spot {
    fn is_upright(self) -> bool {
        (self.ahead[0] == 0) != self.is_double
    }

    fn reach(self) -> Point {
        if self.is_upright() { [1, 2] } else { [2, 1] }
    }

    /// Whether two tiles are so near that they would seem to touch.
    fn is_near(self, other: Spot) -> bool {
        (0..2).all(|axis| {
            (self.centre[axis] - other.centre[axis]).abs()
                <= self.reach()[axis] + other.reach()[axis]
        })
    }
}

/// The top left corner of some tiles, and their width and height.
fn extent(spots: impl Iterator<Item = Spot> + Clone) -> [Point; 2] {
    let edge = |axis: usize, sign: i32| {
        spots.clone().map(|it| sign * it.centre[axis] + it.reach()[axis]).max().unwrap_or(0)
    };
    [[0, 1].map(|axis| -edge(axis, -1)), [0, 1].map(|axis| edge(axis, 1) + edge(axis, -1))]
}

/// The places for a tile beside the one that it touches, the straight one first.
fn places(picture: &LayoutPicture, index: usize, touched: usize, at: Spot) -> Vec<Spot> {
    let [inner, outer] = picture.tiles[index].0;
    let (is_double, back) = (inner == outer, times(at.ahead, -1));
    let beside = |from: Point, ahead: Point| Spot {
        centre: sum(from, times(ahead, if is_double { 2 } else { 3 })),
        ahead,
        is_double,
    };
    if at.is_double {
        // Its sides are covered first, and then the arms of a spinner.
        let earlier = picture.tiles[..index].iter().filter(|tile| tile.1 == Some(touched)).count();
        let arms = [turned(back), turned(at.ahead)].map(|way| beside(sum(at.centre, way), way));
        return match earlier + usize::from(touched > 0 && earlier > 0) {
            0 => vec![beside(at.centre, at.ahead)],
            1 => vec![beside(at.centre, back)],
            _ => arms.into(),
        };
    }
    let ahead = if inner == picture.tiles[touched].0[1] { at.ahead } else { back };
    let ways = [ahead, turned(ahead), times(turned(ahead), -1)].into_iter().take(if is_double {
        1
    } else {
        3
    });
    ways.map(|way| beside(sum(at.centre, ahead), way)).collect()
}

/// Lays the arms a tile at a time, in turns. Where one has no place, the tile before it takes its next.
fn fit(picture: &LayoutPicture, ahead: Point, table: Point) -> Option<Vec<Spot>> {
    let (tiles, mut order, mut next) = (&picture.tiles, vec![0], 0);
    while let Some(&touched) = order.get(next) {
        order.extend((1..tiles.len()).filter(|&index| tiles[index].1 == Some(touched)));
        next += 1;
    }
    let [one, other] = tiles.first()?.0;
    let mut spots = vec![Spot { centre: [0, 0], ahead, is_double: one == other }; tiles.len()];
    let (mut tried, mut done, mut retreats) = (vec![0; tiles.len() + 1], 1, 0);
    while let Some(&index) = order.get(done) {
        let (touched, laid) = (tiles[index].1?, &order[..done]);
        let is_free = |spot: &Spot| {
            let size = extent(laid.iter().map(|&other| spots[other]).chain([*spot]))[1];
            size[0] <= table[0]
                && size[1] <= table[1]
                && laid.iter().all(|&other| other == touched || !spot.is_near(spots[other]))
        };
        let mut places =
            places(picture, index, touched, spots[touched]).into_iter().zip(1..).skip(tried[done]);
        if let Some((spot, count)) = places.find(|(spot, _)| is_free(spot)) {
            (spots[index], tried[done], tried[done + 1]) = (spot, count, 0);
            done += 1;
        } else {
            retreats += 1;
            done = laid
                .iter()
                .position(|&other| other == touched)
                .filter(|&at| at > 0 && retreats < MOST_RETREATS)?;
        }
    }
    Some(spots)
}

/// As [`LayoutPicture::arrange`], for tiles of 19 cells by 9. If no table has room for the corners, the arms run straight.
pub(crate) fn on_a_table(picture: &LayoutPicture, starts_left: bool) -> (Vec<Placed>, Point) {
    let ahead = [if starts_left { -1 } else { 1 }, 0];
    let Some(spots) = TABLES.iter().find_map(|&table| fit(picture, ahead, table)) else {
        return picture.arrange([[9, 4], [4, 9]], 260);
    };
    let [corner, size] = extent(spots.iter().copied());
    let place = |(spot, &(mut numbers, _, mut counts)): (&Spot, &(Laid, _, [bool; 2]))| {
        if spot.ahead[0] + spot.ahead[1] < 0 {
            numbers.reverse();
            counts.reverse();
        }
        let centre = times(sum(spot.centre, times(corner, -1)), UNIT);
        Placed { centre, is_upright: spot.is_upright(), numbers, counts, link: None }
    };
    (spots.iter().zip(&picture.tiles).map(place).collect(), times(size, UNIT))
}

#[cfg(test)]
mod tests {
    use linecall::dominoes::{Fives, Layout, On, Set};

    use super::*;

    #[test]
    fn a_whole_set_fits_a_table_and_only_equal_numbers_touch() {
        let (mut rng, mut widths) = (fastrand::Rng::with_seed(1), Vec::new());
        for fives in
            [None, Some(Fives::Muggins), Some(Fives::AllFives)].into_iter().cycle().take(150)
        {
            let (mut layout, tiles) =
                (Layout::new(Set::DOUBLE_SIX, fives), Vec::from_iter(Set::DOUBLE_SIX.tiles()));
            for _ in 0..1000 {
                let on = rng.choice(layout.ends()).map(|end| On::Tile(end.tile));
                layout.play(tiles[rng.usize(..tiles.len())], on).ok();
            }
            let (placed, size) = on_a_table(&LayoutPicture::new(&layout, None), false);
            let halves = |tile: &Placed| {
                let way = if tile.is_upright { [0, UNIT] } else { [UNIT, 0] };
                [
                    (sum(tile.centre, times(way, -1)), tile.numbers[0]),
                    (sum(tile.centre, way), tile.numbers[1]),
                ]
            };
            for (index, tile) in placed.iter().enumerate() {
                for (earlier, other) in placed[..index].iter().enumerate() {
                    let pairs = halves(tile)
                        .into_iter()
                        .flat_map(|one| halves(other).map(|other| (one, other)));
                    let mut touches = false;
                    for ((one, number), (other, other_number)) in pairs {
                        let gaps = [0, 1].map(|axis| (one[axis] - other[axis]).abs() - 2 * UNIT);
                        assert!(gaps[0].max(gaps[1]) >= 0, "{layout:?}");
                        if gaps[0].max(gaps[1]) == 0 && gaps[0].min(gaps[1]) < 0 {
                            assert_eq!(number, other_number, "{layout:?}");
                            touches = true;
                        }
                    }
                    assert_eq!(
                        touches,
                        layout.tiles()[index].touches == Some(earlier),
                        "{layout:?}"
                    );
                }
            }
            widths.push(size[0] / UNIT);
        }
        widths.sort_unstable();
        assert!(widths[135] <= 36 && widths[149] <= 64, "{widths:?}");
    }
}
