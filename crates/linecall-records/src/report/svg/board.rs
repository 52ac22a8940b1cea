//! A board, with its lines ringed, its last move framed and its faults crossed.

use super::figure::{ALERT, Figure, INK, PAPER};
use crate::model::picture::BoardPicture;

const CELL: usize = 40;
const LABELS: usize = 28;

/// The fill and the lettering of an empty cell, player 1 and player 2.
const COLOURS: [(&str, &str); 3] = [(PAPER, PAPER), ("#123f73", "white"), ("#f2b632", INK)];

pub(super) fn draw(board: &BoardPicture, is_numbered: bool) -> Figure {
    let [top, left] = board.corner;
    let (width, height) = (board.width() * CELL, board.rows.len() * CELL);
    let above = if board.refused.or(board.better).is_some() { 26 } else { 0 };
    let centre = |[row, column]: [usize; 2]| {
        [LABELS + (column - left) * CELL + CELL / 2, above + (row - top) * CELL + CELL / 2]
    };
    let mut figure = Figure {
        width: width + 2 * LABELS,
        height: above + height + if board.scores.is_empty() { 20 } else { 42 },
        ..Figure::default()
    };
    figure.add(format_args!(r##"<rect x="{LABELS}" y="{above}" width="{width}" height="{height}" rx="6" fill="#c3cad4"/>"##));
    for cells in &board.lines {
        let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else { continue };
        let ([x1, y1], [x2, y2]) = (centre(first), centre(last));
        for (colour, thickness) in [(INK, 42), ("white", 36)] {
            figure.add(format_args!(
                r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" stroke-width="{thickness}" stroke-linecap="round"/>"#
            ));
        }
    }
    for (row, cells) in (top..).zip(&board.rows) {
        figure.label([LABELS / 2 - 2, centre([row, left])[1]], 11, INK, &(row + 1).to_string());
        for (column, &cell) in (left..).zip(cells) {
            let ([x, y], (fill, lettering)) =
                (centre([row, column]), COLOURS[usize::from(cell) % 3]);
            let outline = if cell == 0 { "none" } else { INK };
            figure.add(format_args!(
                r#"<circle cx="{x}" cy="{y}" r="15" fill="{fill}" stroke="{outline}"/>"#
            ));
            if let Some(symbol) =
                usize::from(cell).checked_sub(1).and_then(|player| board.pieces.get(player))
            {
                // An emoji or a word would not fit, and would bring its own colour.
                let fits = symbol.len() <= 2 && symbol.is_ascii();
                let number = board.numbers.iter().find(|numbered| numbered.0 == [row, column]);
                let label = match number {
                    Some((_, number)) if is_numbered => number.to_string(),
                    // A piece that was there before the first move.
                    None if is_numbered && !board.numbers.is_empty() => String::new(),
                    _ => {
                        if fits {
                            symbol.clone()
                        } else {
                            cell.to_string()
                        }
                    }
                };
                figure.label([x, y], if label.len() > 3 { 10 } else { 15 }, lettering, &label);
            }
        }
    }
    for column in left..left + board.width() {
        figure.label(
            [centre([top, column])[0], above + height + 12],
            11,
            INK,
            &(column + 1).to_string(),
        );
    }
    for column in left..left + board.width() {
        if let Some(score) = board.score_label(column) {
            figure.label([centre([top, column])[0], above + height + 32], 14, INK, &score);
        }
    }
    // A move that is yet to be made is a square, so that its number is not taken for a symbol.
    for (&(cell, player), number) in board.play.iter().zip(1..) {
        let Some([x, y]) = cell.map(centre) else { continue };
        let (fill, lettering) = COLOURS[usize::from(player) % 3];
        figure.add(format_args!(
            r#"<rect x="{}" y="{}" width="30" height="30" rx="4" fill="{fill}" stroke="{PAPER}" stroke-width="2" stroke-dasharray="4 3"/>"#,
            x - 15, y - 15
        ));
        figure.label([x, y], 14, lettering, &format!("{number}."));
    }
    if let Some([x, y]) = board.last.map(centre) {
        let colour = if board.is_mistake { ALERT } else { INK };
        figure.add(format_args!(r#"<rect x="{}" y="{}" width="38" height="38" rx="5" fill="none" stroke="{colour}" stroke-width="2.5"/>"#, x - 19, y - 19));
    }
    if let Some(column) =
        board.better.filter(|column| (left..left + board.width()).contains(column))
    {
        let x = centre([top, column])[0];
        figure.label([x, 5], 12, INK, "better");
        figure.add(format_args!(r#"<path d="M{x} 24l-6-10h12z" fill="{INK}"/>"#));
    }
    for [x, y] in board.wrong.iter().map(|&cell| centre(cell)) {
        figure.cross([x + 10, y - 10]);
    }
    if let Some(column) = board.refused {
        figure.cross([centre([top, column])[0], 12]);
    }
    figure
}
