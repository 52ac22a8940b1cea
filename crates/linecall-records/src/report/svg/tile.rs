//! One tile, with pips.

use linecall::dominoes::Laid;

use super::figure::{ALERT, Figure, INK};

pub(super) const HALF: usize = 36;

/// The room that a refused tile takes, with its mark and its label.
pub(super) const REFUSED_WIDTH: usize = 180;

/// Adds a tile that was refused, under all the rest.
pub(super) fn draw_refused(figure: &mut Figure, laid: Laid) {
    let top = figure.height + 12;
    draw(figure, [30, top], laid, ALERT, [false; 2]);
    figure.cross([14, top + HALF / 2]);
    figure.label([140, top + HALF / 2], 14, ALERT, "refused");
    figure.height = top + HALF;
}

/// The halves that are `marked` are shaded, and have a thick edge.
pub(super) fn draw(
    figure: &mut Figure,
    [x, y]: [usize; 2],
    laid: Laid,
    outline: &str,
    marked: [bool; 2],
) {
    let (width, middle) = (2 * HALF, x + HALF);
    figure.add(format_args!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{HALF}" rx="5" fill="white" stroke="{outline}" stroke-width="1.5"/>"#
    ));
    figure.add(format_args!(r#"<path d="M{middle} {}v{}" stroke="{outline}"/>"#, y + 4, HALF - 8));
    for (left, number, is_marked) in [(x, laid[0], marked[0]), (middle, laid[1], marked[1])] {
        if is_marked {
            figure.add(format_args!(r##"<rect x="{left}" y="{y}" width="{HALF}" height="{HALF}" rx="5" fill="#f2b632" stroke="{outline}" stroke-width="3"/>"##));
        }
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
