//! Turns bytes into UTF-8 with plain line ends, and turns away what holds no records.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::found::Stored;
use super::guard::read_failure;
use super::held::Held;
use super::stream::Stream;
use crate::limits::MAX_HELD_BYTES;
use crate::model::problem::{Code, Problem, Result};
use crate::model::remedy::Change;
use crate::thresholds::BYTES_PER_CONTROL;

/// The bytes of a source, with their head read.
pub(crate) struct Bytes {
    pub(crate) stream: Stream,
    /// The file that holds just these bytes, if one does.
    file: Option<Arc<File>>,
}

impl Bytes {
    pub(crate) fn new(reader: impl Read + Send + 'static) -> Bytes {
        Bytes { stream: Stream::new(Box::new(reader), false), file: None }
    }

    /// Those that were read so far.
    pub(crate) fn head(&self) -> Bytes {
        Bytes { stream: self.stream.head(), file: None }
    }

    pub(super) fn of_stored(stored: Stored) -> Bytes {
        Bytes { stream: Stream::new(stored.reader, stored.is_by_line), file: stored.file }
    }

    /// What comes from a pipe or an archive must be held in memory to be read in any order.
    pub(crate) fn hold(self) -> Result<Held> {
        if let Some(held) = self.file.and_then(Held::of_file) {
            return Ok(held);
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
pub(crate) fn text(mut stream: Stream, stated: Option<&'static Encoding>) -> Result<Stream> {
    let (head, is_by_line) = (stream.buffered(), stream.is_by_line);
    let marked = Encoding::for_bom(head).map(|(encoding, _)| encoding);
    let encoding = marked.or(stated).unwrap_or_else(|| detect(head, stream.is_complete()));
    if encoding != UTF_8 || marked.is_some() {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .encoding((encoding != UTF_8).then_some(encoding))
            .utf8_passthru(true)
            .strip_bom(true);
        stream = Stream::new(Box::new(decoder.build(stream)), is_by_line);
    }
    refuse_what_is_no_text(stream.buffered())?;
    stream.unify_line_ends();
    Ok(stream)
}

fn detect(head: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(head, is_whole);
    detector.guess(None, Utf8Detection::Allow)
}

fn refuse_what_is_no_text(head: &[u8]) -> Result<()> {
    let sample = &head[..head.len().min(1024)];
    let controls =
        sample.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let (what, hint) = if head.starts_with(b"\xD0\xCF\x11\xE0") {
        ("an old or an encrypted workbook", "save it as .xlsx with no password, or as CSV")
    } else if is_markup(head) {
        ("an HTML or XML page", "save it as UTF-8, if it has a Kaggle episode")
    } else if controls.count() > 2 + sample.len() / BYTES_PER_CONTROL {
        ("binary data", "the binary formats are Parquet, Arrow, .npy, .npz and .xlsx")
    } else {
        return Ok(());
    };
    let problem = Code::NotRecords.because(format!("this is {what}, not a file of records"));
    let wide = ["utf-16le", "utf-16be"].map(|label| vec![Change::set("encoding", label)]);
    Err(problem.with_hint(hint).suggesting_each(wide))
}

pub(crate) fn is_markup(head: &[u8]) -> bool {
    let start = head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head).trim_ascii_start();
    ["<!doctype", "<html", "<head", "<body", "<?xml", "<!--", "<iframe", "<script", "<div"]
        .iter()
        .any(|tag| {
            start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
        })
}
