//! The members of a gzip file, one after another.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

/// Unlike flate2's own, it passes over the zeros with which tapes and block devices pad a file.
pub(super) struct Members<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Members<R> {
    pub(super) fn new(reader: R) -> Members<R> {
        Members(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, reader))))
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(out)?;
            if length > 0 || out.is_empty() {
                return Ok(length);
            }
            let has_more = skip_padding(member.get_mut())?;
            self.0 =
                self.0.take().filter(|_| has_more).map(|last| GzDecoder::new(last.into_inner()));
        }
        Ok(0)
    }
}

/// Says whether another member follows.
fn skip_padding(reader: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = reader.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        match bytes.first() {
            None => return Ok(false),
            Some(0) => reader.consume(zeros),
            Some(0x1F) => return Ok(true),
            Some(_) => {
                return Err(io::Error::other("something that is not gzip follows the archive"));
            }
        }
    }
}
