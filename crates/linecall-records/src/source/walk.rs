//! Lists the sources behind the inputs, one at a time.

use super::decode::Bytes;
#[cfg(feature = "files")]
use super::files::{container, folder, sieve::Sieve, zipped};
use super::found::{Found, IsFormat, Members, Stored};
use super::input::{Input, Kind, Memory};
use crate::model::problem::Result;
use crate::model::request::InPlace;

pub(crate) enum Source {
    Bytes(Bytes, Option<InPlace>),
    /// A sheet of a workbook, as CSV.
    Sheet(Bytes),
    /// NumPy's `.npz`.
    #[cfg(feature = "files")]
    Arrays(zipped::Zip),
    Memory(Memory),
}

pub(crate) struct Walk {
    inputs: std::vec::IntoIter<Input>,
    is_format: IsFormat,
    /// The folder, archive and workbook that are open, each inside the one before.
    open: Vec<Members>,
    /// How many bytes at the start of each source's name lead to the input that was named.
    pub(crate) above_input: usize,
}

impl Walk {
    pub(crate) fn new(inputs: Vec<Input>, is_format: IsFormat) -> Walk {
        Walk { inputs: inputs.into_iter(), is_format, open: Vec::new(), above_input: 0 }
    }

    /// The source; or `None` if it holds others, which then come next.
    #[cfg(feature = "files")]
    fn enter(
        &mut self,
        name: &str,
        stored: Stored,
        in_place: Option<InPlace>,
    ) -> Result<Option<Source>> {
        let sieve = self.open.is_empty().then(|| Sieve::new(self.is_format));
        Ok(match container::open(name, stored, sieve)? {
            container::Contents::Bytes(bytes) => Some(Source::Bytes(bytes, in_place)),
            container::Contents::Arrays(zip) => Some(Source::Arrays(zip)),
            container::Contents::Members(members) => {
                self.open.push(members);
                None
            }
        })
    }

    #[cfg(not(feature = "files"))]
    fn enter(&self, _: &str, stored: Stored, in_place: Option<InPlace>) -> Result<Option<Source>> {
        Ok(Some(Source::Bytes(Bytes::of_stored(stored), in_place)))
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
                    Kind::Stream(name, reader, in_place) => {
                        (Found::Source(name, Stored::stream(reader)), in_place)
                    }
                    Kind::Pipe(name, reader) => (
                        Found::Source(name, Stored { is_by_line: true, ..Stored::stream(reader) }),
                        None,
                    ),
                    #[cfg(feature = "files")]
                    Kind::Path(path) if path.is_dir() => {
                        self.above_input =
                            path.parent().map_or(0, |above| above.to_string_lossy().len());
                        self.open.push(Box::new(folder::walk(&path, self.is_format)));
                        continue;
                    }
                    #[cfg(feature = "files")]
                    Kind::Path(path) => (folder::open_file(&path), None),
                },
            };
            if let (Found::Source(name, _), []) = (&found, &self.open[..]) {
                self.above_input = name.len();
            }
            return Some(match found {
                Found::Source(name, stored) if stored.is_sheet => {
                    Found::Source(name, Source::Sheet(Bytes::of_stored(stored)))
                }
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
