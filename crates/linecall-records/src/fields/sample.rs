//! The first rows of a table, by which its columns get their roles.

use super::cell_columns::Rows;
use crate::model::request::Request;
use crate::syntax::value::Value;

pub(crate) const SAMPLE_ROWS: usize = 100;

/// A table's columns, and some of its rows. With no header, the names are the columns' places.
pub(crate) struct Sample<'s, 'a> {
    pub(crate) names: &'s [String],
    pub(crate) has_header: bool,
    pub(crate) rows: &'s Rows<'a>,
    pub(crate) request: &'s Request,
}

impl<'s> Sample<'s, '_> {
    pub(super) fn all_names(&self) -> Vec<&'s str> {
        self.names.iter().map(String::as_str).collect()
    }

    /// The values of a column that are not blank.
    pub(super) fn values(&self, field: usize) -> impl Iterator<Item = Value<'s>> + Clone {
        let name = &self.names[field];
        self.rows.iter().filter_map(move |row| Value::cell(name, row.get(field)?).present())
    }
}
