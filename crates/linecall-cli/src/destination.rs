//! Where the output goes. A file appears whole or not at all, and never in the place of one that
//! somebody else made.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use linecall_records::{UNFINISHED_PREFIX, printable};
use same_file::Handle;

pub(crate) type Out = Box<dyn Write + Send>;

/// A file to write.
pub(crate) struct Destination {
    pub(crate) path: PathBuf,
    /// Whether it may replace any file.
    pub(crate) is_forced: bool,
}

/// A file with no name, which becomes the output if it is kept. However the process ends, the
/// system removes it.
pub(crate) struct Draft {
    file: File,
    target: PathBuf,
}

impl Destination {
    /// `is_own` says whether a file holds what an earlier run of such a command wrote.
    pub(crate) fn open(
        &self,
        is_own: impl FnOnce(File) -> bool,
    ) -> io::Result<(Out, Option<Draft>)> {
        self.open_path(is_own).map_err(|error| {
            let name = self.path.to_string_lossy();
            io::Error::new(error.kind(), format!("{}: {error}", printable(&name)))
        })
    }

    fn open_path(&self, is_own: impl FnOnce(File) -> bool) -> io::Result<(Out, Option<Draft>)> {
        let (path, existing) = (&self.path, fs::metadata(&self.path).ok());
        if is_open_as(Handle::stdout(), path) {
            return Ok((Box::new(io::stdout()), None));
        }
        // These were opened by the caller, who has said what becomes of their contents.
        if existing.as_ref().is_some_and(|facts| !facts.is_file()) || names_a_descriptor(path) {
            return Ok((Box::new(File::options().append(true).open(path)?), None));
        }
        if let Some(facts) = existing.as_ref().filter(|_| !self.is_forced) {
            let spared = |why| io::Error::other(format!("{why}; to replace it, use --force"));
            if facts.permissions().readonly() {
                return Err(spared("it is read-only"));
            }
            if facts.len() > 0 && !is_own(File::open(path)?) {
                return Err(spared("it holds something that this command does not write"));
            }
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let file = tempfile::tempfile_in(target.parent().unwrap_or(&target))?;
        Ok((Box::new(file.try_clone()?), Some(Draft { file, target })))
    }
}

/// Such as `/dev/stderr` and `/dev/fd/3`.
fn names_a_descriptor(path: &Path) -> bool {
    let folder = |path: &Path| fs::canonicalize(path).ok();
    is_open_as(Handle::stderr(), path)
        || path.parent().and_then(folder).is_some_and(|own| Some(own) == folder("/dev/fd".as_ref()))
}

fn is_open_as(stream: io::Result<Handle>, path: &Path) -> bool {
    path.is_file()
        && matches!((stream, Handle::from_path(path)), (Ok(stream), Ok(file)) if stream == file)
}

/// Whether standard input comes from this file.
pub(crate) fn is_standard_input(path: &Path) -> bool {
    is_open_as(Handle::stdin(), path)
}

impl Draft {
    pub(crate) fn would_replace(&self) -> bool {
        self.target.exists()
    }

    pub(crate) fn keep(mut self) -> io::Result<()> {
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let name = format!("{UNFINISHED_PREFIX}{}-{now}", std::process::id());
        let hidden = self.target.with_file_name(name);
        let kept = self.give_name(&hidden).and_then(|()| fs::rename(&hidden, &self.target));
        kept.inspect_err(|_| drop(fs::remove_file(&hidden)))
    }

    /// Only Linux can give a name to a file that has none, and not on every file system.
    fn give_name(&mut self, path: &Path) -> io::Result<()> {
        let permissions = fs::metadata(&self.target).ok().map(|facts| facts.permissions());
        let inherit =
            |file: &File| permissions.clone().map_or(Ok(()), |to| file.set_permissions(to));
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{AtFlags, CWD, linkat};
            use std::os::fd::AsRawFd;

            inherit(&self.file).and_then(|()| self.file.sync_all())?;
            let open = format!("/proc/self/fd/{}", self.file.as_raw_fd());
            if linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW).is_ok() {
                return Ok(());
            }
        }
        let mut named = File::create_new(path)?;
        inherit(&named).and_then(|()| self.file.rewind())?;
        io::copy(&mut self.file, &mut named).and_then(|_| named.sync_all())
    }
}
