//! Works out the columns of a table from its header, or from its first rows.

use super::cells;
use super::table::{Table, split};
use crate::options::{BoardOptions, Order};
use crate::problem::{Problem, Result};
use crate::read::Layout;
use crate::read::frame::Framing;
use crate::read::header::{MAX_FIELDS, SettingColumns, names};
use crate::read::plan::{Head, Line, Plan};
use crate::read::text::{cell_key, distinct, has_word, is_empty_row, separator};
use crate::show::words::count;

/// The most columns of labels that a table with no header may have.
const MAX_LABELS: usize = 3;
const SAMPLE_ROWS: usize = 100;
const NAMED: [&str; 3] = ["winner", "moves", "board"];
const SETTINGS: [&str; 6] = ["rows", "columns", "x", "inarow", "first", "base"];

/// A reading of the head as a table.
pub(super) struct Candidate {
    pub(super) plan: Result<Plan>,
    /// Whether a header, or most of the rows, bear it out.
    pub(super) is_convincing: bool,
    pub(super) is_headless: bool,
    /// Whether its labels could be cells. Only all the rows together then bear it out.
    pub(super) may_be_one_board: bool,
}

/// `None` if the lines are not as wide as a board, and have no header that says otherwise.
pub(super) fn candidate(head: &Head<'_>, options: &BoardOptions) -> Option<Candidate> {
    let lines = &head.lines[..head.lines.len().min(SAMPLE_ROWS)];
    let named = lines
        .iter()
        .take(8)
        .find(|line| has_named_column(&names(line.text, header_separator(line.text))));
    let separator = header_separator(named.or(lines.get(lines.len() / 2))?.text);
    let rows: Vec<_> = lines.iter().map(|line| split(line.text, separator, MAX_FIELDS)).collect();
    let mut table = Table { separator, order: options.order, ..Table::default() };

    let is_title = |row: &Vec<&str>, line: &Line<'_>| {
        let filled = row.iter().filter(|field| !is_empty_row(field)).count();
        has_word(line.text) && (separator.is_none() || 2 * filled < options.shape.cells())
    };
    let header =
        (0..rows.len().min(8)).find(|&index| is_header(lines[index].text, separator, options));
    let start = header.unwrap_or_else(|| {
        rows.iter().zip(lines).position(|(row, line)| !is_title(row, line)).unwrap_or(0)
    });
    if !lines[..start].iter().all(|line| has_word(line.text)) {
        return None;
    }
    let data = &rows[start + usize::from(header.is_some())..];
    let found = match header {
        Some(_) => table.take_header(&names(lines[start].text, separator), data, options),
        None => Ok(table.take_rows(data, options)?),
    };
    table.take_uci_order(data, options);
    let readable = table.readable_rows(&table.cells, data, options);
    let has_names = table.winner.or(table.board).or(table.moves).is_some();
    let may_be_one_board = !has_names && found.is_ok() && table.has_labels_like_cells(data);
    let is_convincing = if may_be_one_board {
        readable == data.len()
    } else {
        header.is_some() && found.is_ok() || 2 * readable > data.len()
    };
    let plan = found.map_err(|problem| problem.on_line(lines[start].index as u64 + 1)).map(|()| {
        let note = table.describe(options);
        let mut plan = Plan::new(Layout::Table(table), Framing::Lines, &lines[..start]);
        plan.preamble = header.map_or(plan.preamble, |_| lines[start].index + 1);
        plan.notes.extend(note);
        plan
    });
    Some(Candidate { is_convincing, may_be_one_board, is_headless: header.is_none(), plan })
}

/// As for any row, but spaces also separate a header that is just `moves winner` or the like.
fn header_separator(line: &str) -> Option<char> {
    let words = names(line, Some(' '));
    let is_spaced =
        words.len() < 4 && words.iter().filter(|word| NAMED.contains(&word.as_str())).count() > 1;
    separator(line).or(is_spaced.then_some(' '))
}

fn has_named_column(names: &[String]) -> bool {
    names.len() > 1 && names.iter().any(|name| NAMED.contains(&&**name))
}

fn is_header(line: &str, separator: Option<char>, options: &BoardOptions) -> bool {
    let names = names(line, separator);
    let are_different = distinct(names.iter(), 8) == 8.min(names.len()).max(5);
    has_named_column(&names) || names.len() >= options.shape.cells() && are_different
}

/// What the names of the cells' columns share: `pos_01` gives `pos_`, and `a1` and `g6` give `?`.
fn stem(name: &str) -> Option<String> {
    let stem = name.replace(|c: char| c.is_ascii_digit(), "");
    (stem.len() < name.len()).then(|| if stem.len() == 1 { "?".into() } else { stem })
}

/// A name as its text and numbers, so that `c2` comes before `c10`.
fn natural_order(name: &str) -> (String, Vec<u64>) {
    let numbers =
        name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    (name.replace(|c: char| c.is_ascii_digit(), ""), numbers.collect())
}

