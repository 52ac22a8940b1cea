//! The file that gets each game as it ends, and from which a run goes on.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use linecall_records::limits::MAX_RECORD_BYTES;
use linecall_records::printable;

use crate::played_game::PlayedGame;

/// Every line starts so.
const START: &[u8] = b"{\"id\":\"";

/// Where the games go.
pub struct Output {
    /// A file of JSON Lines.
    pub path: PathBuf,
    /// Whether it may replace a file that is read-only, or that holds anything else.
    pub is_forced: bool,
    /// What the user would add to allow that.
    pub force_word: &'static str,
}

/// An output that has been read, and not yet changed.
pub(crate) struct Inspected {
    output: Output,
    /// `None` if a new file is to be made.
    file: Option<File>,
    /// The bytes of its whole games, and whether those lack their last line end.
    length: u64,
    is_unended: bool,
}

pub(crate) struct GamesFile {
    output: Output,
    file: File,
    /// `None` for a pipe or a device.
    length: Option<u64>,
}

fn locked(file: File) -> io::Result<File> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another run is writing it")),
        // Some file systems have no locks.
        _ => Ok(file),
    }
}

impl Output {
    fn failure(&self, why: impl std::fmt::Display) -> String {
        format!("{}: {why}", printable(&self.path.to_string_lossy()))
    }

    /// Gives `take` each game that the file has, and it says why if one is not of this run. The flag
    /// is false if the file is to be replaced, so that those games do not count.
    pub(crate) fn inspect(
        self,
        take: impl FnMut(PlayedGame) -> Result<(), &'static str>,
    ) -> Result<(Inspected, bool), String> {
        let facts = fs::metadata(&self.path).ok().filter(fs::Metadata::is_file);
        let mut found = Inspected { output: self, file: None, length: 0, is_unended: false };
        let refusal = match facts {
            None => None,
            Some(facts) if facts.permissions().readonly() => Some("it is read-only".into()),
            Some(_) => found.read(take).map_err(|error| found.output.failure(error))?,
        };
        match refusal {
            None => Ok((found, true)),
            Some(_) if found.output.is_forced => {
                Ok((Inspected { length: 0, is_unended: false, ..found }, false))
            }
            Some(why) => {
                let remedy = found.output.force_word;
                Err(found
                    .output
                    .failure(format!("{why}; write elsewhere, or to replace it, use {remedy}")))
            }
        }
    }
}

impl Inspected {
    /// Why the file is not of this run, if it is not.
    fn read(
        &mut self,
        mut take: impl FnMut(PlayedGame) -> Result<(), &'static str>,
    ) -> io::Result<Option<String>> {
        let file = locked(File::options().read(true).append(true).open(&self.output.path)?)?;
        let (mut reader, mut line) = (BufReader::new(&*self.file.insert(file)), Vec::new());
        for number in 1u64.. {
            line.clear();
            if (&mut reader).take(MAX_RECORD_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
            let is_unended = !line.ends_with(b"\n");
            let is_like_a_game = text.iter().zip(START).all(|(byte, own)| byte == own);
            let why = match serde_json::from_slice(text) {
                Ok(game) => take(game).err(),
                Err(_) if text.is_empty() => None,
                // A kill or a full disk has cut it, so that game is played again.
                Err(error) if error.is_eof() && is_unended && is_like_a_game => break,
                Err(_) => Some("is no game that this command wrote"),
            };
            if let Some(why) = why {
                return Ok(Some(format!("line {number} {why}")));
            }
            (self.length, self.is_unended) = (self.length + line.len() as u64, is_unended);
        }
        Ok(None)
    }

    /// Makes the file, or cuts it back to its whole games.
    pub(crate) fn open(self) -> Result<GamesFile, String> {
        let Inspected { output, file, length, is_unended } = self;
        let open = || {
            let facts = fs::metadata(&output.path).ok();
            if facts.is_some_and(|facts| facts.is_file() && facts.permissions().readonly()) {
                fs::remove_file(&output.path)?;
            }
            let (is_new, make) =
                (file.is_none(), File::options().append(true).create(true).clone());
            let mut file = file.map_or_else(|| make.open(&output.path), Ok)?;
            if !file.metadata()?.is_file() {
                return Ok((file, None));
            } else if is_new {
                file = locked(file)?;
                if file.metadata()?.len() > 0 {
                    return Err(io::Error::other("another run has written it meanwhile"));
                }
            }
            file.set_len(length)?;
            file.write_all(if is_unended { b"\n" } else { b"" })?;
            Ok((file, Some(length + u64::from(is_unended))))
        };
        let (file, length) = open().map_err(|error| output.failure(error))?;
        Ok(GamesFile { output, file, length })
    }
}

impl GamesFile {
    pub(crate) fn add(&mut self, game: &PlayedGame) -> Result<(), String> {
        let line = game.line();
        self.file.write_all(line.as_bytes()).map_err(|error| {
            // If this fails too, the next run cuts the line off.
            self.length.map(|length| self.file.set_len(length));
            self.output
                .failure(format!("{error}; the same command goes on from the games that it has"))
        })?;
        self.length = self.length.map(|length| length + line.len() as u64);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<(), String> {
        self.length
            .map_or(Ok(()), |_| self.file.sync_all())
            .map_err(|error| self.output.failure(error))
    }
}
