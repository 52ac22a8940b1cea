//! Finds where one drawn board or literal ends and the next begins.

use std::ops::Range;

use super::grid::{Notation, notation, own_x};
use crate::options::BoardOptions;
use crate::read::frame::whole_lines;
use crate::read::text::{bracket_balance, decode, is_empty_row, is_fence, trim, uncommented};

pub(in crate::read) struct GridFraming {
    pub(super) options: BoardOptions,
    /// How many blank lines end a board.
    pub(super) gap: usize,
    /// Whether a row of bare separators is a blank line, or a row of empty cells.
    pub(super) bare_separators_are_blank: bool,
}

impl GridFraming {
    pub(super) fn is_blank(&self, line: &str) -> bool {
        let is_bare = line.chars().all(|c| c != '\t' && crate::read::text::is_space(c));
        is_bare || is_fence(line) || self.bare_separators_are_blank && is_empty_row(line)
    }

    pub(in crate::read) fn next_record(
        &self,
        bytes: &[u8],
        is_complete: bool,
    ) -> Option<Range<usize>> {
        let mut lines =
            whole_lines(bytes, is_complete).map(|(range, line)| (range.end, decode(line)));
        let (mut end, first) = lines.next()?;
        if self.is_blank(&first) {
            return Some(end..end);
        }
        match notation(&first, &self.options) {
            Notation::Slashes => return Some(0..end),
            Notation::Literal(_) => {
                let mut depth = bracket_balance(uncommented(&first));
                let mut after_blank = false;
                for (line_end, line) in lines {
                    // NumPy leaves a blank line between the boards of a stack, and indents the next.
                    let goes_on = if depth > 0 {
                        (!after_blank || line.starts_with(" ") && trim(&line).starts_with('['))
                            && !line.starts_with(['{', '`'])
                    } else {
                        own_x(&line).is_some()
                    };
                    after_blank = trim(&line).is_empty();
                    if !goes_on {
                        return Some(0..end);
                    }
                    (end, depth) = (line_end, depth + bracket_balance(uncommented(&line)));
                }
            }
            Notation::Drawing => {
                let mut blanks = 0;
                for (line_end, line) in lines {
                    blanks = if self.is_blank(&line) { blanks + 1 } else { 0 };
                    if blanks == self.gap
                        || !matches!(notation(&line, &self.options), Notation::Drawing)
                    {
                        return Some(0..end);
                    }
                    end = if blanks == 0 { line_end } else { end };
                }
            }
        }
        is_complete.then_some(0..end)
    }
}
