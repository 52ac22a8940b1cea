//! The fields of many reports as typed columns, from which Arrow's arrays are made without a copy.

use std::borrow::Cow;

/// One field of many reports. Many are all null or have no null, so nulls take no memory until a
/// value follows them.
pub struct Column {
    /// How many rows `values` has.
    pub(crate) filled: usize,
    /// How many nulls follow those.
    pub(crate) last_nulls: usize,
    /// For the filled rows, up to the last null among them.
    pub(crate) is_valid: Vec<bool>,
    pub(crate) values: Values,
}

/// Text and lists are run together, with the offset at which each starts and the last one ends.
pub(crate) enum Values {
    Flags(Vec<bool>),
    Integers(Vec<i64>),
    Reals(Vec<f64>),
    Texts(Vec<i64>, String),
    Lists(Vec<i64>, Box<Column>),
    Structs(Vec<(&'static str, Column)>),
}

impl Column {
    pub(crate) fn new(values: Values) -> Column {
        Column { filled: 0, last_nulls: 0, is_valid: Vec::new(), values }
    }

    /// An empty column with room for a little more than this one holds.
    #[cfg(feature = "arrow")]
    pub(crate) fn successor(&self) -> Column {
        let room = |length: usize| length + length / 16;
        let ends = |last: &[i64]| {
            let mut ends = Vec::with_capacity(room(last.len()));
            ends.push(0);
            ends
        };
        Column::new(match &self.values {
            Values::Flags(flags) => Values::Flags(Vec::with_capacity(flags.len())),
            Values::Integers(numbers) => Values::Integers(Vec::with_capacity(numbers.len())),
            Values::Reals(numbers) => Values::Reals(Vec::with_capacity(numbers.len())),
            Values::Texts(last, text) => {
                Values::Texts(ends(last), String::with_capacity(room(text.len())))
            }
            Values::Lists(last, items) => Values::Lists(ends(last), Box::new(items.successor())),
            Values::Structs(fields) => Values::Structs(
                fields.iter().map(|(name, column)| (*name, column.successor())).collect(),
            ),
        })
    }

    #[inline]
    pub(crate) fn rows(&self) -> usize {
        self.filled + self.last_nulls
    }

    #[inline]
    pub(crate) fn append_null(&mut self) {
        self.last_nulls += 1;
    }

    /// Gives the last nulls their places in `values`.
    pub(crate) fn fill_nulls(&mut self) {
        let (rows, nulls) = (self.rows(), std::mem::take(&mut self.last_nulls));
        self.is_valid.resize(self.filled, true);
        self.is_valid.resize(rows, false);
        self.filled = rows;
        match &mut self.values {
            Values::Flags(flags) => flags.resize(rows, false),
            Values::Integers(numbers) => numbers.resize(rows, 0),
            Values::Reals(numbers) => numbers.resize(rows, 0.0),
            Values::Texts(ends, _) | Values::Lists(ends, _) => {
                ends.resize(rows + 1, ends.last().copied().unwrap_or(0))
            }
            Values::Structs(fields) => {
                fields.iter_mut().for_each(|(_, column)| column.last_nulls += nulls)
            }
        }
    }

    /// Adds a valid value, which the caller must then put in these.
    #[inline]
    pub(crate) fn next(&mut self) -> &mut Values {
        if self.last_nulls > 0 {
            self.fill_nulls();
        }
        self.filled += 1;
        &mut self.values
    }
}

/// The type of a report's field.
pub(crate) trait Typed {
    fn column() -> Column;

    /// The column must be one that [`Typed::column`] made.
    fn append_to(&self, column: &mut Column);
}

/// Makes a struct [`Typed`], given the name that each field has in a report.
macro_rules! typed_struct {
    ($name:ty { $($key:literal: $field:ident),* $(,)? }) => {
        const _: () = {
            use $crate::model::column::{Column, Typed, Values};

            impl Typed for $name {
                fn column() -> Column {
                    fn of<T: Typed>(_: fn(&$name) -> &T) -> Column {
                        T::column()
                    }
                    Column::new(Values::Structs(vec![$(($key, of(|whole| &whole.$field))),*]))
                }

                fn append_to(&self, column: &mut Column) {
                    let Values::Structs(columns) = column.next() else { return };
                    let mut columns = columns.iter_mut();
                    $(columns.next().into_iter().for_each(|(_, column)| self.$field.append_to(column));)*
                }
            }
        };
    };
}
pub(crate) use typed_struct;

macro_rules! typed {
    ($($type:ty),* => $empty:expr, |$value:ident, $values:pat_param| $append:expr) => {$(
        impl Typed for $type {
            fn column() -> Column {
                Column::new($empty)
            }

            #[inline]
            fn append_to(&self, column: &mut Column) {
                if let ($value, $values) = (self, column.next()) {
                    $append;
                }
            }
        }
    )*};
}

typed!(bool => Values::Flags(Vec::new()), |flag, Values::Flags(flags)| flags.push(*flag));
typed!(i64 => Values::Integers(Vec::new()), |number, Values::Integers(numbers)| numbers.push(*number));
typed!(u8, u32, u64, usize, i32 => Values::Integers(Vec::new()), |number, Values::Integers(numbers)| numbers.push(*number as i64));
typed!(f64 => Values::Reals(Vec::new()), |number, Values::Reals(numbers)| numbers.push(*number));
typed!(&str, String, Cow<'_, str> => Values::Texts(vec![0], String::new()), |text, Values::Texts(ends, all)| {
    all.push_str(text);
    ends.push(all.len() as i64)
});

impl<T: Typed> Typed for Option<T> {
    fn column() -> Column {
        T::column()
    }

    #[inline]
    fn append_to(&self, column: &mut Column) {
        match self {
            Some(value) => value.append_to(column),
            None => column.append_null(),
        }
    }
}

#[inline]
fn append_list(list: &[impl Typed], column: &mut Column) {
    if let Values::Lists(ends, items) = column.next() {
        list.iter().for_each(|item| item.append_to(items));
        ends.push(items.rows() as i64);
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn column() -> Column {
        Column::new(Values::Lists(vec![0], Box::new(T::column())))
    }

    fn append_to(&self, column: &mut Column) {
        append_list(self, column);
    }
}

impl<T: Typed, const LENGTH: usize> Typed for [T; LENGTH] {
    fn column() -> Column {
        Vec::<T>::column()
    }

    fn append_to(&self, column: &mut Column) {
        append_list(self, column);
    }
}
