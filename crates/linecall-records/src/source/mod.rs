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
pub(crate) mod stream;
pub(crate) mod walk;
mod workbook;
pub(crate) mod zipped;
