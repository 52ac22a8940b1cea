//! The settings that a verb takes, and the one way in which a front end gives them.

use linecall::connect::Starter;

use super::flags::{self, Flag};
use crate::model::datum::Datum;
use crate::model::options::Options;
use crate::model::problem::{Code, Problem};
use crate::model::remedy::Change;
use crate::model::roles::Role;
use crate::model::setting::{Given, Setting, Takes};
use crate::model::task::Task;
use crate::model::vocabulary::GameRow;
use crate::model::words::quote;
use crate::schema::settings::set_for_tiles;
use crate::syntax::value::Value;

/// Of the settings that verbs share, those that say nothing of how to read.
const WITHOUT_INPUT: [&str; 4] = ["rows", "columns", "x", "threads"];

impl Task {
    fn needs(self, name: &str) -> bool {
        self.reads_records() || WITHOUT_INPUT.contains(&name)
    }

    fn flags(self) -> impl Iterator<Item = &'static Flag> {
        let shared = flags::COMMON.iter().chain(flags::of_game(self.game()));
        shared.filter(move |flag| self.needs(flag.setting.name)).chain(self.verb().flags)
    }

    fn game_settings(self) -> impl Iterator<Item = Role> {
        let subject = self.verb().subject;
        let is_taken = move |role: &Role| role.group().is_some_and(|group| subject.takes(group));
        Role::SETTINGS.iter().copied().filter(is_taken).filter(move |role| self.needs(role.name()))
    }

    /// Every setting that it takes.
    pub fn settings(self) -> impl Iterator<Item = &'static Setting> {
        let of_game = self.game_settings().filter_map(Role::row).map(|row| match row {
            GameRow::Connect(row) => &row.setting,
            GameRow::Dominoes(row) => &row.setting,
        });
        of_game.chain(self.flags().map(|flag| &flag.setting))
    }
}

impl Options {
    /// Takes one of [`Task::settings`]. An error calls it by `label`.
    ///
    /// # Errors
    ///
    /// If the task has no such setting, or the setting cannot have this value.
    pub fn set(&mut self, name: &str, label: &str, value: &Datum) -> Result<(), Problem> {
        let (task, value) = (self.task, Value::given(label, value));
        let setting = task.settings().find(|setting| setting.name == name);
        self.stated.extend(setting.filter(|_| value.present().is_some()).and_then(|setting| {
            match setting.takes {
                Takes::Pairs(_) => None,
                Takes::Switch | Takes::SwitchOff => {
                    Some(Change::Switch(setting.name, value.flag().ok()?))
                }
                _ => Some(Change::set(setting.name, value.text())),
            }
        }));
        let Some(role) = task.game_settings().find(|role| role.name() == name) else {
            let unknown = || {
                Code::BadField.because(format!("{} has no setting {}", task.name(), quote(name)))
            };
            let flag = task.flags().find(|flag| flag.setting.name == name).ok_or_else(unknown)?;
            return (flag.store)(self, &value);
        };
        match role.row() {
            _ if value.present().is_none() => {}
            Some(GameRow::Connect(row)) => (row.store)(&mut self.boards, &value)?,
            _ => set_for_tiles(role, value, &mut self.tiles)?,
        }
        if self.boards.starter == Starter::Either && (!task.searches() || task.is_audit()) {
            return Err((&value as &dyn Given).refuse("either is only for reconstruct and solve"));
        }
        Ok(())
    }

    /// Gives a role to the field of this name or dotted path. With an empty name, the role is not read.
    ///
    /// # Errors
    ///
    /// If the task's game has no such role, or the role was given a field already.
    pub fn map_role(&mut self, role: &str, field: &str) -> Result<(), Problem> {
        let role = self.map.insert(role, field, self.task.game())?;
        self.stated.push(Change::map(role, field.trim()));
        Ok(())
    }

    /// Makes a change, unless it goes against what was stated or the task has no such setting.
    pub(crate) fn change(&mut self, change: &Change) -> Option<()> {
        match change {
            _ if self.stated.contains(change) => Some(()),
            _ if self.is_stated(change.name()) => None,
            Change::Set(name, value) => self.set(name, name, &Datum::Text(value.clone())).ok(),
            Change::Switch(name, is_on) => self.set(name, name, &Datum::Flag(*is_on)).ok(),
            Change::Map(role, field) => self.map_role(role, field).ok(),
        }
    }
}
