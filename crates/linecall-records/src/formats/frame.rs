//! A data frame in memory whose columns may mix types. It is read as Arrow's tables are.

use std::sync::Arc;

use super::reading::Reading;
use super::typed::Started;
use crate::model::datum::Datum;
use crate::model::problem::Result;
use crate::model::request::Request;
use crate::syntax::rows::{Rows, TypedTable};

type Batches = Box<dyn Iterator<Item = Vec<Vec<Datum>>> + Send>;

pub(crate) fn open(names: Vec<String>, batches: Batches, request: Request) -> Result<Reading> {
    Started::new(Frame { names, batches }).open(request)
}

struct Frame {
    names: Vec<String>,
    batches: Batches,
}

impl TypedTable for Frame {
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn next_rows(&mut self, _: &[bool]) -> Option<Result<Arc<dyn Rows>>> {
        let mut rows = self.batches.next()?;
        for row in &mut rows {
            row.resize(self.names.len(), Datum::Missing);
            for value in row {
                match *value {
                    Datum::Null => *value = Datum::Missing,
                    Datum::Real(number) if number.is_nan() => *value = Datum::Missing,
                    Datum::Real(number) => *value = Datum::of_real(number, size_of::<f64>()),
                    _ => {}
                }
            }
        }
        Some(Ok(Arc::new(rows)))
    }
}
