//! Gives the columns of a table their roles, by their names and by a sample of the rows.

use super::advice;
use super::binding::{self, Binding, Fields, Row, Series};
use super::cell_columns::CellColumns;
use super::move_rows::MoveRows;
use super::sample::Sample;
use super::{partition, settings};
use crate::model::game::Game;
use crate::model::note::{Note, Topic};
use crate::model::problem::{Code, Problem, Result};
use crate::model::roles::Role;
use crate::model::spelling::{is_digits, whole_number};
use crate::model::symbols::Order;
use crate::model::words::{count, quote};
use crate::notation::cells;
use crate::syntax::value::Value;

/// A sheet with more columns than this is more often a table of boards than one board.
pub(crate) const WIDE_SHEET: usize = 15;

pub(crate) struct Columns {
    pub(crate) binding: Binding,
    /// The order of the cells, if it is not the one given.
    pub(crate) order: Option<Order>,
    /// How many of the sample's rows can be read, if that is the only evidence for these columns.
    pub(crate) readable: Option<usize>,
    pub(crate) notes: Vec<Note>,
    pub(crate) move_rows: Option<MoveRows>,
}

impl Sample<'_, '_> {
    /// `None` if the lines are no table of records, or may as well be the rows of one board.
    pub(crate) fn bind(&self) -> Option<Result<Columns>> {
        let (map, game) = (&self.request.options.map, self.request.game());
        let binding = match Binding::of_columns(self.names, map, game) {
            Ok(binding) => binding,
            Err(problem) => return Some(Err(Code::BadField.because(problem.cause()))),
        };
        let is_given =
            |role| binding.has(role) || partition::roles(self.request).any(|own| own == role);
        if let Some((role, field)) = map.named().find(|&(role, _)| !is_given(role)) {
            return self.has_header.then(|| Err(advice::absent(role, field, &self.all_names())));
        }
        let mut columns =
            Columns { binding, order: None, readable: None, notes: Vec::new(), move_rows: None };
        if let Err(problem) = self.vet_settings(&mut columns) {
            return Some(Err(problem));
        }
        if game == Game::Connect
            && let Err(problem) = self.find_cells(&mut columns)
        {
            return Some(Err(problem));
        }
        if !columns.binding.has_subject() {
            match self.find_move_rows(&mut columns.binding, &mut columns.notes).transpose() {
                Ok(move_rows) => columns.move_rows = move_rows,
                Err(problem) => return Some(Err(problem)),
            }
        }
        let has_subject = |columns: &Columns| {
            columns.binding.has_subject()
                || columns.move_rows.is_some()
                || columns.binding.field(Role::Rounds).is_some_and(|rounds| {
                    self.values(rounds).any(|value| value.text().starts_with("[{"))
                })
        };
        if !has_subject(&columns) && self.has_header {
            self.find_series(&mut columns);
            self.find_scored_games(&mut columns);
        }
        if !has_subject(&columns) {
            return self.has_header.then(|| self.refusal(&columns.binding)).flatten().map(Err);
        }
        if let Some(field) = columns
            .binding
            .field(Role::Winner)
            .filter(|_| map.field(Role::Winner).is_none() && self.request.subject.has_claims())
        {
            let note = format!(
                "{} is a claim; {} leaves it",
                quote(&self.names[field]),
                Role::Winner.flag("")
            );
            columns.notes.push(Topic::Taken(Role::Winner).say(note));
        }
        Some(Ok(columns))
    }

