//! Records as named fields. A table's row, a JSON object and a program's mapping are all read here,
//! so that roles, settings and claims mean the same in each.

pub(crate) mod advice;
mod arena;
pub(crate) mod binding;
mod cell_columns;
pub(crate) mod columns;
pub(crate) mod connect;
mod connectx;
mod dominoes;
mod dropped;
mod episode;
pub(crate) mod hands;
pub(crate) mod header;
mod move_columns;
pub(crate) mod move_rows;
pub(crate) mod partition;
pub(crate) mod record;
pub(crate) mod sample;
pub(crate) mod seating;
pub(crate) mod settings;
pub(crate) mod sheet;
mod turns;
mod unchecked;