impl Table {
    fn take_header(
        &mut self,
        names: &[String],
        data: &[Vec<&str>],
        options: &BoardOptions,
    ) -> Result<()> {
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        (self.board, self.moves) = (column("board"), column("moves"));
        (self.winner, self.forfeit, self.width) =
            (column("winner"), column("forfeit"), names.len());
        self.settings = SettingColumns::find(&SETTINGS, names, data);
        let stems: Vec<_> = names.iter().map(|name| stem(name)).collect();
        let middle = &stems[stems.len() / 2];
        let mut cells: Vec<_> =
            (0..names.len()).filter(|&index| middle.is_some() && stems[index] == *middle).collect();
        if cells.is_empty() {
            cells = (0..names.len())
                .filter(|&index| ![self.winner, self.forfeit].contains(&Some(index)))
                .filter(|&index| !self.settings.contains(index))
                .collect();
        } else if cells.is_sorted_by(|&a, &b| natural_order(&names[a]) > natural_order(&names[b])) {
            cells.reverse();
        }
        let needed = options.shape.cells();
        if cells.len() == needed {
            // Beside the cells, these two are more likely a board's number and a count of moves.
            (self.cells, self.board, self.moves) = (cells, None, None);
            return Ok(());
        }
        // Numbers for names say nothing of which columns are labels.
        let is_unnamed = middle.as_deref() == Some("")
            && self.winner.or(self.forfeit).is_none()
            && self.settings.is_empty();
        if self.board.is_some()
            || self.moves.is_some()
            || is_unnamed && self.take_rows(data, options).is_some()
        {
            return Ok(());
        }
        let (rows, columns) = (options.shape.rows(), options.shape.columns());
        let cause = format!(
            "the header names {}, but {rows} rows of {columns} need {needed}",
            count(cells.len(), "cell")
        );
        Err(Problem::new("bad_size", cause)
            .with_hint("give the size with --rows and --columns, or use --from grid"))
    }

    /// Finds the cells among the fields. Labels are taken to come last, unless fewer rows read so.
    fn take_rows(&mut self, data: &[Vec<&str>], options: &BoardOptions) -> Option<()> {
        let needed = options.shape.cells();
        let mut widths: Vec<_> = data.iter().map(Vec::len).collect();
        widths.sort_unstable();
        self.width = *widths.get(widths.len() / 2)?;
        let is_blank = |index: usize| {
            data.iter().all(|row| row.get(index).is_none_or(|field| is_empty_row(field)))
        };
        while self.width > needed && is_blank(self.width - 1) {
            self.width -= 1;
        }
        let labels = self.width.checked_sub(needed).filter(|&labels| labels <= MAX_LABELS)?;
        let choices = (0..=labels).rev().map(|start| (start..start + needed).collect::<Vec<_>>());
        let cells = choices.max_by_key(|cells| {
            self.cells.clone_from(cells);
            self.order = options.order;
            self.take_uci_order(data, options).readable_rows(cells, data, options)
        })?;
        (self.cells, self.order) = (cells, options.order);
        (labels == 0 || self.separator.is_some()).then_some(())
    }

    /// Two labels that look like cells may as well be part of one wider board.
    fn has_labels_like_cells(&self, data: &[Vec<&str>]) -> bool {
        let is_like_cells = |&index: &usize| {
            let mut keys =
                data.iter().filter_map(|row| row.get(index)).map(|field| cell_key(field));
            !self.cells.contains(&index)
                && keys.all(|key| key.len() == 1 && !"3456789".contains(&*key) || key == "-1")
        };
        (0..self.width).filter(is_like_cells).count() > 1
    }

    /// The UCI data set is known by its cells, `x`, `o` and `b`.
    fn take_uci_order(&mut self, data: &[Vec<&str>], options: &BoardOptions) -> &Table {
        let keys = || {
            data.iter()
                .flat_map(|row| self.cells.iter().filter_map(|&index| row.get(index)))
                .map(|cell| cell_key(cell))
        };
        let fitting = keys().filter(|key| ["x", "o", "b"].contains(&&**key)).count();
        if self.cells.len() == 42
            && options.order == Order::default()
            && 100 * fitting > 99 * keys().count()
            && keys().any(|key| key == "b")
        {
            self.order = Order { bottom_first: true, column_major: true };
        }
        self
    }

    fn readable_rows(&self, cells: &[usize], data: &[Vec<&str>], options: &BoardOptions) -> usize {
        let options = BoardOptions { order: self.order, ..options.clone() };
        let reads = |row: &&Vec<&str>| {
            let cells: Vec<_> = cells.iter().filter_map(|&index| row.get(index).copied()).collect();
            cells::from_flat(&cells, &options).is_ok()
        };
        data.iter().filter(reads).count()
    }

    fn describe(&self, options: &BoardOptions) -> Option<String> {
        let (first, last) = (self.cells.first()? + 1, self.cells.last()? + 1);
        let (rows, columns, order) =
            (options.shape.rows(), options.shape.columns(), self.order.describe());
        let mut note =
            format!("read each line as a board of {rows} rows and {columns} columns, {order}");
        if self.cells.len() < self.width {
            note += &format!(", from fields {first} to {last}");
        }
        Some(note + if self.winner.is_some() { "; the winner column is a claim" } else { "" })
    }
}