    /// Refuses a column that has a setting's name but only other things in it. Ratings under `x`
    /// and `o` are left, and so are names under `first` and `second`.
    fn vet_settings(&self, columns: &mut Columns) -> Result<()> {
        let (options, subject) = (&self.request.options, self.request.subject);
        for &role in
            Role::ALL.iter().filter(|&&role| role.is_setting() && options.map.field(role).is_none())
        {
            let Some(field) = columns.binding.field(role) else { continue };
            let (name, mut values) = (&self.names[field], self.values(field));
            let longest_side =
                options.boards.shape.rows().max(options.boards.shape.columns()) as i64;
            let is_beside = |other| self.names.iter().any(|name| name.eq_ignore_ascii_case(other));
            let is_player = role == Role::First && is_beside("second");
            let is_rating = role == Role::X
                && is_beside("o")
                && values.clone().all(|value| value.integer().is_ok_and(|x| x > 2 * longest_side));
            let first = values.clone().next();
            let is_other = !values.any(|value| settings::is_valid(role, value, subject.game()));
            // Under `points`, numbers are a claim.
            let is_claim =
                role == Role::Points && first.is_some_and(|value| value.integer().is_ok());
            if !settings::is_used(role, subject) {
                columns.binding.leave(role);
            } else if let Some(value) = first.filter(|_| is_other && !is_claim && !is_player) {
                settings::check(role, value, subject.game())
                    .map_err(settings::or_leave(role, &options.map))?;
            } else if first.is_some() && (is_rating || is_other) {
                columns.binding.leave(role);
                let note = format!(
                    "left {}, which does not hold the setting of that name; {} says so",
                    quote(name),
                    role.flag("")
                );
                columns.notes.push(Topic::Left(role).say(note));
            } else {
                let note = format!(
                    "took each row's {} from {}; {} leaves it",
                    role.name(),
                    quote(name),
                    role.flag("")
                );
                columns.notes.push(Topic::Taken(role).say(note));
            }
        }
        Ok(())
    }

    /// Finds the columns that hold one cell each, if there are any.
    fn find_cells(&self, columns: &mut Columns) -> Result<()> {
        let (map, binding) = (&self.request.options.map, &mut columns.binding);
        let mut options = self.request.options.boards.clone();
        // A table may give its size in every row.
        if let Some(row) = self.rows.first() {
            let fields = Fields { binding, row: Row::Cells { names: self.names, cells: row } };
            options.shape = settings::for_boards(&fields, &options, None)
                .map_or(options.shape, |own| own.shape);
        }
        let (needed, spare) = (options.shape.cells(), binding.spare(self.names.len()));
        let numbered = binding::numbered(&self.all_names(), &spare, needed);
        let are_places = !self.has_header
            || numbered.first().is_some_and(|&field| is_digits(&self.names[field]));
        let found = match binding.series.take_if(|series| series.role == Role::Board) {
            Some(series) => CellColumns::new(series.fields, self.rows, &options),
            None if map.field(Role::Board).is_some() || binding.series.is_some() => return Ok(()),
            None if numbered
                .first()
                .is_some_and(|&field| binding::names_a_move(&self.names[field])) =>
            {
                return Ok(());
            }
            None if self.has_header && numbered.len() == needed => {
                CellColumns::new(numbered, self.rows, &options)
            }
            None if self.has_header
                && numbered.is_empty()
                && spare.len() == needed
                && !binding.has_subject() =>
            {
                CellColumns::new(spare, self.rows, &options)
            }
            None if are_places && !binding.has_subject() => {
                let Some(found) =
                    CellColumns::among(&numbered, self.names, self.rows, &options).transpose()?
                else {
                    return Ok(());
                };
                columns.readable = (!self.has_header).then(|| found.readable());
                found
            }
            None => return Ok(()),
        };
        let shape = options.shape;
        let mut note = format!(
            "read each row as a board of {} rows and {} columns, {}",
            shape.rows(),
            shape.columns(),
            found.order.describe()
        );
        let mut flags = Vec::from_iter(
            (found.order != options.order).then(|| "--column-major --bottom-first".to_owned()),
        );
        flags.extend(
            (found.fields.len() < self.names.len() && map.field(Role::Board).is_none())
                .then(|| found.flag(self.names)),
        );
        note.extend((!flags.is_empty()).then(|| format!(", as with {}", flags.join(" "))));
        columns.notes.push(Topic::Reading.say(note));
        columns.order = (found.order != options.order).then_some(found.order);
        // Beside columns of cells, `board` is more likely a board's number and `moves` a count.
        binding.leave(Role::Board);
        let holds_games = |field| {
            self.values(field).any(|value| advice::length_as_game(value, &options) > Some(3))
        };
        if map.field(Role::Moves).is_none() && !binding.field(Role::Moves).is_some_and(holds_games)
        {
            binding.leave(Role::Moves);
        }
        binding.series = Some(Series { role: Role::Board, fields: found.fields });
        Ok(())
    }

