//! Folders, archives, workbooks and compression: all that the feature `files` adds.

mod archive;
mod compression;
pub(super) mod container;
pub(crate) mod folder;
mod gzip;
mod pipe;
mod sheet;
pub(crate) mod sieve;
mod tarred;
mod workbook;
pub(crate) mod zipped;
