//! From files, folders and pipes to streams of plain bytes.

pub(crate) mod decode;
mod gzip;
pub(crate) mod input;
pub(crate) mod stream;
pub(crate) mod walk;
