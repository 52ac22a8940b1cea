//! NumPy's `.npz` files. The names of the arrays are their roles, as a table's header would be.

use super::array_table::{self, Column};
use super::npy;
use super::reading::{Opened, Reading};
use crate::limits::MAX_ARRAYS;
use crate::model::note::Topic;
use crate::model::problem::{Code, Problem, Result};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::words::quote;
use crate::source::decode::Bytes;
use crate::source::files::zipped::{Member, Zip};
use crate::syntax::npy::Array;
use crate::syntax::npy_blocks::Blocks;

fn name_of(member: &Member) -> &str {
    member.name.trim_end_matches(".npy")
}

fn start(zip: &Zip, member: &Member) -> Result<(Bytes, Array)> {
    let mut bytes = Bytes::new(zip.reader(member)?);
    let array = Array::from_header(bytes.stream.buffered());
    let array = array.map_err(|problem| bytes.stream.failure().unwrap_or(problem))?;
    Ok((bytes, array))
}

pub(crate) fn open(zip: Zip) -> Opened {
    let again = zip.clone();
    Opened::new(move |request| read(&zip, request))
        .with_sample(false, 0, move |request| read(&again, request))
}

fn read(zip: &Zip, mut request: Request) -> Result<Reading> {
    if zip.members.len() > MAX_ARRAYS {
        return Err(Problem::limit(MAX_ARRAYS, "arrays in one file"));
    }
    let game = request.game();
    let is_named = |role: Role| {
        zip.members.iter().any(|member| Role::named(name_of(member), game) == Some(role))
    };
    let has_subject = Role::ALL.iter().any(|&role| {
        role.is_subject() && (is_named(role) || request.options.map.field(role).is_some())
    });
    let arrays: Vec<_> = zip.members.iter().map(|member| start(zip, member)).collect();
    let inner = |started: &Result<(Bytes, Array)>| {
        Some(started.as_ref().ok()?.1.lengths.get(1..)?.to_vec())
    };
    if !has_subject
        && (arrays.len() == 1
            || arrays
                .iter()
                .all(|array| inner(array) == inner(&arrays[0]) && inner(array) > Some(Vec::new())))
    {
        return one_after_another(arrays, request);
    }
    if !has_subject && zip.members.iter().any(|member| name_of(member) == "boards") {
        request.options.map.insert(Role::Board.name(), "boards", game).ok();
    }
    let role_of = |name: &str| {
        request
            .options
            .map
            .named()
            .find(|(_, field)| *field == name)
            .map(|named| named.0)
            .or(Role::named(name, game))
    };
    let named = || zip.members.iter().map(name_of).zip(&arrays);
    let length =
        |started: &Result<(Bytes, Array)>| started.as_ref().ok()?.1.lengths.first().copied();
    let subject = named().find(|(name, _)| role_of(name).is_some_and(Role::is_subject));
    let records = subject
        .map_or_else(|| arrays.iter().filter_map(length).max(), |(_, started)| length(started));

    let (mut columns, mut notes) = (Vec::new(), Vec::new());
    for (name, started) in zip.members.iter().map(name_of).zip(arrays) {
        match (started.and_then(|(bytes, array)| column(bytes, array, records)), role_of(name)) {
            (Ok(column), _) => columns.push((name.into(), column)),
            (Err(problem), Some(_)) => return Err(problem.about(&quote(name))),
            (Err(problem), None) => notes.push(Topic::Title(notes.len()).say(format!(
                "left {}: {}",
                quote(name),
                problem.cause()
            ))),
        }
    }
    let mut reading = array_table::open(columns, request)?;
    reading.notes.extend(notes);
    Ok(reading)
}

fn column(bytes: Bytes, array: Array, records: Option<u64>) -> Result<Column> {
    let Some((&length, inner)) = array.lengths.split_first() else {
        let mut blocks = Blocks::new(bytes, array, 0)?;
        let item = blocks.take_entries(1).unwrap_or(Ok(Vec::new()))?;
        return Ok(Column::Constant(blocks.array.datum(&item, &[])));
    };
    if Some(length) != records {
        let cause =
            format!("it has {length} entries, but there are {} records", records.unwrap_or(0));
        return Err(Code::Ragged.because(cause));
    }
    let inner_axes = inner.len();
    Blocks::new(bytes, array, inner_axes).map(Column::Entries)
}

/// Arrays of one kind with no role among their names, such as `train` and `test`.
fn one_after_another(arrays: Vec<Result<(Bytes, Array)>>, request: Request) -> Result<Reading> {
    let mut readings = arrays.into_iter().map(|started| npy::open(started?.0, request.clone()));
    let mut whole = readings
        .next()
        .unwrap_or_else(|| Err(Code::NoRecords.because("there is no array in it")))?;
    for reading in readings {
        whole.read_jobs = match reading {
            Ok(reading) => Box::new(whole.read_jobs.chain(reading.read_jobs)),
            Err(problem) => Box::new(whole.read_jobs.chain([Err(problem)])),
        };
    }
    Ok(whole)
}
