//! The shapes and colours that every picture is made of.

use std::fmt::Write;

use crate::model::words::printable;

pub(super) const INK: &str = "#1b2430";
pub(super) const PAPER: &str = "#f7f5ef";
pub(super) const ALERT: &str = "#b3261e";

/// Shapes, and the room that they take from the top left corner.
#[derive(Default)]
pub(super) struct Figure {
    pub(super) shapes: String,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Figure {
    pub(super) fn add(&mut self, shape: std::fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.shapes, "{shape}");
    }

    /// Text centred on a point.
    pub(super) fn label(&mut self, [x, y]: [usize; 2], size: usize, fill: &str, text: &str) {
        let (y, text) = (y + size * 3 / 8, escaped(text));
        self.add(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" text-anchor="middle">{text}</text>"#));
    }

    /// The mark of what is wrong, centred on a point.
    pub(super) fn cross(&mut self, [x, y]: [usize; 2]) {
        self.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="10" fill="{ALERT}" stroke="{PAPER}" stroke-width="2"/>"#
        ));
        self.add(format_args!(
            r#"<path d="M{x} {y}m-4-4l8 8m0-8l-8 8" stroke="white" stroke-width="2.5"/>"#
        ));
    }
}

pub(super) fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
