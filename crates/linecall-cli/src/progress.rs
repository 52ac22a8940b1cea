//! Shows how far a long job has come.

use indicatif::{ProgressBar, ProgressStyle};

/// It draws only on a terminal.
pub(crate) fn bar(done: usize, positions: usize) -> ProgressBar {
    let bar = ProgressBar::new(positions as u64).with_position(done as u64);
    let template = "{wide_bar} {human_pos} of {human_len} positions, {eta} to go";
    bar.with_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    )
}
