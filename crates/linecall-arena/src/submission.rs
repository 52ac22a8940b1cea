//! A Kaggle agent as it is handed in: a file, a folder or an archive.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::digest::digest;
use crate::entry::ARCHIVES;

pub(crate) fn is_archive(path: &Path) -> bool {
    path.is_file() && ARCHIVES.iter().any(|end| path.to_string_lossy().ends_with(end))
}

/// The file to run, and a digest of it, its archive or its folder's modules. An archive is unpacked into `scratch`.
pub(crate) fn main_file(path: &Path, scratch: &Path) -> io::Result<(PathBuf, u64)> {
    let main = if is_archive(path) {
        unpack(path, scratch)?;
        scratch.join("main.py")
    } else if path.is_dir() {
        path.join("main.py")
    } else {
        path.into()
    };
    if !main.is_file() {
        return Err(io::Error::other("it has no main.py at its top"));
    }
    let mut digests = Vec::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        let file = entry?.into_path();
        if file.is_file() && (file == path || file.extension().is_some_and(|end| end == "py")) {
            digests.extend(digest(fs::read(file)?).to_le_bytes());
        }
    }
    Ok((main, digest(digests)))
}

/// Both libraries keep every member inside the folder.
fn unpack(path: &Path, folder: &Path) -> io::Result<()> {
    let file = File::open(path)?;
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("zip") => Ok(zip::ZipArchive::new(file)?.extract(folder)?),
        Some("tar") => tar::Archive::new(file).unpack(folder),
        _ => tar::Archive::new(flate2::read::MultiGzDecoder::new(file)).unpack(folder),
    }
}
