//! Follows the lines of a score sheet, to say where a hand or a match starts.

use crate::notation::entries::Entry;
use crate::notation::sheet_line::SheetLine;
use crate::syntax::text::is_empty_row;

#[derive(PartialEq)]
pub(super) enum Break {
    None,
    Hand,
    Match,
}

#[derive(Clone, Default)]
pub(super) struct Breaks {
    /// Whether a blank line follows most moves, and so ends no hand.
    is_double_spaced: bool,
    /// The fewest tiles of a deal that starts right after a move. Two are likelier to be a move and its score.
    least_deal: usize,
    /// What the hand has so far.
    pub(super) has_moves: bool,
    has_heading: bool,
    has_score: bool,
    has_gap: bool,
}

impl Breaks {
    pub(super) fn new(is_double_spaced: bool, deals_two: bool) -> Breaks {
        Breaks { is_double_spaced, least_deal: if deals_two { 2 } else { 3 }, ..Breaks::default() }
    }

    /// `line` is `None` if the text cannot be read.
    pub(super) fn before(&mut self, text: &str, line: Option<&SheetLine<'_>>) -> Break {
        let first = line.and_then(|line| line.entries().first()).map(|entry| &entry.1);
        let is_entry = first.is_some() || line.is_none();
        let is_result = matches!(line, Some(SheetLine::Claim(Some(_), Some(_)) | SheetLine::Tie))
            || matches!(line, Some(SheetLine::Score(_, sum, _)) if !sum.may_be_a_bonus());
        let found = match (line, first) {
            (Some(SheetLine::Heading(false)), _) if self.has_heading => Break::Hand,
            _ if !self.has_moves && !self.has_score => Break::None,
            (Some(SheetLine::Heading(true) | SheetLine::Setting(..) | SheetLine::Sides(_)), _) => {
                Break::Match
            }
            (Some(SheetLine::Heading(false)), _) => Break::Hand,
            // In a list of results, each is a hand.
            _ if !self.has_moves && is_result && !self.has_heading => Break::Hand,
            _ if !self.has_moves => Break::None,
            (_, Some(Entry::Holds(tiles))) if tiles.len() >= self.least_deal => Break::Hand,
            _ if is_entry && self.has_gap && !self.is_double_spaced => Break::Hand,
            _ => Break::None,
        };
        if found != Break::None {
            (self.has_moves, self.has_heading, self.has_score) = (false, false, false);
        }
        self.has_moves |= line.is_none_or(|line| {
            line.entries().iter().any(|entry| matches!(entry.1, Entry::Moves(..)))
        });
        self.has_heading |= matches!(line, Some(SheetLine::Heading(false)));
        self.has_score |= matches!(line, Some(SheetLine::Claim(_, Some(_)) | SheetLine::Tie))
            || matches!(line, Some(SheetLine::Score(_, sum, _)) if !sum.is_for_passes);
        self.has_gap = is_empty_row(text) || self.has_gap && !is_entry;
        found
    }
}
