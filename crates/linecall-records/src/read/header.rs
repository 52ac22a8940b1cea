//! What the tables of both games share: a header's names, and columns that hold settings.

use super::json::Object;
use super::text::{fields, is_empty_row, starts_comment, trim, unquoted, whole_number};
use crate::problem::{Problem, Result};
use crate::show::words::count;

/// More fields than any header has.
pub(super) const MAX_FIELDS: usize = 1 << 16;

/// The names in a header, in lower case and without the empty ones at its end.
pub(super) fn names(line: &str, separator: Option<char>) -> Vec<String> {
    let name = |field| unquoted(field).to_lowercase();
    let mut names: Vec<_> = match separator {
        Some(separator) => fields(line, separator).take(MAX_FIELDS).map(name).collect(),
        None => vec![name(line)],
    };
    while names.pop_if(|name| name.is_empty()).is_some() {}
    names
}

/// Whether a line that starts as a comment does is rather a row with a label such as `#1`.
pub(super) fn is_numbered_row(line: &str, separator: char, width: usize) -> bool {
    let line = trim(line);
    starts_comment(line)
        && line[1..].starts_with(char::is_alphanumeric)
        && fields(line, separator).nth(width - 1).is_some()
}

/// The columns that give each row its own settings.
#[derive(Default)]
pub(super) struct SettingColumns(Vec<(&'static str, usize)>);

impl SettingColumns {
    /// Those named by one of `keys`. A column of words, such as `first` for a name, is a label.
    pub(super) fn find(keys: &[&'static str], names: &[String], rows: &[Vec<&str>]) -> Self {
        let has_numbers = |&index: &usize| {
            let mut values = rows.iter().filter_map(|row| row.get(index));
            values.any(|value| whole_number(value).is_some())
        };
        let column = |key| names.iter().position(|name| name == key).filter(has_numbers);
        SettingColumns(keys.iter().filter_map(|&key| Some((key, column(key)?))).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn contains(&self, index: usize) -> bool {
        self.0.iter().any(|&(_, known)| known == index)
    }

    /// Changes the options by a row's settings. `own_options` reads those as a JSON record's keys,
    /// so that they mean the same.
    pub(super) fn apply<T>(
        &self,
        row: &[&str],
        options: T,
        own_options: impl FnOnce(&Object<'_>, &T) -> Result<T>,
    ) -> Result<T> {
        if self.is_empty() {
            return Ok(options);
        }
        let values = self.0.iter().filter_map(|&(key, index)| Some((key, *row.get(index)?)));
        let given = values.filter(|(_, value)| !is_empty_row(value));
        let json = serde_json::Value::from_iter(given.map(|(key, value)| (key, unquoted(value))));
        own_options(&Object::parse(&json.to_string())?, &options)
    }
}

/// Refuses a row with too few fields, or with more that are not empty.
pub(super) fn check_width(row: &[&str], width: usize) -> Result<()> {
    if row.get(width..).is_some_and(|more| more.iter().all(|field| is_empty_row(field))) {
        return Ok(());
    }
    let cause = format!("this row has {}, but the table has {width}", count(row.len(), "field"));
    Err(Problem::new("ragged", cause).at(row.last().copied().unwrap_or_default()))
}
