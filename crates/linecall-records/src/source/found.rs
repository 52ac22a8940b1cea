//! What a walk of folders and archives finds.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use crate::model::note::Note;
use crate::model::problem::Problem;

/// Bytes as they are stored, and the file that holds just those, if one does.
pub(crate) struct Stored {
    pub(super) reader: Box<dyn Read + Send>,
    pub(super) file: Option<Arc<File>>,
    pub(super) is_sheet: bool,
    pub(super) is_by_line: bool,
}

impl Stored {
    pub(super) fn stream(reader: impl Read + Send + 'static) -> Stored {
        Stored { reader: Box::new(reader), file: None, is_sheet: false, is_by_line: false }
    }
}

/// What is in a folder, an archive or a workbook.
pub(crate) type Members = Box<dyn Iterator<Item = Found> + Send>;

/// Whether an extension is that of an input format.
pub(crate) type IsFormat = fn(&str) -> bool;

/// Each comes with the name that reports give it.
pub(crate) enum Found<S = Stored> {
    Source(String, S),
    Unreadable(String, Problem),
    /// What a walk left out.
    Note(String, Note),
}
