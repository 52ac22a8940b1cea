//! Bytes that can be read in any order, as a format with its index at the end needs.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

enum Store {
    File(Mutex<Arc<File>>),
    Memory(Vec<u8>),
}

/// Each copy has a position of its own.
#[derive(Clone)]
pub(crate) struct Held {
    store: Arc<Store>,
    length: u64,
    position: u64,
}

impl Held {
    /// `None` for a pipe or a device.
    pub(super) fn of_file(file: Arc<File>) -> Option<Held> {
        let length = file.metadata().ok().filter(|facts| facts.is_file())?.len();
        Some(Held { store: Arc::new(Store::File(Mutex::new(file))), length, position: 0 })
    }

    pub(super) fn of_bytes(bytes: Vec<u8>) -> Held {
        Held { length: bytes.len() as u64, store: Arc::new(Store::Memory(bytes)), position: 0 }
    }

    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    pub(crate) fn from(&self, position: u64) -> Held {
        Held { position, ..self.clone() }
    }

    /// A length that a damaged file gives is checked before any memory is taken for it.
    pub(crate) fn bytes(&self, start: u64, length: usize) -> io::Result<Vec<u8>> {
        if start.saturating_add(length as u64) > self.length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut bytes = vec![0; length];
        self.from(start).read_exact(&mut bytes).map(|()| bytes)
    }
}

impl Read for Held {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let start = self.position.min(self.length);
        let length = match &*self.store {
            Store::Memory(bytes) => (&bytes[start as usize..]).read(out)?,
            Store::File(file) => {
                let mut file = file.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
                file.seek(SeekFrom::Start(start))?;
                file.read(out)?
            }
        };
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Held {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(by) => self.length.checked_add_signed(by),
            SeekFrom::Current(by) => self.position.checked_add_signed(by),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
