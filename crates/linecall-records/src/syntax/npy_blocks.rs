//! Reads a NumPy array a block of its first axis at a time, in C order however it is stored.

use super::npy::Array;
use crate::limits::MAX_RECORD_BYTES;
use crate::model::problem::{Code, Problem, Result};
use crate::source::decode::Bytes;
use crate::source::guard::read_failure;
use crate::source::held::Held;
use crate::source::stream::Stream;

const BLOCK_BYTES: usize = 256 << 10;

enum Items {
    Stream(Stream),
    /// In Fortran order each entry is spread over the whole file.
    Spread(Held),
    Spent,
}

pub(crate) struct Blocks {
    pub(crate) array: Array,
    items: Items,
    entry_bytes: usize,
    /// How many entries of the first axis were read.
    done: u64,
}

impl Blocks {
    /// The last `inner_axes` of the array hold one record. Afterwards it has an axis before those.
    pub(crate) fn new(mut bytes: Bytes, mut array: Array, inner_axes: usize) -> Result<Blocks> {
        let leading = array.lengths.len() - inner_axes;
        if !array.is_fortran || leading == 0 {
            let records = array.lengths[..leading].iter().product();
            array.lengths.splice(..leading, [records]);
        }
        let items: u64 = array.lengths[1..].iter().product();
        let entry_bytes =
            usize::try_from(items).unwrap_or(usize::MAX).saturating_mul(array.item_size);
        if entry_bytes > MAX_RECORD_BYTES {
            return Err(Problem::of_large_record());
        }
        if entry_bytes == 0 && array.lengths[0] > 0 {
            return Err(Code::BadNpy.because("the array has an axis with nothing in it"));
        }
        let items = if array.is_fortran {
            Items::Spread(bytes.hold()?)
        } else {
            bytes.stream.skip(array.header_bytes);
            Items::Stream(bytes.stream)
        };
        Ok(Blocks { array, items, entry_bytes: entry_bytes.max(1), done: 0 })
    }

    pub(crate) fn entry_bytes(&self) -> usize {
        self.entry_bytes
    }

    /// How many entries make a block of a good size.
    pub(crate) fn usual_entries(&self) -> usize {
        (BLOCK_BYTES / self.entry_bytes).max(1)
    }

    /// The next so many entries, or as many as are left whole.
    pub(crate) fn take_entries(&mut self, most: usize) -> Option<Result<Vec<u8>>> {
        let (total, size) = (self.array.lengths[0], self.entry_bytes);
        let (left, wanted) = (total - self.done, (total - self.done).min(most as u64) as usize);
        let (block, has_more) = match &mut self.items {
            Items::Spent => return None,
            Items::Stream(stream) => {
                stream.fill((wanted * size).max(1));
                let block = stream.take_bytes((stream.buffered().len() / size).min(wanted) * size);
                let failure = block.is_empty().then(|| stream.take_failure()).flatten();
                (failure.map_or(Ok(block), Err), !stream.buffered().is_empty())
            }
            Items::Spread(held) => {
                let (has, needs) = (
                    held.length() - self.array.header_bytes as u64,
                    total.saturating_mul(size as u64),
                );
                (
                    if has < needs {
                        Ok(Vec::new())
                    } else {
                        gather(held, &self.array, self.done, wanted)
                    },
                    has > needs,
                )
            }
        };
        let problem =
            match block {
                Ok(block) if !block.is_empty() => {
                    self.done += (block.len() / size) as u64;
                    return Some(Ok(block));
                }
                Err(error) => Some(read_failure(&error)),
                Ok(_) if left > 0 => Some(Code::CutShort.because(format!(
                    "the header promises {left} more records than the file holds"
                ))),
                Ok(_) => has_more
                    .then(|| Code::BadNpy.because("the file holds more than its header says")),
            };
        self.items = Items::Spent;
        problem.map(Err)
    }
}

/// Some entries of an array in Fortran order.
fn gather(held: &Held, array: &Array, first: u64, entries: usize) -> std::io::Result<Vec<u8>> {
    let (total, size, inner) = (array.lengths[0], array.item_size, &array.lengths[1..]);
    let places = if entries == 0 { 0 } else { inner.iter().product::<u64>() as usize };
    let (start, run) = (array.header_bytes as u64, entries * size);
    let whole = (entries as u64 == total).then(|| held.bytes(start, places * run)).transpose()?;
    let mut block = vec![0; places * run];
    for written in 0..places {
        let (mut rest, mut place) = (written, 0);
        for length in inner.iter().map(|&length| length as usize) {
            (rest, place) = (rest / length, place * length + rest % length);
        }
        let read;
        let items = match &whole {
            Some(whole) => &whole[written * run..][..run],
            None => {
                read = held.bytes(start + (written as u64 * total + first) * size as u64, run)?;
                &read
            }
        };
        for (item, entry) in items.chunks_exact(size).zip(block.chunks_exact_mut(places * size)) {
            entry[place * size..][..size].copy_from_slice(item);
        }
    }
    Ok(block)
}
