//! A table with one game a row, whose tiles stand in a column of their own.

use super::{TileRecord, json, read_line};
use crate::options::{Task, TileOptions};
use crate::problem::{Problem, Result};
use crate::read::header::{self, MAX_FIELDS, SettingColumns};
use crate::read::plan::Line;
use crate::read::text::{fields, separator, unquoted};

pub(crate) struct TileTable {
    separator: char,
    width: usize,
    tiles: usize,
    settings: SettingColumns,
}

impl TileTable {
    /// `None` if the line is only a title, or only numbers the tiles as `tile1,tile2` does.
    pub(super) fn under(title: &Line<'_>, rows: &[Line<'_>]) -> Result<Option<TileTable>> {
        let Some(separator) = separator(title.text) else { return Ok(None) };
        let names = header::names(title.text, Some(separator));
        let rows: Vec<Vec<_>> =
            rows.iter().map(|row| fields(row.text, separator).take(MAX_FIELDS).collect()).collect();
        let column = |wanted| names.iter().position(|name| name == wanted);
        if let Some(tiles) = column("tiles").or(column("moves")).filter(|_| names.len() > 1) {
            let settings = SettingColumns::find(&["set"], &names, &rows);
            return Ok(Some(TileTable { separator, width: names.len(), tiles, settings }));
        }
        let stem = |name: &String| name.replace(char::is_numeric, "");
        let has_labels = names.windows(2).any(|pair| stem(&pair[0]) != stem(&pair[1]));
        let is_header = !names.iter().any(|name| name.contains(' '))
            && rows.first().is_some_and(|row| row.len() == names.len());
        if has_labels && is_header {
            return Err(Problem::new("ambiguous", "some of these columns may hold no tiles")
                .with_hint("put each game in one column named tiles, or start this line with #")
                .on_line(title.index as u64 + 1));
        }
        Ok(None)
    }

    pub(in crate::read) fn is_numbered_row(&self, line: &str) -> bool {
        self.tiles > 0 && header::is_numbered_row(line, self.separator, self.width)
    }

    pub(in crate::read) fn read(&self, line: &str, flags: &TileOptions) -> Result<TileRecord> {
        let row: Vec<_> = fields(line, self.separator).take(MAX_FIELDS).collect();
        header::check_width(&row, self.width)?;
        let options = self.settings.apply(&row, flags.clone(), |settings, flags| {
            json::own_options(settings, flags, Task::DominoesJudge)
        })?;
        read_line(unquoted(row[self.tiles]), &options)
    }
}
