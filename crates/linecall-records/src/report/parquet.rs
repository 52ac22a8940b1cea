//! The Parquet form of a report.

use std::fs::File;
use std::io::{self, Write};

use parquet::arrow::ArrowWriter;
use parquet::basic::{Compression, ZstdLevel};
use parquet::file::metadata::ParquetMetaDataReader;
use parquet::file::properties::WriterProperties;

use super::table::{ReportTable, TableRow};
use crate::model::place::Place;
use crate::model::problem::Problem;
use crate::model::task::Task;
use crate::source::guard::guarded;

/// Rows are encoded so many at a time.
const BATCH_ROWS: usize = 1024;

/// A row group ends at either of these, which bounds the memory.
const GROUP_ROWS: usize = 1 << 17;
const GROUP_BYTES: usize = 32 << 20;

/// The columns of a Parquet file, if it was written by the library that writes ours.
pub(super) fn column_names(file: &File) -> Option<Vec<String>> {
    let whole = guarded("file", || ParquetMetaDataReader::new().parse_and_finish(file)).ok()?;
    let facts = whole.file_metadata();
    let names = facts.schema().get_fields().iter().map(|field| field.name().to_owned());
    facts.created_by()?.starts_with("parquet-rs").then(|| names.collect())
}

/// Writes a [`ReportTable`] a row group at a time.
pub struct ParquetWriter<W: Write + Send> {
    table: ReportTable,
    writer: ArrowWriter<W>,
}

impl<W: Write + Send> ParquetWriter<W> {
    /// Starts a file. That of `convert` has only records, so it must be given no problem.
    ///
    /// # Errors
    ///
    /// Here and in each method, if `out` cannot be written.
    pub fn new(task: Task, out: W) -> io::Result<ParquetWriter<W>> {
        let mut table = if task.writes_records() {
            ReportTable::new(task).without_errors()
        } else {
            ReportTable::new(task)
        };
        let settings = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_max_row_group_row_count(Some(GROUP_ROWS))
            .set_max_row_group_bytes(Some(GROUP_BYTES));
        let schema = table.take_batch().map_err(io::Error::other)?.schema();
        Ok(ParquetWriter {
            table,
            writer: ArrowWriter::try_new(out, schema, Some(settings.build()))?,
        })
    }

    /// As [`ReportTable::add`].
    pub fn add(&mut self, place: &Place, row: Result<&TableRow, &Problem>) -> io::Result<()> {
        self.table.add(place, row);
        if self.table.rows() < BATCH_ROWS { Ok(()) } else { self.write_batch() }
    }

    fn write_batch(&mut self) -> io::Result<()> {
        Ok(self.writer.write(&self.table.take_batch().map_err(io::Error::other)?)?)
    }

    /// Ends the file, which cannot be read before that.
    pub fn finish(mut self) -> io::Result<W> {
        self.write_batch()?;
        Ok(self.writer.into_inner()?)
    }
}
