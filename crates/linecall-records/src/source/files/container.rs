//! Looks inside stored bytes, which may be compressed, and may be an archive or a workbook.

use super::compression::decompress;
use super::sieve::Sieve;
use super::{archive, tarred, workbook, zipped};
use crate::model::problem::{Code, Result};
use crate::source::decode::Bytes;
use crate::source::found::{Found, Members, Stored};
use crate::source::held::Held;

pub(crate) enum Contents {
    Bytes(Bytes),
    /// NumPy's `.npz`.
    Arrays(zipped::Zip),
    Members(Members),
}

/// `sieve` chooses the members of an archive. With none, an archive is refused, since one can be
/// made to hold itself under any name.
pub(crate) fn open(name: &str, stored: Stored, sieve: Option<Sieve>) -> Result<Contents> {
    let file = stored.file.clone();
    let bytes = decompress(Bytes::of_stored(stored))?;
    let head = bytes.stream.buffered();
    let sieve = sieve.ok_or_else(|| {
        let problem = Code::NotRecords.because("this is an archive, whatever its name says");
        problem.with_hint("an archive is read only if it is named")
    });
    if tarred::is_tar(head) && !zipped::is_zip(head) {
        return tarred::members(name, sieve?, bytes.stream, file.and_then(Held::of_file))
            .map(members);
    }
    if !zipped::is_zip(head) {
        return Ok(Contents::Bytes(bytes));
    }
    let held = bytes.hold()?;
    match zipped::Zip::open(held.clone()) {
        Ok(zip) if zip.is_workbook() => workbook::sheets(name, zip).map(members),
        Ok(zip) => match zip.other_workbook() {
            Some(kind) => {
                let problem =
                    Code::NotRecords.because(format!("this is {kind}, which is not read"));
                Err(problem.with_hint("save it as .xlsx or as CSV"))
            }
            None if zip.is_of_arrays(name) => Ok(Contents::Arrays(zip)),
            None => archive::of_zip(name, sieve?, zip).map(members),
        },
        Err(problem) if name.ends_with(".xlsx") || name.ends_with(".npz") => Err(problem),
        Err(problem) => archive::of_cut_zip(name, sieve?, held, problem).map(members),
    }
}

fn members(found: impl Iterator<Item = Found> + Send + 'static) -> Contents {
    Contents::Members(Box::new(found))
}
