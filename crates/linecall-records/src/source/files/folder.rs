//! The record files of a folder, in sorted order.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::sieve::{DELTA_LOG, Sieve, delta_table, is_hidden_folder};
use crate::model::problem::{Code, Problem};
use crate::source::found::{Found, IsFormat, Stored};
use crate::source::input::{Input, Kind};

/// Whether an input is that file, under any name, or a folder whose walk would take it.
pub(crate) fn leads_to(input: &Input, file: &Path, is_format: IsFormat) -> bool {
    // Opening a pipe to compare it would wait for a writer.
    let is_same =
        |path: &Path| path.is_file() && same_file::is_same_file(path, file).unwrap_or(false);
    match &input.0 {
        Kind::Path(_) if !file.is_file() => false,
        Kind::Path(path) if path.is_dir() => {
            Files::new(path, is_format).flatten().any(|path| is_same(&path))
        }
        Kind::Path(path) => is_same(path),
        Kind::Stream(..) | Kind::Pipe(..) | Kind::Memory(..) => false,
    }
}

pub(crate) fn open_file(path: &Path) -> Found {
    let name = path.display().to_string();
    match File::open(path).map(Arc::new) {
        Ok(file) => {
            Found::Source(name, Stored { file: Some(file.clone()), ..Stored::stream(file) })
        }
        Err(error) => Found::Unreadable(name, Code::Io.because(format!("cannot open it: {error}"))),
    }
}

pub(crate) fn walk(path: &Path, is_format: IsFormat) -> impl Iterator<Item = Found> + use<> {
    let (mut files, name) = (Some(Files::new(path, is_format)), path.display().to_string());
    let next = move || {
        Some(match files.as_mut()?.next() {
            Some(Ok(path)) => vec![open_file(&path)],
            Some(Err((path, problem))) => {
                vec![Found::Unreadable(path.display().to_string(), problem)]
            }
            None => files.take()?.sieve.remarks(&name).collect(),
        })
    };
    std::iter::from_fn(next).flatten()
}

struct Files {
    root: PathBuf,
    entries: walkdir::IntoIter,
    sieve: Sieve,
}

impl Files {
    fn new(path: &Path, is_format: IsFormat) -> Files {
        // The entries of one folder differ only in their names, which are slow to part from the rest.
        let by_name =
            |one: &DirEntry, other: &DirEntry| one.path().as_os_str().cmp(other.path().as_os_str());
        let walk = WalkDir::new(path).follow_links(true).sort_by(by_name);
        Files { root: path.into(), entries: walk.into_iter(), sieve: Sieve::new(is_format) }
    }

    fn below_root(&self, path: &Path) -> String {
        let parts = path.strip_prefix(&self.root).unwrap_or(path).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }
}

impl Iterator for Files {
    type Item = Result<PathBuf, (PathBuf, Problem)>;

    fn next(&mut self) -> Option<Self::Item> {
        let hides = |path: &Path| {
            path.file_name().is_some_and(|name| is_hidden_folder(&name.to_string_lossy()))
        };
        loop {
            let (path, problem) = match self.entries.next()? {
                Ok(entry) => {
                    let (kind, below) = (entry.file_type(), self.below_root(entry.path()));
                    if kind.is_file() && self.sieve.takes(&below) {
                        return Some(Ok(entry.into_path()));
                    }
                    if !kind.is_dir() {
                        if !kind.is_file() {
                            self.sieve.skip(&below);
                        }
                        continue;
                    }
                    if entry.depth() > 0 && hides(entry.path()) {
                        self.sieve.skip(&(below + "/"));
                        self.entries.skip_current_dir();
                        continue;
                    }
                    if !entry.path().join(DELTA_LOG).is_dir() {
                        continue;
                    }
                    self.entries.skip_current_dir();
                    (entry.into_path(), delta_table())
                }
                Err(error) => {
                    let path = error.path().unwrap_or(&self.root).to_owned();
                    if error.depth() > 0 && hides(&path) {
                        self.sieve.skip(&self.below_root(&path));
                        continue;
                    }
                    let cause =
                        error.io_error().map_or("a symbolic link loop".into(), |e| e.to_string());
                    (path, Code::Io.because(format!("cannot follow it: {cause}")))
                }
            };
            self.sieve.has_found = true;
            return Some(Err((path, problem)));
        }
    }
}
