//! Records that a program holds in memory.

use std::sync::Arc;

use super::reading::{ReadJob, Reading};
use super::typed::Started;
use crate::fields::record::RecordReader;
use crate::model::datum::Datum;
use crate::model::problem::Result;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::syntax::rows::{Rows, TypedTable};

const RECORDS_PER_JOB: usize = 1024;

pub(crate) fn open(records: Vec<Datum>, request: Request) -> Result<Reading> {
    if let Some(names) = names_of_move_rows(&records, &request) {
        let row = |record| {
            let mut fields = if let Datum::Fields(fields) = record { fields } else { Vec::new() };
            let mut take = |name| {
                fields
                    .iter_mut()
                    .find(|field| field.0 == name)
                    .map(|field| std::mem::replace(&mut field.1, Datum::Null))
            };
            names.iter().map(|name| take(name.as_str()).unwrap_or(Datum::Missing)).collect()
        };
        let rows = Some(records.into_iter().map(row).collect());
        return Started::new(Listed { names, rows }).open(request);
    }
    let mut records = records.into_iter();
    let next = move || {
        let some: Vec<_> = records.by_ref().take(RECORDS_PER_JOB).collect();
        (!some.is_empty()).then(|| {
            Ok(ReadJob::new(64 * some.len(), move |request, sink| {
                let mut reader = RecordReader::new(request);
                some.iter().for_each(|record| reader.datum(record, sink));
            }))
        })
    };
    Ok(Reading::new(request, std::iter::from_fn(next)))
}

/// The names of all the fields, if each record is one move.
fn names_of_move_rows(records: &[Datum], request: &Request) -> Option<Vec<String>> {
    let Datum::Fields(first) = records.first()? else { return None };
    let has = |role: Role| {
        let name = request.options.map.field(role).unwrap_or(role.name());
        role.is_in(request.game()) && first.iter().any(|field| field.0.eq_ignore_ascii_case(name))
    };
    if Role::ALL.iter().any(|&role| role.is_subject() && has(role))
        || !has(Role::Move) && !has(Role::Tile)
    {
        return None;
    }
    let mut names = Vec::new();
    for record in records {
        let Datum::Fields(fields) = record else { continue };
        for (name, _) in fields {
            if names.len() < 256 && !names.contains(name) {
                names.push(name.clone());
            }
        }
    }
    Some(names)
}

struct Listed {
    names: Vec<String>,
    rows: Option<Vec<Vec<Datum>>>,
}

impl TypedTable for Listed {
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn next_rows(&mut self, _: &[bool]) -> Option<Result<Arc<dyn Rows>>> {
        Some(Ok(Arc::new(self.rows.take()?)))
    }
}