    /// Finds numbered columns that hold one move or tile each.
    fn find_series(&self, columns: &mut Columns) {
        let fields =
            binding::numbered(&self.all_names(), &columns.binding.spare(self.names.len()), 0);
        let Some(&first) = fields.first() else { return };
        let mut values = fields.iter().flat_map(|&field| self.values(field)).map(Value::text);
        let is_whole_row = fields.len() == self.names.len();
        let (role, is_series) = match self.request.game() {
            Game::Connect => {
                let is_no_cell = |text: &str| whole_number(text).is_some_and(|number| number > 2);
                let are_moves = is_whole_row
                    && values.clone().all(|text| text.len() < 3)
                    && values.any(|text| is_no_cell(&text));
                (Role::Moves, binding::names_a_move(&self.names[first]) || are_moves)
            }
            // Single digits may be the halves of tiles.
            Game::Dominoes => {
                let is_named = binding::names_a_move(&self.names[first])
                    || self.names[first].to_lowercase().starts_with(['t', 'd']);
                (Role::Tiles, (is_named || is_whole_row) && values.any(|text| text.len() > 1))
            }
        };
        if is_series && self.request.options.map.field(role).is_none() {
            let range = format!("{}..{}", self.names[first], self.names[fields[fields.len() - 1]]);
            let note = format!("read each row as one game, as with {}", role.flag(&range));
            columns.notes.push(Topic::Reading.say(note));
            columns.binding.series = Some(Series { role, fields });
        }
    }

    /// Finds move strings with one number beside each, as solvers publish them.
    fn find_scored_games(&self, columns: &mut Columns) {
        let options = &self.request.options;
        let [name, _] = self.names else { return };
        let lengths = |field| {
            self.values(field)
                .map(|value| advice::length_as_game(value, &options.boards).unwrap_or(0))
        };
        let is_score =
            |value: Value<'_>| value.text().parse::<f64>().is_ok() || value.integer().is_ok();
        let is_found = self.request.game() == Game::Connect
            && options.map.field(Role::Moves).is_none()
            && columns.binding.role_of(0).is_none()
            && !advice::is_an_id(name)
            && 2 * lengths(0).filter(|&length| length > 0).count() > self.rows.len()
            && (lengths(0).any(|length| length > 3) || columns.binding.has(Role::Score))
            && lengths(1).all(|length| length < 4)
            && self.values(1).all(is_score);
        if is_found {
            columns.binding.bind(Role::Moves, 0);
            columns.notes.push(
                Topic::Reading
                    .say(format!("read each row as one game, as with {}", Role::Moves.flag(name))),
            );
        }
    }

    /// Why a header names no subject; `None` if it may be the column labels of one board.
    fn refusal(&self, binding: &Binding) -> Option<Problem> {
        let (names, options) = (self.all_names(), &self.request.options.boards);
        let likely = self.rows.iter().take(8).find_map(|cells| {
            advice::likely_subject(
                &Fields { binding, row: Row::Cells { names: self.names, cells } },
                self.request,
            )
            .map(|(hint, value)| (hint, value.text()))
        });
        let numbered = binding::numbered(&names, &binding.spare(names.len()), 0);
        let are_cells = self.request.game() == Game::Connect
            && numbered.len() > 1
            && (likely.is_none() || numbered.len() > 8);
        if are_cells {
            let is_index =
                |field: usize| ["", "row", "index"].contains(&&*names[field].to_lowercase());
            let stem = binding::stem(names[numbered[0]]).unwrap_or_default();
            let may_label_columns = match stem.trim_matches(['_', ' ']) {
                "" | "col" | "column" => true,
                "c" => numbered.len() <= WIDE_SHEET,
                _ => numbered.len() == options.shape.columns() || numbered.len() < 9,
            };
            if may_label_columns
                && (0..names.len()).all(|field| is_index(field) || numbered.contains(&field))
                && self.request.options.format.is_none()
            {
                return None;
            }
            return Some(cells::wrong_count(
                &format!("the header names {}", count(numbered.len(), "cell")),
                options,
            ));
        }
        let what = if self.request.game() == Game::Connect { "moves or board" } else { "tiles" };
        let problem = Code::Ambiguous.because(format!("no column of this table is named {what}"));
        Some(match (likely, self.move_rows_hint(binding)) {
            (Some((hint, text)), move_rows) if move_rows.is_none() || text.len() > 4 => {
                problem.at(&text).with_hint(hint)
            }
            (_, Some(hint)) => problem.with_hint(hint),
            _ => problem.with_any_hint(advice::name_the_subject(&names, self.request)),
        })
    }
}
