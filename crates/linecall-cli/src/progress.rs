//! Shows how far a long job has come.

use indicatif::{ProgressBar, ProgressStyle};

/// It draws only on a terminal.
pub(crate) fn bar(done: usize, all: usize, things: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}} of {{human_len}} {things}, {{eta}} to go");
    let style = ProgressStyle::with_template(&template);
    let bar = ProgressBar::new(all as u64).with_position(done as u64);
    // What an earlier run did says nothing of the pace.
    bar.reset_eta();
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
