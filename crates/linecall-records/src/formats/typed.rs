//! Tables whose values have types. Their columns get roles just as those of a CSV table do.

use std::borrow::Cow;
use std::sync::Arc;

use super::reading::{Opened, ReadJob, Reading};
use super::typed_moves::TypedMoves;
use crate::fields::record::RecordReader;
use crate::limits::MAX_RECORD_BYTES;
use crate::model::datum::Datum;
use crate::model::options::Format;
use crate::model::problem::{Code, Result};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::trim;
use crate::schema::binding::{Binding, Fields, Row};
use crate::schema::columns::Sample;
use crate::schema::likeness;
use crate::source::guard::cut_short;
use crate::syntax::rows::{Rows, TypedTable};
use crate::syntax::value::{Object, Value};
use crate::thresholds::SAMPLE;

/// About what a row takes, which only sets how often the threads meet.
const ROW_BYTES: usize = 64;

type Batch = Result<Arc<dyn Rows>>;

/// A table with its first rows read, in all their columns.
pub(super) struct Started {
    /// `None` if there are no more rows than the first.
    table: Option<Box<dyn TypedTable>>,
    /// Whether its objects are Arrow's structs.
    has_structs: bool,
    pub(super) names: Vec<String>,
    first: Vec<Batch>,
    pub(super) sample: Vec<Vec<Datum>>,
}

fn row_of(rows: &dyn Rows, row: usize, width: usize) -> Vec<Datum> {
    let mut values = vec![Datum::Missing; width];
    rows.fill(row, &mut values);
    values
}

impl Started {
    pub(super) fn new(mut table: impl TypedTable + 'static) -> Started {
        let names: Vec<_> = table.names().iter().map(|name| trim(name).to_owned()).collect();
        let (mut first, mut sample, mut bytes) = (Vec::new(), Vec::new(), 0);
        while let Some(batch) = (sample.len() < SAMPLE && bytes < MAX_RECORD_BYTES / 4)
            .then(|| table.next_rows(&vec![true; names.len()]))
            .flatten()
        {
            if let Ok(rows) = &batch {
                let wanted = rows.count().min(SAMPLE - sample.len());
                bytes += wanted * rows.heaviest_row();
                sample.extend((0..wanted).map(|row| row_of(&**rows, row, names.len())));
            }
            first.push(batch);
        }
        Started { table: Some(Box::new(table)), has_structs: false, names, first, sample }
    }

    #[cfg(feature = "arrow")]
    pub(super) fn of_structs(self) -> Opened {
        Started { has_structs: true, ..self }.opened()
    }

    pub(super) fn opened(self) -> Opened {
        let (names, sample, has_structs) =
            (self.names.clone(), self.sample.clone(), self.has_structs);
        let (mut first, rows) = (self.first.clone(), self.first.iter().flatten());
        let is_whole = sample.len() < SAMPLE
            && rows.clone().map(|rows| rows.count()).sum::<usize>() == sample.len();
        first.extend((!is_whole).then(|| Err(cut_short("sample"))));
        let bytes = rows.map(|rows| sample.len() * rows.heaviest_row()).max().unwrap_or(0);
        Opened::new(|request| self.open(request)).with_sample(is_whole, bytes, move |request| {
            let (names, first) = (names.clone(), first.clone());
            Started { table: None, has_structs, names, first, sample: sample.clone() }.open(request)
        })
    }

    fn batches(self, is_wanted: Vec<bool>) -> impl Iterator<Item = Batch> {
        let (mut table, mut first) = (self.table, self.first.into_iter());
        std::iter::from_fn(move || {
            // Some were read before it was known which columns have a role.
            let rows = first.next().or_else(|| table.as_mut()?.next_rows(&is_wanted))?;
            Some(rows.map(|rows| rows.clone().narrowed(&is_wanted).unwrap_or(rows)))
        })
    }

