//! Tables whose values have types, whatever holds them.

use std::sync::Arc;

use crate::model::datum::Datum;
use crate::model::problem::Result;

/// Some rows of a table.
pub(crate) trait Rows: Send + Sync {
    fn count(&self) -> usize;

    /// About the most memory that the long values of one row take once it is filled.
    fn heaviest_row(&self) -> usize {
        0
    }

    /// Puts a row's values in their places. A column that was not wanted keeps what it had.
    fn fill(&self, row: usize, values: &mut [Datum]);

    /// The same rows, which need fill only the columns that are wanted.
    fn narrowed(self: Arc<Self>, _is_wanted: &[bool]) -> Option<Arc<dyn Rows>> {
        None
    }
}

pub(crate) trait TypedTable: Send {
    fn names(&self) -> Vec<String>;

    /// The next rows, with at least the columns that are wanted. After an error there may be more.
    fn next_rows(&mut self, is_wanted: &[bool]) -> Option<Result<Arc<dyn Rows>>>;
}

impl Rows for Vec<Vec<Datum>> {
    fn count(&self) -> usize {
        self.len()
    }

    fn fill(&self, row: usize, values: &mut [Datum]) {
        values.clone_from_slice(&self[row]);
    }
}
