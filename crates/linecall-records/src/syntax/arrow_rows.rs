//! Arrow's batches as rows, cut into parts that are light enough to be filled.

use std::collections::VecDeque;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, RecordBatch};
use arrow_schema::DataType;

use super::arrow::{Filler, filler};
use super::class_labels::Labels;
use super::rows::Rows;
use crate::model::datum::Datum;

/// A part has at most so many rows, so that threads can share a long batch, and about so many bytes.
const PART_ROWS: usize = 4096;
const PART_BYTES: usize = 4 << 20;

#[derive(Clone)]
struct Column {
    /// In the table.
    place: usize,
    fill: Arc<Filler>,
    longest_text: usize,
}

struct Part {
    columns: Arc<[Column]>,
    rows: std::ops::Range<usize>,
}

/// The parts of a batch. `places` has the place of each of its columns, unless that is not wanted.
pub(crate) fn parts(
    batch: &RecordBatch,
    places: impl IntoIterator<Item = Option<usize>>,
    labels: &Labels,
) -> VecDeque<Arc<dyn Rows>> {
    let mut columns = Vec::new();
    for ((place, column), field) in
        places.into_iter().zip(batch.columns()).zip(batch.schema_ref().fields())
    {
        let Some(place) = place else { continue };
        let fill = filler(column.clone());
        let fill = match labels.of_field(field.name()).cloned() {
            None => fill,
            Some(labels) => Box::new(move |row, datum: &mut Datum| {
                fill(row, datum);
                labels.name(datum);
            }),
        };
        columns.push(Column {
            place,
            fill: Arc::new(fill),
            longest_text: longest_shared_text(column),
        });
    }
    let (columns, all) = (Arc::<[_]>::from(columns), batch.num_rows());
    let heaviest_row = Part { columns: columns.clone(), rows: 0..all }.heaviest_row();
    let length = (PART_BYTES / heaviest_row.max(1)).clamp(1, PART_ROWS);
    let part = |start: usize| {
        Arc::new(Part { columns: columns.clone(), rows: start..all.min(start + length) }) as _
    };
    (0..all).step_by(length).map(part).collect()
}

/// Many rows may share one text, which each then copies. Other text is no larger than its batch.
fn longest_shared_text(array: &dyn Array) -> usize {
    let longest = |lengths: &mut dyn Iterator<Item = u32>| lengths.max().unwrap_or(0) as usize;
    match array.data_type() {
        DataType::Utf8View => longest(&mut array.as_string_view().lengths()),
        DataType::BinaryView => longest(&mut array.as_binary_view().lengths()),
        DataType::Dictionary(..) => {
            let values = array.as_any_dictionary().values();
            let plain =
                values.as_string_opt::<i32>().and_then(|text| text.offsets().lengths().max());
            let large =
                values.as_string_opt::<i64>().and_then(|text| text.offsets().lengths().max());
            plain.or(large).unwrap_or_else(|| longest_shared_text(values))
        }
        DataType::List(_) => longest_shared_text(array.as_list::<i32>().values()),
        DataType::LargeList(_) => longest_shared_text(array.as_list::<i64>().values()),
        DataType::Map(..) => longest_shared_text(array.as_map().entries()),
        DataType::Struct(_) => {
            array.as_struct().columns().iter().map(|column| longest_shared_text(column)).sum()
        }
        _ => 0,
    }
}

impl Rows for Part {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn heaviest_row(&self) -> usize {
        self.columns.iter().map(|column| column.longest_text).sum()
    }

    fn fill(&self, row: usize, values: &mut [Datum]) {
        for column in &*self.columns {
            (column.fill)(self.rows.start + row, &mut values[column.place]);
        }
    }

    fn narrowed(self: Arc<Self>, is_wanted: &[bool]) -> Option<Arc<dyn Rows>> {
        let columns = self.columns.iter().filter(|column| is_wanted[column.place]).cloned();
        Some(Arc::new(Part { columns: columns.collect(), rows: self.rows.clone() }))
    }
}
