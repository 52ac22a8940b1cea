//! Undoes UTF-16 and other line ends, and turns away what holds no records.

use std::fs::File;
use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::found::Stored;
use super::guard::read_failure;
use super::held::Held;
use super::stream::Stream;
use crate::limits::MAX_HELD_BYTES;
use crate::model::problem::{Code, Problem, Result};

/// The bytes of a source, with their head read.
pub(crate) struct Bytes {
    pub(crate) stream: Stream,
    /// The file that holds just these bytes, if one does.
    file: Option<File>,
}

impl Bytes {
    pub(crate) fn new(reader: impl Read + Send + 'static) -> Bytes {
        Bytes { stream: Stream::new(Box::new(reader)), file: None }
    }

    pub(super) fn of_stored(stored: Stored) -> Bytes {
        Bytes { stream: Stream::new(stored.reader), file: stored.file }
    }

    /// What comes from a pipe or an archive must be held in memory to be read in any order.
    pub(crate) fn hold(self) -> Result<Held> {
        if let Some(file) = self.file {
            return Held::of_file(file).map_err(|error| read_failure(&error));
        }
        let mut bytes = Vec::new();
        self.stream
            .take(MAX_HELD_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| read_failure(&error))?;
        if bytes.len() > MAX_HELD_BYTES {
            let problem =
                Problem::limit(MAX_HELD_BYTES >> 20, "MiB for this format in a pipe or an archive");
            return Err(problem.with_hint("give it as a plain file"));
        }
        Ok(Held::of_bytes(bytes))
    }
}

/// The stream as UTF-8, with `\n` for every line end.
pub(crate) fn text(mut stream: Stream) -> Result<Stream> {
    if let Some(encoding) = utf16(stream.buffered()) {
        let decoder = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(stream);
        stream = Stream::new(Box::new(decoder));
    }
    if stream.buffered().starts_with("\u{FEFF}".as_bytes()) {
        stream.skip(3);
    }
    refuse_what_is_no_text(stream.buffered())?;
    stream.unify_line_ends();
    Ok(stream)
}

/// By the byte-order mark or, without one, by a zero in every other byte.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let pairs = || head.as_chunks::<2>().0.iter().take(16);
    match head {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        [] | [_] => None,
        _ if pairs().all(|pair| matches!(pair, [1..=255, 0])) => Some(UTF_16LE),
        _ if pairs().all(|pair| matches!(pair, [0, 1..=255])) => Some(UTF_16BE),
        _ => None,
    }
}

fn refuse_what_is_no_text(head: &[u8]) -> Result<()> {
    let sample = &head[..head.len().min(1024)];
    let controls =
        sample.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let (what, hint) = if head.starts_with(b"\xD0\xCF\x11\xE0") {
        ("an old or an encrypted workbook", "save it as .xlsx with no password, or as CSV")
    } else if is_markup(head) {
        ("an HTML or XML page", "save it as UTF-8, if it has a Kaggle episode")
    } else if controls.count() > 2 + sample.len() / 20 {
        ("binary data", "the binary formats are Parquet, Arrow, .npy, .npz and .xlsx")
    } else {
        return Ok(());
    };
    Err(Code::NotRecords.because(format!("this is {what}, not a file of records")).with_hint(hint))
}

pub(crate) fn is_markup(head: &[u8]) -> bool {
    let start = head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head).trim_ascii_start();
    ["<!doctype", "<html", "<head", "<body", "<?xml", "<!--", "<iframe", "<script", "<div"]
        .iter()
        .any(|tag| {
            start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
        })
}
