//! Parquet files: only the columns that are needed, a row group at a time.

use std::io::BufReader;
use std::sync::Arc;

use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, Length};

use super::reading::Reading;
use super::typed::Started;
use crate::fields::sample::SAMPLE_ROWS;
use crate::model::problem::{Code, Result};
use crate::model::request::Request;
use crate::source::decode::Bytes;
use crate::source::guard::{cut_short, guarded};
use crate::source::held::Held;
use crate::syntax::arrow::ArrowRows;
use crate::syntax::rows::{Rows, TypedTable};

const WHAT: &str = "Parquet file";

/// Rows are decoded in batches of about so many values, which are then still in the cache.
const BATCH_VALUES: i64 = 1 << 16;

pub(super) fn open(bytes: Bytes, request: Request) -> Result<Reading> {
    let held = bytes.hold()?;
    match held.bytes(held.length().saturating_sub(4), 4).as_deref() {
        Ok(b"PAR1") if held.length() > 8 => {}
        Ok(b"PARE") => {
            return Err(Code::Encrypted.because("it is encrypted").with_hint("decrypt it first"));
        }
        _ => return Err(cut_short(WHAT)),
    }
    let metadata = guarded(WHAT, || ArrowReaderMetadata::load(&held, ArrowReaderOptions::new()))?;
    Started::new(RowGroups { held, metadata, group: 0, first_row: 0, done: 0, open: None })
        .open(request)
}

struct RowGroups {
    held: Held,
    metadata: ArrowReaderMetadata,
    group: usize,
    /// Of that group, in the file.
    first_row: u64,
    /// How many of its rows were read.
    done: u64,
    /// Its reader, and the columns that it was made for.
    open: Option<(ParquetRecordBatchReader, Vec<bool>)>,
}

impl RowGroups {
    fn reader(
        &self,
        is_wanted: &[bool],
        rows: u64,
    ) -> std::result::Result<ParquetRecordBatchReader, ParquetError> {
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(
            self.held.clone(),
            self.metadata.clone(),
        );
        let mask = ProjectionMask::roots(
            builder.parquet_schema(),
            (0..is_wanted.len()).filter(|&column| is_wanted[column]),
        );
        let columns = self.metadata.metadata().row_group(self.group).columns().iter().enumerate();
        let values = columns
            .filter(|(leaf, _)| mask.leaf_included(*leaf))
            .fold(1, |values: i64, (_, column)| values.saturating_add(column.num_values().max(0)));
        let batch = BATCH_VALUES.saturating_mul(rows as i64) / values;
        let builder = builder.with_row_groups(vec![self.group]).with_projection(mask);
        let builder = builder.with_batch_size(batch.clamp(SAMPLE_ROWS as i64, 8192) as usize);
        if self.done > 0 {
            builder.with_offset(self.done as usize).build()
        } else {
            builder.build()
        }
    }

    fn next_batch(
        &mut self,
        is_wanted: &[bool],
        rows: u64,
    ) -> std::result::Result<ArrowRows, ParquetError> {
        let (mut reader, columns) =
            match self.open.take().filter(|(_, columns)| columns == is_wanted) {
                Some(open) => open,
                None => (self.reader(is_wanted, rows)?, is_wanted.into()),
            };
        let batch = reader
            .next()
            .transpose()?
            .filter(|batch| (1..=rows - self.done).contains(&(batch.num_rows() as u64)));
        let batch = batch
            .ok_or_else(|| ParquetError::General("a row group is not as long as it says".into()))?;
        self.open = Some((reader, columns));
        Ok(ArrowRows::new(
            &batch,
            (0..is_wanted.len()).filter(|&column| is_wanted[column]).map(Some),
        ))
    }
}

impl TypedTable for RowGroups {
    fn names(&self) -> Vec<String> {
        self.metadata.schema().fields().iter().map(|field| field.name().clone()).collect()
    }

    fn next_rows(&mut self, is_wanted: &[bool]) -> Option<Result<Arc<dyn Rows>>> {
        loop {
            // A damaged count is cut down to one that cannot overflow.
            let rows = self
                .metadata
                .metadata()
                .row_groups()
                .get(self.group)?
                .num_rows()
                .cast_unsigned()
                .min(1 << 40);
            if self.done < rows {
                let batch = guarded(WHAT, || self.next_batch(is_wanted, rows));
                let lost = self.first_row + self.done..self.first_row + rows;
                self.done = batch.as_ref().map_or(rows, |batch| self.done + batch.count() as u64);
                return Some(
                    batch
                        .map(|batch| Arc::new(batch) as _)
                        .map_err(|problem| problem.for_rows(lost)),
                );
            }
            (self.group, self.first_row, self.done, self.open) =
                (self.group + 1, self.first_row + rows, 0, None);
        }
    }
}

impl Length for Held {
    fn len(&self) -> u64 {
        self.length()
    }
}

impl ChunkReader for Held {
    type T = BufReader<Held>;

    fn get_read(&self, start: u64) -> parquet::errors::Result<BufReader<Held>> {
        Ok(BufReader::with_capacity(1024, self.from(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> parquet::errors::Result<bytes::Bytes> {
        Ok(self.bytes(start, length)?.into())
    }
}
