//! Arrow's batches: in an IPC file or stream, or in memory.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader};
use std::sync::{Arc, Mutex, PoisonError};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::{ArrowError, SchemaRef};

use super::reading::Opened;
use super::typed::Started;
use crate::model::problem::Result;

use crate::source::decode::Bytes;
use crate::source::guard::{cut_short, guarded};
use crate::source::stream::Stream;
use crate::syntax::arrow_rows::parts;
use crate::syntax::class_labels::{Labels, METADATA_KEY};
use crate::syntax::rows::{Rows, TypedTable};

const WHAT: &str = "Arrow table";
const FILE_MAGIC: &[u8] = b"ARROW1";

pub(super) fn open(bytes: Bytes) -> Result<Opened> {
    if !bytes.stream.buffered().starts_with(FILE_MAGIC) {
        let stream = SharedStream(Arc::new(Mutex::new(BufReader::new(bytes.stream))));
        let reader = guarded(WHAT, || StreamReader::try_new(stream, None))?;
        return Ok(of_batches(Box::new(JoinedStreams(reader))));
    }
    let held = bytes.hold()?;
    let end = held.length().saturating_sub(FILE_MAGIC.len() as u64);
    if end == 0 || held.bytes(end, FILE_MAGIC.len()).ok().as_deref() != Some(FILE_MAGIC) {
        return Err(cut_short(WHAT));
    }
    Ok(of_batches(Box::new(guarded(WHAT, || FileReader::try_new_buffered(held, None))?)))
}

/// Bytes that one reader of a stream leaves to the next.
#[derive(Clone)]
struct SharedStream(Arc<Mutex<BufReader<Stream>>>);

impl SharedStream {
    fn with<T>(&self, work: impl FnOnce(&mut BufReader<Stream>) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl std::io::Read for SharedStream {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        self.with(|bytes| bytes.read(out))
    }
}

/// Streams that were written one after another, each with an end mark of its own.
struct JoinedStreams(StreamReader<SharedStream>);

impl JoinedStreams {
    fn next_batch(&mut self) -> std::result::Result<Option<RecordBatch>, ArrowError> {
        loop {
            let (batch, rest) = (self.0.next().transpose()?, self.0.get_ref());
            if batch.is_some() || rest.with(|bytes| bytes.fill_buf().map(<[u8]>::is_empty))? {
                return Ok(batch);
            }
            let next = StreamReader::try_new(rest.clone(), None)?;
            let labels = |schema: SchemaRef| schema.metadata().get(METADATA_KEY).cloned();
            if next.schema().fields() != self.schema().fields()
                || labels(next.schema()) != labels(self.schema())
            {
                return Err(ArrowError::IpcError("a stream with other columns follows".into()));
            }
            self.0 = next;
        }
    }
}

impl Iterator for JoinedStreams {
    type Item = std::result::Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_batch().transpose()
    }
}

impl RecordBatchReader for JoinedStreams {
    fn schema(&self) -> SchemaRef {
        self.0.schema()
    }
}

pub(crate) fn of_batches(reader: Box<dyn RecordBatchReader + Send>) -> Opened {
    let names = reader.schema().fields().iter().map(|field| field.name().clone()).collect();
    let labels = Labels::of_table(reader.schema().metadata().get(METADATA_KEY).map(|text| &**text));
    Started::new(Batches { names, labels, reader: Some(reader), parts: VecDeque::new() })
        .of_structs()
}

struct Batches {
    names: Vec<String>,
    /// `None` once it has ended or failed.
    reader: Option<Box<dyn RecordBatchReader + Send>>,
    labels: Labels,
    /// What is left of the last batch.
    parts: VecDeque<Arc<dyn Rows>>,
}

impl TypedTable for Batches {
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn next_rows(&mut self, is_wanted: &[bool]) -> Option<Result<Arc<dyn Rows>>> {
        while self.parts.is_empty() {
            let mut reader = self.reader.take()?;
            let batch = match guarded(WHAT, || reader.next().transpose()).transpose()? {
                Ok(batch) => batch,
                Err(problem) => return Some(Err(problem.with_hint("the rest of it was not read"))),
            };
            let places =
                is_wanted.iter().enumerate().map(|(place, &is_wanted)| is_wanted.then_some(place));
            (self.parts, self.reader) = (parts(&batch, places, &self.labels), Some(reader));
        }
        self.parts.pop_front().map(Ok)
    }
}
