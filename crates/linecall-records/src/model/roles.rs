//! What a field of a record can be for, and the user's word on which field is for what.

use super::game::Game;
use super::problem::{Code, Problem};
use super::remedy::Change;
use super::spelling::{json_unescaped, name_key};
pub(crate) use super::vocabulary::Role;
use super::words::quote;

impl Role {
    /// The role that a field has by its name, in any letter case. `loser` and `draw` often hold
    /// counts or chances, `log` moves and `to_move` a seat from 0, so their names alone give no roles.
    pub(crate) fn named(name: &str, game: Game) -> Option<Role> {
        let is_bound = |role: &Role| {
            !role.is_of_one_move()
                && !matches!(role, Role::Loser | Role::Draw | Role::Log | Role::ToMove)
        };
        Role::any_named(name, game).filter(is_bound)
    }

    /// The same among all roles, with those of a table that has one move a row.
    pub(crate) fn any_named(name: &str, game: Game) -> Option<Role> {
        // With JSON's escapes, a name is some times as long as it reads.
        let is_respelt = |byte: u8| byte.is_ascii_uppercase() || byte == b'\\' || !byte.is_ascii();
        let respelt = || {
            (name.len() <= 100 && name.bytes().any(is_respelt))
                .then(|| Role::in_lower_case(&name_key(&json_unescaped(name))))?
        };
        Role::in_lower_case(name).or_else(respelt).filter(|role| role.is_in(game))
    }

    pub(crate) fn is_of_one_move(self) -> bool {
        (Role::Game as u8..=Role::Ply as u8).contains(&(self as u8))
    }

    /// Whether it may be a key of each object in a list of moves.
    pub(crate) fn may_be_in_a_move(self) -> bool {
        matches!(self, Role::Move | Role::Tile | Role::Player | Role::On | Role::Ply | Role::Score)
    }

    /// Whether it is one of the roles that few Connect X records have.
    pub(crate) fn is_rare(self) -> bool {
        (Role::StartBoard as u8..=Role::Claim as u8).contains(&(self as u8))
    }

    pub(crate) fn is_setting(self) -> bool {
        self as u8 >= Role::SETTINGS[0] as u8
    }

    /// Whether the role is what a record is of, so that a record needs one such.
    pub(crate) fn is_subject(self) -> bool {
        matches!(self, Role::Board | Role::Moves | Role::Tiles | Role::Hands)
    }
}

impl Change {
    pub(crate) fn map(role: Role, field: impl ToString) -> Change {
        Change::Map(role.name(), field.to_string())
    }
}

/// Some roles.
#[derive(Clone, Copy, Default)]
pub(crate) struct RoleSet(u64);

impl RoleSet {
    /// Says whether the role is new.
    pub(crate) fn insert(&mut self, role: Role) -> bool {
        const { assert!(Role::ALL.len() <= 64) };
        let is_new = !self.contains(role);
        self.0 |= 1 << role as u8;
        is_new
    }

    pub(crate) fn contains(self, role: Role) -> bool {
        self.0 >> role as u8 & 1 == 1
    }

    pub(crate) fn extend(&mut self, other: RoleSet) {
        self.0 |= other.0;
    }
}

/// Which fields hold which roles, where their names do not say. [`crate::Options::map_role`] fills it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoleMap(Vec<(Role, String)>);

impl RoleMap {
    pub(crate) fn insert(&mut self, role: &str, field: &str, game: Game) -> Result<Role, Problem> {
        let Some(role) = Role::any_named(role, game) else {
            let roles = Role::ALL.iter().filter(|role| role.is_in(game));
            let names: Vec<_> = roles.map(|role| role.name()).collect();
            let cause = format!("{} is no role; the roles are {}", quote(role), names.join(", "));
            return Err(Code::BadField.because(cause));
        };
        match self.field(role) {
            None => self.0.push((role, field.trim().into())),
            Some(known) if known == field.trim() => {}
            Some(_) => {
                return Err(Code::BadField.because(format!("{} is mapped twice", role.name())));
            }
        }
        Ok(role)
    }

    /// The name that the user gave for a role. It is empty if the role is not to be read.
    pub(crate) fn field(&self, role: Role) -> Option<&str> {
        self.0.iter().find(|(known, _)| *known == role).map(|(_, field)| field.as_str())
    }

    /// The key that has a role in a move.
    pub(crate) fn key(&self, role: Role) -> &str {
        self.field(role).unwrap_or(role.name())
    }

    pub(crate) fn is_off(&self, role: Role) -> bool {
        self.field(role) == Some("")
    }

    /// The problem with the first name that the user gave for a role which is not among these.
    pub(crate) fn unfound(&self, found: RoleSet) -> Option<Problem> {
        let (role, field) = self.named().find(|&(role, _)| !found.contains(role))?;
        let cause = format!("no record has a field {} for the {}", quote(field), role.name());
        Some(Code::MissingField.because(cause))
    }

    /// Each role that was given a name, with that name.
    pub(crate) fn named(&self) -> impl Iterator<Item = (Role, &str)> {
        self.0.iter().map(|(role, field)| (*role, field.as_str())).filter(|pair| !pair.1.is_empty())
    }
}
