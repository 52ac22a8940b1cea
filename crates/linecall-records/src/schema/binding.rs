//! Which field has which role.

use std::borrow::Cow;
use std::num::NonZeroU32;

use crate::model::datum::Datum;
use crate::model::game::Game;
use crate::model::problem::{Code, Problem, Result};
use crate::model::request::Request;
use crate::model::roles::{Role, RoleMap};
use crate::model::words::{printable, quote, some_of};
use crate::syntax::value::Value;

/// Fields that hold one cell, move or tile each.
#[derive(Clone)]
pub(crate) struct Series {
    pub(crate) role: Role,
    pub(crate) fields: Vec<usize>,
}

/// Which field has each role.
#[derive(Clone)]
pub(crate) struct Binding {
    /// Counted from 1, which keeps a binding small enough to make for every JSON record.
    fields: [Option<NonZeroU32>; Role::ALL.len()],
    pub(crate) has_settings: bool,
    pub(crate) has_rare_roles: bool,
    /// Roles that were left because two fields have their name.
    pub(crate) doubled: Vec<Role>,
    pub(crate) series: Option<Series>,
}

impl Binding {
    /// Gives each role to the field that the map names, or else to the one that has its name.
    #[inline]
    pub(crate) fn new<'a>(
        names: impl Iterator<Item = &'a str> + Clone,
        map: &RoleMap,
        game: Game,
    ) -> Result<Binding> {
        Binding::with_places(names, map, game, 0)
    }

    /// The same for a table, in which the map may also give a column's place, from 1.
    pub(crate) fn of_columns(names: &[String], map: &RoleMap, game: Game) -> Result<Binding> {
        Binding::with_places(names.iter().map(String::as_str), map, game, names.len())
    }

    #[inline]
    fn with_places<'a>(
        names: impl Iterator<Item = &'a str> + Clone,
        map: &RoleMap,
        game: Game,
        places: usize,
    ) -> Result<Binding> {
        let mut binding = Binding {
            fields: [None; Role::ALL.len()],
            has_settings: false,
            has_rare_roles: false,
            doubled: Vec::new(),
            series: None,
        };
        for (index, name) in names.clone().enumerate() {
            // A field that the user mapped to a role loses the role of its name, unless it is mapped to the id.
            let is_taken = || {
                map.named()
                    .any(|(role, field)| role != Role::Id && field.eq_ignore_ascii_case(name))
            };
            let Some(role) =
                Role::named(name, game).filter(|&role| map.field(role).is_none() && !is_taken())
            else {
                continue;
            };
            match binding.field(role).and_then(|earlier| names.clone().nth(earlier)) {
                None => binding.bind(role, index),
                Some(earlier) if earlier.eq_ignore_ascii_case(name) => {
                    binding.refuse_double(role, name)?
                }
                // A field with the role's own name wins over one with an alias.
                Some(_) if name.eq_ignore_ascii_case(role.name()) => binding.bind(role, index),
                Some(_) => {}
            }
        }
        for (role, field) in map.named() {
            let position = |field: &str| {
                let loosely =
                    || names.clone().position(|name| Value::json(name, "").is_named(field));
                let by_place =
                    || field.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < places);
                names.clone().position(|name| name == field).or_else(loosely).or_else(by_place)
            };
            let range = || match field.split_once("..")? {
                (first, "") => Some(position(first)?..names.clone().count()),
                (first, last) => Some(position(first)?..position(last)? + 1),
            };
            if let Some(index) = position(field) {
                binding.bind(role, index);
            } else if let Some(range) =
                range().filter(|range| role.is_subject() && !range.is_empty())
            {
                binding.series = Some(Series { role, fields: range.collect() });
            }
        }
        // That is how `play` writes a game.
        if binding.has(Role::GivenMoves)
            && map.field(Role::Log).is_none()
            && let Some(field) = names.clone().position(|name| name == Role::Log.name())
            && binding.role_of(field).is_none()
        {
            binding.bind(Role::Log, field);
        }
        for role in binding.doubled.clone() {
            binding.leave(role);
        }
        // These go with another name, as two players or two coordinates do.
        for (role, partner) in [(Role::First, "second"), (Role::X, "o"), (Role::X, "y")] {
            let has = |wanted| names.clone().any(|name| name.eq_ignore_ascii_case(wanted));
            if binding.has(role) && map.field(role).is_none() && has(partner) && has(role.name()) {
                binding.leave(role);
            }
        }
        Ok(binding)
    }

    /// Adds the roles that only a row with one move has.
    pub(crate) fn bind_single_moves<'a>(
        &mut self,
        names: impl Iterator<Item = &'a str>,
        request: &Request,
    ) {
        for (field, name) in names.enumerate() {
            let is_open = |&role: &Role| {
                role.is_of_one_move()
                    && !self.has(role)
                    && request.options.map.field(role).is_none()
            };
            if let Some(role) = Role::any_named(name, request.game()).filter(is_open)
                && self.role_of(field).is_none()
            {
                self.bind(role, field);
            }
        }
    }

    /// If the role bears on the verdict, neither field can be preferred, so the record is refused.
    fn refuse_double(&mut self, role: Role, name: &str) -> Result<()> {
        if matches!(role, Role::Id | Role::Player1 | Role::Player2) {
            self.doubled.push(role);
            return Ok(());
        }
        Err(Code::BadJson.because(format!("{} is given twice", printable(name))).at(name))
    }

    pub(crate) fn bind(&mut self, role: Role, field: usize) {
        self.fields[role as usize] = u32::try_from(field + 1).ok().and_then(NonZeroU32::new);
        self.has_settings |= role.is_setting();
        self.has_rare_roles |= role.is_rare();
    }

    pub(crate) fn leave(&mut self, role: Role) {
        self.fields[role as usize] = None;
    }

    #[inline]
    pub(crate) fn field(&self, role: Role) -> Option<usize> {
        self.fields[role as usize].map(|field| field.get() as usize - 1)
    }

    /// Whether a role has a field, or a series of them.
    #[inline]
    pub(crate) fn has(&self, role: Role) -> bool {
        self.field(role).is_some() || self.series.as_ref().is_some_and(|series| series.role == role)
    }

    #[inline]
    pub(crate) fn has_subject(&self) -> bool {
        [Role::Board, Role::Moves, Role::Tiles, Role::Hands].into_iter().any(|role| self.has(role))
    }

    /// Whether these are the fields that `convert` writes, whose meanings are then fixed.
    #[inline]
    pub(crate) fn is_own_form(&self) -> bool {
        let has_all = |roles: [Role; 4]| roles.into_iter().all(|role| self.field(role).is_some());
        self.has_settings
            && (has_all([Role::Rows, Role::Columns, Role::X, Role::First])
                || has_all([Role::Set, Role::Rules, Role::Tiles, Role::Rounds]))
    }

    #[inline]
    pub(crate) fn of<'a>(&'a self, row: Row<'a>) -> Fields<'a> {
        Fields { binding: self, row }
    }

    /// The role of a field that is not in the series.
    pub(crate) fn role_of(&self, field: usize) -> Option<Role> {
        Role::ALL.iter().copied().find(|&role| self.field(role) == Some(field))
    }

    /// The indexes, below `width`, of the fields that have no role.
    pub(crate) fn spare(&self, width: usize) -> Vec<usize> {
        let mut is_spare = vec![true; width];
        let bound = Role::ALL.iter().filter_map(|&role| self.field(role));
        for field in
            bound.chain(self.series.iter().flat_map(|series| series.fields.iter().copied()))
        {
            is_spare[field] = false;
        }
        (0..width).filter(|&field| is_spare[field]).collect()
    }
}

