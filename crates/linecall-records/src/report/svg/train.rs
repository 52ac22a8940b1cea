//! A train of tiles with pips, wrapped like lines of text.

use linecall::dominoes::Laid;

use super::figure::{ALERT, Figure, INK};
use crate::model::picture::TrainPicture;

const HALF: usize = 36;
const TILE_STEP: usize = 2 * HALF + 4;
const ROW_STEP: usize = HALF + 16;
const TILES_PER_ROW: usize = 8;
/// The room at each side for the mark of an open end.
const SIDE: usize = 30;

pub(super) fn draw(picture: &TrainPicture) -> Figure {
    let rows: Vec<_> = picture.train.chunks(TILES_PER_ROW).collect();
    let width = 2 * SIDE + picture.train.len().clamp(2, TILES_PER_ROW) * TILE_STEP;
    let mut figure = Figure { width, height: rows.len() * ROW_STEP, ..Figure::default() };
    for (index, row) in rows.iter().enumerate() {
        let (top, right) = (4 + index * ROW_STEP, SIDE + row.len() * TILE_STEP - 4);
        for (place, &laid) in row.iter().enumerate() {
            tile(&mut figure, [SIDE + place * TILE_STEP, top], laid, INK);
        }
        let middle = top + HALF / 2;
        if index == 0 {
            open_end(&mut figure, [SIDE - 16, middle], row[0][0]);
        }
        if index + 1 == rows.len() {
            open_end(&mut figure, [right + 16, middle], row[row.len() - 1][1]);
        } else {
            let (gap, across) = (ROW_STEP / 2, right - SIDE + 20);
            figure.add(format_args!(
                r##"<path d="M{right} {middle}h10v{gap}h-{across}v{gap}h10" fill="none" stroke="#8a8f98" stroke-dasharray="3 3"/>"##
            ));
        }
    }
    if let Some(laid) = picture.refused {
        let top = figure.height + 12;
        tile(&mut figure, [SIDE, top], laid, ALERT);
        figure.cross([SIDE - 16, top + HALF / 2]);
        figure.label([SIDE + TILE_STEP + 34, top + HALF / 2], 14, ALERT, "refused");
        figure.height = top + HALF;
    }
    figure
}

fn open_end(figure: &mut Figure, [x, y]: [usize; 2], number: u8) {
    figure.add(format_args!(r##"<circle cx="{x}" cy="{y}" r="12" fill="#123f73"/>"##));
    figure.label([x, y], 13, "white", &number.to_string());
}

fn tile(figure: &mut Figure, [x, y]: [usize; 2], laid: Laid, outline: &str) {
    let (width, middle) = (2 * HALF, x + HALF);
    figure.add(format_args!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{HALF}" rx="5" fill="white" stroke="{outline}" stroke-width="1.5"/>"#
    ));
    figure.add(format_args!(r#"<path d="M{middle} {}v{}" stroke="{outline}"/>"#, y + 4, HALF - 8));
    for (left, number) in [(x, laid[0]), (middle, laid[1])] {
        let (across, down) = (left as f32 + HALF as f32 / 2.0, y as f32 + HALF as f32 / 2.0);
        let radius = if number > 9 { 2.2 } else { 3.2 };
        for [right, lower] in pips(number) {
            let (cx, cy) = (across + right, down + lower);
            figure.add(format_args!(
                r#"<circle cx="{cx:.1}" cy="{cy:.1}" r="{radius}" fill="{INK}"/>"#
            ));
        }
    }
}

/// The pips of a half, from its centre: a die's patterns up to 9, and then even rows.
fn pips(number: u8) -> Vec<[f32; 2]> {
    if number <= 9 {
        let pairs = [[1.0, -1.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0]]
            .into_iter()
            .take(usize::from(number / 2));
        let centre = (number % 2 == 1).then_some([0.0, 0.0]);
        return pairs
            .flat_map(|[x, y]: [f32; 2]| [[x * 10.0, y * 10.0], [x * -10.0, y * -10.0]])
            .chain(centre)
            .collect();
    }
    let rows: &[u8] = match number {
        10 => &[4, 2, 4],
        11 => &[4, 3, 4],
        12 => &[4, 4, 4],
        13 => &[5, 3, 5],
        14 => &[5, 4, 5],
        15 => &[5, 5, 5],
        16 => &[4, 4, 4, 4],
        17 => &[4, 5, 4, 4],
        _ => &[4, 5, 5, 4],
    };
    let spread = |index: usize, count: usize| 24.0 * index as f32 / (count - 1) as f32 - 12.0;
    let row = |(down, &count): (usize, &u8)| {
        (0..count.into())
            .map(move |across| [spread(across, count.into()), spread(down, rows.len())])
    };
    rows.iter().enumerate().flat_map(row).collect()
}
