//! From files, folders, archives and pipes to streams of plain bytes.

pub(crate) mod decode;
#[cfg(feature = "files")]
pub(crate) mod files;
pub(crate) mod found;
pub(crate) mod guard;
pub(crate) mod held;
pub(crate) mod input;
pub(crate) mod stream;
pub(crate) mod walk;
