//! The order of the fields in a report, for every form that has fields.

use crate::model::task::Task;

/// A field, or a run of a verb's own fields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    Source,
    Record,
    /// Those that came with the verb.
    FirstFields,
    Error,
    Id,
    SourceLine,
    LaterFields,
}

impl Task {
    pub(super) fn slots(self) -> &'static [Slot] {
        use Slot::*;
        if self.writes_records() {
            &[Id, FirstFields, LaterFields]
        } else {
            &[Source, Record, FirstFields, Error, Id, SourceLine, LaterFields]
        }
    }

    /// The names in order, with these in the place of an error.
    pub(super) fn names_with(
        self,
        error: &'static [&'static str],
    ) -> impl Iterator<Item = &'static str> {
        let (first, later) = self.verb().report.names.split_at(self.verb().first_fields);
        let names = move |slot: &Slot| match slot {
            Slot::Source => &["source"],
            Slot::Record => &["record"],
            Slot::FirstFields => first,
            Slot::Error => error,
            Slot::Id => &["id"],
            Slot::SourceLine => &["source_line"],
            Slot::LaterFields => later,
        };
        self.slots().iter().flat_map(names).copied()
    }

    /// The names in a line of its JSON Lines report, in order.
    pub fn report_names(self) -> impl Iterator<Item = &'static str> {
        self.names_with(&[])
    }
}

/// The part of a line that is written on a worker thread, before the record's place is known.
/// Each field has a comma in front.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OwnFields {
    task: Task,
    text: String,
    /// Where the first fields end, and where the error does.
    ends: [usize; 2],
}

impl OwnFields {
    /// `write` adds each of the verb's fields to the line.
    pub(super) fn new<T>(
        task: Task,
        fields: impl IntoIterator<Item = T>,
        error: &str,
        write: impl Fn(T, &mut String),
    ) -> OwnFields {
        let (mut text, mut fields) = (String::with_capacity(192), fields.into_iter());
        fields.by_ref().take(task.verb().first_fields).for_each(|field| write(field, &mut text));
        let ends = [text.len(), text.len() + error.len()];
        text += error;
        fields.for_each(|field| write(field, &mut text));
        OwnFields { task, text, ends }
    }

    /// The whole line, with a comma in front. `write` adds each field of the record's place.
    pub(super) fn joined(&self, write: impl Fn(Slot, &mut String)) -> String {
        let ([first, error], mut line) = (self.ends, String::with_capacity(self.text.len() + 128));
        for &slot in self.task.slots() {
            match slot {
                Slot::FirstFields => line += &self.text[..first],
                Slot::Error => line += &self.text[first..error],
                Slot::LaterFields => line += &self.text[error..],
                _ => write(slot, &mut line),
            }
        }
        line
    }

    pub(super) fn is_record(&self) -> bool {
        self.task.writes_records()
    }
}
