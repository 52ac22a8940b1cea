//! From files, folders, archives and pipes to streams of plain bytes.

mod archive;
pub(crate) mod decode;
mod folder;
pub(crate) mod found;
pub(crate) mod guard;
mod gzip;
pub(crate) mod held;
pub(crate) mod input;
mod pipe;
mod sheet;
pub(crate) mod sieve;
pub(crate) mod stream;
mod tarred;
pub(crate) mod walk;
mod workbook;
pub(crate) mod zipped;
