//! Walks a tar file, in the order in which its members are stored.

use std::collections::BTreeMap;
use std::io::{self, Read};

use super::archive::{MemberSender, Stop, is_of_delta_log, plain_path, walk};
use super::compression::decompress;
use super::sieve::{Sieve, delta_table};
use crate::limits::MAX_HELD_BYTES;
use crate::model::problem::{Code, Problem, Result};
use crate::model::words::quote;
use crate::source::decode::Bytes;
use crate::source::found::Found;
use crate::source::guard::read_failure;
use crate::source::held::Held;
use crate::source::stream::Stream;

/// The names of the hard links to each path.
type Links = BTreeMap<String, Vec<String>>;

type Walked = io::Result<std::result::Result<(), Stop>>;

pub(super) fn is_tar(head: &[u8]) -> bool {
    head.get(257..263).is_some_and(|magic| magic == b"ustar\0" || magic == b"ustar ")
        && head[..257].contains(&0)
}

/// A hard link has no bytes of its own, so the links come last, from a second pass over `file`.
pub(super) fn members(
    name: &str,
    sieve: Sieve,
    stream: Stream,
    file: Option<Held>,
) -> Result<impl Iterator<Item = Found> + use<>> {
    walk(name, sieve, move |outlet| {
        let mut links = Links::new();
        offer_files(outlet, stream, &mut links)
            .unwrap_or_else(|error| outlet.fail(read_failure(&error)))?;
        let again = file.filter(|_| !links.is_empty()).map(|file| decompress(Bytes::new(file)));
        let is_pipe = again.is_none();
        if let Some(Ok(bytes)) = again {
            // The first pass has told of any damage.
            offer_links(outlet, bytes.stream, &mut links).unwrap_or(Ok(()))?;
        }
        for (target, names) in links {
            let why = if is_pipe { "a pipe cannot go back to" } else { "the archive lacks" };
            let cause = format!("it is a hard link to {}, which {why}", quote(&target));
            let hint = is_pipe.then(|| "give the archive as a file".into());
            let problem = Code::Io.because(cause).with_hints(hint);
            names
                .into_iter()
                .try_for_each(|name| outlet.send(Found::Unreadable(name, problem.clone())))?;
        }
        Ok(())
    })
}

fn archive<R: Read>(reader: R) -> tar::Archive<R> {
    let mut archive = tar::Archive::new(reader);
    // Files that were joined have end marks between them.
    archive.set_ignore_zeros(true);
    archive
}

fn path_of(bytes: &[u8]) -> String {
    plain_path(&String::from_utf8_lossy(bytes))
}

fn offer_files(outlet: &mut MemberSender, stream: Stream, links: &mut Links) -> Walked {
    let (mut archive, mut end) = (archive(Counting { stream, bytes: 0 }), 0);
    for entry in archive.entries()? {
        let entry = entry?;
        let (kind, bytes, path) =
            (entry.header().entry_type(), entry.size(), path_of(&entry.path_bytes()));
        end = entry.raw_file_position().saturating_add(entry.header().entry_size()?);
        if is_of_delta_log(&path) {
            return Ok(outlet.fail(delta_table()));
        }
        if kind.is_dir() || kind.is_pax_global_extensions() {
            continue;
        }
        let is_file = kind.is_file() || kind.is_contiguous() || kind.is_hard_link();
        let Some(name) = outlet.name(&path, is_file) else { continue };
        if kind.is_hard_link() {
            let target = path_of(&entry.link_name_bytes().unwrap_or_default());
            links.entry(target).or_default().push(name);
            continue;
        }
        match outlet.member(name, entry, bytes) {
            Ok(false) => {}
            failed => return Ok(failed.map(drop)),
        }
    }
    // A file that is cut between two members shows it only by having no end mark.
    let is_whole = archive.into_inner().bytes >= end.saturating_add(512);
    if is_whole { Ok(Ok(())) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

/// Takes each link that it can read out of `links`.
fn offer_links(outlet: &mut MemberSender, stream: Stream, links: &mut Links) -> Walked {
    for entry in archive(stream).entries()? {
        let mut entry = entry?;
        let is_file = entry.header().entry_type().is_file();
        let Some(names) = is_file.then(|| links.remove(&path_of(&entry.path_bytes()))).flatten()
        else {
            continue;
        };
        let (length, mut bytes) = (entry.size(), Vec::new());
        let offered = match <[_; 1]>::try_from(names) {
            Ok([name]) => outlet.member(name, entry, length).map(drop),
            Err(names) if length > MAX_HELD_BYTES as u64 => {
                names.into_iter().try_for_each(|name| {
                    let problem =
                        Problem::limit(MAX_HELD_BYTES >> 20, "MiB for a file with several links");
                    outlet.send(Found::Unreadable(name, problem))
                })
            }
            Err(names) => {
                // If it is cut short, each link's reader is told so.
                entry.read_to_end(&mut bytes).ok();
                names
                    .into_iter()
                    .try_for_each(|name| outlet.member(name, &bytes[..], length).map(drop))
            }
        };
        if offered.is_err() || links.is_empty() {
            return Ok(offered);
        }
    }
    Ok(Ok(()))
}

struct Counting {
    stream: Stream,
    bytes: u64,
}

impl Read for Counting {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.stream.read(out).inspect(|&length| self.bytes += length as u64)
    }
}
