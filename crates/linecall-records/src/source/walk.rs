//! Lists the sources behind the inputs, one at a time.

use std::path::Path;

use super::decode::{self, Bytes};
use super::found::{Found, Stored};
use super::held::Held;
use super::input::{Input, Kind, Memory};
use super::{archive, folder, tarred, workbook, zipped};
use crate::model::problem::{Code, Result};
use crate::model::request::InPlace;

pub(crate) enum Source {
    Bytes(Bytes, Option<InPlace>),
    /// A sheet of a workbook, as CSV.
    Sheet(Bytes),
    /// NumPy's `.npz`.
    Arrays(zipped::Zip),
    Memory(Memory),
}

type Members = Box<dyn Iterator<Item = Found> + Send>;

pub(crate) struct Walk {
    inputs: std::vec::IntoIter<Input>,
    /// The folder, archive and workbook that are open, each inside the one before.
    open: Vec<Members>,
}

impl Walk {
    pub(crate) fn new(inputs: Vec<Input>) -> Walk {
        Walk { inputs: inputs.into_iter(), open: Vec::new() }
    }

    /// The source; or `None` if it holds others, which then come next.
    fn enter(
        &mut self,
        name: &str,
        stored: Stored,
        in_place: Option<InPlace>,
    ) -> Result<Option<Source>> {
        if stored.is_sheet {
            return Ok(Some(Source::Sheet(Bytes::new(stored.reader))));
        }
        let file = stored.file.as_ref().and_then(|file| file.try_clone().ok());
        let bytes = decode::decompress(stored)?;
        let head = bytes.stream.buffered();
        let members: Members = if zipped::is_zip(head) {
            let held = bytes.hold()?;
            match zipped::Zip::open(held.clone()) {
                Ok(zip) if zip.is_workbook() => Box::new(workbook::sheets(name, zip)?),
                Ok(zip) if zip.other_workbook().is_some() => {
                    let kind = zip.other_workbook().unwrap_or_default();
                    let problem =
                        Code::NotRecords.because(format!("this is {kind}, which is not read"));
                    return Err(problem.with_hint("save it as .xlsx or as CSV"));
                }
                Ok(zip) if zip.is_of_arrays(name) => return Ok(Some(Source::Arrays(zip))),
                Ok(zip) => self.unless_nested(archive::of_zip(name, zip))?,
                Err(problem) if name.ends_with(".xlsx") || name.ends_with(".npz") => {
                    return Err(problem);
                }
                Err(problem) => self.unless_nested(archive::of_cut_zip(name, held, problem))?,
            }
        } else if tarred::is_tar(head) {
            let file = file.and_then(|file| Held::of_file(file).ok());
            self.unless_nested(tarred::members(name, bytes.stream, file))?
        } else {
            return Ok(Some(Source::Bytes(bytes, in_place)));
        };
        self.open.push(members);
        Ok(None)
    }

    /// An archive can be made to hold itself, under any name.
    fn unless_nested(
        &self,
        members: Result<impl Iterator<Item = Found> + Send + 'static>,
    ) -> Result<Members> {
        if self.open.is_empty() {
            return Ok(Box::new(members?));
        }
        let problem = Code::NotRecords.because("this is an archive, whatever its name says");
        Err(problem.with_hint("an archive is read only if it is named"))
    }
}

impl Iterator for Walk {
    type Item = Found<Source>;

    fn next(&mut self) -> Option<Found<Source>> {
        loop {
            let (found, in_place) = match self.open.last_mut().map(Iterator::next) {
                Some(Some(found)) => (found, None),
                Some(None) => {
                    self.open.pop();
                    continue;
                }
                None => match self.inputs.next()?.0 {
                    Kind::Memory(name, memory) => {
                        return Some(Found::Source(name, Source::Memory(memory)));
                    }
                    Kind::Stream(name, reader, in_place) => (
                        Found::Source(name, Stored { reader, file: None, is_sheet: false }),
                        in_place,
                    ),
                    Kind::Path(path) if path.is_dir() => {
                        self.open.push(Box::new(folder::walk(&path)));
                        continue;
                    }
                    Kind::Path(path) => (folder::open_file(&path), None),
                },
            };
            return Some(match found {
                Found::Source(name, stored) => match self.enter(&name, stored, in_place) {
                    Ok(None) => continue,
                    Ok(Some(source)) => Found::Source(name, source),
                    Err(problem) => Found::Unreadable(name, problem),
                },
                Found::Unreadable(name, problem) => Found::Unreadable(name, problem),
                Found::Note(name, note) => Found::Note(name, note),
            });
        }
    }
}

impl Input {
    /// Whether this is that file, under any name, or a folder whose walk would take it.
    pub fn reads(&self, file: &Path) -> bool {
        // Opening a pipe to compare it would wait for a writer.
        let is_same =
            |path: &Path| path.is_file() && same_file::is_same_file(path, file).unwrap_or(false);
        match &self.0 {
            Kind::Path(_) if !file.is_file() => false,
            Kind::Path(path) if path.is_dir() => {
                folder::Files::new(path).flatten().any(|path| is_same(&path))
            }
            Kind::Path(path) => is_same(path),
            Kind::Stream(..) | Kind::Memory(..) => false,
        }
    }
}
