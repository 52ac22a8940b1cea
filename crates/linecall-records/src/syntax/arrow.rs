//! Arrow's arrays as values.

use std::ops::Range;

use crate::limits::MAX_VALUES;
use crate::model::datum::Datum;
use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, OffsetSizeTrait};
use arrow_schema::{DataType, TimeUnit};

/// The most items in all the lists of one value.
const MOST_ITEMS: usize = 2 * MAX_VALUES;

/// So many bytes of text count as one item.
const TEXT_PER_ITEM: usize = 8;

/// Puts a row's value of one column in a datum.
pub(super) type Filler = Box<dyn Fn(usize, &mut Datum) + Send + Sync>;

/// `$read` with the type of an array of whole numbers that fit an `i64`, or else `$other`.
macro_rules! by_integer_type {
    ($kind:expr, $read:ident $arguments:tt, $other:expr) => {
        match $kind {
            DataType::Int8 => $read::<Int8Type> $arguments,
            DataType::Int16 => $read::<Int16Type> $arguments,
            DataType::Int32 => $read::<Int32Type> $arguments,
            DataType::Int64 => $read::<Int64Type> $arguments,
            DataType::UInt8 => $read::<UInt8Type> $arguments,
            DataType::UInt16 => $read::<UInt16Type> $arguments,
            DataType::UInt32 => $read::<UInt32Type> $arguments,
            _ => $other,
        }
    };
}

/// Whole numbers, and lists of them, are most of a data set. Their type is looked at only once.
pub(super) fn filler(column: ArrayRef) -> Filler {
    let lists = column.as_list_opt::<i32>().map(|list| (list.values(), ends(list.value_offsets())));
    let lists = lists.or_else(|| {
        column.as_list_opt::<i64>().map(|list| (list.values(), ends(list.value_offsets())))
    });
    let (items, ends) = lists.map_or((&column, None), |(items, ends)| (items, Some(ends)));
    let has_gap = column.null_count() + items.null_count() > 0;
    let kind = if has_gap { &DataType::Null } else { items.data_type() };
    by_integer_type!(kind, integers(items, ends), {
        Box::new(move |row, datum| fill(&column, row, datum, &mut { MOST_ITEMS }))
    })
}

fn ends(offsets: &[impl OffsetSizeTrait]) -> Vec<usize> {
    offsets.iter().map(|offset| offset.as_usize()).collect()
}

/// For numbers with no null among them, which are in lists if those have `ends`.
fn integers<T: ArrowPrimitiveType<Native: Into<i64>>>(
    items: &ArrayRef,
    ends: Option<Vec<usize>>,
) -> Filler {
    let items = items.as_primitive::<T>().values().clone();
    let Some(ends) = ends else {
        return Box::new(move |row, datum| *datum = Datum::Integer(items[row].into()));
    };
    Box::new(move |row, datum| {
        match items.get(ends[row]..ends[row + 1]).filter(|list| list.len() <= MAX_VALUES) {
            Some(list) => fill_integers(list, datum),
            None => *datum = past_limit(),
        }
    })
}

fn fill_integers(list: &[impl Copy + Into<i64>], datum: &mut Datum) {
    let list = list.iter().map(|&number| number.into());
    match datum {
        Datum::Integers(kept) => {
            kept.clear();
            kept.extend(list);
        }
        _ => *datum = Datum::Integers(list.collect()),
    }
}

fn past_limit() -> Datum {
    Datum::PastLimit(MAX_VALUES, "values in one list")
}

fn integer<T: ArrowPrimitiveType<Native: Into<i64>>>(array: &dyn Array, row: usize) -> Datum {
    Datum::Integer(array.as_primitive::<T>().value(row).into())
}

fn real<T: ArrowPrimitiveType<Native: Into<f64>>>(array: &dyn Array, row: usize) -> Datum {
    Datum::of_real(array.as_primitive::<T>().value(row).into(), size_of::<T::Native>())
}

/// As ISO 8601 writes it, so that it can tell games apart.
fn moment<T: ArrowTimestampType>(array: &dyn Array, row: usize) -> Datum {
    let moment = array.as_primitive::<T>().value_as_datetime(row);
    moment.map_or(Datum::Other("a time".into()), |moment| Datum::Text(format!("{moment:?}")))
}

/// Puts a value in `datum`, whose memory is kept where it can be. `room` is how many more items
/// of lists it may have.
fn fill(array: &dyn Array, row: usize, datum: &mut Datum, room: &mut usize) {
    if row >= array.len() || array.is_null(row) {
        return *datum = Datum::Missing;
    }
    let ends = |offsets: &[i32]| offsets[row] as usize..offsets[row + 1] as usize;
    let (items, range) = match array.data_type() {
        DataType::Utf8 => return fill_text(array.as_string::<i32>().value(row), datum, room),
        DataType::LargeUtf8 => return fill_text(array.as_string::<i64>().value(row), datum, room),
        DataType::Utf8View => return fill_text(array.as_string_view().value(row), datum, room),
        DataType::List(_) => {
            let list = array.as_list::<i32>();
            (list.values(), ends(list.value_offsets()))
        }
        DataType::LargeList(_) => {
            let list = array.as_list::<i64>();
            (
                list.values(),
                list.value_offsets()[row] as usize..list.value_offsets()[row + 1] as usize,
            )
        }
        DataType::FixedSizeList(_, length) => (
            array.as_fixed_size_list().values(),
            row * *length as usize..(row + 1) * *length as usize,
        ),
        DataType::ListView(_) => {
            let items = array.as_list_view::<i32>().value(row);
            return fill_list(&items, 0..items.len(), datum, room);
        }
        DataType::LargeListView(_) => {
            let items = array.as_list_view::<i64>().value(row);
            return fill_list(&items, 0..items.len(), datum, room);
        }
        DataType::Dictionary(..) => {
            let (coded, mut key) = (array.as_any_dictionary(), Datum::Null);
            fill(coded.keys(), row, &mut key, room);
            let key = if let Datum::Integer(key) = key { key as usize } else { usize::MAX };
            return fill(coded.values(), key, datum, room);
        }
        _ => return *datum = other(array, row, room),
    };
    fill_list(items, range, datum, room);
}

