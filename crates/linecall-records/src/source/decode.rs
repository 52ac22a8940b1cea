//! Undoes compression, UTF-16 and other line ends, and turns away what holds no records.

use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::gzip::Members;
use super::stream::Stream;
use crate::limits::MAX_ZSTD_WINDOW_LOG;
use crate::model::problem::{Code, Result};

/// A stream with its head read. Unless `is_binary` knows its first bytes, it is text with `\n`
/// for every line end.
pub(crate) fn open(
    reader: Box<dyn Read + Send>,
    is_binary: impl Fn(&[u8]) -> bool,
) -> Result<Stream> {
    let mut stream = Stream::new(reader);
    // A download may be compressed twice: once by its maker, and once by the server.
    for _ in 0..2 {
        stream = match stream.buffered() {
            [0x1F, 0x8B, ..] => Stream::new(Box::new(Members::new(stream))),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                let failure = |error: std::io::Error| Code::Io.because(error.to_string());
                let mut decoder = zstd::Decoder::new(stream).map_err(failure)?;
                decoder.window_log_max(MAX_ZSTD_WINDOW_LOG).map_err(failure)?;
                Stream::new(Box::new(decoder))
            }
            _ => break,
        };
    }
    if is_binary(stream.buffered()) {
        return Ok(stream);
    }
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
    let start = sample.trim_ascii_start().to_ascii_lowercase();
    let controls =
        sample.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let (what, hint) = if head.starts_with(b"PK\x03\x04") {
        ("a zip archive, such as .xlsx or .npz", "unpack it, or save the sheet as CSV")
    } else if head.starts_with(b"\xFD7zXZ") || head.starts_with(b"BZh9") {
        ("an xz or bzip2 archive", "unpack it first; gzip and zstd are read as they are")
    } else if ["<!doctype", "<html", "<head", "<body", "<?xml"]
        .iter()
        .any(|tag| start.starts_with(tag.as_bytes()))
    {
        ("an HTML or XML page", "if it was downloaded, the server may have sent an error page")
    } else if controls.count() > 2 + sample.len() / 20 {
        ("binary data", "the only binary format is .npy")
    } else {
        return Ok(());
    };
    Err(Code::NotRecords.because(format!("this is {what}, not a file of records")).with_hint(hint))
}