    pub(super) fn open(self, mut request: Request) -> Result<Reading> {
        request.has_structs = self.has_structs;
        if self.sample.is_empty() {
            let failures = self.first.into_iter().filter_map(|batch| batch.err().map(Err));
            return Ok(Reading { may_be_empty: true, ..Reading::new(request, failures) });
        }
        if let Some(is_wanted) = self.columns_of_objects(&request) {
            let names = Arc::new(self.names.clone());
            let read_jobs =
                self.batches(is_wanted).map(move |rows| Ok(objects(names.clone(), rows?)));
            return Ok(Reading::new(request, read_jobs));
        }
        let cells = |row: &Vec<Datum>| row.iter().map(|datum| Cow::Owned(datum.cell())).collect();
        let rows: Vec<_> = self.sample.iter().map(cells).collect();
        let lacks =
            || Code::MissingField.because("the columns of this table are not those of records");
        // A typed table is never one board drawn in rows, so it is bound as if `--from csv` said so.
        let mut declared = request.clone();
        declared.options.format = Some(Format::Csv);
        let sample =
            Sample { names: &self.names, has_header: true, rows: &rows, request: &declared };
        let columns = sample.bind()?.ok_or_else(lacks)?;
        request.options.boards.order = columns.order;
        let is_wanted = self.wanted(&columns.binding, &request);
        let table = Arc::new(Table { names: self.names.clone(), binding: columns.binding });
        let batches = self.batches(is_wanted);
        let reading = match columns.move_rows {
            Some(move_rows) => {
                let (names, binding) = (table.names.clone(), table.binding.clone());
                Reading::new(request, TypedMoves { names, binding, move_rows }.read_jobs(batches))
            }
            None => {
                Reading::new(request, batches.map(move |rows| Ok(table.clone().read_job(rows?))))
            }
        };
        Ok(Reading { notes: Vec::from_iter(columns.note), assumed: columns.assumed, ..reading })
    }

    /// The columns that are needed if each row must be read as a JSON object is: one with a path
    /// into a column, or a Kaggle episode.
    fn columns_of_objects(&self, request: &Request) -> Option<Vec<bool>> {
        let has = |name: &str| self.names.iter().any(|known| known.eq_ignore_ascii_case(name));
        let is_path = |field: &str| {
            !has(field)
                && field
                    .split_once('.')
                    .is_some_and(|(first, rest)| has(first) && !rest.starts_with('.'))
        };
        if has("steps") && has("configuration") {
            return Some(vec![true; self.names.len()]);
        }
        let map = &request.options.map;
        let is_wanted = |name: &String| {
            let starts = |field: &str| {
                field.split('.').next().is_some_and(|first| first.eq_ignore_ascii_case(name))
            };
            Role::named(name, request.game()).is_some()
                || map
                    .named()
                    .any(|(_, field)| starts(field) || field.contains("..") || field == name)
        };
        map.named()
            .any(|(_, field)| is_path(field))
            .then(|| self.names.iter().map(is_wanted).collect())
    }

    /// The columns that have a role or a name like one, or that hold objects.
    fn wanted(&self, binding: &Binding, request: &Request) -> Vec<bool> {
        let mut is_wanted = vec![true; self.names.len()];
        for field in binding.spare(self.names.len()) {
            is_wanted[field] = request.is_trial
                || !likeness::claims_and_settings(
                    &self.names[field],
                    binding.has(Role::Moves),
                    request,
                )
                .is_empty()
                || self.sample.iter().any(|row| matches!(row[field], Datum::Fields(_)));
        }
        is_wanted
    }
}

fn objects(names: Arc<Vec<String>>, rows: Arc<dyn Rows>) -> ReadJob {
    ReadJob::new(rows.count() * (ROW_BYTES + rows.heaviest_row()), move |request, sink| {
        let mut records = RecordReader::new(request);
        for row in 0..rows.count() {
            let fields = Datum::Fields(
                names.iter().cloned().zip(row_of(&*rows, row, names.len())).collect(),
            );
            let whole = Value::given("the row", &fields);
            records.object(
                whole.object().unwrap_or(Object { whole, members: Vec::new() }),
                None,
                sink,
            );
        }
    })
}

struct Table {
    names: Vec<String>,
    binding: Binding,
}

impl Table {
    fn fields<'a>(&'a self, values: &'a [Datum]) -> Fields<'a> {
        Fields { binding: &self.binding, row: Row::Given { names: &self.names, values } }
    }

    fn read_job(self: Arc<Table>, rows: Arc<dyn Rows>) -> ReadJob {
        ReadJob::new(rows.count() * (ROW_BYTES + rows.heaviest_row()), move |request, sink| {
            let (mut records, mut values) =
                (RecordReader::new(request), vec![Datum::Missing; self.names.len()]);
            for row in 0..if request.is_trial { rows.count().min(SAMPLE + 1) } else { rows.count() }
            {
                rows.fill(row, &mut values);
                records.fields(&self.fields(&values), None, None, sink);
            }
        })
    }
}
