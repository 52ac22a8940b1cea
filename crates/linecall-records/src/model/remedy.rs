//! A remedy is a change of options. Each front end words it in its own way.

use super::words::{joined, shell_word};

/// One change of the options.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// The setting of this name gets this value.
    Set(&'static str, String),
    /// The setting of this name is turned on or off.
    Switch(&'static str, bool),
    /// The role of this name goes to this field or, if that is empty, to none.
    Map(&'static str, String),
}

/// How a front end writes some changes for its user.
pub type Wording = fn(&[Change]) -> String;

impl Change {
    pub(crate) fn set(name: &'static str, value: impl ToString) -> Change {
        Change::Set(name, value.to_string())
    }

    pub(crate) fn size(rows: usize, columns: usize) -> Vec<Change> {
        vec![Change::set("rows", rows), Change::set("columns", columns)]
    }

    /// The setting or the role that it changes.
    pub(crate) fn name(&self) -> &'static str {
        let (Change::Set(name, _) | Change::Switch(name, _) | Change::Map(name, _)) = self;
        name
    }

    /// The command's arguments for it.
    pub fn arguments(&self) -> Vec<String> {
        let name = self.name().replace('_', "-");
        let flag = match &*name {
            "x" => "-x".into(),
            "format" => "--from".into(),
            _ => format!("--{name}"),
        };
        match self {
            Change::Set(_, value) if value.starts_with('-') => vec![format!("{flag}={value}")],
            Change::Set(_, value) => vec![flag, value.clone()],
            Change::Switch(_, true) => vec![flag],
            Change::Switch(_, false) => vec![format!("--no-{name}")],
            Change::Map(role, field) => vec!["--map".into(), format!("{role}={field}")],
        }
    }
}

/// As they are typed in a shell.
pub(crate) fn as_flags(changes: &[Change]) -> String {
    joined(changes.iter().flat_map(Change::arguments).map(|word| shell_word(&word)), " ")
}

/// Why another reading is worth a trial, which decides how much evidence it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    /// A field has a name like a role's, so other verdicts are enough.
    Name,
    /// What it changes was a mere guess, so as much evidence is enough.
    Guess,
    /// A reader that refused a record proposed it.
    Refusal,
    /// Each record has a value that suits a role, as few would by chance.
    Pattern,
    /// A field's values suit a role.
    Values,
    /// Records are often written so.
    Habit,
    /// It goes against a convention.
    Unusual,
    /// It only checks less, so it casts no doubt on a verdict.
    Lenience,
}

/// Another reading, which has not been tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rival {
    pub(crate) ground: Ground,
    pub(crate) changes: Vec<Change>,
}

impl Ground {
    pub(crate) fn of(self, changes: impl Into<Vec<Change>>) -> Rival {
        Rival { ground: self, changes: changes.into() }
    }
}