/// The fields of one record.
#[derive(Clone, Copy)]
pub(crate) enum Row<'a> {
    Cells { names: &'a [String], cells: &'a [Cow<'a, str>] },
    Given { names: &'a [String], values: &'a [Datum] },
    Members(&'a [Value<'a>]),
}

/// A record's fields, with their roles.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    pub(crate) binding: &'a Binding,
    pub(crate) row: Row<'a>,
}

impl<'a> Fields<'a> {
    pub(crate) fn width(&self) -> usize {
        match self.row {
            Row::Cells { names, .. } | Row::Given { names, .. } => names.len(),
            Row::Members(members) => members.len(),
        }
    }

    #[inline]
    pub(crate) fn at(&self, field: usize) -> Value<'a> {
        match self.row {
            Row::Cells { names, cells } => {
                Value::cell(&names[field], cells.get(field).map_or("", |cell| cell))
            }
            Row::Given { names, values } => Value::given(&names[field], &values[field]),
            Row::Members(members) => members[field],
        }
    }

    /// The value of a role, even if it is null.
    #[inline(always)]
    pub(crate) fn entry(&self, role: Role) -> Option<Value<'a>> {
        Some(self.at(self.binding.field(role)?))
    }

    /// The value of a role, unless it is null.
    #[inline(always)]
    pub(crate) fn get(&self, role: Role) -> Option<Value<'a>> {
        self.entry(role)?.present()
    }

    /// The value of a role as `read` takes it.
    #[inline]
    pub(crate) fn read<T>(
        &self,
        role: Role,
        read: impl FnOnce(Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(role).map(read).transpose()
    }

    /// The indexes of the series of fields that has this role.
    #[inline]
    pub(crate) fn series(&self, role: Role) -> Option<&'a [usize]> {
        self.binding
            .series
            .as_ref()
            .filter(|series| series.role == role)
            .map(|series| &series.fields[..])
    }

    /// The values of a series up to the last that is not null, since games differ in length.
    pub(crate) fn played(&self, series: &[usize]) -> Vec<Value<'a>> {
        let mut values: Vec<_> = series.iter().map(|&field| self.at(field)).collect();
        while values.pop_if(|value| value.present().is_none()).is_some() {}
        values
    }

    pub(crate) fn names(&self) -> Vec<&'a str> {
        (0..self.width()).map(|field| self.at(field).name).collect()
    }

    /// What `read` makes of these fields and some more, each of which takes the role given with it.
    pub(crate) fn with<T>(
        &self,
        more: &[(Option<Role>, Value<'_>)],
        read: impl FnOnce(&Fields<'_>) -> T,
    ) -> T {
        let mut binding = self.binding.clone();
        let mut members: Vec<_> = (0..self.width()).map(|field| self.at(field)).collect();
        for &(role, value) in more {
            role.into_iter().for_each(|role| binding.bind(role, members.len()));
            members.push(value);
        }
        read(&binding.of(Row::Members(&members)))
    }

    /// The values that have no role.
    pub(crate) fn spare(&self) -> impl Iterator<Item = Value<'a>> {
        self.binding.spare(self.width()).into_iter().map(|field| self.at(field))
    }
}

/// The problem with a name in the map that a record or a header does not have.
pub(crate) fn absent(role: Role, field: &str, names: &[&str]) -> Problem {
    let cause = format!("there is no field {} for the {}", quote(field), role.name());
    let fields = (!names.is_empty()).then(|| format!("the fields are {}", some_of(names)));
    Code::MissingField.because(cause).with_hints(fields)
}
