//! Walks a zip or a tar file as a folder is walked. Nothing is unpacked to disk.

use std::io::{self, Read};
use std::sync::mpsc::{SyncSender, sync_channel};

use super::found::{Found, Sieve, Stored, is_hidden};
use super::guard::{guarded, read_failure};
use super::held::Held;
use super::pipe::{pipe, spawn};
use super::stream::Stream;
use super::zipped::{Allowance, Zip};
use crate::model::problem::{Problem, Result};

pub(super) fn is_tar(head: &[u8]) -> bool {
    head.get(257..263).is_some_and(|magic| magic == b"ustar\0" || magic == b"ustar ")
        && head[..257].contains(&0)
}

/// Offers the members of an archive, from the thread that holds it.
struct Offer {
    archive: String,
    sieve: Sieve,
    sender: SyncSender<Found>,
}

/// The walk cannot go on, and there is no more to say.
struct Stop;

impl Offer {
    /// The name that reports give a member, if it is to be read.
    fn name(&mut self, path: &str, is_file: bool) -> Option<String> {
        let parts: Vec<_> =
            path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
        let (file, folders) = parts.split_last()?;
        if !is_file || folders.iter().any(|folder| is_hidden(folder) && *folder != "..") {
            self.sieve.skip();
            return None;
        }
        self.sieve.takes(file).then(|| format!("{}/{}", self.archive, parts.join("/")))
    }

    fn send(&self, found: Found) -> std::result::Result<(), Stop> {
        self.sender.send(found).map_err(|_| Stop)
    }

    /// Says whether the member's bytes failed, which its own reader is then told.
    fn member(
        &self,
        name: String,
        bytes: impl Read,
        length: u64,
    ) -> std::result::Result<bool, Stop> {
        let (inlet, outlet) = pipe();
        self.send(Found::Source(name, Stored::stream(outlet)))?;
        Ok(inlet.pour(bytes, length))
    }

    fn fail(&mut self, problem: Problem) -> std::result::Result<(), Stop> {
        self.sieve.has_found = true;
        self.send(Found::Unreadable(self.archive.clone(), problem))
    }
}

fn walk(
    name: &str,
    members: impl FnOnce(&mut Offer) -> std::result::Result<(), Stop> + Send + 'static,
) -> Result<std::sync::mpsc::IntoIter<Found>> {
    let (sender, receiver) = sync_channel(0);
    let mut offer = Offer { archive: name.into(), sieve: Sieve::default(), sender };
    spawn(move || {
        let walked = guarded("archive", || io::Result::Ok(members(&mut offer)));
        if walked.unwrap_or_else(|problem| offer.fail(problem)).is_ok() {
            let _ = offer
                .sieve
                .remarks(&offer.archive)
                .try_for_each(|found| offer.sender.send(found).ok());
        }
    })?;
    Ok(receiver.into_iter())
}

/// In sorted order.
pub(super) fn of_zip(name: &str, mut zip: Zip) -> Result<impl Iterator<Item = Found> + use<>> {
    zip.members.sort_by(|one, other| one.name.split('/').cmp(other.name.split('/')));
    walk(name, move |offer| {
        for member in zip.members {
            let Some(name) = offer.name(&member.name, !member.is_link) else { continue };
            match member
                .refusal
                .map_or_else(|| guarded("member", || zip.archive.by_index(member.index)), Err)
            {
                Ok(file) => drop(offer.member(name, file, member.bytes)?),
                Err(problem) => offer.send(Found::Unreadable(name, problem))?,
            }
        }
        Ok(())
    })
}

/// The members that stand before the damage in a zip file whose index is lost.
pub(super) fn of_cut_zip(
    name: &str,
    mut held: Held,
    problem: Problem,
) -> Result<impl Iterator<Item = Found> + use<>> {
    walk(name, move |offer| {
        let (mut allowance, length) = (Allowance::new(&held), held.length());
        while let Ok(Some(file)) = zip::read::read_zipfile_from_stream(&mut held) {
            let (bytes, compressed) = (file.size(), file.compressed_size().min(length));
            let name = file
                .name()
                .ok()
                .filter(|_| !file.is_dir())
                .and_then(|path| offer.name(&path, true));
            if allowance.refusal(bytes, compressed, file.encrypted()).is_some() {
                break;
            }
            name.map(|name| offer.member(name, file, bytes)).transpose()?;
        }
        offer.fail(problem)
    })
}

/// In the order in which they are stored.
pub(super) fn of_tar(name: &str, stream: Stream) -> Result<impl Iterator<Item = Found> + use<>> {
    walk(name, move |offer| match offer_tar(offer, stream) {
        Ok(walked) => walked,
        Err(error) => offer.fail(read_failure(&error)),
    })
}

fn offer_tar(offer: &mut Offer, stream: Stream) -> io::Result<std::result::Result<(), Stop>> {
    let mut archive = tar::Archive::new(Counting { stream, bytes: 0 });
    // Files that were joined have end marks between them.
    archive.set_ignore_zeros(true);
    let mut end = 0;
    for entry in archive.entries()? {
        let entry = entry?;
        let (kind, bytes) = (entry.header().entry_type(), entry.size());
        end = entry.raw_file_position().saturating_add(entry.header().entry_size()?);
        if kind.is_dir() || kind.is_pax_global_extensions() {
            continue;
        }
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        match offer
            .name(&path, kind.is_file() || kind.is_contiguous())
            .map(|name| offer.member(name, entry, bytes))
        {
            Some(Ok(true)) => return Ok(Ok(())),
            Some(Err(stop)) => return Ok(Err(stop)),
            _ => {}
        }
    }
    // A file that is cut between two members shows it only by having no end mark.
    let is_whole = archive.into_inner().bytes >= end.saturating_add(512);
    if is_whole { Ok(Ok(())) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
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
