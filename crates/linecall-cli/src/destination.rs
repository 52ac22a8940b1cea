//! Where the output goes. A file appears whole or not at all, and never in the place of one that
//! somebody else made.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, Write};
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
    /// Whether it may replace the target only if it starts with all that the target holds.
    must_extend: bool,
    /// What it is marked with, for [`has_mark`].
    pub(crate) mark: Option<u64>,
}

/// What may become of a file that is there already.
#[derive(PartialEq)]
pub(crate) enum Fate {
    Replaced,
    /// It is replaced only by output that starts with the same bytes.
    Extended,
    Spared,
}

fn spared(why: &str) -> io::Error {
    io::Error::other(format!("{why}; to replace it, use --force"))
}

/// The extended attribute that tells a file of records from one with the same form that another
/// command, or a person, wrote. It has the length too, which shows most later changes.
#[cfg(target_os = "linux")]
const MARK: &str = "user.linecall.inputs";

#[cfg(target_os = "linux")]
fn mark_of(file: &File, mark: u64) -> String {
    format!("{mark:016x} {}", file.metadata().map_or(0, |facts| facts.len()))
}

#[cfg(target_os = "linux")]
pub(crate) fn has_mark(file: &File, mark: u64) -> bool {
    let mut found = [0; 64];
    rustix::fs::fgetxattr(file, MARK, &mut found[..])
        .is_ok_and(|length| found[..length] == *mark_of(file, mark).as_bytes())
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn has_mark(_: &File, _: u64) -> bool {
    false
}

impl Destination {
    /// `fate` decides on a file that is there, unless it is empty or `--force` was given.
    pub(crate) fn open(&self, fate: impl FnOnce(File) -> Fate) -> io::Result<(Out, Option<Draft>)> {
        self.open_path(fate).map_err(|error| {
            let name = self.path.to_string_lossy();
            io::Error::new(error.kind(), format!("{}: {error}", printable(&name)))
        })
    }

    fn open_path(&self, fate: impl FnOnce(File) -> Fate) -> io::Result<(Out, Option<Draft>)> {
        let (path, existing) = (&self.path, fs::metadata(&self.path).ok());
        if is_open_as(Handle::stdout(), path) {
            return Ok((Box::new(io::stdout()), None));
        }
        // These were opened by the caller, who has said what becomes of their contents.
        if existing.as_ref().is_some_and(|facts| !facts.is_file()) || names_a_descriptor(path) {
            return Ok((Box::new(File::options().append(true).open(path)?), None));
        }
        let fate = match existing.filter(|_| !self.is_forced) {
            Some(facts) if facts.permissions().readonly() => return Err(spared("it is read-only")),
            Some(facts) if facts.len() > 0 => fate(File::open(path)?),
            _ => Fate::Replaced,
        };
        if fate == Fate::Spared {
            return Err(spared("it holds something that this command does not write"));
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let file = tempfile::tempfile_in(target.parent().unwrap_or(&target))?;
        Ok((
            Box::new(file.try_clone()?),
            Some(Draft { file, target, must_extend: fate == Fate::Extended, mark: None }),
        ))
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

/// Whether standard input is a file, whose writer waits for nothing.
pub(crate) fn is_input_a_file() -> bool {
    Handle::stdin().is_ok_and(|input| input.as_file().metadata().is_ok_and(|facts| facts.is_file()))
}

/// Whether standard output goes to this file.
pub(crate) fn is_standard_output(path: &Path) -> bool {
    path == Path::new("/dev/stdout") || is_open_as(Handle::stdout(), path)
}

/// Whether standard input comes from this file.
pub(crate) fn is_standard_input(path: &Path) -> bool {
    is_open_as(Handle::stdin(), path)
}

impl Draft {
    pub(crate) fn would_replace(&self) -> bool {
        self.target.exists()
    }

    fn extends_target(&mut self) -> io::Result<bool> {
        self.file.rewind()?;
        let (mut old, mut new) =
            (BufReader::new(File::open(&self.target)?).bytes(), BufReader::new(&self.file).bytes());
        Ok(old.all(|old| matches!((old, new.next()), (Ok(old), Some(Ok(new))) if old == new)))
    }

    pub(crate) fn keep(mut self) -> io::Result<()> {
        if self.must_extend && !self.extends_target()? {
            let name = self.target.file_name().unwrap_or_default().to_string_lossy();
            return Err(spared(&format!(
                "{}: it holds records that would be lost",
                printable(&name)
            )));
        }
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
            use rustix::fs::{AtFlags, CWD, XattrFlags, fsetxattr, linkat};
            use std::os::fd::AsRawFd;

            if let Some(mark) = self.mark.map(|mark| mark_of(&self.file, mark)) {
                // Where the file system keeps no attributes, a later run needs --force.
                let _ = fsetxattr(&self.file, MARK, mark.as_bytes(), XattrFlags::empty());
            }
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
