//! The record files of a folder, in sorted order.

use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::found::{Found, Sieve, Stored, is_hidden};
use crate::model::problem::Code;

pub(super) fn open_file(path: &Path) -> Found {
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => {
            let is_plain = file.metadata().is_ok_and(|facts| facts.is_file());
            let again = file.try_clone().ok().filter(|_| is_plain);
            Found::Source(name, Stored { reader: Box::new(file), file: again })
        }
        Err(error) => Found::Unreadable(name, Code::Io.because(format!("cannot open it: {error}"))),
    }
}

pub(super) fn walk(path: &Path) -> impl Iterator<Item = Found> + use<> {
    let (mut files, name) = (Some(Files::new(path)), path.display().to_string());
    let next = move || {
        Some(match files.as_mut()?.next() {
            Some(Ok(path)) => vec![open_file(&path)],
            Some(Err(error)) => {
                let name = error.path().map_or(name.clone(), |path| path.display().to_string());
                let cause =
                    error.io_error().map_or("a symbolic link loop".into(), |e| e.to_string());
                vec![Found::Unreadable(
                    name,
                    Code::Io.because(format!("cannot follow it: {cause}")),
                )]
            }
            None => files.take()?.sieve.remarks(&name).collect(),
        })
    };
    std::iter::from_fn(next).flatten()
}

pub(super) struct Files {
    entries: walkdir::IntoIter,
    sieve: Sieve,
}

impl Files {
    pub(super) fn new(path: &Path) -> Files {
        let walk = WalkDir::new(path).min_depth(1).follow_links(true).sort_by_file_name();
        Files { entries: walk.into_iter(), sieve: Sieve::default() }
    }
}

impl Iterator for Files {
    type Item = walkdir::Result<PathBuf>;

    fn next(&mut self) -> Option<Self::Item> {
        let hides =
            |path: &Path| path.file_name().is_some_and(|name| is_hidden(&name.to_string_lossy()));
        loop {
            match self.entries.next()? {
                Ok(entry) if entry.file_type().is_dir() => {
                    if hides(entry.path()) {
                        self.sieve.skip();
                        self.entries.skip_current_dir();
                    }
                }
                Ok(entry) if !entry.file_type().is_file() => self.sieve.skip(),
                Ok(entry) => {
                    if self.sieve.takes(&entry.file_name().to_string_lossy()) {
                        return Some(Ok(entry.into_path()));
                    }
                }
                Err(error) if error.depth() > 0 && error.path().is_some_and(hides) => {
                    self.sieve.skip()
                }
                Err(error) => {
                    self.sieve.has_found = true;
                    return Some(Err(error));
                }
            }
        }
    }
}
