//! Lists the sources behind the inputs, one at a time.

use std::fs::File;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::input::{Input, Kind, Source};
use crate::model::note::{Note, Topic};
use crate::model::problem::{Code, Problem};
use crate::model::words::count;

const RECORD_EXTENSIONS: [&str; 9] =
    ["txt", "json", "jsonl", "ndjson", "csv", "tsv", "npy", "data", "dat"];
const ARCHIVE_EXTENSIONS: [&str; 3] = ["gz", "zst", "zstd"];

pub(crate) enum Found {
    Source(Source),
    /// A name, and why nothing can be read there.
    Unreadable(String, Problem),
    /// A folder's name, and what its walk left out.
    Note(String, Note),
}

pub(crate) struct Walk {
    inputs: std::vec::IntoIter<Input>,
    folder: Option<Folder>,
}

impl Walk {
    pub(crate) fn new(inputs: Vec<Input>) -> Walk {
        Walk { inputs: inputs.into_iter(), folder: None }
    }
}

impl Iterator for Walk {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        loop {
            if let Some(found) = self.folder.as_mut().and_then(Folder::next) {
                return Some(found);
            }
            match self.inputs.next()?.0 {
                Kind::Source(source) => return Some(Found::Source(source)),
                Kind::Path(path) if path.is_dir() => self.folder = Some(Folder::new(&path)),
                Kind::Path(path) => return Some(open_file(&path)),
            }
        }
    }
}

struct Folder {
    name: String,
    entries: walkdir::IntoIter,
    skipped: usize,
    has_found: bool,
}

impl Folder {
    fn new(path: &Path) -> Folder {
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        Folder { name: path.display().to_string(), entries, skipped: 0, has_found: false }
    }

    fn next(&mut self) -> Option<Found> {
        while let Some(entry) = self.entries.next() {
            let found = match entry {
                Ok(entry) if is_skipped(&entry) => {
                    self.skipped += 1;
                    if entry.file_type().is_dir() {
                        self.entries.skip_current_dir();
                    }
                    continue;
                }
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => open_file(entry.path()),
                Err(error) if error.depth() > 0 && error.path().is_some_and(is_hidden) => {
                    self.skipped += 1;
                    continue;
                }
                Err(error) => {
                    let name =
                        error.path().map_or(self.name.clone(), |path| path.display().to_string());
                    let cause =
                        error.io_error().map_or("a symbolic link loop".into(), |e| e.to_string());
                    Found::Unreadable(name, Code::Io.because(format!("cannot follow it: {cause}")))
                }
            };
            self.has_found = true;
            return Some(found);
        }
        if self.skipped > 0 {
            let files = count(std::mem::take(&mut self.skipped), "file");
            let note = format!("skipped {files}, hidden or with no record format's extension");
            return Some(Found::Note(self.name.clone(), Topic::SkippedFiles.say(note)));
        }
        (!std::mem::replace(&mut self.has_found, true)).then(|| {
            Found::Unreadable(
                self.name.clone(),
                Code::NoRecords.because("there is no record file in it"),
            )
        })
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let mut extensions = name.split('.').skip(1).filter(|part| !ARCHIVE_EXTENSIONS.contains(part));
    let is_record_file = match extensions.by_ref().last() {
        Some(extension) => RECORD_EXTENSIONS.contains(&extension),
        None => name.contains('.'),
    };
    let is_wanted = entry.file_type().is_dir() || entry.file_type().is_file() && is_record_file;
    entry.depth() > 0 && (is_hidden(entry.path()) || !is_wanted)
}

fn open_file(path: &Path) -> Found {
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Found::Source(Source { name, reader: Box::new(file), in_place: None }),
        Err(error) => Found::Unreadable(name, Code::Io.because(format!("cannot open it: {error}"))),
    }
}
