//! An object of options, as a verb's settings.

use linecall_records::{Change, Datum, Options, Task, quote};

use crate::failure::{Failure, Result};
use crate::to_json;

/// These settings of the command are about files, or about many records.
const NOT_TAKEN: [&str; 5] = ["encoding", "format", "layout", "only", "threads"];

/// The keys of an object, without those that are null.
pub(crate) struct Given(Vec<(String, Datum)>);

impl Given {
    pub(crate) fn new(json: &str) -> Result<Given> {
        let Datum::Fields(mut fields) = Datum::from_json(json)? else {
            return Err(Failure::new("bad_field", "the options must be an object"));
        };
        fields.retain(|(_, value)| *value != Datum::Null);
        Ok(Given(fields))
    }

    /// Takes a key out.
    pub(crate) fn take(&mut self, name: &str) -> Option<Datum> {
        Some(self.0.remove(self.0.iter().position(|(key, _)| key == name)?).1)
    }

    /// Takes out a key whose value is true or false.
    pub(crate) fn take_switch(&mut self, name: &str, default: bool) -> Result<bool> {
        match self.take(name) {
            None => Ok(default),
            Some(Datum::Flag(is_on)) => Ok(is_on),
            Some(_) => Err(expected(name, "true or false")),
        }
    }

    /// Every key that is left must be one of the task's settings.
    pub(crate) fn into_options(self, task: Task) -> Result<Options> {
        let mut options = Options::new(task);
        options.wording = as_object;
        for (name, value) in self.0 {
            if NOT_TAKEN.contains(&&*name) {
                return Err(Failure::new(
                    "bad_field",
                    format!("{} is only for the command", quote(&name)),
                ));
            }
            options.set(&name, &name, &value)?;
        }
        Ok(options)
    }
}

pub(crate) fn expected(name: &str, what: &str) -> Failure {
    Failure::new("bad_field", format!("{name}: expected {what}"))
}

/// Changes as they are written in a call, such as `{ base: 0, map: { moves: "history" } }`.
fn as_object(changes: &[Change]) -> String {
    let (mut keys, mut map) = (Vec::new(), Vec::new());
    for change in changes {
        match change {
            Change::Set(name, value) if value.parse::<i64>().is_ok() => {
                keys.push(format!("{name}: {value}"))
            }
            Change::Set(name, value) => keys.push(format!("{name}: {}", to_json(value))),
            Change::Switch(name, is_on) => keys.push(format!("{name}: {is_on}")),
            Change::Map(role, field) if field.is_empty() => map.push(format!("{role}: null")),
            Change::Map(role, field) => map.push(format!("{role}: {}", to_json(field))),
        }
    }
    keys.extend((!map.is_empty()).then(|| format!("map: {{ {} }}", map.join(", "))));
    format!("{{ {} }}", keys.join(", "))
}
