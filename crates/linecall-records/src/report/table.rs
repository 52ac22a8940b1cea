//! The typed form of a report, in Arrow's batches.

use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, LargeListArray, LargeStringArray,
    RecordBatch, StructArray,
};
use arrow_buffer::{NullBuffer, OffsetBuffer, ScalarBuffer};
use arrow_schema::{ArrowError, Field, Fields, Schema};

use super::json::ErrorReport;
use crate::model::column::{Column, Typed, Values, typed_struct};
use crate::model::place::Place;
use crate::model::problem::Problem;
use crate::model::status::Status;
use crate::model::task::Task;
use crate::verbs::ruling::{Report, Ruling};

typed_struct!(ErrorReport { "code": code, "message": message, "line": line });

/// What a table keeps of a ruling. It is made on a worker thread, before its place is known.
pub struct TableRow {
    report: Box<dyn Report>,
    is_clean: bool,
}

impl TableRow {
    /// The row of a ruling.
    pub fn of_ruling(ruling: &dyn Ruling) -> TableRow {
        TableRow { report: ruling.report(), is_clean: ruling.status() == Status::Clean }
    }
}

/// The fields of a JSON Lines report as columns, and then `error` and `ok`.
pub struct ReportTable {
    task: Task,
    has_errors: bool,
    /// The source, the record, the id, the line, the error, and whether it is clean.
    common: [Column; 6],
    own: Vec<Column>,
    /// Every column of nothing but nulls shares these as its numbers or offsets.
    zeros: ScalarBuffer<i64>,
}

impl ReportTable {
    /// A table with no row.
    pub fn new(task: Task) -> ReportTable {
        let common = [
            String::column(),
            u64::column(),
            String::column(),
            u64::column(),
            ErrorReport::column(),
            bool::column(),
        ];
        ReportTable {
            task,
            has_errors: true,
            common,
            own: (task.verb().report.columns)(),
            zeros: Vec::new().into(),
        }
    }

    /// The same without `error` and `ok`, for records that are to be read again.
    pub(super) fn without_errors(self) -> ReportTable {
        ReportTable { has_errors: false, ..self }
    }

    /// How many rows wait to be taken.
    pub fn rows(&self) -> usize {
        self.common[0].rows()
    }

    /// Adds a record's row, or one of nulls with the reason why it could not be read.
    pub fn add(&mut self, place: &Place, row: Result<&TableRow, &Problem>) {
        let [source, record, id, line, error, ok] = &mut self.common;
        (&*place.source).append_to(source);
        place.record.append_to(record);
        place.id.append_to(id);
        place.source_line.append_to(line);
        row.err().map(ErrorReport::from).append_to(error);
        row.is_ok_and(|row| row.is_clean).append_to(ok);
        match row {
            Ok(row) => row.report.append_to(&mut self.own),
            Err(_) => self.own.iter_mut().for_each(Column::append_null),
        }
    }

    /// The rows since the last call. Every batch of a task has the same schema, even an empty one.
    ///
    /// # Errors
    ///
    /// Only if Arrow refuses the columns, which would be a defect of this crate.
    pub fn take_batch(&mut self) -> Result<RecordBatch, ArrowError> {
        if self.zeros.len() <= self.rows() {
            self.zeros = vec![0; self.rows() + 1].into();
        }
        let take = |column: &mut Column| std::mem::replace(column, column.successor());
        let (task, has_errors, common) =
            (self.task, self.has_errors, self.common.each_mut().map(take));
        let own = self.own.iter_mut().map(take);
        let names = ["source", "record", "id", "source_line", "error", "ok"]
            .into_iter()
            .chain(task.verb().report.names.iter().copied());
        let mut columns: Vec<_> = names.zip(common.into_iter().chain(own)).collect();
        let wanted: Vec<_> =
            task.report_names().chain(["error", "ok"].into_iter().filter(|_| has_errors)).collect();
        columns.retain(|(name, _)| wanted.contains(name));
        columns.sort_by_key(|(name, _)| wanted.iter().position(|known| known == name));
        let (fields, arrays) = arrays(columns, &self.zeros)?;
        RecordBatch::try_new(Arc::new(Schema::new(fields)), arrays)
    }
}

fn arrays(
    columns: Vec<(&str, Column)>,
    zeros: &ScalarBuffer<i64>,
) -> Result<(Fields, Vec<ArrayRef>), ArrowError> {
    let named = |(name, column)| {
        array(column, zeros).map(|array| (Field::new(name, array.data_type().clone(), true), array))
    };
    let (fields, arrays): (Vec<_>, _) = columns.into_iter().map(named).collect::<Result<_, _>>()?;
    Ok((fields.into(), arrays))
}

fn array(mut column: Column, zeros: &ScalarBuffer<i64>) -> Result<ArrayRef, ArrowError> {
    let rows = column.rows();
    let has_numbers =
        !matches!(column.values, Values::Flags(_) | Values::Reals(_) | Values::Structs(_));
    let takes_zeros = column.filled == 0 && has_numbers && rows < zeros.len();
    let nulls = if takes_zeros {
        Some(NullBuffer::new_null(rows))
    } else if column.last_nulls > 0 || !column.is_valid.is_empty() {
        column.fill_nulls();
        Some(NullBuffer::from(column.is_valid))
    } else {
        None
    };
    let numbers =
        |own: Vec<i64>, length| if takes_zeros { zeros.slice(0, length) } else { own.into() };
    let offsets = |ends| OffsetBuffer::new(numbers(ends, rows + 1));
    Ok(match column.values {
        Values::Flags(flags) => Arc::new(BooleanArray::new(flags.into(), nulls)),
        Values::Integers(own) => Arc::new(Int64Array::try_new(numbers(own, rows), nulls)?),
        Values::Reals(own) => Arc::new(Float64Array::try_new(own.into(), nulls)?),
        Values::Texts(ends, text) => {
            Arc::new(LargeStringArray::try_new(offsets(ends), text.into_bytes().into(), nulls)?)
        }
        Values::Lists(ends, items) => {
            let items = array(*items, zeros)?;
            let field = Arc::new(Field::new_list_field(items.data_type().clone(), true));
            Arc::new(LargeListArray::try_new(field, offsets(ends), items, nulls)?)
        }
        Values::Structs(columns) => {
            let (fields, arrays) = arrays(columns, zeros)?;
            Arc::new(StructArray::try_new(fields, arrays, nulls)?)
        }
    })
}
