//! What a verb makes of one record.

use std::any::Any;

use serde::Serialize;

#[cfg(not(feature = "slim"))]
use crate::model::column::Column;
use crate::model::column::typed_struct;
use crate::model::picture::Picture;
use crate::model::status::Status;

use crate::model::replay::Replay;
use crate::model::summary::Summary;
use crate::model::tournament::Played;

/// What a run needs of a ruling. `count` is called for every one, and must be cheap.
pub trait Counted {
    /// Adds it to the totals.
    fn count(&self, summary: &mut Summary);

    /// The integer that stands for it, if its verb has those and it was decided.
    fn code(&self) -> Option<i64> {
        None
    }

    /// Adds it to the totals of its named players.
    fn count_players(&self, _: &mut Summary) {}

    /// What it adds to a tournament, if it is a game's.
    fn played(&self) -> Option<Played> {
        None
    }

    /// In dominoes, a game for each hand and each two players on opposite sides, for the cross-table.
    fn meetings(&self) -> Vec<Played> {
        Vec::new()
    }

    /// What a page shows of it.
    fn replay(&self) -> Option<Replay> {
        None
    }
}

// Every method of a trait object is linked, called or not, so the slim build leaves these out of it.
#[cfg(not(feature = "slim"))]
use Counted as InRuns;
#[cfg(feature = "slim")]
use Send as InRuns;

/// The verdict on one record. Its evidence is computed when it is asked for.
pub trait Ruling: InRuns + Send + Sync {
    /// How the record fares.
    fn status(&self) -> Status;

    /// The verdict as data.
    fn report(&self) -> Box<dyn Report>;

    /// The verdict for a person, in a sentence or a few. It counts from 1, and is safe to print.
    fn account(&self) -> Vec<String>;

    /// The board or the train that shows it.
    fn picture(&self) -> Picture;

    /// A copy that outlives the record that it borrows.
    fn detached(&self) -> Box<dyn Ruling>;
}

/// One of the structs of [`crate::reports`], to which it can be downcast.
pub trait Report: Any + Send {
    /// The name and value of each field, in order.
    fn fields(&self) -> Vec<(&'static str, &dyn erased_serde::Serialize)>;

    /// Adds each field to its column of a table.
    #[doc(hidden)]
    #[cfg(not(feature = "slim"))]
    fn append_to(&self, columns: &mut [Column]);
}

/// A field's name without the `r#` that a keyword needs.
pub(super) const fn plain_name(name: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name }
}

/// The fields of a report.
#[derive(Clone, Copy)]
pub(crate) struct Schema {
    pub(crate) names: &'static [&'static str],
    /// An empty column for each.
    #[cfg(not(feature = "slim"))]
    pub(crate) columns: fn() -> Vec<Column>,
}

/// Declares a report's struct, and lists its fields in `SCHEMA`.
macro_rules! report {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        pub struct $name { $($(#[$field_doc])* pub $field: $type,)* }

        impl $name {
            pub(super) const SCHEMA: $crate::verbs::ruling::Schema = $crate::verbs::ruling::Schema {
                names: &[$($crate::verbs::ruling::plain_name(stringify!($field))),*],
                #[cfg(not(feature = "slim"))]
                columns: || vec![$(<$type as $crate::model::column::Typed>::column()),*],
            };
        }

        impl Report for $name {
            fn fields(&self) -> Vec<(&'static str, &dyn erased_serde::Serialize)> {
                vec![$((const { $crate::verbs::ruling::plain_name(stringify!($field)) }, &self.$field)),*]
            }

            #[cfg(not(feature = "slim"))]
            fn append_to(&self, columns: &mut [$crate::model::column::Column]) {
                let mut columns = columns.iter_mut();
                $(if let Some(column) = columns.next() {
                    $crate::model::column::Typed::append_to(&self.$field, column);
                })*
            }
        }
    };
}
pub(super) use report;

/// A broken rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct FaultReport {
    /// Which rule.
    pub code: &'static str,
    /// The move that broke it, from 0, if one did.
    #[serde(rename = "move")]
    pub index: Option<usize>,
}

typed_struct!(FaultReport { "code": code, "move": index });

/// The sentences after the first, which say what is wrong, if there are any.
pub(super) fn explanation(account: &[String]) -> Option<String> {
    account.get(1..).filter(|faults| !faults.is_empty()).map(|faults| faults.join(" "))
}

/// The names of those parts of a record that it had and that were checked.
pub(super) fn checked(moves: bool, board: bool, result: bool) -> Vec<&'static str> {
    let parts = [("moves", moves), ("board", board), ("result", result)];
    parts.into_iter().filter(|part| part.1).map(|part| part.0).collect()
}