fn datum_at(array: &dyn Array, row: usize, room: &mut usize) -> Datum {
    let mut datum = Datum::Null;
    fill(array, row, &mut datum, room);
    datum
}

/// A value that has no memory worth keeping.
fn other(array: &dyn Array, row: usize, room: &mut usize) -> Datum {
    // Old writers give strings no type of their own.
    let mut bytes = |bytes: &[u8]| match str::from_utf8(bytes) {
        Ok(text) if !text.contains(|c: char| c.is_control() && !c.is_whitespace()) => {
            let mut datum = Datum::Null;
            fill_text(text, &mut datum, room);
            datum
        }
        _ => Datum::Other("bytes".into()),
    };
    match array.data_type() {
        DataType::Null => Datum::Missing,
        DataType::Boolean => Datum::Flag(array.as_boolean().value(row)),
        DataType::UInt64 => Datum::of_unsigned(array.as_primitive::<UInt64Type>().value(row)),
        DataType::Float16 => real::<Float16Type>(array, row),
        DataType::Float32 => real::<Float32Type>(array, row),
        DataType::Float64 => real::<Float64Type>(array, row),
        DataType::Timestamp(TimeUnit::Second, _) => moment::<TimestampSecondType>(array, row),
        DataType::Timestamp(TimeUnit::Millisecond, _) => {
            moment::<TimestampMillisecondType>(array, row)
        }
        DataType::Timestamp(TimeUnit::Microsecond, _) => {
            moment::<TimestampMicrosecondType>(array, row)
        }
        DataType::Timestamp(TimeUnit::Nanosecond, _) => {
            moment::<TimestampNanosecondType>(array, row)
        }
        DataType::Decimal128(..) => {
            Datum::Text(array.as_primitive::<Decimal128Type>().value_as_string(row))
        }
        DataType::Binary => bytes(array.as_binary::<i32>().value(row)),
        DataType::LargeBinary => bytes(array.as_binary::<i64>().value(row)),
        DataType::BinaryView => bytes(array.as_binary_view().value(row)),
        // A UUID.
        DataType::FixedSizeBinary(16) => {
            let hex = array.as_fixed_size_binary().value(row).iter().enumerate();
            let part = |(at, byte)| {
                format!("{}{byte:02x}", if [4, 6, 8, 10].contains(&at) { "-" } else { "" })
            };
            Datum::Text(hex.map(part).collect())
        }
        DataType::Struct(fields) => {
            let columns = fields.iter().zip(array.as_struct().columns());
            Datum::Fields(
                columns
                    .map(|(field, column)| (field.name().clone(), datum_at(column, row, room)))
                    .collect(),
            )
        }
        DataType::Map(..) => {
            let entries = array.as_map().value(row);
            let mut part = |column, row| datum_at(entries.column(column), row, room);
            Datum::Fields(
                (0..entries.len()).map(|row| (part(0, row).cell(), part(1, row))).collect(),
            )
        }
        kind => by_integer_type!(kind, integer(array, row), Datum::Other(kind.to_string())),
    }
}

fn fill_text(text: &str, datum: &mut Datum, room: &mut usize) {
    let Some(left) = room.checked_sub(text.len() / TEXT_PER_ITEM) else {
        return *datum = Datum::Other("text past the limit".into());
    };
    *room = left;
    match datum {
        Datum::Text(kept) => text.clone_into(kept),
        _ => *datum = Datum::Text(text.into()),
    }
}

fn fill_list(items: &dyn Array, range: Range<usize>, datum: &mut Datum, room: &mut usize) {
    let fits = range.end <= items.len() && range.len() <= MAX_VALUES;
    let Some(left) = room.checked_sub(range.len()).filter(|_| fits) else {
        return *datum = past_limit();
    };
    *room = left;
    let has_gap = items
        .nulls()
        .is_some_and(|nulls| nulls.null_count() > 0 && range.clone().any(|row| nulls.is_null(row)));
    fn numbers<T: ArrowPrimitiveType<Native: Into<i64>>>(
        items: &dyn Array,
        range: Range<usize>,
        datum: &mut Datum,
    ) {
        fill_integers(&items.as_primitive::<T>().values()[range], datum);
    }
    let kind = if has_gap { &DataType::Null } else { items.data_type() };
    by_integer_type!(kind, numbers(items, range, datum), {
        *datum = Datum::List(range.map(|row| datum_at(items, row, room)).collect())
    })
}
