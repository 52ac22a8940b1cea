//! Records and tables that a program holds in memory.

use std::sync::Arc;

use super::reading::{Opened, ReadJob, Reading, Replay};
use super::typed::Started;
use crate::fields::record::RecordReader;
use crate::model::datum::Datum;
use crate::model::problem::Result;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::schema::binding::Binding;
use crate::syntax::rows::{Rows, TypedTable};
use crate::thresholds::SAMPLE;

const RECORDS_PER_JOB: usize = 1024;

pub(crate) fn of_records(records: Vec<Datum>) -> Opened {
    let (first, is_whole) =
        (records[..records.len().min(SAMPLE)].to_vec(), records.len() <= SAMPLE);
    Opened::new(|request| read(records, request))
        .with_sample(is_whole, 0, move |request| read(first.clone(), request))
}

/// One record, for the trials of its readings.
pub(crate) fn sample_of(record: Datum) -> Replay {
    let read = move |request| {
        let record = record.clone();
        let job =
            ReadJob::new(0, move |request, sink| RecordReader::new(request).datum(&record, sink));
        Ok(Reading::new(request, [Ok(job)].into_iter()))
    };
    Replay { read: Box::new(read), is_whole: true, bytes: 0 }
}

fn read(records: Vec<Datum>, request: Request) -> Result<Reading> {
    let is_move = matches!(records.first(), Some(Datum::Fields(first)) if is_one_move(first.iter().map(|field| &*field.0), &request));
    let mut records = records.into_iter();
    let next = move || {
        Some(Vec::from_iter(records.by_ref().take(RECORDS_PER_JOB))).filter(|some| !some.is_empty())
    };
    if is_move {
        return of_objects(std::iter::from_fn(next).map(Ok), request);
    }
    let job = |some: Vec<Datum>| {
        Ok(ReadJob::new(64 * some.len(), move |request, sink| {
            let mut reader = RecordReader::new(request);
            some.iter().for_each(|record| reader.datum(record, sink));
        }))
    };
    Ok(Reading::new(request, std::iter::from_fn(next).map(job)))
}

/// Whether an object with these keys is one move, and no whole record.
pub(super) fn is_one_move<'a>(
    keys: impl Iterator<Item = &'a str> + Clone,
    request: &Request,
) -> bool {
    Binding::new(keys.clone(), &request.options.map, request.game()).is_ok_and(|mut binding| {
        binding.bind_single_moves(keys, request);
        !binding.has_subject() && (binding.has(Role::Move) || binding.has(Role::Tile))
    })
}

/// Reads objects as the rows of a table, whose columns are the keys of the first batch.
pub(super) fn of_objects(
    batches: impl Iterator<Item = Result<Vec<Datum>>> + Send + 'static,
    request: Request,
) -> Result<Reading> {
    let (mut batches, mut names) = (batches.peekable(), Vec::new());
    let fields = |record| if let Datum::Fields(fields) = record { fields } else { Vec::new() };
    for (name, _) in batches.peek().into_iter().flatten().flatten().cloned().flat_map(fields) {
        if names.len() < SAMPLE && !names.contains(&name) {
            names.push(name);
        }
    }
    let columns = names.clone();
    let row = move |record| {
        let mut fields = fields(record);
        let mut take = |name: &String| {
            Some(fields.swap_remove(fields.iter().position(|field| field.0 == *name)?).1)
        };
        columns.iter().map(|name| take(name).unwrap_or(Datum::Missing)).collect()
    };
    let batches = batches.map(move |batch| Ok(batch?.into_iter().map(&row).collect()));
    Started::new(Frame { names, batches }).open(request)
}

/// A data frame whose columns may mix types. It is read as Arrow's tables are.
pub(crate) fn of_rows(
    names: Vec<String>,
    batches: impl Iterator<Item = Vec<Vec<Datum>>> + Send + 'static,
) -> Opened {
    Started::new(Frame { names, batches: batches.map(Ok) }).opened()
}

struct Frame<B> {
    names: Vec<String>,
    batches: B,
}

impl<B: Iterator<Item = Result<Vec<Vec<Datum>>>> + Send> TypedTable for Frame<B> {
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn next_rows(&mut self, _: &[bool]) -> Option<Result<Arc<dyn Rows>>> {
        Some(self.batches.next()?.map(|mut rows| {
            rows.iter_mut().for_each(|row| row.resize(self.names.len(), Datum::Missing));
            for value in rows.iter_mut().flatten() {
                match *value {
                    Datum::Null => *value = Datum::Missing,
                    Datum::Real(number) if number.is_nan() => *value = Datum::Missing,
                    Datum::Real(number) => *value = Datum::of_real(number, size_of::<f64>()),
                    _ => {}
                }
            }
            Arc::new(rows) as _
        }))
    }
}
