//! Walks an archive as a folder is walked, and a zip file in particular. Nothing is unpacked to disk.

use std::io::{self, Read};
use std::sync::mpsc::{SyncSender, sync_channel};

use super::pipe::{pipe, spawn};
use super::sieve::{DELTA_LOG, Sieve, delta_table};
use super::zipped::{Allowance, Zip};
use crate::model::problem::{Problem, Result};
use crate::source::found::{Found, Stored};
use crate::source::guard::guarded;
use crate::source::held::Held;

/// A member's path, with `/` between its parts and no part that says nothing.
pub(super) fn plain_path(path: &str) -> String {
    let parts = path.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    parts.collect::<Vec<_>>().join("/")
}

pub(super) fn is_of_delta_log(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| part == DELTA_LOG)
}

/// Offers the members of an archive, from the thread that holds it.
pub(super) struct MemberSender {
    archive: String,
    sieve: Sieve,
    sender: SyncSender<Found>,
}

/// The walk cannot go on, and there is no more to say.
pub(super) struct Stop;

impl MemberSender {
    /// The name that reports give a member, if it is to be read.
    pub(super) fn name(&mut self, path: &str, is_file: bool) -> Option<String> {
        let path = Some(plain_path(path)).filter(|path| !path.is_empty())?;
        if !is_file {
            self.sieve.skip(&path);
            return None;
        }
        self.sieve.takes(&path).then(|| format!("{}/{path}", self.archive))
    }

    pub(super) fn send(&self, found: Found) -> std::result::Result<(), Stop> {
        self.sender.send(found).map_err(|_| Stop)
    }

    /// Says whether the member's bytes failed, which its own reader is then told.
    pub(super) fn member(
        &self,
        name: String,
        bytes: impl Read,
        length: u64,
    ) -> std::result::Result<bool, Stop> {
        let (inlet, reader) = pipe();
        self.send(Found::Source(name, Stored::stream(reader)))?;
        Ok(inlet.pour(bytes, length))
    }

    pub(super) fn fail(&mut self, problem: Problem) -> std::result::Result<(), Stop> {
        self.sieve.has_found = true;
        self.send(Found::Unreadable(self.archive.clone(), problem))
    }
}

pub(super) fn walk(
    name: &str,
    sieve: Sieve,
    members: impl FnOnce(&mut MemberSender) -> std::result::Result<(), Stop> + Send + 'static,
) -> Result<std::sync::mpsc::IntoIter<Found>> {
    let (sender, receiver) = sync_channel(0);
    let mut outlet = MemberSender { archive: name.into(), sieve, sender };
    spawn(move || {
        let walked = guarded("archive", || io::Result::Ok(members(&mut outlet)));
        if walked.unwrap_or_else(|problem| outlet.fail(problem)).is_ok() {
            let _ = outlet
                .sieve
                .remarks(&outlet.archive)
                .try_for_each(|found| outlet.sender.send(found).ok());
        }
    })?;
    Ok(receiver.into_iter())
}

/// In sorted order.
pub(super) fn of_zip(
    name: &str,
    sieve: Sieve,
    mut zip: Zip,
) -> Result<impl Iterator<Item = Found> + use<>> {
    if zip.members.iter().any(|member| is_of_delta_log(&member.name)) {
        return Err(delta_table());
    }
    zip.members.sort_by(|one, other| one.name.split('/').cmp(other.name.split('/')));
    walk(name, sieve, move |outlet| {
        for member in zip.members {
            let Some(name) = outlet.name(&member.name, !member.is_link) else { continue };
            match member
                .refusal
                .map_or_else(|| guarded("member", || zip.archive.by_index(member.index)), Err)
            {
                Ok(file) => drop(outlet.member(name, file, member.bytes)?),
                Err(problem) => outlet.send(Found::Unreadable(name, problem))?,
            }
        }
        Ok(())
    })
}

/// The members that stand before the damage in a zip file whose index is lost.
pub(super) fn of_cut_zip(
    name: &str,
    sieve: Sieve,
    mut held: Held,
    problem: Problem,
) -> Result<impl Iterator<Item = Found> + use<>> {
    walk(name, sieve, move |outlet| {
        let (mut allowance, length) = (Allowance::new(&held), held.length());
        while let Ok(Some(file)) = zip::read::read_zipfile_from_stream(&mut held) {
            let (bytes, compressed) = (file.size(), file.compressed_size().min(length));
            let name = file
                .name()
                .ok()
                .filter(|_| !file.is_dir())
                .and_then(|path| outlet.name(&path, true));
            if allowance.refusal(bytes, compressed, file.encrypted()).is_some() {
                break;
            }
            name.map(|name| outlet.member(name, file, bytes)).transpose()?;
        }
        outlet.fail(problem)
    })
}
