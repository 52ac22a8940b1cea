//! A branching layout, with its doubles crosswise and the ends that count shaded.

use super::figure::{Figure, INK};
use super::tile::{self, HALF};
use crate::model::arrangement::LayoutPicture;
use crate::model::bending::on_a_table;

/// A tile takes 19 by 9 cells of so many pixels, with a little room round it.
const CELL: i32 = 4;

pub(super) fn draw(picture: &LayoutPicture) -> Figure {
    let (tiles, [width, height]) = on_a_table(picture, false);
    let pixels = |cell: i32| (cell * CELL + CELL) as usize;
    let mut figure = Figure {
        width: pixels(width).max(tile::REFUSED_WIDTH),
        height: pixels(height),
        ..Figure::default()
    };
    for [from, to] in tiles.iter().filter_map(|placed| placed.link) {
        let ([x1, y1], [x2, y2]) = (from.map(pixels), to.map(pixels));
        figure.add(format_args!(r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{INK}" stroke-width="3" stroke-linecap="round" stroke-dasharray="1 6"/>"#));
    }
    for placed in tiles {
        let [x, y] = placed.centre.map(pixels);
        // A tile is drawn flat about its centre, and then turned if it is upright.
        let turn = if placed.is_upright { " rotate(90)" } else { "" };
        figure.add(format_args!(
            r#"<g transform="translate({x} {y}){turn} translate(-{HALF} -{})">"#,
            HALF / 2
        ));
        tile::draw(&mut figure, [0, 0], placed.numbers, INK, placed.counts);
        figure.add(format_args!("</g>"));
    }
    picture.refused.into_iter().for_each(|laid| tile::draw_refused(&mut figure, laid));
    figure
}
