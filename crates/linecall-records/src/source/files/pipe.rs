//! Lets a stream that borrows its archive be read from any thread. A thread of its own holds the
//! archive, and runs no further ahead than a block or two.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::model::problem::{Code, Result};

const BLOCK_BYTES: u64 = 256 << 10;

pub(super) fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    let started = std::thread::Builder::new().spawn(work);
    started
        .map(drop)
        .map_err(|error| Code::Io.because(format!("cannot start a thread for it: {error}")))
}

/// An empty block marks the end.
pub(super) struct Inlet(SyncSender<io::Result<Vec<u8>>>);

pub(super) struct Outlet {
    blocks: Option<Receiver<io::Result<Vec<u8>>>>,
    block: Cursor<Vec<u8>>,
}

pub(super) fn pipe() -> (Inlet, Outlet) {
    let (sender, receiver) = sync_channel(1);
    (Inlet(sender), Outlet { blocks: Some(receiver), block: Cursor::default() })
}

impl Inlet {
    /// Sends a stream that must have just so many bytes, until nobody reads on. Says whether the
    /// stream failed.
    pub(super) fn pour(self, stream: impl Read, length: u64) -> bool {
        let (mut stream, mut sent) = (stream.take(length.saturating_add(1)), 0);
        let failure = loop {
            let mut block = Vec::with_capacity(BLOCK_BYTES.min(length) as usize);
            let outcome = (&mut stream).take(BLOCK_BYTES).read_to_end(&mut block);
            sent += block.len() as u64;
            if sent > length {
                break io::Error::other("it is longer than its archive says");
            }
            if !block.is_empty() && self.0.send(Ok(block)).is_err() {
                return false;
            }
            match outcome {
                Ok(0) if sent < length => break io::ErrorKind::UnexpectedEof.into(),
                Ok(0) => {
                    let _ = self.0.send(Ok(Vec::new()));
                    return false;
                }
                Ok(_) => {}
                Err(error) => break error,
            }
        };
        self.fail(failure);
        true
    }

    pub(super) fn fail(self, error: io::Error) {
        // If nobody reads on, nobody needs to know.
        let _ = self.0.send(Err(error));
    }
}

impl Read for Outlet {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64
            && let Some(blocks) = self.blocks.take()
        {
            let block = blocks.recv().map_err(|_| io::Error::other("the archive is damaged"))??;
            self.blocks = (!block.is_empty()).then_some(blocks);
            self.block = Cursor::new(block);
        }
        self.block.read(out)
    }
}
