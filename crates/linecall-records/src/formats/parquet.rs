//! Parquet files: only the columns that are needed, a row group at a time.

use std::collections::VecDeque;
use std::io::BufReader;
use std::sync::Arc;

use arrow_schema::{DataType, FieldRef, Schema};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, Length};

use super::reading::Opened;
use super::typed::Started;
use crate::limits::MAX_VALUES;
use crate::model::problem::{Code, Problem, Result};

use crate::source::decode::Bytes;
use crate::source::guard::{cut_short, guarded};
use crate::source::held::Held;
use crate::syntax::arrow_rows::parts;
use crate::syntax::class_labels::{Labels, METADATA_KEY};
use crate::syntax::rows::{Rows, TypedTable};

const WHAT: &str = "Parquet file";

/// Rows are decoded in batches of about so many values, which are then still in the cache.
const BATCH_VALUES: i64 = 1 << 16;

/// Long text counts as a value for each so many bytes.
const BYTES_PER_VALUE: i64 = 64;

pub(super) fn open(bytes: Bytes) -> Result<Opened> {
    let held = bytes.hold()?;
    match held.bytes(held.length().saturating_sub(4), 4).as_deref() {
        Ok(b"PAR1") if held.length() > 8 => {}
        Ok(b"PARE") => {
            return Err(Code::Encrypted.because("it is encrypted").with_hint("decrypt it first"));
        }
        _ => return Err(cut_short(WHAT)),
    }
    let metadata = guarded(WHAT, || metadata(&held))?;
    let pairs = metadata.metadata().file_metadata().key_value_metadata();
    let labels = pairs.into_iter().flatten().find(|pair| pair.key == METADATA_KEY);
    let labels = Labels::of_table(labels.and_then(|pair| pair.value.as_deref()));
    let (group, first_row, done, open, parts) = Default::default();
    Ok(Started::new(RowGroups { held, metadata, labels, group, first_row, done, open, parts })
        .of_structs())
}

/// Parquet's own types say all that a record needs. The Arrow schema beside them is left, since it
/// may have a type that only its writer knows.
fn metadata(held: &Held) -> std::result::Result<ArrowReaderMetadata, ParquetError> {
    let plain =
        ArrowReaderMetadata::load(held, ArrowReaderOptions::new().with_skip_arrow_metadata(true))?;
    let schema = Schema::new(plain.schema().fields().iter().map(with_views).collect::<Vec<_>>());
    ArrowReaderMetadata::try_new(
        plain.metadata().clone(),
        ArrowReaderOptions::new().with_schema(schema.into()),
    )
}

/// As views, the rows that have one text in a dictionary share it, and do not each get a copy.
fn with_views(field: &FieldRef) -> FieldRef {
    let kind = match field.data_type() {
        DataType::Utf8 => DataType::Utf8View,
        DataType::Binary => DataType::BinaryView,
        DataType::List(item) => DataType::List(with_views(item)),
        DataType::Map(entry, is_sorted) => DataType::Map(with_views(entry), *is_sorted),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(with_views).collect()),
        other => other.clone(),
    };
    field.as_ref().clone().with_data_type(kind).into()
}

struct RowGroups {
    held: Held,
    metadata: ArrowReaderMetadata,
    labels: Labels,
    group: usize,
    /// The number in the file of that group's first row.
    first_row: u64,
    /// How many of its rows were read.
    done: u64,
    /// Its reader, and the columns that it was made for.
    open: Option<(ParquetRecordBatchReader, Vec<bool>)>,
    /// What is left of its last batch.
    parts: VecDeque<Arc<dyn Rows>>,
}

impl RowGroups {
    /// The values in the columns that are wanted, and the bytes that they take at least.
    fn size(&self, is_wanted: &[bool]) -> (i64, i64) {
        let schema = self.metadata.parquet_schema();
        let columns = self.metadata.metadata().row_group(self.group).columns().iter().enumerate();
        let wanted = columns.filter(|(leaf, _)| is_wanted[schema.get_column_root_idx(*leaf)]);
        wanted.fold((1, 0), |(values, bytes): (i64, i64), (_, column)| {
            let (own, length) = (column.num_values().max(0), column.column_descr().type_length());
            let own_bytes = column.uncompressed_size().max(own.saturating_mul(length.into()));
            (values.saturating_add(own), bytes.saturating_add(own_bytes.max(0)))
        })
    }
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
        let (values, bytes) = self.size(is_wanted);
        let batch = BATCH_VALUES.saturating_mul(rows as i64) / values.max(bytes / BYTES_PER_VALUE);
        let builder = builder.with_row_groups(vec![self.group]).with_projection(mask);
        let builder = builder.with_batch_size(batch.clamp(1, 8192) as usize);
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
    ) -> std::result::Result<(), ParquetError> {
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
        let places = (0..is_wanted.len()).filter(|&column| is_wanted[column]).map(Some);
        self.parts = parts(&batch, places, &self.labels);
        self.done += batch.num_rows() as u64;
        Ok(())
    }
}

impl TypedTable for RowGroups {
    fn names(&self) -> Vec<String> {
        self.metadata.schema().fields().iter().map(|field| field.name().clone()).collect()
    }

    fn next_rows(&mut self, is_wanted: &[bool]) -> Option<Result<Arc<dyn Rows>>> {
        loop {
            if let Some(part) = self.parts.pop_front() {
                return Some(Ok(part));
            }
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
                // A few bytes can stand for a list of billions, which would be decoded whole.
                let is_too_long = || self.size(is_wanted).0 as u64 / rows > 4 * MAX_VALUES as u64;
                let batch = match self.open.is_none() && is_too_long() {
                    true => Err(Problem::limit(MAX_VALUES, "values in one list")),
                    false => guarded(WHAT, || self.next_batch(is_wanted, rows)),
                };
                let Err(problem) = batch else { continue };
                let lost = self.first_row + self.done..self.first_row + rows;
                self.done = rows;
                return Some(Err(problem.for_rows(lost)));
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
