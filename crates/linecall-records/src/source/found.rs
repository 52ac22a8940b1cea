//! What a walk of folders and archives finds, and which of their files it takes.

use std::fs::File;
use std::io::Read;

use crate::model::note::{Note, Topic};
use crate::model::problem::{Code, Problem};
use crate::model::words::count;

/// A file that is being written starts so, and a walk passes over it without a word.
pub const UNFINISHED_PREFIX: &str = ".linecall-";

const RECORDS: [&str; 18] = [
    "txt", "json", "jsonl", "ndjson", "csv", "tsv", "npy", "data", "dat", "pgn", "npz", "xlsx",
    "parquet", "pq", "arrow", "arrows", "feather", "ipc",
];
const COMPRESSIONS: [&str; 5] = ["gz", "zst", "zstd", "bz2", "xz"];
/// These often repeat the files beside them, so they are read only if they are named.
const BUNDLES: [&str; 9] = ["zip", "tar", "tgz", "tbz2", "txz", "tzst", "html", "htm", "ipynb"];

/// Bytes as they are stored, and the file that holds just those, if one does.
pub(crate) struct Stored {
    pub(super) reader: Box<dyn Read + Send>,
    pub(super) file: Option<File>,
}

impl Stored {
    pub(super) fn stream(reader: impl Read + Send + 'static) -> Stored {
        Stored { reader: Box::new(reader), file: None }
    }
}

/// Each comes with the name that reports give it.
pub(crate) enum Found<S = Stored> {
    Source(String, S),
    Unreadable(String, Problem),
    /// What a walk left out.
    Note(String, Note),
}

/// Decides which files of one folder or archive are read, and counts the others.
#[derive(Default)]
pub(super) struct Sieve {
    others: usize,
    bundles: usize,
    pub(super) has_found: bool,
}

pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$")
}

impl Sieve {
    /// Whether a file of this name is read.
    pub(super) fn takes(&mut self, name: &str) -> bool {
        let name = name.to_lowercase();
        let extension = name.split('.').skip(1).filter(|part| !COMPRESSIONS.contains(part)).last();
        let is_record_file = extension.map_or(name.contains('.'), |end| RECORDS.contains(&end));
        if is_record_file && !is_hidden(&name) {
            self.has_found = true;
            return true;
        }
        if extension.is_some_and(|end| BUNDLES.contains(&end)) && !is_hidden(&name) {
            self.bundles += 1;
        } else if !name.starts_with(UNFINISHED_PREFIX) {
            self.skip();
        }
        false
    }

    pub(super) fn skip(&mut self) {
        self.others += 1;
    }

    /// What there is to say at the end of the walk.
    pub(super) fn remarks(self, name: &str) -> impl Iterator<Item = Found> + use<> {
        let others = (self.others > 0).then(|| {
            let files = count(self.others, "file");
            format!("skipped {files}, hidden or with no record format's extension")
        });
        let bundles = (self.bundles > 0).then(|| {
            let files = count(self.bundles, "file");
            format!("skipped {files}: an archive, a page or a notebook is read only if it is named")
        });
        let notes = [others, bundles]
            .map(|note| note.map(|note| Found::Note(name.into(), Topic::SkippedFiles.say(note))));
        let nothing = (!self.has_found).then(|| {
            Found::Unreadable(name.into(), Code::NoRecords.because("there is no record file in it"))
        });
        notes.into_iter().flatten().chain(nothing)
    }
}
