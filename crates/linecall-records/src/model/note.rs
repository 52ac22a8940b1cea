//! Remarks on how a source was read.

use super::roles::Role;

/// What a note is about. Only a source's first note on each topic is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// How the lines of the source were read.
    Reading,
    Symbols,
    MixedSymbols,
    Labels,
    Caption,
    /// The title on this line.
    Title(usize),
    /// Rows of a table that were taken for comments.
    Comment,
    /// The field that this role was taken from.
    Taken(Role),
    /// A field that has this role's name, or looks as if it had the role, and was not read.
    Left(Role),

    /// Files or sheets that were not read, and may have held records.
    Skipped,
    /// Files that only describe those beside them.
    Bookkeeping,
    /// The fields with this digest of their names, which `convert` does not write. It is said once
    /// for a whole run, since a folder may have thousands of episodes.
    Dropped(u64),
}

/// A remark on how a source was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(crate) topic: Topic,
    text: String,
}

impl Topic {
    pub(crate) fn say(self, text: impl Into<String>) -> Note {
        Note { topic: self, text: text.into() }
    }
}

impl Note {
    /// The remark, which is safe to print.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it tells of something that went unchecked.
    pub fn is_warning(&self) -> bool {
        matches!(self.topic, Topic::Left(_) | Topic::Skipped)
    }
}
