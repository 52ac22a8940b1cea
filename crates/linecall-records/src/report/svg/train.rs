//! A train of tiles with pips, wrapped like lines of text.

use super::figure::{Figure, INK};
use super::tile::{self, HALF};
use crate::model::picture::TrainPicture;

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
            tile::draw(&mut figure, [SIDE + place * TILE_STEP, top], laid, INK, [false; 2]);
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
    picture.refused.into_iter().for_each(|laid| tile::draw_refused(&mut figure, laid));
    figure
}

fn open_end(figure: &mut Figure, [x, y]: [usize; 2], number: u8) {
    figure.add(format_args!(r##"<circle cx="{x}" cy="{y}" r="12" fill="#123f73"/>"##));
    figure.label([x, y], 13, "white", &number.to_string());
}
