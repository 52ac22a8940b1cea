//! Arrow's batches: in an IPC file or stream, or in memory.

use std::io::BufReader;
use std::sync::Arc;

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};

use super::reading::Reading;
use super::typed::Started;
use crate::model::problem::Result;
use crate::model::request::Request;
use crate::source::decode::Bytes;
use crate::source::guard::{cut_short, guarded};
use crate::syntax::arrow::ArrowRows;
use crate::syntax::rows::{Rows, TypedTable};

const WHAT: &str = "Arrow table";
const FILE_MAGIC: &[u8] = b"ARROW1";

/// A longer batch is cut up, so that threads can share it.
const PORTION_ROWS: usize = 4096;

pub(super) fn open(bytes: Bytes, request: Request) -> Result<Reading> {
    if !bytes.stream.buffered().starts_with(FILE_MAGIC) {
        let reader = guarded(WHAT, || StreamReader::try_new(BufReader::new(bytes.stream), None))?;
        return of_batches(Box::new(reader), request);
    }
    let held = bytes.hold()?;
    let end = held.length().saturating_sub(FILE_MAGIC.len() as u64);
    if end == 0 || held.bytes(end, FILE_MAGIC.len()).ok().as_deref() != Some(FILE_MAGIC) {
        return Err(cut_short(WHAT));
    }
    of_batches(Box::new(guarded(WHAT, || FileReader::try_new_buffered(held, None))?), request)
}

pub(crate) fn of_batches(
    reader: Box<dyn RecordBatchReader + Send>,
    request: Request,
) -> Result<Reading> {
    let names = reader.schema().fields().iter().map(|field| field.name().clone()).collect();
    Started::new(Batches { names, reader: Some(reader), rest: None }).open(request)
}

struct Batches {
    names: Vec<String>,
    /// `None` once it has ended or failed.
    reader: Option<Box<dyn RecordBatchReader + Send>>,
    rest: Option<RecordBatch>,
}

impl TypedTable for Batches {
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn next_rows(&mut self, is_wanted: &[bool]) -> Option<Result<Arc<dyn Rows>>> {
        let batch = match self.rest.take() {
            Some(rest) => rest,
            None => {
                let mut reader = self.reader.take()?;
                match guarded(WHAT, || reader.next().transpose()).transpose()? {
                    Ok(batch) => {
                        self.reader = Some(reader);
                        batch
                    }
                    Err(problem) => {
                        return Some(Err(problem.with_hint("the rest of it was not read")));
                    }
                }
            }
        };
        let (all, taken) = (batch.num_rows(), batch.num_rows().min(PORTION_ROWS));
        self.rest = (taken < all).then(|| batch.slice(taken, all - taken));
        let places =
            is_wanted.iter().enumerate().map(|(place, &is_wanted)| is_wanted.then_some(place));
        Some(Ok(Arc::new(ArrowRows::new(&batch.slice(0, taken), places))))
    }
}
