//! The index of a zip file, and the checks that a member must pass before it is inflated.

use std::io::{self, Read};

use zip::result::ZipError;
use zip::{CompressionMethod, SUPPORTED_COMPRESSION_METHODS, ZipArchive};

use super::pipe::{pipe, spawn};
use crate::limits::{MAX_ZIP_RATIO, ZIP_ALLOWANCE_BYTES};
use crate::model::problem::{Code, Problem, Result};
use crate::source::guard::{cut_short, guarded};
use crate::source::held::Held;

/// The member that lists the sheets of an `.xlsx` workbook.
pub(super) const WORKBOOK: &str = "xl/workbook.xml";

pub(super) fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(super) index: usize,
    pub(super) bytes: u64,
    pub(super) is_link: bool,
    /// Why it must not be read.
    pub(super) refusal: Option<Problem>,
}

#[derive(Clone)]
pub(crate) struct Zip {
    pub(super) held: Held,
    pub(super) archive: ZipArchive<Held>,
    /// In the order of the index, with no folder.
    pub(crate) members: Vec<Member>,
}

/// What the members of one zip file may still take.
pub(super) struct Allowance {
    /// Members that overlap have more compressed bytes than the file has.
    compressed: u64,
    past_the_ratio: u64,
}

impl Allowance {
    pub(super) fn new(held: &Held) -> Allowance {
        Allowance { compressed: held.length(), past_the_ratio: ZIP_ALLOWANCE_BYTES }
    }

    pub(super) fn refusal(
        &mut self,
        bytes: u64,
        compressed: u64,
        is_encrypted: bool,
    ) -> Option<Problem> {
        if is_encrypted {
            return Some(
                Code::Encrypted
                    .because("it is encrypted")
                    .with_hint("unpack it with its password first"),
            );
        }
        let excess = bytes.saturating_sub(compressed.saturating_mul(MAX_ZIP_RATIO));
        match (self.compressed.checked_sub(compressed), self.past_the_ratio.checked_sub(excess)) {
            (Some(compressed), Some(past_the_ratio)) => {
                *self = Allowance { compressed, past_the_ratio };
                None
            }
            (None, _) => Some(Code::Corrupt.because("it overlaps other members, as in a zip bomb")),
            _ => Some(
                Code::Limit
                    .because(format!(
                        "its {compressed} bytes would grow to {bytes}, as a zip bomb's do; the limit is {MAX_ZIP_RATIO} times"
                    ))
                    .with_hint("if you trust it, unpack it first"),
            ),
        }
    }
}

fn unknown_method(method: CompressionMethod) -> Option<Problem> {
    let name = match method {
        _ if SUPPORTED_COMPRESSION_METHODS.contains(&method) => return None,
        CompressionMethod::LZMA => "LZMA",
        CompressionMethod::XZ => "xz",
        CompressionMethod::ZSTD => "zstd",
        CompressionMethod::PPMD => "PPMd",
        _ => "a rare method",
    };
    let cause = format!("it is compressed with {name}, which is not read in a zip file");
    Some(Code::NotRecords.because(cause).with_hint("unpack it first"))
}

impl Zip {
    pub(super) fn open(held: Held) -> Result<Zip> {
        let mut lacks_index = false;
        let opened = guarded("zip file", || {
            let archive = ZipArchive::new(held.clone())
                .inspect_err(|error| lacks_index = error.to_string().contains("EOCD"))?;
            let (mut allowance, mut members) = (Allowance::new(&held), Vec::new());
            for index in 0..archive.len() {
                let entry = archive.by_index_data(index)?;
                if !entry.is_dir() {
                    members.push(Member {
                        name: entry.name()?.into_owned(),
                        index,
                        bytes: entry.size(),
                        is_link: entry.is_symlink(),
                        refusal: allowance
                            .refusal(entry.size(), entry.compressed_size(), entry.encrypted())
                            .or_else(|| unknown_method(entry.compression())),
                    });
                }
            }
            if archive.has_duplicate_names() {
                return Err(ZipError::InvalidArchive("two members have one name".into()));
            }
            Ok(Zip { held: held.clone(), archive, members })
        });
        opened.map_err(|problem| if lacks_index { cut_short("zip file") } else { problem })
    }

    pub(super) fn is_workbook(&self) -> bool {
        self.has(WORKBOOK)
    }

    /// The kind of workbook that it is, if it is one that is not read.
    pub(super) fn other_workbook(&self) -> Option<&'static str> {
        if self.has("mimetype") && self.has("content.xml") {
            return Some("an OpenDocument file, such as .ods");
        }
        self.has("xl/workbook.bin").then_some("a binary .xlsb workbook")
    }

    fn has(&self, name: &str) -> bool {
        self.members.iter().any(|member| member.name == name)
    }

    /// Whether NumPy wrote it, as the columns of one table.
    pub(super) fn is_of_arrays(&self, name: &str) -> bool {
        let is_array =
            |member: &Member| member.name.ends_with(".npy") && !member.name.contains('/');
        !name.to_lowercase().ends_with(".zip")
            && !self.members.is_empty()
            && self.members.iter().all(is_array)
    }

    /// The bytes of a member, which can be read beside those of others.
    pub(crate) fn reader(&self, member: &Member) -> Result<impl Read + Send + use<>> {
        member.refusal.clone().map_or(Ok(()), Err)?;
        let (mut archive, (inlet, outlet)) = (self.archive.clone(), pipe());
        let (index, bytes) = (member.index, member.bytes);
        spawn(move || match archive.by_index(index) {
            Ok(file) => drop(inlet.pour(file, bytes)),
            Err(error) => inlet.fail(io::Error::other(error)),
        })?;
        Ok(outlet)
    }
}
