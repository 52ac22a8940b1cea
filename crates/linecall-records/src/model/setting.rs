//! What a row of a table of settings holds. The command's flags and their help, Python's keywords
//! and a record's own fields are all read by such rows.

use std::borrow::Cow;

use super::game::Game;
use super::problem::{Code, Problem, Result};
use super::spelling::trim;
use super::words::{printable, quote};

/// What a front end must know of a setting.
#[derive(Clone, Copy)]
pub struct Setting {
    /// Its name as a keyword and as a field.
    pub name: &'static str,
    /// Its name as a flag, before `_` becomes `-`.
    pub flag: &'static str,
    /// What it takes.
    pub takes: Takes,
    /// A line for `--help`.
    pub help: &'static str,
    /// The part of `--help` that it stands in, unless that is the first.
    pub heading: Option<&'static str>,
}

/// The kind of a setting's value. Each `&str` is what `--help` calls the value.
#[derive(Clone, Copy)]
pub enum Takes {
    /// A flag that turns it on.
    Switch,
    /// It is on, and a flag with `no-` in front turns it off.
    SwitchOff,
    /// A whole number from 0.
    Number(&'static str),
    /// Text, which may start with a hyphen.
    Text(&'static str),
    /// One of some names.
    Choice(&'static str, fn(Game) -> Vec<&'static str>),
    /// A number of steps, with its default.
    Steps(u64),
    /// Any number of `KEY=VALUE`.
    Pairs(&'static str),
}

/// A setting, and how its value is checked and stored in a `T`.
pub(crate) struct Row<T> {
    pub(crate) setting: Setting,
    pub(crate) store: fn(&mut T, &dyn Given) -> Result<()>,
}

impl<T> Row<T> {
    pub(crate) const fn new(
        name: &'static str,
        takes: Takes,
        help: &'static str,
        store: fn(&mut T, &dyn Given) -> Result<()>,
    ) -> Row<T> {
        let help = if cfg!(feature = "slim") { "" } else { help };
        Row { setting: Setting { name, flag: name, takes, help, heading: None }, store }
    }

    pub(crate) const fn with_flag(mut self, flag: &'static str) -> Row<T> {
        self.setting.flag = flag;
        self
    }

    pub(crate) const fn under(mut self, heading: Option<&'static str>) -> Row<T> {
        self.setting.heading = heading;
        self
    }
}

/// A setting's value, whether a flag, a keyword or a record gave it.
pub(crate) trait Given {
    /// What it was given as.
    fn name(&self) -> &str;
    fn text(&self) -> Cow<'_, str>;
    fn integer(&self) -> Result<i64>;
    fn count(&self) -> Result<usize>;
    /// As `integer`, but it refuses digits that may be grouped in thousands.
    fn points(&self) -> Result<i64>;
    fn flag(&self) -> Result<bool>;
    /// The text of each item, if it is a list.
    fn list(&self) -> Option<Result<Vec<Cow<'_, str>>>>;
    /// Each key with its value's text, which is empty for a null.
    fn pairs(&self) -> Option<Vec<(&str, Cow<'_, str>)>>;
    fn is_not(&self, expected: &str) -> Problem;
}

impl dyn Given + '_ {
    pub(crate) fn refuse(&self, why: &str) -> Problem {
        Code::BadField.because(format!("{}: {why}", printable(self.name())))
    }

    /// The value that has this name. Letter case does not count, and ` `, `_` and `-` are one.
    pub(crate) fn choice<T: Copy>(&self, names: &[&str], values: &[T]) -> Result<T> {
        let text = self.text();
        let plain = |byte: u8| if b" _".contains(&byte) { b'-' } else { byte.to_ascii_lowercase() };
        let is_it = |name: &&str| name.bytes().map(plain).eq(trim(&text).bytes().map(plain));
        let unknown =
            || self.refuse(&format!("{} is not one of {}", quote(&text), names.join(", ")));
        names.iter().position(is_it).map(|index| values[index]).ok_or_else(unknown)
    }
}
