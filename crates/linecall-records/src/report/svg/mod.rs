//! Pictures as SVG.
//!
//! Each is drawn on its own pale card, so that it reads the same on light and dark pages. Colour
//! never carries a meaning alone: the pieces also differ in lightness and bear their symbols.

mod board;
mod figure;
mod layout;
mod tile;
mod train;

use crate::model::picture::Picture;
use figure::{Figure, INK, PAPER, escaped};

const MARGIN: usize = 16;
const LINE_HEIGHT: usize = 19;
/// On the wide side for 14-pixel type, since the font is the viewer's.
const LETTER_WIDTH: usize = 8;
const LEAST_WIDTH: usize = 340;
const MAX_CAPTION_LINES: usize = 12;

/// A whole SVG document: the picture, with these sentences above it.
pub fn svg(picture: &Picture, sentences: &[String]) -> String {
    document(picture, sentences, false)
}

/// As [`svg`], with the number of its move on each piece of a game.
pub fn numbered_svg(picture: &Picture, sentences: &[String]) -> String {
    document(picture, sentences, true)
}

fn document(picture: &Picture, sentences: &[String], is_numbered: bool) -> String {
    let (figure, remark) = match picture {
        Picture::Board(board) => (board::draw(board, is_numbered), board.remark()),
        Picture::Train(train) => (train::draw(train), train.remark()),
        Picture::Layout(layout) => (layout::draw(layout), layout.remark()),
    };
    let inner_width = figure.width.max(LEAST_WIDTH);
    let mut lines: Vec<_> = sentences
        .iter()
        .chain(&remark)
        .flat_map(|text| wrap(text, inner_width / LETTER_WIDTH))
        .collect();
    if lines.len() > MAX_CAPTION_LINES {
        lines.truncate(MAX_CAPTION_LINES - 1);
        lines.push("…".into());
    }
    let top = MARGIN + lines.len() * LINE_HEIGHT + 6;
    let (width, height) = (inner_width + 2 * MARGIN, top + figure.height + MARGIN);
    let mut card = Figure::default();
    card.add(format_args!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">"#
    ));
    card.add(format_args!("<title>{}</title>", escaped(&lines.join(" "))));
    card.add(format_args!(
        r##"<rect x="1" y="1" width="{}" height="{}" rx="8" fill="{PAPER}" stroke="#8a8f98"/>"##,
        width - 2,
        height - 2
    ));
    for (index, line) in lines.iter().enumerate() {
        let y = MARGIN + 13 + index * LINE_HEIGHT;
        card.add(format_args!(
            r#"<text x="{MARGIN}" y="{y}" font-size="14" fill="{INK}">{}</text>"#,
            escaped(line)
        ));
    }
    let left = MARGIN + (inner_width - figure.width) / 2;
    card.add(format_args!(
        "<g transform=\"translate({left} {top})\">\n{}</g>\n</svg>",
        figure.shapes
    ));
    card.shapes
}

/// Lines of at most `width` characters, broken at spaces where there are any.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut rest, mut lines) = (text, Vec::new());
    while let Some((limit, next)) = rest.char_indices().nth(width) {
        let end =
            rest[..limit + next.len_utf8()].rfind(' ').filter(|&space| space > 0).unwrap_or(limit);
        lines.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    lines.extend((!rest.is_empty()).then(|| rest.to_owned()));
    lines
}
