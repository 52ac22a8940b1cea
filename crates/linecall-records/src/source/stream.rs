//! A reader with a buffer that can be looked at, and taken without a copy.

use std::io::{self, Read};

use super::guard::read_failure;
use crate::model::problem::Problem;
use crate::thresholds::HEAD_BYTES;

pub(crate) struct Stream {
    reader: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    is_spent: bool,
    /// Whether it waits for no more than one whole line, since its writer waits for an answer.
    pub(crate) is_by_line: bool,
    /// Kept until the bytes before it are used, so that a cut archive loses no whole record.
    failure: Option<io::Error>,
    /// In text, how many carriage returns were read last and are not in the buffer. What they
    /// stand for depends on the next byte.
    held_returns: Option<usize>,
}

impl Stream {
    pub(crate) fn new(reader: Box<dyn Read + Send>, is_by_line: bool) -> Stream {
        let (buffer, is_spent, failure, held_returns) = Default::default();
        let mut stream = Stream { reader, buffer, is_spent, is_by_line, failure, held_returns };
        stream.fill(HEAD_BYTES);
        stream
    }

    /// A copy of what it has read so far, which then fails unless that is all.
    pub(crate) fn head(&self) -> Stream {
        Stream {
            reader: Box::new(io::empty()),
            buffer: self.buffer.clone(),
            is_spent: true,
            is_by_line: false,
            failure: (!self.is_complete()).then(|| io::ErrorKind::UnexpectedEof.into()),
            held_returns: None,
        }
    }

    /// Reads until the buffer holds `length` bytes, or there are no more.
    pub(crate) fn fill(&mut self, length: usize) {
        let mut searched = 0;
        while self.is_by_line && !self.is_spent && self.buffer.len() < length {
            if self.buffer[searched..].contains(&b'\n') {
                return;
            }
            searched = self.buffer.len();
            let mut block = [0; HEAD_BYTES];
            match self.reader.read(&mut block) {
                Ok(0) => self.is_spent = true,
                Ok(read) => self.buffer.extend_from_slice(&block[..read]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.is_spent, self.failure) = (true, Some(error)),
            }
            self.replace_returns(searched);
        }
        while !self.is_spent && self.buffer.len() < length {
            // The least read is for text that shrinks, which would otherwise creep up on `length`.
            let (start, wanted) = (self.buffer.len(), (length - self.buffer.len()).max(512));
            self.buffer.reserve_exact(wanted);
            self.failure =
                (&mut self.reader).take(wanted as u64).read_to_end(&mut self.buffer).err();
            self.is_spent = self.buffer.len() < start + wanted || self.failure.is_some();
            self.replace_returns(start);
        }
    }

    /// From now on, and in the buffer, every line ends in `\n` alone.
    pub(crate) fn unify_line_ends(&mut self) {
        self.held_returns = Some(0);
        self.replace_returns(0);
    }

    /// Carriage returns before a line feed are dropped, however many: Python's `csv` writes two on
    /// Windows. Any other is a line end of its own.
    fn replace_returns(&mut self, start: usize) {
        let Some(held) = &mut self.held_returns else { return };
        if *held == 0 && memchr::memchr(b'\r', &self.buffer[start..]).is_none() {
            return;
        }
        let fresh = self.buffer.split_off(start);
        let mut from = 0;
        for end in memchr::memchr_iter(b'\r', &fresh).chain([fresh.len()]) {
            if from < end {
                let lone = if fresh[from] == b'\n' { 0 } else { *held };
                self.buffer.extend(std::iter::repeat_n(b'\n', lone));
                self.buffer.extend_from_slice(&fresh[from..end]);
                *held = 0;
            }
            (*held, from) = (*held + usize::from(end < fresh.len()), end + 1);
        }
        // So many together are no part of one line end, and must not be held without bound.
        if self.is_spent || *held > 8 {
            self.buffer.extend(std::iter::repeat_n(b'\n', std::mem::take(held)));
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

    /// Why no more could be read, if that was not the end.
    pub(crate) fn failure(&mut self) -> Option<Problem> {
        self.take_failure().map(|error| read_failure(&error))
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
