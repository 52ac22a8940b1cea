//! A reader with a buffer that can be looked at, and taken without a copy.

use std::io::{self, Read};

/// How much of a source detection sees.
const HEAD_BYTES: usize = 64 << 10;

pub(crate) struct Stream {
    reader: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    is_spent: bool,
    /// Kept until the bytes before it are used, so that a cut archive loses no whole record.
    failure: Option<io::Error>,
}

impl Stream {
    pub(crate) fn new(reader: Box<dyn Read + Send>) -> Stream {
        let mut stream = Stream { reader, buffer: Vec::new(), is_spent: false, failure: None };
        stream.fill(HEAD_BYTES);
        stream
    }

    /// Reads until the buffer holds `length` bytes, or there are no more.
    pub(crate) fn fill(&mut self, length: usize) {
        let wanted = length.saturating_sub(self.buffer.len());
        if !self.is_spent && wanted > 0 {
            self.buffer.reserve_exact(wanted);
            self.failure =
                (&mut self.reader).take(wanted as u64).read_to_end(&mut self.buffer).err();
            self.is_spent = self.buffer.len() < length || self.failure.is_some();
        }
    }

    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer
    }

    /// Whether nothing more can be read.
    pub(crate) fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Whether the buffer reaches the true end of the input.
    pub(crate) fn is_complete(&self) -> bool {
        self.is_spent && self.failure.is_none()
    }

    pub(crate) fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }

    /// Removes the first bytes of the buffer, and returns them.
    pub(crate) fn take_bytes(&mut self, length: usize) -> Vec<u8> {
        let rest = self.buffer.split_off(length);
        std::mem::replace(&mut self.buffer, rest)
    }

    pub(crate) fn skip(&mut self, length: usize) {
        self.buffer.drain(..length);
    }
}

/// Lets a decoder read on from the start of the buffer.
impl Read for Stream {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.buffer.is_empty() && !self.is_spent {
            return self.reader.read(out);
        }
        if self.buffer.is_empty() {
            return self.failure.take().map_or(Ok(0), Err);
        }
        let length = self.buffer.as_slice().read(out)?;
        self.skip(length);
        Ok(length)
    }
}
