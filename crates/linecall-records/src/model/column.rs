//! The fields of many reports as typed columns, from which Arrow's arrays are made without a copy.

use std::borrow::Cow;

/// One field of many reports.
pub struct Column {
    pub(crate) is_valid: Vec<bool>,
    pub(crate) values: Values,
}

/// Text and lists are run together, with the offset at which each starts and the last one ends.
pub(crate) enum Values {
    Flags(Vec<bool>),
    Integers(Vec<i64>),
    Texts(Vec<i64>, String),
    Lists(Vec<i64>, Box<Column>),
    Structs(Vec<(&'static str, Column)>),
}

impl Column {
    pub(crate) fn new(values: Values) -> Column {
        Column { is_valid: Vec::new(), values }
    }

    pub(crate) fn append_null(&mut self) {
        self.is_valid.push(false);
        match &mut self.values {
            Values::Flags(flags) => flags.push(false),
            Values::Integers(numbers) => numbers.push(0),
            Values::Texts(ends, _) | Values::Lists(ends, _) => {
                ends.push(ends.last().copied().unwrap_or(0))
            }
            Values::Structs(fields) => {
                fields.iter_mut().for_each(|(_, column)| column.append_null())
            }
        }
    }

    /// Adds a valid value, which the caller must then put in these.
    #[inline]
    pub(crate) fn next(&mut self) -> &mut Values {
        self.is_valid.push(true);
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
        ends.push(items.is_valid.len() as i64);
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
