//! A branching layout on a terminal. An end that counts has an angle for its bracket.

use crate::model::arrangement::LayoutPicture;

const WIDTH: i32 = 78;

pub(super) fn lines(picture: &LayoutPicture) -> Vec<String> {
    let digits =
        if picture.tiles.iter().flat_map(|tile| tile.0).any(|number| number > 9) { 3 } else { 1 };
    let (tiles, [width, height]) =
        picture.arrange([[digits as i32 + 1, 0], [digits as i32 / 2 + 1, 1]], WIDTH);
    let mut rows = vec![vec![b' '; width as usize]; height as usize];
    let mut put = |[x, y]: [i32; 2], text: &str| {
        rows[y as usize][x as usize - text.len() / 2..][..text.len()]
            .copy_from_slice(text.as_bytes());
    };
    for tile in tiles {
        let ([x, y], [one, two]) =
            (tile.centre, tile.numbers.map(|number| format!("{number:^digits$}")));
        let [[open, close], [open_two, close_two]] =
            tile.counts.map(|counts| if counts { ['<', '>'] } else { ['[', ']'] });
        if tile.is_upright {
            put([x, y - 1], &format!("{open}{one}{close}"));
            put([x, y], &format!("|{}|", "-".repeat(digits)));
            put([x, y + 1], &format!("{open_two}{two}{close_two}"));
        } else {
            put([x, y], &format!("{open}{one}|{two}{close_two}"));
        }
        if let Some([from, to]) = tile.link {
            let along = |axis: usize| from[axis].min(to[axis])..=from[axis].max(to[axis]);
            along(0).for_each(|x| {
                along(1)
                    .for_each(|y| put([x, y], if from[0] == tile.centre[0] { ":" } else { "." }))
            });
        }
    }
    rows.iter().map(|row| String::from_utf8_lossy(row).into_owned()).collect()
}
