//! Where the output goes. A file appears whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use linecall_records::{UNFINISHED_PREFIX, printable};

pub(crate) type Out = Box<dyn Write + Send>;

/// A hidden file that becomes the output if it is kept, and is removed if not.
pub(crate) struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

/// Standard output if there is no path.
pub(crate) fn open(path: Option<&Path>) -> io::Result<(Out, Option<Draft>)> {
    let Some(path) = path else { return Ok((Box::new(io::stdout()), None)) };
    let named = |error: io::Error| {
        io::Error::new(error.kind(), format!("{}: {error}", printable(&path.to_string_lossy())))
    };
    open_file(path).map_err(named)
}

fn open_file(path: &Path) -> io::Result<(Out, Option<Draft>)> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe must not be replaced by a file.
    if existing.as_ref().is_some_and(|facts| !facts.is_file()) {
        return Ok((Box::new(File::options().write(true).open(path)?), None));
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let path = target.with_file_name(format!("{UNFINISHED_PREFIX}{}-{now}", std::process::id()));
    let draft = Draft { file: File::create_new(&path)?, path, target };
    existing.map(|facts| draft.file.set_permissions(facts.permissions())).transpose()?;
    Ok((Box::new(draft.file.try_clone()?), Some(draft)))
}

impl Draft {
    pub(crate) fn keep(self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After it is kept, there is nothing to remove.
        let _ = fs::remove_file(&self.path);
    }
}

/// Whether standard input comes from this file.
pub(crate) fn is_standard_input(path: &Path) -> bool {
    use same_file::Handle;
    path.is_file()
        && matches!((Handle::stdin(), Handle::from_path(path)), (Ok(input), Ok(file)) if input == file)
}
