//! Pictures as SVG.
//!
//! Each is drawn on its own pale card, so that it reads the same on light and dark pages. Colour
//! never carries a meaning alone: the pieces also differ in lightness and bear their symbols.

mod board;
mod train;

use std::fmt::Write;

use super::picture::Picture;
use super::words::printable;

const INK: &str = "#1b2430";
const PAPER: &str = "#f7f5ef";
const ALERT: &str = "#b3261e";

const MARGIN: usize = 16;
const LINE_HEIGHT: usize = 19;
/// On the wide side for 14-pixel type, since the font is the viewer's.
const LETTER_WIDTH: usize = 8;
const LEAST_WIDTH: usize = 340;
const MAX_CAPTION_LINES: usize = 12;

/// Shapes, and the room that they take from the top left corner.
#[derive(Default)]
struct Figure {
    shapes: String,
    width: usize,
    height: usize,
}

impl Figure {
    fn add(&mut self, shape: std::fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.shapes, "{shape}");
    }

    /// Text centred on a point.
    fn label(&mut self, [x, y]: [usize; 2], size: usize, fill: &str, text: &str) {
        let (y, text) = (y + size * 3 / 8, escaped(text));
        self.add(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" text-anchor="middle">{text}</text>"#));
    }

    /// The mark of what is wrong, centred on a point.
    fn cross(&mut self, [x, y]: [usize; 2]) {
        self.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="10" fill="{ALERT}" stroke="{PAPER}" stroke-width="2"/>"#
        ));
        self.add(format_args!(
            r#"<path d="M{x} {y}m-4-4l8 8m0-8l-8 8" stroke="white" stroke-width="2.5"/>"#
        ));
    }
}

/// A whole SVG document: the picture, with these sentences above it.
pub fn svg(picture: &Picture, sentences: &[String]) -> String {
    let (figure, remark) = match picture {
        Picture::Board(board) => (board::draw(board), board.remark()),
        Picture::Train(train) => (train::draw(train), train.remark()),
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

fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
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
