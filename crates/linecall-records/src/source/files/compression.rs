//! Undoes compression, which is known by its first bytes.

use super::gzip::Members;
use crate::limits::{MAX_HELD_BYTES, MAX_ZSTD_WINDOW_LOG};
use crate::model::problem::{Code, Result};
use crate::source::decode::Bytes;

pub(super) fn decompress(mut bytes: Bytes) -> Result<Bytes> {
    // A download may be compressed twice: once by its maker, and once by the server.
    for _ in 0..2 {
        bytes = match bytes.stream.buffered() {
            [0x1F, 0x8B, ..] => Bytes::new(Members::new(bytes.stream)),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                let failure = |error: std::io::Error| Code::Io.because(error.to_string());
                let mut decoder = zstd::Decoder::new(bytes.stream).map_err(failure)?;
                decoder.window_log_max(MAX_ZSTD_WINDOW_LOG).map_err(failure)?;
                Bytes::new(decoder)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => {
                Bytes::new(bzip2::read::MultiBzDecoder::new(bytes.stream))
            }
            [0xFD, b'7', b'z', b'X', b'Z', ..] => {
                let (stream, most) =
                    (std::io::BufReader::new(bytes.stream), (MAX_HELD_BYTES >> 10) as u32);
                Bytes::new(lzma_rust2::XzReader::new_mem_limit(stream, true, most))
            }
            _ => break,
        };
    }
    Ok(bytes)
}
